//! The lesser statements and functions.

use super::limits::{fails, refused};
use super::prints;

#[test]
fn an_iterator_that_is_made_again_in_its_loop_skips() {
    let skipping = "it=Each(t)\nWhile it {\n  Print Array(it)\n  it=Each(t, it^+2)\n}";
    prints(&format!("t=(10,20,30,40,50)\n{skipping}"), "10 30 50");
    prints(&format!("t=(10,20,30,40)\n{skipping}"), "10 30");
    prints("t=(1,2,3)\nk=Each(t End To Start)\nPrint k", "3 2 1");
}

#[test]
fn pointers_share_an_array_and_named_arrays_are_copied() {
    prints("a=(1,2) : b=a : Append b, (3,) : Return b, 0:=7 : b+=1\nPrint a", "8 3 4");
    prints(
        "Dim a(2)\np=a() : b()=a()\nLink p To c()\nc(1)=5\nPrint a(1), b(1), Array(p, 1)",
        "5 0 5",
    );
    prints("Dim a(1 To 3, 2)\nPrint Dimension(a()), Dimension(a(),1), Dimension(a(),1,1)", "2 3 3");
    prints("Dim a(2)\nModule M (&x) {x=4}\nM &a(1)\nPrint a()", "0 4");
}

#[test]
fn arrays_have_functions() {
    let odd = "a=(3,1,2)\nodd=Lambda (x)->x Mod 2=1\n";
    let check = |text: &str, expected| prints(&format!("{odd}Print {text}"), expected);
    check("a#Sum(), a#Min(), a#Max(), a#Pos(1), a#Pos(2->1), a#Val(2)", "6 1 3 1 -1 2");
    check("a#Sort(), a#Rev()#Slice(1), a#Have(2)", "1 2 3 1 3 True");
    check("a#Filter(odd)#Map(Lambda ->{Push Number*2})#Str$(\"-\")", "6-2");
    check("1+a#Fold(Lambda ->{Push Number*Number}, 10), Stack.Size", "61 0");
}

#[test]
fn arguments_may_be_left_out() {
    prints(
        "Module M (a=1, b=2) {Print a, b}\nM ?, 5\nDef F(a, b=7, c=8)=a+b+c\nPrint F(1,,2)",
        "1 5 10",
    );
    prints("Module M {x=3 : Read ? x, y : Print x, y, Match(\"N\")}\nM\nM 1, 2, 3", "3 0 0 1 2 -1");
}

#[test]
fn strings_are_matched_and_edited() {
    prints(
        r#"Print "b7x" ~ "[a-c]#*", "ab" ~ "?", "a" ~ "[!a]", "a"<=>"b""#,
        "True False False -1",
    );
    prints(r#"a$="123456" : Insert 3, 2 a$="*" : Print a$;"""";Hex$(255, 2)"#, "12*56\"00FF");
}

#[test]
fn containers_are_sorted() {
    prints(
        "Inventory a=10, 9, 1\nSort a\nPrint a\nSort Descending a As Text\nPrint a",
        "1 9 10 9 10 1",
    );
    prints("Inventory a=\"x10\", \"x9\"\nSort a\nPrint a", "x9 x10");
    prints("Data 1, 2, 3, 4\nShift 2, -2\nStack", "3 2 1 4");
}

#[test]
fn a_buffer_holds_unsigned_items() {
    let buffer = "Buffer Clear b As Integer*3\nReturn b, 0:=\"ab\", 2:=-1\n";
    prints(
        &format!("{buffer}Print Len(b), Eval(b, 1), Eval(b, 4 As Byte)\nPrint Eval$(b, 0, 4)"),
        "6 98 255 ab",
    );
    fails(&format!("{buffer}Print Eval(b, 3)"), "test:3: this is outside the buffer");
}

#[test]
fn statics_enumerations_and_switches() {
    prints("Module M {Static n=5 : n++ : Print n}\nM : M", "6 7");
    prints("Enum e {a, b=5, c}\nPrint a, c, If(3->7, 8, 9), -7 Mod# 3", "1 6 9 2");
    refused("Enum e {a, b=5}\nx=a\nx++", "test:3: not supported: stepping");
    prints("On 2 Goto one, two\none:\nPrint 1\ntwo:\nPrint 2", "2");
    prints("x=1\nFunction F {x++}\nCall Local F()\nKeyboard \"k\"\nPrint x;Key$", "2k");
}

#[test]
fn one_build_reports_every_mistake_and_no_echoes() {
    let text = "Print 1 +\nModule M {\nDraw 1, 2\nFor i=1 Upto 3\nPrint i\nNext\n}\nM\nx=(\nPrint x, y\nGoto z";
    let mistakes = super::m2000::compile(&super::Source::new("test", text)).unwrap_err();
    let lines = Vec::from_iter(mistakes.all().iter().map(|one| one.place.line));
    assert_eq!(lines, [1, 3, 4, 9, 10, 11], "{mistakes}");
}

#[test]
fn variables_are_unpacked_cleared_and_reached_by_let() {
    prints(
        "(a, b)=(1, 2)\nGlobal g=1\nModule M {Let g=5}\nM\nPrint b, g\nClear\nPrint Valid(a)",
        "2 5 0",
    );
    prints(
        "Group g {x}\np->g : q=Pointer(g) : r->(g)\nPrint p Is q, p Is r\nHex 255",
        "True False 0x00FF",
    );
}

#[test]
fn a_stack_object_can_be_used_inside_its_own_block() {
    prints("s=Stack:=1\nModule M (t) {Stack t {Data Len(t)+1}}\nStack s {M s}\nPrint s", "1 2");
}
