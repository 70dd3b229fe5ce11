; READ and RESTORE. DATADD is the ROM's: it points at the character before the next item, or at the
; end of a statement from which to search.

; A:HL is a line's number. No line before first_data has any DATA.
restore:
        CALL word
        EX DE,HL
        LD HL,first_data
.line:  LD A,(HL)
        CP $40
        JR NC,.found
        INC HL
        LD C,(HL)
        CP D
        JR NZ,.compared
        LD A,C
        CP E
.compared:
        JR NC,.is_high_enough
        INC HL
        LD C,(HL)
        INC HL
        LD B,(HL)
        INC HL
        ADD HL,BC
        JR .line
.is_high_enough:
        DEC HL
.found: DEC HL
        LD (DATADD),HL
        RET

; Point HL and CH_ADD at the next item, with its first character in A.
data_item:
        LD HL,(DATADD)
        LD A,(HL)
        CP ','
        JR Z,.found
        LD DE,first_data-1
        OR A
        SBC HL,DE
        ADD HL,DE
        JR NC,.search
        EX DE,HL
.search:
        LD E,T_DATA
        CALL LOOK_PROG
        JP C,out_of_data
.found: INC HL
        LD (CH_ADD),HL
        LD A,(HL)
        RET

; Z is set, and DATADD moved on, if the item ends at HL.
end_item:
        LD A,(HL)
        CP ','
        JR Z,.ends
        CP $0D
        JR Z,.ends
        CP ':'
        RET NZ
.ends:  LD (DATADD),HL
        RET

read_number:
        CALL data_item
        LD B,A
        CP '-'
        JR NZ,.unsigned
        INC HL
        LD A,(HL)
.unsigned:
        CP T_BIN
        JR Z,.hidden
        CP '.'
        JR Z,.hidden
        SUB '0'
        CP 10
        JR NC,.by_rom
.hidden:
        INC HL
        LD A,(HL)
        CP $0E
        JR NZ,.hidden
        INC HL
        LD D,H
        LD E,L
        LD HL,5
        ADD HL,DE
        CALL end_item
        JR NZ,.by_rom
        EX DE,HL
        CALL fetch
        LD C,A
        LD A,B
        CP '-'
        LD A,C
        RET NZ
        JP negate
.by_rom:
        LD C,$40
        CALL read_by_rom
        JP unstack_number

read_string:
        CALL data_item
        CP '"'
        JR NZ,.by_rom
        INC HL
        PUSH HL
        LD BC,0
        CPIR
        CALL end_item
        POP HL
        JR NZ,.by_rom
        LD A,B
        CPL
        LD B,A
        LD A,C
        CPL
        LD C,A
        RET
.by_rom:
        LD C,0
        CALL read_by_rom
        JP unstack_string

; Bit 6 of C is set if the item has to be a number.
read_by_rom:
        CALL sync
        PUSH IX
        PUSH BC
        CALL SCANNING
        POP BC
        POP IX
        LD A,(FLAGS)
        XOR C
        AND $40
        JP NZ,nonsense
        RST $18
        LD (DATADD),HL
        RET
