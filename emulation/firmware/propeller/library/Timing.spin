{{ Flipside's own delays, with the methods of Parallax's Timing. }}

CON
  OVERHEAD = 3_000                      ' The clocks that a call takes.
  SHORTEST = 400                        ' Any less, and WAITCNT would miss its count.

VAR
  long period, mark

PUB Pause10us(count)
  waitcnt(((clkfreq / 100_000 * count - OVERHEAD) #> SHORTEST) + cnt)

PUB Pause1ms(count)
  waitcnt(((clkfreq / 1_000 * count - OVERHEAD) #> SHORTEST) + cnt)

PUB Pause1s(count) | time
  time := cnt
  repeat count #> 0
    waitcnt(time += clkfreq)

PUB MarkSync10us(count)
  period := clkfreq / 100_000 * count #> SHORTEST
  mark := cnt

PUB WaitSync
  waitcnt(mark += period)
