; Tests and comparisons. True is 1 and false is 0.

; The outcomes that make a comparison true, and whether it takes its operands the other way round.
; That shows in the last bit, because of how a difference is rounded.
IF_LESS         equ %001
IF_EQUAL        equ %010
IF_GREATER      equ %100
SWAPPED         equ $80
ON_STRINGS      equ 3                   ; the bit of a literal, counted from F_AT_MOST

comparisons:
        db IF_LESS+IF_EQUAL,SWAPPED+IF_LESS+IF_EQUAL,IF_LESS+IF_GREATER
        db IF_GREATER,SWAPPED+IF_GREATER,IF_EQUAL

compare:
        ld a,(BREG)
        sub F_AT_MOST
        ld c,a
        and %00000111
        ld e,a
        ld hl,comparisons
        call look_up
        ld b,a
        push bc
        rla
        call c,swap_values
        pop bc
        push bc
        bit ON_STRINGS,c
        jr nz,compare_strings
        call subtract
        call pop_sign
        jr judge
compare_strings:
        call order_strings
judge:  pop bc
        jr z,judge_equal
        jr c,judge_less
        rr b
judge_equal:
        rr b
judge_less:
        rr b
        jp push_carry

; Each returns Z if the number is zero, and carry if it is negative.
pop_sign:
        call drop_value
        jr sign_of
sign_of_top:
        call top_value
sign_of:
        push hl
        ld a,(hl)
        inc hl
        ld b,(hl)
        or b
        inc hl
        or (hl)
        inc hl
        or (hl)
        pop hl
        ld a,b
        rla
        ret

is_zero:
        ld b,IF_EQUAL
        jr test_sign
is_negative:
        ld b,IF_LESS
        jr test_sign
is_positive:
        ld b,IF_GREATER
test_sign:
        push bc
        call pop_sign
        jr judge

signum: rst CALCULATE
        db F_DUP,F_POSITIVE,F_SWAP,F_NEGATIVE,F_SUBTRACT,F_END
        ret
