; POINT, ATTR and SCREEN$.

LAST_GLYPH_TOP  equ %00111100

two_in_brackets:
        call expect_open
        call two_numbers
        jp expect_close

point_function:
        call two_in_brackets
        call only_if_running
        jp ROM_POINT

attribute_function:
        call two_in_brackets
        call only_if_running
        call pop_pair

; Puts the attribute of row C, column B on the stack.
attribute_at:
        ld l,c
        ld h,0
        ld de,COLUMNS
        call multiply
        ld a,l
        xor b
        ld l,a
        ld a,h
        and %00000011
        or high ATTRIBUTES
        ld h,a
        ld a,(hl)
        jp push_byte

; Sinclair's leaves its result twice, which shows in SCREEN$ (0,0)+SCREEN$ (0,1).
screen_function:
        call two_in_brackets
        call mark_string
        call only_if_running
        call pop_pair
        call character_at
        jp duplicate

; Puts on the stack the character that row C, column B shows, plain or inverse, or an empty string.
character_at:
        ld a,c
        call address_of_row
        ld a,l
        xor b
        ld l,a
        ld de,(CHARS)
        inc d
        ld c,' '
try_glyph:
        push hl
        push de
        push bc
        ld a,(de)
        xor (hl)
        ld c,a                          ; 0 if it is plain, and $FF if it is inverse
        inc a
        cp 2
        jr nc,glyph_compared
        ld b,CELL_LINES
compare_glyph_line:
        ld a,(de)
        xor (hl)
        xor c
        jr nz,glyph_compared
        inc h
        inc de
        djnz compare_glyph_line
        scf
glyph_compared:
        pop bc
        pop de
        pop hl
        ld a,c
        jr c,character_found
        push hl
        ld hl,CELL_LINES
        add hl,de
        ex de,hl
        pop hl
        inc c
        jp p,try_glyph
        ld a,(hl)                       ; the spare byte, as Sinclair's leaves it
        xor LAST_GLYPH_TOP
        inc a
        ld bc,0
        jp push_five

; The spare byte shows if the string that is left over is taken for a number, as in 1+CODE SCREEN$.
character_found:
        push af
        call append_character
        pop af
        jp push_five
