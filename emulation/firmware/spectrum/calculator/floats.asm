; Floating-point numbers in registers. The first has its fraction in HL and HL', its exponent in B
; and its sign in the top bit of B'. The second has DE, DE', C and C'.

; Puts the top number in floating-point form, unless it is zero.
make_float:
        call top_value
        ld a,(hl)
        or a
        ret nz
        push hl
        call read_small
        pop hl
        ld (STKEND),hl
        ld a,d
        or e
        jp z,push_zero
        ld a,WORD_EXPONENT+1
        ex de,hl
find_top_bit:
        dec a
        add hl,hl
        jr nc,find_top_bit
        rl c                            ; the sign takes its place
        rr h
        rr l
        ld e,h
        ld d,l
        ld bc,0
        jp push_five

; Takes the top number as the second, and keeps the first.
pop_second:
        push hl
        push bc
        call make_float
        call pop_five
        ld h,c
        ld l,b
        pop bc
        ld c,a
        ld a,e
        ld e,d
        ld d,a
        set 7,d
        push hl
        exx
        pop de
        ld c,a
        exx
        pop hl
        ret

pop_operands:
        call pop_second
        call swap_operands
        call pop_second
swap_operands:
        call swap_half
swap_half:
        ex de,hl
        ld a,b
        ld b,c
        ld c,a
        exx
        ret

add_fractions:
        exx
        add hl,de
        exx
        adc hl,de
        ret

subtract_fractions:
        exx
        or a
        sbc hl,de
        exx
        sbc hl,de
        ret

; Shifts the first fraction right. The carry goes in at the top, and comes out at the bottom.
halve_fraction:
        rr h
        rr l
        exx
        rr h
        rr l
        exx
        ret

; Likewise left.
double_fraction:
        exx
        adc hl,hl
        exx
        adc hl,hl
        ret

; Adds the carry to the first fraction.
carry_into_fraction:
        call carry_into_half
carry_into_half:
        exx
        push de
        ld de,0
        adc hl,de
        pop de
        ret

; Puts the first on the stack, normalised and rounded. A holds more bits of its fraction.
push_first:
        ld e,b
        ld d,0

; The same, with the exponent in DE, where it may be out of range.
push_result:
        ld c,a
        ld a,h
        or l
        exx
        or h
        or l
        exx
        jp z,push_zero
normalise:
        bit 7,h
        jr nz,round_result
        sla c
        call double_fraction
        dec de
        jr normalise
round_result:
        sla c
        call c,carry_into_fraction
        jr nc,result_rounded
        ld h,SIGN
        inc de
result_rounded:
        ld a,d
        or a
        jp m,push_zero
        jp nz,too_big
        or e
        jr nz,pack_result
        inc e                           ; just too small, so it becomes the smallest number
        exx
        ld h,a
        ld l,a
        exx
        ld h,a
        ld l,a
pack_result:
        exx
        push hl
        ld a,b
        exx
        pop bc
        xor h
        and SIGN
        xor h
        ld h,a
        ld a,b
        ld b,c
        ld c,a
        ld a,e
        ld e,h
        ld d,l
        jp push_five
