{{ Flipside's own floating-point formatter, with the methods of Parallax's FloatString. Each gives the
   address of text that lasts until the next call. }}

CON
  MOST_DIGITS = 7
  MOST_PLACES = 12                      ' On either side of the point, before it turns scientific.
  MOST_TENS   = 38                      ' The largest power of ten that a float holds.

OBJ
  maths : "FloatMath"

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

PRI begin(single) | m, whole, limit, place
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
  limit := 1
  repeat MOST_DIGITS - fewer
    limit *= 10
  ' Three tenths of the binary exponent is near the decimal one, so this starts a little low.
  power := ((m >> 23 + (>| m <# 24) - 151) * 77) ~> 8 - 1
  repeat until (whole := scaled(m, MOST_DIGITS - fewer - 1 - power)) => 1 and whole < limit
    power++
  repeat place from MOST_DIGITS - fewer - 1 to 0
    digits[place] := "0" + whole // 10
    whole /= 10

PRI scaled(single, places)
' The nearest integer to a product that is itself a float, so that the last digit errs as Parallax's does.
  if places > MOST_TENS
    return scaled(maths.FMul(single, tens[MOST_TENS + 13]), places - 13)
  return maths.FRound(maths.FMul(single, tens[MOST_TENS + (places #> -MOST_TENS)]))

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

DAT
tens  long  1e-38, 1e-37, 1e-36, 1e-35, 1e-34, 1e-33, 1e-32, 1e-31, 1e-30, 1e-29, 1e-28
      long  1e-27, 1e-26, 1e-25, 1e-24, 1e-23, 1e-22, 1e-21, 1e-20, 1e-19, 1e-18, 1e-17
      long  1e-16, 1e-15, 1e-14, 1e-13, 1e-12, 1e-11, 1e-10, 1e-9, 1e-8, 1e-7, 1e-6
      long  1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1e0, 1e1, 1e2, 1e3, 1e4, 1e5
      long  1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16
      long  1e17, 1e18, 1e19, 1e20, 1e21, 1e22, 1e23, 1e24, 1e25, 1e26, 1e27
      long  1e28, 1e29, 1e30, 1e31, 1e32, 1e33, 1e34, 1e35, 1e36, 1e37, 1e38
