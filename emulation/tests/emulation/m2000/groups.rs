//! Groups, classes and pointers.

use super::limits::fails;
use super::prints;

const COUNTER: &str = "Class Counter {
    Private:
        n=0
    Public:
        Dim seen(2)
        Module Add (k=1) {.n+=k : .seen(0)++}
        Function Count {=.n}
    Class:
        Module Counter {Read ? .n}
    }\n";

fn counts(text: &str, expected: &str) {
    prints(&format!("{COUNTER}{text}"), expected);
}

#[test]
fn a_group_is_copied_and_a_pointer_is_shared() {
    counts(
        "a=Counter(5) : b=a : b.Add 2\nPrint a.Count(), b.Count(), a.seen(0), b.seen(0)",
        "5 7 0 1",
    );
    counts("a=Counter() : p->a : q=p : q=>Add\nPrint a.Count(), p=>Count()", "1 1");
    counts("a=Counter() : p->(a) : p=>Add\nPrint a.Count(), p=>Count()", "0 1");
    counts(
        "Module M (x, &y) {x.Add : y.Add}\na=Counter() : b=a\nM a, &b\nPrint a.Count(), b.Count()",
        "0 1",
    );
    counts("a=Counter(1) : b=Counter(2) : Swap a, b\nPrint a.Count(), b.Count()", "2 1");
}

#[test]
fn containers_hold_groups() {
    counts(
        "Dim a(2)=Counter()\na(1).Add 4\nb()=a()\nb(1).Add\nPrint a(0).Count(), a(1).Count(), b(1).Count()",
        "0 4 5",
    );
    counts(
        "Inventory i=7:=Counter(1)\ni(7).seen(1)=3\nPrint i(7).seen(1), Counter(9).Count()",
        "3 9",
    );
}

#[test]
fn only_a_groups_own_routines_see_what_is_private() {
    fails(&format!("{COUNTER}a=Counter()\nPrint a.n"), "test:12: `a.n` does not exist here");
    fails(&format!("{COUNTER}a=Counter()\na.Counter 1"), "test:12: `module a.counter` does not");
}

#[test]
fn for_opens_groups_and_keeps_its_new_variables_to_itself() {
    let groups = "Group a {x=1\nGroup inner {y=5}}\nGroup b {x=2}\ni=3\n";
    prints(&format!("{groups}For a, b {{.x+=..x : Local i=9}}\nPrint a.x, a.inner.y, i"), "3 5 3");
    prints(
        &format!("{groups}Group b {{Module Print {{Print .x}}}}\nb.Print\nPrint Valid(z)"),
        "2 0",
    );
}

#[test]
fn operators_work_on_a_copy() {
    let class = r#"Class V {
        x
        Operator "+" (o) {.x+=o.x}
        Operator "-" (o) {Call Operator "+", -o}
        Operator Unary {.x-!}
        Operator "<" (o) {Push .x<o.x}
        Module V (.x) {}
    }"#;
    prints(&format!("{class}\na=V(1) : b=a+V(5)-V(2)\nPrint a.x, b.x, a<b, b<a"), "1 4 True False");
}

#[test]
fn values_and_properties_run_when_they_are_read_or_set() {
    let group = "Group g {
        k=3
        Property level {
            Value
            Set {If value>9 Then value=9}
        }=1
        Group twice {Value {Link Parent k To k : =2*k}}
    }";
    prints(&format!("{group}\nPrint g.level\ng.level=20\nPrint g.level, g.twice"), "1 9 6");
}

#[test]
fn what_groups_lack_is_refused_and_their_size_is_bounded() {
    fails("Class P {l, r}\na=P()\nDo {b=P() : b.l=a : a=b : For b {.l=0}} Always", "test:3:");
    fails("Group g {Dim a(1000)=0}\nGroup h {x}\nDim b(1000000)=g", "test:3:");
}

#[test]
fn a_group_may_define_how_it_is_updated_and_indexed() {
    let dial = "Group d {\nn=1\nOperator \"++\" {.n*=2}\nOperator \"+=\" (k) {.n-=k}\n}\n";
    prints(&format!("{dial}d++ : d++ : d+=1 : x=1 : x++ : x+=3\nPrint d.n, x"), "3 5");
    let table = "Group t {\nDim a(3)\nValue (i) {=.a(i)*2}\nSet (i) {Read .a(i)}\n}\n";
    prints(&format!("{table}t(1)=4\nPrint t(1)"), "8");
    let seven = "Class Seven {Value {=7}}\n";
    prints(&format!("{seven}Dim a(2)=Seven()\np->Seven()\nPrint a(1), Eval(p)"), "7 7");
    prints("Class Name$ {\nn=2\nValue {=\"jo\"}\n}\nw$=Name$()\nPrint w$;w.n", "jo2");
}

#[test]
fn a_pointer_leads_to_an_item_itself_or_to_nothing() {
    prints("Class C {x=1}\nDim a(2)=C()\np->a(1) : p=>x=5\nPrint a(0).x, a(1).x", "1 5");
    prints("Class C {x=1}\nDim a(2)=C()\np->(a(1)) : p=>x=5\nPrint a(1).x", "1");
    prints("Group g {x}\np->g : p->0\nPrint Type$(p), Valid(p=>x), p Is Pointer()", "Group 0 True");
    prints("Class Node {Group up, down}\nGlobal n->Node()\nn=>up->n\nPrint n=>up Is n", "True");
}

#[test]
fn a_final_member_survives_a_merge() {
    let both = "Group a {\nFunction Final F {=1}\nFunction G {=1}\n}\nGroup b {\nFunction F {=2}\nFunction G {=2}\n}\n";
    prints(&format!("{both}a=b\nPrint a.F(), a.G()"), "1 2");
}

#[test]
fn read_from_links_to_members_in_order() {
    prints("Group g {x=1, y=2, z=3}\nRead From g, a, , c\nc+=a\nPrint g.z", "4");
}

#[test]
fn a_block_for_a_pointer_works_on_the_group() {
    let cell = "Group g {\nn=1\nValue {=.n}\nSet {Read .n}\n}\n";
    prints(&format!("{cell}p->g\nFor p {{This=8}}\nPrint g;Type$(g)"), "8Group");
}

#[test]
fn a_pointers_value_takes_arguments() {
    prints(
        "Group g {Value (n) {=n*3}}\nLink &g To &h\np->h\nPrint Eval(p, 2)\nSet End\nPrint 0",
        "6",
    );
}

#[test]
fn the_dots_of_nested_blocks_count_from_the_outermost() {
    let groups = "Group a {x=1\nModule Add (&o) {For This {For o {.x+=..x}}}}\nGroup b {x=20}\n";
    prints(&format!("{groups}For a {{For b {{Print .x, ..x}}}}"), "1 20");
    prints(&format!("{groups}a.Add &b\nPrint a.x, b.x"), "21 20");
    prints(&format!("{groups}For This {{For b {{Print .x}}}}"), "20");
}

#[test]
fn is_answers_only_where_the_answer_is_known() {
    let pointers = "Class c {x=1}\np->c() : q=p : r->c()\n";
    prints(
        &format!("{pointers}Print p Is q, p Is r, p Is Not r, p Is Not Type c"),
        "True False True False",
    );
    super::limits::fails(
        &format!("{pointers}Function Same(p) {{->p}}\ns=Same(p)\nPrint s Is p"),
        "test:5: not supported: `is` of a pointer",
    );
}

#[test]
fn a_block_in_a_class_prepares_its_members() {
    prints("Class c {\n{Read n}\nx=n*2\n}\ng=c(4)\nPrint g.x, Valid(g.n)", "8 0");
}

#[test]
fn an_inner_groups_methods_see_its_parent() {
    prints(
        "Group a {\nn=4\nGroup b {\nFunction Twice {Link Parent n To n : =2*n}\nFunction More {=.Twice()+1}\n}\n}\nPrint a.b.More()",
        "9",
    );
}
