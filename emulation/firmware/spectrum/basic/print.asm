; PRINT, whose items INPUT shares.

MAIN_STREAM     equ 2
PRINTER_STREAM  equ 3

separators:
        entry ';',ROM_RETURN_1
        entry ',',print_comma
        entry "'",print_enter
        db 0

print_items:
        entry '#',choose_stream
        entry TOK_AT,print_at
        entry TOK_TAB,print_tab
        db 0

do_lprint:
        ld a,PRINTER_STREAM
        jr print_to
do_print:
        ld a,MAIN_STREAM
print_to:
        call is_running
        call nz,open_stream
        call print_list
        ret z
print_enter:
        ld a,ENTER
        jr print_if_running
print_comma:
        ld a,COMMA_CODE
print_if_running:
        call only_if_running
        jp print

; Returns Z if it ends with a separator.
print_list:
        call list_has_ended
        jr nz,print_more
        or a
        ret
print_more:
        call print_separator
        jr z,separated
        call print_item
        call print_separator
        ret nz
separated:
        call list_has_ended
        jr nz,print_more
        ret

list_has_ended:
        call at_end
        ret z
        cp ')'
        ret

; Returns Z if there was one.
print_separator:
        ld hl,separators
        jp run_entry

print_item:
        ld hl,print_items
        call run_entry
        ret z
        call colour_item
        ret nc
        call expression
item_read:
        call only_if_running
        call is_number
        jp nz,print_paced_value
        call pop_five
        jp print_string

; Takes one of INK to OVER, with its number. Returns carry if none is next.
colour_item:
        rst THIS_CHARACTER
        sub TOK_INK
        cp TOK_OVER+1-TOK_INK
        ccf
        ret c
        add a,INK_CODE
        push af
        rst NEXT_CHARACTER
        call number
        pop af
        call only_if_running
        push af
        call pop_byte
        pop af
        rst PRINT
        ld a,c
        rst PRINT
        or a
        ret

choose_stream:
        call number
        call only_if_running
        call pop_stream
        jp open_stream

print_at:
        call two_numbers
        call only_if_running
        call pop_pair
        ld a,AT_CODE
        jr print_control

print_tab:
        call number
        call only_if_running
        call pop_number
        ld a,TAB_CODE
print_control:
        rst PRINT
        ld a,c
        rst PRINT
        ld a,b
        jp print
