; Signed bytes, on their way off the stack.

; Takes two bytes. The top one's size goes to B and its sign, 1 or -1, to D; the other's to C and E.
pop_pair:
        call pop_signed
        ld b,a
        push bc
        call pop_signed
        ld e,c
        pop bc
        ld d,c
        ld c,a
        ret

; Gives the size in A and the sign in C.
pop_signed:
        call pop_if_byte
        jp c,out_of_range
        ld c,1
        ret z
        ld c,-1
        ret
