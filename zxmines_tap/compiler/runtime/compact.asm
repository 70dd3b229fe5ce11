; Stand-ins for the larger routines, for a tape that is short of memory. Each has the ROM do the
; work. The linker puts compact_sine in the place of sine, and so on.

compact_sine:
        LD C,OP_SIN
        JP rom_unary
compact_cosine:
        LD C,OP_COS
        JP rom_unary
compact_arc_tangent:
        LD C,OP_ATN
        JP rom_unary
compact_logarithm:
        LD C,OP_LN
        JP rom_unary
compact_exponential:
        LD C,OP_EXP
        JP rom_unary
compact_float_add:
        LD C,OP_ADD
        JP rom_binary
compact_float_subtract:
        LD C,OP_SUBTRACT
        JP rom_binary
compact_float_multiply:
        LD C,OP_MULTIPLY
        JP rom_binary
compact_float_divide:
        LD C,OP_DIVIDE
        JP rom_binary

compact_circle:
        LD DE,curve_size
        CALL put
        LD HL,CIRCLE_STACKED
        JP curve_by_rom
compact_arc:
        LD DE,curve_size
        CALL put
        LD HL,ARC_STACKED
        JP curve_by_rom
compact_line:
        JP line_by_rom

compact_clear_screen:
        JP CLS
compact_scroll:
        JP PO_SCR_SCROLL

compact_screen_character:
        CALL coordinates
        LD C,E
        LD B,L
        CALL SCREEN_AT_BC
        JP unstack_string

compact_print_string:
        LD A,B
        OR C
        RET Z
        LD A,(HL)
        CALL print_by_rom
        INC HL
        DEC BC
        JR print_string

compact_beep:
        CALL stack_two
        CALL sync
        PUSH IX
        CALL BEEP
        POP IX
        JP poll_after
