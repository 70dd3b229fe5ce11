; Has the ROM run statements, one at a time, until control comes back to compiled code.
;
; The linker points cold_poke, cold_dim, cold_clear and cold_other at the guarded routines in
; memory.asm if the program needs those, and otherwise at rom_statement.

; Go to line DE, statement A. Statement 0 is the start of that line, or of the next one above it.
jump:   LD (NEWPPC),DE
        LD (NSPPC),A
follow_jump:
        LD DE,(NEWPPC)
        BIT 7,D
        JP NZ,leave_after       ; Back to a command that was typed.
        LD A,(NSPPC)
        CALL find_code
        JR NC,enter
        LD HL,0
        LD (resume),HL
        CALL is_slow_line
        JR C,slow_jump
        LD DE,(NEWPPC)
        CALL line_address
        JR cold_jump
; The ROM's own search is a large part of its pace.
slow_jump:
        LD HL,(NEWPPC)
        CALL LINE_ADDR
cold_jump:
        LD A,(NSPPC)
        JR Z,.found
        OR A
        JP NZ,statement_lost
        LD A,(HL)
        CP $40
        JR C,start_line
        CALL sync
        RST 8
        DEFB $FF
.found: CP 2
        JR C,start_line
        LD D,A
        CALL open_line
        JP NZ,statement_lost
        JR cold_statement

; Go on with the code at HL, after the ROM may have changed the variables.
enter:  CALL end_delay
        LD (IY+NSPPC-ERR_NR),$FF
        LD A,(damage)
        OR A
        JR Z,.go
        PUSH HL
        CALL SET_WORK           ; The ROM's NEXT leaves the calculator's memory at its counter.
        CALL note_moves
        CALL forget
        POP HL
.go:    JP (HL)

end_of_line:
        LD HL,(NXTLIN)
        LD A,(HL)
        CP $40
        RET NC
        LD A,(is_delaying)
        OR A
        JR NZ,cold_line
; HL is a line of the program.
start_line:
        LD DE,entry_line
        OR A
        SBC HL,DE
        ADD HL,DE
        JR NZ,.own
        LD HL,entry_line+entry_size
.own:   LD D,(HL)
        INC HL
        LD E,(HL)
        DEC HL
        PUSH HL
        XOR A
        CALL find_code
        POP DE
        JR NC,enter
        EX DE,HL
; HL is a line that has no code.
cold_line:
        LD DE,0
        LD (resume),DE
        INC D
        CALL open_line
        JR step

; Run one statement of a compiled line. After the call come the addresses of its line and of its
; text, and its number less one.
on_rom: POP HL
        LD E,(HL)
        INC HL
        LD D,(HL)
        INC HL
        PUSH HL
        EX DE,HL
        LD D,1
        CALL open_line
        POP HL
        LD E,(HL)
        INC HL
        LD D,(HL)
        INC HL
        LD (CH_ADD),DE
        LD A,(HL)
        LD (SUBPPC),A
        INC HL
        LD (resume),HL
        JR run_statement

next_statement:
        LD HL,(resume)
        LD A,H
        OR A
        JP NZ,enter
cold_statement:
        RST $18
        CP $0D
        JR Z,end_of_line
        CP ':'
        JP NZ,nonsense
step:   RST $20
        CALL begin
cold_place:                     ; This is IX while the ROM is keeping PPC and SUBPPC.
run_statement:
        LD A,(in_128_basic)
        OR A
        CALL NZ,keep_128_pace
        INC (IY+SUBPPC-ERR_NR)
        JP M,nonsense
        RST $18
        CP T_NEXT
        JR Z,cold_next
        CP $0D
        JP Z,end_of_line
        CP ':'
        JR Z,next_statement
        CP T_REM
        JP Z,end_of_line
        CALL SET_WORK
        CALL end_delay
        CALL is_short_of_room
        JR C,.has_room
        DEC (IY+SUBPPC-ERR_NR)
        JP leave_again
.has_room:
        CALL note_moves
        RST $18
        CP T_IF
        JP Z,cold_if
        CP T_POKE
        JP Z,cold_poke
        CP T_CLEAR
        JP Z,cold_clear
; These four can move the variables and leave their total length as it was.
        CP T_READ
        JR Z,.moves
        CP T_INPUT
        JR Z,.moves
        CP T_LOAD
        JR Z,.moves
        CP T_DIM
        JP NZ,cold_other
        CALL note_a_move
        JP cold_dim
.moves: CALL note_a_move
rom_statement:
        LD HL,finished
; Run the statement at CH_ADD, and return to HL.
run_and_return:
        PUSH HL
        RST $18
        POP HL
        LD B,0
        JP STMT_RUN

; A NEXT that goes back twice running, with nothing done between, is a delay. It then takes a short
; way round, on which it spends as long as it would under the ROM.
cold_next:
        LD A,(is_delaying)
        OR A
        CALL Z,note_moves
        LD A,T_NEXT
        LD HL,.done
        LD B,0
        JP STMT_RUN
.done:  CALL BREAK_KEY
        JP NC,REPORT_BREAK
        LD A,(NSPPC)
        OR A
        JP M,.over
        LD HL,(NEWPPC)
        LD DE,(last_turn)
        LD (last_turn),HL
        SBC HL,DE
        JR NZ,.first
        LD (is_delaying),A
        JP slow_jump
.first: CP (IY+SUBPPC-ERR_NR)   ; One that goes back to itself may have compiled code to avoid.
        JP NZ,follow_jump
        LD HL,(PPC)
        LD DE,(NEWPPC)
        SBC HL,DE
        JP NZ,follow_jump
        JP slow_jump
.over:  CALL end_delay
        JP next_statement

; Changes only DE.
end_delay:
        LD DE,$00FF
        LD (last_turn+1),DE
        RET

last_turn:
        DEFW $FFFF              ; The line that NEXT went back to.
is_delaying:
        DEFB 0

; The ROM's own IF would not come back.
cold_if:
        RST $20
        CALL EXPT_1NUM
        LD IX,cold_place
        LD HL,(STKEND)
        LD DE,-5
        ADD HL,DE
        CALL TEST_ZERO
        JP C,end_of_line
        LD HL,(resume)
        LD A,H
        OR A
        JP Z,step
        JP enter

finished:
        LD IX,cold_place
        CALL settle_paging
        CALL BREAK_KEY
        JP NC,REPORT_BREAK
        LD HL,(ERR_SP)
        OR A
        SBC HL,SP
        JP NZ,leave_after       ; Machine code has set up an error handler of its own.
        LD A,(NSPPC)
        OR A
        JP M,next_statement
        JP follow_jump

resume: DEFW 0                  ; The code that follows this statement, or 0 if it has none.

; Carry is set if the jump is from a line that has to keep the ROM's pace. slow_lines has the first
; and last number of each run of those, and then 65535.
is_slow_line:
        LD DE,(PPC)
        LD HL,slow_lines
.run:   LD A,E
        SUB (HL)
        INC HL
        LD A,D
        SBC A,(HL)
        CCF
        RET NC
        INC HL
        LD A,(HL)
        SUB E
        INC HL
        LD A,(HL)
        SBC A,D
        INC HL
        JR C,.run
        SCF
        RET

; HL is the first line from number DE up, and Z is set if it has that very number. The last few
; that were found are kept, in a place picked by the number.
line_address:
        LD A,E
        RRCA
        RRCA
        RRCA
        XOR E
        ADD A,A
        AND 30
        LD C,A
        LD B,0
        LD HL,.recent
        ADD HL,BC
        PUSH HL
        LD A,(HL)
        INC HL
        LD H,(HL)
        LD L,A
        CALL .compare
        JR Z,.done
        JR C,.next              ; It is an earlier line, so the search can start there.
        LD HL,PROGRAM
        JR .check
.next:  INC HL
        INC HL
        LD C,(HL)
        INC HL
        LD B,(HL)
        INC HL
        ADD HL,BC
.check: LD A,(HL)
        CP D
        JR C,.next
        CALL .compare
        JR C,.next
.done:  EX DE,HL
        POP HL
        LD (HL),E
        INC HL
        LD (HL),D
        EX DE,HL
        RET
.compare:
        LD A,(HL)
        CP D
        RET NZ
        INC HL
        LD A,(HL)
        DEC HL
        CP E
        RET
.recent:
        DEFW PROGRAM,PROGRAM,PROGRAM,PROGRAM,PROGRAM,PROGRAM,PROGRAM,PROGRAM
        DEFW PROGRAM,PROGRAM,PROGRAM,PROGRAM,PROGRAM,PROGRAM,PROGRAM,PROGRAM

; Set the ROM up just before statement D of the line at HL. Z is set if there is such a place.
open_line:
        LD IX,cold_place
        LD (synced),IX
        LD B,(HL)
        INC HL
        LD C,(HL)
        LD (PPC),BC
        INC HL
        LD C,(HL)
        INC HL
        LD B,(HL)
        PUSH HL
        ADD HL,BC
        INC HL
        LD (NXTLIN),HL
        POP HL
        LD (IY+NSPPC-ERR_NR),$FF
        LD A,D
        DEC A
        LD (SUBPPC),A
        LD E,0
        JP EACH_STMT

; Set the ROM up at the start of the statement that is running, or for find_end at its end.
find_start:
        CALL sync
        DEC (IY+SUBPPC-ERR_NR)
        CALL find_end
        RST $20
        RET
find_end:
        CALL sync
        LD HL,0
        LD (resume),HL
        LD DE,(PPC)
        CALL line_address
        LD D,(IY+SUBPPC-ERR_NR)
        INC D
        JR open_line

; As find_start, for a statement after which the compiled code is to go on.
find_start_and_next:
        CALL find_start
        LD DE,(PPC)
        LD A,(SUBPPC)
        ADD A,2
        CALL find_code
        RET C
        LD (resume),HL
        RET

; Bit 0 of damage says that the ROM has run a statement, and bit 1 that variables may have moved.
note_moves:
        LD HL,damage
        LD A,(HL)
        SET 0,(HL)
        LD HL,(E_LINE)
        LD DE,(last_end)
        LD (last_end),HL
        OR A
        JR Z,watch_strings
        SBC HL,DE
        JR NZ,note_a_move
        BIT 0,(IY+FLAGX-ERR_NR) ; LET sets this when it replaces a string.
        RET Z
note_a_move:
        LD A,3
        LD (damage),A
watch_strings:
        RES 0,(IY+FLAGX-ERR_NR)
        RET

damage: DEFB 0
last_end:
        DEFW 0

; Look for BREAK before a jump. The ROM makes the jump, so that CONTINUE goes on from its target.
poll:   CALL BREAK_KEY
        RET C
broken: LD SP,(ERR_SP)
        CALL find_start
        INC (IY+SUBPPC-ERR_NR)
        LD HL,REPORT_BREAK
        JP run_and_return

; Look for BREAK after a statement that takes long.
poll_after:
        CALL BREAK_KEY
        RET C
        CALL sync
        JP REPORT_BREAK

; STR$ of a fraction leaves a stray zero on the ROM's calculator stack, which then takes the place
; of an operand. Where that would matter, the ROM does the work again, from the last mark.
; HL is the text of a PRINT item, or 0 for the whole statement.
mark:   LD (marked_text),HL
        LD HL,(SEED)
        LD (marked_seed),HL
        XOR A
        LD (has_stray),A
        RET

marked_text:
        DEFW 0
marked_seed:
        DEFW 0

; Keeps the number or string in hand, if it returns.
redo_if_stray:
        LD E,A
        LD A,(has_stray)
        OR A
        LD A,E
        RET Z
        LD SP,(ERR_SP)
        LD HL,(marked_seed)
        LD (SEED),HL
        CALL find_start_and_next
        LD HL,(marked_text)
        LD A,H
        OR A
        JP Z,run_statement
        LD (CH_ADD),HL
        INC (IY+SUBPPC-ERR_NR)
        CALL note_moves
        CALL PRINT_ITEMS
        JP finished
