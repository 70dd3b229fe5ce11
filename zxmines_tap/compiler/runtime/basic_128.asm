; 128 BASIC, which runs its statements from one ROM and has the other do most of the work. Compiled
; code runs with that other one, the 48K's, paged in.

in_128_basic:
        DEFB 0

; 128 BASIC swaps ROMs after every statement. That puts a POKE to BANKM into effect, and undoes an
; OUT that pages without it.
settle_paging:
        LD A,(in_128_basic)
        OR A
        RET Z
        CALL SWAP_ROMS
        JP SWAP_ROMS

; The swapping also makes each statement slower. Spend that time, where the pace has to be kept.
keep_128_pace:
        LD A,(is_delaying)
        OR A
        JR NZ,.wait
        CALL is_slow_line
        RET NC
.wait:  RST $18
        LD B,PACE_OF_NEXT
        CP T_NEXT
        JR Z,.turn
        LD B,PACE_OF_EMPTY
        CP T_REM
        JR Z,.turn
        CP $80
        JR C,.turn
        LD B,PACE_OF_OTHERS
.turn:  EX (SP),HL
        EX (SP),HL
        DJNZ .turn
        RET

; In turns of about 50 T-states.
PACE_OF_NEXT    EQU 120
PACE_OF_EMPTY   EQU 45
PACE_OF_OTHERS  EQU 75

; A statement that 128 BASIC runs in its other ROM, such as PLAY.
on_other_rom:
        CALL is_128_basic
        PUSH AF
        CALL find_start_and_next
        POP AF
        JP Z,run_statement
        CALL loop_of_128
        LD DE,$19               ; From there to where it pushes the address to return to.
        ADD HL,DE
        CALL SWAP_ROMS
        LD A,(HL)
        CALL SWAP_ROMS
        CP $E5
        JP NZ,leave_again       ; This is some other ROM.
        PUSH HL
        CALL note_moves
        CALL note_a_move
        CALL SET_WORK
        INC (IY+SUBPPC-ERR_NR)
        RST $18
        LD HL,.back
        LD B,0
        JP SWAP_ROMS
.back:  CALL SWAP_ROMS
        JP finished

; Z is clear in 128 BASIC.
is_128_basic:
        LD A,(SPARE_IN_48K)
        INC A
        RET Z
        BIT 4,(IY+FLAGS-ERR_NR)
        RET

; HL is the address of the statement loop in the 128K's other ROM. It differs on the +2.
loop_of_128:
        CALL SWAP_ROMS
        LD HL,(NEXT_STMT_128)
        LD DE,8
        ADD HL,DE
        LD A,(HL)
        INC HL
        LD H,(HL)
        LD L,A
        JP SWAP_ROMS
