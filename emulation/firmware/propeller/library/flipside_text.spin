{{ The text screen behind TV_Text and VGA_Text: tiles of the ROM's font, in eight pairs of colours.

   Two characters share each tile, one in each bit of its pixels. So each pair of colours has two
   colour sets, and each shows one of the two. }}

CON
  FONT     = $8000 >> 6
  SPACE    = FONT + " "
  TAB_STOP = 8

  CLEAR = $00, HOME = $01, BACKSPACE = $08, TAB = $09
  SET_X = $0A, SET_Y = $0B, SET_COLOUR = $0C, NEW_LINE = $0D

VAR
  long screen, columns, rows
  long x, y, colour
  long command                          ' One that waits for its operand, or 0.
  long sets[16]

PUB start(tiles, across, down)
'' Gives the address of the colour sets.
  longmove(@screen, @tiles, 3)
  out(CLEAR)
  return @sets

PUB set_colours(pairs) | pair, fore, back
  repeat pair from 0 to 7
    fore := byte[pairs++]
    back := byte[pairs++]
    sets[2 * pair] := (fore << 8 | back) * $0001_0001
    sets[2 * pair + 1] := (fore << 16 | back) * $0000_0101

PUB str(text)
  repeat while byte[text]
    out(byte[text++])

PUB out(character)
  case command~
    SET_X: x := character // columns
    SET_Y: y := character // rows
    SET_COLOUR: colour := character & 7
    other:
      case character
        " "..$FF: print(character)
        CLEAR:
          wordfill(screen, SPACE, columns * rows)
          x := y := 0
        HOME: x := y := 0
        BACKSPACE: x := (x - 1) #> 0
        TAB:
          repeat
            print(" ")
          while x // TAB_STOP
        SET_X..SET_COLOUR: command := character
        NEW_LINE: next_row
        other: print(character)

PRI print(character)
  word[screen][y * columns + x] := (colour << 1 | character & 1) << 10 + FONT + character & $FE
  if ++x == columns
    next_row

PRI next_row | kept
  x := 0
  if y < rows - 1
    y++
  else
    kept := columns * (rows - 1)
    wordmove(screen, screen + 2 * columns, kept)
    wordfill(screen + 2 * kept, SPACE, columns)
