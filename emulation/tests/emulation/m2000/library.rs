//! The lesser statements and functions.

use super::limits::fails;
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
    let buffer = "Buffer Clear b As Integer*3\nReturn b, 0:=\"ab\", 2:=Uint(-1)\n";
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

#[test]
fn a_routine_shares_an_array_unless_its_parameter_has_brackets() {
    prints(
        "Dim a(2)\nModule P (p) {p++}\nModule C (c()) {c(0)=9}\nP a() : C a()\nPrint a()",
        "1 1",
    );
}

#[test]
fn a_string_variable_can_pass_a_reference_on() {
    prints("Module Global Bump (&n) {n++}\nModule Via (r$) {Bump r$}\nx=1\nVia &x\nPrint x", "2");
    prints("x=1 : w$=Weak$(x)\nLink Weak w$ To y\ny=5\nPrint x, Eval(w$)", "5 5");
}

#[test]
fn stock_moves_runs_of_items() {
    let check = |text: &str, expected| {
        prints(&format!("Dim a(4)\nStock a(0) In 1, 2, 3\n{text}"), expected)
    };
    check("Stock a(1) Out x, y\nPrint x, y", "2 3");
    check("Stock a(0) Keep 3, a(1)\nPrint a()", "1 1 2 3");
    check("Stock a(2) Sweep 2, 7\nPrint a()", "1 2 7 7");
    fails("Dim a(2)\nStock a(1) In 1, 2", "test:2: the array has too few items");
}

#[test]
fn containers_can_be_cut_short() {
    prints("Inventory Queue q=5, 5, 6\nDrop q 1\nPrint q, Eval(q, 1), Exist(q, 6)", "5 5 5 0");
    prints("s=Stack:=1, 2, 3\nt=Stack Up s, 2\nPrint Len(s), t", "1 1 2");
    prints("a=(1, 2) : b=a\nClear a\nPrint Len(a), Len(b)", "0 2");
    fails("a=(1, 2)\na=3", "test:2: `a` points to an array, so it takes no number");
    fails("Data 1, 2, 3, 4\nShiftBack 3, 2", "test:2: not supported: `shiftback` of several");
}

#[test]
fn a_search_of_an_array_can_end_early_or_say_where() {
    prints("big=Lambda (n)->{If n>4 Then =n}\nPrint (1, 6, 9)#Fold(big)", "6");
    prints("at=0\nPrint (4, \"z\", 8, 2)#Max(at), at", "8 2");
}

#[test]
fn parts_of_strings_can_be_replaced() {
    prints(r#"Print Replace$("o", "0", "foo too", 3, 2);Rinstr("abab", "ab", 2)"#, "fo0 t0o1");
    prints(r#"s$="a-b" : Overwrite s$, "-", 1:="x", 4:="y" : Print s$"#, "x-b--y");
}

#[test]
fn a_seed_repeats_its_sequence() {
    prints(
        "x=Random(!5) : a=Rnd : b=Rnd\nx=Random(!5) : c=Rnd\nx=Random(!9) : x=Rnd : x=Random(!)\nPrint a=c, b=Rnd",
        "True True",
    );
}

#[test]
fn let_works_out_the_value_before_the_index() {
    prints("Global i=0\nDim a(2)\nFunction F {i++ : =7}\nLet a(i)=F()\nPrint a()", "0 7");
}

#[test]
fn routines_have_lesser_forms() {
    prints("Module Print (n) {@Print n+1}\nPrint 1", "2");
    prints("Print(1)\nSub Print(n)\nPrint -n\nEnd Sub", "-1");
    prints("Module Swap (&a, &b) {Swap a, b}\nx=1 : y=2\nSwap &x, &y\nPrint x", "2");
    prints("Module Say (s$) {Print s$}\nSay {two words}", "two words");
    prints("A()\nB()\nSub A()\nPrint 1\nSub B()\nPrint 2", "1 2");
    prints("down=Lambda (n)->If(n=0->0, n+down(n-1))\nPrint down(3), Lambda->{=Number}(4)", "6 4");
}

#[test]
fn a_pattern_outlasts_a_columns_layout() {
    prints("Print Part $(\"0.0\"), $(3, 6), 2\nPrint\nPrint 2", "2.0 2");
}

#[test]
fn a_reference_has_to_be_of_its_parameters_type() {
    let bump = "Module Bump (&n As Long) {n++}\n";
    prints(&format!("{bump}x=1& : Bump &x : Print x"), "2");
    fails(
        &format!("{bump}x=1 : Bump &x"),
        "test:1: `n` has to refer to a variable of the type Long",
    );
}

#[test]
fn the_later_functions_of_strings_and_numbers() {
    prints("Print Str$(0.25);Str$(-0.5);Str$(10.5)", ".25-.5 10.5");
    prints("Print Piece$(\"a,b\", \",\")(1);Len(Piece$(\"a,b\", \",\")(2))", "b0");
    prints("Print rCos(Pi), HighWord(0x12345), LowWord(0x10002), Tab(2)", "-1 1 2 16");
}

#[test]
fn report_keeps_to_a_width() {
    let rows = super::finish(&mut super::start("Form ! 40, 10;\nReport \"first second\", 7"));
    assert_eq!([rows[0].trim(), rows[1].trim()], ["first", "second"]);
}

#[test]
fn a_routine_may_have_its_own_profiler() {
    prints(
        "Module m {Profiler ! : Print Timecount<50}\nWait 100\nm\nPrint Timecount<50",
        "True False",
    );
}

/// Rosetta Code's straddling checkerboard publishes a pad that was made with this seed.
#[test]
fn a_seed_gives_the_real_interpreters_numbers() {
    prints(
        "x=Random(!7745037)\nFor i=1 To 20 {Print Random(1, 10) Mod 10;}",
        "57190690637455330139",
    );
}

#[test]
fn chr_and_asc_are_ansi() {
    prints(
        "Print Chr$(128), Asc(\"€\"), ChrCode(\"€\"), ChrCode(Str$(\"€\", 1033))",
        "€ 128 8364 128",
    );
    prints("Print Ucase$(\"maß\"), Str$(1.5, 1032), Len(Piece$(\"\", \",\"))", "MAß 1,5 0");
}

#[test]
fn reduce_starts_from_a_blank() {
    prints(
        "Print (2, 3, 4)#Reduce(Lambda (so_far, x)->10*so_far+x), (\"a\", \"b\")#Reduce(Lambda (s$, x$)->x$+s$)",
        "234ba",
    );
}

#[test]
fn a_stack_is_shown_shifted_and_copied_from_its_bottom() {
    prints("Data 1, \"a\", 3 : Shift : Stack : ShiftBack : Stack", "3 1 \"a\" 1 \"a\" 3");
    prints("a=Stack:=1, 2, 3\nPrint Stack(a, -2)", "3 2");
}

#[test]
fn an_inventory_is_found_by_an_iterator_or_among_like_keys() {
    prints("a=List:=1:=5, 2:=6\nk=Each(a)\nWhile k {Print Eval(a)}", "5 6");
    prints(
        "a=Queue:=1:=5, 2, 1:=6, 1:=7\nPrint Exist(a, 1, 0), Exist(a, 1, -2), Eval(a), Exist(a, 1, 4)",
        "3 -1 6 0",
    );
}

/// Rosetta Code's aligned columns are centred by such a count.
#[test]
fn a_string_is_repeated_whatever_the_counts_sign() {
    prints("Print String$(\"ab\", -2)", "abab");
}
