; Which statement is running, and the reports.
;
; Every statement's code starts with CALL begin. PPC and SUBPPC are not kept up. They are worked out
; from IX when something may need them.
;
; line_table has four bytes for each compiled line: the address of its code, and its number. It
; starts with 0,0 and ends with the end of the code and 65535.

begin:  POP IX
statement_stop:                 ; An emulator that stops here sees every statement start.
        JP (IX)

; Set PPC and SUBPPC. Keeps all registers.
sync:   PUSH AF
        PUSH DE
        PUSH HL
        PUSH IX
        POP DE
        LD HL,(synced)
        OR A
        SBC HL,DE
        JR Z,.done
        LD (synced),DE
        PUSH BC
        DEC DE
        LD HL,line_table
        CALL search
        LD C,(HL)
        INC HL
        LD B,(HL)
        INC HL
        LD A,(HL)
        INC HL
        LD H,(HL)
        LD L,A
        LD (PPC),HL
        INC DE
        CALL code_between
        LD D,$FF
.count: INC D
        CALL next_begin
        JR Z,.count
        LD (IY+SUBPPC-ERR_NR),D
        POP BC
.done:  POP HL
        POP DE
        POP AF
        RET

synced: DEFW 0                  ; The IX for which PPC and SUBPPC are right.

; From the addresses BC and DE, to HL the first and BC the bytes between.
code_between:
        EX DE,HL
        OR A
        SBC HL,BC
        PUSH BC
        LD B,H
        LD C,L
        POP HL
        RET

; Search BC bytes from HL for CALL begin. If there is one, Z is set and HL is at its last byte.
next_begin:
        LD A,begin&255
        CPIR
        JP PO,.none
        LD A,(HL)
        CP begin>>8
        JR NZ,next_begin
        DEC HL
        DEC HL
        LD A,(HL)
        INC HL
        INC HL
        CP $CD
        JR NZ,next_begin
        RET
.none:  OR 1
        RET

; HL is a field of line_table's first entry. Move it to the last entry in which that is DE or less.
search: LD BC,first_probe
        CALL .probe
        LD BC,second_probe
.halve: CALL .probe
        SRL B
        RR C
        BIT 1,C
        JR Z,.halve
        RET
.probe: ADD HL,BC
        LD A,E
        SUB (HL)
        INC HL
        LD A,D
        SBC A,(HL)
        DEC HL
        RET NC
        OR A
        SBC HL,BC
        RET

; HL is the entry of line DE, or carry is set if that line has no code.
find_line:
        LD HL,(gap_base)
        ADD HL,DE
        LD BC,(gap_length)
        OR A
        SBC HL,BC
        RET C
        LD HL,line_table+2
        CALL search
        LD C,(HL)
        INC HL
        LD B,(HL)
        EX DE,HL
        OR A
        SBC HL,BC
        EX DE,HL
        JR NZ,.missing
        DEC HL
        DEC HL
        LD A,(HL)               ; The table's first entry is no line.
        DEC HL
        CP 1
        RET
; The lines round this one have no code either, and are likely to be asked for next.
.missing:
        INC HL
        INC HL
        INC HL
        LD A,(HL)
        INC HL
        LD H,(HL)
        LD L,A
        SCF
        SBC HL,BC
        LD (gap_length),HL
        LD HL,$FFFF
        SBC HL,BC
        LD (gap_base),HL
        SCF
        RET

gap_base:
        DEFW 0                  ; Minus the first of a run of numbers that are not in the table.
gap_length:
        DEFW 0

; HL is the code of line DE, statement A, or carry is set if there is none.
find_code:
        PUSH AF
        CALL find_line
        POP DE
        RET C
        LD C,(HL)
        INC HL
        LD B,(HL)
        LD A,D
        CP 2
        JR NC,.later
        LD H,B
        LD L,C
        OR A
        RET
.later: INC HL
        INC HL
        INC HL
        LD E,(HL)
        INC HL
        LD D,(HL)
        CALL code_between
        LD D,A
.count: CALL next_begin
        SCF
        RET NZ
        DEC D
        JR NZ,.count
        DEC HL
        DEC HL
        OR A
        RET

; After the last statement. The address on the stack is the ROM's, which gives the report.
program_end:
        JP sync

next_without_for:
        CALL sync
        RST 8
        DEFB $00
variable_not_found:
        CALL sync
        RST 8
        DEFB $01
subscript_wrong:
        CALL sync
        RST 8
        DEFB $02
out_of_memory:
        CALL sync
        RST 8
        DEFB $03
return_without_gosub:
        CALL sync
        RST 8
        DEFB $06
out_of_range:
        CALL sync
        RST 8
        DEFB $0A
nonsense:
        CALL sync
        RST 8
        DEFB $0B
out_of_data:
        CALL sync
        RST 8
        DEFB $0D
invalid_colour:
        CALL sync
        RST 8
        DEFB $13
statement_lost:
        CALL sync
        RST 8
        DEFB $16
invalid_stream:
        CALL sync
        RST 8
        DEFB $17
