; The cores' benchmark. work.6502 does the same on the 6502.

FLAGS   equ $2000               ; 4,096 bytes: 0 for a prime
LIST    equ $3000               ; 256 bytes
RESULTS equ $3100
PRIMES  equ 0                   ; words, from IX
TOTAL   equ 2
ROUNDS  equ 8

        org 0
        ld sp,FLAGS
        ld ix,RESULTS
        call sieve
        call checksums
        call sort
        call products
done:   halt

; Counts the primes below 4,096.
sieve:  ld hl,FLAGS+2
_test:  ld a,(hl)
        or a
        jr nz,_on
        inc (ix+PRIMES)
        jr nz,_strike
        inc (ix+PRIMES+1)
_strike: call strike
_on:    inc hl
        bit 4,h
        jr z,_test
        ret

; Marks each multiple of the prime at HL with its low byte, made odd.
strike: push hl
        ld e,l
        ld d,h
        res 5,d
        ld c,l
        set 0,c
_mark:  add hl,de
        ld a,h
        cp HIGH LIST
        jr nc,_struck
        ld (hl),c
        jp _mark
_struck: pop hl
        ret

; Runs a CRC-16 over half the flags, and lists its low byte after every eight.
checksums:
        ld de,FLAGS
        ld hl,0
        ld iy,LIST
_byte:  ld a,(de)
        call add_to_crc
        inc de
        ld a,e
        and 7
        jr nz,_byte
        ld (iy+0),l
        inc iy
        bit 3,d
        jr z,_byte
        ret

add_to_crc:
        xor h
        ld h,a
        ld b,8
_crc:   add hl,hl
        jr nc,_clear
        ld a,h
        xor $10
        ld h,a
        ld a,l
        xor $21
        ld l,a
_clear: djnz _crc
        ret

; Sorts the list by insertion: finds an entry's place, then moves the rest up in one block.
sort:   ld de,LIST+1
_take:  ld a,(de)
        ld hl,LIST-1
_find:  inc hl
        cp (hl)
        jr z,_found
        jr nc,_find
_found: push de
        push af
        ex de,hl
        or a
        sbc hl,de
        ld b,h
        ld c,l
        add hl,de
        ex de,hl
        ld h,d
        ld l,e
        dec hl
        ld a,c
        or a
        jr z,_put
        lddr
_put:   pop af
        ld (de),a
        pop de
        inc e
        jr nz,_take
        ret

; Adds up each entry times each of the eight after it, going round at the end.
products:
        ld hl,LIST
        ld c,ROUNDS
_entry: push hl
        ld d,(hl)
        ld a,l
        add a,c
        ld l,a
        ld e,(hl)
        call multiply
        ld de,(RESULTS+TOTAL)
        add hl,de
        ld (RESULTS+TOTAL),hl
        pop hl
        inc l
        jr nz,_entry
        dec c
        jr nz,_entry
        ret

; Gives D times E in HL.
multiply:
        ld a,d
        ld hl,0
        ld d,h
        ld b,8
_bit:   add hl,hl
        rla
        jr nc,_skip
        add hl,de
_skip:  djnz _bit
        ret
