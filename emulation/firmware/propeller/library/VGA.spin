{{ Flipside's own tile driver for VGA, with the methods and the 21 parameters of Parallax's VGA.

   A word of the screen has a colour set in its top six bits, and in the rest the address, over 64, of
   16 or 32 longs of two-bit pixels. The tick rate is read only as it starts. }}

CON
  PARAMETERS  = 21
  COLOUR_SETS = $180                    ' Where the cog keeps all 64.

  V_SYNC     = %0001                    ' The sync pins, and the bits of `mode` that make them active high.
  H_SYNC     = %0010
  INTERLACED = %0100
  TALL_TILES = %1000

  INVISIBLE = 1                         ' The values of the status.
  VISIBLE   = 2

VAR
  long cog

OBJ
  pll : "flipside_pll"

PUB start(parameters_at) : okay | hertz
  stop
  hertz := pll#SLOWEST_PLL #> long[parameters_at][PARAMETERS - 1] <# pll#FASTEST
  control := constant(%00001 << 26) | pll.divider(hertz) << 23
  increment := pll.pll_step(hertz)
  okay := cog := cognew(@entry, parameters_at) + 1
  ' Another driver may be about to change those two.
  waitcnt(10_000 + cnt)

PUB stop
  if cog
    cogstop(cog~ - 1)

DAT
              org       0
entry         mov       frqa, increment
              mov       ctra, control
idle          mov       dira, #0
              call      #configure
              wrlong    zero, par
              tjz       enable, #idle

field         call      #blank_line
              mov       a, #INVISIBLE
              wrlong    a, par
              mov       lines, vf
              cmpsub    lines, #1
              call      #blank_lines
              xor       blank, #V_SYNC
              mov       lines, vs
              call      #blank_lines
              xor       blank, #V_SYNC
              call      #blank_line
              call      #configure
              tjz       enable, #idle
              mov       lines, vb
              cmpsub    lines, #1
              call      #blank_lines
              test      mode, #INTERLACED wz
              xor       odd, #1
        if_z  mov       odd, #0
              call      #rewind
              mov       a, #VISIBLE
              wrlong    a, par

              mov       lines, vd
:line         call      #sync_pulse
              cmp       y, height wc
        if_nc mov       vscl, hd
        if_nc jmp       #:border
              tjz       left, #:tiles
              mov       vscl, left
              waitvid   COLOUR_SETS, #0
:tiles        mov       cursor, tiles
              mov       count, ht
              mov       offset, row
              add       offset, table
              mov       vscl, tile_scale
:tile         rdword    a, cursor
              shl       a, #6
              add       a, offset
              rdlong    b, a
              shr       a, #16
              movd      :show, a
              add       cursor, #2
:show         waitvid   0-0, b
              djnz      count, #:tile
              tjz       right, #:next
              mov       vscl, right
:border       waitvid   COLOUR_SETS, #0
:next         mov       moves, #1
              djnz      lines, #:line
              jmp       #field

' From the front porch to the back. The pulse is the time to move down from a line that was shown.
sync_pulse    mov       vscl, hf
              waitvid   blank, #0
              xor       blank, #H_SYNC
              mov       vscl, hs
              waitvid   blank, #0
              xor       blank, #H_SYNC
              tjz       moves, #:back
              call      #descend
              test      mode, #INTERLACED wz
        if_nz call      #descend
              mov       moves, #0
:back         mov       vscl, hb
              waitvid   blank, #0
sync_pulse_ret ret

' It returns while the line is still going out, which leaves time for other work.
blank_line    call      #sync_pulse
              mov       vscl, hd
              waitvid   blank, #0
blank_line_ret ret

' Each also refreshes four colour sets, giving them the sync pins' idle levels.
blank_lines   tjz       lines, #blank_lines_ret
:line         call      #blank_line
              mov       count, #4
:set          mov       a, next_set
              shl       a, #2
              add       a, colours
              rdlong    b, a
              or        b, both_syncs
              xor       b, active
              mov       a, next_set
              add       a, #COLOUR_SETS
              movd      :store, a
              add       next_set, #1
              and       next_set, #63
:store        mov       0-0, b
              djnz      count, #:set
              djnz      lines, #:line
blank_lines_ret ret

configure     call      #read_parameters
              mov       a, mode
              and       a, #H_SYNC | V_SYNC
              mov       blank, a
              xor       blank, #H_SYNC | V_SYNC
              mov       b, every_byte
              mov       active, #0
              shr       a, #1 wc
        if_c  or        active, b
              shl       b, #1
              shr       a, #1 wc
        if_c  or        active, b

              ' `pins` is the last pin, and those before it in its group are used too.
              mov       a, pins
              and       a, #7
              mov       b, #2
              shl       b, a
              sub       b, #1
              mov       a, pins
              shr       a, #3
              mov       product, b
              movd      product, a
              movi      product, #%0_01_1_0_0_000       ' VGA, with four colours.
              mov       vcfg, product
              shl       a, #3
              shl       b, a
              cmp       enable, #0 wz
        if_nz mov       dira, b

              mov       wide, hd
              mov       high, vd
              test      mode, #INTERLACED wz
        if_nz shl       high, #1
              call      #place
configure_ret ret

' Moves down the picture by one of its lines.
descend       cmp       y, height wc
              add       y, #1
        if_nc jmp       #descend_ret
              djnz      repeats, #descend_ret
              mov       repeats, vx
              add       row, #4
              cmpsub    row, tile_bytes wc
        if_c  add       tiles, ht
        if_c  add       tiles, ht
descend_ret   ret

' Works out from the parameters where the picture lies in `wide` ticks by `high` lines.
place         mov       a, ht
              mov       b, hx
              call      #multiply
              shl       product, #4
              sub       wide, product
              mins      wide, #0
              mov       left, wide
              shr       left, #1
              add       left, ho
              mins      left, #0
              maxs      left, wide
              mov       right, wide
              sub       right, left
              mov       tile_scale, hx
              shl       tile_scale, #8
              add       tile_scale, hx
              shl       tile_scale, #4
              mov       a, vt
              mov       b, vx
              call      #multiply
              mov       tile_bytes, #16 * 4
              mov       height, product
              shl       height, #4
              test      mode, #TALL_TILES wz
        if_nz shl       tile_bytes, #1
        if_nz shl       height, #1
              mov       top, height
              sub       top, high
              sar       top, #1
              sub       top, vo
              maxs      top, #0
place_ret     ret

' Goes to the first line of a field, which is the picture's second in an odd one.
rewind        mov       y, top
              mov       row, #0
              mov       repeats, vx
              mov       tiles, screen
              test      odd, #1 wz
        if_nz call      #descend
rewind_ret    ret

multiply      mov       product, #0
:bit          shr       b, #1 wc, wz
        if_c  add       product, a
              shl       a, #1
        if_nz jmp       #:bit
multiply_ret  ret

read_parameters
              mov       a, par
              movd      :read, #enable
              mov       count, #PARAMETERS - 1
:next         add       a, #4
:read         rdlong    0-0, a
              add       :read, one_destination
              djnz      count, #:next
read_parameters_ret
              ret

control       long      0
increment     long      0
table         long      COLOUR_SETS << 16
one_destination long    1 << 9
every_byte    long      $01_01_01_01
both_syncs    long      $03_03_03_03
zero          long      0
odd           long      0
moves         long      0
next_set      long      0

' The parameters after the status.
enable        res       1
pins          res       1
mode          res       1
screen        res       1
colours       res       1
ht            res       1
vt            res       1
hx            res       1
vx            res       1
ho            res       1
vo            res       1
hd            res       1
hf            res       1
hs            res       1
hb            res       1
vd            res       1
vf            res       1
vs            res       1
vb            res       1
rate          res       1

a             res       1
b             res       1
product       res       1
count         res       1
lines         res       1
blank         res       1
active        res       1
cursor        res       1
offset        res       1
wide          res       1
high          res       1
left          res       1
right         res       1
top           res       1
height        res       1
tile_scale    res       1
tile_bytes    res       1
y             res       1
row           res       1
repeats       res       1
tiles         res       1
              fit       COLOUR_SETS
