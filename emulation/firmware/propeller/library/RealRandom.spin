{{ Flipside's own random numbers, with the methods of Parallax's RealRandom.

   That one listens to the jitter of a PLL, which an emulated one lacks. This stirs CNT into a
   shift register, so the numbers depend on where CNT started. }}

CON
  RENEWAL = 2_000                       ' Clocks in which the cog is sure to have made a new number.

VAR
  long cog, latest

PUB start : okay
  stop
  latest := 0
  okay := cog := cognew(@entry, @latest) + 1
  repeat while okay and not latest

PUB stop
  if cog
    cogstop(cog~ - 1)

PUB random : value
  waitcnt(RENEWAL + cnt)
  value := latest

PUB random_ptr : address
'' Where a new number appears every few microseconds.
  address := @latest

DAT
              org       0
entry         mov       time, cnt
              add       time, #RENEWAL / 4
:next         add       state, cnt
              mov       part, state
              shl       part, #13
              xor       state, part
              mov       part, state
              shr       part, #17
              xor       state, part
              mov       part, state
              shl       part, #5
              xor       state, part
              wrlong    state, par
              waitcnt   time, #RENEWAL / 4
              jmp       #:next

state         long      1
part          res       1
time          res       1
