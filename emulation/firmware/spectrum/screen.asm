; Clearing and scrolling. Rows are counted up from 1, at the bottom.

LOWER_ROWS      equ 2

; Clears everything to the permanent colours, and opens the upper screen.
clear_all:
        ld hl,0
        ld (COORDS),hl
        ld a,UPPER_STREAM
        call open_stream
        call restore_output
        ld a,1
        ld (SCR_CT),a
        ld b,ROWS
        call clear_rows
        jr home

; Clears the lower screen, shrinks it to two rows, and opens it.
clear_lower:
        ld hl,TV_FLAG
        res 0,(hl)
        ld hl,DF_SZ
        ld b,(hl)
        ld a,LOWER_ROWS
        ld (hl),a
        cp b
        call c,clear_rows
        ld a,LOWER_STREAM
        call open_stream
        call restore_output
        ld b,LOWER_ROWS
        call clear_rows
        ld b,TOP_ROW-1
home:   call set_position
        xor a                           ; programs that forget to choose a stream open this one
        ret

; Moves the bottom B rows up by one, and clears the last.
scroll: ld a,b
        cp ROWS
        jr nc,row_scrolled              ; the top row has nowhere to go
        push bc
        inc b
        call ROM_CL_ADDR
        push hl
        dec b
        call ROM_CL_ADDR
        pop de
        ld a,CELL_LINES
scroll_line:
        call copy_line
        inc h
        inc d
        dec a
        jr nz,scroll_line
        dec h
        dec d
        call address_of_attribute
        ex de,hl
        call address_of_attribute
        ex de,hl
        call copy_line
        pop bc
row_scrolled:
        djnz scroll
        inc b

; Clears the bottom B rows, to the colours of the screen in use. Gives FIRST_COLUMN in C.
clear_rows:
        push bc
clear_row:
        call ROM_CL_ADDR
        ld c,CELL_LINES
        xor a
clear_line:
        call fill_line
        inc h
        dec c
        jr nz,clear_line
        dec h
        call address_of_attribute
        call is_lower
        ld a,(ATTR_P)
        jr nc,colour_row
        ld a,(BORDCR)
colour_row:
        call fill_line
        djnz clear_row
        pop bc
        ld c,FIRST_COLUMN
        ret

; Fills a line at HL with A.
fill_line:
        push bc
        push hl
        ld b,COLUMNS
fill_byte:
        ld (hl),a
        inc l
        djnz fill_byte
        pop hl
        pop bc
        ret

; Copies a line from HL to DE.
copy_line:
        push hl
        push de
        ld bc,COLUMNS
        ldir
        pop de
        pop hl
        ret

; Gives in HL the address of row A, where 0 is the top, and the row in D.
address_of_row:
        ld d,a
        and %00011000
        or high SCREEN
        ld h,a
        ld a,d
        and %00000111
        rrca
        rrca
        rrca
        ld l,a
        ld a,h
        ret

; From the address of a cell's pixels in HL to that of its attribute.
address_of_attribute:
        ld a,h
        and %00011000
        rrca
        rrca
        rrca
        or high ATTRIBUTES
        ld h,a
        ret
