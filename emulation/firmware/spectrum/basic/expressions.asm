; Expressions. The value goes on the calculator's stack, and FLAGS says whether it is NUMERIC. Each
; routine gives the character after it in A, and that character's address in HL.

; How tightly each binds.
OF_OR           equ 2
OF_AND          equ 3
OF_NOT          equ 4
OF_COMPARING    equ 5
OF_ADDING       equ 6
OF_MULTIPLYING  equ 8
OF_NEGATING     equ 9
OF_POWERS       equ 10
OF_FUNCTIONS    equ 11

operators:
        db '+',F_ADD,OF_ADDING
        db '-',F_SUBTRACT,OF_ADDING
        db '*',F_MULTIPLY,OF_MULTIPLYING
        db '/',F_DIVIDE,OF_MULTIPLYING
        db '^',F_POWER,OF_POWERS
        db '=',F_EQUAL,OF_COMPARING
        db '>',F_GREATER,OF_COMPARING
        db '<',F_LESS,OF_COMPARING
        db TOK_AT_MOST,F_AT_MOST,OF_COMPARING
        db TOK_AT_MOST+1,F_AT_LEAST,OF_COMPARING
        db TOK_AT_MOST+2,F_UNEQUAL,OF_COMPARING
        db TOK_OR,F_OR,OF_OR
        db TOK_AND,F_AND,OF_AND
        db 0

number_or_zero:
        call at_end
        jp z,push_zero
        jr number
two_numbers:
        call number
        call expect_comma
number: call expression
need_number:
        call is_number
        ret nz
        jp nonsense

string: call expression
need_string:
        call is_number
        ret z
        jp nonsense

; Only while running.
number_in_bc:
        call number
        jp pop_number

expression:
        ld b,0

; As much as binds more tightly than B.
expression_above:
        push bc
        call operand
next_operator:
        ld hl,operators
        call find_entry
        pop bc
        jr nz,expression_ended
        ld a,b
        cp h
        jr nc,expression_ended
        push bc
        ld b,h
        ld h,(iy+IY_FLAGS)
        push hl
        rst NEXT_CHARACTER
        call expression_above
right_operand_read:
        pop de
        call apply_operator
        jr next_operator
expression_ended:
        rst THIS_CHARACTER
        ret

; Applies literal E, or its like for strings. D is FLAGS as the left operand left it.
apply_operator:
        ld a,e
        bit NUMERIC,d
        jr nz,apply_to_number
        cp F_AND
        jr z,apply_string_and
        jp c,nonsense
        call need_string
        add a,F_JOIN-F_ADD
        cp F_JOIN
        jr nz,apply_for_number
apply_for_string:
        call apply
mark_string:
        res NUMERIC,(iy+IY_FLAGS)
        ret
apply_string_and:
        call need_number
        ld a,F_STRING_AND
        jr apply_for_string

apply_to_number:
        call need_number
apply_for_number:
        call apply
mark_number:
        set NUMERIC,(iy+IY_FLAGS)
        ret

apply:  call only_if_running
        ld b,a
        rst CALCULATE
        db F_BY_B,F_END
        ret
