; Prints the top number, to eight figures.
;
; Its fraction is doubled into a row of decimal digits, which is then doubled or halved as the
; exponent says. C counts the digits before the decimal point.

FIGURES         equ 8
DIGIT_COUNT     equ 14
DIGITS          equ MEMBOT+3*VALUE_SIZE ; memories 3 to 5, which Sinclair's ROM spoils too
SMALLEST_PLAIN  equ 4                   ; zeros after the point, beyond which there is an E

print_value:
        call sign_of_top
        jr nc,print_size
        ld a,'-'
        rst PRINT
        call negate
        call sign_of_top
        jr nz,print_size
        call drop_value                 ; it was the small -65536
        ld hl,nonsense_size
        call push_value
print_size:
        call top_value
        ld a,(hl)
        or a
        jr nz,print_float
        call pop_number
        jp print_number

nonsense_size:
        db $02,$59,$C7,$DC,$ED          ; 1E-38

print_float:
        push af
        call bring_near_one
        push af
        call make_float
        call pop_five
        push af
        set 7,e
        ld h,e
        ld l,d
        ld d,c
        ld e,b
        call fraction_to_digits
        pop af
        call scale_digits
        call round_digits
        pop af
        add a,c
        ld c,a
        pop af
        push bc
        cp BIAS+1
        call c,push_zero                ; Sinclair's leaves this behind, so "a"+STR$ .5 is "0.5"
        pop bc
        ld hl,DIGITS
        ld a,c
        add a,SMALLEST_PLAIN
        cp SMALLEST_PLAIN+FIGURES+1
        jr c,print_plain
        push bc
        ld c,1
        call print_plain
        pop bc
        ld a,'E'
        rst PRINT
        ld a,'+'
        dec c
        jp p,exponent_sign_known
        xor a
        sub c
        ld c,a
        ld a,'-'
exponent_sign_known:
        rst PRINT
        ld b,0
        jp print_number

; Prints the B digits at HL, with the point after C of them. A tenth is 0.1, but a hundredth .01.
print_plain:
        ld a,c
        or a
        call z,print_figure
        jp m,print_point
whole_figure:
        ld a,c
        or a
        jr z,print_point
        call print_next_figure
        dec c
        jr whole_figure
print_point:
        inc b
        dec b
        ret z
        ld a,'.'
        rst PRINT
leading_zero:
        xor a
        cp c
        jr z,fraction_figure
        call print_figure
        inc c
        jr leading_zero
fraction_figure:
        call print_next_figure
        inc b
        djnz fraction_figure
        ret

; After the last there are zeros.
print_next_figure:
        ld a,b
        or a
        jr z,print_figure
        ld a,(hl)
        inc hl
        dec b
print_figure:
        call ROM_OUT_CODE
        xor a
        ret
