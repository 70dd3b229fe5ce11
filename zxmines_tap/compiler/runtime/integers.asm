; Arithmetic and comparison. Each routine deals with integers itself, and hands on the rest.

; Exchange B:DE and A:HL.
swap:   EX DE,HL
        LD C,A
        LD A,B
        LD B,C
        RET

; Make sure that neither operand is stale. Z is set if either is a float.
settle: CP STALE
        CALL Z,refresh
        LD C,A
        LD A,B
        CP STALE
        JR Z,.left
        CP FLOAT
        LD A,C
        RET Z
        CP FLOAT
        RET
.left:  EX DE,HL
        CALL refresh
        EX DE,HL
        LD B,A
        LD A,C
        JR settle

; A routine that ends in _word has a word in DE for its left operand.
add_word:
        LD B,0
add_numbers:
        ADD HL,DE
        ADC A,B
        RET Z
; Any tag but an integer's gives a sum that is neither 0 nor $FF.
add_rest:
        CALL is_negative_integer
        RET Z
        OR A
        SBC HL,DE
        SBC A,B
        CALL settle
        JP Z,float_add
        ADD HL,DE
        ADC A,B
        RET Z
        CALL is_negative_integer
        RET Z
        OR A
        SBC HL,DE
        SBC A,B
        LD C,OP_ADD
        JP rom_binary

; Z is set if A:HL is from -65535 to -1.
is_negative_integer:
        CP $FF
        RET NZ
        INC H
        DEC H
        JR NZ,.yes
        INC L
        DEC L
        JR NZ,.yes
        OR A
        RET
.yes:   CP A
        RET

; Take the word DE from A:HL.
less_by_word:
        OR A
        JR NZ,.any
        SBC HL,DE
        SBC A,A
        RET
.any:   LD B,0
        CALL swap
        JR subtract

subtract:
        LD C,A
        OR B
        JR NZ,.any
        EX DE,HL
        SBC HL,DE
        SBC A,A
        RET
.any:   LD A,C
        CALL settle
        JP Z,float_subtract
        CALL negate_integer
        JR add_numbers

; Keeps BC and DE.
negate_integer:
        CALL negate_word
        CPL
        RET C
        XOR A
        RET

; Carry is set unless HL is 0. Keeps all else.
negate_word:
        PUSH DE
        EX DE,HL
        LD HL,0
        OR A
        SBC HL,DE
        POP DE
        RET

negate: CALL fresh
        JP PE,negate_integer
        LD C,OP_NEGATE
        CALL unpack_one
        LD A,C
        CPL
        LD C,A
        JP pack

absolute:
        CALL fresh
        RET Z
        JP PE,negate_integer
        LD C,OP_ABS
        CALL unpack_one
        LD C,0
        JP pack

sign:   CALL fresh
        JP PE,.integer
        INC HL
        LD A,(HL)
        JR .nonzero
.integer:
        LD C,A
        OR H
        OR L
        RET Z
        LD A,C
.nonzero:
        RLA
        SBC A,A
        LD H,A
        LD L,A
        RET NZ
        INC L
        RET

multiply_word:
        LD B,0
multiply:
        LD C,A
        OR B
        JR NZ,.any
        PUSH HL
        PUSH DE
        CALL multiply_words
        LD A,B
        POP DE
        JR C,.too_big
        POP DE
        RET
.too_big:
        POP HL
        JP float_multiply
.any:   LD A,C
        CALL settle
        JP Z,float_multiply
        LD C,A
        PUSH HL
        PUSH DE
        OR A
        CALL NZ,negate_word
        EX DE,HL
        BIT 7,B
        CALL NZ,negate_word
        CALL multiply_words
        LD A,C
        POP DE
        JR C,.too_big
        POP DE
        XOR B
        RET Z
        XOR A
        JP negate_integer

; HL times DE. Carry is set if that is no word. Keeps BC.
multiply_words:
        LD A,H
        OR A
        JR Z,.by_l
        EX DE,HL
        LD A,H
        ADD A,$FF
        RET C
.by_l:  LD A,L
        LD L,H
.bit:   SRL A
        JR NC,.added
        ADD HL,DE
        RET C
.added: RET Z
        EX DE,HL
        ADD HL,HL
        EX DE,HL
        JR NC,.bit
        RET

divide: CALL settle
        JP float_divide

; INT (left/right). A quotient of words is never so near a whole number that rounding reaches it.
divide_down:
        CALL settle
        LD C,A
        OR B
        JR NZ,.any
        LD A,H
        OR L
        JR Z,.any
        LD A,D
        LD C,E
        EX DE,HL
        LD H,B
        LD L,B
        LD B,16
        OR A
        JR NZ,.bit
        LD A,C
        LD C,H
        LD B,8
.bit:   SLA C
        RLA
        ADC HL,HL
        SBC HL,DE
        JR NC,.fits
        ADD HL,DE
        DJNZ .bit
        JR .done
.fits:  INC C
        DJNZ .bit
.done:  LD H,A
        LD L,C
        XOR A
        RET
.any:   LD A,C
        CALL float_divide
        JP floor

; Carry is set if left < right. The ROM subtracts to compare, and so do these.
less_word:
        OR A
        JR NZ,.any
        EX DE,HL
        SBC HL,DE
        RET
.any:   LD B,0
less:   CALL swap
        JR greater

; Carry is set if left > right.
greater_word:
        OR A
        JR NZ,.any
        SBC HL,DE
        RET
.any:   LD B,0
greater:
        LD C,A
        OR B
        JR NZ,.any
        SBC HL,DE
        RET
.any:   LD A,C
        CALL settle
        JP Z,float_greater
        OR A
        SBC HL,DE
        SBC A,B
        RLA
        RET

; Z is set if A:HL equals the word DE. Rounding can make the order of the operands matter.
equals_word:
        OR A
        JR NZ,.any
        SBC HL,DE
        RET
.any:   LD B,0
        CALL swap
; Z is set if left = right.
equal:  LD C,A
        OR B
        JR NZ,.any
        SBC HL,DE
        RET
.any:   LD A,C
        CALL settle
        JR Z,.float
        CP B
        RET NZ
        SBC HL,DE
        RET
.float: CALL float_subtract
; Z is set if A:HL is zero.
is_zero:
        CP STALE
        CALL Z,refresh
        OR H
        OR L
        RET

; Busy code compares two words by itself. For any other number in A:HL, these leave HL, DE and carry
; so that its subtraction gives the right flag.
before_greater:
        CALL greater_word
        JR level
before_less:
        CALL less_word
level:  LD H,D
        LD L,E
        RET
before_equal:
        CALL equals_word
        SCF
        JR NZ,level
        CCF
        JR level

; From a flag to the number 1 or 0.
one_if_nc:
        CCF
one_if_c:
        LD HL,0
        LD A,H
        RET NC
        INC L
        RET
one_if_z:
        LD HL,0
        LD A,H
        RET NZ
        INC L
        RET
one_if_nz:
        LD HL,0
        LD A,H
        RET Z
        INC L
        RET

; The values of AND and OR are often the left operand itself.
and_numbers:
        CALL settle
        OR H
        OR L
        RET Z
        EX DE,HL
        LD A,B
        RET
or_numbers:
        CALL settle
        OR H
        OR L
        EX DE,HL
        LD A,B
        RET Z
        JR one_if_nz
