; Runs the literals that follow RST CALCULATE. Gives the top value's address in HL and the end of
; the stack in DE. Keeps IX, HL' and AF'.

MEMORY_BITS     equ %00011111

calculate:
        ld hl,BREG
        ld a,(hl)                       ; a function may itself calculate
        ld (hl),b
        pop hl
        push af
        exx
        push hl
        exx
next_literal:
        ld a,(hl)
        inc hl
        push hl
        call operate
        pop hl
        jr next_literal

end_calculation:
        pop de
        pop de
        exx
        pop hl
        exx
        pop af
        ld (BREG),a
        push de
        jp top_value

operate_by_b:
        ld a,(BREG)
operate:
        cp F_OVER+1
        ld hl,operations
        jp c,jump_by_table
        cp F_STORE
        jr nc,use_memory
        sub F_SERIES+1
        cp F_ZERO-F_SERIES-1
        inc a
        jp c,series_literal
        sub F_ZERO-F_SERIES
        cp F_TEN+1-F_ZERO
        jp nc,stop_for_calculator
        ld hl,constants
        call index_values
        jp push_value

use_memory:
        cp F_RECALL
        push af
        and MEMORY_BITS
        ld hl,(MEM)
        call index_values
        pop af
        jp nc,push_value
        push hl
        call top_value
        pop de
        jp copy_value

; Moves HL on by A values.
index_values:
        ld c,a
        add a,a
        add a,a
        add a,c
        ld c,a
        ld b,0
        add hl,bc
        ret

; These take over from the loop, because they move its place among the literals.
count_and_jump:
        ld hl,BREG
        dec (hl)
        jr jump_unless_zero
jump_if_true:
        call drop_value
        inc hl
        inc hl
        ld a,(hl)                       ; the low byte of the 0 or 1 that a test leaves
jump_always:
        or a
jump_unless_zero:
        pop hl
        pop hl
        ld de,1
        jr z,jump_by
        ld a,(hl)
        ld e,a
        rla
        sbc a,a
        ld d,a
jump_by:
        add hl,de
        jr next_literal

push_packed:
        pop hl
        pop hl
        call unpack
        jp next_literal

; Puts the packed number at HL on the stack, and moves HL past it. Its first byte is the count of
; the fraction's bytes, less 1, in two bits, and then the exponent in six. If those are 0 the
; exponent has a byte of its own.
unpack: push hl
        call push_zero
        call top_value
        ex de,hl
        pop hl
        ld a,(hl)
        rlca
        rlca
        and %00000011
        inc a
        ld c,a
        ld b,0
        ld a,(hl)
        inc hl
        and %00111111
        jr nz,exponent_unpacked
        ld a,(hl)
        inc hl
exponent_unpacked:
        add a,PACKED_BIAS
        ld (de),a
        inc de
        ldir
        ret

constants:
        db 0,0,0,0,0
        db 0,0,1,0,0
        db BIAS,0,0,0,0
        db $81,$49,$0F,$DA,$A2
        db 0,0,10,0,0
