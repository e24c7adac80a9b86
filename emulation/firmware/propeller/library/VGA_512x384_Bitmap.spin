{{ Flipside's own bitmap driver for VGA, with the methods of Parallax's VGA_512x384_Bitmap.

   The picture is 512 by 384 bits, lowest first, sent as 1024 by 768 at 60 Hz. Each square of 32 by 32
   has a word of colours: the low byte for its zeros and the high for its ones, as %RRGGBBxx. }}

CON
  hp     = 512
  vp     = 384
  xtiles = hp / 32
  ytiles = vp / 32

  ' VESA's timing, in ticks of two of its pixels, and in lines. Both sync pulses are low.
  TICK_HZ = 32_500_000
  FRONT   = 12
  PULSE   = 68
  BACK    = 80
  SHOWN   = 2 * vp
  V_START = SHOWN + 3
  V_END   = V_START + 6
  LINES   = V_END + 29

  V_SYNC = %01
  H_SYNC = %10

VAR
  long cog

OBJ
  pll : "flipside_pll"

PUB start(base_pin, colours_at, pixels_at, sync_at) : okay
'' The long at `sync_at` is made other than zero after each picture.
  stop
  control := constant(%00001 << 26) | pll.divider(TICK_HZ) << 23
  increment := pll.pll_step(TICK_HZ)
  mode := constant(%01 << 29 | $FF) | (base_pin >> 3 & 3) << 9
  pins := $FF << (base_pin & 24)
  colours := colours_at
  pixels := pixels_at
  cog := cognew(@entry, sync_at) + 1
  okay := cog <> 0
  ' Another driver may be about to change those.
  waitcnt(10_000 + cnt)

PUB stop
  if cog
    cogstop(cog~ - 1)

DAT
              org       0
entry         mov       frqa, increment
              mov       ctra, control
              mov       vcfg, mode
              mov       dira, pins

:line         cmp       line, first_low wc
        if_nc cmp       last_low, line wc
              muxc      blank, #V_SYNC
              mov       vscl, #FRONT
              waitvid   blank, #0
              mov       vscl, #PULSE
              xor       blank, #H_SYNC
              waitvid   blank, #0
              xor       blank, #H_SYNC
              mov       vscl, #BACK
              waitvid   blank, #0
              cmp       line, first_blank wc, wz
        if_c  call      #show
        if_nc mov       vscl, width
        if_nc waitvid   blank, #0
        if_z  wrlong    pins, par
              add       line, #1
              cmpsub    line, all_lines
              jmp       #:line

' Two lines show each row of 64 bytes, and 64 lines each row of 32 bytes of colours.
show          mov       next_bits, line
              shr       next_bits, #1
              shl       next_bits, #6
              add       next_bits, pixels
              mov       next_pair, line
              shr       next_pair, #6
              shl       next_pair, #5
              add       next_pair, colours
              mov       squares, #xtiles
              mov       vscl, square_scale
:square       rdlong    bits, next_bits
              add       next_bits, #4
              rdword    pair, next_pair
              add       next_pair, #2
              or        pair, idle_syncs
              waitvid   pair, bits
              djnz      squares, #:square
show_ret      ret

control       long      0
increment     long      0
mode          long      0
pins          long      0
colours       long      0
pixels        long      0
line          long      0
blank         long      H_SYNC | V_SYNC
idle_syncs    long      (H_SYNC | V_SYNC) * $0101
square_scale  long      1 << 12 | 32
width         long      hp
first_blank   long      SHOWN
first_low     long      V_START
last_low      long      V_END - 1
all_lines     long      LINES

next_bits     res       1
next_pair     res       1
squares       res       1
bits          res       1
pair          res       1
