; Division with a remainder.

; Leaves the remainder and then the quotient, which goes to memory 0 too. If that is negative,
; Sinclair's has lost the divisor, and takes the whole part of the quotient for it.
divide_whole:
        rst CALCULATE
        db F_OVER,F_OVER,F_DIVIDE,F_DUP,F_INT,F_STORE,F_NEGATIVE,F_NOT
        jump_if divisor_is_second
        db F_TRUNCATE,F_SWAP
divisor_is_second:
        db F_DROP,F_RECALL,F_MULTIPLY,F_SUBTRACT,F_RECALL,F_END
        ret
