; Runs as much BASIC as a tape's loader uses. Anything more stops the machine, which says so.
;
; A line is its number, high byte first; its length; and its text, which ends with ENTER.

; Goes to the first line whose number is at least BC.
go_to_line:
        ld sp,(ERR_SP)
        ld hl,(PROG)
find_line:
        push hl
        call open_line
        ex de,hl
        or a
        sbc hl,bc
        pop hl
        jr nc,run_line
        ld hl,(NXTLIN)
        jr find_line

next_line:
        ld sp,(ERR_SP)
        ld hl,(NXTLIN)
run_line:
        call open_line
        ld (PPC),de
        xor a
        ld (SUBPPC),a
run_statement:
        ld hl,SUBPPC
        inc (hl)
        call at_end
        jr z,end_statement
        ld hl,statements
        call find_routine
        jp nz,stop_for_basic
        call ROM_JUMP_HL
end_statement:
        call at_end
        jp nz,stop_for_basic
        cp ENTER
        jr z,next_line
        call next_character
        jr run_statement

; Starts on the line at HL, and gives its number in DE. After the last, the program has ended.
open_line:
        ld a,(hl)
        cp $40                          ; the variables, whose first byte is never less
        jp nc,finish
        ld d,a
        inc hl
        ld e,(hl)
        inc hl
        push de
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld (CH_ADD),hl
        add hl,de
        ld (NXTLIN),hl
        pop de
        ret

; Looks for the next character in the table at HL: characters, each with its routine, and then 0.
; If it is there, takes it into C, and returns Z and the routine in HL.
find_routine:
        push hl
        call this_character
        pop hl
        ld c,a
try_routine:
        ld a,(hl)
        cp 1
        ret c
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        cp c
        jr nz,try_routine
        call next_character
        ex de,hl
        xor a
        ret

; Returns Z if the statement ends here.
at_end: call this_character
        cp ENTER
        ret z
        cp ':'
        ret

; Takes character A, which has to come next.
expect: call accept
        ret z
        jp stop_for_basic

; Takes character A and returns Z, if it comes next.
accept: push bc
        ld c,a
        call this_character
        cp c
        pop bc
        ret nz
        call next_character
        xor a
        ret

next_character:
        ld hl,(CH_ADD)
skip_character:
        inc hl
        ld (CH_ADD),hl

; Gives the next character that counts in A, and its address in HL. Spaces and colours do not.
this_character:
        ld hl,(CH_ADD)
        ld a,(hl)
        cp ENTER
        ret z
        cp ' '+1
        ret nc
        sub INK_CODE
        cp TAB_CODE+1-INK_CODE
        jr nc,skip_character
        inc hl
        cp AT_CODE-INK_CODE
        jr c,skip_character
        inc hl
        jr skip_character
