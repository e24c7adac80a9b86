; What the keys give. Programs read the first table for themselves, so it is where they expect it.

EXTEND_CODE     equ 14                  ; both shifts

; By key number.
main_codes:
        db "BHY65TGV", "NJU74RFC", "MKI83EDX", EXTEND_CODE,"LO92WSZ", " ",ENTER,"P01QA"

; From A to Z. The high codes are keywords.
symbol_letters:
        db 226,"*?",205,200,204,203,"^",172,"-+=.,;",'"',199,"<",195,">",197,"/",201,"`",198,":"

; From 0 to 9.
symbol_digits:
        db "_!@#$%&'()"

; Delete, Edit, Caps Lock, True Video, Inverse Video, left, down, up, right and Graphics.
caps_digits:
        db 12,7,6,4,5,8,10,11,9,15
