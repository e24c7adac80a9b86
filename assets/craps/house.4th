( CRAPS, HOUSE EDITION, for the Atari 800. Load it and type PLAY. )

( The game. All that the table shows is drawn from these. )
DECIMAL
0 VARIABLE BANKROLL ( holds the stake until the round is settled )
0 VARIABLE STAKE
0 VARIABLE POINT    ( 0 when off )
0 VARIABLE DIE1     ( 0 before the first roll )
0 VARIABLE DIE2
0 VARIABLE ROLLING  ( 1 while a bet is down )
0 VARIABLE SEED
1 VARIABLE LIMITS   ( 0 takes any bet, and never closes the table )

( Moments at which an onlooker may read or change the game. )
: RESUME-POINT ;  : BET-TAKEN ;  : DICE-THROWN ;  : CASHED-OUT ;

HEX
: 2DUP ( a b -- a b a b ) OVER OVER ;
: BYTES ( -- ; lays down the pairs of hex digits that follow )
  BL WORD COUNT OVER + SWAP DO
    I C@ 10 DIGIT DROP  I 1+ C@ 10 DIGIT DROP  SWAP 10 * + C,
  2 +LOOP ;
: DATA ( -- ; names the bytes that follow ) 0 VARIABLE -2 ALLOT ;

( Work space, above the dictionary. )
8000 CONSTANT FONT
8500 CONSTANT SCREEN
8800 CONSTANT DRAFT ( the felt, 40 by 9, before it is shown )
8A00 CONSTANT FACES ( 8 by 8 tiles for each face )
8C20 CONSTANT LINE  ( a row of text, with blanks on both sides )

( Tiles of 8 bytes, for screen codes 40 up. Pixels: felt, red, white, shadow or gold. )
DATA TILES
BYTES 000001050515151500005555555555550000405050545457 ( 40: a die's top )
BYTES 151515151515151555555555555555555757575757575757 ( 43: its middle )
BYTES 1515150505010000555555555555FFFF5757575F5F7FFCF0 ( 46: its bottom )
BYTES 5555565A5A6A6A6A555595A5A5A9A9A9                 ( 49: half a pip )
BYTES 6A6A6A5A5A565555A9A9A9A5A5955555                 ( 4B: the lower half )
BYTES 15556600155566005455990054559900                 ( 4D: red chips )
BYTES 3FFFEE003FFFEE00FCFFBB00FCFFBB00                 ( 4F: gold chips )

( Pairs of tiles, the left one in the low byte. Bit 7 turns shadow to gold. )
4A49 CONSTANT PIP-TOP    4C4B CONSTANT PIP-BOTTOM
4E4D CONSTANT RED-CHIPS  D0CF CONSTANT GOLD-CHIPS

( For each face, a bit for each pip in a 3 by 3 grid. )
DATA PIPS 010 , 044 , 054 , 145 , 155 , 16D ,

( The display list, which runs at 8400. )
DATA LAYOUT
BYTES 70304700851006A0                 ( the title, from SCREEN )
BYTES 400704040404040404040420061007A0 ( the felt: points, dice, call, result )
BYTES 50061006100640021002410084       ( the rail: figures, prompt, hint )

( The display list interrupt draws a brass line, then felt or wood. )
DATA BRASS
BYTES 48A9288D0AD48D1AD0 ( PHA  LDA #brass  STA WSYNC  STA COLBK )
BYTES AD0BD4C940         ( LDA VCOUNT  CMP #halfway )
BYTES A9C49002A920       ( LDA #felt  BCC +2  LDA #wood )
BYTES 8D0AD48D1AD0       ( STA WSYNC  STA COLBK )
BYTES 29F08D18D0         ( AND #hue  STA COLPF2 )
BYTES A900854D6840       ( LDA #0  STA ATRACT  PLA  RTI )

( Time and sound )
: TICK ( -- ; waits for the next frame ) 14 C@ BEGIN DUP 14 C@ - UNTIL DROP ;
: SOUND ( pitch kind+volume -- ) D201 C! D200 C! ;
: NOTE ( pitch -- ) 5 0 DO DUP AA I 2 * - SOUND TICK LOOP 0 SOUND ;
: CLACK ( pitch -- ) 8A SOUND TICK 0 0 SOUND ;
: CHEER ( -- ) 79 NOTE 60 NOTE 51 NOTE 3C NOTE ;
: GROAN ( -- ) A2 NOTE C1 NOTE F3 NOTE ;
: RANDOM ( -- byte ) D20A C@ ;

: LIGHTS ( -- ; puts up the display )
  0 22F C! TICK  SCREEN 800 ERASE  0 D208 C!                      ( SDMCTL, AUDCTL )
  E000 FONT 400 CMOVE  TILES 8200 88 CMOVE  LAYOUT 8400 40 CMOVE
  0E36 2C4 !  2C20 2C6 !  20 2C8 C!  80 2F4 C!  8400 230 !        ( colours, CHBAS, SDLSTL )
  BRASS 200 !  C0 D40E C!  22 22F C! ;                            ( VDSLST, NMIEN, SDMCTL )

DECIMAL
( Text gathers in LINE, and is then shown in the middle of the row at an offset in SCREEN. )
0 VARIABLE COLUMN
0 VARIABLE INK
: WHITE ( -- ) 64 INK ! ;
: DIM ( -- ; or inverse, in small text ) 128 INK ! ;
: GOLD ( -- ) 192 INK ! ;
: PUT ( char -- )
  DUP 96 < IF 32 - THEN INK @ + LINE COLUMN @ + C!  1 COLUMN +! ;
: SAY ( addr n -- ) -DUP IF OVER + SWAP DO I C@ PUT LOOP ELSE DROP THEN ;
: (SAY) ( -- ) R> COUNT 2DUP + >R SAY ;
: SAY" ( -- ; compiles text ) COMPILE (SAY) 34 WORD C@ 1+ ALLOT ; IMMEDIATE
: FIGURE ( n -- ) 0 <# #S #> SAY ;
: DOLLARS ( n -- addr n ) DUP ABS 0 <# #S 36 HOLD SIGN #> ;
: SHOW ( offset width -- )
  >R LINE R COLUMN @ - 2 / - SWAP SCREEN + R> CMOVE
  LINE 64 ERASE  0 COLUMN !  0 INK ! ;
: BIG ( offset -- ) 20 SHOW ;
: CALLED ( -- ) 420 BIG ;
: RESULT ( -- ) 440 BIG ;
: PROMPT ( -- ) 520 40 SHOW ;
: HINT ( -- ) 560 40 SHOW ;

( Dice and chips )
: FACE ( n -- addr ) 1 - 64 * FACES + ;
: STRIP ( addr tile -- ; its left, middle and right tiles )
  >R  DUP 8 R 1+ FILL  R OVER C!  R> 2+ SWAP 7 + C! ;
: PIP ( addr -- ) PIP-TOP OVER !  PIP-BOTTOM SWAP 8 + ! ;
: CARVE ( n -- ; draws a face in FACES )
  DUP FACE >R  R 64 STRIP  R 8 + 67 STRIP  R 8 + R 16 + 40 CMOVE  R 56 + 70 STRIP
  1 - 2 * PIPS + @  R> 9 + DUP 48 + SWAP DO
    I 6 + I DO 2 /MOD SWAP IF I PIP THEN 2 +LOOP
  16 +LOOP DROP ;
: DIE ( n offset -- )
  DRAFT + SWAP FACE DUP 64 + SWAP DO I OVER 8 CMOVE 40 + 8 +LOOP DROP ;
: SWEEP ( -- ) DRAFT 368 + DRAFT 8 + DO I 24 ERASE 40 +LOOP ;
: REVEAL ( -- ) DRAFT SCREEN 60 + 360 CMOVE ;
: PILE ( tiles height column -- )
  DRAFT + 320 + SWAP 0 MAX 8 MIN
  BEGIN -DUP WHILE >R 2DUP ! 40 - R> 1 - REPEAT DROP DROP ;
: PILES ( tiles height column -- ; what one pile cannot hold starts a second )
  >R 2DUP R PILE  8 - R> 3 + PILE ;
: CHIPS ( -- ; gold for the bankroll, red for a bet that is down )
  GOLD-CHIPS BANKROLL @ 0 MAX 1600 MIN 99 + 100 / 2 PILES
  RED-CHIPS STAKE @ 0 MAX 50 MIN 3 + 4 / ROLLING @ * 33 PILES ;
: FELT ( -- )
  DRAFT 360 ERASE CHIPS
  DIE1 @ IF DIE1 @ 51 DIE  DIE2 @ 61 DIE THEN REVEAL ;
: TUMBLE ( -- )
  0 4 DO
    SWEEP  RANDOM 6 MOD 1+ I 1 AND 40 * 12 + I - DIE
    RANDOM 6 MOD 1+ I 1+ 1 AND 40 * 20 + I + DIE
    REVEAL I 3 * 4 + CLACK
  -1 +LOOP ;

( The rest of the table )
: TOTAL ( -- n ) DIE1 @ DIE2 @ + ;
: BOX ( n -- )
  DUP POINT @ = IF GOLD 91 PUT FIGURE 93 PUT
  ELSE POINT @ IF DIM ELSE WHITE THEN BL PUT FIGURE BL PUT THEN ;
: ENTRY ( addr n -- ; at the right of its row ) 18 OVER - COLUMN ! WHITE SAY ;
: TABLE ( -- )
  FELT  11 4 DO I 7 - IF I BOX THEN LOOP 40 BIG
  GOLD SAY" BANKROLL" BANKROLL @ DOLLARS ENTRY 460 BIG
  GOLD SAY" BET" STAKE @ DOLLARS ENTRY 480 BIG
  GOLD SAY" POINT" POINT @ IF POINT @ 0 <# #S #> ENTRY
  ELSE 15 COLUMN ! WHITE SAY" OFF" THEN 500 BIG ;
: ROLLED ( -- )
  WHITE DIE1 @ IF SAY" ROLLED " TOTAL FIGURE ELSE SAY" PASS PAYS 1 TO 1" THEN ;
: AIM ( -- )
  GOLD POINT @ IF SAY" THE POINT IS " POINT @ FIGURE
  ELSE ROLLING @ IF SAY" COMING OUT" ELSE SAY" PLACE YOUR BET" THEN THEN RESULT ;

( Typing. A field is a counted string with a blank after it. )
DATA PLAYER 14 ALLOT
DATA WAGER 8 ALLOT
: KEYED ( -- char ; in capitals and never inverse, or 0 for Return )
  KEY DUP 155 = IF DROP 0 ELSE
  127 AND 1 MAX DUP 97 - 26 U< IF 32 - THEN THEN ;
: ADD ( char field most -- )
  OVER C@ > IF DUP >R COUNT + C!  R C@ 1+ R> C! ELSE DROP DROP THEN ;
: RUB ( char field -- ; Backspace shortens it )
  SWAP 126 = IF DUP C@ 1 - 0 MAX SWAP C! ELSE DROP THEN ;
: FIELD ( field most -- ; with a cursor, at a fixed width )
  COLUMN @ + 1+ SWAP COUNT SAY DIM BL PUT COLUMN ! PROMPT ;
: NAMED ( -- ) PLAYER C@ IF PLAYER COUNT SAY ELSE SAY" Friend" THEN ;
: ASK-NAME ( -- )
  0 PLAYER C!  SAY" Type it and press Return" HINT
  BEGIN SAY" Your name? " PLAYER 12 FIELD KEYED -DUP WHILE
    DUP 32 - 64 U< IF PLAYER 12 ADD ELSE PLAYER RUB THEN
  REPEAT ;

( Betting )
: MOST ( -- n ) BANKROLL @ 50 MIN ;
: NUMERAL? ( char -- flag ) 48 - 10 U< ;
: FITS? ( char -- flag )
  DUP NUMERAL? SWAP 45 = WAGER C@ LIMITS @ OR 0= AND OR ;
: OFFER ( -- n flag ; what was typed, and whether the table takes it )
  BL WAGER COUNT + C!
  WAGER DUP C@ + C@ NUMERAL? IF
    WAGER NUMBER 0= OVER 0 > AND OVER MOST > 0= AND LIMITS @ 0= OR
  ELSE 0 0 THEN ;
: TERMS ( -- )
  SAY" $1 to " MOST DOLLARS SAY ;
: PLACE ( -- flag )
  OFFER IF STAKE !  1 ROLLING !  BET-TAKEN  TABLE CALLED AIM 2 CLACK 1
  ELSE DROP  0 WAGER C!  WHITE SAY" TABLE TAKES " CALLED
    GOLD SAY" $1 TO " MOST DOLLARS SAY
    RESULT 243 NOTE 0 THEN ;
: ASK-BET ( -- ; leaves ROLLING at 0 if the player cashes out )
  0 WAGER C!  TERMS SAY" , then Return. Q cashes out" HINT
  BEGIN NAMED SAY" , your bet? $" WAGER 6 FIELD
    KEYED -DUP IF
      DUP FITS? IF DUP WAGER 6 ADD THEN  DUP WAGER RUB  81 =
    ELSE PLACE THEN
  UNTIL ;

( Rolling. 252 is the largest multiple of 6 that a byte can hold. )
: NOISE ( -- byte ) SEED @ 25173 * 13849 + SEED !  SEED 1+ C@ RANDOM XOR ;
: PICK-FACE ( -- n ) BEGIN NOISE DUP 251 > WHILE DROP REPEAT 6 MOD 1+ ;
: SETTLE ( winnings -- ) BANKROLL +!  0 POINT !  0 ROLLING !  CALLED TABLE ;
: WIN ( -- ) STAKE @ SETTLE GOLD SAY" YOU WIN " STAKE @ DOLLARS SAY RESULT CHEER ;
: LOSE ( -- )
  STAKE @ MINUS SETTLE WHITE SAY" YOU LOSE " STAKE @ DOLLARS SAY RESULT GROAN ;
: PUSH ( -- ) 0 SETTLE WHITE SAY" A PUSH" RESULT 121 NOTE 121 NOTE ;
: COME-OUT ( -- )
  TOTAL 7 = TOTAL 11 = OR IF SAY" : NATURAL" WIN ELSE
  TOTAL 4 < IF SAY" : CRAPS" LOSE ELSE
  TOTAL 12 = IF SAY" : BOXCARS" PUSH ELSE
  TOTAL POINT ! CALLED TABLE AIM 81 NOTE THEN THEN THEN ;
: CHASE ( -- )
  TOTAL 7 = IF SAY" : SEVEN OUT" LOSE ELSE
  TOTAL POINT @ = IF SAY" : MADE IT" WIN ELSE CALLED FELT AIM THEN THEN ;
: ASK-ROLL ( -- )
  SAY" Press any key to roll" PROMPT
  POINT @ IF POINT @ FIGURE SAY"  wins, 7 loses"
  ELSE SAY" 7 or 11 wins, 2 or 3 loses, 12 pushes" THEN HINT
  KEY DROP  CALLED TUMBLE
  PICK-FACE DIE1 !  PICK-FACE DIE2 !  DICE-THROWN
  ROLLED POINT @ IF CHASE ELSE COME-OUT THEN ;

( A game )
: OPEN? ( -- flag ) BANKROLL @ 1 - 31999 U< LIMITS @ 0= OR ;
: TURNS ( -- )
  BEGIN ROLLING @ 0= IF OPEN? IF ASK-BET THEN THEN ROLLING @ WHILE ASK-ROLL REPEAT ;
: FAREWELL ( -- )
  CASHED-OUT  CALLED GOLD BANKROLL @ 1 < IF SAY" YOU ARE BROKE" ELSE
  BANKROLL @ 32000 < IF SAY" CASHED OUT" ELSE SAY" YOU BROKE THE BANK" THEN THEN RESULT
  NAMED SAY" , you leave with " BANKROLL @ DOLLARS SAY PROMPT
  SAY" Press any key for a new game" HINT
  BANKROLL @ 1000 < IF GROAN ELSE CHEER THEN KEY DROP ;
: FRESH ( -- )
  1000 BANKROLL !  0 STAKE !  0 POINT !  0 DIE1 !  0 DIE2 !  0 ROLLING ! ;
: WELCOME ( -- )
  DECIMAL LIGHTS  7 1 DO I CARVE LOOP
  GOLD SAY" C R A P S" 0 BIG  WHITE SAY" HOUSE EDITION" 20 BIG
  TABLE  5 51 DIE 2 61 DIE REVEAL  GOLD SAY" WELCOME" RESULT ;
: PLAY ( -- )
  FRESH WELCOME ASK-NAME
  BEGIN RESUME-POINT TABLE ROLLED CALLED AIM TURNS FAREWELL FRESH AGAIN ;
