; The calculator's instructions, which Sinclair calls literals. They follow RST CALCULATE, up to
; F_END, and work on a stack of five-byte values.
;
; A whole number within 65535 of zero may be small: 0, its sign (0 or $FF), its two bytes in two's
; complement, and 0. Any number may be an exponent and four bytes of fraction, highest first, whose
; top bit gives way to the sign. A string is a spare byte, its address and its length.

VALUE_SIZE      equ 5
BIAS            equ $80                 ; the exponent from a half up to 1
WORD_EXPONENT   equ BIAS+16             ; the fraction's first two bytes are the number
WHOLE_EXPONENT  equ BIAS+32             ; all four are
SIGN            equ $80

F_JUMP_IF       equ $00                 ; a distance follows, counted from its own byte
F_SWAP          equ $01
F_DROP          equ $02
F_SUBTRACT      equ $03
F_MULTIPLY      equ $04
F_DIVIDE        equ $05
F_POWER         equ $06
F_OR            equ $07
F_AND           equ $08
F_AT_MOST       equ $09                 ; B has to hold a comparison's literal too
F_AT_LEAST      equ $0A
F_UNEQUAL       equ $0B
F_GREATER       equ $0C
F_LESS          equ $0D
F_EQUAL         equ $0E
F_ADD           equ $0F
F_STRING_AND    equ $10                 ; then the comparisons, and joining, of strings
F_JOIN          equ $17
F_VAL_STRING    equ $18
F_USR_STRING    equ $19
F_READ_STREAM   equ $1A
F_NEGATE        equ $1B
F_CODE          equ $1C                 ; from here to F_NOT they are in their keywords' order
F_SIN           equ $1F
F_COS           equ $20
F_ASN           equ $22
F_ATN           equ $24
F_LN            equ $25
F_EXP           equ $26
F_INT           equ $27
F_SQR           equ $28
F_SGN           equ $29
F_ABS           equ $2A
F_USR           equ $2D
F_STR           equ $2E
F_NOT           equ $30
F_DUP           equ $31
F_NUMBER        equ $34                 ; a packed number follows
F_COUNT         equ $35                 ; like DJNZ, on the B that came in
F_NEGATIVE      equ $36
F_POSITIVE      equ $37
F_END           equ $38
F_FOLD          equ $39                 ; an angle, into quarters of a turn from -1 to 1
F_TRUNCATE      equ $3A
F_BY_B          equ $3B                 ; the literal that was in B
F_FLOAT         equ $3D
F_OVER          equ $3E                 ; this one is not Sinclair's: a b becomes a b a
F_SERIES        equ $80                 ; plus the count of the packed coefficients that follow
F_ZERO          equ $A0
F_ONE           equ $A1
F_HALF          equ $A2
F_HALF_PI       equ $A3
F_TEN           equ $A4
F_STORE         equ $C0                 ; plus a memory's number; the value stays on the stack
F_RECALL        equ $E0

; An F_NUMBER with one byte of fraction, or with four.
PACKED_BIAS     equ $50

short_number macro exponent,fraction
        db F_NUMBER,exponent-PACKED_BIAS,fraction
        endm

long_number macro exponent,first,second,third,fourth
        db F_NUMBER,$C0+exponent-PACKED_BIAS,first,second,third,fourth
        endm

jump_if macro target
        db F_JUMP_IF
        db low (target-$)
        endm
