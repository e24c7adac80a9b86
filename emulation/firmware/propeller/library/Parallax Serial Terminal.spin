{{ Flipside's own terminal driver, with the methods of the Parallax Serial Terminal object. }}

CON
  #1, HM, PC, ML, MR, MU, MD, BP, BS, TB, LF, CE, CB, NL, PX, PY, CS

  BUFFER_LENGTH = uart#SIZE
  BUFFER_MASK   = BUFFER_LENGTH - 1
  MAXSTR_LENGTH = 49

VAR
  byte line[MAXSTR_LENGTH + 1]

OBJ
  uart   : "flipside_uart"
  digits : "flipside_digits"

PUB Start(baudrate) : okay
'' On the programming port. It gives the terminal a second to connect, and then clears it.
  okay := uart.start(31, 30, 0, baudrate)
  waitcnt(clkfreq + cnt)
  Clear

PUB StartRxTx(rxpin, txpin, mode, baudrate) : okay
  return uart.start(rxpin, txpin, mode, baudrate)

PUB Stop
  uart.stop

PUB Char(character)
  uart.put(character)

PUB Chars(character, count)
  repeat count
    uart.put(character)

PUB Str(text)
  uart.put_string(text)

PUB Dec(value)
  uart.put_string(digits.decimal(value))

PUB Hex(value, count)
  uart.put_string(digits.bits(value, count, 4))

PUB Bin(value, count)
  uart.put_string(digits.bits(value, count, 1))

PUB CharIn
  return uart.get

PUB StrIn(text)
  uart.get_line(text, -1)

PUB StrInMax(text, most)
  uart.get_line(text, most)

PUB DecIn
  return number_in(10)

PUB HexIn
  return number_in(16)

PUB BinIn
  return number_in(2)

PUB RxCount
  return uart.waiting

PUB RxFlush
  uart.flush

PUB Position(x, y)
  uart.put(PC)
  uart.put(x)
  uart.put(y)

PUB PositionX(x)
  uart.put(PX)
  uart.put(x)

PUB PositionY(y)
  uart.put(PY)
  uart.put(y)

PUB MoveLeft(count)
  Chars(ML, count)

PUB MoveRight(count)
  Chars(MR, count)

PUB MoveUp(count)
  Chars(MU, count)

PUB MoveDown(count)
  Chars(MD, count)

PUB Clear
  uart.put(CS)

PUB ClearEnd
  uart.put(CE)

PUB ClearBelow
  uart.put(CB)

PUB Home
  uart.put(HM)

PUB NewLine
  uart.put(NL)

PUB LineFeed
  uart.put(LF)

PUB Tab
  uart.put(TB)

PUB Backspace
  uart.put(BS)

PUB Beep
  uart.put(BP)

PRI number_in(base)
  uart.get_line(@line, MAXSTR_LENGTH)
  return digits.value_of(@line, base)
