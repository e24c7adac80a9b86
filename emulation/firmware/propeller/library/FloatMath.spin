{{ Flipside's own single-precision arithmetic, with the methods of Parallax's FloatMath.

   A number is worked on as a mantissa whose top bit is bit 29, times two to an exponent. That leaves
   six bits below the 24 that are kept. Results are rounded as Parallax's are seen to be, which is not
   always to the nearest: halves go away from zero. }}

CON
  BIAS          = 127 + 29
  EXPONENT_BITS = $7F80_0000

PUB FFloat(integer)
  return pack(integer, ||integer, 0)

PUB FRound(single)
  return to_integer(single, 1)

PUB FTrunc(single)
  return to_integer(single, 0)

PUB FNeg(single)
  return single ^ negx

PUB FAbs(single)
  return single & posx

PUB FSqr(single) | m, e, root, rest
'' The root of a negative number is taken to be 0.
  if single > 0
    m := mantissa(single)
    e := exponent(single)
    m >>= e & 1
    e += e & 1
    root := rest := 0
    repeat 28
      rest := rest << 2 | m >> 30
      m := m << 2 | 3                   ' Ones follow the mantissa, so a root errs upwards.
      root <<= 1
      if rest > root << 1
        rest -= root++ << 1 + 1
    return pack(0, root, e ~> 1 - 12)

PUB FAdd(a, b) | e
  e := exponent(a) #> exponent(b)
  result := aligned(a, e) + aligned(b, e)
  return pack(result, ||result, e)

PUB FSub(a, b)
  return FAdd(a, b ^ negx)

PUB FMul(a, b)
  return pack(a ^ b, (mantissa(a) << 1) ** (mantissa(b) << 1), exponent(a) + exponent(b) + 30)

PUB FDiv(a, b) | rest, divisor, quotient
'' Division by zero is not noticed, and gives a large number.
  rest := mantissa(a)
  divisor := mantissa(b)
  quotient := 0
  repeat 30
    quotient <<= 1
    if rest => divisor
      rest -= divisor
      quotient++
    rest <<= 1
  return pack(a ^ b, quotient, exponent(a) - exponent(b) - 29)

PRI aligned(single, e)
' The signed mantissa for a larger exponent. What is shifted out is lost towards minus infinity.
  return (mantissa(single) * (single ~> 31 | 1)) ~> (e - exponent(single) <# 31)

PRI mantissa(single)
  if single & EXPONENT_BITS
    return (single & $7F_FFFF | $80_0000) << 6
  return (single & $7F_FFFF) << (30 - >| (single & $7F_FFFF))

PRI exponent(single)
  if single & EXPONENT_BITS
    return single >> 23 & $FF - BIAS
  return >| (single & $7F_FFFF) - constant(23 + BIAS)

PRI pack(sign, m, e) | excess
  ifnot m
    return 0
  excess := >| m - 24
  if excess > 0
    m := (m >> (excess - 1) + 1) >> 1
  else
    m <<= -excess
  if (e += excess + constant(BIAS - 7)) < 0
    m >>= -e~ <# 31                     ' Too small for any exponent.
  ' The mantissa's top bit adds one to the exponent, and so does a carry from rounding. An overflow keeps its fraction.
  return sign & negx | ((e + m >> 23) <# 255) << 23 | m & $7F_FFFF

PRI to_integer(single, half) | e
  e := exponent(single)
  if e > 1 or e < -30
    return 0
  result := mantissa(single) << 1
  if e < 1
    result := (result >> -e + half) >> 1
  if single < 0
    -result
