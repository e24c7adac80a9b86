; Any statement of a snapshot can be begun again while its operands are being worked out.

; What Sinclair's ROM has on its stack then, counting bytes down from ERR_SP.
GATHERING       equ $1B52               ; at 4
ASSIGNING       equ $1C52               ; at 4, in LET
EVALUATING      equ $1C5D               ; and at 8

; Returns Z if it was so.
is_gathering:
        ld bc,-4
        ld de,GATHERING
        call is_on_stack
        ret z
        ld de,ASSIGNING
        call is_on_stack
        ret nz
        ld c,-8
        ld de,EVALUATING
        call is_on_stack
        ret

; What lies below the snapshot's stack pointer is stale, and does not count.
is_on_stack:
        ld hl,(ERR_SP)
        add hl,bc
        push hl
        rept 6                          ; for two returns and this push
        dec hl
        endm
        or a
        sbc hl,sp
        pop hl
        ret c
        call read_word
        jp is_here
