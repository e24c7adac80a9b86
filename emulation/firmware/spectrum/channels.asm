; Streams and channels. A channel is the address of its output, that of its input, and a letter.
; Programs add their own, or change where the screen's output goes.

; Makes stream A's channel the current one.
open_stream:
        sub LOWER_STREAM
        cp 16-LOWER_STREAM
        jp nc,invalid_stream
        add a,a
        ld e,a
        ld d,0
        ld hl,STRMS
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld a,d
        or e
        jp z,invalid_stream
        ld hl,(CHANS)
        add hl,de
        dec hl

; The same for the channel at HL.
open_channel:
        ld (CURCHL),hl
        ld de,4
        add hl,de
        ld a,(hl)
        ld hl,TV_FLAG
        cp 'S'
        jr z,open_upper
        cp 'P'
        jp z,stop_for_printer
        cp 'K'
        ret nz
        set 0,(hl)
        ld hl,FLAGS
        res NEW_KEY,(hl)
        jp use_permanent_colours
open_upper:
        res 0,(hl)
        jp use_permanent_colours

; Sends A to the current channel. Keeps BC, DE and HL.
print:  push hl
        ld hl,(CURCHL)
call_channel:
        push de
        push bc
        ld e,(hl)
        inc hl
        ld d,(hl)
        ex de,hl
        call ROM_JUMP_HL
ROM_CHANNEL_DONE:
        pop bc
        pop de
        pop hl
        ret

; Returns carry and a character in A, if the current channel has one.
input:  push hl
        ld hl,(CURCHL)
        inc hl
        inc hl
        jr call_channel

wait_for_input:
        call input
        jr nc,wait_for_input
        ret

; Sends the current channel's output to the screen, or to the routine at DE.
restore_output:
        ld de,ROM_PRINT_OUT
redirect_output:
        ld hl,(CURCHL)
        ld (hl),e
        inc hl
        ld (hl),d
        ret

; Prints BC characters from DE.
print_string:
        ld a,b
        or c
        dec bc
        ret z
read_for_string:
        ld a,(de)
        inc de
        call print
        jr print_string

print_programs_message:
        ex de,hl
read_for_message:
        bit 7,(hl)                      ; only so that the machine sees where the table is,
        jr z,table_seen                 ; and that what is there matters
table_seen:
        ex de,hl

; Prints message A of the table at DE, which starts with a byte that has LAST set.
print_message:
        call find_message
print_to_last:
        ld a,(de)
        and LAST-1
        call print
        ld a,(de)
        inc de
        rlca
        jr nc,print_to_last
        ret

find_message:
        push bc
        ld b,a
        inc b
skip_message:
        ld a,(de)
        inc de
        rlca
        jr nc,skip_message
        djnz skip_message
        pop bc
        ret
