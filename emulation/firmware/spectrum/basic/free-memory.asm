; USR 7962, which BASIC's programs ask how much memory is free. That counts the machine's stack.

; Returns that may be on the stack, and how many more bytes go with each than in Sinclair's ROM.
deeper_places:
        entry 4,right_operand_read
        entry 6,argument_read
        entry 6,brackets_read
        entry 4,item_read
        entry 4,condition_read
DEEPER_COUNT    equ ($-deeper_places)/3

; Gives 65536 less the free memory in BC.
memory_used:
        ld bc,0
        call check_room
        push hl
        ld hl,0
        add hl,sp
next_stack_word:
        inc hl
        inc hl
        ld de,(ERR_SP)
        call is_here
        pop bc
        ret nc
        push hl
        push bc
        call read_word
        call extra_depth
        pop hl
        or a
        sbc hl,bc
        ex (sp),hl
        jr next_stack_word

; Gives in BC how many more bytes go with the word in HL.
extra_depth:
        ex de,hl
        ld hl,deeper_places
        ld b,DEEPER_COUNT
try_place:
        ld c,(hl)
        inc hl
        push hl
        call read_word
        call is_here
        pop hl
        inc hl
        inc hl
        jr z,depth_known
        djnz try_place
        ld c,b
depth_known:
        ld b,0
        ret
