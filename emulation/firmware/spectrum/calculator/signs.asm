; ABS, negation and INT.

absolute:
        call sign_of_top
        ret nc
negate: call top_value
        ld a,(hl)
        or a
        jr z,negate_small
        inc hl
        ld a,(hl)
        xor SIGN
        ld (hl),a
        ret
negate_small:
        ld (STKEND),hl
        call read_small
        ld a,c
        cpl
        ld c,a
        jp push_small

round_down:
        call sign_of_top
        jp nc,truncate
        rst CALCULATE
        db F_DUP,F_TRUNCATE,F_SWAP,F_OVER,F_SUBTRACT,F_END
        call pop_sign
        ret z
        rst CALCULATE
        db F_ONE,F_SUBTRACT,F_END
        ret
