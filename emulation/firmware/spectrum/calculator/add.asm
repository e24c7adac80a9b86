; Adding. Sums round as Sinclair's do: a half goes toward plus infinity.

subtract:
        call negate
add_values:
        call top_value
        call value_before
        ld a,(de)
        or (hl)
        jr nz,add_floats
        push hl
        inc hl
        inc de
        ld a,(de)
        add a,(hl)
        ld c,a
        inc hl
        inc de
        ld a,(de)
        add a,(hl)
        ld b,a
        inc hl
        inc de
        ld a,(de)
        adc a,(hl)
        pop hl
        ld d,a
        ld e,b
        ld a,c
        adc a,0
        ld c,a                          ; the sum's sign, if it is small
        jr z,sum_is_small
        inc a
        jr nz,add_floats
sum_is_small:                           ; as in Sinclair's, -65536 passes for small
        ld (STKEND),hl
        jp push_complement

add_floats:
        call pop_operands
        ld a,c
        cp b
        call c,swap_operands            ; the second is now the larger
        ld a,c
        or a
        jp z,push_zero
        call align_first
        ld b,c
        exx
        ld a,b
        xor c
        exx
        jp m,add_unlike
        call add_fractions
        ld e,b
        ld d,0
        ld a,d
        jp nc,push_result
        call halve_fraction
        inc de
        rra
        exx
        bit 7,b
        exx
        jr z,sum_halved
        xor a
sum_halved:
        jp push_result

add_unlike:
        call subtract_fractions
        jr nc,difference_found
        call add_fractions
        call swap_operands
        call subtract_fractions
difference_found:
        xor a
        jp push_first
