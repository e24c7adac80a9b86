; BASIC's games are timed by nothing but its speed, so what would be much quicker here than in
; Sinclair's ROM waits. The figures are thousands of T-states, fitted to timings of both.

LOOP_WAIT       equ 1
RANDOM_WAIT     equ 32
WHOLE_WAIT      equ 22                  ; for printing a small number
TURNS_A_THOUSAND equ 75

; Waits for B thousand.
pace:   push bc
        ld b,TURNS_A_THOUSAND
pace_turn:
        djnz pace_turn
        pop bc
        djnz pace
        ret

print_paced_value:
        call top_value
        ld a,(hl)
        or a
        ld b,WHOLE_WAIT
        call z,pace
        jp print_value
