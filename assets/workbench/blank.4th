( For the Atari 800. The last word defined is run. )

: MAIN
;
