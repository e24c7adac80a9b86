{{ Flipside's own delays and clock switching, with the methods of Parallax's Clock. }}

CON
  WMin     = 381                        ' Any less, and WAITCNT would miss its count.
  OVERHEAD = 3_000                      ' The clocks that a call takes.

  PLL_ON        = %0100_0000            ' The bits of CLK.
  OSCILLATOR_ON = %0010_0000
  SOURCE        = %0000_0111

VAR
  long crystal, mark

PUB Init(frequency)
  crystal := frequency

PUB SetClock(setting) : frequency | mode, tap
'' Takes what `_clkmode` would.
  if setting & rcslow
    mode := 1
    frequency := 20_000
  elseif setting & rcfast
    mode := 0
    frequency := 12_000_000
  else
    tap := >| (setting / pll1x)
    mode := OSCILLATOR_ON | (>| (setting // pll1x / xinput) - 1) << 3 | (tap + 2) | (tap > 0) & PLL_ON
    frequency := crystal << ((tap - 1) #> 0)
    if mode & !clkmode & constant(OSCILLATOR_ON | PLL_ON)
      ' They need time to settle before the chip runs from them.
      clkset(mode & !SOURCE | clkmode & SOURCE, clkfreq)
      waitcnt((clkfreq / 100 #> WMin) + cnt)
  clkset(mode, frequency)

PUB PauseUSec(count)
  waitcnt(((clkfreq / 1_000_000 * count - OVERHEAD) #> WMin) + cnt)

PUB PauseMSec(count)
  waitcnt(((clkfreq / 1_000 * count - OVERHEAD) #> WMin) + cnt)

PUB PauseSec(count) | time
  time := cnt
  repeat count #> 0
    waitcnt(time += clkfreq)

PUB MarkSync
  mark := cnt

PUB WaitSyncUSec(count)
  waitcnt(mark += clkfreq / 1_000_000 * count #> WMin)

PUB WaitSyncMSec(count)
  waitcnt(mark += clkfreq / 1_000 * count #> WMin)

PUB WaitSyncSec(count)
  waitcnt(mark += clkfreq * count #> WMin)
