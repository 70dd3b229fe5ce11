; GO TO, GO SUB and RETURN.
;
; The stack is in the ROM's form: under the error address, a line and a statement for each call.

; A:HL is a line's number.
go_to:  CALL word
        LD A,H
        CP $F0
        JP NC,out_of_range
        EX DE,HL
        XOR A
        JP jump

; After the call come the line and statement to return to, and a JP. RETURN comes back after that.
go_sub: CALL is_short_of_room
        JP NC,leave_here
        JR push_call
; The same, keeping A:HL for go_to.
computed_go_sub:
        CP STALE
        CALL Z,refresh
        LD (callee+1),HL
        LD (callee),A
push_call:
        POP HL
        POP DE
        LD C,(HL)
        INC HL
        LD B,(HL)
        INC HL
        LD A,(HL)
        PUSH AF
        INC SP
        PUSH BC
        PUSH DE
        LD (ERR_SP),SP
        EX DE,HL
        CALL return_hint
        LD (HL),E
        INC HL
        LD (HL),D
        EX DE,HL
        INC HL
        JP (HL)

go_to_callee:
        LD HL,(callee+1)
        LD A,(callee)
        JR go_to

callee: DEFS 3

return: CALL return_hint
        LD A,(HL)
        INC HL
        LD H,(HL)
        LD L,A
        POP BC
        POP DE
        LD A,D
        CP $3E
        JR Z,.empty
        DEC SP
        POP AF
        PUSH BC
        LD (ERR_SP),SP
        CP (HL)
        JP NZ,jump
        LD B,A
        DEC HL
        LD A,(HL)
        CP D
        JR NZ,.elsewhere
        DEC HL
        LD A,(HL)
        CP E
        JR NZ,.elsewhere
        LD DE,6
        ADD HL,DE
        JP (HL)
.elsewhere:
        LD A,B
        JP jump
.empty: PUSH DE
        PUSH BC
        JP return_without_gosub

; HL points at a guess of where the newest call was made, which saves searching for its line. Calls
; are three bytes apart, so sixteen in a row have a guess each. Keeps DE.
return_hint:
        LD A,(ERR_SP)
        AND 15
        ADD A,A
        LD C,A
        LD B,0
        LD HL,.hints
        ADD HL,BC
        RET
.hints: DEFS 32
