{{ Flipside's own tile driver for a television, with the methods and the 14 parameters of Parallax's TV.

   A word of the screen has a colour set in its top six bits, and in the rest the address, over 64, of
   16 or 32 longs of two-bit pixels. It makes no broadcast carrier. }}

CON
  PARAMETERS  = 14
  COLOUR_SETS = $180                    ' Where the cog keeps all 64.

  PAL          = %00001                 ' The bits of `mode`.
  INTERLACED   = %00010
  TALL_TILES   = %10000

  INVISIBLE = 1                         ' The values of the status.
  VISIBLE   = 2

  BLACK = $02

VAR
  long cog

OBJ
  pll : "flipside_pll"

PUB start(parameters_at) : okay
  stop
  ntsc_timing := pll.nco_step(3_579_545)
  pal_timing := pll.nco_step(4_433_619)
  return cog := cognew(@entry, parameters_at) + 1

PUB stop
  if cog
    cogstop(cog~ - 1)

DAT
              org       0
entry         movi      ctra, #%00001_111       ' The PLL, at 16 times the subcarrier.
frame         call      #configure
              tjnz      enable, #field
              mov       dira, #0
              wrlong    enable, par
              jmp       #frame

' Half a line more, at the end of the even field and the start of the odd, interlaces them.
field         mov       count, pulses
              mov       span, narrow
              call      #half_lines
              mov       count, pulses
              mov       span, half_line
              sub       span, sync
              call      #half_lines
              mov       count, #6
              add       count, odd
              mov       span, narrow
              call      #half_lines

              call      #blank_line
              call      #read_colours
              call      #blank_line
              tjnz      odd, #:blank
              call      #configure
              tjz       enable, #frame
:blank        mov       lines, blanks
:more         call      #blank_line
              djnz      lines, #:more
              call      #rewind
              mov       a, #VISIBLE
              wrlong    a, par

              mov       lines, shown
:line         call      #picture_line
              djnz      lines, #:line
              mov       a, #INVISIBLE
              wrlong    a, par

              test      mode, #INTERLACED wc
              xor       odd, #1 wz
        if_nc mov       odd, #0
              mov       count, #1
              mov       span, narrow
  if_c_and_nz call      #half_lines
              jmp       #field

' `count` half lines, each with a pulse of `span`.
half_lines    mov       vscl, span
              waitvid   zero, #0
              mov       a, half_line
              sub       a, span
              mov       vscl, a
              waitvid   blacks, #0
              djnz      count, #half_lines
half_lines_ret ret

' From the sync pulse, which is the time to move down from a line that was shown, to the picture.
' Hues count against the generator's phase, so NTSC turns them over, and PAL does on every other line.
begin_line    mov       vscl, sync
              waitvid   zero, #0
              tjz       moves, #:colours
              call      #descend
              test      mode, #INTERLACED wz
        if_nz call      #descend
              mov       moves, #0
:colours      xor       flip, swing
              mov       set, burst
              xor       set, flip
              mov       border, COLOUR_SETS
              xor       border, flip
              mov       vscl, breezeway
              waitvid   blacks, #0
              mov       vscl, burst_ticks
              waitvid   set, #0
              mov       vscl, back_porch
              waitvid   blacks, #0
begin_line_ret ret

' It returns while the line is still going out, which leaves some 4,000 clocks for other work.
blank_line    call      #begin_line
              mov       a, ticks
              add       a, front_porch
              mov       vscl, a
              waitvid   blacks, #0
blank_line_ret ret

picture_line  call      #begin_line
              cmp       y, height wc
        if_nc mov       vscl, ticks
        if_nc jmp       #:border
              mov       vscl, left
              tjz       left, #:tiles
              waitvid   border, #0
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
              movs      :set, a
              add       cursor, #2
:set          mov       set, 0-0
              xor       set, flip
              waitvid   set, b
              djnz      count, #:tile
              tjz       right, #:porch
              mov       vscl, right
:border       waitvid   border, #0
:porch        mov       vscl, front_porch
              waitvid   blacks, #0
              mov       moves, #1
picture_line_ret ret

read_colours  mov       a, colours
              movd      :read, #COLOUR_SETS
              mov       count, #64
:read         rdlong    0-0, a
              add       a, #4
              add       :read, one_destination
              djnz      count, #:read
read_colours_ret ret

configure     call      #read_parameters
              test      mode, #PAL wz
        if_z  mov       flip, all_hues
        if_z  movs      :copy, #ntsc_timing
        if_nz movs      :copy, #pal_timing
              movd      :copy, #subcarrier
              mov       count, #pal_timing - ntsc_timing
:copy         mov       0-0, 0-0
              add       :copy, one_destination
              add       :copy, #1
              djnz      count, #:copy
              mov       frqa, subcarrier

              ' `pins` is %ggg_mmm_n: the group, which of its pins are used, and the baseband's nibble.
              mov       a, pins
              shl       a, #2
              test      a, #%100000 wz
        if_z  mov       b, masks
        if_nz mov       b, masks + 1
              and       a, #%11000
              shr       b, a
              and       b, #$FF
              mov       a, pins
              shr       a, #4
              mov       set, b
              movd      set, a
              movi      set, #%0_10_1_1_1_000   ' Composite, four colours, with chroma on both.
              test      pins, #1 wc
              muxc      set, high_nibble
              shl       a, #3
              shl       b, a
              mov       a, mode
              and       a, #%1100               ' Each of these strips the chroma from one signal.
              shl       a, #24
              andn      set, a
              mov       vcfg, set
              mov       dira, b

              mov       wide, ticks
              mov       high, shown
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

' In ticks of the PLL, and lines.
'                       subcarrier, half line, sync, narrow, breezeway, burst, back, picture, front
ntsc_timing   long      0, 1820, 269, 134, 35, 144, 88, 3016, 88
'                       pulses, further blank lines, shown lines, the burst's colour, its swing
              long      6, 8, 243, $8A, 0
pal_timing    long      0, 2270, 333, 167, 64, 160, 181, 3692, 110
              long      5, 16, 286, $AA, $F0F0_F0F0

masks         long      $F0_70_0F_07, $FF_F7_7F_77
high_nibble   long      1 << 29
table         long      COLOUR_SETS << 16
one_destination long    1 << 9
blacks        long      BLACK
zero          long      0
odd           long      0
moves         long      0
flip          long      0
all_hues      long      $F0F0_F0F0

' The parameters after the status, and then one standard's timing.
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
broadcast     res       1
aural_cog     res       1

subcarrier    res       1
half_line     res       1
sync          res       1
narrow        res       1
breezeway     res       1
burst_ticks   res       1
back_porch    res       1
ticks         res       1
front_porch   res       1
pulses        res       1
blanks        res       1
shown         res       1
burst         res       1
swing         res       1

a             res       1
b             res       1
product       res       1
count         res       1
span          res       1
lines         res       1
set           res       1
border        res       1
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
