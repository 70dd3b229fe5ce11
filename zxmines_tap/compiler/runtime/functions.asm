; RND, and functions that need few instructions.

; Move SEED on, and give it in HL. It becomes 75*(SEED+1) modulo 65537, less one.
next_seed:
        LD DE,(SEED)
        LD H,D
        LD L,E
        XOR A
        LD B,A
        ADD HL,HL
        RLA
        ADD HL,HL
        RLA
        ADD HL,HL
        RLA
        ADD HL,DE
        ADC A,B
        ADD HL,HL
        RLA
        ADD HL,HL
        RLA
        ADD HL,DE
        ADC A,B
        ADD HL,HL
        RLA
        ADD HL,DE
        ADC A,B
        LD C,75
        ADD HL,BC
        ADC A,B
        LD C,A                  ; Each 65536 is worth -1.
        SBC HL,BC
        JR C,.done
        DEC HL
.done:  LD (SEED),HL
        XOR A
        RET

random: CALL next_seed
; The float HL/65536.
fraction:
        LD A,H
        OR L
        RET Z
        XOR A
        CALL unpack_integer
        LD A,B
        SUB 16
        LD B,A
        JP pack

; INT (RND*right), where DE is the new SEED. With a word, the product has no more than 32 bits.
random_below:
        CALL fresh
        JR NZ,.any
        LD C,H
        LD A,L
        LD HL,0
        CALL .by_byte
        LD A,C
        OR A
        JR Z,.small
        CALL .by_byte
        XOR A
        RET
.small: LD L,H
        LD H,A
        RET
.by_byte:
        LD B,8
.bit:   RRA
        JR NC,.halve
        ADD HL,DE
.halve: RR H
        RR L
        DJNZ .bit
        RET
.any:   PUSH AF
        PUSH HL
        EX DE,HL
        CALL fraction
        LD B,A
        EX DE,HL
        POP HL
        POP AF
        CALL multiply
        JP floor

arc_sine:
        LD C,OP_ASN
        JP rom_unary
arc_cosine:
        LD C,OP_ACS
        JP rom_unary

length: LD H,B
        LD L,C
        XOR A
        RET

code:   LD A,B
        OR C
        JR Z,byte_value
        LD A,(HL)
; From the byte in A to a number.
byte_value:
        LD L,A
        XOR A
        LD H,A
        RET

; USR "a"
udg_address:
        LD A,C
        DEC A
        OR B
        JR NZ,.by_rom
        LD A,(HL)
        OR $20
        SUB 'a'
        CP 21
        JR NC,.by_rom
        ADD A,A
        ADD A,A
        ADD A,A
        LD C,A
        LD HL,(UDG)
        ADD HL,BC
        XOR A
        RET
.by_rom:
        LD A,OP_USR_STRING
        JR rom_number_of_string

; VAL. Up to four plain digits need no help.
value_of:
        LD A,C
        DEC A
        AND $FC
        OR B
        JR NZ,.by_rom
        PUSH HL
        LD B,C
        EX DE,HL
        LD H,A
        LD L,A
.digit: LD A,(DE)
        SUB '0'
        CP 10
        JR NC,.other
        INC DE
        PUSH DE
        LD D,H
        LD E,L
        ADD HL,HL
        ADD HL,HL
        ADD HL,DE
        ADD HL,HL
        LD E,A
        LD D,0
        ADD HL,DE
        POP DE
        DJNZ .digit
        POP DE
        XOR A
        RET
.other: POP HL
        LD B,0
.by_rom:
        LD A,OP_VAL
rom_number_of_string:
        CALL rom_on_string
        JP unstack_number

; VAL$
string_value_of:
        LD A,OP_VAL_STRING
        CALL rom_on_string
        JP unstack_string
