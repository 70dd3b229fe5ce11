; Taking over from the ROM, and handing back to it.

; The entry line calls this with its address in BC. Until it has checked that, it may be anywhere:
; editing the program, or an Interface 1, moves it. If so it returns, and the ROM runs the program.
entry:  LD HL,.is_new-entry
        ADD HL,BC
        LD A,(HL)
        LD (HL),0
        OR A
        JR Z,.check
        LD HL,start_number
        LD (NEWPPC),HL
        LD (IY+NSPPC-ERR_NR),0
.check: LD HL,entry
        OR A
        SBC HL,BC
        JR Z,.launch
; Code is quicker from 32768 up, where the screen doesn't hold it back. The gap isn't on the tape.
        LD BC,gap_size
        OR A
        SBC HL,BC
        RET NZ
        LD HL,(STKEND)
        ADD HL,BC
        RET C
        INC H
        RET Z
        SBC HL,SP
        RET NC
        LD HL,.launch
        PUSH HL
        LD HL,image_start
        JP MAKE_ROOM
.is_new:
        DEFB has_start_line
; A line may have been changed for one of the same length. Hidden numbers are left out of the sum,
; as FN keeps its arguments in some.
.launch:
        LD HL,entry_line+entry_size
        LD BC,summed_size
        LD DE,0
.sum:   LD A,(HL)
        CP $0E
        JR Z,.skip
        ADD A,E
        LD E,A
        ADD A,D
        LD D,A
.next:  CPI
        JP PE,.sum
        LD HL,text_sum
        OR A
        SBC HL,DE
        RET NZ
        LD SP,(ERR_SP)
        CALL SET_WORK
        CALL is_128_basic
        LD A,0
        JR Z,.known
        INC A
.known: LD (in_128_basic),A
        CALL forget_all
        CALL end_delay
        LD IX,cold_place
        LD (synced),IX
        BIT 7,(IY+NSPPC-ERR_NR)
        JP Z,follow_jump
        JP end_of_line
.skip:  LD A,5
.hidden:
        CPI
        JP PO,.last
        DEC A
        JR NZ,.hidden
        JR .next
.last:  INC BC
        JR .next

; For a test harness, which has set NEWPPC and NSPPC.
restart:
        CALL end_delay
        LD IX,cold_place
        LD (synced),IX
        JP follow_jump

; Leaving takes the entry line and all the code out of memory. What remains is just what the plain
; program would be at this point, and the ROM goes on with it.

; The ROM is to run the compiled statement that has just begun.
leave_here:
        LD SP,(ERR_SP)
        CALL find_start
; It is to run the statement at CH_ADD, which SUBPPC doesn't count yet.
leave_again:
        LD SP,(ERR_SP)
        CALL is_128_basic
        LD HL,STMT_START
        JR Z,.go
        CALL loop_of_128
        INC HL
        PUSH HL
        LD HL,SWAP_ROMS
.go:    PUSH HL
        CALL begin
left_again:
        JR remove

; It is to go on after the statement that ends at CH_ADD.
leave_after:
        LD HL,STMT_DONE
        PUSH HL
leave_by_stack:
        CALL begin
left_after:
; The first step overwrites this code, so the rest waits on the stack.
remove: LD HL,(E_LINE)          ; These two have not been kept up, and LIST shows a mark at each.
        LD (K_CUR),HL
        LD (X_PTR),HL
        LD HL,entry_line
        PUSH HL
        LD HL,entry_size-3
        PUSH HL
        LD HL,POP_AND_RECLAIM
        PUSH HL
        LD HL,image_start
        LD BC,image_end-image_start
        JP RECLAIM

; Carry is clear if only a few hundred bytes are free. Leaving then gives the program all of the
; memory that it would have had. Changes only A.
is_short_of_room:
        LD A,(STKEND+1)
        ADD A,2
        CCF
        RET NC
        CP ceiling>>8           ; The program may keep data there, with no CLEAR to protect it.
        RET NC
        CP (IY+ERR_SP+1-ERR_NR)
        RET

; A string doesn't fit. If the statement can be started again, it may fit once we have left.
no_room_for_string:
        CALL leave_if_repeatable
        JP out_of_memory

; Keeps BC and DE.
leave_if_repeatable:
        PUSH DE
        PUSH IX
        POP DE
        LD HL,(unrepeatable)
        OR A
        SBC HL,DE
        POP DE
        RET Z
        JP leave_here

unrepeatable:
        DEFW 0

; At the start of a statement that makes strings. The first is for one that can't be started again.
clear_workspace_once:
        LD (unrepeatable),IX
clear_workspace:
        LD HL,(WORKSP)
        LD (STKBOT),HL
        LD (STKEND),HL
need_room:
        CALL is_short_of_room
        RET C
        JP leave_here
