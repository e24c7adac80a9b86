{{ Flipside's own single-precision arithmetic, with the methods of Parallax's FloatMath.

   A number is worked on as a mantissa whose top bit is bit 29, times two to an exponent. That leaves
   six bits below the 24 that are kept, the last of which sticks if any beyond it was set. }}

CON
  BIAS     = 127 + 29
  INFINITY = $7F80_0000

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
    m <<= 2 - e & 1
    e -= 2 - e & 1
    root := rest := 0
    repeat 28
      rest := rest << 2 | m >> 30
      m <<= 2
      root <<= 1
      if rest > root << 1
        rest -= root++ << 1 + 1
    return pack(0, root << 1 | (rest <> 0) & 1, e ~> 1 - 13)

PUB FAdd(a, b) | large, small, gap
  if a & posx < b & posx
    return FAdd(b, a)
  large := mantissa(a)
  small := mantissa(b)
  gap := 0 #> exponent(a) - exponent(b) <# 31
  small := small >> gap | (small & (|< gap - 1) <> 0) & 1
  if (a ^ b) < 0
    -small
  return pack(a, large + small, exponent(a))

PUB FSub(a, b)
  return FAdd(a, b ^ negx)

PUB FMul(a, b) | x, y
  x := mantissa(a) << 1
  y := mantissa(b) << 1
  return pack(a ^ b, (x ** y) | (x * y <> 0) & 1, exponent(a) + exponent(b) + 30)

PUB FDiv(a, b) | rest, divisor, quotient
  rest := mantissa(a)
  ifnot divisor := mantissa(b)
    return (a ^ b) & negx | INFINITY
  quotient := 0
  repeat 30
    quotient <<= 1
    if rest => divisor
      rest -= divisor
      quotient++
    rest <<= 1
  return pack(a ^ b, quotient | (rest <> 0) & 1, exponent(a) - exponent(b) - 29)

PRI mantissa(single)
  if single & INFINITY
    return (single & $7F_FFFF | $80_0000) << 6
  return (single & $7F_FFFF) << (30 - >| (single & $7F_FFFF))

PRI exponent(single)
  if single & INFINITY
    return single >> 23 & $FF - BIAS
  return >| (single & $7F_FFFF) - constant(23 + BIAS)

PRI pack(sign, m, e) | excess
  ifnot m
    return 0
  ' The bits that will not be kept, which are more for a number too small for any exponent.
  excess := (>| m - 24) #> constant(7 - BIAS) - e
  e += excess + constant(BIAS - 7)
  if excess > 31
    m := 0
  elseif excess > 0
    m := (m + |< (excess - 1) - 1 + m >> excess & 1) >> excess
  else
    m <<= -excess
  if e > 253
    return sign & negx | INFINITY
  ' The mantissa's top bit adds one to the exponent, and so does a carry from rounding.
  return sign & negx | (e << 23 + m)

PRI to_integer(single, half) | e
  e := exponent(single)
  if e > 1 or e < -30
    return 0
  result := mantissa(single) << 1
  if e < 1
    result := (result >> -e + half) >> 1
  if single < 0
    -result
