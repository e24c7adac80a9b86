{{ Flipside's own number formatter, with the methods and formats of Parallax's Numbers.

   A format is %III_ZZZ_GGG_P_S_FFFFFF_BBBBB: the symbol that indicates the base, the size of a group
   less one, the symbol between groups, whether to show a plus, whether to pad with spaces, the
   width with all symbols, and the base. }}

CON
  BIN = 2, DEC = 10, HEX = 16
  W       = 1 << 5                      ' One more character of width.
  SPCPAD  = 1 << 11
  PLUS    = 1 << 12
  COMMA   = 1 << 13, USCORE = 2 << 13
  GROUP2  = 1 << 16, GROUP3 = 2 << 16, GROUP4 = 3 << 16, GROUP5 = 4 << 16
  GROUP6  = 5 << 16, GROUP7 = 6 << 16, GROUP8 = 7 << 16
  HEXCHAR = 3 << 19, BINCHAR = 4 << 19

  DDEC = DEC + GROUP3 + COMMA
  DHEX = HEX + GROUP4 + USCORE, IHEX = HEX + HEXCHAR, IDHEX = DHEX + HEXCHAR
  DBIN = BIN + GROUP4 + USCORE, IBIN = BIN + BINCHAR, IDBIN = DBIN + BINCHAR

  ' The fixed widths.
  #1 * W, CHAR1[W], CHAR2[W], CHAR3[W], CHAR4[W], CHAR5[W], CHAR6[W], CHAR7[W], CHAR8[W], CHAR9[W]
  CHAR10[W], CHAR11[W], CHAR12[W], CHAR13[W], CHAR14[W], CHAR15[W], CHAR16[W], CHAR17[W], CHAR18[W]
  CHAR19[W], CHAR20[W], CHAR21[W], CHAR22[W], CHAR23[W], CHAR24[W], CHAR25[W], CHAR26[W], CHAR27[W]
  CHAR28[W], CHAR29[W], CHAR30[W], CHAR31[W], CHAR32[W], CHAR33[W], CHAR34[W], CHAR35[W], CHAR36[W]
  CHAR37[W], CHAR38[W], CHAR39[W], CHAR40[W], CHAR41[W], CHAR42[W], CHAR43[W], CHAR44[W], CHAR45[W]
  CHAR46[W], CHAR47[W], CHAR48[W], CHAR49[W]
  #DEC + 2 * W, DEC2[W], DEC3[W], DEC4[W], DEC5[W], DEC6[W], DEC7[W], DEC8[W], DEC9[W], DEC10[W]
  DEC11[W]
  #DEC + SPCPAD + 3 * W, SDEC3[W], SDEC4[W], SDEC5[W], SDEC6[W], SDEC7[W], SDEC8[W], SDEC9[W]
  SDEC10[W], SDEC11[W]
  #DDEC + SPCPAD + 6 * W, DSDEC6[W], DSDEC7[W], DSDEC8[W], DSDEC9[W], DSDEC10[W], DSDEC11[W]
  DSDEC12[W], DSDEC13[W], DSDEC14[W]
  #HEX + 2 * W, HEX2[W], HEX3[W], HEX4[W], HEX5[W], HEX6[W], HEX7[W], HEX8[W], HEX9[W]
  #HEX + SPCPAD + 3 * W, SHEX3[W], SHEX4[W], SHEX5[W], SHEX6[W], SHEX7[W], SHEX8[W], SHEX9[W]
  #IHEX + 3 * W, IHEX3[W], IHEX4[W], IHEX5[W], IHEX6[W], IHEX7[W], IHEX8[W], IHEX9[W], IHEX10[W]
  #IHEX + SPCPAD + 4 * W, ISHEX4[W], ISHEX5[W], ISHEX6[W], ISHEX7[W], ISHEX8[W], ISHEX9[W]
  ISHEX10[W]
  #DHEX + 7 * W, DHEX7[W], DHEX8[W], DHEX9[W], DHEX10[W]
  #DHEX + SPCPAD + 7 * W, DSHEX7[W], DSHEX8[W], DSHEX9[W], DSHEX10[W]
  #IDHEX + 8 * W, IDHEX8[W], IDHEX9[W], IDHEX10[W], IDHEX11[W]
  #IDHEX + SPCPAD + 8 * W, IDSHEX8[W], IDSHEX9[W], IDSHEX10[W], IDSHEX11[W]
  #BIN + 2 * W, BIN2[W], BIN3[W], BIN4[W], BIN5[W], BIN6[W], BIN7[W], BIN8[W], BIN9[W], BIN10[W]
  BIN11[W], BIN12[W], BIN13[W], BIN14[W], BIN15[W], BIN16[W], BIN17[W], BIN18[W], BIN19[W]
  BIN20[W], BIN21[W], BIN22[W], BIN23[W], BIN24[W], BIN25[W], BIN26[W], BIN27[W], BIN28[W]
  BIN29[W], BIN30[W], BIN31[W], BIN32[W], BIN33[W]
  #BIN + SPCPAD + 3 * W, SBIN3[W], SBIN4[W], SBIN5[W], SBIN6[W], SBIN7[W], SBIN8[W], SBIN9[W]
  SBIN10[W], SBIN11[W], SBIN12[W], SBIN13[W], SBIN14[W], SBIN15[W], SBIN16[W], SBIN17[W], SBIN18[W]
  SBIN19[W], SBIN20[W], SBIN21[W], SBIN22[W], SBIN23[W], SBIN24[W], SBIN25[W], SBIN26[W], SBIN27[W]
  SBIN28[W], SBIN29[W], SBIN30[W], SBIN31[W], SBIN32[W], SBIN33[W]
  #IBIN + 3 * W, IBIN3[W], IBIN4[W], IBIN5[W], IBIN6[W], IBIN7[W], IBIN8[W], IBIN9[W], IBIN10[W]
  IBIN11[W], IBIN12[W], IBIN13[W], IBIN14[W], IBIN15[W], IBIN16[W], IBIN17[W], IBIN18[W], IBIN19[W]
  IBIN20[W], IBIN21[W], IBIN22[W], IBIN23[W], IBIN24[W], IBIN25[W], IBIN26[W], IBIN27[W], IBIN28[W]
  IBIN29[W], IBIN30[W], IBIN31[W], IBIN32[W], IBIN33[W], IBIN34[W]
  #IBIN + SPCPAD + 4 * W, ISBIN4[W], ISBIN5[W], ISBIN6[W], ISBIN7[W], ISBIN8[W], ISBIN9[W]
  ISBIN10[W], ISBIN11[W], ISBIN12[W], ISBIN13[W], ISBIN14[W], ISBIN15[W], ISBIN16[W], ISBIN17[W]
  ISBIN18[W], ISBIN19[W], ISBIN20[W], ISBIN21[W], ISBIN22[W], ISBIN23[W], ISBIN24[W], ISBIN25[W]
  ISBIN26[W], ISBIN27[W], ISBIN28[W], ISBIN29[W], ISBIN30[W], ISBIN31[W], ISBIN32[W], ISBIN33[W]
  ISBIN34[W]
  #DBIN + 7 * W, DBIN7[W], DBIN8[W], DBIN9[W], DBIN10[W], DBIN11[W], DBIN12[W], DBIN13[W]
  DBIN14[W], DBIN15[W], DBIN16[W], DBIN17[W], DBIN18[W], DBIN19[W], DBIN20[W], DBIN21[W], DBIN22[W]
  DBIN23[W], DBIN24[W], DBIN25[W], DBIN26[W], DBIN27[W], DBIN28[W], DBIN29[W], DBIN30[W], DBIN31[W]
  DBIN32[W], DBIN33[W], DBIN34[W], DBIN35[W], DBIN36[W], DBIN37[W], DBIN38[W], DBIN39[W], DBIN40[W]
  #DBIN + SPCPAD + 7 * W, DSBIN7[W], DSBIN8[W], DSBIN9[W], DSBIN10[W], DSBIN11[W], DSBIN12[W]
  DSBIN13[W], DSBIN14[W], DSBIN15[W], DSBIN16[W], DSBIN17[W], DSBIN18[W], DSBIN19[W], DSBIN20[W]
  DSBIN21[W], DSBIN22[W], DSBIN23[W], DSBIN24[W], DSBIN25[W], DSBIN26[W], DSBIN27[W], DSBIN28[W]
  DSBIN29[W], DSBIN30[W], DSBIN31[W], DSBIN32[W], DSBIN33[W], DSBIN34[W], DSBIN35[W], DSBIN36[W]
  DSBIN37[W], DSBIN38[W], DSBIN39[W], DSBIN40[W]
  #IDBIN + 8 * W, IDBIN8[W], IDBIN9[W], IDBIN10[W], IDBIN11[W], IDBIN12[W], IDBIN13[W], IDBIN14[W]
  IDBIN15[W], IDBIN16[W], IDBIN17[W], IDBIN18[W], IDBIN19[W], IDBIN20[W], IDBIN21[W], IDBIN22[W]
  IDBIN23[W], IDBIN24[W], IDBIN25[W], IDBIN26[W], IDBIN27[W], IDBIN28[W], IDBIN29[W], IDBIN30[W]
  IDBIN31[W], IDBIN32[W], IDBIN33[W], IDBIN34[W], IDBIN35[W], IDBIN36[W], IDBIN37[W], IDBIN38[W]
  IDBIN39[W], IDBIN40[W], IDBIN41[W]
  #IDBIN + SPCPAD + 8 * W, IDSBIN8[W], IDSBIN9[W], IDSBIN10[W], IDSBIN11[W], IDSBIN12[W]
  IDSBIN13[W], IDSBIN14[W], IDSBIN15[W], IDSBIN16[W], IDSBIN17[W], IDSBIN18[W], IDSBIN19[W]
  IDSBIN20[W], IDSBIN21[W], IDSBIN22[W], IDSBIN23[W], IDSBIN24[W], IDSBIN25[W], IDSBIN26[W]
  IDSBIN27[W], IDSBIN28[W], IDSBIN29[W], IDSBIN30[W], IDSBIN31[W], IDSBIN32[W], IDSBIN33[W]
  IDSBIN34[W], IDSBIN35[W], IDSBIN36[W], IDSBIN37[W], IDSBIN38[W], IDSBIN39[W], IDSBIN40[W]
  IDSBIN41[W]

  LONGEST = 49

VAR
  byte symbols[8]                       ' From 1.
  byte text[LONGEST + 1]

OBJ
  digits : "flipside_digits"

PUB Init
  Config(string(",_$%xxx"))

PUB Config(characters)
  bytemove(@symbols[1], characters, 7)

PUB ToStr(value, format) : at | base, width, group, indicator, rest, count, room
  base := 2 #> format & 31 <# 16
  width := (format >> 5 & 63) <# LONGEST
  group := format >> 16 & 7
  indicator := format >> 19 & 7
  at := @text[LONGEST]
  ' Digits and their separators may come down to here. Those that would not fit are left out.
  room := at - width + 1 - (indicator <> 0)
  rest := value
  count := 0
  repeat
    if group and count and count // (group + 1) == 0
      if width and at - 1 =< room
        quit
      byte[--at] := symbols[(format >> 13 & 7) #> 1]
    byte[--at] := lookupz(||(rest // base) : "0".."9", "A".."F")
    rest /= base
    count++
  while (rest or width and not format & SPCPAD) and (at > room or not width) and at > @text[3]
  if indicator
    byte[--at] := symbols[indicator]
  if value < 0
    byte[--at] := "-"
  elseif value and format & PLUS
    byte[--at] := "+"
  else
    byte[--at] := " "
  repeat while at > @text[LONGEST] - width
    byte[--at] := " "

PUB FromStr(at, format) : value | base, left, character, is_negative
  base := 2 #> format & 31 <# 16
  ' The width counts a sign, whether or not there is one.
  if (left := format >> 5 & 63 - 1) < 0
    left := posx
  is_negative := false
  ' What comes before the first digit is passed over.
  repeat while byte[at] and digits.digit_of(byte[at]) => base
    is_negative := byte[at] == "-" or is_negative and byte[at] == symbols[format >> 19 & 7]
    at++
  repeat while left--
    character := byte[at++]
    if digits.digit_of(character) < base
      value := value * base + digits.digit_of(character)
    elseifnot character and character == symbols[(format >> 13 & 7) #> 1]
      quit
  if is_negative
    -value
