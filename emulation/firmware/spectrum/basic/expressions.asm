; Expressions, whose value comes back in BC. Every step has to be a whole number from 0 to 65535.

factors:
        routine '(',bracketed
        routine TOK_USR,usr
        routine TOK_PEEK,peek
        routine TOK_VAL,val
        routine TOK_CODE,code
        routine TOK_NOT,not_pi
        routine TOK_SGN,sgn_pi
        routine TOK_INT,int_pi
        db 0

expression:
        call product
next_term:
        ld a,'+'
        call accept
        jr z,add_term
        ld a,'-'
        call accept
        ret nz
        push bc
        call product
        pop hl
        or a
        sbc hl,bc
        jr term_done
add_term:
        push bc
        call product
        pop hl
        add hl,bc
term_done:
        call keep_result
        jr next_term

product:
        call factor
next_factor:
        ld a,'*'
        call accept
        ret nz
        push bc
        call factor
        pop de
        ld h,b
        ld l,c
        call multiply
        call keep_result
        jr next_factor

; Moves HL to BC, unless the carry says that it has overflowed.
keep_result:
        jp c,stop_for_basic
        ld b,h
        ld c,l
        ret

factor: ld hl,factors
        call find_routine
        jp z,ROM_JUMP_HL
        ld a,c
        cp TOK_BIN
        jr z,literal
        sub '0'
        cp 10
        jp nc,stop_for_basic

; The digits are only for show, and some loaders' are false. The value follows them.
literal:
        ld hl,(CH_ADD)
        ld a,NUMBER_MARK
        ld bc,0
        cpir
        push hl
        ld bc,NUMBER_SIZE
        add hl,bc
        ld (CH_ADD),hl
        pop hl
        jp read_number

bracketed:
        call expression
        ld a,')'
        jp expect

usr:    call factor
        ld h,b
        ld l,c
        call ROM_JUMP_HL
ROM_USR_DONE:
        ld iy,ERR_NR
        ret

peek:   call factor
read_for_peek:
        ld a,(bc)
small_number:
        ld c,a
        ld b,0
        ret

; These five are ways to write a number in fewer bytes.
code:   call string
        ld a,b
        or c
        ret z
        ld a,(de)
        jr small_number

not_pi: ld c,0
        jr of_pi
sgn_pi: ld c,1
        jr of_pi
int_pi: ld c,3
of_pi:  ld b,0
        ld a,TOK_PI
        jp expect

; Digits in quotes, perhaps with an exponent, as in VAL "3e4".
val:    ld a,'"'
        call expect
        call digits
        or 'a'-'A'
        cp 'e'
        jr nz,val_done
        call next_character
        push bc
        call digits
        ld a,c
        pop bc
scale_val:
        sub 1
        jr c,val_done
        push af
        xor a
        call append_digit
        pop af
        jr scale_val
val_done:
        ld a,'"'
        jp expect

; Reads digits into BC, and gives the character after them in A.
digits: ld bc,0
        call this_character
next_digit:
        cp '0'
        ret c
        cp '9'+1
        ret nc
        sub '0'
        call append_digit
        call next_character
        jr next_digit

; Ten times BC, plus A.
append_digit:
        push af
        ld h,b
        ld l,c
        ld de,10
        call multiply
        call keep_result
        pop af
        ld e,a
        add hl,de
        jp keep_result

; Reads text in quotes, and gives its address in DE and its length in BC.
string: call this_character
        cp '"'
        jp nz,stop_for_basic
        inc hl
        ld d,h
        ld e,l
        ld bc,0
        cpir
        ld (CH_ADD),hl
        scf
        sbc hl,de
        ld b,h
        ld c,l
        ret
