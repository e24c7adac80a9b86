; Scales by a power of ten.

; Multiplies or divides the top number, as the literal in B says, by 10 to the power A.
scale_by_tens:
        push af
        push bc
        ld a,10
        call push_byte
        pop bc
        pop af
next_power_bit:
        srl a
        push af
        push bc
        jr nc,power_bit_done
        rst CALCULATE
        db F_SWAP,F_OVER,F_BY_B,F_SWAP,F_END
power_bit_done:
        pop bc
        pop af
        jp z,drop_value
        push af
        push bc
        rst CALCULATE
        db F_DUP,F_MULTIPLY,F_END
        pop bc
        pop af
        jr next_power_bit
