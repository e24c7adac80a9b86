{{ Flipside's own floating-point formatter, with the methods of Parallax's FloatString. Each gives the
   address of text that lasts until the next call. }}

CON
  MOST_DIGITS = 7
  MOST_PLACES = 12                      ' On either side of the point, before it turns scientific.
  TWO_FIFTHS  = $6666_6666              ' Of 2^32.

VAR
  long end                              ' Where the next character goes.
  long fewer                            ' How many digits short of the most to show.
  long power                            ' Of ten, for the first digit.
  byte digits[MOST_DIGITS]
  byte positive, point, thousands, thousandths
  byte text[40]

PUB FloatToString(single) | last, place
  begin(single)
  last := MOST_DIGITS - fewer - 1
  repeat while last and digits[last] == "0"
    last--
  if power => MOST_PLACES or last - power > MOST_PLACES
    return scientific(last + 1)
  repeat place from power #> 0 to (power - last) <# 0
    if place == -1
      put_point
    elseif place < -1 and place // 3 == -1
      put(thousandths)
    if place > power or place < power - last
      put("0")
    else
      put(digits[power - place])
    if place > 0 and place // 3 == 0
      put(thousands)
  return @text

PUB FloatToScientific(single)
  begin(single)
  return scientific(MOST_DIGITS - fewer)

PUB FloatToMetric(single, suffix) | step_up
  begin(single)
  step_up := (power + 48) / 3 - 16
  if ||step_up > 8
    scientific(MOST_DIGITS - fewer)
  else
    put_digits(power - 3 * step_up + 1, MOST_DIGITS - fewer)
    if step_up or suffix
      put(" ")
    put(lookupz(step_up + 8 : "yzafpnum", 0, "kMGTPEZY"))
  put(suffix)
  return @text

PUB SetPrecision(count)
  if count
    fewer := MOST_DIGITS - (1 #> count <# MOST_DIGITS)
  else
    fewer := 0

PUB SetPositiveChr(character)
  positive := character

PUB SetDecimalChr(character)
  point := character

PUB SetSeparatorChrs(above, below)
  thousands := above
  thousandths := below

PRI begin(single) | m, e, limit, place
'' Starts the text with the sign, and works out the digits and their power.
  end := @text
  if single < 0 and single <> negx
    put("-")
  else
    put(positive)
  bytefill(@digits, "0", MOST_DIGITS)
  power := 0
  ifnot m := single & posx
    return
  e := (m >> 23 #> 1) - 150
  m := m & $7F_FFFF | (m > $7F_FFFF) & $80_0000
  ' Scales it by tens until m * 2^e is a whole number of eight to ten digits.
  repeat
    place := 30 - >| m
    m := (m << 1) >> (1 - (place <# 1)) << ((place - 1) #> 0)
    e -= place
    if e > 0
      m := (m << 1 + 1) ** TWO_FIFTHS
      e -= 3
      power++
    elseif e < -3
      m += (m + 2) >> 2
      e += 3
      power--
    else
      quit
  m >>= -e
  limit := 1
  repeat MOST_DIGITS - fewer
    limit *= 10
  repeat while m / 10 => limit
    m /= 10
    power++
  m := (m + 5) / 10
  if m == limit
    m /= 10
    power++
  power += MOST_DIGITS - fewer
  repeat place from MOST_DIGITS - fewer - 1 to 0
    digits[place] := "0" + m // 10
    m /= 10

PRI scientific(count)
  put_digits(1, count)
  put("e")
  put("+" - 2 * (power < 0))
  if ||power > 9
    put("0" + ||power / 10)
  put("0" + ||power // 10)
  return @text

PRI put_digits(whole, count) | place
  repeat place from 0 to (whole #> count) - 1
    if place == whole
      put_point
    put(digits[place])

PRI put_point
  if point
    put(point)
  else
    put(".")

PRI put(character)
'' A zero is no character.
  if character
    byte[end++] := character
  byte[end] := 0
