; Circles and arcs. How many chords each has, and where they start, decide which pixels are set.

; From x, y and the radius. The first chord is upright, at the right.
draw_circle:
        rst CALCULATE
        db F_ABS,F_DUP,F_INT,F_NOT
        jump_if circle_is_a_point
        db F_DUP,F_SQR,F_HALF_PI,F_DUP,F_ADD,F_STORE+ANGLE,F_MULTIPLY,F_END
        call count_chords
        push af
        rst CALCULATE
        db F_RECALL+ANGLE,F_SWAP,F_DIVIDE,F_STORE+ANGLE         ; half of each chord's turn
        db F_SIN,F_OVER,F_MULTIPLY,F_STORE+CHORD_Y              ; and half of its length
        db F_DROP,F_STORE+CHORD_X,F_DROP,F_RECALL+CHORD_Y,F_SUBTRACT
        db F_SWAP,F_RECALL+CHORD_X,F_ADD,F_SWAP,F_OVER,F_OVER,F_OVER,F_OVER
        db F_RECALL+CHORD_Y,F_DUP,F_ADD,F_STORE+CHORD_Y,F_ZERO,F_STORE+CHORD_X,F_DROP,F_DROP,F_END
        call pop_byte
        push af
        call pop_byte
        pop bc
        ld c,a
        ld (COORDS),bc
        jp draw_chords
circle_is_a_point:
        db F_DROP,F_END
        jp ROM_PLOT

; From x, y and the angle. One that is all but straight is drawn as a line.
draw_arc:
        rst CALCULATE
        db F_HALF,F_MULTIPLY,F_STORE+ANGLE,F_SIN,F_STORE+TURN_SINE,F_NOT
        jump_if arc_is_straight
        db F_OVER,F_ABS,F_OVER,F_ABS,F_ADD,F_RECALL+TURN_SINE,F_DIVIDE,F_ABS,F_STORE+CHORD_X
        db F_ONE,F_SUBTRACT,F_NEGATIVE
        jump_if arc_is_straight
        db F_RECALL+CHORD_X,F_SQR,F_RECALL+ANGLE,F_ABS,F_MULTIPLY,F_END
        call count_chords
        push af
        rst CALCULATE                   ; the first chord is the whole, shrunk and turned back
        db F_RECALL+ANGLE,F_SWAP,F_DIVIDE,F_DUP,F_SIN,F_RECALL+TURN_SINE,F_DIVIDE
        db F_STORE+TURN_SINE,F_DROP,F_RECALL+ANGLE,F_OVER,F_SUBTRACT,F_STORE+TURN_COSINE
        db F_DROP,F_STORE+ANGLE,F_DROP
        db F_OVER,F_RECALL+TURN_SINE,F_MULTIPLY,F_STORE+CHORD_X,F_DROP
        db F_DUP,F_RECALL+TURN_SINE,F_MULTIPLY,F_STORE+CHORD_Y,F_DROP,F_RECALL+TURN_COSINE
        db F_DUP,F_COS,F_STORE+TURN_COSINE,F_DROP,F_SIN,F_NEGATE,F_STORE+TURN_SINE,F_DROP,F_END
        call turn_chord
        rst CALCULATE
        db F_RECALL+CHORD_X,F_ABS,F_RECALL+CHORD_Y,F_ABS,F_ADD,F_FLOAT,F_END
        ld a,(hl)
        call drop_value
        cp BIAS+1
        jr nc,arc_has_size
        pop af
        jp ROM_DRAW
arc_is_straight:
        db F_END
        jp ROM_DRAW
arc_has_size:
        ld b,F_ADD
        call offset_by_last_point
        call push_last_x
        call push_last_y
        jp draw_chords
