; The line that says how a run ended.

; Prints the report whose code is A+1, with the line and the statement.
print_report:
        inc a
        push af
        call clear_lower
        pop af
        ld b,a
        cp 10
        jr c,code_is_digit
        add a,'A'-'9'-1
code_is_digit:
        call ROM_OUT_CODE
        call print_space
        ld a,b
        ld de,report_texts
        call print_message
        ld de,after_report
        call print_to_last
        ld bc,(PPC)
        call print_line_number
        ld a,':'
        rst PRINT
        ld a,(SUBPPC)
        ld c,a
        ld b,0
        jp print_number
