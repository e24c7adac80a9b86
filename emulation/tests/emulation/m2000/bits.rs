//! Numbers in other bases, and the functions of bits.

use super::limits::fails;
use super::prints;

#[test]
fn numbers_have_prefixes_suffixes_and_underscores() {
    prints("Print 1_000, &H1F, 0o17, 0xFFFF%, Type$(7ub)", "1000 31 15 -1Byte");
    prints("Print 0xFFFF_FFFF_FFFF_FFFF;\" \";0xFFFF_FFFF_FFFF_FFFF&&", "18446744073709551615 -1");
    prints(r#"Print Val("0x1F"), Val("-0x10"), Type$(Val("5&&"))"#, "31 -16Long Long");
    prints("Module M (&n) {n++}\nhead=1 : M &head\nPrint head, 0OR 1", "2 True");
}

#[test]
fn bits_of_32() {
    prints(
        "Print Binary.Set(0, 4, 0), Binary.Reset(255, 7), Binary.Test(6, 1, 2), Binary.Test(6, 0, 1)",
        "17 127 True False",
    );
    prints("Print Hex$(Binary.Sub(1, 3));\" \";Hex$(HiLowWord(0x12, 0x34))", "FFFFFFFE 00120034");
    prints("Print Uint(-1%), Sint(0xFFFE, 2), Usgn(-5)", "65535 -2 0");
    fails("Print Binary.Set(0, 32)", "test:1: bits are numbered from 0 to 31");
}

#[test]
fn bits_of_64_keep_every_digit() {
    let check = |text: &str, bits: u64| {
        prints(&format!("top=0x8000_0000_0000_0001\nPrint {text}"), &bits.to_string())
    };
    let top = 1_u64 << 63 | 1;
    check("Bit64.Add(top, top, 5)", 7);
    check("Bit64.Sub(1, 2)", u64::MAX);
    check("Bit64.Xor(top, 3)", top ^ 3);
    check("Bit64.Not(top)", !top);
    check("Bit64.Shift(top, -1)", top >> 1);
    check("Bit64.Rotate(top, -1)", top.rotate_right(1));
    check("HiLowLong(LowLong(top), HighLong(top))", top.rotate_left(32));
    prints("Print Sint(Uint64(-3))", "-3");
}

#[test]
fn a_function_of_bits_has_its_documented_type_or_cannot_be_asked() {
    prints(r#"b=-21555& : Print Type$(Uint(b));" ";Hex$(Uint(b))"#, "Long Long FFFFABCD");
    prints(r#"Print Type$(Binary.Not(1)+Uint(1));" ";Type$(Sint(1, 4))"#, "Currency Currency");
    fails("Print Type$(Binary.And(1, 3))", "test:1: not supported: a result that depends on");
}
