; FOR and NEXT.
;
; A counter's record has fourteen bytes, with those of any numeric variable in the middle:
;   0       0 if the next fields describe a loop upwards, 2 for one downwards, and 1 if neither
;   1, 2    the step
;   3 to 9  as in variables.asm
;   10, 11  the limit, which is a word
;   12, 13  the code of the loop's body. The three bytes before that are its line and statement

; FOR gathers its numbers here, since storing the first may change the others.
for_first:
        LD DE,new_loop
        CALL put
        LD HL,1
        XOR A
for_step:
        LD DE,new_loop+10
        JP put
for_limit:
        LD DE,new_loop+5
        JP put

new_loop:
        DEFS 18

; After the call come the counter's record, and the body's line and statement. Carry is set if the
; body is to be skipped.
for_begin:
        POP HL
        LD E,(HL)
        INC HL
        LD D,(HL)
        INC HL
        PUSH DE
        LD DE,new_loop+15
        LDI
        LDI
        LDI
        POP DE
        PUSH HL
        LD B,H
        LD C,L
        LD HL,9
        ADD HL,DE
        LD (HL),C
        INC HL
        LD (HL),B
        PUSH DE
        LD HL,new_loop
        CALL fetch
        CALL store
.find:  POP HL
        PUSH HL
        CALL locate_number
        DEC HL
        BIT 7,(HL)
        JR NZ,.is_counter
        PUSH HL                 ; A plain variable grows by thirteen bytes.
        LD BC,6
        ADD HL,BC
        LD C,13
        CALL sync
        CALL MAKE_ROOM
        POP HL
        SET 7,(HL)
        CALL forget_all
        JR .find
.is_counter:
        INC HL
        PUSH HL
        LD BC,5
        ADD HL,BC
        EX DE,HL
        LD HL,new_loop+5
        LD C,13
        LDIR
        POP HL
        POP DE
        PUSH HL
        CALL learn_loop
        POP HL
; Carry is set if the counter whose five bytes are at HL has passed its limit.
has_passed_limit:
        PUSH HL
        CALL fetch
        EX DE,HL
        LD B,A
        POP HL
        PUSH BC
        LD BC,11
        ADD HL,BC
        LD A,(HL)               ; The step's sign.
        LD C,6
        SBC HL,BC
        POP BC
        RLA
        JR C,.down
        CALL fetch
        JP greater
.down:  CALL fetch
        JP less

; HL is a counter's five bytes, and DE the middle of its record. If the loop goes back to the body
; that the record has, Z is set, HL is that body, and the record's step and limit are filled in.
learn_loop:
        PUSH DE
        PUSH HL
        EX DE,HL
        LD BC,9
        ADD HL,BC
        LD A,(HL)
        INC HL
        LD H,(HL)
        LD L,A
        EX DE,HL
        LD C,18
        ADD HL,BC
        LD B,3
.place: DEC HL
        DEC DE
        LD A,(DE)
        CP (HL)
        JR NZ,.elsewhere
        DJNZ .place
        POP BC
        LD BC,-5
        ADD HL,BC
        PUSH HL
        CALL fetch              ; The step.
        EX (SP),HL
        LD BC,-5
        ADD HL,BC
        LD B,A
        CALL fetch              ; The limit.
        POP DE
        EX (SP),HL
        LD C,1
        JR NZ,.write
        LD A,B
        OR A
        JP PO,.write
        AND 2
        LD C,A
.write: DEC HL
        LD (HL),D
        DEC HL
        LD (HL),E
        DEC HL
        LD (HL),C
        LD DE,10
        ADD HL,DE
        POP DE
        LD (HL),E
        INC HL
        LD (HL),D
        INC HL
        LD A,(HL)
        INC HL
        LD H,(HL)
        LD L,A
        XOR A
        RET
.elsewhere:
        POP HL
        POP DE
        RET

; HL is the start of the counter's record. This returns only when the loop is over.
next:   CALL BREAK_KEY
        JP NC,broken
        LD A,(HL)
        INC HL
        LD C,(HL)
        INC HL
        LD B,(HL)
        INC HL
        OR (HL)
        JR NZ,.not_up
        CALL .add
        JR C,.overflow
        CALL .write
        LD A,(HL)
        SUB E
        INC HL
        LD A,(HL)
        SBC A,D
        RET C
.again: POP BC
        INC HL
        LD A,(HL)
        INC HL
        LD H,(HL)
        LD L,A
        JP (HL)
.add:   INC HL
        LD A,(HL)
        ADD A,C
        LD E,A
        INC HL
        LD A,(HL)
        ADC A,B
        RET
.write: LD D,A
        LD (HL),A
        DEC HL
        LD (HL),E
        INC HL
        INC HL
        LD C,(HL)
        INC HL
        LD B,(HL)
        INC BC
        LD (BC),A
        DEC BC
        LD A,E
        LD (BC),A
        INC HL
        INC HL
        INC HL
        RET
.not_up:
        CP 2
        JR NZ,.any
        CALL .add
        JR NC,.overflow
        CALL .write
        LD A,E
        SUB (HL)
        INC HL
        LD A,D
        SBC A,(HL)
        RET C
        JR .again
.overflow:
        DEC HL
        DEC HL
.any:   PUSH HL
        CALL locate_number
        JP C,variable_not_found
        DEC HL
        BIT 7,(HL)
        JP Z,next_without_for
        INC HL
        POP DE
        PUSH HL
        PUSH DE
        PUSH HL
        LD BC,10
        ADD HL,BC
        CALL fetch
        EX (SP),HL
        LD B,A
        CALL fetch
        POP DE
        CALL swap
        CALL add_numbers
        POP DE
        PUSH DE
        CALL store
        POP DE
        POP HL
        PUSH HL
        PUSH DE
        CALL has_passed_limit
        POP DE
        POP HL
        RET C
        POP BC
        CALL learn_loop
        JR NZ,.unknown_body
        JP (HL)
.unknown_body:
        LD BC,15
        ADD HL,BC
        LD E,(HL)
        INC HL
        LD D,(HL)
        INC HL
        LD A,(HL)
        JP jump
