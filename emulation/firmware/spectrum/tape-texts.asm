; What is said of a tape: a prompt, which only programs print, and then each kind of file.

tape_texts:
        db LAST
        db "Start tape, then press any key",'.'+LAST
        db ENTER,"Program:",' '+LAST
        db ENTER,"Number array:",' '+LAST
        db ENTER,"Character array:",' '+LAST
        db ENTER,"Bytes:",' '+LAST
