; From any number to a whole one.

; INT
floor:  CALL fresh
        RET PE
        LD C,OP_INT
        LD A,(HL)
        DEC A
        CP $90
        JR NC,.by_rom
        INC HL
        LD B,(HL)
        SUB $80
        JR C,.fraction
        BIT 7,B
        JR Z,.whole
        CP 15
        JR Z,.at_the_edge
.whole: DEC HL
        CALL top_bits
        BIT 7,C
        LD A,0
        RET Z
        INC HL                  ; For a negative number, the mantissa was made one less.
        JP negate_integer
.fraction:
        LD A,B
        RLA
        SBC A,A
        LD H,A
        LD L,A
        RET
.at_the_edge:
        DEC HL
.by_rom:
        LD A,FLOAT
        JP rom_unary

; HL points at a float from 0.5 to 65535 in size. HL becomes its whole part, carry the next bit, and
; bit 7 of C its sign. A negative one is first brought a last bit nearer to zero.
top_bits:
        CALL unpack_float
        BIT 7,C
        JR Z,.shift
        LD A,D
        OR E
        DEC DE
        JR NZ,.shift
        DEC HL
.shift: LD A,$90
        SUB B
        CP 8
        JR C,.bits
        LD D,L
        LD L,H
        LD H,0
        SUB 8
.bits:  LD B,A
        INC B
        RL D
        JR .count
.bit:   SRL H
        RR L
.count: DJNZ .bit
        RET

; Round A:HL as the ROM does. HL becomes its size, and A is 0 or $FF for its sign, with Z to match.
; Keeps BC and DE.
magnitude:
        CALL fresh
        RET Z
        JP PO,.float
        CALL negate_word
        OR A
        RET
.float: PUSH BC
        PUSH DE
        LD A,(HL)
        DEC A
        CP $7E
        JR C,.nothing
        JR Z,.nearly_half
        CP $90
        JR NC,.by_rom
        PUSH HL
        CALL top_bits
        LD DE,0
        ADC HL,DE
        POP DE
        EX DE,HL
        JR C,.by_rom            ; The ROM mishandles what rounds to -65536.
        EX DE,HL
        JR Z,.nothing
        LD A,C
        RLA
        SBC A,A
        JR .done
.nearly_half:                   ; Adding a half may round the largest of these up to 1.
        INC HL
        LD A,(HL)
        DEC HL
        CP $7F
        JR Z,.by_rom
.nothing:
        CALL zero
        JR .done
.by_rom:
        LD A,FLOAT
        CALL stack_number
        CALL sync
        CALL FP_TO_BC
        JP C,out_of_range
        LD H,B
        LD L,C
        LD A,0
        JR Z,.done
        DEC A
.done:  POP DE
        POP BC
        OR A
        RET

; From 0 to 65535, in HL with A=0. Keeps BC and DE.
word:   OR A
        RET Z
        CALL magnitude
        RET Z
        JP out_of_range

; From 0 to 255, in A. Keeps BC and DE.
byte:   OR A
        CALL NZ,word
        OR H
        LD A,L
        RET Z
        JP out_of_range

; From -255 to 255, in A, as POKE and OUT take it. Keeps BC and DE.
signed_byte:
        OR A
        CALL NZ,magnitude
        INC H
        DEC H
        JP NZ,out_of_range
        OR A
        LD A,L
        RET Z
        NEG
        RET

; Two numbers from -255 to 255. Their sizes are in E and L, and their signs in D and H.
coordinates:
        LD C,A
        OR B
        OR D
        OR H
        RET Z
        LD A,C
        CALL settle
        CALL coordinate
        EX DE,HL
        LD A,B
        CALL coordinate
        EX DE,HL
        RET
coordinate:
        CALL magnitude
        INC H
        DEC H
        JP NZ,out_of_range
        LD H,A
        RET

; An address and a byte, in DE and A.
address_and_byte:
        LD C,A
        OR B
        OR H
        LD A,L
        RET Z
        LD A,C
        CALL settle
        CALL signed_byte
        LD C,A
        EX DE,HL
        LD A,B
        CALL word
        EX DE,HL
        LD A,C
        RET
