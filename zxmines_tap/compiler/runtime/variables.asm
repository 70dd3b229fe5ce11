; Numeric variables.
;
; They stay in the ROM's area, and each has a record of seven bytes that saves looking for it:
;   0     its tag
;   1, 2  its value. With the tag STALE, this is the record's own address
;   3, 4  the address of the third of its five bytes. The high byte is 0 until that is known
;   5, 6  the address of its name
; Compiled code reads the first three bytes. A new value is written to both places.
;
; The record of an array or a string has four bytes: an address, or 0, and that of its name.

; Read the five bytes at HL. The flags are as OR A would leave them. Keeps B and DE.
fetch:  LD A,(HL)
        OR A
        JR NZ,.float
        INC HL
        OR (HL)
        INC HL
        JR NZ,.signed
        LD C,(HL)
        INC HL
        LD H,(HL)
        LD L,C
        RET
.signed:
        INC A
        JR NZ,.odd
        LD C,(HL)
        INC HL
        LD A,(HL)
        OR C
        JR Z,.minus_65536
        LD H,(HL)
        LD L,C
        OR $FF
        RET
; The ROM makes this form but mishandles it, so all work on it is left to the ROM.
.minus_65536:
        DEC HL
.odd:   DEC HL
        DEC HL
.float: LD A,FLOAT
        OR A
        RET

; Write A:HL as five bytes at DE.
put:    OR A
        JP PO,put_other
        EX DE,HL
put_integer:
        LD (HL),0
        INC HL
        LD (HL),A
        INC HL
        LD (HL),E
        INC HL
        LD (HL),D
        INC HL
        LD (HL),0
        RET
put_other:
        CP FLOAT
        JR Z,copy_five
        CALL refresh
        JR put
copy_five:
        LDI
        LDI
        LDI
        LDI
        LDI
        RET

; Make sure that A:HL is not stale. The flags are as OR A would leave them.
fresh:  CP STALE
        JR Z,refresh
        OR A
        RET

; The value of the variable whose record is at HL. Keeps BC, DE and the other registers' set.
refresh:
        PUSH BC
        PUSH DE
        PUSH HL
        CALL locate_number
        JP C,variable_not_found
        CALL fetch
        EX DE,HL
        POP HL
        LD (HL),A
        INC HL
        LD (HL),E
        INC HL
        LD (HL),D
        EX DE,HL
        POP DE
        POP BC
        RET

; From a record at HL to its variable's five bytes. If it doesn't exist, carry is set and HL is
; its name.
locate_number:
        INC HL
        INC HL
        INC HL
        LD E,(HL)
        INC HL
        LD D,(HL)
        LD A,D
        OR A
        JR NZ,.known
        PUSH HL
        CALL look_up_fixed
        POP DE
        RET C
        EX DE,HL
        INC DE
        INC DE
        INC DE
        LD (HL),D
        DEC HL
        LD (HL),E
.known: EX DE,HL
        DEC HL
        DEC HL
        RET

; As look_up, for a variable whose record is not put right when a string moves it.
look_up_fixed:
        CALL look_up
        RET C
        EX DE,HL
        LD HL,(highest_fixed)
        SBC HL,DE
        EX DE,HL
        RET NC
        LD (highest_fixed),HL
        OR A
        RET

highest_fixed:
        DEFW 0

; HL is just before the address of a name. The ROM gives the name's last byte in the variables'
; area, or sets carry.
look_up:
        INC HL
        LD A,(HL)
        INC HL
        LD H,(HL)
        LD L,A
        LD (CH_ADD),HL
        JP LOOK_VARS

; LET, with the value in A:HL and the record at DE.
store:  EX DE,HL
        LD B,A
        OR (HL)
        JR NZ,store_any
        INC HL                  ; It was a word and stays one, so only two bytes change.
        LD (HL),E
        INC HL
        LD (HL),D
        INC HL
        LD A,(HL)
        INC HL
        LD H,(HL)
        LD L,A
        LD (HL),E
        INC HL
        LD (HL),D
        RET
; The value is in B:DE, and the record at HL.
store_any:
        EX DE,HL
        LD A,B
        CP STALE
        CALL Z,refresh
.again: PUSH DE
        EX DE,HL
        INC HL
        INC HL
        INC HL
        LD C,(HL)
        INC HL
        LD B,(HL)
        POP HL
        INC B
        DJNZ .located
        PUSH HL
        PUSH AF
        PUSH DE
        CALL locate_number
        JR C,.create
        POP HL
        POP AF
        POP DE
        JR .again
.located:
        DEC BC
        DEC BC
        LD (HL),A
        INC HL
        CP FLOAT
        JR Z,.float
        LD (HL),E
        INC HL
        LD (HL),D
        LD H,B
        LD L,C
        JP put_integer
.float: LD (HL),C
        INC HL
        LD (HL),B
        EX DE,HL
        LD D,B
        LD E,C
        JP copy_five
.create:
        LD (DEST),HL
        LD (IY+FLAGX-ERR_NR),2
        POP HL
        POP AF
        POP DE
        CALL stack_number
        CALL sync
        JP LET

; Forget as much as damage says.
forget: LD A,(damage)
        CP 2
        JR C,forget_values
forget_all:
        LD HL,0
        LD (highest_fixed),HL
        LD HL,array_records
        LD DE,3
        LD B,array_and_string_count+1
        JR .count
.other: LD (HL),D
        INC HL
        LD (HL),D
        ADD HL,DE
.count: DJNZ .other
        LD HL,number_records
        LD E,3
        CALL .addresses
        LD HL,counter_records+3
        LD E,10
        CALL .addresses
        JR forget_values
.addresses:
        LD A,(HL)
        CP NO_MORE
        RET Z
        INC HL
        INC HL
        INC HL
        INC HL
        LD (HL),D
        ADD HL,DE
        JR .addresses

forget_values:
        XOR A
        LD (damage),A
        LD HL,counter_records
        LD DE,14
        LD B,counter_count+1
        JR .count
.loop:  LD (HL),1               ; See loops.asm.
        ADD HL,DE
.count: DJNZ .loop
        LD HL,counter_records+3-14
        CALL .values
        LD HL,number_records-7
        LD E,7
.values:
        ADD HL,DE
        LD A,(HL)
        CP STALE
        JR Z,.values
        CP NO_MORE
        RET Z
        LD (HL),STALE
        LD B,H
        LD C,L
        INC HL
        LD (HL),C
        INC HL
        LD (HL),B
        DEC HL
        DEC HL
        JR .values
