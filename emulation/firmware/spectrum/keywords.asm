; BASIC's keywords, each of which is one character, from FIRST_KEYWORD up.

TOK_SPECTRUM    equ 163                 ; and PLAY: a 128K's, in the place of two graphics
TOK_RND         equ 165
TOK_INKEY       equ 166
TOK_PI          equ 167
TOK_FN          equ 168
TOK_POINT       equ 169
TOK_SCREEN      equ 170
TOK_ATTR        equ 171
TOK_AT          equ 172
TOK_TAB         equ 173
TOK_VAL_STRING  equ 174
TOK_CODE        equ 175
TOK_USR         equ 192
TOK_NOT         equ 195
TOK_BIN         equ 196
TOK_OR          equ 197
TOK_AND         equ 198
TOK_AT_MOST     equ 199                 ; then >= and <>
TOK_LINE        equ 202
TOK_THEN        equ 203
TOK_TO          equ 204
TOK_STEP        equ 205
TOK_DEF_FN      equ 206
TOK_BEEP        equ 215
TOK_INK         equ 217
TOK_OVER        equ 222
TOK_STOP        equ 226
TOK_DATA        equ 228
TOK_GO_TO       equ 236
TOK_LOAD        equ 239
TOK_PAUSE       equ 242
TOK_NEXT        equ 243
TOK_RANDOMIZE   equ 249
TOK_IF          equ 250
TOK_CLS         equ 251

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
