; Switching on, and the two things that the machine may ask for next.

FIRST_UDGS      equ $FF58
UDG_COUNT       equ 21
STACK_END_MARK  equ $3E
USR_SHADOW_HL   equ $2758
RUNNING_FLAGS   equ %11001100           ; a program is running, and keys give letters

; RAM is all zeros.
switch_on:
        ld sp,FIRST_UDGS
        ld hl,first_values
set_first_value:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ldi
        ldi
        ld a,l
        cp low first_streams
        jr nz,set_first_value
        ld de,STRMS
        ld bc,first_channels-first_streams
        ldir
        ld de,CHANNELS
        ld bc,channels_end-first_channels
        ldir
        ex de,hl
        ld (PROG),hl
        ld (VARS),hl
        call end_variables
        ld hl,FONT+('A'-' ')*CELL_LINES
        ld de,FIRST_UDGS
        ld bc,UDG_COUNT*CELL_LINES
        ldir
        ld a,WHITE
        call set_border
        call ROM_CLS
        ld a,high (FONT+$200)
        ld i,a
        ld iy,ERR_NR
        im 1
switched_on:

; LOAD ""
load_tape:
        ld hl,(RAMTOP)
        call move_stack
        ei
        ld bc,0
        jp load_program

; CLEAR HL: RANDOMIZE USR BC
run_code:
        call move_stack
        ld a,UPPER_STREAM
        call open_stream
        exx
        ld hl,USR_SHADOW_HL
        exx
        ld hl,ROM_STACK_BC              ; as Sinclair's USR leaves it
        ld a,c
        push bc
        ei
        ret

; Makes HL the last byte that BASIC may use, and starts an empty stack below it.
move_stack:
        pop de
        ld (RAMTOP),hl
        ld (hl),STACK_END_MARK
        dec hl
        ld sp,hl
        ld hl,ROM_MAIN_4
        push hl
        ld (ERR_SP),sp
        ex de,hl
        jp (hl)

; Ends the variables at HL. An empty command and the calculator's stack follow them.
end_variables:
        ld d,h
        ld e,l
        inc hl
        ld (E_LINE),hl
        ld hl,empty_lists
        ldi
        ldi
        ldi
        ld (STKEND),de
        ld (STKBOT),de
        ld (WORKSP),de
        ret

empty_lists:
        db END_MARK,ENTER,END_MARK

; An address, and the two bytes that go there.
first_values:
        dw KSTATE,NO_KEY
        dw HELD_KEY,NO_KEY
        dw LAST_K,35*256+ENTER          ; and REPDEL
        dw REPPER,5
        dw CHARS,FONT-' '*CELL_LINES
        dw RASP,64
        dw ERR_NR,RUNNING_FLAGS*256+NO_ERROR
        dw SUBPPC,1
        dw CHANS,CHANNELS
        dw MEM,MEMBOT
        dw UDG,FIRST_UDGS
        dw ATTR_P,WHITE*8
        dw RAMTOP,FIRST_UDGS-1
        dw P_RAMT,$FFFF

; Streams -3 to 3.
first_streams:
        dw 1,6,11,1,1,6,16

first_channels:
        dw ROM_PRINT_OUT,ROM_KEY_INPUT
        db 'K'
        dw ROM_PRINT_OUT,ROM_REPORT_J
        db 'S'
        dw stop_for_basic,ROM_REPORT_J
        db 'R'
        dw ROM_PRINT_OUT,ROM_REPORT_J
        db 'P'
        db END_MARK
channels_end:
