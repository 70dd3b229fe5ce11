; PRINT, to either part of the screen. It keeps the ROM's own system variables, and leaves to the
; ROM whatever is unusual: other channels, keywords, "scroll?" and every report.

open_screen:
        LD HL,(STRMS+4)
        LD A,L
        SUB 6
        OR H
        JR NZ,.redirected
        LD HL,SCREEN_CHANNEL
        LD (CURCHL),HL
        LD HL,FLAGS
        RES 1,(HL)
        INC HL
        RES 0,(HL)
        RES 4,(IY+FLAGS2-ERR_NR)
        LD HL,(SCREEN_CHANNEL)
        LD DE,PRINT_OUT
        SBC HL,DE
        LD A,H
        OR L
        LD (is_unusual),A
        JR permanent_colours
.redirected:
        LD A,2
        JR open_for_print
open_printer:
        LD A,3
open_for_print:
        CALL open_stream
        JP TEMPS

; The item #n.
select_stream:
        CALL byte
        CP 16
        JP NC,invalid_stream
open_stream:
        LD E,A
        LD D,0
        LD HL,STRMS
        ADD HL,DE
        ADD HL,DE
        LD A,(HL)
        INC HL
        OR (HL)
        JP Z,invalid_stream
        LD A,E
        CALL CHAN_OPEN
; See whether the channel is the screen, and is not waiting for the operand of a control code.
; Z is set if so. Changes A and HL.
review_channel:
        LD HL,(CURCHL)
        LD A,(HL)
        SUB PRINT_OUT&255
        JR NZ,.note
        INC HL
        LD A,(HL)
        SUB PRINT_OUT>>8
        JR NZ,.note
        LD A,(FLAGS)
        AND 2
.note:  LD (is_unusual),A
        RET

is_unusual:
        DEFB 0

; Give the upper screen's temporary colours their permanent values.
permanent_colours:
        LD HL,(ATTR_P)
        LD (ATTR_T),HL
        LD HL,P_FLAG
        LD A,(HL)
        AND $AA
        LD C,A
        RRCA
        OR C
        LD (HL),A
        RET

; Print A. Keeps BC, DE and HL.
print_by_rom:
        CALL sync
        PUSH IX
        PUSH BC
        PUSH DE
        PUSH HL
        RST $10
        CALL review_channel
        POP HL
        POP DE
        POP BC
        POP IX
        RET

print_number:
        CALL as_integer
        JP PO,.by_rom
        CALL digits
        JR print_string
.by_rom:
        CALL stack_number
        CALL sync
        PUSH IX
        CALL PRINT_FP
        POP IX
        LD HL,(STKBOT)
        LD (STKEND),HL
        JR review_channel

; After the call come the string's address and one byte of length.
print_literal:
        POP HL
        LD E,(HL)
        INC HL
        LD D,(HL)
        INC HL
        LD C,(HL)
        INC HL
        PUSH HL
        EX DE,HL
        LD B,0
print_string:
        LD A,B
        OR C
        RET Z
        LD A,(is_unusual)
        OR A
        JR NZ,.by_rom
        LD A,(HL)
        CP ' '
        JR C,.control
        CP $A3
        CALL NC,is_last_udg
        JR NC,.by_rom
        PUSH BC
        PUSH HL
        LD BC,(S_POSN)
        LD HL,(DF_CC)
        BIT 0,(IY+TV_FLAG-ERR_NR)
        CALL NZ,PO_FETCH
        DEC C
        JR Z,.next_row
        LD A,C
        INC C
        CP 32
        JP C,print_run
        JR Z,.row_start
.unusual:
        POP HL
        POP BC
.by_rom:
        LD A,(HL)
        CALL print_by_rom
.taken: INC HL
        DEC BC
        JR print_string
.next_row:
        DEC B
.row_start:
        LD A,(DF_SZ)
        CP B
        JR NZ,.in_row
        LD A,(SCR_CT)
        DEC A
        JR Z,.unusual           ; "scroll?" is printed in the middle of this character.
.in_row:
        LD C,33
        CALL enter_row
        JP print_run
.control:
        CP $0D
        JR Z,.enter
        SUB $10
        CP 7
        JR NC,.by_rom
        LD E,A
        LD A,B
        OR A
        JR NZ,.has_operands
        LD A,C
        CP 3
        JR NC,.has_operands
        CP 2
        JR NZ,.by_rom
        LD A,E
        CP 6
        JR Z,.by_rom
.has_operands:
        LD A,(HL)
        INC HL
        DEC BC
        LD E,(HL)
        CP $16
        JR Z,.at
        PUSH BC
        PUSH HL
        LD C,A
        LD A,E
        CALL colour_byte
        JR .done
.at:    INC HL
        DEC BC
        PUSH BC
        PUSH HL
        LD L,(HL)
        CALL at_bytes
        JR .done
.enter: PUSH BC
        PUSH HL
        CALL new_line
.done:  POP HL
        POP BC
        JR .taken

; Print as much as fits in the row. BC and HL are the position, and the string is on the stack.
print_run:
        EX DE,HL
        PUSH BC
        LD HL,(ATTR_T)
        LD A,H
        LD (.mask+1),A
        CPL
        AND L
        LD (.colours+1),A
        LD HL,.plain
        LD A,(P_FLAG)
        AND $55
        CALL NZ,.prepare
        LD (.draw+1),HL
        LD BC,(CHARS)
        EXX
        POP DE
        POP HL
        POP BC
        PUSH BC
        LD A,E
        DEC A
        INC B
        DJNZ .counted
        CP C
        JR C,.counted
        LD A,C
.counted:
        LD B,A
        PUSH AF
        LD C,0                  ; The last character that is not a block graphic.
.char:  LD A,(HL)
        ADD A,A
        JP C,.graphic
        CP 2*32
        JR C,.stop
        LD C,(HL)
        INC HL
        EXX
        LD L,A
        LD H,0
        ADD HL,HL
        ADD HL,HL
        ADD HL,BC
.draw:  JP .plain
.plain: LD A,(HL)
        LD (DE),A
        INC HL
        INC D
        LD A,(HL)
        LD (DE),A
        INC HL
        INC D
        LD A,(HL)
        LD (DE),A
        INC HL
        INC D
        LD A,(HL)
        LD (DE),A
        INC HL
        INC D
        LD A,(HL)
        LD (DE),A
        INC HL
        INC D
        LD A,(HL)
        LD (DE),A
        INC HL
        INC D
        LD A,(HL)
        LD (DE),A
        INC HL
        INC D
        LD A,(HL)
        LD (DE),A
.colour:
        LD A,D
        RRCA
        RRCA
        RRCA
        AND 3
        OR $58
        LD H,A
        LD L,E
        LD A,(HL)
.mask:  AND 0
.colours:
        OR 0
        LD (HL),A
.drawn: LD A,D
        SUB 7
        LD D,A
        INC DE
        EXX
        DJNZ .char
.stop:  LD A,C
        OR A
        JR Z,.moved
        RES 0,(IY+FLAGS-ERR_NR) ; A keyword gets no space before it if one has just been printed.
        CP ' '
        JR NZ,.moved
        SET 0,(IY+FLAGS-ERR_NR)
.moved: POP AF
        SUB B
        LD C,A
        LD B,0
        EX (SP),HL
        SBC HL,BC
        PUSH HL
        LD A,E
        SUB C
        LD C,A
        LD B,D
        EXX
        PUSH DE
        EXX
        POP HL
        BIT 0,(IY+TV_FLAG-ERR_NR)
        JR NZ,.lower
        LD (S_POSN),BC
        LD (DF_CC),HL
.stored:
        POP BC
        POP HL
        LD A,B
        OR C
        RET Z
        JP print_string
.lower: CALL PO_STORE
        JR .stored
.graphic:
        LD A,(HL)
        CP $A3
        CALL NC,is_last_udg
        JR NC,.stop
        INC HL
        CP $90
        JR C,.block
        LD C,A
        EXX
        SUB $90
        ADD A,A
        ADD A,A
        ADD A,A
        LD HL,(UDG)
        ADD A,L
        LD L,A
        ADC A,H
        SUB L
        LD H,A
        JP .draw
.block: EXX
        PUSH BC
        LD HL,.shape
        CALL .half
        CALL .half
        POP BC
        LD HL,.shape
        JP .draw
.half:  RRA
        LD C,A
        SBC A,A
        AND $0F
        RR C
        JR NC,.fill
        OR $F0
.fill:  LD (HL),A
        INC HL
        LD (HL),A
        INC HL
        LD (HL),A
        INC HL
        LD (HL),A
        INC HL
        LD A,C
        RET
.shape: DEFS 8
; With OVER, INVERSE, or an INK or PAPER of 9.
.prepare:
        LD HL,.overprinted
        DEC A
        RET Z
        INC A
        RRCA
        LD C,A
        SBC A,A
        LD (.over+1),A
        LD A,C
        RRCA
        RRCA
        SBC A,A
        LD (.inverse+1),A
        LD HL,.mixed
        RET
.overprinted:
        CALL .three_rows
        CALL .three_rows
        CALL .two_rows
        DEC D
        JP .colour
.three_rows:
        LD A,(DE)
        XOR (HL)
        LD (DE),A
        INC HL
        INC D
.two_rows:
        LD A,(DE)
        XOR (HL)
        LD (DE),A
        INC HL
        INC D
        LD A,(DE)
        XOR (HL)
        LD (DE),A
        INC HL
        INC D
        RET
.mixed: PUSH BC
.inverse:
        LD BC,8*256
.row:   LD A,(DE)
.over:  AND 0
        XOR (HL)
        XOR C
        LD (DE),A
        INC HL
        INC D
        DJNZ .row
        DEC D
        POP BC
        LD A,(P_FLAG)
        AND $50
        JP Z,.colour
        PUSH DE
        EX DE,HL
        CALL PO_ATTR
        POP DE
        JP .drawn

; A is $A3 or more. Carry is set if it is a UDG: 128 BASIC has keywords for the last two.
is_last_udg:
        CP $A5
        RET NC
        BIT 4,(IY+FLAGS-ERR_NR)
        RET Z
        OR A
        RET

; The separator ', and the end of a PRINT.
new_line:
        LD A,(is_unusual)
        OR A
        LD A,$0D
        JP NZ,print_by_rom
        LD BC,(S_POSN)
        LD C,33
        BIT 0,(IY+TV_FLAG-ERR_NR)
        JR NZ,.lower
        LD A,(DF_SZ)
        CP B
        JR NC,.scroll
        DEC B
        JP set_upper_position
.lower: CALL PO_FETCH
        LD C,33
.scroll:
        CALL enter_row
        DEC B
        JR set_position

print_at:
        CALL coordinates
; Row E, column L.
at_bytes:
        LD A,(is_unusual)
        OR A
        JR NZ,.by_rom
        LD A,31
        SUB L
        JR C,.by_rom
        ADD A,2
        LD C,A
        LD A,22
        SUB E
        JR C,.by_rom
        ADD A,2
        LD B,A
        BIT 0,(IY+TV_FLAG-ERR_NR)
        JR NZ,enter_row
        DEC A
        CP (IY+DF_SZ-ERR_NR)
        JR NC,set_upper_position
.by_rom:
        LD A,$16
; Print A, E and L.
control_by_rom:
        CALL print_by_rom
        LD A,E
        CALL print_by_rom
        LD A,L
        JP print_by_rom

; Go to the position BC, as the ROM counts it, scrolling if that is needed. Gives BC and HL.
enter_row:
        LD A,(DF_SZ)
        BIT 0,(IY+TV_FLAG-ERR_NR)
        JR NZ,.lower
        CP B
        JR C,set_upper_position
        JR NZ,.by_rom
        BIT 4,(IY+TV_FLAG-ERR_NR)
        JR NZ,.by_rom
        LD HL,SCR_CT
        DEC (HL)
        JR Z,.ask
        CALL scroll
        JR set_upper_position
.ask:   INC (HL)
        JR .by_rom
.lower: ADD A,B
        CP 25
        JR C,.by_rom
        LD A,B
        CP 2
        JP NC,CL_SET
.by_rom:
        CALL sync
        CALL PO_SCR
        PUSH HL
        CALL review_channel
        POP HL
        RET

set_position:
        BIT 0,(IY+TV_FLAG-ERR_NR)
        JP NZ,CL_SET
set_upper_position:
        LD (S_POSN),BC
        LD A,24
        SUB B
        LD H,A
        RRCA
        RRCA
        RRCA
        AND $E0
        ADD A,33
        SUB C
        LD L,A
        LD A,H
        AND $18
        OR $40
        LD H,A
        LD (DF_CC),HL
        RET

print_tab:
        CALL word
        LD E,L
        LD L,H
        LD A,(is_unusual)
        OR A
        LD A,$17
        JR NZ,control_by_rom
        CALL PO_FETCH
        LD A,E
        JR fill_to_column

print_comma:
        LD A,(is_unusual)
        OR A
        LD A,6
        JP NZ,print_by_rom
        CALL PO_FETCH
        LD A,C
        SUB 2
        AND 16
; From the ROM's column C to column A.
fill_to_column:
        ADD A,C
        DEC A
        AND 31
        LD C,A
        LD B,0
        LD HL,.spaces
        JP print_string
.spaces:
        DEFM "                               "

; C is the control code of INK, PAPER, FLASH, BRIGHT, INVERSE or OVER.
colour: CALL byte
colour_byte:
        LD D,A
        LD A,(is_unusual)
        OR A
        JR NZ,.by_rom
        LD A,D
        CP 2
        JR C,.valid
        CP 10
        JR NC,.doubtful
        LD A,C
        CP $12
.doubtful:
        CALL NC,sync
.valid: LD A,C
        JP SET_COLOUR
.by_rom:
        LD A,C
        CALL print_by_rom
        LD A,D
        JP print_by_rom
