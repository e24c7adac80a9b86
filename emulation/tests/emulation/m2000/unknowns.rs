//! Where the real language's result is not known, a program stops and does not guess.

use super::limits::fails;
use super::*;

#[test]
fn a_limit_of_ours_is_not_caught() {
    fails("Try {Dim a(2000000)}", "test:1: an array holds at most");
    fails("Function F {=F()}\nPrint Valid(F()+1)", "test:1: calls nest at most");
    prints("Try {Error \"at most 3\"}\nPrint Error$", "at most 3");
}

#[test]
fn every_message_in_our_words_is_watched() {
    let errors = |count: u8| {
        format!(
            "Dim a(1), m$(100)\nFor i=1 To {count} {{Try {{a(i)=1}} : m$(i)=Error$}}\nPrint Len(m$(1))"
        )
    };
    fails(&errors(20), "test:3: not supported: examining");
    fails(&errors(70), "test:2: `error$` gives at most 64");
}

#[test]
fn bits_go_on_while_a_double_and_a_currency_agree() {
    prints("x=Binary.And(7, 5) : x+=0.25 : y=x/3 : Print x*2, y, x>5", "10.5 1.75 True");
    for text in [
        "x=Binary.And(7, 5) : x/=3",
        "Print Binary.Or(1, 2)+1/3",
        "x=Binary.Xor(1, 2) : Print Type$(x+1)",
    ] {
        fails(text, "test:1: not supported: a result that depends on whether `Binary.`");
    }
}

#[test]
fn what_the_documents_leave_open_stops() {
    prints("Print Left$(\"abcd\", 2.25)", "ab");
    for (text, cause) in [
        ("Print Left$(\"abcd\", 2.75)", "2.75 for a whole number"),
        ("Print Binary.And(-1, 3)", "this function of the bits of a negative number"),
        ("Group g {x=1 : Module M {.x=2}} : g.M", "`=` on the method's own member"),
        ("Function F {=1} : Call F()", "`call` without Void"),
        ("Function F% {=1.5} : Print F%()", "a fraction as the result"),
        ("S() : Sub S() : Exit : End Sub", "`exit` in a sub"),
        ("S() : Sub S() : Break : End Sub", "`break` in a sub"),
        ("1 On 0 Goto 1", "`on` with a number below 1"),
        ("Try {Error 0}", "`error 0`"),
        ("Double : Print Width", "the cells of the console while Double"),
        ("Print $(\"@@@@\"), \"a\";", "printing a string by a pattern"),
        ("Print Val(\"1 2\")", "`val()` of digits with spaces"),
        ("Print Chr$(300)", "`chr$()` of a code outside"),
        ("Print Asc(\"ж\")", "`asc()` of a letter outside"),
        ("Print Ucase$(\"ά\")", "the capital of a Greek letter"),
        ("Print StrRev$(\"😀\")", "this function of a string with characters beyond"),
        ("Print Piece$(\"ab\", \"\", 1)", "`piece$()` by an empty string"),
        ("Print Str$(1.5, 1036)", "`str$()` with this locale"),
        ("Document a$ : Print Type$(a$)", "`type$()` of a document"),
        ("a=List:=\"a\", \"B\" : Sort a As Text", "`sort` of keys whose letter case"),
        ("a=List:=1, 2 : x=Exist(a, 1)+a(2) : Print Eval(a)", "`eval()` of an inventory"),
        ("a=List : a=>Stable=0", "`a.stable`, a property"),
        ("x=Random(!0)", "the seed 0"),
    ] {
        fails(text, &format!("test:1: not supported: {cause}"));
    }
}

#[test]
fn an_error_that_may_be_ours_alone_is_not_caught() {
    let doubtful =
        "test:2: not supported: catching an error that the real interpreter may not have";
    fails("a=List\nPrint Valid(Sqrt(a))", doubtful);
    fails("Inline \"a=1\"\nTry {Print Mouse}", doubtful);
    fails("Print Valid(Eval(\"1 ? 2\"))", "test:1: ");
    prints("a=\"x\"\nPrint Valid(Sqrt(a))", "0");
}
