; Reads a number's characters from CH_ADD, and puts it on the stack. The first is in A.
;
; The order of the arithmetic decides the last bit: .5 has to come out a bit less than 1/2.

read_number:
        cp TOK_BIN
        jp z,read_binary
        cp '.'
        jr nz,read_whole_part
        call push_zero
        rst NEXT_CHARACTER
        call is_digit
        jp nc,nonsense
        jr read_fraction
read_whole_part:
        call read_digits
        cp '.'
        jr nz,read_exponent
        rst NEXT_CHARACTER
read_fraction:
        scf
        call push_carry
        rst THIS_CHARACTER
fraction_digit:
        call is_digit
        jr nc,fraction_read
        push af
        rst CALCULATE
        db F_TEN,F_DIVIDE,F_SWAP,F_OVER,F_END
        pop af
        call push_digit
        rst CALCULATE
        db F_MULTIPLY,F_ADD,F_SWAP,F_END
        rst NEXT_CHARACTER
        jr fraction_digit
fraction_read:
        call drop_value
read_exponent:
        or LOWER_CASE
        cp 'e'
        ret nz
        rst NEXT_CHARACTER
        ld b,F_DIVIDE
        cp '-'
        jr z,exponent_signed
        ld b,F_MULTIPLY
        cp '+'
        jr nz,exponent_follows
exponent_signed:
        rst NEXT_CHARACTER
exponent_follows:
        call is_digit
        jp nc,nonsense
        push bc
        call read_digits
        call pop_if_byte
        jp c,too_big
        pop bc
        jp scale_by_tens

; No space may come between these digits. Gives the character after them in A.
read_digits:
        push af
        call push_zero
        pop af
next_digit:
        call is_digit
        ret nc
        call push_digit
        rst CALCULATE
        db F_SWAP,F_TEN,F_MULTIPLY,F_ADD,F_END
        call step_character
        jr next_digit

push_digit:
        sub '0'
        jp push_byte

read_binary:
        ld bc,0
binary_digit:
        rst NEXT_CHARACTER
        sub '0'
        cp 2
        jp nc,push_number
        rra
        rl c
        rl b
        jr nc,binary_digit
        jp too_big
