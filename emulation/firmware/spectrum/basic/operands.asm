; Operands: numbers, strings, variables, brackets, and functions with what they apply to.

operand_starts:
        entry '(',bracketed
        entry TOK_RND,random
        entry TOK_INKEY,inkey
        entry TOK_PI,pi
        entry TOK_FN,user_function
        entry TOK_POINT,point_function
        entry TOK_SCREEN,screen_function
        entry TOK_ATTR,attribute_function
        db 0

after_plus:
        rst NEXT_CHARACTER
operand:
        ld bc,0
        call check_room                 ; brackets and FN nest on the machine's stack
        rst THIS_CHARACTER
        call is_letter
        jr c,named_operand
        call is_digit
        jp c,literal
        cp '.'
        jr z,literal
        cp TOK_BIN
        jr z,literal
        cp '"'
        jr z,quoted_operand
        ld hl,operand_starts
        call run_entry
        jp z,slices
        ld a,c
        cp '+'
        jr z,after_plus
        ld bc,OF_NEGATING*256+F_NEGATE
        cp '-'
        jr z,function
        ld bc,OF_FUNCTIONS*256+F_VAL_STRING
        sub TOK_CODE
        cp TOK_VAL_STRING-TOK_CODE
        jr z,function
        cp TOK_NOT+1-TOK_CODE
        jp nc,nonsense
        add a,F_CODE
        ld c,a
        cp F_NOT
        jr nz,function
        ld b,OF_NOT

; Applies literal C to as much as binds more tightly than B.
function:
        push bc
        rst NEXT_CHARACTER
        call expression_above
argument_read:
        pop bc
        ld a,c
        call is_number
        jr z,function_of_string
        cp F_NEGATE
        jp z,apply_for_number
        cp F_SIN
        jp c,nonsense
        cp F_STR
        jp c,apply_for_number
        cp F_NOT
        jp z,apply_for_number
        jp apply_for_string
function_of_string:
        cp F_VAL_STRING
        jp z,apply_for_string
        cp F_USR
        jr nz,not_a_graphic
        ld a,F_USR_STRING
        jp apply_for_number
not_a_graphic:
        cp F_CODE
        jp c,nonsense
        cp F_SIN
        jp c,apply_for_number
        jp nonsense

named_operand:
        call variable
        jp slices
quoted_operand:
        call quoted
        jp slices

; The digits are only for show, and some loaders' are false. The value follows them.
literal:
        call is_running
        jr z,check_literal
        ld a,NUMBER_MARK
        ld bc,0
        cpir
        call push_value
literal_ended:
        ld (CH_ADD),hl
        jp mark_number
check_literal:
        call read_number
        call insert_value
        call pop_value
        ex de,hl
        jr literal_ended

; Makes room for a value at CH_ADD, and gives its address in HL.
insert_value:
        rst THIS_CHARACTER
        ld bc,1+VALUE_SIZE
        call open_gap
        inc hl
        ld (hl),NUMBER_MARK
        inc hl
        ret

bracketed:
        call expression
brackets_read:
        jp expect_close
