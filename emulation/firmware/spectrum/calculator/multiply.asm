; Multiplying and dividing.

FRACTION_BITS   equ 32

multiply_values:
        call top_value
        call value_before
        ld a,(de)
        or (hl)
        jr nz,multiply_floats
        push hl
        push de
        call read_small
        ld b,c
        pop hl
        push de
        call read_small
        pop hl
        call multiply
        ex de,hl
        pop hl
        jr c,multiply_floats
        ld (STKEND),hl
        ld a,b
        xor c
        ld c,a
        jp push_small

multiply_floats:
        call pop_factors
        jp z,push_zero
        ld a,b
        or a
        jp z,push_zero
        push bc
        exx
        push bc
        exx
        call take_multiplier
        call take_multiplier
        ld a,FRACTION_BITS+1
        jr next_multiplier_bit
multiply_step:
        call c,add_fractions
        call halve_fraction
next_multiplier_bit:
        rr b                            ; the product's low bits follow the multiplier's out
        rr c
        exx
        rr b
        rr c
        exx
        dec a
        jr nz,multiply_step
        ld a,b
        exx
        pop bc
        exx
        pop bc
        push hl
        ld hl,-BIAS
        ld d,0
        ld e,c
        add hl,de

; Puts the first on the stack with the exponent HL+B. Its fraction's high word has been pushed.
push_scaled:
        ld e,b
        ld d,0
        add hl,de
        ex de,hl
        pop hl
        jp push_result

; Moves half of the first fraction to BC, clears it, and turns to the other half.
take_multiplier:
        ld b,h
        ld c,l
        jp clear_half

; Takes two operands, and gives the first their product's sign. Returns Z if the second is zero.
pop_factors:
        call pop_operands
        exx
        ld a,b
        xor c
        ld b,a
        exx
        ld a,c
        or a
        ret

; As in Sinclair's ROM, a quotient is rounded only if the first fraction is at least the second.
; So 1/2 is exact, but 1/10 is a bit low.
divide: call pop_factors
        jp z,too_big
        ld a,b
        or a
        jp z,push_zero
        push bc
        exx
        push bc
        exx
        ld a,FRACTION_BITS
divide_step:
        call quotient_bit
        exx
        rl c
        rl b
        exx
        rl c
        rl b
        or a
        call double_fraction
        dec a
        jr nz,divide_step
        call quotient_bit
        rra
        exx
        ld h,b
        ld l,c
        pop bc
        exx
        ld h,b
        ld l,c
        pop bc
        push hl
        ld hl,BIAS+1
        ld e,c
        ld d,h
        sbc hl,de
        jr push_scaled

; Takes the second fraction from the first and returns carry, if it goes. The carry that comes in
; is the first's 33rd bit.
quotient_bit:
        jr c,surely_goes
        call subtract_fractions
        ccf
        ret c
        call add_fractions
        or a
        ret
surely_goes:
        call subtract_fractions
        scf
        ret
