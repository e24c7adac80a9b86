; Trigonometry. None of it uses the memories. As with powers, the order of the steps decides the
; last bit.

; The sine of what the angle lacks of a right angle.
cosine: call fold_angle
        push af
        rst CALCULATE
        db F_ABS,F_ONE,F_SUBTRACT,F_END
        pop af
        call nc,negate
        jr sine_of_quarters

sine:   call fold_angle
sine_of_quarters:
        ld hl,sine_terms

; Replaces w by w times the series at HL, in 2*w*w-1.
odd_series:
        push hl
        rst CALCULATE
        db F_DUP,F_DUP,F_MULTIPLY,F_DUP,F_ADD,F_ONE,F_SUBTRACT,F_END
        pop hl
        call sum_series
        jp multiply_values

; F_FOLD. Memory 0 says whether the cosine is negative.
fold_literal:
        call fold_angle
        call push_carry
        rst CALCULATE
        db F_STORE,F_DROP,F_END
        ret

; Replaces an angle by the one with the same sine that is within a quarter of a turn of zero,
; counted in such quarters. Returns carry if its cosine was negative.
fold_angle:
        rst CALCULATE
        long_number $7E,$22,$F9,$83,$6E         ; 1/(2*PI)
        db F_MULTIPLY,F_DUP,F_HALF,F_ADD,F_INT,F_SUBTRACT,F_DUP,F_ADD,F_DUP,F_ADD,F_END
        call sign_of_top
        push af
        rst CALCULATE
        db F_DUP,F_ABS,F_ONE,F_SUBTRACT,F_DUP,F_POSITIVE,F_END
        call pop_sign
        jr nz,reflect_angle
        pop af
        call drop_value
        or a
        ret
reflect_angle:
        rst CALCULATE
        db F_SWAP,F_DROP,F_ONE,F_SUBTRACT,F_END
        pop af
        call nc,negate
        scf
        ret

tangent:
        rst CALCULATE
        db F_DUP,F_SIN,F_SWAP,F_COS,F_DIVIDE,F_END
        ret

; From 1 up in size, it is a right angle plus the arctangent of -1/x.
arctangent:
        call make_float
        call sign_of_top
        ld a,(hl)
        push af
        cp BIAS+1
        jr nc,steep_arctangent
        pop af
gentle_arctangent:
        ld hl,arctangent_terms
        jr odd_series
steep_arctangent:
        rst CALCULATE
        db F_ONE,F_NEGATE,F_SWAP,F_DIVIDE,F_END
        call gentle_arctangent
        rst CALCULATE
        db F_HALF_PI,F_END
        pop af
        call c,negate
        jp add_values

; Half of the angle has the tangent x/(1+SQR (1-x*x)).
arcsine:
        rst CALCULATE
        db F_DUP,F_DUP,F_MULTIPLY,F_ONE,F_SUBTRACT,F_NEGATE,F_SQR,F_ONE,F_ADD,F_DIVIDE,F_ATN
        db F_DUP,F_ADD,F_END
        ret

arccosine:
        rst CALCULATE
        db F_ASN,F_HALF_PI,F_SUBTRACT,F_NEGATE,F_END
        ret
