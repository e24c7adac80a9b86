; Powers, roots and logarithms. None of them uses the memories.
;
; Programs see how these round: with Sinclair's ROM, 3^2 is not quite 9. So a step that looks as if
; it could be left out or moved cannot be.

; The number is m*2^n, with m from 0.8 to 1.6.
logarithm:
        call make_float
        call sign_of_top
        jp z,invalid_argument
        jp c,invalid_argument
        ld a,(hl)
        ld (hl),BIAS
        push af
        rst CALCULATE
        db F_DUP
        long_number $80,$4C,$CC,$CC,$CD         ; 0.8
        db F_SUBTRACT,F_END
        call pop_sign
        pop bc
        jr z,double_mantissa
        jr nc,logarithm_split
double_mantissa:
        call top_value
        inc (hl)
        dec b
logarithm_split:
        push bc
        rst CALCULATE                           ; taking 1 all at once would lose a bit
        db F_HALF,F_SUBTRACT,F_HALF,F_SUBTRACT,F_DUP
        short_number $82,$20                    ; 2.5
        db F_MULTIPLY,F_HALF,F_SUBTRACT,F_END
        ld hl,logarithm_terms
        call sum_series
        call multiply_values
        pop af
        call push_byte
        rst CALCULATE
        short_number $88,$00                    ; BIAS
        db F_SUBTRACT
        long_number $80,$31,$72,$17,$F8         ; LN 2
        db F_MULTIPLY,F_ADD,F_END
        ret

square_root:
        call sign_of_top
        ret z
        rst CALCULATE
        db F_HALF,F_END

; A negative number has no powers.
power:  call swap_values
        call sign_of_top
        jr z,power_of_zero
        call logarithm
        call multiply_values

; 2 to the power n+w, where n is whole and goes into the exponent.
exponential:
        rst CALCULATE
        long_number $81,$38,$AA,$3B,$29         ; 1/LN 2
        db F_MULTIPLY,F_DUP,F_INT,F_SWAP,F_OVER,F_SUBTRACT,F_DUP,F_ADD,F_ONE,F_SUBTRACT,F_END
        ld hl,exponential_terms
        call sum_series
        call swap_values
        call sign_of_top
        push af
        call pop_if_byte
        jr nc,scale_known
        ld c,$FF
scale_known:
        call top_value
        pop af
        ld a,(hl)
        jr c,scale_down
        add a,c
        jp c,too_big
        ld (hl),a
        ret
scale_down:
        sub c
        ld (hl),a
        jr z,vanish
        ret nc
vanish: call drop_value
        jp push_zero

power_of_zero:
        call drop_value
        call sign_of_top
        jp c,too_big
        jp is_zero
