; String variables and string arrays. A record points at the byte that has the variable's name:
; $41 to $5A for a string, and $C1 to $DA for an array. It points at $0E for an argument that a
; POKE to DEFADD has given.

; From the record at HL to its variable, with that first byte in A. Carry is set if there is none.
; Keeps DE and the other registers' set.
locate_string:
        LD C,(HL)
        INC HL
        LD A,(HL)
        OR A
        JR Z,.unknown
        LD H,A
        LD L,C
        LD A,(HL)
        RET
.unknown:
        PUSH DE
        PUSH HL
        CALL look_up
        JR C,.done
        CALL NZ,find_argument
        EX DE,HL
        POP HL
        LD (HL),D
        DEC HL
        LD (HL),E
        EX DE,HL
        LD A,(HL)
        OR A
        PUSH HL
.done:  POP BC
        POP DE
        RET

; The ROM has found the name among the arguments, and has stacked its value. Find its $0E.
find_argument:
        LD HL,(STKBOT)
        LD (STKEND),HL
        LD HL,(CH_ADD)
        DEC HL
        DEC HL
        LD C,(HL)
        LD HL,(DEFADD)
.next:  LD B,(HL)
.skip:  LD E,(HL)
        INC HL
        LD A,(HL)
        CP $0E
        JR NZ,.skip
        LD A,E
        CP '$'
        JR NZ,.other
        LD A,B
        XOR C
        AND $1F
        RET Z
.other: LD DE,5
        ADD HL,DE
        CALL FN_SKPOVR
        CALL FN_SKPOVR
        JR .next

find_string:
        CALL locate_string
        RET NC
        JP variable_not_found

; The value of the variable whose record is at HL. Keeps DE.
string: LD C,(HL)
        INC HL
        LD B,(HL)
        LD A,(BC)               ; If the address is still 0, this is a byte of the ROM, and no name.
        AND $E0
        CP $40
        JR NZ,.other
        LD H,B
        LD L,C
        INC HL
        LD C,(HL)
        INC HL
        LD B,(HL)
        INC HL
        RET
.other: DEC HL
        CALL find_string
whole_string:
        INC HL
        ADD A,A
        JR C,.array
        JP P,read_descriptor
.text:  LD C,(HL)
        INC HL
        LD B,(HL)
        INC HL
        RET
.array: INC HL
        INC HL
        LD A,(HL)
        INC HL
        DEC A
        JR Z,.text
        JP subscript_wrong

; LET looks at its target before it works out the value.
check_whole_string:
        CALL locate_string
        RET C
        JR whole_string

; From a record at DE and a number, to a word in DE and the variable at HL. If that is an array of
; two dimensions or more, Z is clear, HL is its first size and B the count of the others.
string_and_word:
        PUSH AF
        EX DE,HL
        CALL find_string
        POP AF
        EX DE,HL
        OR A
        CALL NZ,word
        EX DE,HL
        BIT 7,(HL)
        RET Z
        PUSH HL
        INC HL
        INC HL
        INC HL
        LD B,(HL)
        DEC B
        JR Z,.flat
        INC HL
        INC SP
        INC SP
        RET
.flat:  POP HL
        RET

; a$(n), with the record at DE: a character or a row.
string_at:
        OR A
        JR NZ,.any
        EX DE,HL
        LD C,(HL)
        INC HL
        LD B,(HL)
        DEC HL
        LD A,(BC)
        AND $E0
        CP $40
        JR NZ,.not_plain
        CALL string
        JP pick_character
.not_plain:
        EX DE,HL
        XOR A
.any:   CALL string_and_word
        JR NZ,.row
        LD A,(HL)
        CALL whole_string
        JP pick_character
.row:   DEC B
        JP NZ,subscript_wrong
        DEC DE
        LD A,E
        SUB (HL)
        INC HL
        LD A,D
        SBC A,(HL)
        JP NC,subscript_wrong
        INC HL
; Row DE, counted from 0, of an array whose last size is at HL.
array_row:
        LD C,(HL)
        INC HL
        LD B,(HL)
        INC HL
        PUSH HL
        EX DE,HL
        LD D,B
        LD E,C
        CALL multiply_words
        POP DE
        ADD HL,DE
        RET

; A subscript with a comma after it. The stack is as in arrays.asm.
first_row:
        CALL string_and_word
        JP Z,nonsense
        JP start_subscripts
next_row:
        CALL word
        EXX
        POP HL
        EXX
        POP BC
        DEC B
        JP Z,nonsense
        JP more_subscripts

; The subscripts are followed by a slice.
end_rows:
        POP HL
        POP BC
        DEC B
        JP NZ,subscript_wrong
        POP DE
        EX (SP),HL
        EX DE,HL
        JR array_row

; The last subscript picks a character or a row.
last_of_string:
        CALL word
        EXX
        POP HL
        EXX
        POP BC
        POP DE
        EX (SP),HL
        DJNZ .row
        EX DE,HL
        CALL array_row
        POP DE
        CALL pick_character
        JR .done
.row:   DEC B
        JP NZ,subscript_wrong
        CALL take_subscript
        EX DE,HL
        CALL array_row
.done:  EXX
        PUSH HL
        EXX
        RET

; LET to a part of a string, which is on the stack. The value is cut or padded to fit.
assign_part:
        EXX
        POP HL
        POP BC
        EX (SP),HL
        PUSH HL
        PUSH BC
        EXX
        EX (SP),HL
        OR A
        SBC HL,BC
        JR NC,.fits
        ADD HL,BC
        LD B,H
        LD C,L
        LD HL,0
.fits:  EX (SP),HL
        POP AF
        POP DE
        PUSH AF
        CALL move_bytes
        POP BC
.pad:   LD A,B
        OR C
        RET Z
        LD A,' '
        LD (DE),A
        INC DE
        DEC BC
        JR .pad

; LET to the whole variable whose record is at DE.
assign_string:
        PUSH HL
        PUSH BC
        LD H,D
        LD L,E
        CALL locate_string
        JR C,.new
        SUB $41
        CP 26
        JR NC,.fixed_length
        POP BC
        INC HL
        LD A,(HL)
        INC HL
        XOR C
        JR NZ,.replace
        LD A,(HL)
        XOR B
        JR NZ,.replace
        INC HL                  ; It has the same length, so it can stay where it is.
        EX DE,HL
        POP HL
        JP copy_bytes
.fixed_length:
        LD A,(HL)
        CALL whole_string
        POP DE
        EX (SP),HL
        PUSH BC
        LD B,D
        LD C,E
        CALL assign_part
        RET
.new:   POP BC
        LD HL,(E_LINE)
        DEC HL
        LD (.old),HL
        JR .placed
.replace:
        DEC HL
        DEC HL
        LD (.old),HL
; A value that lies in the variables, at or above the old one, is about to be moved.
        EX (SP),HL
        PUSH DE
        LD DE,(.old)
        CALL .is_below
        JR C,.safe
        LD DE,(E_LINE)
        CALL .is_below
        CALL C,copy_string
.safe:  POP DE
        EX (SP),HL
.placed:
        LD (.record),DE
        PUSH BC
; The bytes from the variables' end marker to the workspace wait above where the new one will end.
        INC BC
        INC BC
        INC BC
        CALL reserve
        LD DE,(E_LINE)
        DEC DE
        LD HL,(WORKSP)
        OR A
        SBC HL,DE
        LD B,H
        LD C,L
        EX DE,HL
        CALL copy_string
        EXX
        LD HL,(.old)
        BIT 7,(HL)              ; The end marker, if there is no old variable.
        CALL Z,remove_string
        EX DE,HL
        LD HL,(.record)
        LD (HL),E
        INC HL
        LD (HL),D
        INC HL
        LD A,(HL)
        INC HL
        LD H,(HL)
        LD L,A
        LD A,(HL)
        AND $5F
        POP BC
        POP HL
        PUSH DE
        PUSH BC
        PUSH AF
        INC DE
        INC DE
        INC DE
        CALL move_bytes
        POP AF
        POP BC
        POP HL
        LD (HL),A
        INC HL
        LD (HL),C
        INC HL
        LD (HL),B
        PUSH DE
        INC DE
        LD (E_LINE),DE
        EXX
        POP DE
        LDIR
        LD (WORKSP),DE
        LD (STKBOT),DE
        LD (STKEND),DE
        RET
.is_below:
        LD A,L
        SUB E
        LD A,H
        SBC A,D
        RET
.old:   DEFW 0
.record:
        DEFW 0

; Close the variables up over the string at HL, and give their new end.
remove_string:
        PUSH HL
        INC HL
        LD C,(HL)
        INC HL
        LD B,(HL)
        INC HL
        ADD HL,BC
        INC BC
        INC BC
        INC BC
        LD (.size+1),BC
        EX DE,HL
        LD HL,(E_LINE)
        SCF
        SBC HL,DE
        LD B,H
        LD C,L
        POP HL
        RET Z
        PUSH HL
        EX DE,HL
        LDIR
        EX DE,HL
        EX (SP),HL
        EX DE,HL
        LD HL,(highest_fixed)
        OR A
        SBC HL,DE
        JR C,.only_strings
        CALL forget_all
        POP HL
        RET
.only_strings:
        LD HL,string_records
        LD A,string_count
.record:
        EX AF,AF'
        LD C,(HL)
        INC HL
        LD B,(HL)
        LD A,E
        SUB C
        LD A,D
        SBC A,B
        JR NC,.unmoved
        PUSH HL
        LD HL,(E_LINE)
        OR A
        SBC HL,BC
        LD H,B
        LD L,C
        JR C,.write             ; An argument, above the variables.
.size:  LD BC,0
        SBC HL,BC
.write: LD B,H
        LD C,L
        POP HL
        LD (HL),B
        DEC HL
        LD (HL),C
        INC HL
.unmoved:
        INC HL
        INC HL
        INC HL
        EX AF,AF'
        DEC A
        JR NZ,.record
        POP HL
        RET
