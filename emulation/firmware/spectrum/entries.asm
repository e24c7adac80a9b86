; The entry points of Sinclair's ROM, by their customary names. The routine that each leads to
; says what it takes and gives.

        org $0000
ROM_START:      jp stop_for_reset

        org $0008
ROM_ERROR_1:    jp raise

        org $0010
ROM_PRINT_A:    jp print
ROM_APPEND:     jp append_character     ; our own, for STR$, where Sinclair's has nothing

        org $0018
ROM_GET_CHAR:   ld hl,(CH_ADD)
                jp settle_character

        org $0020
ROM_NEXT_CHAR:  ld hl,(CH_ADD)
                jp skip_character

        org $0028
ROM_FP_CALC:    jp calculate

        org $0030
ROM_BC_SPACES:  jp reserve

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

; Where the interrupt of a snapshot may have got to.
        org $004D
ROM_KEY_DONE:   jp leave_interrupt

; Programs call these returns to find out where they are.
        org $0051
ROM_EI_RETURN:  ei
ROM_RETURN_1:   ret
ROM_ERROR_2:    jr error_at_return
ROM_ERROR_3:    jp raise_l
error_at_return:
                jp raise
        org $006F
ROM_JUMP_HL:
jump_for_caller:
                jp (hl)
        org $0074
ROM_CH_ADD_1:   jp step_character
ROM_TEMP_PTR1:  inc hl
ROM_TEMP_PTR2:  jp step_to
        org $007C
ROM_RETURN_2:   ret
        org $0091
ROM_SET_CH_ADD: jp set_place

        org $028E
ROM_KEY_SCAN:   jp scan_keys
        org $02BF
ROM_KEYBOARD:   jp update_last_key
        org $031E
ROM_K_TEST:     jp main_code
        org $0333
ROM_K_DECODE:   jp decode_key
        org $03B5
ROM_BEEPER:     di
ROM_BEEPER_DI:  jp beep
        org $03F8
ROM_BEEP:       jp play_note

        org $04C2
ROM_SA_BYTES:   jp stop_for_recorder
        org $04C6
ROM_SA_QUIETLY: jp stop_for_recorder
        org $053F
ROM_SA_LD_RET:  jp after_tape
        org $0556
ROM_LD_BYTES:   jp load_bytes
        org $055E
ROM_LD_PUSHING: ld hl,ROM_SA_LD_RET
ROM_LD_TO_HL:   push hl
ROM_LD_QUIETLY: jp load_block
        org $056B
ROM_LD_BREAK:   ret nz
ROM_LD_START:   jp load_block
        org $05E3
ROM_LD_EDGE_2:  jp two_edges
        org $05E7
ROM_LD_EDGE_1:  jp one_edge

        org $0802
ROM_LD_BLOCK:   call load_bytes
ROM_LD_DONE:    ret c
ROM_REPORT_R:   jp loading_error

; POKE 23739,111 sends the screen's output to this return, which hides what LOAD prints.
        org $096F
ROM_RETURN_3:   ret
ROM_SA_CONTRL:  jp stop_for_recorder
        org $09F4
ROM_PRINT_OUT:  jp print_on_screen

        org $0A23
ROM_PO_BACK_1:  jp step_left
        org $0A4F
ROM_PO_ENTER:   jp new_row
        org $0A5F
ROM_PO_COMMA:   jp comma_at_position
        org $0A6D
ROM_PO_TV_2:    jp first_operand
        org $0A7D
ROM_PO_TV_1:    ld (TVDATA),a
ROM_PO_CHANGE:  jp redirect_output
        org $0A87
ROM_PO_CONT:    jp last_operand
        org $0A9B
ROM_PO_AT:      ld a,b
                ld d,c
                jp move_to
        org $0AD9
ROM_PO_ABLE:    jp print_visible
ROM_PO_STORE:   jp store_position
        org $0B03
ROM_PO_FETCH:   jp fetch_position
        org $0B38
ROM_PO_GR_1:    ld a,b
                jp make_block

        org $0BDB
ROM_PO_ATTR:    jp colour_cell
        org $0C0A
ROM_PO_MSG:     jp print_programs_message
        org $0C10
ROM_PO_TOKENS:  add a,FIRST_KEYWORD
                jp print_keyword
        org $0C3B
ROM_PO_SAVE:    jp print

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

        org $0F2C
ROM_EDITOR:     jp edit_line
        org $0F81
ROM_ADD_CHAR:   jp insert_character

        org $10A8
ROM_KEY_INPUT:  jp take_key

        org $11B7
ROM_NEW:        jp do_new
        org $12A2
ROM_MAIN_EXEC:  jp back_to_prompt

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
        org $1615
ROM_CHAN_FLAG:  jp open_channel
        org $162C
ROM_CALL_JUMP:  jp ROM_JUMP_HL
        org $1652
ROM_ONE_SPACE:  ld bc,1
ROM_MAKE_ROOM:  jp open_gap
        org $16B0
ROM_SET_MIN:    jp clear_command
        org $16BF
ROM_SET_WORK:   jp clear_workspace
        org $16C5
ROM_SET_STK:    jp clear_stack
        org $16DC
ROM_INDEXER:    jp find_pair

        org $1792
ROM_RETURN_4:   ret

        org $192A
ROM_OUT_SP_NO:  jp print_digit
        org $196E
ROM_LINE_ADDR:  jp find_line
        org $19B8
ROM_NEXT_ONE:   jp measure_entry
        org $19E5
ROM_RECLAIM_1:  jp close_between
ROM_RECLAIM_2:  jp close_gap
        org $1A1B
ROM_OUT_NUM_1:  jp print_line_number
        org $1A28
ROM_OUT_NUM_2:  jp print_padded_number
        org $1A30
ROM_OUT_NUM_3:  jp print_four_digits

        org $1B76
ROM_STMT_RET:   jp end_statement
        org $1B7D
ROM_STMT_R_1:   jp after_statement
        org $1B9E
ROM_LINE_NEW:   jp jump_to_line

        org $1C79
ROM_NEXT_2NUM:  rst NEXT_CHARACTER
ROM_EXPT_2NUM:  jp two_numbers
        org $1C81
ROM_NEXT_1NUM:  rst NEXT_CHARACTER
ROM_EXPT_1NUM:  jp number
        org $1C8C
ROM_EXPT_EXP:   jp string
        org $1CAD
ROM_PERMS:      jp keep_colours

        org $1E67
ROM_GO_TO:      jp do_go_to
        org $1E94
ROM_FIND_INT1:  jp pop_byte
        org $1E99
ROM_FIND_INT2:  jp pop_number
        org $1EA1
ROM_RUN:        jp do_run
        org $1EAC
ROM_CLEAR:      call pop_number
ROM_CLEAR_BC:   jp clear_below
        org $1EB7
ROM_CLEAR_1:    jp ramtop_chosen
        org $1F05
ROM_TEST_ROOM:  jp check_room
        org $1F1A
ROM_FREE_MEM:   jp memory_used
        org $1F3A
ROM_PAUSE:      call pop_number
ROM_PAUSE_1:    jp pause
        org $1F54
ROM_BREAK_KEY:  jp test_break
        org $1FC6
ROM_UNSTACK:    pop hl
                ret z
                jp ROM_JUMP_HL

        org $203C
ROM_PR_STRING:  jp print_string

        org $2294
ROM_BORDER:     call pop_byte
ROM_BORDER_A:   jp check_border
        org $229B
ROM_SET_BORDER: jp set_border
        org $22AA
ROM_PIXEL_ADD:  ld a,TOP_Y
ROM_PIXEL_FROM: jp address_below
        org $22B0
ROM_PIXEL_TOP:  ld b,a
ROM_PIXEL_B:    jp address_of_pixel
        org $22CB
ROM_POINT:      call pop_pair
ROM_POINT_SUB:  jp point
        org $22DC
ROM_PLOT:       call pop_pair
ROM_PLOT_BC:    call plot
                jp use_permanent_colours
ROM_PLOT_SUB:   jp plot
        org $2307
ROM_STK_TO_BC:  jp pop_pair
        org $2314
ROM_STK_TO_A:   jp pop_signed
        org $232D
ROM_CIRCLE:     jp draw_circle
        org $2394
ROM_DRAW_ARC:   jp draw_arc

        org $2477
ROM_DRAW:       call draw_by
                jp use_permanent_colours
        org $24B7
ROM_DRAW_BY:    call pop_pair
ROM_DRAW_LINE:  jp draw_line
        org $24FB
ROM_SCANNING:   jp expression
        org $2530
ROM_SYNTAX_Z:   jp is_running
        org $2535
ROM_SCREEN:     call pop_pair
ROM_SCREEN_BC:  jp character_at
        org $2580
ROM_ATTR:       call pop_pair
ROM_ATTR_BC:    jp attribute_at

        org $2AB1
ROM_STK_ST_0:   xor a
ROM_STK_STRING: res NUMERIC,(iy+IY_FLAGS)
ROM_STK_STORE:  jp push_five
        org $2ACC
ROM_INT_EXP1:   xor a
ROM_INT_EXP2:   jp number_within

        org $2BF1
ROM_STK_FETCH:  jp pop_five

        org $2C88
ROM_ALPHANUM:   jp is_letter_or_digit
        org $2C8D
ROM_ALPHA:      jp is_letter
        org $2C9B
ROM_DEC_TO_FP:  jp read_number
        org $2D1B
ROM_NUMERIC:    call is_digit
                ccf
                ret
        org $2D28
ROM_STACK_A:    ld c,a
                ld b,0
ROM_STACK_BC:   ld iy,ERR_NR                ; programs that have used IY count on this
                call push_number
                or a
                jp top_value
        org $2D3B
ROM_INT_TO_FP:  jp read_digits
        org $2D7F
ROM_INT_FETCH:  jp read_small
        org $2DA2
ROM_FP_TO_BC:   jp pop_rounded
        org $2DD5
ROM_FP_TO_A:    jp pop_if_byte
        org $2DE3
ROM_PRINT_FP:   jp print_value

        org $30A9
ROM_HL_HL_DE:   jp multiply

        org $335B
ROM_CALCULATE:  jp calculate
        org $3365
ROM_RE_ENTRY:   jp resume_after_usr

; Loaders end with a jump to this copy, and snapshots are taken at this return.
        org $33B1
ROM_ROOM_FOUND: pop hl
                pop de
                ret
ROM_STACK_NUM:  jp push_value
        org $33C3
ROM_COPY:       ldir
                ret
