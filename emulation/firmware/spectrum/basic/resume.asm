; Goes on from a snapshot that was taken inside Sinclair's ROM, where the system variables say all
; that is needed: in the editor, or in a statement that can be begun again.

; What Sinclair's ROM leaves at ERR_SP.
EDITOR_HANDLER  equ $107F
INPUT_HANDLER   equ $213A
FROM_PROMPT     equ $12B4               ; under the editor's, if it is taking a command
REPORT_SHOWN    equ 5                   ; a bit of TV_FLAG

repeatable_statements:
        db TOK_IF,TOK_GO_TO,TOK_PAUSE,TOK_BEEP,TOK_CLS
REPEATABLE_COUNT equ $-repeatable_statements

resume: di
        ld iy,ERR_NR
        call is_gathering
        ex af,af'
        ld sp,(ERR_SP)
        ld de,EDITOR_HANDLER
        call unwind
        jr nz,resume_statement
        bit INPUTTING,(iy+IY_FLAGX)
        jr nz,resume_input
        pop hl
        ld de,FROM_PROMPT
        call is_here
        jp nz,stop_for_snapshot
        ei
        bit REPORT_SHOWN,(iy+TV_FLAG-ERR_NR)
        jp nz,await_command
        ld hl,ROM_MAIN_4
        push hl
        ld (ERR_SP),sp
        jp edit_command

resume_input:
        ld sp,(ERR_SP)
        ld de,INPUT_HANDLER
        call unwind
        jr repeat_statement

resume_statement:
        ld sp,(ERR_SP)
        call find_current
        ld bc,(CH_ADD)                  ; it has to be within the statement, from DE to HL
        push hl
        sbc hl,bc
        jr c,cannot_resume
        ex de,hl
        call next_visible
        push hl
        scf
        sbc hl,bc
        jr nc,cannot_resume
        ld hl,repeatable_statements
        ld bc,REPEATABLE_COUNT
        cpir
        jr z,statement_is_repeatable
        ex af,af'
        jr nz,cannot_resume
statement_is_repeatable:
        pop hl
        pop de
check_for_effects:
        ld a,(hl)
        cp TOK_USR
        jr z,cannot_resume
        cp TOK_RND
        jr z,cannot_resume
        cp TOK_FN
        jr z,cannot_resume
        inc hl
        call is_here
        jr nz,check_for_effects
repeat_statement:
        ld sp,(ERR_SP)
        set RUNNING,(iy+IY_FLAGS)
        ei
        ld bc,(PPC)
        ld a,(SUBPPC)
        call set_jump
        jp take_jump
cannot_resume:
        jp stop_for_snapshot

; Gives the end of the statement that was running in HL, and the byte before it in DE.
find_current:
        ld hl,(E_LINE)
        dec hl
        bit 7,(iy+PPC+1-ERR_NR)
        jr nz,current_line_found
        ld hl,(PPC)
        call find_line
        jr nz,cannot_resume
        call open_line
current_line_found:
        ld b,(iy+SUBPPC-ERR_NR)
pass_to_current:
        ld d,h
        ld e,l
        inc hl
        call skip_statement
        dec b
        ret z
        cp ENTER
        jr nz,pass_to_current
        jr cannot_resume

; If the handler on top of the stack is DE, takes it off, and restores ERR_SP from under it.
; Returns Z if so.
unwind: ld hl,(ERR_SP)
        call read_word
        call is_here
        ret nz
        pop bc
        pop hl
        pop hl
        ld (ERR_SP),hl
        push bc
        ret
