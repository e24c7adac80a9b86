; Prints whole numbers from 0 to 65535.

NO_PADDING      equ $FF

; Prints BC.
print_number:
        push de
        push hl
        ld h,b
        ld l,c
        ld e,NO_PADDING
        ld bc,-10000
        call print_digit
        jr print_four_digits

; Prints BC, which is meant to be below 10000. The line of a typed command, -2, is shown as 0.
print_line_number:
        push de
        push hl
        ld hl,0
        ld e,NO_PADDING
        bit 7,b
        jr nz,print_four_digits
        add hl,bc
        jr print_four_digits

; Prints the number at HL, whose high byte comes first, in four columns. Leaves HL at its second.
print_padded_number:
        push de
        ld e,' '
        ld a,(hl)
        inc hl
        push hl
        ld l,(hl)
        ld h,a
print_four_digits:
        ld bc,-1000
        call print_digit
        ld bc,-100
        call print_digit
        ld bc,-10
        call print_digit
        ld a,l
        call ROM_OUT_CODE
        pop hl
        pop de
        ret

; Prints how often -BC goes into HL, and leaves the rest there. E stands for a zero.
print_digit:
        ld a,'0'-1
count_digit:
        inc a
        add hl,bc
        jr c,count_digit
        sbc hl,bc
        cp '0'
        jr z,print_zero
        ld e,'0'
        jp print
print_zero:
        ld a,e
        or a
        ret m
        jp print
