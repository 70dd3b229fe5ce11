; PLOT, DRAW and POINT.

open_drawing:
        CALL open_colours
        LD HL,MASK_T
        LD A,(HL)
        OR $F8
        LD (HL),A
        INC HL
        RES 6,(HL)
        RET

plot:   CALL coordinates
        LD C,E
        LD B,L
        LD A,L
        CP 176
        CALL NC,sync
        CALL PLOT_SUB
        JP permanent_colours

point:  CALL coordinates
        LD C,E
        LD B,L
        LD A,L
        CP 176
        JP NC,out_of_range
        CALL pixel
        AND (HL)
        JP one_if_nz

; The address of the pixel at x=C, y=B, and its bit in A.
pixel:  CALL PIXEL_ADD
        LD B,A
        INC B
        LD A,1
.bit:   RRCA
        DJNZ .bit
        RET

draw:   CALL coordinates
        CALL line
        JP permanent_colours

; A line of E across and L up, with their signs in D and H.
line:   LD A,E
        OR L
        RET Z
        LD A,(P_FLAG)
        AND $50
        JP NZ,line_by_rom
        LD BC,(COORDS)
        LD A,B
        CP 176
        JP NC,line_by_rom
        BIT 7,H
        JR NZ,.downwards
        ADD A,L
        JR .y_end
.downwards:
        SUB L
.y_end: JP C,line_by_rom
        CP 176
        JP NC,line_by_rom
        EX AF,AF'
        LD A,C
        BIT 7,D
        JR NZ,.leftwards
        ADD A,E
        JR .x_end
.leftwards:
        SUB E
.x_end: JP C,line_by_rom
        LD (COORDS),A
        EX AF,AF'
        LD (COORDS+1),A
; It stays on the screen. The loop below is filled in for its directions and its colours.
        PUSH BC
        LD BC,.right
        BIT 7,D
        JR Z,.x_chosen
        LD BC,.left
.x_chosen:
        PUSH BC
        LD BC,.up
        BIT 7,H
        JR Z,.y_chosen
        LD BC,.down
.y_chosen:
        LD A,E
        CP L
        LD H,E
        POP DE
        JR NC,.longer
        LD H,L
        LD L,A
        PUSH DE
        LD D,B
        LD E,C
        POP BC
.longer:
        LD (.always+1),DE
        LD (.sometimes+1),BC
        LD A,L
        LD (.shorter+1),A
        LD A,H
        LD (.test+1),A
        LD (.carry+1),A
        POP BC
        PUSH AF
        LD HL,(ATTR_T)
        LD A,H
        LD (.mask+1),A
        CPL
        AND L
        LD (.colours+1),A
        LD A,(P_FLAG)
        AND 5
        LD HL,$00B1             ; OR C
        JR Z,.ink_chosen
        LD L,$A9                ; XOR C, for OVER
        DEC A
        JR Z,.ink_chosen
        LD HL,$A9B1             ; Both, for INVERSE
        CP 3
        JR Z,.ink_chosen
        LD HL,0                 ; Neither, for the two together
.ink_chosen:
        LD (.ink),HL
        CALL pixel
        LD C,A
        POP AF
        LD B,A
        SRL A
        LD E,A
        LD D,1                  ; Not 0 if the pixel may be in a cell that is yet to be coloured.
.step:  LD A,E
.shorter:
        ADD A,0
        JR C,.carry
.test:  CP 0
        JR C,.straight
.carry: SUB 0
        LD E,A
.sometimes:
        CALL 0
        JR .always
.straight:
        LD E,A
.always:
        CALL 0
        LD A,(HL)
.ink:   NOP
        NOP
        LD (HL),A
        SRL D
        JR C,.colour
        DJNZ .step
        RET
.colour:
        LD D,H
        LD A,H
        RRCA
        RRCA
        RRCA
        AND 3
        OR $58
        LD H,A
        LD A,(HL)
.mask:  AND 0
.colours:
        OR 0
        LD (HL),A
        LD H,D
        LD D,0
        DJNZ .step
        RET
.right: RRC C
        RET NC
        INC L
        LD D,1
        RET
.left:  RLC C
        RET NC
        DEC L
        LD D,1
        RET
.down:  INC H
        LD A,H
        AND 7
        RET NZ
        LD D,1
        LD A,L
        ADD A,32
        LD L,A
        RET C
        LD A,H
        SUB 8
        LD H,A
        RET
.up:    LD A,H
        DEC H
        AND 7
        RET NZ
        LD D,1
        LD A,L
        SUB 32
        LD L,A
        RET C
        LD A,H
        ADD A,8
        LD H,A
        RET

line_by_rom:
        LD C,E
        LD B,L
        LD A,D
        OR 1
        LD E,A
        LD A,H
        OR 1
        LD D,A
        CALL sync
        JP DRAW_LINE
