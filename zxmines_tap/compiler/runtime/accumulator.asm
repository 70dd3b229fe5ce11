; Long calculations keep one unpacked number in the registers. See floats.asm for its form.
;
; After a call to one of the first six routines comes the address of five bytes. None checks for
; overflow, so their callers take only numbers of moderate size.

take:   CALL operand
        RET
plus:   CALL operand
        JP sum
minus:  CALL operand
        CALL change_sign
        JP sum
times:  CALL operand
        JP product
over:   CALL operand
        EXX
        JP quotient

; Store the number, which stays in the registers too.
keep:   EXX
        POP HL
        LD E,(HL)
        INC HL
        LD D,(HL)
        INC HL
        PUSH HL
        PUSH DE
        EXX
; The same, with the address on the stack above the return address.
keep_there:
        LD A,B
        OR A
        JR Z,.packed
        LD A,H
        XOR C
        AND $7F
        XOR C
.packed:
        EX (SP),HL
        LD (HL),B
        INC HL
        LD (HL),A
        INC HL
        EX (SP),HL
        LD A,L
        EX (SP),HL
        LD (HL),A
        INC HL
        LD (HL),D
        INC HL
        LD (HL),E
        POP HL
        RET

; Move the number to the other set of registers, and unpack the caller's operand.
operand:
        EXX
        POP DE
        POP HL
        LD C,(HL)
        INC HL
        LD B,(HL)
        INC HL
        PUSH HL
        PUSH DE
        LD H,B
        LD L,C
; Unpack the five bytes at HL.
unpack_at:
        LD A,(HL)
        OR A
        JP NZ,unpack_float
        CALL fetch
        JP unpack_integer

change_sign:
        LD A,C
        CPL
        LD C,A
        RET

doubled:
        LD A,B
        OR A
        RET Z
        INC B
        RET

; Carry is set if the number is below zero, and Z if it is zero.
sign_of_unpacked:
        LD A,B
        OR A
        RET Z
        LD A,C
        OR 1
        RLA
        RET

; INT, as an integer in A:HL. The number is less than 32768 in size.
whole_part:
        EXX
        LD HL,(ring_at)
        PUSH HL
        EXX
        CALL pack
        CALL floor
        POP DE
        LD (ring_at),DE
        RET

; Unpack the five bytes at HL. Carry is set if they are 0, or have an exponent from $62 to below A.
unpack_moderate:
        PUSH AF
        CALL fetch
        JP PE,.unpack
        LD B,(HL)               ; This refuses the odd forms that have no exponent.
        INC B
        DJNZ .unpack
        POP AF
        OR A
        RET
.unpack:
        CALL unpack
        POP AF
        INC B
        DJNZ .sized
        SCF
        RET
.sized: CP B
        RET Z
        CCF
        RET NC
        LD A,$61
        CP B
        RET

one:    DEFB $81,0,0,0,0
half:   DEFB $80,0,0,0,0
