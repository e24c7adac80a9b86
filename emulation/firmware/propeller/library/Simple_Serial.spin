{{ Flipside's own serial port in the caller's cog, with the methods of Parallax's Simple_Serial.
   It is good to 19,200 baud at 80 MHz. }}

VAR
  long in_pin, out_pin                  ' Either is -1 if it is not used.
  long flip                             ' All ones if the line is inverted.
  long bit_time                         ' 0 until it is started.

PUB init(rx_pin, tx_pin, baud) : okay
'' A negative rate inverts the line.
  finalize
  in_pin := rx_pin
  out_pin := tx_pin
  flip := baud < 0
  bit_time := clkfreq / ||baud
  return true

PUB finalize
  if bit_time~ and out_pin => 0
    dira[out_pin]~

PUB rx : character | time, pin
  if bit_time and in_pin => 0
    pin := |< in_pin
    dira &= !pin
    waitpeq(pin & flip, pin, 0)
    time := cnt + bit_time >> 1
    repeat 8
      waitcnt(time += bit_time)
      character := ina[in_pin] << 7 | character >> 1
    waitcnt(time + bit_time)
    character := (character ^ flip) & $FF

PUB tx(character) | time
  if bit_time and out_pin => 0
    outa[out_pin] := !flip
    dira[out_pin]~~
    character := ((character | $100) << 1) ^ flip
    time := cnt
    repeat 10
      waitcnt(time += bit_time)
      outa[out_pin] := character
      character >>= 1
    ' The pin is shared by letting go of it, which must wait for the stop bit.
    if out_pin == in_pin
      waitcnt(time + bit_time)
      dira[out_pin]~

PUB str(text)
  repeat while byte[text]
    tx(byte[text++])
