//! Declared types, typed arrays, square brackets and big integers.

use proptest::prelude::*;

use super::limits::{fails, refused};
use super::prints;

#[test]
fn a_string_needs_no_dollar_and_joins_with_numbers() {
    prints("String s, t=\"x\"\ns+=t+1+2\nPrint 1+2+s+Mid(\"abc\", 2)", "3x12bc");
    prints("String s=1.5, t\nt=2\nPrint s+t, Type$(t)", "1.52 String");
    fails("n=1\nn=\"s\"", "test:2: not supported: `n` holding both numbers and strings");
}

#[test]
fn a_variant_takes_any_type() {
    prints("Variant v\nPrint Type$(v)\nv=1% : v=2.5 : Print v\nv=\"a\" : Print v", "Empty 2.5 a");
}

#[test]
fn a_long_long_is_exact_or_stops() {
    prints(
        "Long Long n=9007199254740993\nPrint n+2&&, Type$(n Div 2%)",
        "9007199254740995Long Long",
    );
    fails("n=9223372036854775807&&\nn+=1&", "test:2: overflow");
    fails("n=9007199254740993&&\nPrint n+1", "test:2: not supported: a Long Long and a Double");
    fails("Byte b=255\nb++", "test:2: overflow: the number is too large for the type Byte");
}

#[test]
fn a_typed_array_converts_its_items_even_after_it_grows() {
    prints("Dim a(1) As Integer=2.6\nDim a(3)\na(1)=4.5\nPrint a(), Type$(a(2))", "3 4 0Integer");
    prints("Dim s(2) As String\nPrint Len(s(1))", "0");
}

#[test]
fn square_brackets_grow_for_a_store_only() {
    prints(
        "Long a[1]=7\na[3]=9.4 : a[0]++ : a[3]|Div 2\nPrint Len(a), a[0], a[2], a[3]",
        "4 8 0 4",
    );
    prints("Byte g[1][2]\ng[1][2]=5\nPrint g[0][2], g[1][2]", "0 5");
    fails("Long a[1]\nPrint a[2]", "test:2: not supported: an index past the end");
    fails("Long a[1]\na[1e9]=1", "test:2: an array holds at most");
}

#[test]
fn infinity_compares_and_prints() {
    prints("x=-Infinity\nPrint x<-1e308, Min(Infinity, 3), x+1", "True 3 -1.#INF");
    fails("Print Infinity-Infinity", "test:1: not supported: this use of Infinity");
}

#[test]
fn big_integers_are_exact() {
    prints("Print 2u^100", "1267650600228229401496703205376");
    prints(
        "BigInteger f=1\nFor i=1 To 25 : f*=i : Next\nPrint \"\"+f",
        "15511210043330985984000000",
    );
    prints("a=(10u^20, -3u, 9u)\nPrint a#Sort()#Str$()", "-3 9 100000000000000000000");
    fails("Print 9u^999999", "test:1: not supported: a big integer of over");
    fails("Print Round(4u)", "test:1: not supported: this use of a big integer");
    refused("z=(1, 2i)", "test:1: not supported: complex numbers");
}

#[test]
fn a_sum_too_large_for_a_decimal_is_a_double() {
    prints("d=70000000000000000000000000000@\nPrint d+d+d", "2.1E+29");
}

proptest! {
    #[test]
    fn big_integers_agree_with_128_bits(a: i128, b: i128, shift in 0..126_u32) {
        let (a, b) = (a >> 1, b >> (shift + 1) | 1);
        let text = format!("a={a}u : b={b}u\nPrint a+b : Print a-b : Print a Div b : Print a Mod b\nPrint a*b Div b=a : Print a<b");
        let is_less = if a < b { "True" } else { "False" };
        prints(&text, &format!("{} {} {} {} True {is_less}", a + b, a - b, a / b, a % b));
    }
}

#[test]
fn nearly_equal_allows_a_difference_in_the_thirteenth_decimal() {
    prints("Print 1==1+4e-13, 1==1+1e-11", "True False");
}

#[test]
fn a_container_parameter_checks_its_argument() {
    fails("Module m (s As Stack) {}\nm (1, 2)", "test:1: the parameter's type is not mArray");
}

#[test]
fn a_tuple_has_its_own_type_unless_the_program_knows_just_one() {
    prints("Print Type$((1, 2))=\"mArray\"", "True");
    prints(
        "Dim a(2)\nt=(1, 2)\nPrint Type$(t), Type$(a()), Type$(a()#Rev()), Type$(Cons(a()))",
        "tuple mArray mArray tuple",
    );
}

#[test]
fn val_reads_a_decimal_by_its_suffix() {
    prints("Print Val(\"1.00000000000000000001@\")", "1.00000000000000000001");
}

#[test]
fn input_gives_a_string_variable_text() {
    prints("String s\nKeyboard \"ab\", 13\nInput s\nPrint Len(s)", "ab 2");
}

#[test]
fn right_to_left_text_is_refused() {
    fails("Print ChrCode$(0x5D0)", "test:1: not supported: printing right-to-left text");
}

#[test]
fn square_brackets_gain_rows_take_several_values_and_hold_groups() {
    prints(
        "Long a[], b[0][0]\na[1]=5, 6 : b[2][1]=7\nPrint Len(a), a[2], Len(b), b[2][1], b[1][0]",
        "3 6 3 7 0",
    );
    prints("Long a[1][1]\nc=a[] : d=a\nPush 4 : Read a[1][1]\nPrint c[1][1], d[1][1]", "0 4");
    prints("Class c {x=1}\nObject g[1]\ng[1]=c() : g[1].x+=2\nPrint g[1].x", "3");
}

#[test]
fn big_integers_have_functions() {
    prints("Print ModPow(3u, 1234567, 1000000007)", "74714035");
    prints(
        "Var n As BigInteger=340282366920938463463374607431768211455\nPrint Sqrt(n)",
        "18446744073709551615",
    );
    prints(
        "q=-25u Div 7 : e=-25u Div# 7\nPrint q, Mod(q), e, Mod(e), Abs(q), Sgn(q)",
        "-3 -4 -4 3 3 -1",
    );
    prints(
        "Long n=BigInteger(\"-ff\", 16)\nPrint n;\" \";Format$(\"{0:2}\", 12345u);\" \";0u+1e20",
        "-255 123.45 100000000000000000000",
    );
    fails("Print ModPow(3u, 9u^9000, 7u^9000)", "test:1: not supported: this function of so large");
    fails("n=9u^18000\nDo {Push n+1} Always", "test:2: a program's data takes at most");
}

#[test]
fn a_small_number_takes_an_exponent_when_its_digits_do_not_fit() {
    prints("Print 1/81;\" \";0.00002;\" \";1e-16", "1.23456790123457E-02 0.00002 1E-16");
    prints(r#"Print Str$(-1234.5, "0.00E+00");" ";Format$("{0:1}", 2.26e45)"#, "-1.23E+03 2.3E+45");
    prints(r#"Print Str$(1e30, "0")="1"+String$("0", 30), Format$("{0:4}|", 12&&)"#, "True12 |");
}

#[test]
fn a_slice_or_a_reordering_keeps_its_arrays_type() {
    for function in ["#Slice(0, 1)", "#Sort()", "#Rev()"] {
        let copy = format!("Dim a(3) As Integer, b()\nb()=a(){function}\n");
        prints(&format!("{copy}Dim b(5) : b(0)=1.75\nPrint b(0) : Print Type$(b(4))"), "2 Integer");
    }
}

#[test]
fn basics_suffix_for_a_single_is_refused_by_name() {
    refused("a=1!\nPrint a", "test:1: not supported: the suffix `!`");
}
