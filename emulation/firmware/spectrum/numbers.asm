; Whole numbers from 0 to 65535: on the calculator's stack, multiplied, and printed.
;
; A number takes five bytes. A small one is 0, its sign, its two bytes and 0. Any other is an
; exponent and four bytes of fraction, highest first, whose top bit gives way to the sign.

NUMBER_SIZE     equ 5
WORD_EXPONENT   equ $90                 ; the fraction's first two bytes are the number
NO_PADDING      equ 0

; Puts BC on the calculator's stack.
push_number:
        ld iy,ERR_NR                    ; programs that have used IY count on this
        ld hl,(STKEND)
        xor a
        ld (hl),a
        inc hl
        ld (hl),a
        inc hl
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        ld (hl),a
        inc hl
        ld (STKEND),hl
        ret

; Takes a number off it, into BC and its low byte into A. Returns Z and no carry.
pop_number:
        ld hl,(STKEND)
        ld bc,-NUMBER_SIZE
        add hl,bc
        ld (STKEND),hl

; The same for the number at HL.
read_number:
        ld a,(hl)
        inc hl
        or a
        jr nz,read_float
        or (hl)
        jp nz,stop_for_calculator
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        ld a,c
        ret
read_float:
        push af
        ld b,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld a,b
        and $80
        or (hl)
        inc hl
        or (hl)
        jp nz,stop_for_calculator
        set 7,b
        pop af
shift_float:
        cp WORD_EXPONENT
        jr z,float_read
        jp nc,stop_for_calculator
        inc a
        srl b
        rr c
        jr nc,shift_float
        jp stop_for_calculator
float_read:
        ld a,c
        ret

; Takes a number into A. Returns carry if it does not fit.
pop_if_byte:
        call pop_number
        inc b
        dec b
        ret z
        scf
        ret

pop_byte:
        call pop_if_byte
        ret nc
        jp out_of_range

; HL times DE, into HL. Returns carry if it does not fit.
multiply:
        push de
        push bc
        ld b,h
        ld c,l
        ld hl,0
multiply_bit:
        srl b                           ; from the lowest bit up, while DE doubles
        rr c
        jr nc,bit_multiplied
        add hl,de
        jr c,multiplied
bit_multiplied:
        ld a,b
        or c
        jr z,multiplied
        sla e
        rl d
        jr nc,multiply_bit
multiplied:
        pop bc
        pop de
        ret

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
        ret z
        jp print
