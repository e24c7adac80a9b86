; Chebyshev series in z, from -1 to 1: a count, and then packed coefficients, highest first. They
; are rounded to the figures that Sinclair's are, so that the sums agree in every bit.

; SIN (w*PI/2)/w, where z is 2*w*w-1.
sine_terms:
        db 6
        db $14,$E6                      ; -3.346940503e-09
        db $5C,$1F,$0B                  ; 5.924812285e-07
        db $A3,$8F,$38,$EE              ; -6.829375343e-05
        db $E9,$15,$63,$BB,$23          ; 0.004559008003
        db $EE,$92,$0D,$CD,$ED          ; -0.1426307846
        db $F1,$23,$5D,$1B,$EA          ; 1.276278962

; ATN w/w, likewise.
arctangent_terms:
        db 12
        db $10,$B2                      ; -1.618900569e-10
        db $13,$0E                      ; 1.033185981e-09
        db $55,$E4,$8D                  ; -6.651703188e-09
        db $58,$39,$BC                  ; 4.324465408e-08
        db $5B,$98,$FD                  ; -2.8496288e-07
        db $9E,$00,$36,$75              ; 1.910518449e-06
        db $A0,$DB,$E8,$B4              ; -1.310759762e-05
        db $63,$42,$C4                  ; 9.287148714e-05
        db $E6,$B5,$09,$36,$BE          ; -0.0006905975019
        db $E9,$36,$73,$1B,$5D          ; 0.005567921029
        db $EC,$D8,$DE,$63,$BE          ; -0.05294646227
        db $F0,$61,$A1,$B3,$0C          ; 0.8813735871

; LN (1+w)/w, where z is 2.5*w-0.5.
logarithm_terms:
        db 12
        db $11,$AC                      ; -3.128661774e-10
        db $14,$09                      ; 1.993612386e-09
        db $56,$DA,$A5                  ; -1.272678674e-08
        db $59,$30,$C5                  ; 8.231472748e-08
        db $5C,$90,$AA                  ; -5.389156286e-07
        db $9E,$70,$6F,$61              ; 3.582761792e-06
        db $A1,$CB,$DA,$96              ; -2.430127279e-05
        db $A4,$31,$9F,$B4              ; 0.0001693952945
        db $E7,$A0,$FE,$5C,$FC          ; -0.00122828374
        db $EA,$1B,$43,$CA,$36          ; 0.009476611587
        db $ED,$A7,$9C,$7E,$5E          ; -0.08184145665
        db $F0,$6E,$23,$80,$93          ; 0.9302292212

; 2 to the power w, where z is 2*w-1.
exponential_terms:
        db 8
        db $13,$36                      ; 1.324224286e-09
        db $58,$65,$66                  ; 5.341098586e-08
        db $9D,$78,$65,$40              ; 1.850690751e-06
        db $A2,$60,$32,$C9              ; 5.345305908e-05
        db $E7,$21,$F7,$AF,$24          ; 0.001235714082
        db $EB,$2F,$B0,$B0,$14          ; 0.021446556
        db $EE,$7E,$BB,$94,$58          ; 0.2487624339
        db $F1,$3A,$7E,$F8,$CF          ; 1.456999875
