; "scroll?"

; Waits for a key once a screenful. Space and N break out.
ask_to_scroll:
        ld a,TOP_ROW
        sub b
        ld (hl),a
        ld hl,(ATTR_T)
        ld a,(P_FLAG)
        push hl
        push af
        ld a,LOWER_STREAM
        call open_stream
        ld de,scroll_question
        call print_to_last
        call wait_for_input
        cp ' '
        jp z,broken_into
        or 'a'-'A'
        cp 'n'
        jp z,broken_into
        call clear_lower
        ld a,UPPER_STREAM
        call open_stream
        pop af
        pop hl
        ld (P_FLAG),a
        ld (ATTR_T),hl
        ret

scroll_question:
        db "scroll",'?'+LAST
