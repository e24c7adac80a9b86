//! Corners of the language that the cases leave out. The bytes were recorded from OpenSpin.

use super::compile;
use crate::hex;

const HEADER: usize = 16;
/// Where the data or the bytecode starts, in an object with one method.
const BODY: usize = HEADER + 8;

#[track_caller]
fn statements(body: &str, bytes: &str) {
    assert_eq!(hex(&compile(&format!("PUB main | x, y\n{body}")).bytes()[BODY..]), bytes);
}

#[track_caller]
fn data(block: &str, bytes: &str) {
    assert_eq!(hex(&compile(&format!("PUB main\nDAT\n{block}")).bytes()[BODY..]), bytes);
}

#[track_caller]
fn objects(blocks: &str, bytes: &str) {
    assert_eq!(hex(&compile(&format!("{blocks}\nPUB main")).bytes()[HEADER..]), bytes);
}

/// Checks the frequency and the mode.
#[track_caller]
fn clock(constants: &str, bytes: &str) {
    assert_eq!(hex(&compile(&format!("CON\n{constants}\nPUB main")).bytes()[..5]), bytes);
}

#[test]
fn only_a_sign_is_folded_unless_a_conversion_starts_the_expression() {
    statements(" x := -2 + -(2) + - -1.5", "37603700e6ec3bbfc00000e6ec653200");
    statements(" x := y * round(4.5) + 2", "683722f465320000");
    statements(" x := constant(@z)\nDAT\nz long 1", "0100000037026532");
}

#[test]
fn commands_and_registers_have_their_own_bytecodes() {
    statements(" reboot\n clkset(0, 1)\n waitvid(x, y)", "370635203536206468273200");
    statements(" waitpeq(x, y, 0)\n waitpne(x, y, 0)\n locknew", "6468351b6468351f2d320000");
    statements(" outa[1]++\n outa++\n spr[1]--\n x.word++", "363dd4283fd42e36263eae042c320000");
    statements(" coginit(3, x, y)", "372164682c320000");
}

#[test]
fn blocks_follow_columns() {
    statements(
        " repeat 3\n  case x\n   1: quit\n   2: next",
        "37210819382364360d0537000d070c3702140b090c37021404010c0967320000",
    );
    statements(
        " case x\n  1: if y\n      x~\n     else\n      y~",
        "381964360d010c680a04661804026a180c320000",
    );
    // A tab reaches column 9, and a comment takes up its columns.
    statements("        if x\n{ comment }y~\n\tx~", "640a026a18661832");
    statements(" x := 1 {a {b}\n} + {{ { }} 1", "3636ec6532000000");
}

#[test]
fn data_aligns_and_directives_move_the_origin() {
    data(
        " byte 1\na org 4\n byte 2\nb res 1\n long @b, a, b",
        "010000000200000010000000010000000500000032000000",
    );
    data(
        " org 5\n byte $, $, $, $, $\n orgx\nc long c, $",
        "0505050506000000000000000000000032000000",
    );
    data(" byte \"ab\"[2], word 3\nf file \"three.dat\"\n byte @f", "61626203000102030d320000");
    data(" if_z_or_nc testn par, #1 wc\n nop\n locknew 1", "01e06f65000000000402fc0c32000000");
}

#[test]
fn constants_are_worked_out_as_openspin_does() {
    data(" long -7 / 2, -7 // 2, -7 ** 5, ^^-1", "fdffffffffffffff040000000000000032000000");
    data(" long 1.0 < 2.0, 1.5 #> 2.5, 1_0.2_5e-1", "0000803f000020403333833f32000000");
    data(" long round(2.5), round(-1.7), trunc(-1.7)", "03000000ffffffffffffffff32000000");
    data(" byte A, B, C\nCON #5, A\nCON B, C = D + 1\nD = 8", "05000932");
}

#[test]
fn a_constant_may_be_repeated_with_the_same_value() {
    data(" byte A\nCON A = B\nA = B\nB = 3", "03320000");
}

#[test]
fn conditions_leave_lines_out() {
    data("#ifdef A\n junk !\n#else\n byte 2\n#endif", "02320000");
    data(
        "#define A\n#ifndef A\n#ifdef A\n byte 1\n#endif\n#elseifdef A\n byte 2\n#endif",
        "02320000",
    );
}

#[test]
fn a_macro_stands_for_its_value_as_it_was_when_defined() {
    data("#define A \"hi\", 3 ' three\n byte A", "68690332");
    data("#define A 5\n#define B A+1\n#undef A\n#define A 9\n byte B, A, \"A\"", "06094132");
    data("#define A 5\n byte a, A\nCON a = 7", "07053200");
}

#[test]
fn equal_objects_share_the_last_image() {
    objects(
        "OBJ a : \"one\"\n b : \"two\"\n c : \"twin\"",
        "18000203140000002800000018000000280004003200000010000200090000000738b23332000000\
         140003000c0000001000000038a1333232000000",
    );
    objects(
        "OBJ a : \"two\"\n b : \"parent.spin\"",
        "1400020210000000240000001400040032000000100002010c000000100004003200000010000200\
         090000000738b23332000000",
    );
}

#[test]
fn the_clock_constants_fill_the_header() {
    clock("", "001bb70000");
    clock("_clkmode = rcslow", "204e000001");
    clock("_clkmode = xinput, _clkfreq = 1000", "e803000022");
    clock("_clkmode = xtal2 + pll4x, _clkfreq = 1000", "e803000075");
    clock("_clkmode = xtal3 + pll2x, _xinfreq = 1000", "d00700007c");
}

#[test]
fn an_address_that_would_only_fit_once_narrowed_stays_wide() {
    let jump = |skipped: &str| {
        let body = "  x := 0\n".repeat(30);
        hex(&compile(&format!("PUB main | x\n if x\n{body}  {skipped}")).bytes()[BODY..][1..4])
    };
    assert_eq!(jump("x := 0"), "0a3e35");
    assert_eq!(jump("x := 2"), "0a803f");

    let end = |padding: usize| {
        let text = format!("PUB main | x\n x := lookup(1 : 1)\nDAT byte 0[{padding}]");
        hex(&compile(&text).bytes()[BODY + padding..][1..4])
    };
    assert_eq!(end(239), "38fe36");
    assert_eq!(end(240), "390100");
}
