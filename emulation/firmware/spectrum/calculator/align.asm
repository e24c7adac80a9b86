; Lines up two numbers that are to be added.

; Shifts the first fraction, and rounds it, to suit the second's exponent.
align_first:
        ld a,c
        sub b
        ret z
        inc b
        djnz first_is_not_zero
clear_first:
        call clear_half
clear_half:
        ld hl,0
        exx
        ret
first_is_not_zero:
        cp 33
        jr nc,clear_first
        ld b,a
        exx
        bit 7,b
        jr z,low_word_ready
        ld a,h                          ; a negative one is a bit less, so that its half rounds down
        or l
        dec hl
        jr nz,low_word_ready
        exx
        dec hl
        exx
low_word_ready:
        exx
align_bit:
        or a
        call halve_fraction
        djnz align_bit
        jp carry_into_fraction
