; For the ZX Spectrum.

        org $8000
start:
        jr start
