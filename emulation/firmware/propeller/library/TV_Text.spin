{{ Flipside's own 40 by 13 text screen for a television, with the methods of Parallax's TV_Text. }}

CON
  cols       = 40
  rows       = 13
  screensize = cols * rows
  lastrow    = screensize - cols

  #2, PINS, MODE, SCREEN, COLOURS       ' Places among the parameters.
  #14, PARAMETERS

VAR
  long settings[PARAMETERS]
  word tiles[screensize]

OBJ
  driver : "TV"
  text   : "flipside_text"
  digits : "flipside_digits"

PUB start(basepin) : okay
  setcolors(@palette)
  longmove(@settings, @usual, PARAMETERS)
  settings[PINS] := (basepin & $38) << 1 | (basepin & 4 <> 0) & %0101
  settings[SCREEN] := @tiles
  settings[COLOURS] := text.start(@tiles, cols, rows)
  return driver.start(@settings)

PUB stop
  driver.stop

PUB out(character)
  text.out(character)

PUB str(characters)
  text.str(characters)

PUB dec(value)
  text.str(digits.decimal(value))

PUB hex(value, count)
  text.str(digits.bits(value, count, 4))

PUB bin(value, count)
  text.str(digits.bits(value, count, 1))

PUB setcolors(pairs)
  text.set_colours(pairs)

DAT
' Interlaced NTSC with tall tiles, at four ticks to a pixel.
usual         long      0, 1, 0, %10010, 0, 0, cols, rows, 4, 1, 0, 0, 0, 0
' Eight pairs of foreground and background.
palette       byte      $07, $0A, $07, $BB, $9E, $9B, $04, $07, $3D, $3B, $6B, $6E, $BB, $CE, $3C, $0A
