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

        org $0291
        include "basic/random.asm"

        org $02C2
        include "basic/text.asm"

        org $0336
        include "basic/lines.asm"

        org $03B8
        include "print-report.asm"

        org $03FB
        include "calculator/multiply.asm"

        org $04C5
        include "basic/def-fn.asm"

        org $056F
        include "basic/modes.asm"

        org $05EA
        include "basic/editor.asm"
        include "basic/slices.asm"
        include "channels.asm"

        org $0809
        include "basic/curves.asm"
        include "calculator/powers.asm"

        org $0970
        include "calculator/operations.asm"

        org $09F7
        include "basic/marker.asm"

        org $0ADF
        include "calculator/scale.asm"

        org $0B06
        include "basic/load.asm"

        org $0BDE
        include "basic/tables.asm"

        org $0C0D
        include "basic/dim.asm"
        include "drawing.asm"

        org $0D50
        include "basic/letters.asm"

        org $0DB2
        include "basic/resume-usr.asm"

        org $0DDC
        include "multiply.asm"

        org $0E03
        include "basic/val.asm"

        org $0E47
        include "calculator/near-one.asm"

        org $0EA1
        include "basic/arrays.asm"

        org $0F2F
        include "basic/machine.asm"

        org $0F84
        include "basic/merge.asm"
        include "calculator/floats.asm"

        org $10AB
        include "basic/fn.asm"
        include "calculator/series.asm"

        org $11BA
        include "calculator/stack.asm"

        org $12A5
        include "basic/streams.asm"

        org $1306
        include "basic/headers.asm"
        include "basic/show.asm"
        include "calculator/coefficients.asm"
        include "screen.asm"

        org $1658
        include "numbers.asm"

        org $16DF
        include "basic/input.asm"
        include "report-texts.asm"

        org $1971
        include "beeper.asm"

        org $19BB
        include "edges.asm"

        org $19EB
        include "pause.asm"

        org $1A2B
        include "basic/jumps.asm"
        include "calculator/compare.asm"

        org $1BA1
        include "basic/assign.asm"

        org $1C8F
        include "calculator/machine.asm"

        org $1CB0
        include "basic/memory.asm"
        include "keyboard.asm"

        org $1F1D
        include "basic/pace.asm"

        org $1F57
        include "basic/loops.asm"

        org $203F
        include "basic/operands.asm"
        include "calculator/print-number.asm"
        include "calculator/run.asm"

        org $22E8
        include "calculator/remainder.asm"

        org $2330
        include "basic/data.asm"

        org $2397
        include "basic/statements.asm"

        org $24FE
        include "resume-waiting.asm"

        org $2586
        include "basic/graphics.asm"
        include "basic/prompt.asm"
        include "calculator/read-number.asm"
        include "first-values.asm"
        include "start.asm"
        include "tape.asm"

        org $2AB9
        include "basic/list.asm"
        include "calculator/digits.asm"

        org $2BF4
        include "reports.asm"

        org $2C9E
        include "basic/screen-functions.asm"

        org $2D3E
        include "basic/functions.asm"

        org $2D82
        include "basic/emptying.asm"

        org $2DE6
        include "basic/note.asm"
        include "basic/print.asm"
        include "basic/run.asm"
        include "calculator/strings.asm"

        org $30AC
        include "calculator/add.asm"
        include "calculator/angles.asm"
        include "position.asm"

        org $3368
        include "calculator/truncate.asm"

        org $33B7
        include "basic/chords.asm"
        include "basic/expressions.asm"
        include "basic/resume.asm"
        include "basic/variables.asm"
        include "colours.asm"
        include "print.asm"

; Games point I here, to have a table of interrupt vectors that are all $FFFF.
        org $386E
        ds FONT-$,$FF

        include "font.asm"
