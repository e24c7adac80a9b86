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
        include "pause.asm"

        org $02C2
        include "basic/text.asm"

        org $0336
        include "calculator/operations.asm"

        org $03B9
        include "scroll-question.asm"

        org $03FB
        include "calculator/multiply.asm"

        org $04C9
        include "basic/marker.asm"

        org $056F
        include "calculator/series.asm"

        org $05EA
        include "basic/note.asm"
        include "basic/resume.asm"
        include "tape.asm"

        org $0809
        include "calculator/coefficients.asm"
        include "calculator/stack.asm"

        org $0973
        include "basic/random.asm"

        org $0A26
        include "edges.asm"

        org $0ADF
        include "calculator/scale.asm"

        org $0B06
        include "calculator/remainder.asm"

        org $0B3C
        include "channels.asm"

        org $0BDE
        include "basic/tables.asm"

        org $0C15
        include "calculator/order.asm"

        org $0C3E
        include "basic/run.asm"
        include "first-values.asm"

        org $0D50
        include "calculator/pairs.asm"

        org $0D71
        include "basic/functions.asm"

        org $0DB2
        include "resume-waiting.asm"

        org $0DDC
        include "basic/pace.asm"

        org $0E03
        include "calculator/signs.asm"

        org $0E47
        include "numbers.asm"

        org $0EA1
        include "basic/chords.asm"

        org $0F2F
        include "calculator/truncate.asm"

        org $0F84
        include "basic/load.asm"
        include "basic/machine.asm"

        org $10AB
        include "basic/streams.asm"
        include "calculator/angles.asm"

        org $11BA
        include "basic/def-fn.asm"
        include "basic/headers.asm"

        org $12A5
        include "basic/merge.asm"

        org $1306
        include "basic/arrays.asm"

        org $1539
        include "basic/screen-functions.asm"

        org $162F
        include "calculator/logic.asm"

        org $1658
        include "basic/free-memory.asm"

        org $16DF
        include "calculator/powers.asm"

        org $1793
        include "basic/assign.asm"
        include "basic/memory.asm"

        org $19BB
        include "calculator/align.asm"

        org $1A33
        include "calculator/print-number.asm"
        include "calculator/read-number.asm"

        org $1B80
        include "multiply.asm"

        org $1BA1
        include "basic/statements.asm"

        org $1C8F
        include "calculator/machine.asm"

        org $1CB0
        include "colours.asm"
        include "screen.asm"

        org $1EBA
        include "glyphs.asm"

        org $1F1D
        include "basic/letters.asm"

        org $1F57
        include "basic/modes.asm"

        org $1FCB
        include "calculator/add.asm"

        org $203F
        include "basic/list.asm"
        include "calculator/floats.asm"
        include "start.asm"

        org $22E8
        include "basic/limited.asm"

        org $2330
        include "basic/data.asm"

        org $2397
        include "basic/prompt.asm"

        org $247D
        include "print-report.asm"

        org $24BD
        include "basic/val.asm"

        org $24FE
        include "basic/resume-operands.asm"

        org $2586
        include "basic/fn.asm"
        include "basic/graphics.asm"
        include "basic/jumps.asm"
        include "basic/loops.asm"
        include "calculator/digits.asm"
        include "calculator/near-one.asm"
        include "drawing.asm"
        include "print.asm"

        org $2AD0
        include "basic/print.asm"
        include "calculator/compare.asm"

        org $2BF4
        include "reports.asm"

        org $2C9E
        include "basic/lines.asm"

        org $2D82
        include "basic/emptying.asm"

        org $2DA5
        include "basic/resume-usr.asm"

        org $2DE6
        include "basic/input.asm"
        include "basic/operands.asm"
        include "position.asm"

        org $30AC
        include "basic/curves.asm"
        include "basic/dim.asm"
        include "basic/variables.asm"
        include "calculator/strings.asm"

        org $3368
        include "beeper.asm"

        org $33C6
        include "basic/editor.asm"
        include "basic/expressions.asm"
        include "basic/show.asm"
        include "basic/slices.asm"
        include "calculator/run.asm"
        include "keyboard.asm"

; Games point I here, to have a table of interrupt vectors that are all $FFFF.
        org $386E
        ds FONT-$,$FF

        include "font.asm"
