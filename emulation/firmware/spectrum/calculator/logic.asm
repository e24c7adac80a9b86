; OR and AND.

either: call pop_sign
        ret z
        call drop_value
        scf
        jp push_carry

both:   call pop_sign
        ret nz
        call drop_value
        jp push_zero

string_if:
        call pop_sign
        ret nz
        call pop_five
        ld bc,0
        jp push_five
