; Flipside's firmware for the 48K Spectrum: what machine code asks of Sinclair's ROM, at the
; addresses where it expects to find it, and enough BASIC to run a tape's loader.
;
; A program may come in only at a label that starts with ROM_. Anywhere else, Sinclair's ROM has
; other code than ours, so the machine stops and says what was wanted.
;
; An instruction labelled read_for_ reads wherever a program has asked, so it is checked as the
; program's own are.
;
; The routines lie in the gaps between those addresses. None of them needs IY.

        include "names.asm"
        include "entries.asm"

        org $0095
        include "keywords.asm"

        org $0205
        include "key-tables.asm"

        org $0610
        include "keyboard.asm"
        include "beeper.asm"
        include "tape.asm"
        include "numbers.asm"

        org $1610
        include "basic/run.asm"
        include "basic/statements.asm"
        include "basic/print.asm"

        org $2540
        include "channels.asm"
        include "print.asm"
        include "position.asm"
        include "screen.asm"
        include "colours.asm"
        include "drawing.asm"

        org $2E00
        include "basic/expressions.asm"
        include "basic/load.asm"

        org $3400
        include "start.asm"
        include "reports.asm"

; Games point I here, to have a table of interrupt vectors that are all $FFFF.
        org $386E
        ds FONT-$,$FF

        include "font.asm"
