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
        RET

pause:  CALL word
        LD B,H
        LD C,L
        CALL PAUSE_FOR_BC
        JP poll_after

beep:   CALL stack_two
        CALL sync
        PUSH IX
        CALL BEEP
        POP IX
        JP poll_after
