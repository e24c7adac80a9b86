; The statements, but for LOAD and PRINT. Each starts with its keyword in C.

STACK_ROOM      equ 80

routine macro character,address
        db character
        dw address
        endm

statements:
        routine TOK_LOAD,do_load
        routine TOK_RANDOMIZE,do_randomize
        routine TOK_CLEAR,do_clear
        routine TOK_REM,next_line
        routine TOK_POKE,do_poke
        routine TOK_BORDER,do_border
        routine TOK_CLS,ROM_CLS
        routine TOK_PRINT,do_print
        routine TOK_PAUSE,do_pause
        routine TOK_LET,do_let
        routine TOK_GO_TO,do_go_to
        routine TOK_RUN,do_run
        routine TOK_OUT,do_out
        routine TOK_STOP,stop_statement
        rept TOK_OVER+1-TOK_INK,colour,TOK_INK
        routine colour,do_colour
        endm
        db 0

do_randomize:
        call number_or_zero
        ld (SEED),bc
        ret nz
        ld hl,(FRAMES)
        ld (SEED),hl
        ret

do_clear:
        call number_or_zero
        jr nz,ramtop_chosen
        ld bc,(RAMTOP)
ramtop_chosen:
        push bc
        call clear_variables
        pop bc
        ld hl,(STKEND)
        ld de,STACK_ROOM
        add hl,de
        sbc hl,bc
        jp nc,bad_ramtop
        ld h,b
        ld l,c
        call move_stack
        jp end_statement

clear_variables:
        ld hl,(VARS)
        call end_variables
        jp ROM_CLS

do_run: call number_or_zero
        push bc
        call clear_variables
        pop bc
        jp go_to_line

do_go_to:
        call expression
        jp go_to_line

do_poke:
        call number_and_byte
        ld (bc),a
        ret

do_out: call number_and_byte
        out (c),a
        ret

do_border:
        call byte
        jp check_border

do_pause:
        call expression
        jp pause

; LET is here for the sake of LET a=USR n. Nothing can read a variable, so none is kept.
do_let: call this_character
        or 'a'-'A'
        sub 'a'
        cp 26
        jp nc,stop_for_basic
        call next_character
        cp '='
        jr nz,do_let
        call next_character
        jp expression

do_colour:
        ld hl,TV_FLAG
        res 0,(hl)
        call use_permanent_colours
        call colour_item
        jp keep_colours

; Acts on keyword C, from INK to OVER.
colour_item:
        push bc
        call byte
        pop bc
        ld d,a
        ld a,c
        sub TOK_INK-INK_CODE
        jp set_colour

; Gives an expression in BC, or 0 if there is none. Returns Z for 0.
number_or_zero:
        ld bc,0
        call at_end
        call nz,expression
        ld a,b
        or c
        ret

; Gives the first of two expressions in BC, and the second in A.
number_and_byte:
        call expression
        push bc
        ld a,','
        call expect
        call byte
        pop bc
        ret

byte:   call expression
        ld a,b
        or a
        jp nz,out_of_range
        ld a,c
        ret
