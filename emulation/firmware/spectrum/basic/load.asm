; LOAD. A file on tape is two blocks: a header, and its data.

HEADER_FLAG     equ $00
DATA_FLAG       equ $FF
PROGRAM_FILE    equ 0
CODE_FILE       equ 3
NAME_SIZE       equ 10
HEADER_SIZE     equ 17

HEADER          equ GLYPH+CELL_LINES    ; the kind of file
FILE_NAME       equ HEADER+1
FILE_LENGTH     equ HEADER+11
FILE_START      equ HEADER+13           ; an address, or the line to run
FILE_VARIABLES  equ HEADER+15           ; where a program's variables begin

do_load:
        call string
        ld a,TOK_SCREEN
        call accept
        ld hl,SCREEN
        jr z,load_code_at
        ld a,TOK_CODE
        call accept
        jr nz,load_program
        call at_end
        jr z,load_code
        push de
        push bc
        call expression
        push bc
        ld a,','
        call accept
        call z,expression               ; the most to load, which the header says anyway
        pop hl
        pop bc
        pop de
load_code_at:
        push hl
        ld a,CODE_FILE
        call find_file
        pop ix
        jr load_data
load_code:
        ld a,CODE_FILE
        call find_file
        ld ix,(FILE_START)
load_data:
        ld de,(FILE_LENGTH)
        ld a,DATA_FLAG
        scf
        call load_bytes
        ret c
        jp loading_error

; Loads the program whose name is the BC characters at DE. There is no way to type RUN, so one
; that names no line to start at runs from its first.
load_program:
        ld a,PROGRAM_FILE
        call find_file
        ld de,(PROG)
        ld hl,(FILE_VARIABLES)
        add hl,de
        ld (VARS),hl
        ld hl,(FILE_LENGTH)
        add hl,de
        jp c,out_of_memory
        push hl
        ld bc,STACK_ROOM
        add hl,bc
        jp c,out_of_memory
        sbc hl,sp
        jp nc,out_of_memory
        pop hl
        call end_variables
        ld ix,(PROG)
        call load_data
        ld bc,(FILE_START)
        ld a,b
        cp $40
        jp c,go_to_line
        ld bc,0
        jp go_to_line

; Reads headers, and shows each, until one is of kind A and has the name of C characters at DE.
; An empty name matches any.
find_file:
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
        call nz,compare_name
        pop de
        pop bc
        jr nz,next_header
        jp print_enter

; Returns Z if the header has this name, once that is padded with spaces.
compare_name:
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
        call print_enter
        ld a,(HEADER)
        ld de,file_kinds
        call print_message
        ld de,FILE_NAME
        ld bc,NAME_SIZE
        jp print_string

file_kinds:
        db LAST
        db "Program:",' '+LAST
        db "Number array:",' '+LAST
        db "Character array:",' '+LAST
        db "Bytes:",' '+LAST
