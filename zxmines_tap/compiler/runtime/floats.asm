; Floating point, to the ROM's last bit.
;
; Unpacked, a number has its exponent in B, its sign in bit 7 of C, and its mantissa in HLDE. Zero
; has the exponent 0. Numbers so large or small that a result might not fit are left to the ROM.

SMALLEST_EXPONENT EQU $42
EXPONENTS       EQU $7C

; Unpack A:HL. If it has to be left to the ROM, do operation C there and return to the caller's
; caller.
unpack_one:
        CP FLOAT
        JR NZ,unpack_integer
        LD A,(HL)
        SUB SMALLEST_EXPONENT
        CP EXPONENTS
        JR C,unpack_float
        POP AF
        LD A,FLOAT
        JP rom_unary

; The same for two operands. The right one ends up in the other set of registers.
unpack_two:
        PUSH AF
        CP FLOAT
        JR NZ,.left
        LD A,(HL)
        SUB SMALLEST_EXPONENT
        CP EXPONENTS
        JR NC,.by_rom
.left:  LD A,B
        CP FLOAT
        JR NZ,.safe
        LD A,(DE)
        SUB SMALLEST_EXPONENT
        CP EXPONENTS
        JR C,.safe
.by_rom:
        POP AF
        INC SP
        INC SP
        JP rom_binary
.safe:  POP AF
        PUSH DE
        PUSH BC
        CALL unpack
        EXX
        POP AF
        POP HL
unpack: CP FLOAT
        JR NZ,unpack_integer
unpack_float:
        LD B,(HL)
        INC HL
        LD C,(HL)
        INC HL
        LD A,(HL)
        INC HL
        LD D,(HL)
        INC HL
        LD E,(HL)
        LD L,A
        LD H,C
        SET 7,H
        RET

unpack_integer:
        LD C,A
        OR A
        CALL NZ,negate_word
        LD DE,0
        LD B,$90
        LD A,H
        OR A
        JR NZ,.shifted
        LD B,A
        OR L
        RET Z
        LD H,L
        LD L,E
        LD B,$88
.shifted:
        RET M
.shift: DEC B
        ADC HL,HL
        JP P,.shift
        RET

float_subtract:
        LD C,OP_SUBTRACT
        CALL unpack_two
        EXX
        LD A,C
        CPL
        LD C,A
        CALL sum
        JP pack
float_add:
        LD C,OP_ADD
        CALL unpack_two
        CALL sum
        JP pack

; Add the numbers in the two sets of registers.
sum:    LD A,B
        EXX
        SUB B
        JR Z,.aligned
        JR NC,.align
        NEG
        EXX
; The smaller is shifted right, and a half is rounded towards plus infinity.
.align: CP 33
        JR NC,.lost
        LD B,A
        BIT 7,C
        JR Z,.far
        LD A,D
        OR E
        DEC DE
        JR NZ,.negative
        DEC HL
.negative:
        LD A,B
.far:   CP 9
        JR C,.near
        LD E,D
        LD D,L
        LD L,H
        LD H,0
        SUB 8
        JR .far
.near:  LD B,A
        LD A,E
.bit:   SRL H
        RR L
        RR D
        RRA
        DJNZ .bit
        LD E,A
        CALL C,one_more
.aligned:
        LD A,C
        PUSH HL
        PUSH DE
        EXX
        XOR C
        EX (SP),HL
        JP M,.opposite
        ADD HL,DE
        POP DE
        EX (SP),HL
        ADC HL,DE
        POP DE
        RET NC
        INC B
        RR H
        RR L
        RR D
        RR E
        RET NC
        BIT 7,C
        RET NZ
        JP one_more
.lost:  EXX
        RET
.opposite:
        EX DE,HL
        SBC HL,DE
        POP DE
        EX (SP),HL
        EX DE,HL
        SBC HL,DE
        POP DE
        JR NC,.normalise
        LD A,C
        CPL
        LD C,A
        XOR A
        SUB E
        LD E,A
        LD A,0
        SBC A,D
        LD D,A
        LD A,0
        SBC A,L
        LD L,A
        SBC A,A
        SUB H
        LD H,A
.normalise:
        LD A,H
        OR A
        JR NZ,.top_byte
        OR L
        OR D
        OR E
        JR Z,no_value
        LD H,L
        LD L,D
        LD D,E
        LD E,0
        LD A,B
        SUB 8
        LD B,A
        JR .normalise
.top_byte:
        RET M
.double:
        DEC B
        EX DE,HL
        ADD HL,HL
        EX DE,HL
        ADC HL,HL
        JP P,.double
        RET

no_value:
        LD HL,0
        LD B,H
        LD C,H
        LD D,H
        LD E,H
        RET

; A result goes in the next five bytes of a ring, which is long enough for the longest statement.
pack:   LD A,B
        OR A
        JP Z,zero
        LD A,H
        XOR C
        AND $7F
        XOR C
        LD C,L
        LD HL,(ring_at)
        DEC HL
        LD (HL),E
        DEC HL
        LD (HL),D
        DEC HL
        LD (HL),C
        DEC HL
        LD (HL),A
        DEC HL
        LD (HL),B
; HL is the place in the ring that has just been filled. Gives it the tag FLOAT. Keeps BC.
turn_ring:
        LD (ring_at),HL
        LD A,L
        CP ring&255
        LD A,FLOAT
        RET NZ
        LD DE,ring+ring_size
        LD (ring_at),DE
        RET

ring_at:
        DEFW ring+ring_size

; Add 1 to HLDE. Z is set if that comes to 0.
one_more:
        INC E
        RET NZ
        INC D
        RET NZ
        INC L
        RET NZ
        INC H
        RET

zero:   XOR A
        LD H,A
        LD L,A
        RET

; Carry is set if left > right.
float_greater:
        CALL float_subtract
        CP FLOAT
        JR NZ,.integer
        INC HL
        LD A,(HL)
        CP $80
        RET
.integer:
        OR A
        RET NZ
        OR H
        OR L
        ADD A,$FF
        RET

float_multiply:
        LD C,OP_MULTIPLY
        CALL unpack_two
        CALL product
        JP pack

; Multiply the numbers in the two sets of registers.
product:
        LD A,D
        OR E
        JR Z,.chosen            ; A multiplier's zero bytes cost next to nothing.
        EXX
.chosen:
        PUSH BC
        EXX
        EX (SP),HL
        LD A,C
        XOR L
        LD C,A
        LD A,H
        POP HL
        OR A
        JP Z,no_value
        INC B
        DEC B
        JP Z,no_value
        ADD A,B
        SUB $80
        LD B,A
        PUSH BC
        PUSH HL
        LD HL,0
        EXX
        EX (SP),HL
        PUSH DE
        EX DE,HL
        LD HL,0
        EXX
        POP BC
        LD A,C
        CALL .by_byte
        LD A,B
        CALL .by_byte
        POP BC
        LD A,C
        CALL .by_byte
        LD A,B
        CALL .by_byte
        EX DE,HL
        EXX
        PUSH HL
        EXX
        POP HL
        POP BC
        JR round_off
; The product so far is in HL':HL, and the multiplicand in DE':DE. A takes the bits that drop out.
.by_byte:
        OR A
        JR Z,.by_zero
        RRA
        CALL .four_bits
.four_bits:
        JR NC,.first
        ADD HL,DE
        EXX
        ADC HL,DE
        EXX
.first: EXX
        RR H
        RR L
        EXX
        RR H
        RR L
        RRA
        JR NC,.second
        ADD HL,DE
        EXX
        ADC HL,DE
        EXX
.second:
        EXX
        RR H
        RR L
        EXX
        RR H
        RR L
        RRA
        JR NC,.third
        ADD HL,DE
        EXX
        ADC HL,DE
        EXX
.third: EXX
        RR H
        RR L
        EXX
        RR H
        RR L
        RRA
        JR NC,.fourth
        ADD HL,DE
        EXX
        ADC HL,DE
        EXX
.fourth:
        EXX
        RR H
        RR L
        EXX
        RR H
        RR L
        RRA
        RET
.by_zero:
        EXX
        LD A,L
        LD L,H
        LD H,0
        EXX
        LD L,H
        LD H,A
        RET

; HLDE may be one place short of normal, and A holds the bits below it.
round_off:
        BIT 7,H
        JR NZ,.normal
        ADD A,A
        RL E
        RL D
        ADC HL,HL
        DEC B
.normal:
        RLA
        RET NC
        CALL one_more
        RET NZ
        LD H,$80
        INC B
        RET

float_divide:
        LD C,OP_DIVIDE
        OR A
        JR NZ,.allowed
        OR H
        OR L
        JP Z,rom_binary
        XOR A
.allowed:
        CALL unpack_two
        CALL quotient
        JP pack

; Divide by the number in the other set of registers, which is not zero.
quotient:
        LD A,B
        OR A
        RET Z
        EXX
        SUB B
        ADD A,$81
        EX AF,AF'
        LD A,H
        XOR $80
        OR L
        OR D
        OR E
        LD A,C
        EXX
        JR Z,.sign_and_exponent ; The divisor is a power of two.
        CALL .sign_and_exponent
        PUSH BC
; The remainder goes in HL':HL and the divisor in DE':DE.
        PUSH DE
        EXX
        EX (SP),HL
        EXX
        POP DE
        EXX
        LD B,1
        OR A
        CALL .try
        RRA
        PUSH AF
        CALL .byte
        PUSH AF
        CALL .byte
        PUSH AF
        CALL .byte
        PUSH AF
        CALL .byte
        LD E,A
        POP AF
        LD D,A
        POP AF
        LD L,A
        POP AF
        LD H,A
        POP AF                  ; The first of the 33 bits.
        POP BC
        RR H
        RR L
        RR D
        RR E
        RRA
        AND $80
        JP round_off
.sign_and_exponent:
        XOR C
        LD C,A
        EX AF,AF'
        LD B,A
        RET
; The next eight bits of the quotient, in A. They gather in C, upside down.
.byte:  LD B,8
.bit:   ADD HL,HL
        EXX
        ADC HL,HL
        JR C,.surely_fits
        LD A,H
        CP D
        EXX
        JR C,.note
.try:   SBC HL,DE
        EXX
        SBC HL,DE
        EXX
        JR NC,.note
        ADD HL,DE
        EXX
        ADC HL,DE
        EXX
.note:  RL C
        DJNZ .bit
        LD A,C
        CPL
        RET
.surely_fits:
        EXX
        OR A
        SBC HL,DE
        EXX
        SBC HL,DE
        EXX
        OR A
        JR .note
