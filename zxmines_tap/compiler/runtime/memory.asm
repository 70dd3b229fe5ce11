; PEEK and POKE, and the statements that need memory.
;
; The entry line and the code lie where the plain program has its own lines, its variables and some
; free memory. A POKE that means those has the runtime leave first.

peek:   OR A
        CALL NZ,word
        LD A,H
        SUB entry_line>>8
        CP moved_pages
        JR C,.near
.read:  LD L,(HL)
        XOR A
        LD H,A
        RET
; Read from where that byte of the plain program is now.
.near:  LD DE,entry_line
        CALL is_below
        JR C,.read
        LD DE,image_end
        CALL is_below
        JR NC,.read
        LD DE,entry_size
        ADD HL,DE
        LD DE,image_start
        CALL is_below
        JR C,.read
        LD DE,image_end-image_start
        ADD HL,DE
        JP C,zero
        LD DE,(STKEND)
        CALL is_below
        JR C,.read
        JP zero

; Carry is set if HL is below DE. Changes only A.
is_below:
        LD A,L
        SUB E
        LD A,H
        SBC A,D
        RET

poke:   CALL address_and_byte
; The byte A, to DE.
poke_byte:
        LD C,A
        LD A,D
        CP DEFADD>>8
        JR C,.write
        LD A,(RAMTOP+1)
        CP D
        JR NC,.below_ramtop
.write: LD A,C
        LD (DE),A
        RET
.below_ramtop:
        LD HL,(RAMTOP)
        CALL is_below
        JR C,.write
        LD HL,PROGRAM-1
        CALL is_below
        JR NC,.system
; The variables may grow, and they start higher than in the plain program. They stop at `ceiling`.
        LD HL,ceiling-1
        CALL is_below
        LD HL,(STKEND)
        JR NC,.unplanned
        CALL is_below
        JR C,.write
.unplanned:
        LD A,H
        ADD A,8
        JR C,.too_near
        CP D
        JR C,.write
.too_near:
        CALL is_below
        JR C,poke_and_leave
        LD HL,image_end-1
        CALL is_below
        JP C,poke_variable
        LD HL,entry_line-1
        CALL is_below
        JR C,poke_and_leave
        LD HL,PROGRAM+4
        CALL is_below
        JR C,.write             ; The text of a REM before the entry line.
        JR poke_and_leave
.system:
        LD A,E
        SUB DEFADD&255
        CP 2
        JP C,poke_defadd
        LD A,E
        SUB ERR_SP&255
        CP 2
        JR C,poke_and_leave
        LD A,E
        SUB NEWPPC&255
        CP 6
        JR C,poke_and_leave
        LD A,E
        SUB VARS&255
        CP MEM+2-VARS
        JR NC,.write
; The byte C, to DE.
poke_and_leave:
        PUSH BC
        PUSH DE
        CALL find_end
        POP DE
        POP BC
        LD SP,(ERR_SP)
        LD HL,STMT_DONE
        PUSH HL
        LD HL,STORE_A_AT_BC
        PUSH HL
        PUSH DE
        LD HL,POP_BC
        PUSH HL
        LD B,C
        PUSH BC
        LD HL,POP_AF
        PUSH HL
        JP leave_by_stack

; The linker points poke_variable and poke_defadd here if the program is seen to aim at those, and
; otherwise at poke_and_leave.
poke_and_forget:
        LD A,C
        LD (DE),A
        JP forget_all

guarded_poke:
        RST $20
        CALL EXPT_2NUM
        LD IX,cold_place
        CALL TWO_PARAM
        LD D,B
        LD E,C
        CALL poke_byte
        LD HL,damage
        SET 0,(HL)
        JP finished

; A CLEAR that would leave little room, or none, is for the plain program.
guarded_clear:
        PUSH HL
        RST $20
        CALL FETCH_NUM
        CALL FIND_INT2
        POP DE
        LD A,B
        OR C
        JR Z,.go
        LD A,(VARS+1)
        ADD A,3
        CP B
        JR NC,start_again
.go:    LD HL,finished
        PUSH HL
        JP CLEAR_TO_BC

; So is a DIM that runs out of memory.
guarded_dim:
        LD HL,(CH_ADD)
        PUSH HL
        LD HL,(ERR_SP)
        PUSH HL
        LD HL,.failed
        PUSH HL
        LD (ERR_SP),SP
        LD HL,.done
        JP run_and_return
.done:  POP HL
        POP HL
        LD (ERR_SP),HL
        POP HL
        JP finished
.failed:
        POP HL
        LD (ERR_SP),HL
        POP DE
        LD A,(ERR_NR)
        CP 3
        RET NZ
        LD (IY+0),$FF
; Leave, with the statement whose text is at DE still to be run.
start_again:
        LD (CH_ADD),DE
        DEC (IY+SUBPPC-ERR_NR)
        JP leave_again

; Machine code may move the program, as it does when it adds a channel. So a statement that may have
; a USR returns to a few bytes on the stack, which see whether this code is still in its place.
guarded_usr:
        CP T_RANDOMIZE
        JR Z,.guard
        CP T_PRINT
        JR Z,.if_compiled
        CP T_LET
        JP NZ,rom_statement
.if_compiled:                   ; In a compiled line, these two come here for a reason such as USR.
        LD A,(resume+1)
        OR A
        JP Z,rom_statement
.guard: LD HL,-ON_THE_STACK
        ADD HL,SP
        LD SP,HL
        PUSH HL
        EX DE,HL
        LD HL,.check
        LD BC,.last+3-.check
        LDIR
        POP HL
        JP run_and_return
.check: LD HL,(VARS)
        LD DE,-image_end
        ADD HL,DE
        LD A,H
        OR L
        LD HL,ON_THE_STACK
        ADD HL,SP
        LD SP,HL
        JP Z,finished
.last:  JP STMT_DONE

ON_THE_STACK    EQU 48          ; With room for an interrupt, once SP has been put back.
