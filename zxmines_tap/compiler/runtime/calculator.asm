; What is left to the ROM's calculator. Its stack is empty between these calls.

; Keeps BC and DE.
stack_number:
        PUSH BC
        PUSH DE
        LD DE,(STKEND)
        PUSH DE
        CALL put
        POP HL
        LD DE,5
        ADD HL,DE
        LD (STKEND),HL
        POP DE
        POP BC
        RET

stack_two:
        CALL settle
        PUSH AF
        PUSH HL
        LD A,B
        EX DE,HL
        CALL stack_number
        POP HL
        POP AF
        JR stack_number

; Operation C, on two numbers or on one.
rom_binary:
        PUSH BC
        CALL stack_two
        POP BC
        JR rom_number
rom_unary:
        CALL stack_number
rom_number:
        CALL rom_operation
unstack_number:
        CALL unstack
; The number whose five bytes are at HL, and may not stay there.
copy_to_ring:
        CALL fetch
        RET PE
        EX DE,HL
        LD HL,(ring_at)
        LD BC,-5
        ADD HL,BC
        PUSH HL
        EX DE,HL
        CALL copy_five
        POP HL
        JP turn_ring

rom_operation:
        CALL sync
        PUSH IX
        LD B,C
        RST $28
        DEFB OP_IN_B,OP_END
        POP IX
        RET

; Empty the stack, and point HL at what was on top.
unstack:
        LD HL,(STKEND)
        LD DE,-5
        ADD HL,DE
        LD DE,(STKBOT)
        LD (STKEND),DE
        LD A,L
        SUB E
        RET Z
        LD (has_stray),A
        RET

has_stray:
        DEFB 0

unstack_string:
        CALL unstack
; HL points at a string's five bytes on the ROM's stack, or in a DEF FN.
read_descriptor:
        INC HL
        LD A,(HL)
        INC HL
        PUSH HL
        LD H,(HL)
        LD L,A
        EX (SP),HL
        INC HL
        LD C,(HL)
        INC HL
        LD B,(HL)
        POP HL
        RET

; Operation A, on the string in HL and BC. A VAL may print, and so change the channel.
rom_on_string:
        PUSH AF
        EX DE,HL
        XOR A
        CALL sync
        CALL STK_STORE
        POP AF
        LD C,A
        CALL rom_operation
        JP review_channel
