; The output of the screen's two channels: characters, keywords and control codes.

GLYPH           equ MEMBOT              ; eight bytes, where a block graphic is made

print_on_screen:
        call fetch_position
        cp ' '
        jr nc,print_visible
        cp ENTER
        jp z,new_row
        cp COMMA_CODE
        jr z,next_half_row
        cp LEFT_CODE
        jp z,step_left
        cp RIGHT_CODE
        ret z                           ; Sinclair's does not move either
        cp INK_CODE
        jr c,print_unknown
        cp TAB_CODE+1
        jr nc,print_unknown

; The channel's next one or two characters are this code's operands.
        ld (TVDATA),a
        ld de,ROM_PO_CONT
        cp AT_CODE
        jp c,redirect_output
        ld de,ROM_PO_TV_2
        jp redirect_output
first_operand:
        ld (TVDATA+1),a
        ld de,ROM_PO_CONT
        jp redirect_output
last_operand:
        call restore_output
        ld d,a
        ld hl,(TVDATA)
        ld a,l
        cp AT_CODE
        jp c,set_colour
        ld a,h
        jp z,move_to
        call fetch_position
        jr tab_to

comma_at_position:
        call fetch_position
next_half_row:
        ld a,c
        sub 2
        and COLUMNS/2

; Prints spaces as far as column A.
tab_to: add a,c
        dec a
        and COLUMNS-1
        ret z
        ld b,a
tab_space:
        call print_space
        djnz tab_space
        ret

print_unknown:
        ld a,'?'
print_visible:
        cp FIRST_KEYWORD
        jr nc,print_keyword
        push hl
        call find_glyph
        pop hl

; Draws the eight bytes at DE at position BC, whose address is HL, and moves on.
        ld a,c
        dec a
        jr nz,within_row
        dec b
        ld c,FIRST_COLUMN
within_row:
        ld a,c
        cp FIRST_COLUMN
        push de
        call z,make_room
        pop de
        push bc
        push hl
        call style_masks
draw_glyph_line:
        ld a,(hl)
        and b
        xor c
        ex de,hl
read_for_glyph:
        xor (hl)
        inc hl
        ex de,hl
        ld (hl),a
        inc h
        ld a,h
        and CELL_LINES-1
        jr nz,draw_glyph_line
        dec h
        call colour_cell
        pop hl
        pop bc
        inc hl
        dec c
        jp store_position

; Words from OR up have a space before them, and all but the first three have one after.
print_keyword:
        ld c,a
        sub FIRST_KEYWORD
        ld de,keywords
        call find_message
        ld a,c
        cp TOK_OR
        jr c,spell_keyword
        ld a,(de)
        cp 'A'
        jr c,spell_keyword
        ld hl,FLAGS
        bit AFTER_SPACE,(hl)
        call z,print_space
spell_keyword:
        call print_to_last
        ld a,c
        cp TOK_PI+1
        ret c
        dec de
        ld a,(de)
        cp '$'+LAST
        jr z,print_space
        cp 'A'+LAST
        ret c
print_space:
        ld a,' '
        jp print
