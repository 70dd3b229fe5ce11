; SIN, COS, TAN, ATN, LN, EXP, SQR and ^. To get the ROM's last bit, these take the same steps of
; arithmetic as it does, and read the coefficients of its polynomials from it. Extreme operands, and
; those that give a report, are left to the ROM.

SINE_TERMS      EQU $37BF
ARC_TANGENT_TERMS EQU $3803
LOGARITHM_TERMS EQU $3752
EXPONENTIAL_TERMS EQU $36D6

sine:   LD BC,$90*256+OP_SIN
        LD DE,.work
        JP remembered
.work:  CALL to_quadrant
        JR sine_of_quadrant

cosine: LD BC,$90*256+OP_COS
        LD DE,.work
        JP remembered
.work:  CALL to_quadrant
        PUSH AF
        LD C,0
        CALL minus
        DEFW one
        POP AF
        CALL NC,change_sign
sine_of_quadrant:
        LD A,6
        EXX
        LD HL,SINE_TERMS
; The number times a polynomial in its square. A and HL', the set in use, are as for `polynomial`.
odd_polynomial:
        PUSH AF
        PUSH HL
        EXX
        CALL keep
        DEFW saved_term
        CALL times
        DEFW saved_term
        CALL doubled
        CALL minus
        DEFW one
        EXX
        POP HL
        POP AF
; The same, where the polynomial's operand is in the other set and its factor in saved_term.
scaled_polynomial:
        CALL polynomial
        CALL times
        DEFW saved_term
        RET

saved_term:
        DEFS 5
saved_offset:
        DEFS 5

; From radians to right angles, from -1 to 1, with the same sine. Carry is set if the angle has been
; reflected, which changes the sign of its cosine.
to_quadrant:
        CALL times
        DEFW .turns
        CALL keep
        DEFW saved_term
        CALL plus
        DEFW half
        CALL whole_part
        CALL unpack_integer
        CALL change_sign
        CALL plus
        DEFW saved_term
        CALL doubled
        CALL doubled
        CALL keep
        DEFW saved_term
        LD C,0
        CALL minus
        DEFW one
        CALL sign_of_unpacked
        JR Z,.as_it_is
        JR C,.as_it_is
        CALL minus
        DEFW one
        LD A,(saved_term+1)
        RLA
        CALL NC,change_sign
        SCF
        RET
.as_it_is:
        CALL take
        DEFW saved_term
        OR A
        RET
.turns: DEFB $7E,$22,$F9,$83,$6E ; 1/(2*PI)

tangent:
        CALL fresh
        PUSH HL
        PUSH AF
        CALL sine
        POP BC
        EX (SP),HL
        PUSH AF
        LD A,B
        CALL cosine
        POP BC
        POP DE
        JP divide

arc_tangent:
        LD BC,$9F*256+OP_ATN
        LD DE,.work
        JP remembered
.work:  LD A,B
        CP $81
        JR C,.small
        PUSH BC
        CALL change_sign
        EXX
        LD HL,one
        CALL unpack_float
        CALL quotient
        CALL .small
        EXX
        LD HL,.right_angle
        CALL unpack_float
        EX (SP),HL
        LD C,L
        POP HL
        JP sum
.small: LD A,12
        EXX
        LD HL,ARC_TANGENT_TERMS
        JP odd_polynomial
.right_angle:
        DEFB $81,$49,$0F,$DA,$A2

; The mantissa is brought to between 0.8 and 1.6, and the exponent counts its doublings.
logarithm:
        LD BC,$FF*256+OP_LN
        LD DE,.work
        JP remembered
.work:  CALL sign_of_unpacked
        JP Z,not_remembered
        JP C,not_remembered
        LD A,B
        LD B,$80
        PUSH AF
        CALL keep
        DEFW saved_term
        CALL minus
        DEFW .four_fifths
        CALL sign_of_unpacked
        POP HL
        JR Z,.double
        JR NC,.split
.double:
        DEC H
        LD A,$81
        LD (saved_term),A
.split: LD A,H
        SUB $80
        LD L,A
        SBC A,A
        LD H,A
        CALL unpack_integer
        CALL times
        DEFW .of_two
        CALL keep
        DEFW saved_offset
        CALL take
        DEFW saved_term
        CALL minus
        DEFW half
        CALL minus
        DEFW half
        CALL keep
        DEFW saved_term
        CALL times
        DEFW .five_halves
        CALL minus
        DEFW half
        EXX
        LD A,12
        LD HL,LOGARITHM_TERMS
        CALL scaled_polynomial
        CALL plus
        DEFW saved_offset
        RET
.four_fifths:
        DEFB $80,$4C,$CC,$CC,$CD
.of_two:
        DEFB $80,$31,$72,$17,$F8
.five_halves:
        DEFB $82,$20,0,0,0

; The result is a power of two, whose whole part goes straight into the exponent.
exponential:
        LD BC,$87*256+OP_EXP
        LD DE,.work
        JP remembered
.work:  CALL times
        DEFW .doublings
        CALL keep
        DEFW saved_term
        CALL whole_part
        PUSH HL
        CALL unpack_integer
        CALL change_sign
        CALL plus
        DEFW saved_term
        CALL doubled
        CALL minus
        DEFW one
        EXX
        LD A,8
        LD HL,EXPONENTIAL_TERMS
        CALL polynomial
        EX (SP),HL
        LD A,L
        ADD A,B
        LD B,A
        POP HL
        RET
.doublings:
        DEFB $81,$38,$AA,$3B,$29 ; 1/LN 2

square_root:
        CALL fresh
        LD B,A
        EX DE,HL
        LD HL,half
        LD A,FLOAT
power:  CALL settle
        LD C,A
        LD A,D
        OR E
        LD A,C
        LD C,OP_POWER
        JP Z,rom_binary
        PUSH HL
        PUSH AF
        LD A,B
        EX DE,HL
        CALL logarithm
        POP BC
        POP DE
        CALL multiply
        JP exponential

; A Chebyshev series in the number that is in the other set of registers. It has A terms, at HL.
; Each step is: twice the number times the last result, less the one before, plus the next term.
polynomial:
        LD (.count+1),A
        LD (.terms+1),HL
        EXX
        CALL doubled
        LD (.twice+1),BC
        LD (.twice+4),DE
        LD (.twice+7),HL
        CALL no_value
        LD (.earlier+1),BC
        LD (.earlier+4),DE
        LD (.earlier+7),HL
.step:  PUSH BC
        PUSH DE
        PUSH HL
        EXX
.twice: LD BC,0
        LD DE,0
        LD HL,0
        CALL product
        CALL .less_earlier
        EXX
        POP HL
        POP DE
        POP BC
.count: LD A,0
        DEC A
        JR Z,.last
        LD (.count+1),A
        CALL change_sign
        LD (.earlier+1),BC
        LD (.earlier+4),DE
        LD (.earlier+7),HL
        CALL .plus_term
        JR .step
.last:  CALL .plus_term
.less_earlier:
        EXX
.earlier:
        LD BC,0
        LD DE,0
        LD HL,0
        JP sum
; A term's first byte has its length less two in the top two bits, and its exponent less $50 below.
.plus_term:
.terms: LD HL,0
        LD A,(HL)
        INC HL
        LD C,A
        AND $3F
        ADD A,$50
        LD B,A
        LD A,C
        LD C,(HL)
        INC HL
        LD DE,0
        CP $40
        JR C,.short
        PUSH HL
        INC HL
        ADD A,A
        JR NC,.read
        LD D,(HL)
        INC HL
        JP P,.read
        LD E,(HL)
        INC HL
.read:  LD (.terms+1),HL
        POP HL
        LD L,(HL)
        JR .unpacked
.short: LD (.terms+1),HL
        LD L,E
.unpacked:
        LD H,C
        SET 7,H
        JP sum

; Operation C on A:HL, which the routine at DE does on an unpacked number whose exponent is below B.
; Programs often ask for the same few results, so the latest are kept, in a place picked by a hash.
remembered:
        PUSH DE
        PUSH BC
        LD DE,question
        CALL put
        POP BC
        LD HL,question+5
        LD (HL),C
        PUSH BC
        LD A,C
        LD B,5
.hash:  DEC HL
        RRCA
        ADD A,(HL)
        DJNZ .hash
        LD C,A
        RRCA
        RRCA
        RRCA
        RRCA
        XOR C
        AND 15
        LD C,A
        ADD A,A
        ADD A,A
        ADD A,C
        ADD A,A
        ADD A,C
        LD C,A
        EX DE,HL
        LD HL,.answers
        ADD HL,BC
        LD (.entry+1),HL
        LD C,6
.same:  LD A,(DE)
        INC DE
        CPI
        JR NZ,.new
        JP PE,.same
        POP BC
        POP DE
        JP copy_to_ring
.new:   POP AF
        LD HL,question
        CALL unpack_moderate
        JP NC,not_remembered
        EXX
        LD HL,.worked_out
        EX (SP),HL
        PUSH HL
        EXX
        RET
.worked_out:
        EXX
        LD HL,question
.entry: LD DE,0
        LD BC,6
        LDIR
        LD HL,pack
        PUSH HL
        PUSH DE
        EXX
        JP keep_there
.answers:
        DEFS 16*11

; One address is on the stack, above the caller's.
not_remembered:
        POP HL
        LD HL,question
        CALL fetch
        LD BC,(question+5)
        JP rom_unary

question:
        DEFS 6                  ; The operand, and the operation.
