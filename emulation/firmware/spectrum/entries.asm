; The entry points of Sinclair's ROM, by their customary names. The routine that each leads to
; says what it takes and gives.

        org $0000
ROM_START:      jp stop_for_reset

        org $0008
ROM_ERROR_1:    jp raise

        org $0010
ROM_PRINT_A:    jp print

; Interrupt mode 1, fifty times a second.
        org $0038
ROM_MASK_INT:
        push af
        push bc
        push de
        push hl
        call count_frame
        call ROM_KEYBOARD
        pop hl
        pop de
        pop bc
        pop af
        ei
        ret

; Programs call these returns to find out where they are.
        org $0052
ROM_RETURN_1:   ret
        org $006F
ROM_JUMP_HL:    jp (hl)
        org $007C
ROM_RETURN_2:   ret

        org $028E
ROM_KEY_SCAN:   jp scan_keys
        org $02BF
ROM_KEYBOARD:   jp update_last_key
        org $031E
ROM_K_TEST:     jp main_code
        org $0333
ROM_K_DECODE:   jp decode_key

        org $03B5
ROM_BEEPER:     jp beep

        org $053F
ROM_SA_LD_RET:  jp after_tape
        org $0556
ROM_LD_BYTES:   jp load_bytes
        org $0562
ROM_LD_QUIETLY: jp load_block

        org $09F4
ROM_PRINT_OUT:  jp print_on_screen
        org $0ADC
ROM_PO_STORE:   jp store_position
        org $0B03
ROM_PO_FETCH:   jp fetch_position
        org $0BDB
ROM_PO_ATTR:    jp colour_cell
        org $0C0A
ROM_PO_MSG:     jp print_message

        org $0D4D
ROM_TEMPS:      jp use_permanent_colours
        org $0D6B
ROM_CLS:        call clear_all
ROM_CLS_LOWER:  jp clear_lower
        org $0DAF
ROM_CL_ALL:     jp clear_all
        org $0DD9
ROM_CL_SET:     jp set_position
        org $0DFE
ROM_CL_SC_ALL:  ld b,ROWS-1
ROM_CL_SCROLL:  jp scroll
        org $0E44
ROM_CL_LINE:    jp clear_rows
        org $0E9B
ROM_CL_ADDR:    ld a,TOP_ROW
                sub b
ROM_ROW_ADDR:   jp address_of_row

        org $10A8
ROM_KEY_INPUT:  jp take_key

        org $1303
ROM_MAIN_4:     jp finish

        org $15C4
ROM_REPORT_J:   jp invalid_device
        org $15D4
ROM_WAIT_KEY:   jp wait_for_input
        org $15E6
ROM_INPUT_AD:   jp input
        org $15EF
ROM_OUT_CODE:   add a,'0'
                nop
ROM_PRINT_A_2:  jp print
        org $1601
ROM_CHAN_OPEN:  jp open_stream

        org $1A1B
ROM_OUT_NUM_1:  jp print_line_number
        org $1A28
ROM_OUT_NUM_2:  jp print_padded_number

        org $1CAD
ROM_PERMS:      jp keep_colours

        org $1E94
ROM_FIND_INT1:  jp pop_byte
        org $1E99
ROM_FIND_INT2:  jp pop_number

        org $1F3D
ROM_PAUSE_1:    jp pause
        org $1F54
ROM_BREAK_KEY:  jp test_break

        org $203C
ROM_PR_STRING:  jp print_string

        org $2294
ROM_BORDER:     call pop_byte
ROM_BORDER_A:   jp check_border
        org $229B
ROM_SET_BORDER: jp set_border

        org $22AA
ROM_PIXEL_ADD:  jp address_of_point
        org $22B0
ROM_PIXEL_TOP:  ld b,a
ROM_PIXEL_B:    jp address_of_pixel
        org $22CE
ROM_POINT_SUB:  jp point
        org $22DF
ROM_PLOT_BC:    call plot
                jp use_permanent_colours
ROM_PLOT_SUB:   jp plot
        org $24BA
ROM_DRAW_LINE:  jp draw_line

        org $2D28
ROM_STACK_A:    ld c,a
                ld b,0
ROM_STACK_BC:   jp push_number
        org $2DA2
ROM_FP_TO_BC:   jp pop_number
        org $2DD5
ROM_FP_TO_A:    jp pop_if_byte
        org $2DE3
ROM_PRINT_FP:   call pop_number
                jp print_number

        org $30A9
ROM_HL_HL_DE:   jp multiply
