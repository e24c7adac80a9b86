; What each report says, from 0 to 9 and then from A. Programs print these too, so the table is where
; they expect it.

report_texts:
        db LAST
        db "O",'K'+LAST
        db "NEXT without FO",'R'+LAST
        db "Variable not foun",'d'+LAST
        db "Subscript wron",'g'+LAST
        db "Out of memor",'y'+LAST
        db "Out of scree",'n'+LAST
        db "Number too bi",'g'+LAST
        db "RETURN without GOSU",'B'+LAST
        db "End of fil",'e'+LAST
        db "STOP statemen",'t'+LAST
        db "Invalid argumen",'t'+LAST
        db "Integer out of rang",'e'+LAST
        db "Nonsense in BASI",'C'+LAST
        db "BREAK - CONT repeat",'s'+LAST
        db "Out of DAT",'A'+LAST
        db "Invalid file nam",'e'+LAST
        db "No room for lin",'e'+LAST
        db "STOP in INPU",'T'+LAST
        db "FOR without NEX",'T'+LAST
        db "Invalid I/O devic",'e'+LAST
        db "Invalid colou",'r'+LAST
        db "BREAK into progra",'m'+LAST
        db "RAMTOP no goo",'d'+LAST
        db "Statement los",'t'+LAST
        db "Invalid strea",'m'+LAST
        db "FN without DE",'F'+LAST
        db "Parameter erro",'r'+LAST
        db "Tape loading erro",'r'+LAST
after_report:
        db ',',' '+LAST
