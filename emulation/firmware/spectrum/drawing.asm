; Points and lines. X is in C. Y is in B, and counts up from just above the lower screen.

TOP_Y           equ 175

; They are in the calculator's last memory, since curves use the others.
STRAIGHT_STEP   equ MEMBOT+5*VALUE_SIZE ; each is a step in x and one in y
DIAGONAL_STEP   equ STRAIGHT_STEP+2

; Gives the address of a point's byte in HL, and in A its place there, from the left.
address_of_point:
        ld a,TOP_Y
address_below:                          ; the top row's y is in A
        sub b
        jp c,out_of_range
        ld b,a

; The same, where B counts down from the top. Its bits ttrrrlll go to 010ttlll rrrxxxxx.
address_of_pixel:
        ld a,b
        and %11000000
        rrca
        rrca
        rrca
        ld h,a
        ld a,b
        and %00000111
        or h
        or high SCREEN
        ld h,a
        ld a,c
        and %11111000
        ld l,a
        ld a,b
        rrca
        rrca
        rrca
        and %00000111
        or l
        rrca
        rrca
        rrca
        ld l,a
        ld a,c
        and %00000111
        ret

; Gives a point's address in HL, and its bit in E.
find_point:
        call address_of_point
        ld b,a
        inc b
        ld e,%00000001
find_bit:
        rrc e
        djnz find_bit
        ret

; Puts 1 on the calculator's stack if the point is ink, and otherwise 0.
point:  call find_point
        ld a,(hl)
        and e
        jp z,ROM_STACK_A
        ld a,1
        jp ROM_STACK_A

plot:   ld (COORDS),bc
        call find_point
        call style_masks
        ld a,(hl)
        and b
        xor c
        cpl
        ld b,e
        call merge
        jp colour_cell

; Draws on from the last point, by C across and B up. E and D are their signs, 1 or -1.
draw_line:
        ld (DIAGONAL_STEP),de
        ld a,c
        cp b
        jr nc,wide_line
        ld e,0
        ld h,b
        ld l,c
        jr line_measured
wide_line:
        or a
        ret z
        ld d,0
        ld h,c
        ld l,b
line_measured:
        ld (STRAIGHT_STEP),de           ; H is the longer side, and L the shorter
        ld b,h
        ld a,h
        srl a
line_step:
        add a,l
        jr c,step_diagonally
        ld de,(STRAIGHT_STEP)
        cp h
        jr c,take_step
step_diagonally:
        sub h
        ld de,(DIAGONAL_STEP)
take_step:
        push af
        push bc
        push hl
        ld bc,(COORDS)
        ld a,b
        add a,d
        ld b,a
        ld a,c
        add a,e
        ld c,a
        rra                             ; a step left carries, and one right does not,
        xor e                           ; unless it leaves the screen
        jp m,out_of_range
        call plot
        pop hl
        pop bc
        pop af
        djnz line_step
        ret
