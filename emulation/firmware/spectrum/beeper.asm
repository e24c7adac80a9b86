; The beeper. The figures are T-states.

IS_HIGH         equ $80                 ; the ULA ignores this bit, which the sign flag can test

; Plays DE+1 waves, each half of which lasts 4*HL+118 T-states. Enables interrupts after.
beep:   di
        ld a,l
        cpl
        and 7
        ld c,a
        ld b,0
        ld ix,fine_delay
        add ix,bc                       ; HL's low three bits are so many NOPs
        ld b,3
beep_divide:
        srl h
        rr l
        djnz beep_divide
        inc hl                          ; and the rest are turns of the coarse delay
        call border_colour
        or MIC
        push af
        jr beep_edge
fine_delay:
        rept 7
        nop
        endm
coarse_delay:
        nop                             ; 32 a turn
        nop
        dec bc
        ld a,b
        or c
        jp nz,coarse_delay
beep_edge:
        pop af                          ; 10
        xor SPEAKER+IS_HIGH             ; 7
        out (PORT_ULA),a                ; 11
        push af                         ; 11
        ld b,h                          ; 4
        ld c,l                          ; 4
        jp m,beep_high                  ; 10
        ld a,d                          ; 4
        or e                            ; 4
        jr z,beep_done                  ; 7
        dec de                          ; 6
        jp (ix)                         ; 8
beep_high:
        push af                         ; 21, as long as the count takes in the other half
        pop af
        jp (ix)
beep_done:
        pop af
        ei
        ret
