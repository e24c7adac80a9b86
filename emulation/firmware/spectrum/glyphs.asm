; The pictures of characters.

; Points DE at the picture of character A.
find_glyph:
        ld de,(UDG)
        sub FIRST_UDG
        jr nc,index_glyph
        add a,FIRST_UDG
        jp m,make_block
        ld hl,FLAGS
        set AFTER_SPACE,(hl)
        cp ' '
        ld de,(CHARS)
        jr z,index_glyph
        res AFTER_SPACE,(hl)
index_glyph:
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,hl
        add hl,de
        ex de,hl
        ret

; From bit 0 up, A's bits are the top right, top left, bottom right and bottom left quarters.
make_block:
        ld d,a
        ld hl,GLYPH
        call make_half_block
        call make_half_block
        ld de,GLYPH
        ret
make_half_block:
        rr d
        sbc a,a
        and $0F
        rr d
        jr nc,half_block_made
        or $F0
half_block_made:
        rept CELL_LINES/2
        ld (hl),a
        inc hl
        endm
        ret
