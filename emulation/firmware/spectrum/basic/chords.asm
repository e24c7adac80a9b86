; Draws a curve as a run of equal chords, each turned a little from the last.

; The stack holds where the curve ends and where it starts. The count of chords has been pushed.
draw_chords:
        rst CALCULATE                   ; the cosine of twice the angle is 1-2*SIN^2
        db F_RECALL+ANGLE,F_DUP,F_SIN,F_DUP,F_MULTIPLY,F_DUP,F_ADD,F_ONE,F_SUBTRACT,F_NEGATE
        db F_STORE+TURN_COSINE,F_DROP,F_DUP,F_ADD,F_SIN,F_STORE+TURN_SINE,F_DROP,F_END
        pop bc
        dec b
draw_chord:
        push bc
        rst CALCULATE
        db F_SWAP,F_RECALL+CHORD_X,F_ADD,F_SWAP,F_RECALL+CHORD_Y,F_ADD,F_OVER,F_OVER,F_END
        call draw_to
        call turn_chord
        pop bc
        djnz draw_chord
        rst CALCULATE
        db F_DROP,F_DROP,F_END
        call draw_to
        jp use_permanent_colours

draw_to:
        ld b,F_SUBTRACT
        call offset_by_last_point
        jp draw_by

; Adds the last point to the x and y on the stack, or subtracts it, as B says.
offset_by_last_point:
        push bc
        call push_last_y
        pop bc
        push bc
        call offset_by_b
        call push_last_x
        pop bc
offset_by_b:
        rst CALCULATE
        db F_BY_B,F_SWAP,F_END
        ret

push_last_x:
        ld a,(COORDS)
        jp push_byte
push_last_y:
        ld a,(COORDS+1)
        jp push_byte

; Rounds the top number up to a multiple of 4, which it gives in A too.
count_chords:
        call pop_if_byte
        jr c,use_most_chords
        or %00000011
        inc a
        jr nz,chords_counted
use_most_chords:
        ld a,MOST_CHORDS
chords_counted:
        push af
        call push_byte
        pop af
        ret

turn_chord:
        rst CALCULATE
        db F_RECALL+CHORD_X,F_RECALL+TURN_COSINE,F_MULTIPLY
        db F_RECALL+CHORD_Y,F_RECALL+TURN_SINE,F_MULTIPLY,F_SUBTRACT
        db F_RECALL+CHORD_X,F_RECALL+TURN_SINE,F_MULTIPLY
        db F_RECALL+CHORD_Y,F_RECALL+TURN_COSINE,F_MULTIPLY,F_ADD
        db F_STORE+CHORD_Y,F_DROP,F_STORE+CHORD_X,F_DROP,F_END
        ret
