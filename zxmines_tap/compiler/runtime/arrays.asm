; Subscripts.
;
; An array is its name, a length, the count of its dimensions, a word for each, and its elements.
; Between one subscript and the next, three words wait on the stack: how many dimensions are left,
; the address of the next one's size, and the place that the subscripts so far have picked.

; From the record at HL to the count of its array's dimensions. Keeps DE.
find_array:
        LD C,(HL)
        INC HL
        LD A,(HL)
        OR A
        JR Z,.unknown
        LD H,A
        LD L,C
        RET
.unknown:
        PUSH DE
        PUSH HL
        CALL look_up_fixed
        JP C,variable_not_found
        INC HL
        INC HL
        INC HL
        EX DE,HL
        POP HL
        LD (HL),D
        DEC HL
        LD (HL),E
        EX DE,HL
        POP DE
        RET

; The address of element A:HL of the array whose record is at DE.
element:
        OR A
        JR NZ,.convert
        EX DE,HL
        LD A,(HL)
        INC HL
        LD B,(HL)
        LD C,A
        LD A,(BC)               ; If the address is still 0, this is a byte of the ROM, and not 1.
        DEC A
        JR NZ,.look
        LD H,B
        LD L,C
.found: DEC DE
        INC HL
        LD A,E
        SUB (HL)
        INC HL
        LD A,D
        SBC A,(HL)
        JP NC,subscript_wrong
        INC HL
        ADD HL,DE
        EX DE,HL
        ADD HL,HL
        ADD HL,HL
        ADD HL,DE
        RET
.convert:
        CALL array_and_word
        JR .check
.look:  DEC HL
        CALL find_array
.check: LD A,(HL)
        DEC A
        JR Z,.found
        JP subscript_wrong

; The address of element B:DE, A:HL. After the call comes the array's record.
element_of_two:
        EXX
        POP HL
        LD E,(HL)
        INC HL
        LD D,(HL)
        INC HL
        PUSH HL
        PUSH DE
        EXX
        LD C,A
        OR B
        JR NZ,.any
        EX (SP),HL
        CALL find_array
        LD A,(HL)
        CP 2
        JP NZ,subscript_wrong
        DEC DE
        INC HL
        LD A,E
        SUB (HL)
        INC HL
        LD A,D
        SBC A,(HL)
        JP NC,subscript_wrong
        INC HL
        LD C,(HL)
        INC HL
        LD B,(HL)
        INC HL
        EX (SP),HL
        DEC HL
        LD A,L
        SUB C
        LD A,H
        SBC A,B
        JP NC,subscript_wrong
        PUSH HL
        LD H,B
        LD L,C
        EX DE,HL
        CALL multiply_words
        POP DE
        ADD HL,DE
        LD D,H
        LD E,L
        ADD HL,HL
        ADD HL,HL
        ADD HL,DE
        POP DE
        ADD HL,DE
        RET
.any:   LD (.second+1),HL
        LD A,C
        LD (.tag+1),A
        LD A,B
        EX DE,HL
        POP DE
        CALL first_subscript
.second:
        LD HL,0
.tag:   LD A,0
        CALL last_subscript
        RET

; From a record at DE and a number, to find_array's HL and a word in DE.
array_and_word:
        PUSH AF
        EX DE,HL
        CALL find_array
        POP AF
        EX DE,HL
        OR A
        CALL NZ,word
        EX DE,HL
        RET

; A:HL is the first subscript of several, and DE the record.
first_subscript:
        CALL array_and_word
        LD B,(HL)
        INC HL
        DEC B
        JP Z,subscript_wrong
; DE is the first subscript, HL the first size, and B the dimensions after it.
start_subscripts:
        DEC DE
        LD A,E
        SUB (HL)
        INC HL
        LD A,D
        SBC A,(HL)
        JP NC,subscript_wrong
        INC HL
        EX DE,HL
; Put B, DE and HL under the return address.
save_subscripts:
        EX (SP),HL
        PUSH DE
        PUSH BC
        JP (HL)

next_subscript:
        OR A
        CALL NZ,word
        EXX
        POP HL
        EXX
        POP BC
        DEC B
        JP Z,subscript_wrong
more_subscripts:
        POP DE
        EX (SP),HL
        CALL take_subscript
        EXX
        PUSH HL
        EXX
        JR save_subscripts

; The address of the element.
last_subscript:
        OR A
        CALL NZ,word
        EXX
        POP HL
        EXX
        POP BC
        DEC B
        JP NZ,subscript_wrong
        POP DE
        EX (SP),HL
        CALL take_subscript
        LD B,H
        LD C,L
        ADD HL,HL
        ADD HL,HL
        ADD HL,BC
        ADD HL,DE
        EXX
        PUSH HL
        EXX
        RET

; HL is the place so far and DE the address of a size. The subscript is under the return address,
; and is taken off. Gives the new place, and the address after the size. Keeps B.
take_subscript:
        LD A,(DE)
        LD C,A
        INC DE
        LD A,(DE)
        INC DE
        LD (.after+1),DE
        LD D,A
        LD E,C
        LD (.size+1),DE
        CALL multiply_words
        POP DE
        EX DE,HL
        EX (SP),HL
        DEC HL
        PUSH HL
        ADD HL,DE
        EX (SP),HL
.size:  LD DE,0
        OR A
        SBC HL,DE
        JP NC,subscript_wrong
        POP HL
.after: LD DE,0
        RET
