//! What a routine sees, keeps and leaves.

use super::limits::{fails, refused};
use super::*;

#[test]
fn end_leaves_only_its_module() {
    prints("Module M {Print 1 : End : Print 2}\nM : Print 3", "1 3");
    prints("Module M {\nS() : Print 2\nSub S()\nPrint 1 : End\nEnd Sub\n}\nM : Print 3", "1 3");
    prints("Module M {Print 1 : Set End\n}\nM : Print 3", "1");
}

#[test]
fn a_callers_function_is_out_of_sight() {
    prints("Function Abs {=9}\nModule M {Print Abs(-2)}\nM : Print Abs(-2)", "2 9");
    fails("Function F {=9}\nModule M {Print F()}\nM", "test:2: `f()` does not exist here");
}

#[test]
fn each_chain_of_calls_has_its_own_statics() {
    let count = "Module Global Count {Static n : n++ : Print n}\n";
    prints(&format!("{count}Module M {{Count : Count}}\nM : Count : M"), "1 2 1 3 4");
    prints(&format!("{count}Module M {{Clear : Count}}\nM : M"), "1 1");
    fails(
        "Function F(n) {Static s : If n Then =F(0)}\nPrint F(1)",
        "test:1: not supported: `static`",
    );
}

#[test]
fn a_label_keeps_its_letter_case() {
    prints("Goto Here\nhere:\nPrint 1\nHere:\nPrint 2", "2");
    refused("Goto Here\nhere:", "test:1: this routine has no such label");
}

#[test]
fn an_array_in_an_array_is_copied_with_it() {
    prints(
        "Dim a(1), row(1)=1, b()\na(0)=row() : b()=a() : b(0)(0)=5\nPrint a(0)(0), b(0)(0)",
        "1 5",
    );
    let start = "Dim a(1)=1 : p=a()\n";
    let end = "t=t#End(t) : a(0)=7\nPrint t#Val(0)#Val(0), t#Val(1)#Val(0)";
    prints(&format!("{start}t=(a(),) : {end}"), "1 7");
    prints(&format!("{start}t=(p,) : {end}"), "7 7");
}

#[test]
fn the_stack_holds_an_array_itself() {
    prints("Dim a(1)=1\nPush a(), a() : Read p, b()\np+=5 : Print a(0), b(0)", "6 1");
}

#[test]
fn what_exists_keeps_its_value_if_its_argument_is_left_out() {
    prints("Group g {x=1, y=2 : Module Put (.x, .y) {}}\ng.Put , 5 : Print g.x, g.y", "1 5");
}

#[test]
fn var_leaves_what_exists_unless_it_gives_a_value() {
    prints("Global c=9\nVar a=5, b=5\nVar a, b=6, c\nPrint a, b, c", "5 6 0");
}

#[test]
fn an_enumeration_hides_no_global_from_the_routines_that_its_module_calls() {
    prints("Global dog=7\nEnum Pet {dog, cat}\nModule M {Print dog}\nM\nPrint dog", "7 1");
    prints("Enum Pet {dog, cat}\nModule M {Print Valid(@cat)}\nM", "0");
    prints("Global Enum Pet {dog, cat}\nModule M {Print Valid(cat), cat}\nM", "-1 2");
    prints("Enum Pet {dog, cat}\nModule M (p As Pet) {Print p=cat}\nM cat", "True");
    fails(
        "Enum Pet {dog, cat}\nModule M {Print Valid(cat+1)}\nM",
        "test:2: not supported: `cat`, of another routine's enumeration",
    );
}

#[test]
fn a_private_member_is_seen_only_by_groups_of_its_type() {
    let class = |name| {
        format!("Class {name} {{\nPrivate:\nx=4\nPublic:\nFunction Sees(g) {{=Valid(g.x)}}\n}}\n")
    };
    let classes = class("Safe") + &class("Other");
    prints(
        &format!("{classes}a=Safe() : b=Safe() : c=Other()\nPrint a.Sees(b), c.Sees(b)"),
        "-1 0",
    );
}

#[test]
fn def_makes_a_variable_only_once() {
    prints("Def a=1\nTry ok {Def a=2}\nPrint ok, a", "0 1");
    prints("Global a=1\nDef a=2\nPrint a", "2");
    fails("a=1\nDef Long a", "test:2: `a` exists already");
}
