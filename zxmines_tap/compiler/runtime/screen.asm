; The whole screen: clearing, scrolling, colours, and reading it back.

; The stack pointer does the filling. An interrupt then writes just below it, where the fill has
; yet to come, so the lowest bytes are done another way.
clear_screen:
        LD A,(DF_SZ)
        CP 2
        JP NZ,CLS
        LD A,I
        CP $3F
        JP NZ,CLS               ; Someone else's interrupt routine may need any amount of stack.
        LD HL,0
        LD (COORDS),HL
        RES 0,(IY+FLAGS2-ERR_NR)
        LD (.stack+1),SP
        LD SP,$5B00
        LD A,(BORDCR)
        LD B,2
        LD HL,.upper
        JR .fill
.upper: LD A,(ATTR_P)
        LD B,22
        LD HL,.pixels
        JR .fill
.pixels:
        XOR A
        LD B,192-4
        LD HL,.stack
.fill:  LD D,A
        LD E,A
.row:   PUSH DE
        PUSH DE
        PUSH DE
        PUSH DE
        PUSH DE
        PUSH DE
        PUSH DE
        PUSH DE
        PUSH DE
        PUSH DE
        PUSH DE
        PUSH DE
        PUSH DE
        PUSH DE
        PUSH DE
        PUSH DE
        DJNZ .row
        JP (HL)
.stack: LD SP,0
        LD HL,$4000
        LD B,4*32/2
.rest:  LD (HL),A
        INC L
        LD (HL),A
        INC L
        DJNZ .rest
        LD A,$FE
        CALL CHAN_OPEN
        CALL CL_ALL_TIDY
        RES 5,(IY+TV_FLAG-ERR_NR)
        JP CL_CHAN

; Move all but the top row up, and give the position BC of the row that is now free.
scroll: LD DE,$4000
.row:   LD H,D
        LD A,E
        ADD A,32
        LD L,A
        JR NC,.below
        LD A,H
        ADD A,8
        LD H,A
        CP $58
        JR Z,.colours
.below: PUSH HL
        LD A,8
.line:  PUSH HL
        PUSH DE
        CALL .thirty_two
        POP DE
        POP HL
        INC D
        INC H
        DEC A
        JR NZ,.line
        POP DE
        JR .row
.colours:
        LD DE,$5800
        LD L,32
        LD A,23
.cells: CALL .thirty_two
        DEC A
        JR NZ,.cells
        CALL CL_LAST_LINE
        JP PO_SCR_TIDY
.thirty_two:
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        LDI
        RET

border: CALL byte
        CP 8
        JP C,BORDER_IN_A
        JP invalid_colour

; Before INK, PAPER and the like as statements.
open_colours:
        RES 0,(IY+TV_FLAG-ERR_NR)
        CALL permanent_colours
        CALL review_channel
        RET Z
        LD A,(in_128_basic)     ; Its printer upsets a statement that sends it a colour.
        OR A
        RET Z
        LD SP,(ERR_SP)
        CALL find_start_and_next
        JP run_statement

; ATTR
attribute:
        CALL coordinates
        LD A,E
        RRCA
        RRCA
        RRCA
        LD H,A
        AND $E0
        XOR L
        LD L,A
        LD A,H
        AND 3
        OR $58
        LD H,A
        LD L,(HL)
        XOR A
        LD H,A
        RET

; SCREEN$. Most characters differ in their fourth row, so that is tried first.
screen_character:
        CALL coordinates
        LD A,E
        RRCA
        RRCA
        RRCA
        AND $E0
        XOR L
        LD L,A
        LD A,E
        AND $18
        OR $43
        LD H,A
        LD C,(HL)
        LD (.cell+1),HL
        LD HL,(CHARS)
        LD DE,256+3
        ADD HL,DE
        LD DE,8
        LD B,96
.next:  LD A,(HL)
        XOR C
        INC A
        CP 2
        JR C,.likely
.other: ADD HL,DE
        DJNZ .next
        LD C,B
        RET
.likely:
        PUSH BC
        PUSH HL
        DEC A                   ; $FF if it is to be inverted.
        LD C,A
.cell:  LD DE,0
        DEC HL
        DEC HL
        DEC HL
        DEC D
        DEC D
        DEC D
        LD B,8
.row:   LD A,(DE)
        XOR (HL)
        XOR C
        JR NZ,.compared
        INC HL
        INC D
        DJNZ .row
        XOR A
.compared:
        POP HL
        POP BC
        LD DE,8
        JR NZ,.other
        LD A,128
        SUB B
        JP one_character
