; For programs that take a number from the BASIC line that called them.

; Gives the next expression in BC, and takes 1 from A unless that is from 1 to HL. Keeps DE and HL.
number_within:
        push de
        push hl
        push af
        call number
        call is_running
        call nz,pop_number
        pop af
        pop hl
        push hl
        dec bc
        scf
        sbc hl,bc
        inc bc
        sbc a,0
        pop hl
        pop de
        ret

set_place:
        ld (CH_ADD),hl
        ret
