; The routine for each literal, from 0.

operations:
        dw jump_if_true,swap_values,drop_value,subtract
        dw multiply_values,divide,power,either
        dw both
        rept F_ADD-F_AT_MOST
        dw compare
        endm
        dw add_values,string_if
        rept F_ADD-F_AT_MOST
        dw compare
        endm
        dw join_strings,val,usr_string,read_stream,negate
        dw code,val,len,sine
        dw cosine,tangent,arcsine,arccosine
        dw arctangent,logarithm,exponential,round_down
        dw square_root,signum,absolute,peek
        dw read_port,usr,str,chr
        dw is_zero,duplicate,divide_whole,jump_always
        dw push_packed,count_and_jump,is_negative,is_positive
        dw end_calculation,fold_literal,truncate,operate_by_b
        dw too_big                              ; as a literal, Sinclair's scaling always overflows
        dw make_float,copy_second
