{{ Numbers as text, for the other objects. Text is built backwards from the end of one buffer, and
   lasts until the next call. }}

CON
  LONGEST = 64

VAR
  long first
  byte text[LONGEST + 1]

PUB decimal(value)
  return padded(value, 1)

PUB padded(value, least) | rest
'' In decimal, with zeros before it to make at least so many digits.
  first := @text[LONGEST]
  least <#= constant(LONGEST - 1)
  rest := value
  repeat while least-- > 0 or rest
    byte[--first] := "0" + ||(rest // 10)
    rest /= 10
  if value < 0
    byte[--first] := "-"
  return first

PUB bits(value, count, each)
'' The lowest `count` digits, of `each` bits.
  first := @text[LONGEST]
  repeat 0 #> count <# constant(LONGEST - 1)
    result := value & (|< each - 1)
    byte[--first] := result + "0" - 7 * (result > 9)
    value >>= each
  return first

PUB prefix(character)
  if first > @text
    byte[--first] := character
  return first

PUB value_of(digits, base) | digit, at
'' Characters that are not digits of the base are passed over, but a minus sign may come first.
  at := digits
  repeat while digit := byte[at++]
    if (digit := digit_of(digit)) < base
      result := result * base + digit
  if byte[digits] == "-"
    -result

PUB digit_of(character)
'' POSX if it is a digit of no base.
  case character
    "0".."9": return character - "0"
    "A".."F", "a".."f": return character & $F + 9
  return posx
