; CIRCLE, and DRAW with an angle. Each is a run of straight chords. To reach the ROM's pixels, these
; take the same steps of arithmetic as it does.

curve_first:
        LD DE,curve_x
        JP put
curve_second:
        LD DE,curve_y
        JP put

curve_x:
        DEFS 5
curve_y:
        DEFS 5
curve_size:
        DEFS 5                  ; The radius, or the angle.
curve_state:
        DEFS 7*5

; Places in curve_state. A chord is turned by `TURN` radians to give the next.
TURN            EQU 0
TURN_SINE       EQU 5
TURN_COSINE     EQU 10
ACROSS          EQU 15          ; The chord.
UPWARDS         EQU 20
PEN_X           EQU 25          ; Where it starts, unrounded.
PEN_Y           EQU 30

; A:HL is the third operand. If any is extreme, leave the caller for the ROM's routine at DE.
begin_curve:
        PUSH DE
        LD DE,curve_size
        CALL put
        LD HL,curve_x
        CALL unpack_extent
        LD HL,curve_y
        CALL C,unpack_extent
        LD HL,curve_size
        CALL C,unpack_extent
        EXX
        POP HL
        EXX
        RET C
        POP HL
        EXX
; HL is the ROM's routine.
curve_by_rom:
        EXX
        LD HL,curve_x
        LD DE,(STKEND)
        LD BC,3*5
        LDIR
        LD (STKEND),DE
        CALL sync
        PUSH IX
        EXX
        CALL .by_rom
        POP IX
        RET
.by_rom:
        JP (HL)

unpack_extent:
        LD A,$8B
        JP unpack_moderate

circle: LD DE,CIRCLE_STACKED
        CALL begin_curve
        LD C,0
        CALL keep
        DEFW curve_size
        LD A,B
        CP $81
        JR C,.dot
        EXX
        LD HL,.whole_turn
        CALL count_chords
        CALL times
        DEFW curve_size
        LD A,B
        CP $80
        JR C,.dot
        PUSH BC                 ; This is half of the first chord, which is upright.
        INC B
        CALL keep
        DEFW curve_state+UPWARDS
        POP BC
        CALL change_sign
        CALL plus
        DEFW curve_y
        CALL keep
        DEFW curve_y
        CALL keep
        DEFW curve_state+PEN_Y
        CALL pack
        PUSH HL
        PUSH AF
        CALL no_value
        CALL keep
        DEFW curve_state+ACROSS
        CALL take
        DEFW curve_x
        CALL plus
        DEFW curve_size
        CALL keep
        DEFW curve_x
        CALL keep
        DEFW curve_state+PEN_X
        CALL pack
        CALL byte
        LD C,A
        POP AF
        POP HL
        CALL byte
        LD B,A
        LD (COORDS),BC
        JP chords
.dot:   CALL curve_pair
        JP plot
.whole_turn:
        DEFB $83,$49,$0F,$DA,$A2

; The first two operands, in B:DE and A:HL.
curve_pair:
        LD HL,curve_x
        CALL fetch
        LD B,A
        EX DE,HL
        LD HL,curve_y
        JP fetch

arc:    LD DE,ARC_STACKED
        CALL begin_curve
        CALL times
        DEFW half
        CALL unpacked_sine
        CALL keep
        DEFW curve_state+PEN_X  ; The sine of half the angle, for now.
        LD A,B
        OR A
        JR Z,.straight
        LD HL,curve_x
        LD DE,curve_y
        CALL .both_sizes
        CALL over
        DEFW curve_state+PEN_X
        LD C,0
        LD A,B
        CP $81
        JR NC,.bent
.straight:
        CALL curve_pair
        JP draw
.bent:  EXX
        LD HL,curve_size
        CALL count_chords
; The first chord is the whole line, made shorter and turned.
        CALL over
        DEFW curve_state+PEN_X
        CALL keep
        DEFW curve_state+UPWARDS
        CALL times
        DEFW curve_x
        CALL keep
        DEFW curve_state+ACROSS
        CALL take
        DEFW curve_state+UPWARDS
        CALL times
        DEFW curve_y
        CALL keep
        DEFW curve_state+UPWARDS
        CALL take
        DEFW curve_size
        CALL minus
        DEFW curve_state+TURN
        CALL times
        DEFW half
        CALL keep
        DEFW curve_size
        CALL unpacked_sine
        CALL change_sign
        CALL keep
        DEFW curve_state+PEN_X
        LD HL,curve_size
        CALL fetch
        CALL cosine
        CALL unpack
        CALL keep
        DEFW curve_state+PEN_Y
        LD HL,curve_state+PEN_X
        CALL turn_chord
        LD HL,curve_state+ACROSS
        LD DE,curve_state+UPWARDS
        CALL .both_sizes
        LD A,B
        CP $81
        JR C,.straight
        LD A,(COORDS)
        CALL unpack_byte
        CALL keep
        DEFW curve_state+PEN_X
        CALL plus
        DEFW curve_x
        CALL keep
        DEFW curve_x
        LD A,(COORDS+1)
        CALL unpack_byte
        CALL keep
        DEFW curve_state+PEN_Y
        CALL plus
        DEFW curve_y
        CALL keep
        DEFW curve_y
        JR chords
.both_sizes:
        PUSH DE
        CALL unpack_at
        LD C,0
        EXX
        POP HL
        CALL unpack_at
        LD C,0
        JP sum

; Draw them all. The last goes exactly to curve_x and curve_y.
chords: LD HL,chords_left
        DEC (HL)
.next:  CALL take
        DEFW curve_state+PEN_Y
        CALL plus
        DEFW curve_state+UPWARDS
        CALL keep
        DEFW curve_state+PEN_Y
        CALL .rise
        CALL take
        DEFW curve_state+PEN_X
        CALL plus
        DEFW curve_state+ACROSS
        CALL keep
        DEFW curve_state+PEN_X
        CALL .draw
        LD HL,chords_left
        DEC (HL)
        JR Z,.last
        LD HL,curve_state+TURN_SINE
        CALL turn_chord
        JR .next
.last:  CALL take
        DEFW curve_y
        CALL .rise
        CALL take
        DEFW curve_x
        CALL .draw
        JP TEMPS
.rise:  LD A,(COORDS+1)
        CALL .from
        LD (.up+1),HL
        RET
.draw:  LD A,(COORDS)
        CALL .from
        EX DE,HL
.up:    LD HL,0
        JP line
.from:  EXX
        CALL unpack_byte
        CALL change_sign
        CALL sum
        CALL pack
        JP coordinate

chords_left:
        DEFB 0

unpack_byte:
        CALL byte_value
        JP unpack_integer

unpacked_sine:
        CALL pack
        CALL sine
        JP unpack

; HL points at the sine of an angle, and then its cosine.
turn_chord:
        LD (.sine),HL
        LD (.sine_again),HL
        LD DE,5
        ADD HL,DE
        LD (.cosine),HL
        LD (.cosine_again),HL
        CALL take
        DEFW curve_state+UPWARDS
        CALL times
.sine:  DEFW 0
        CALL change_sign
        PUSH BC
        PUSH DE
        PUSH HL
        CALL take
        DEFW curve_state+UPWARDS
        CALL times
.cosine:
        DEFW 0
        PUSH BC
        PUSH DE
        PUSH HL
        CALL take
        DEFW curve_state+ACROSS
        CALL times
.sine_again:
        DEFW 0
        EXX
        POP HL
        POP DE
        POP BC
        CALL sum
        CALL keep
        DEFW curve_state+UPWARDS
        CALL take
        DEFW curve_state+ACROSS
        CALL times
.cosine_again:
        DEFW 0
        EXX
        POP HL
        POP DE
        POP BC
        CALL sum
        CALL keep
        DEFW curve_state+ACROSS
        RET

; HL points at the whole angle, and the other set has the curve's size. Fill in the count of chords
; and their turn, and give the sine of half of that.
count_chords:
        LD (.angle),HL
        LD (.angle_again),HL
        EXX
        CALL pack
        CALL square_root
        CALL unpack
        EXX
        LD A,2
        CALL unpack_byte
        CALL quotient
        CALL keep
        DEFW curve_state+TURN
        CALL take
.angle: DEFW 0
        CALL over
        DEFW curve_state+TURN
        LD C,0
        LD A,B
        CP $89
        JR NC,.most
        CALL pack
        CALL word
        OR H
        JR NZ,.most
        LD A,L
        AND $FC
        ADD A,4
        JR NC,.counted
.most:  LD A,252
.counted:
        LD (chords_left),A
        CALL unpack_byte
        CALL keep
        DEFW curve_state+TURN
        CALL take
.angle_again:
        DEFW 0
        CALL over
        DEFW curve_state+TURN
        CALL keep
        DEFW curve_state+TURN
        CALL unpacked_sine
        CALL keep
        DEFW curve_state+TURN_SINE
        CALL take
        DEFW curve_state+TURN
        CALL times
        DEFW half
        CALL unpacked_sine
        CALL keep
        DEFW curve_state+ACROSS
        CALL times
        DEFW curve_state+ACROSS
        CALL doubled
        CALL minus
        DEFW one
        CALL change_sign
        CALL keep
        DEFW curve_state+TURN_COSINE
        CALL take
        DEFW curve_state+ACROSS
        RET
