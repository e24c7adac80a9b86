; Whole parts.

; Rounds toward zero. What fits becomes a small number, and so does -65536, as in Sinclair's ROM.
; Most operations then take that for zero.
truncate:
        call top_value
        ld a,(hl)
        dec a
        cp WHOLE_EXPONENT-1
        ret nc
        call pop_second
        call swap_operands
        ld a,WHOLE_EXPONENT
        sub b
        ld b,a
drop_fraction_bit:
        or a
        call halve_fraction
        djnz drop_fraction_bit
        ld b,WHOLE_EXPONENT
        ld a,h
        or l
        ld a,0
        jr nz,whole_is_large
        exx
        ex de,hl
        rl b
        sbc a,a
        ld c,a
        jp push_small
whole_is_large:
        call push_first
        call top_value
        ld de,least_small
        ld b,VALUE_SIZE
match_least:
        ld a,(de)
        cp (hl)
        ret nz
        inc de
        inc hl
        djnz match_least
        call drop_value
        ld d,b
        ld e,b
        ld c,$FF
        jp push_complement

least_small:
        db WORD_EXPONENT+1,SIGN,0,0,0
