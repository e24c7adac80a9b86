{{ Flipside's own 32 by 15 text screen for VGA, with the methods of Parallax's VGA_Text. }}

CON
  cols       = 32
  rows       = 15
  screensize = cols * rows
  lastrow    = screensize - cols

  #2, PINS, MODE, SCREEN, COLOURS       ' Places among the parameters.
  #20, RATE, PARAMETERS

VAR
  long settings[PARAMETERS]
  word tiles[screensize]

OBJ
  driver : "VGA"
  text   : "flipside_text"
  digits : "flipside_digits"

PUB start(basepin) : okay
  setcolors(@palette)
  longmove(@settings, @usual, PARAMETERS)
  settings[PINS] := basepin | 7
  settings[SCREEN] := @tiles
  settings[COLOURS] := text.start(@tiles, cols, rows)
  settings[RATE] := clkfreq / 4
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

PUB setcolors(pairs) | shifted[4], index
'' Each colour is %RRGGBB, which has yet to make room for the sync pins.
  repeat index from 0 to 15
    shifted.byte[index] := byte[pairs][index] << 2
  text.set_colours(@shifted)

DAT
' Tall tiles, filling 512 by 480 at 60 Hz.
usual         long      0, 1, 0, %1000, 0, 0, cols, rows, 1, 1, 0, 0
              long      512, 10, 75, 43, 480, 11, 2, 31, 0
' Eight pairs of foreground and background.
palette       byte      %%333, %%001, %%330, %%110, %%202, %%000, %%111, %%333
              byte      %%033, %%011, %%020, %%232, %%100, %%311, %%033, %%003
