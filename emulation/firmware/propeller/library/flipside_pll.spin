{{ A counter's settings for a frequency. }}

CON
  SLOWEST_PLL = 500_000
  FASTEST     = 128_000_000

PUB divider(hertz)
'' The PLLDIV that keeps the PLL's own oscillator between 64 and 128 MHz.
  return >| ((hertz - 1) / 1_000_000) <# 7

PUB pll_step(hertz)
'' The FRQ to go with that divider.
  return nco_step(hertz << (7 - divider(hertz)) >> 4)

PUB nco_step(hertz)
'' hertz * 2^32 / clkfreq, by long division.
  repeat 32
    hertz <<= 1
    result <<= 1
    if hertz => clkfreq
      hertz -= clkfreq
      result++
