; Gets a number ready for printing.

LARGE_EXPONENT  equ BIAS+28

; Scales a positive number that is about to be printed, if it is large or less than 1. Takes its
; exponent in A, and gives there the power of ten that was taken out. How this rounds decides a
; last figure that is close to a half.
bring_near_one:
        cp BIAS+1
        jr c,enlarge
        cp LARGE_EXPONENT
        ld c,0
        jr c,is_near_one
        call truncate
        call top_value
        ld a,(hl)
        sub BIAS
        call tens_in_twos
        sub FIGURES-1
        push af
        ld b,F_DIVIDE
        call scale_by_tens
        pop bc
        ld c,b
is_near_one:
        ld a,c
        ret

enlarge:
        sub BIAS-2
        call tens_in_twos
        push af
        ld b,F_MULTIPLY
        call scale_by_tens
        call top_value
        bit 7,(hl)
        jr nz,enlarged
        rst CALCULATE                   ; only 32 bits after the point count
        db F_HALF,F_ADD,F_HALF,F_SUBTRACT,F_END
enlarged:
        pop af
        neg
        ret

; Gives in A the size of the whole power of ten that is at most 2 to the signed power A.
tens_in_twos:
        ld e,a
        rla
        sbc a,a
        ld d,a
        ld c,a
        call push_complement
        rst CALCULATE
        long_number $7F,$1A,$20,$9A,$85         ; LN 2/LN 10
        db F_MULTIPLY,F_INT,F_END
        jp pop_if_byte
