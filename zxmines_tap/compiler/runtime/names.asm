; Names for the whole runtime, and the conventions that it keeps.
;
; A number is in A:HL. A is its tag:
;   0       HL is a whole number from 0 to 65535, in the ROM's integer form
;   $FF     HL-65536 is a negative one, in the same form
;   FLOAT   HL points at five bytes of any other form
;   STALE   HL points at the record of a variable that has yet to be read; see variables.asm
; The first two have even parity, so OR A sets Z for a word and PE for any integer.
; The left operand of two is in B:DE, in the same way.
;
; A string is its address in HL and its length in BC. The left operand of two is on the stack.
;
; IX is the address of the statement that is running, and IY is the ROM's. Unless its comment says
; otherwise, a routine may change every other register.
;
; Each label at the margin starts a routine, and a tape holds only the routines that it needs. A
; label that starts with a dot belongs to the routine above it.

FLOAT           EQU $40
STALE           EQU $20
NO_MORE         EQU $10         ; In place of a tag, after the last record.

; System variables. IY points at ERR_NR.
DEFADD          EQU $5C0B
STRMS           EQU $5C16       ; Stream 0's entry.
CHARS           EQU $5C36
ERR_NR          EQU $5C3A
FLAGS           EQU $5C3B
TV_FLAG         EQU $5C3C
ERR_SP          EQU $5C3D
NEWPPC          EQU $5C42
NSPPC           EQU $5C44
PPC             EQU $5C45
SUBPPC          EQU $5C47
BORDCR          EQU $5C48
VARS            EQU $5C4B
DEST            EQU $5C4D
CURCHL          EQU $5C51
NXTLIN          EQU $5C55
DATADD          EQU $5C57
E_LINE          EQU $5C59
K_CUR           EQU $5C5B
CH_ADD          EQU $5C5D
X_PTR           EQU $5C5F
WORKSP          EQU $5C61
STKBOT          EQU $5C63
STKEND          EQU $5C65
MEM             EQU $5C68
FLAGS2          EQU $5C6A
DF_SZ           EQU $5C6B
FLAGX           EQU $5C71
SEED            EQU $5C76
UDG             EQU $5C7B
COORDS          EQU $5C7D
DF_CC           EQU $5C84
S_POSN          EQU $5C88
SCR_CT          EQU $5C8C
ATTR_P          EQU $5C8D
ATTR_T          EQU $5C8F
MASK_T          EQU $5C90
P_FLAG          EQU $5C91
RAMTOP          EQU $5CB2
SCREEN_CHANNEL  EQU $5CBB
PROGRAM         EQU $5CCB
SWAP_ROMS       EQU $5B00       ; The 128K's, which keeps every register.

; Keywords.
T_BIN           EQU $C4
T_DATA          EQU $E4
T_READ          EQU $E3
T_DIM           EQU $E9
T_REM           EQU $EA
T_INPUT         EQU $EE
T_LOAD          EQU $EF
T_LET           EQU $F1
T_NEXT          EQU $F3
T_POKE          EQU $F4
T_IF            EQU $FA
T_PRINT         EQU $F5
T_RANDOMIZE     EQU $F9
T_CLEAR         EQU $FD

; The calculator's operations.
OP_SUBTRACT     EQU $03
OP_MULTIPLY     EQU $04
OP_DIVIDE       EQU $05
OP_POWER        EQU $06
OP_ADD          EQU $0F
OP_VAL_STRING   EQU $18
OP_USR_STRING   EQU $19
OP_NEGATE       EQU $1B
OP_VAL          EQU $1D
OP_SIN          EQU $1F
OP_COS          EQU $20
OP_ASN          EQU $22
OP_ACS          EQU $23
OP_ATN          EQU $24
OP_LN           EQU $25
OP_EXP          EQU $26
OP_INT          EQU $27
OP_ABS          EQU $2A
OP_STR          EQU $2E
OP_END          EQU $38
OP_IN_B         EQU $3B

; Routines of the 48K ROM. The 128K's second ROM has them at the same addresses.
KEY_SCAN        EQU $028E
K_TEST          EQU $031E
K_DECODE        EQU $0333
BEEPER          EQU $03B5
BEEP            EQU $03F8
SEMITONES       EQU $046E       ; Twelve frequencies, from middle C up.
PRINT_OUT       EQU $09F4
PO_STORE        EQU $0ADC
PO_FETCH        EQU $0B03
PO_ATTR         EQU $0BDB
PO_SCR          EQU $0C55
PO_SCR_SCROLL   EQU $0CD2
PO_SCR_TIDY     EQU $0CD5       ; What follows the scroll itself.
TEMPS           EQU $0D4D
CLS             EQU $0D6B
CL_CHAN         EQU $0D94
CL_ALL_TIDY     EQU $0DC9       ; What follows the clearing itself.
CL_SET          EQU $0DD9
CL_LAST_LINE    EQU $0E42
CHAN_OPEN       EQU $1601
CHAN_FLAG       EQU $1615
MAKE_ROOM       EQU $1655
SET_WORK        EQU $16BF
LINE_ADDR       EQU $196E
EACH_STMT       EQU $198B
RECLAIM         EQU $19E8
STMT_START      EQU $1B29
STMT_RUN        EQU $1B40       ; Runs the command in A, with B=0, and returns to HL.
REPORT_BREAK    EQU $1B7B
STMT_DONE       EQU $1B7D       ; In 128 BASIC, this goes on in the other ROM.
EXPT_2NUM       EQU $1C7A
EXPT_1NUM       EQU $1C82
MAKE_PERMANENT  EQU $1CAD
FETCH_NUM       EQU $1CDE
LOOK_PROG       EQU $1D86
TWO_PARAM       EQU $1E85
FIND_INT2       EQU $1E99
CLEAR_TO_BC     EQU $1EAF
PAUSE_FOR_BC    EQU $1F3D
BREAK_KEY       EQU $1F54
PRINT_ITEMS     EQU $1FE5
SET_COLOUR      EQU $2211
BORDER_IN_A     EQU $229B
PIXEL_ADD       EQU $22AA
PLOT_SUB        EQU $22E5
CIRCLE_STACKED  EQU $232D       ; These two take their operands from the calculator.
ARC_STACKED     EQU $2394
DRAW_LINE       EQU $24BA
SCANNING        EQU $24FB
SCREEN_AT_BC    EQU $2538
FN_SKPOVR       EQU $28AB
LOOK_VARS       EQU $28B2
STK_STORE       EQU $2AB6
LET             EQU $2AFF
FP_TO_BC        EQU $2DA2
PRINT_FP        EQU $2DE3
TEST_ZERO       EQU $34E9
SPARE_IN_48K    EQU $386E       ; $FF only in the 48K's own ROM.
NEXT_STMT_128   EQU $0116       ; In the 128K's first ROM: the address of its next-statement code.

; Scraps of the ROM that work as the runtime takes itself away, each going on with a RET.
POP_BC          EQU $0CF6
STORE_A_AT_BC   EQU $1E83
POP_AF          EQU $1E92
POP_AND_RECLAIM EQU $2BB8       ; Pops a length less 3, then an address.
