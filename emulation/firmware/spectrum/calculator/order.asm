; The order of strings.

; Takes two strings. Returns Z if they are the same, and carry if the first comes earlier.
order_strings:
        call pop_five
        push de
        push bc
        call pop_five
        pop hl
order_characters:
        ld a,b
        or c
        jr z,first_has_ended
        ld a,h
        or l
        jr z,second_has_ended
        dec hl
        dec bc
        ex (sp),hl
        ld a,(de)
        cp (hl)
        inc de
        inc hl
        ex (sp),hl
        jr z,order_characters
        pop hl
        ret
first_has_ended:
        sbc hl,bc
        scf
        pop hl
        ret
second_has_ended:
        inc a
        pop hl
        ret
