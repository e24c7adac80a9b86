//! The language, a feature at a time.

use super::prints;

#[test]
fn operators() {
    prints("Print 1+2*3, 0-2^2, 2**-1, 7 div 2, -7 mod 3, 5--3, 0x1F", "7 -4 0.5 3 -1 8 31");
    prints(
        r#"Print 1<2, "a">"b", Not 1=2 And 3, 1 Xor 1, .1+.2==.3"#,
        "True False True False True",
    );
    prints("a=5 : a++ : a*=3 : a-=1 : n%=2.5 : Print a, n%, If(a>9->1, 1/0)", "17 3 1");
    prints("Print 1/3;\" \";1e20;\" \";.00001", "0.333333333333333 1E+20 0.00001");
}

#[test]
fn and_binds_as_or_does_and_mod_more_loosely_than_a_product() {
    prints("Print True Or False And False, 10 Mod 2*3, 1+7 Div 2", "False 4 4");
}

#[test]
fn numbers_may_name_their_type() {
    prints("Print 1@+2&+3%+4#+.5~, 0xFFFF%, 0xFFFFFFFF&, 0xFFFF&", "10.5 -1 -1 65535");
    prints("Long a=2.5\nDef Decimal d=1.5\nPrint a, d, Binary.Shift(6, -1)", "2 1.5 3");
}

#[test]
fn branches() {
    prints("If 0 Then Print 1 : Print 2\nIf 1 Then Print 3 : Print 4 Else Print 5", "3 4");
    prints("If 0 Then {\nPrint 1\n}\n\nElse.If 0 Then {Print 2}\nElse {Print 3}", "3");
    prints("If 0 Then\nIf 1 Then {Print 1}\nElse\nPrint 2\nEnd If\nIf 0 Else Print 3", "2 3");
    let select =
        "For i=1 To 6 {\nSelect Case i\nCase 1, 3\nPrint \"a\"\nCase 2 To 4\n{\nPrint \"b\"\n}
        Case >5\nPrint \"c\"\nElse\nPrint \"d\"\nEnd Select\n}";
    prints(select, "a b a b d c");
}

#[test]
fn loops() {
    prints(
        "For i=3 To 1 {Print i}\nFor i=0 To .3 Step .1 : Print i : Next i",
        "3 2 1 0 0.1 0.2 0.3",
    );
    prints("For i=1 To 9\nIf i=2 Then Continue\nIf i=4 Then Exit For\nPrint i\nNext", "1 3");
    prints("i=0\nWhile i<2 {i++}\nWhile i<5\ni++\nEnd While\nPrint i", "5");
    prints("i=0\nDo {i++} Until i=3\nRepeat {i++ : If i=7 Then {Exit}} Always\nPrint i", "7");
    prints("i=0\n{\ni++\nIf i<3 Then Loop\nPrint i\n}", "1 2 3");
}

#[test]
fn arrays_are_copied_and_keep_their_items_when_resized() {
    prints("Dim a(2,3)=1, s$(1 To 2)\na(1,2)+=4 : s$(2)=\"x\"\nPrint a(), s$(2)", "1 1 1 1 1 5x");
    prints("Dim a(2)=7, b()\nb()=a() : a(0)=1\nDim a(3)\nPrint a(), b()", "1 7 0 7 7");
    prints("Dim a()\na()=(1,2,3)\nSwap a(0), a(2)\nPrint a(), Len(a())", "3 2 1 3");
}

#[test]
fn arrays_fill_from_a_list_or_an_expression() {
    prints("Dim data(4)\ndata(1)=5, 6\nPrint data()", "0 5 6 0");
    prints("next_one=Lambda n=0 ->{n++ : =n}\nDim a(2, 2)<<next_one()\nPrint a()", "1 2 3 4");
}

#[test]
fn declared_integers_round() {
    prints("Def Long a=2.5, b\nb=7/2\nDef c As Double=.5\nPrint a, b, c", "2 4 0.5");
    prints("Function F(n As Integer) {n=n/4 : =n}\nPrint F(10.7)", "3");
}

#[test]
fn the_stack() {
    prints("Push 1, 2 : Data 3, 4 : Over 2, 2\nWhile Not Empty {Print Number}", "2 1 2 1 3 4");
    prints("Data 1, 2, \"a\" : Shift 3 : Read s$, n : Drop\nPrint s$, n, Stack.Size", "a 1 0");
    prints("f=Lambda ->Stack.Size\nPush 9\nPrint f(1, 2), Stack.Size", "2 1");
    prints("f=Lambda (a)->{Push a+Number}\nPush 9\nCall f(1)\nPrint StackItem(1)", "10");
}

#[test]
fn modules_functions_and_subs() {
    prints("x=1\nModule M (a, b=5) {x=a+b : Print x}\nM 1\nM 1, 2\nPrint x", "6 3 1");
    prints("Global g=1\nModule M {g<=g+1 : g=9}\nM\nPrint g", "2");
    prints("Function F(n) {\n=1\nIf n>1 Then =n*F(n-1)\n}\nDef T(x)=2*x\nPrint T(F(5))", "240");
    prints("x=1 : y=1\nS(5, &y)\nPrint x, y\nSub S(x, &z)\nz+=x\nEnd Sub\nPrint 0", "1 6");
    prints("k=2\nPrint @F(4)\nFunction F(n)\n=n*k\nEnd Function", "8");
}

#[test]
fn a_lambda_keeps_its_own_copy_of_its_captures() {
    prints(
        "n=0\nc=Lambda n ->{n++ : =n}\nn=50\nPrint c(), c()\nd=c\nPrint c(), d(), n",
        "1 2 3 3 50",
    );
    prints("c=Lambda fresh ->{fresh++ : =fresh}\nPrint c(), c()", "1 2");
    prints("Dim a(1)\na(0)=Lambda n=0 (k)->{n+=k : =n}\nPrint a(0)(2), a(0)(3)", "2 5");
    prints("f=Lambda (n)->If(n<2->n, Lambda(n-1)+Lambda(n-2))\nPrint f(10)", "55");
    prints("f$=Lambda$ ->{=\"a\" : Print 1}\nPrint f$()", "1 a");
}

#[test]
fn functions_of_strings_and_numbers() {
    prints(r#"s$="αβγδ" : Print Len(s$), Mid$(s$,2,2), Right$(s$,1), Instr(s$,"γ")"#, "4βγ δ 3");
    prints(
        r#"Print Ucase$("a")+Chr$(66), Val(" -1.5x"), Replace$("a","bb","aca")"#,
        "AB -1.5bbcbb",
    );
    prints(r##"Print Str$(5,"00"), Str$(-1234.5,"#,##0.00"), Str$(.25,"0%")"##, "05 -1,234.50 25%");
    prints(r#"Print Format$("{1}|{0:0}|{0:2:-6}|{1:3}|{2}", 2.5, "a")"#, "a|3| 2.50|a |{2}");
    prints("Print Int(-1.5), Sqrt(16), Sin(30), Round(2.345, 1), Max(1, 4)", "-2 4 0.5 2.3 4");
    prints("top=0\nFor i=1 To 99 {top=Max(top, Random(3))}\nPrint top", "3");
}

#[test]
fn a_sign_binds_more_loosely_than_a_power_but_needs_brackets_before_a_number() {
    prints("x=3 : Print -x^2, 2*-x^2, (-3)^2", "-9 -18 9");
    super::limits::fails("Print -3^2", "test:1: not supported: `-2^n`");
}

#[test]
fn rem_may_have_a_block() {
    prints("Rem {\nPrint 1\n}\nPrint 2", "2");
}

#[test]
fn subs_and_simple_functions_need_no_marks() {
    super::limits::refused("Module m {}\nModule m", "test:2: not supported: `module` with no body");
    prints(
        "Show Half(8)\nSub Show(n)\nPrint n\nEnd Sub\nFunction Half(n)\n=n/2\nEnd Function",
        "4",
    );
    prints(
        "Module go {Print 1}\ngo: Goto go\nPrint 2\ngo:\nPrint Module(go), Module(no)",
        "1 -1 0",
    );
}

#[test]
fn a_variable_or_an_array_may_take_a_name_of_the_language() {
    prints("true=5\nDim not(2)=8\nPrint true, @true, not(1)", "5 -1 8");
}

#[test]
fn continue_for_passes_over_the_blocks_within() {
    prints("For i=1 To 3\n{If i=2 Then Continue For}\nPrint i\nNext", "1 3");
}

#[test]
fn a_counter_with_nowhere_to_go_stays() {
    prints("For i=4 To 4 {Print i} : For j=4 To 4 Step -1 {} : Print i, j", "4 4 3");
}

#[test]
fn if_with_a_value_left_out_falls_back_from_zero() {
    prints("Print If(0->, 5), If(3->, 1/0)", "5 3");
}

#[test]
fn escape_off_turns_assert_off() {
    prints("Escape Off : Assert 1=2 : Escape On : Try ok {Assert 1=2} : Print ok", "0");
}

#[test]
fn a_comma_goes_on_to_inputs_next_field() {
    prints("Keyboard \"1,2\", 13\nInput a, b\nPrint a+b", "1,2 3");
}

#[test]
fn a_filter_with_its_alternative_left_out_has_to_find_something() {
    prints("Try ok {a=(1, 2)#Filter(Lambda->Number>5, )} : Print ok", "0");
}
