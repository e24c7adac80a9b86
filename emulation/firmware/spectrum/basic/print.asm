; PRINT.

MAIN_STREAM     equ 2

separators:
        routine ';',ROM_RETURN_1
        routine ',',print_comma
        routine "'",print_enter
        db 0

print_items:
        routine '#',choose_stream
        routine TOK_AT,print_at
        routine TOK_TAB,print_tab
        routine TOK_CHR,print_code
        rept TOK_OVER+1-TOK_INK,colour,TOK_INK
        routine colour,colour_item
        endm
        db 0

do_print:
        ld a,MAIN_STREAM
        call open_stream
        call at_end
        jr z,print_enter
print_more:
        call print_separator
        jr z,separated
        call print_item
        call print_separator
        jr nz,print_enter
separated:
        call at_end
        jr nz,print_more
        ret

; Returns Z if there was one.
print_separator:
        ld hl,separators
        call find_routine
        ret nz
        call ROM_JUMP_HL
        xor a
        ret

print_comma:
        ld a,COMMA_CODE
        jp print

print_enter:
        ld a,ENTER
        jp print

print_item:
        call this_character
        cp '"'
        jr z,print_text
        ld hl,print_items
        call find_routine
        jp z,ROM_JUMP_HL
        call expression
        jp print_number

print_text:
        call string
        jp print_string

choose_stream:
        call byte
        jp open_stream

print_at:
        call number_and_byte
        ld b,a
        ld a,AT_CODE
        jr print_control

print_tab:
        call expression
        ld a,TAB_CODE
print_control:
        call print
        ld a,c
        call print
        ld a,b
        jp print

print_code:
        call factor
        ld a,c
        jp print
