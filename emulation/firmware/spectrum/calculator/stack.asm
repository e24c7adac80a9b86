; The calculator's stack, and whole numbers on their way to and from it.

; Gives the top value's address in HL, and the end of the stack in DE. Keeps the rest.
top_value:
        ld hl,(STKEND)
value_before:
        ld d,h
        ld e,l
        rept VALUE_SIZE
        dec hl
        endm
        ret

drop_value:
        call top_value
        ld (STKEND),hl
        ret

copy_second:
        call top_value
        call value_before
        jr push_value
duplicate:
        call top_value

; Puts the value at HL on the stack, and moves HL past it.
push_value:
        ld de,(STKEND)
        call copy_value
        ld (STKEND),de
        ret

; Takes the top value to HL, and gives the address after it in DE.
pop_value:
        push hl
        call drop_value
        pop de
copy_value:
        ld bc,VALUE_SIZE
        ldir
        ret

swap_values:
        call top_value
        call value_before
        ld b,VALUE_SIZE
swap_byte:
        ld c,(hl)
        ld a,(de)
        ld (hl),a
        ld a,c
        ld (de),a
        inc hl
        inc de
        djnz swap_byte
        ret

push_carry:
        sbc a,a
        neg
        jr push_byte
push_zero:
        xor a
push_byte:
        ld c,a
        ld b,0
push_number:
        ld d,b
        ld e,c
        ld c,0

; Puts DE on the stack, with the sign C, which is 0 or $FF.
push_small:
        ld a,d
        or e
        jr nz,small_signed
        ld c,a
small_signed:
        call apply_sign
push_complement:
        ld a,c
        ld c,d
        ld d,e
        ld e,a
        xor a
        ld b,a

; Puts A, E, D, C and B on the stack: for a string, its address is DE and its length BC.
push_five:
        ld hl,(STKEND)
        ld (hl),a
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        ld (STKEND),hl
        ret

pop_five:
        call drop_value
        ld a,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        ret

; Gives the size of the small number at HL in DE, and its sign in C.
read_small:
        inc hl
        ld c,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
apply_sign:
        bit 7,c
        ret z
        xor a
        sub e
        ld e,a
        sbc a,a
        sub d
        ld d,a
        ret

; Takes a number, rounded, and gives its size in BC and the low byte of that in A. Returns carry
; if it does not fit, and NZ if it is negative.
pop_rounded:
        call top_value
        ld a,(hl)
        or a
        jr z,pop_whole
        rst CALCULATE
        db F_HALF,F_ADD,F_INT,F_END
pop_whole:
        call drop_value
        xor a
        sub (hl)
        push af
        push hl
        call read_small
        pop hl
        pop af
        bit 7,c
        ld b,d
        ld c,e
        ld a,e
        jp value_before

; The same for a byte.
pop_if_byte:
        call pop_rounded
        ret c
        push af
        inc b
        djnz not_a_byte
        pop af
        ret
not_a_byte:
        pop af
        scf
        ret

; These two refuse what is negative, or too large.
pop_byte:
        call pop_if_byte
        jr check_range
pop_number:
        call pop_rounded
check_range:
        jp c,out_of_range
        ret z
        jp out_of_range
