; Flipside's firmware for the 48K Spectrum: what machine code asks of Sinclair's ROM, at the
; addresses where it expects to find it, and a BASIC that runs the same programs.
;
; A program may come in only at a label that starts with ROM_. Anywhere else, Sinclair's ROM has
; other code than ours, so the machine stops and says what was wanted.
;
; An instruction labelled read_for_ or jump_for_ goes wherever a program has asked, so it is checked
; as the program's own are.
;
; Each file lies in a gap between those addresses that it fits. Only BASIC needs IY.

        include "names.asm"
        include "calculator/literals.asm"
        include "entries.asm"

        org $0095
        include "keywords.asm"

        org $0205
        include "key-tables.asm"

        org $09A1
        include "tape-texts.asm"

        org $1391
        include "report-texts.asm"

        org $0291
        include "basic/random.asm"

        org $02C2
        include "first-values.asm"

        org $0336
        include "calculator/operations.asm"

        org $03FB
        include "basic/memory.asm"

        org $04C9
        include "basic/marker.asm"

        org $056F
        include "basic/modes.asm"

        org $05EA
        include "basic/slices.asm"
        include "drawing.asm"
        include "screen.asm"

        org $0809
        include "basic/editor.asm"
        include "basic/note.asm"

        org $0A26
        include "pause.asm"

        org $0ADF
        include "basic/emptying.asm"

        org $0B06
        include "basic/load.asm"

        org $0BDE
        include "resume-waiting.asm"

        org $0C15
        include "basic/resume-usr.asm"

        org $0C3E
        include "basic/merge.asm"
        include "calculator/strings.asm"

        org $0D50
        include "basic/letters.asm"

        org $0D71
        include "basic/val.asm"

        org $0DB2
        include "calculator/scale.asm"

        org $0DDC
        include "calculator/remainder.asm"

        org $0E03
        include "basic/functions.asm"

        org $0E47
        include "calculator/near-one.asm"

        org $0EA1
        include "basic/arrays.asm"

        org $0F2F
        include "basic/machine.asm"

        org $0F84
        include "basic/graphics.asm"
        include "calculator/floats.asm"

        org $10AB
        include "basic/streams.asm"
        include "calculator/compare.asm"

        org $11BA
        include "calculator/stack.asm"

        org $12A5
        include "basic/text.asm"

        org $1306
        include "basic/chords.asm"

        org $1539
        include "basic/screen-functions.asm"

        org $1658
        include "numbers.asm"

        org $16DF
        include "calculator/powers.asm"

        org $1793
        include "basic/curves.asm"
        include "basic/operands.asm"

        org $19BB
        include "basic/tables.asm"

        org $1A33
        include "basic/expressions.asm"
        include "calculator/coefficients.asm"

        org $1B80
        include "basic/limited.asm"

        org $1BA1
        include "basic/statements.asm"

        org $1C8F
        include "basic/pace.asm"

        org $1CB0
        include "calculator/multiply.asm"
        include "start.asm"

        org $1E6A
        include "edges.asm"

        org $1EBA
        include "calculator/truncate.asm"

        org $1F1D
        include "calculator/machine.asm"

        org $1F57
        include "basic/lines.asm"
        include "calculator/series.asm"

        org $203F
        include "basic/print.asm"
        include "calculator/print-number.asm"
        include "keyboard.asm"

        org $22E8
        include "multiply.asm"

        org $2330
        include "basic/data.asm"

        org $2397
        include "basic/prompt.asm"

        org $247D
        include "print-report.asm"

        org $2586
        include "basic/assign.asm"
        include "basic/loops.asm"
        include "basic/resume.asm"
        include "calculator/angles.asm"
        include "calculator/run.asm"
        include "position.asm"

        org $2AD0
        include "basic/headers.asm"
        include "basic/run.asm"

        org $2BF4
        include "reports.asm"

        org $2C9E
        include "basic/def-fn.asm"

        org $2DA5
        include "basic/resume-operands.asm"

        org $2DE6
        include "basic/input.asm"
        include "basic/variables.asm"
        include "calculator/digits.asm"
        include "calculator/read-number.asm"

        org $30AC
        include "basic/fn.asm"
        include "colours.asm"
        include "print.asm"

        org $3368
        include "beeper.asm"

        org $33C6
        include "basic/dim.asm"
        include "basic/jumps.asm"
        include "basic/list.asm"
        include "basic/show.asm"
        include "calculator/add.asm"
        include "channels.asm"
        include "tape.asm"

; Games point I here, to have a table of interrupt vectors that are all $FFFF.
        org $386E
        ds FONT-$,$FF

        include "font.asm"
