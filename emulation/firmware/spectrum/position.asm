; The print position of the screen in use, in BC, and its address, in HL.

; Keeps A.
fetch_position:
        ld hl,TV_FLAG
        bit 0,(hl)
        ld bc,(S_POSN)
        ld hl,(DF_CC)
        ret z
        ld bc,(SPOSNL)
        ld hl,(DF_CCL)
        ret

new_row:
        ld c,FIRST_COLUMN
        call make_room
        dec b

; Moves to BC. The lower screen counts its rows from its own top.
set_position:
        push bc
        call is_lower
        jr nc,row_known
        ld a,(DF_SZ)
        add a,b
        sub TOP_ROW
        ld b,a
row_known:
        call ROM_CL_ADDR
        pop bc
        ld a,l
        add a,FIRST_COLUMN
        sub c
        ld l,a
store_position:
        push de
        ld de,DF_CC-S_POSN              ; each screen's address lies as far before its position
        push hl
        ld hl,S_POSN
        call is_lower
        jr nc,position_known
        ld (ECHO_E),bc
        ld hl,SPOSNL
position_known:
        ld (hl),c
        inc hl
        ld (hl),b
        add hl,de
        pop de
        ld (hl),d
        dec hl
        ld (hl),e
        ex de,hl
        pop de
        ret

; Returns carry if printing goes to the lower screen.
is_lower:
        ld a,(TV_FLAG)
        rrca
        ret

; As in Sinclair's ROM, it never steps back into the top row, but does step off it.
step_left:
        inc c
        ld a,FIRST_COLUMN
        cp c
        jr nc,set_position
        ld c,a
        ld a,b
        cp TOP_ROW-1
        jr z,set_position
        inc b
        ld c,2
        jr set_position

; AT row A, column D.
move_to:
        cp ROWS-1
        jp nc,out_of_range
        neg
        add a,TOP_ROW
        ld b,a
        ld a,d
        cp COLUMNS
        jp nc,out_of_range
        ld a,FIRST_COLUMN
        sub d
        ld c,a
        call is_lower
        jr c,grow_lower
        ld a,(DF_SZ)
        cp b
        jp nc,out_of_screen
        jr set_position

; Moves to BC, and scrolls first if that is below the last row.
make_room:
        call is_lower
        jr c,grow_lower
        ld a,(DF_SZ)
        cp b
        jr c,set_position
        jp nz,out_of_screen
        push bc
        ld hl,SCR_CT
        dec (hl)
        call z,ask_to_scroll
        call ROM_CL_SC_ALL
        pop bc
        ld a,(DF_SZ)                    ; which the question may have shrunk
        inc a
        ld b,a
        push bc
        call ROM_CL_ADDR                ; this row has come up from the lower screen,
        call address_of_attribute
        ld de,ATTRIBUTES+(ROWS-1)*COLUMNS       ; so it trades colours with the new one
        ld b,COLUMNS
trade_colour:
        ld c,(hl)
        ld a,(de)
        ld (hl),a
        ld a,c
        ld (de),a
        inc hl
        inc de
        djnz trade_colour
        pop bc
        jp set_position

; The lower screen grows upward until it holds row B, and pushes the upper one when they meet.
grow_lower:
        ld a,b
        cp 2
        jp c,out_of_screen
        ld hl,DF_SZ
        add a,(hl)
        cp TOP_ROW+1
        jp nc,set_position
        push bc
        ld b,(hl)
        inc (hl)
        ld a,(S_POSN+1)
        dec a
        cp (hl)
        jr nc,scroll_lower
        add a,2
        ld (S_POSN+1),a
        ld b,a
        call ROM_CL_ADDR
        ld a,(S_POSN)
        neg
        add a,FIRST_COLUMN
        add a,l
        ld l,a
        ld (DF_CC),hl
        ld b,ROWS-1
scroll_lower:
        call scroll
        pop bc
        jr grow_lower
