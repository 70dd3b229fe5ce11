; Strings as values. New ones are made in the ROM's workspace.

; Make BC bytes of room, at DE. Keeps BC and HL.
reserve:
        PUSH HL
        LD HL,(STKBOT)
        PUSH HL
        ADD HL,BC
        JP C,no_room_for_string
        EX DE,HL
        LD HL,100
        ADD HL,DE
        JP C,no_room_for_string
        LD A,H
        SBC HL,SP
        JP NC,no_room_for_string
        CP ceiling>>8
        CALL NC,leave_if_repeatable
        LD (STKBOT),DE
        LD (STKEND),DE
        POP DE
        POP HL
        RET

; Give a copy of the string, at the end of the workspace.
copy_string:
        CALL reserve
        PUSH DE
        PUSH BC
        CALL copy_bytes
        POP BC
        POP HL
        RET

; As LDIR, but BC may be 0.
copy_bytes:
        LD A,B
        OR C
        RET Z
        LDIR
        RET

; BC bytes from HL to DE, which may overlap. DE ends up just past them.
move_bytes:
        OR A
        SBC HL,DE
        ADD HL,DE
        JR NC,copy_bytes
        LD A,B
        OR C
        RET Z
        ADD HL,BC
        EX DE,HL
        ADD HL,BC
        EX DE,HL
        PUSH DE
        DEC HL
        DEC DE
        LDDR
        POP DE
        RET

join:   EXX
        POP HL
        POP BC
        EX (SP),HL
        PUSH HL
        ADD HL,BC
        LD DE,(STKBOT)
        OR A
        SBC HL,DE
        POP HL
        CALL NZ,copy_string     ; Unless the left one is at the end already.
        PUSH HL
        PUSH BC
        EXX
        CALL reserve
        EX (SP),HL
        ADD HL,BC
        EX (SP),HL
        CALL copy_bytes
        POP BC
        POP HL
        RET

; Z is set if the strings are equal, and carry if the left is the greater.
compare_strings:
        EXX
        POP HL
        POP BC
        EX (SP),HL
        PUSH HL
        EXX
        POP DE
.next:  EXX
        LD A,B
        OR C
        DEC BC
        EXX
        LD A,B
        JR Z,.left_ends
        OR C
        JR Z,.right_ends
        DEC BC
        LD A,(DE)
        CP (HL)
        INC DE
        INC HL
        JR Z,.next
        CCF
        RET
.left_ends:
        OR C
        RET
.right_ends:
        SUB 1
        RET

; After compare_strings, set carry if the left is the less.
was_less:
        RET Z
        CCF
        RET

; Z is set if the string is just the character in E.
is_character:
        LD A,C
        DEC A
        OR B
        RET NZ
        LD A,(HL)
        CP E
        RET

; CHR$
character:
        CALL byte
; The string of the one character in A.
one_character:
        LD HL,(ring_at)
        LD BC,-5
        ADD HL,BC
        LD (HL),A
        LD BC,1
        JP turn_ring

; Slices. The string is on the stack, and so is the first of two bounds, as a word.
slice_at:
        CALL word
        EX DE,HL
        POP HL
        POP BC
        EX (SP),HL
; Character DE of the string in HL and BC.
pick_character:
        DEC DE
        LD A,E
        SUB C
        LD A,D
        SBC A,B
        JP NC,subscript_wrong
        ADD HL,DE
        LD BC,1
        RET

slice_from:
        CALL word
        POP BC
        POP DE
        PUSH DE
        EX DE,HL
        PUSH BC
        JR cut
slice_to:
        CALL word
        LD DE,1
        JR cut
slice:  CALL word
        POP BC
        POP DE
        PUSH BC
; From DE to HL, of the string under the return address.
cut:    LD (.first+1),DE
        EX DE,HL
        POP HL
        POP BC
        EX (SP),HL
        PUSH HL
        LD H,B
        LD L,C
.first: LD BC,0
        LD A,E
        SUB C
        LD A,D
        SBC A,B
        JR C,.empty             ; That is never an error, whatever the bounds.
        SBC HL,DE
        JP C,subscript_wrong
        LD A,B
        OR C
        JP Z,subscript_wrong
        DEC BC
        POP HL
        ADD HL,BC
        EX DE,HL
        SBC HL,BC
        LD B,H
        LD C,L
        EX DE,HL
        RET
.empty: POP HL
        LD BC,0
        RET

; STR$
string_of:
        CALL as_integer
        JP PO,.by_rom
        CALL digits
        CALL copy_string
        PUSH HL
        PUSH BC
        LD HL,(CURCHL)          ; The ROM opens the channel again, which resets the colours.
        CALL CHAN_FLAG
        CALL review_channel
        POP BC
        POP HL
        RET
.by_rom:
        CALL stack_number
        LD C,OP_STR
        CALL rom_operation
        CALL review_channel
        JP unstack_string

; A float that is a small whole number prints as the integer does. Flags as after OR A.
as_integer:
        CALL fresh
        RET PE
        LD A,(HL)
        SUB $81
        CP 15
        JR NC,.as_it_is
        PUSH HL
        CALL unpack_float
        LD A,B
        SUB $80
        LD B,A
.shift: ADD HL,HL
        DJNZ .shift
        LD A,H
        OR L
        OR D
        OR E
        POP HL
        LD A,FLOAT
        CALL Z,floor
        OR A
        RET
.as_it_is:
        LD A,FLOAT
        OR A
        RET

; The digits of the integer A:HL, as a string that lasts until the next call.
digits: LD DE,.buffer
        OR A
        JR Z,.size
        CALL negate_word
        LD A,'-'
        LD (DE),A
        INC DE
.size:  LD A,H
        OR A
        JR NZ,.large
        LD A,L
        CP 10
        JR C,.units
        CP 100
        JR C,.tens
        JR .hundreds
.large: LD BC,-1000
        PUSH HL
        ADD HL,BC
        POP HL
        JR NC,.hundreds
        LD BC,-10000
        PUSH HL
        ADD HL,BC
        POP HL
        CALL C,.digit
        LD BC,-1000
        CALL .digit
.hundreds:
        LD BC,-100
        CALL .digit
.tens:  LD BC,-10
        CALL .digit
.units: LD A,L
        ADD A,'0'
        LD (DE),A
        LD HL,.buffer
        LD A,E
        SUB L
        INC A
        LD C,A
        LD B,0
        RET
.digit: LD A,'0'-1
.count: INC A
        ADD HL,BC
        JR C,.count
        SBC HL,BC
        LD (DE),A
        INC DE
        RET
.buffer:
        DEFS 6
