; How a program ends: well, with one of BASIC's reports, or by needing what this firmware lacks.

NO_ERROR        equ $FF
REPORTS         equ 27                  ; higher codes are calls to a disk interface

; A report's code, less 1, follows RST 8.
out_of_memory:
        rst ROM_ERROR_1
        db 3
out_of_screen:
        rst ROM_ERROR_1
        db 4
stop_statement:
        rst ROM_ERROR_1
        db 8
out_of_range:
        rst ROM_ERROR_1
        db 10
broken_into:
        rst ROM_ERROR_1
        db 12
invalid_device:
        rst ROM_ERROR_1
        db 18
invalid_colour:
        rst ROM_ERROR_1
        db 19
bad_ramtop:
        rst ROM_ERROR_1
        db 21
invalid_stream:
        rst ROM_ERROR_1
        db 23
loading_error:
        rst ROM_ERROR_1
        db 26

; Unwinds the stack to ERR_SP, where a program may have put a handler of its own.
raise:  pop hl
        ld a,(hl)
        ld (ERR_NR),a
        inc a
        cp REPORTS+1
        jr nc,stop_for_disk
        ld sp,(ERR_SP)
        ret

; A program that ends well keeps all of its screen. One that does not has its report below.
finish: ld a,(ERR_NR)
        cp REPORTS
        call c,print_report

; The machine knows each of these places by its label, ends the run there, and says why.
stop_at_end:
        halt
stop_for_reset:
        halt
stop_for_basic:
        halt
stop_for_calculator:
        halt
stop_for_disk:
        halt
stop_for_printer:
        halt
stop_for_tape:
        halt

; Prints report A, with the line and the statement.
print_report:
        push af
        call clear_lower
        pop af
        ld de,report_texts
        call print_message
        ld a,','
        rst ROM_PRINT_A
        ld a,' '
        rst ROM_PRINT_A
        ld bc,(PPC)
        call print_line_number
        ld a,':'
        rst ROM_PRINT_A
        ld a,(SUBPPC)
        ld c,a
        ld b,0
        jp print_number

report_texts:
        db LAST
        db "1 NEXT without FO",'R'+LAST
        db "2 Variable not foun",'d'+LAST
        db "3 Subscript wron",'g'+LAST
        db "4 Out of memor",'y'+LAST
        db "5 Out of scree",'n'+LAST
        db "6 Number too bi",'g'+LAST
        db "7 RETURN without GOSU",'B'+LAST
        db "8 End of fil",'e'+LAST
        db "9 STOP statemen",'t'+LAST
        db "A Invalid argumen",'t'+LAST
        db "B Integer out of rang",'e'+LAST
        db "C Nonsense in BASI",'C'+LAST
        db "D BREAK - CONT repeat",'s'+LAST
        db "E Out of DAT",'A'+LAST
        db "F Invalid file nam",'e'+LAST
        db "G No room for lin",'e'+LAST
        db "H STOP in INPU",'T'+LAST
        db "I FOR without NEX",'T'+LAST
        db "J Invalid I/O devic",'e'+LAST
        db "K Invalid colou",'r'+LAST
        db "L BREAK into progra",'m'+LAST
        db "M RAMTOP no goo",'d'+LAST
        db "N Statement los",'t'+LAST
        db "O Invalid strea",'m'+LAST
        db "P FN without DE",'F'+LAST
        db "Q Parameter erro",'r'+LAST
        db "R Tape loading erro",'r'+LAST
