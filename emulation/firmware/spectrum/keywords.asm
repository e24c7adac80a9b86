; BASIC's keywords, each of which is one character, from FIRST_KEYWORD up.

TOK_PI          equ 167
TOK_SCREEN      equ 170
TOK_AT          equ 172
TOK_TAB         equ 173
TOK_CODE        equ 175
TOK_VAL         equ 176
TOK_INT         equ 186
TOK_SGN         equ 188
TOK_PEEK        equ 190
TOK_USR         equ 192
TOK_CHR         equ 194
TOK_NOT         equ 195
TOK_BIN         equ 196
TOK_OR          equ 197
TOK_INK         equ 217
TOK_OVER        equ 222
TOK_OUT         equ 223
TOK_STOP        equ 226
TOK_BORDER      equ 231
TOK_REM         equ 234
TOK_GO_TO       equ 236
TOK_LOAD        equ 239
TOK_LET         equ 241
TOK_PAUSE       equ 242
TOK_POKE        equ 244
TOK_PRINT       equ 245
TOK_RUN         equ 247
TOK_RANDOMIZE   equ 249
TOK_CLS         equ 251
TOK_CLEAR       equ 253

keywords:
        db '?'+LAST
        db "RN",'D'+LAST, "INKEY",'$'+LAST, "P",'I'+LAST, "F",'N'+LAST
        db "POIN",'T'+LAST, "SCREEN",'$'+LAST, "ATT",'R'+LAST, "A",'T'+LAST
        db "TA",'B'+LAST, "VAL",'$'+LAST, "COD",'E'+LAST, "VA",'L'+LAST
        db "LE",'N'+LAST, "SI",'N'+LAST, "CO",'S'+LAST, "TA",'N'+LAST
        db "AS",'N'+LAST, "AC",'S'+LAST, "AT",'N'+LAST, "L",'N'+LAST
        db "EX",'P'+LAST, "IN",'T'+LAST, "SQ",'R'+LAST, "SG",'N'+LAST
        db "AB",'S'+LAST, "PEE",'K'+LAST, "I",'N'+LAST, "US",'R'+LAST
        db "STR",'$'+LAST, "CHR",'$'+LAST, "NO",'T'+LAST, "BI",'N'+LAST
        db "O",'R'+LAST, "AN",'D'+LAST, "<",'='+LAST, ">",'='+LAST
        db "<",'>'+LAST, "LIN",'E'+LAST, "THE",'N'+LAST, "T",'O'+LAST
        db "STE",'P'+LAST, "DEF F",'N'+LAST, "CA",'T'+LAST, "FORMA",'T'+LAST
        db "MOV",'E'+LAST, "ERAS",'E'+LAST, "OPEN ",'#'+LAST, "CLOSE ",'#'+LAST
        db "MERG",'E'+LAST, "VERIF",'Y'+LAST, "BEE",'P'+LAST, "CIRCL",'E'+LAST
        db "IN",'K'+LAST, "PAPE",'R'+LAST, "FLAS",'H'+LAST, "BRIGH",'T'+LAST
        db "INVERS",'E'+LAST, "OVE",'R'+LAST, "OU",'T'+LAST, "LPRIN",'T'+LAST
        db "LLIS",'T'+LAST, "STO",'P'+LAST, "REA",'D'+LAST, "DAT",'A'+LAST
        db "RESTOR",'E'+LAST, "NE",'W'+LAST, "BORDE",'R'+LAST, "CONTINU",'E'+LAST
        db "DI",'M'+LAST, "RE",'M'+LAST, "FO",'R'+LAST, "GO T",'O'+LAST
        db "GO SU",'B'+LAST, "INPU",'T'+LAST, "LOA",'D'+LAST, "LIS",'T'+LAST
        db "LE",'T'+LAST, "PAUS",'E'+LAST, "NEX",'T'+LAST, "POK",'E'+LAST
        db "PRIN",'T'+LAST, "PLO",'T'+LAST, "RU",'N'+LAST, "SAV",'E'+LAST
        db "RANDOMIZ",'E'+LAST, "I",'F'+LAST, "CL",'S'+LAST, "DRA",'W'+LAST
        db "CLEA",'R'+LAST, "RETUR",'N'+LAST, "COP",'Y'+LAST
