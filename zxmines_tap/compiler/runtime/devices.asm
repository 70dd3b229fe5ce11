; The keyboard, the ports, the speaker and the clock.

; INKEY$
key_string:
        CALL KEY_SCAN
after_key_scan:                 ; An emulator can tell by this address that BASIC is asking.
        JR NZ,.none
        CALL K_TEST
        JR NC,.none
        DEC D
        LD E,A
        LD C,0
        CALL K_DECODE
        JP one_character
.none:  LD BC,0
        RET

port_in:
        CALL word
        LD B,H
        LD C,L
port_read:
        IN A,(C)
        JP byte_value

port_out:
        CALL address_and_byte
        LD B,D
        LD C,E
        OUT (C),A
        BIT 1,C
        RET NZ
        JP settle_paging

pause:  CALL word
        LD B,H
        LD C,L
        CALL PAUSE_FOR_BC
        JP poll_after

; The ROM's routine makes the sound, from a count of cycles and the length of each. These are the
; steps of arithmetic by which the ROM gets to those.
beep:   CALL settle
        PUSH DE
        PUSH BC
        PUSH HL
        PUSH AF
        CALL floor
        CALL is_pitch
        JP NC,out_of_range
        LD B,-6
.octave:
        INC B
        SUB 12
        JR NC,.octave
        LD (.octaves),BC
        ADD A,12
        LD C,A
        ADD A,A
        ADD A,A
        ADD A,C
        LD C,A
        LD B,0
        EX DE,HL
        LD HL,SEMITONES
        ADD HL,BC
        POP AF
        EX (SP),HL
        CP FLOAT
        CALL Z,.sharpen
        POP HL
        LD DE,.frequency
        CALL copy_five
        LD HL,.frequency
        LD A,(.octaves+1)
        ADD A,(HL)
        LD (HL),A
        POP AF
        POP HL
        PUSH HL
        PUSH AF
        CALL byte
        CP 11
        JP NC,out_of_range
        POP BC
        POP DE
        LD HL,.frequency
        LD A,FLOAT
        CALL multiply
        CALL word
        PUSH HL
        LD DE,.clock
        LD HL,.frequency
        LD A,FLOAT
        LD B,A
        CALL float_divide
        LD DE,.overhead
        LD B,A
        CALL float_add
        CALL word
        POP DE
        LD A,D
        OR E
        DEC DE
        PUSH IX
        CALL NZ,BEEPER
        POP IX
        JP poll_after
; HL is the pitch, and DE its whole part. Change the frequency that is under the return address.
.sharpen:
        LD B,A
        EX DE,HL
        LD A,H
        CALL subtract
        LD DE,.a_semitone
        LD B,FLOAT
        CALL multiply
        LD DE,1
        CALL add_word
        POP BC
        POP DE
        PUSH BC
        LD B,FLOAT
        CALL multiply
        EX (SP),HL
        JP (HL)
.octaves:
        DEFW 0
.frequency:
        DEFS 5
.a_semitone:
        DEFB $7C,$6C,$98,$1F,$F5
.clock: DEFB $93,$55,$9F,$80,0  ; 437500
.overhead:
        DEFB $85,$F1,0,0,0      ; -30.125

; Carry is set if A:HL is an integer from -60 to 127. A is then 60 more than it.
is_pitch:
        CP H
        JR NZ,.no
        OR A
        RET PO
        XOR L
        RLA
        JR C,.no
        LD A,L
        ADD A,60
        CP 188
        RET
.no:    OR A
        RET
