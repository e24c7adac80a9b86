{{ Flipside's own number formatter, with the methods of Parallax's Simple_Numbers. Each gives the
   address of text that lasts until the next call. }}

CON
  MAX_LEN = digits#LONGEST

OBJ
  digits : "flipside_digits"

PUB dec(value)
  return digits.decimal(value)

PUB decf(value, width)
'' Padded with spaces to a width.
  result := digits.decimal(value)
  repeat (width - strsize(result)) #> 0
    result := digits.prefix(" ")

PUB decx(value, count)
'' The last so many digits, padded with zeros, and any sign.
  result := digits.padded(value, 10) + 10 - (1 #> count <# 10)
  if value < 0
    byte[result] := "-"

PUB hex(value, count)
  return digits.bits(value, 1 #> count <# 8, 4)

PUB ihex(value, count)
  hex(value, count)
  return digits.prefix("$")

PUB bin(value, count)
  return digits.bits(value, 1 #> count <# 32, 1)

PUB ibin(value, count)
  bin(value, count)
  return digits.prefix("%")
