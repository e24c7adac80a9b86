{{ Flipside's own square-wave synthesiser, with the method of Parallax's Synth. }}

CON
  NCO_MODE = %00100 << 26
  PLL_MODE = %00010 << 26

OBJ
  pll : "flipside_pll"

PUB Synth(counter, pin, hertz) | control, increment
'' Puts 0 to 128 MHz on a pin, with the calling cog's counter "A" or "B".
  hertz := 0 #> hertz <# pll#FASTEST
  if hertz < pll#SLOWEST_PLL
    control := NCO_MODE | pin
    increment := pll.nco_step(hertz)
  else
    control := PLL_MODE | pll.divider(hertz) << 23 | pin
    increment := pll.pll_step(hertz)
  case counter
    "A":
      ctra := control
      frqa := increment
    "B":
      ctrb := control
      frqb := increment
    other:
      return
  dira[pin]~~
