; Finding files. A file on tape is two blocks: a header, and its data.

HEADER_FLAG     equ $00
DATA_FLAG       equ $FF
PROGRAM_FILE    equ 0
NUMBERS_FILE    equ 1
CHARACTERS_FILE equ 2
CODE_FILE       equ 3
NAME_SIZE       equ 10
HEADER_SIZE     equ 17

HEADER          equ GLYPH+CELL_LINES    ; the kind of file
FILE_NAME       equ HEADER+1
FILE_LENGTH     equ HEADER+11
FILE_START      equ HEADER+13           ; an address, or the line to run
FILE_VARIABLES  equ HEADER+15           ; where a program's variables begin

; Reads headers, and shows each, until one is of kind A and has the name that is on the stack. An
; empty name matches any.
find_file:
        push af
        call pop_five
        pop af
        ld b,a
next_header:
        push bc
        push de
        call read_header
        pop de
        pop bc
        ld a,(HEADER)
        cp b
        jr nz,next_header
        push bc
        push de
        ld a,c
        or a
        call nz,compare_file_name
        pop de
        pop bc
        jr nz,next_header
        ld a,ENTER
        jp print

; Returns Z if the header has this name, once that is padded with spaces.
compare_file_name:
        ld hl,FILE_NAME
        ld b,NAME_SIZE
compare_letter:
        ld a,' '
        inc c
        dec c
        jr z,letter_known
        ld a,(de)
        inc de
        dec c
letter_known:
        cp (hl)
        ret nz
        inc hl
        djnz compare_letter
        ret

read_header:
        ld ix,HEADER
        ld de,HEADER_SIZE
        ld a,HEADER_FLAG
        scf
        call load_bytes
        jr nc,read_header
        ld a,(HEADER)
        cp CODE_FILE+1
        jr nc,read_header
        ld a,UPPER_STREAM
        call open_stream
        ld a,3                          ; so that these lines never ask to scroll
        ld (SCR_CT),a
        ld a,(HEADER)
        inc a
        ld de,tape_texts
        call print_message
        ld de,FILE_NAME
        ld bc,NAME_SIZE
        jp print_string
