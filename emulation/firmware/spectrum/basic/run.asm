; Runs statements, or checks them. When the program ends it returns, to the address at ERR_SP.

NO_JUMP         equ $FF
COMMAND_LINE    equ -2                  ; stands for the line number of a typed command

; Goes to statement NSPPC of line NEWPPC. Statement 0 is the first of whichever line comes next.
take_jump:
        ld hl,(NEWPPC)
jump_to_line:
        bit 7,h
        jr nz,jump_to_command
        call find_line
        ld a,(NSPPC)
        jr z,run_line
        or a
        jp nz,statement_lost
        jr run_line

; Leaves the rest of the line, from within a statement.
leave_line:
        pop hl
next_line:
        ld hl,(NXTLIN)
        xor a

; From statement A of the line at HL.
run_line:
        push af
        call open_line
        jr nc,enter_line
        pop af
        ret

jump_to_command:
        ld a,(NSPPC)
        or a                            ; then it was a GO TO, to no line
        jp z,statement_lost
run_command:
        push af
        call read_line_number
        ld bc,(WORKSP)
        dec bc                          ; the END_MARK after the command
        rst THIS_CHARACTER
        dec hl
        ld de,COMMAND_LINE
enter_line:
        ld (PPC),de
        ld (NXTLIN),bc
        ld (iy+NSPPC-ERR_NR),NO_JUMP
        pop af
        sub 1
        adc a,0
        ld (SUBPPC),a
        jr z,run_statement
        ld b,a
pass_statement:
        inc hl
        call skip_statement
        cp ENTER
        jr z,line_is_spent
        djnz pass_statement

; HL is just before the statement.
run_statement:
        call skip_character
        inc (iy+SUBPPC-ERR_NR)
        cp ENTER
        jr z,next_line
        cp ':'
        jr z,run_statement
        ld c,a
        call clear_workspace
        rst NEXT_CHARACTER
        ld hl,ROM_STMT_RET
        push hl
        jp start_statement

line_is_spent:
        djnz lost
        jr next_line
lost:   jp statement_lost

; The port is read only once the interrupt has seen Space, so the machine's typist is not misled.
end_statement:
        ld a,(HELD_KEY)
        cp ' '
        scf
        call z,test_break
        jp nc,program_broken
after_statement:
        bit 7,(iy+NSPPC-ERR_NR)
        jp z,take_jump
        call at_end
        jp nz,nonsense
        cp ENTER
        jr nz,run_statement
        jp next_line

do_if:  call number
condition_read:
        ld a,TOK_THEN
        call expect
        call is_running
        call nz,pop_sign
        jr nz,condition_holds
        call is_running
        jp nz,leave_line
condition_holds:
        pop hl
        rst THIS_CHARACTER
        dec hl
        jr run_statement
