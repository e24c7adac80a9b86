; Sums Chebyshev series, by Clenshaw's recurrence.

; F_SERIES, with the count of the coefficients that follow it in A.
series_literal:
        pop hl
        pop hl
        call sum_terms
        jp next_literal

; Replaces z by the sum there of the series at HL.
sum_series:
        ld a,(hl)
        inc hl

; The stack holds 2*z and the last two sums. Each new one is 2*z times the last, less the one
; before, plus a coefficient.
sum_terms:
        push af
        push hl
        rst CALCULATE
        db F_DUP,F_ADD,F_ZERO,F_ZERO,F_END
add_term:
        call copy_third
        rst CALCULATE
        db F_OVER,F_MULTIPLY,F_END
        call copy_third
        call subtract
        pop hl
        call unpack
        pop af
        dec a
        push af
        push hl
        push af
        call add_values
        pop af
        jr z,series_summed
        call drop_third
        jr add_term
series_summed:
        call drop_second
        rst CALCULATE
        db F_SWAP,F_SUBTRACT,F_SWAP,F_DROP,F_END
        pop hl
        pop af
        ret

third_value:
        call top_value
        call value_before
        jp value_before

copy_third:
        call third_value
        jp push_value

drop_third:
        call third_value
        ex de,hl
        call copy_value
        jr shift_down

drop_second:
        call top_value
        call value_before
        ex de,hl
shift_down:
        call copy_value
        ld (STKEND),de
        ret
