{{ A light chases round the two digits.
   Hold Enter to turn it back. }}

CON
  _clkmode = xtal1 + pll16x
  _xinfreq = 5_000_000

  SEGMENTS = $0FE0_01FF
  BUTTON = 11
  PLACES = 8
  TAIL   = 3
  STEPS_A_SECOND = 10

PUB main | head
  dira := SEGMENTS
  head := 0
  repeat
    show(head)
    waitcnt(clkfreq / STEPS_A_SECOND + cnt)
    if ina[BUTTON]
      head += PLACES - 1
    else
      head++
    head //= PLACES

PRI show(head) | lit, behind
  lit := 0
  repeat behind from 0 to TAIL - 1
    lit |= |< rim[(head + behind) // PLACES]
  outa := lit

DAT
' The outer segments' pins, clockwise.
rim     byte    23, 26, 27, 1, 3, 7, 8, 21
