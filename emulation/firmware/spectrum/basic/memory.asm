; BASIC's memory. The program, the variables, the command, the workspace and the calculator's stack
; lie end to end, so when one grows all that is above it moves.

STACK_ROOM      equ 80
POINTER_COUNT   equ (STKEND-VARS)/2+1

; Makes sure that BC more bytes will fit. Gives what would be left, negated, in HL.
check_room:
        ld hl,(STKEND)
        add hl,bc
        jr c,no_room
        ld de,STACK_ROOM
        add hl,de
        jr c,no_room
        sbc hl,sp
        ret c
no_room:
        jp out_of_memory

; Adds BC bytes to the end of the workspace. Gives the first in DE and the last in HL.
reserve:
        call check_room
        ld hl,(STKEND)
        ld de,(STKBOT)
        push de
        push bc
        push hl
        add hl,bc
        ld (STKEND),hl
        ex (sp),hl
        call distance
        inc bc
        ex de,hl
        pop de
        lddr
        pop bc
        ex de,hl
        inc hl
        ld (STKBOT),hl
        dec hl
        pop de
        ret

; Makes room for BC bytes at HL. Gives the byte before them in HL, and the last of them in DE.
open_gap:
        push hl
        call check_room
        pop de
        ld hl,(STKEND)
        call shift_pointers
        call distance
        inc bc
        ex de,hl
        ld de,(STKEND)
        lddr
        ret

delete_entry:
        call measure_entry

; Takes out the BC bytes at HL. Keeps HL.
close_gap:
        ld d,h
        ld e,l
        add hl,bc
        ex de,hl
        jr close_span

; The same for those from DE up to HL.
close_between:
        ex de,hl
close_span:
        push hl
        push de
        call distance                   ; backward, so that it is negative
        call shift_pointers
        ld hl,(STKEND)
        call distance
        inc bc
        ex de,hl
        pop hl
        pop de
        push de
        ldir
        pop hl
        ret

; Adds BC to each of the system's pointers that is above DE. Keeps BC, DE and HL.
shift_pointers:
        push hl
        ld hl,VARS
        ld a,POINTER_COUNT
shift_pointer:
        push af
        ld a,e
        sub (hl)
        inc hl
        ld a,d
        sbc a,(hl)
        jr nc,pointer_shifted
        dec hl
        ld a,(hl)
        add a,c
        ld (hl),a
        inc hl
        ld a,(hl)
        adc a,b
        ld (hl),a
pointer_shifted:
        inc hl
        pop af
        dec a
        jr nz,shift_pointer
        pop hl
        ret

; Gives the size of the line or variable at HL in BC, and the next one in DE.
measure_entry:
        push hl
        ld a,(hl)
        cp FIRST_VARIABLE
        jr c,measure_line
        bit IS_PLAIN_NUMBER,a
        jr z,measure_counted
        ld bc,LOOP_SIZE
        cp LOOP_KIND
        jr nc,size_known
        ld c,VALUE_SIZE
        rla
        jr nc,size_known
measure_name:
        inc hl
        bit 7,(hl)
        jr z,measure_name
        jr size_known
measure_line:
        inc hl
measure_counted:
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
size_known:
        add hl,bc
        inc hl
        pop de

; Gives HL less DE in BC, with its flags, and swaps the two.
distance:
        or a
        sbc hl,de
        ld b,h
        ld c,l
        push af
        add hl,de
        pop af
        ex de,hl
        ret
