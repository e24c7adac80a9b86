//! Bad input is refused, with its place and its cause.

use flipside_emulation::toolchain::{Source, spin};
use proptest::prelude::*;

use super::try_compile;

#[track_caller]
fn refused(text: &str, message: &str) {
    let shown = try_compile(text).expect_err("it compiled").to_string();
    assert!(shown.contains(message), "expected {message:?} in:\n{shown}");
}

#[test]
fn a_mistake_shows_its_file_line_and_caret() {
    assert_eq!(
        try_compile("PUB main | x\n\n  x := 1 + Speed ' typo").unwrap_err().to_string(),
        "main.spin:3: unknown name `speed`\n    3 |   x := 1 + Speed ' typo\n      |            ^^^^^"
    );
    refused("OBJ child : \"broken\"\nPUB main", "broken.spin:3: expected an expression");
}

#[test]
fn missing_and_circular_files_are_named() {
    refused(
        "OBJ\n a : \"lost\"\nPUB main",
        "main.spin:2: cannot read OBJ `lost.spin`: no such file",
    );
    refused("PUB main\nDAT file \"lost.dat\"", "main.spin:2: cannot read FILE `lost.dat`");
    refused(
        "OBJ a : \"hen\"\nPUB main",
        "egg.spin:1: this OBJ is circular: hen.spin -> egg.spin -> hen.spin",
    );
}

#[test]
fn what_does_not_fit_is_named() {
    let cog = "the cog image does not fit";
    refused("PUB main\nDAT long 0[497]\n fit", &format!(":3: {cog}: 497 longs, with room for 496"));
    refused("PUB main\nDAT long 0[490]\n res 7", &format!(":3: {cog}"));
    refused("PUB main\nDAT jmp #far\n long 0[495]\nfar nop", &format!(":2: {cog}"));
    refused("PUB main\nDAT long 0[9000]", "the object does not fit");
    refused("VAR long a[8000], b[200]\nPUB main", "the variables do not fit");
    refused("PUB main | a[8000], b[200]", "the locals do not fit");
    refused("OBJ a[255] : \"one\"\nPUB main", "table holds 255");
    refused("CON _free = 8170\nPUB main", "it is 4 bytes over");
    assert!(try_compile("CON _free = 8169\nPUB main").is_ok());
}

#[test]
fn mistakes_in_declarations_name_their_cause() {
    for (blocks, message) in [
        ("CON A = B\nB = A", ":1: `a` depends on a circular definition"),
        ("CON A = B\nB = C", ":2: unknown constant or label `c`"),
        ("CON A = 1\nA = 2", ":2: `a` is already defined"),
        ("CON A = 1.0 + 1", "mixes an integer with a float"),
        ("CON A = 1 / 0", "divides by zero"),
        ("CON A = $1_0000_0000", "does not fit in 32 bits"),
        ("CON _clkmode = xtal1", "needs one of `_clkfreq` and `_xinfreq`"),
        ("CON _clkmode = xtal1 + xtal2", "one clock source"),
        ("VAR long step", "`step` is a reserved word"),
        (" DAT", "DAT must start in the first column"),
        ("{ open", ":1: this comment is never closed"),
        ("#ifdef A", ":1: this condition has no `#endif`"),
        ("#define A \"1", ":1: this string has no closing quote"),
        ("DAT mov 0, #512", "the source must be from 0 to 511, not 512"),
        ("DAT mvo a, #1", "`mvo` is taken as a label"),
        ("DAT call #put\nput ret", "unknown constant or label `put_ret`"),
        ("DAT\na jmp #:b\nc\n:b nop", "unknown local label `:b`"),
        ("DAT byte 0\na byte a", "not on a long boundary"),
    ] {
        refused(&format!("{blocks}\nPUB main"), message);
    }
    refused("PRI only", "needs at least one PUB");
}

#[test]
fn mistakes_in_methods_name_their_cause() {
    for (body, message) in [
        ("x = 1", "expected an assignment, such as `:=`"),
        ("main(1)", "`main` takes 0 arguments, not 1"),
        ("child.hidden", "`child` has no PUB method `hidden`"),
        ("x := child#J", "`child` has no constant `j`"),
        ("x := waitcnt(0)", "`waitcnt` gives no value"),
        ("x := @cnt", "a register has no hub address"),
        ("x := string(\"a\", 0)", "a zero would end the string"),
        ("x := \"open", "no closing quote"),
        ("quit", "QUIT must be inside a REPEAT"),
        ("if x\n else", "no IF above starts in this column"),
        ("case x\n other:\n 1:", "nothing can follow OTHER"),
    ] {
        refused(&format!("OBJ child : \"one\"\nPUB main | x\n{body}"), message);
    }
}

fn places(text: &str) -> Vec<String> {
    let mistakes = try_compile(text).expect_err("it compiled");
    mistakes.all().iter().map(|one| format!("{}:{}", one.place.file, one.place.line)).collect()
}

/// The lines that end in `'!` are those with a mistake of their own.
#[test]
fn every_mistake_is_reported_and_none_echoes() {
    let text = "CON
  A = 1 +             '!
  B = A * 2
  C = 3 ` 4           '!
VAR
  long fine, row[nope], later '!
  byte fine           '!
OBJ
  gone : \"lost\"       '!
PUB main | x
  x := A + B + later + gone.get
  x := typo           '!
  if x +              '!
    x := \"open        '!
  else
    half(1, 2)
    main(1)           '!
  repeat x from 1 2   '!
    quit
    x = 1             '!
  case x
    1 2: x := 1       '!
    3:
      x := )          '!
  repeat
    x := other_typo   '!
  until x
  x := fine
PRI half(p q)         '!
DAT
entry mov entry, #512 '!
      jmp #entry
      jmp #nowhere    '!
";
    let marked = text.lines().zip(1..).filter(|(line, _)| line.ends_with("'!"));
    assert_eq!(
        places(text),
        marked.map(|(_, line)| format!("main.spin:{line}")).collect::<Vec<_>>()
    );
}

#[test]
fn a_childs_mistakes_come_once_and_do_not_hide_its_parents() {
    let text = "OBJ\n a : \"broken\"\n b : \"broken\"\nPUB main\n a.get\n b.get\n typo";
    assert_eq!(places(text), ["broken.spin:3", "main.spin:7"]);
    assert_eq!(places(&format!("PUB main{}", "\n typo".repeat(50_000))).len(), 100);
}

#[test]
fn a_source_may_warn_or_refuse() {
    let text =
        "#ifdef A\n#error not this\n#warning nor this\n#endif\n#warning Mind the pins\nPUB main";
    let warnings: Vec<_> =
        try_compile(text).unwrap().warnings().iter().map(|it| it.to_string()).collect();
    assert_eq!(warnings, ["main.spin:5: #warning Mind the pins"]);
    refused("#error Choose a board\nPUB main", "main.spin:1: #error Choose a board");
}

#[test]
fn a_size_holds_for_the_rest_of_its_line_but_cannot_be_less_than_the_first() {
    let program =
        try_compile("PUB main\nDAT\n byte 1, long 2, word 3[2], 4, byte 5\n byte 6").unwrap();
    assert_eq!(crate::hex(&program.bytes()[24..37]), "01020000000300030004000506");
    refused("PUB main\nDAT word 1, byte 2", ":2: an item cannot be smaller");
}

#[test]
fn deep_nesting_is_refused() {
    let deep = "nested more than 128 deep";
    for opener in ["(", "- ", "@@ ", "x := ", "byte[", "main(", "lookup(", "not "] {
        refused(&format!("PUB main(x)\n x := {}", opener.repeat(20_000)), deep);
    }
    refused(&format!("CON A = {}", "(".repeat(100_000)), deep);
    let stairs: String = (0..200).map(|depth| format!("{}repeat\n", " ".repeat(depth))).collect();
    refused(&format!("PUB main\n{stairs}"), deep);
    refused("OBJ a : \"endless\"\nPUB main", "objects are nested more than 32 deep");
}

#[test]
fn huge_inputs_are_refused() {
    refused(&format!("PUB main\n return 1{}", " + 1".repeat(100_000)), "does not fit");
    refused(&format!("PUB main\n return 1{} }}", " + 1".repeat(100_000)), "closes no comment");
    refused(&" ".repeat(3 << 20), "2 MB");
    refused("OBJ a : \"xxxxx\"\nPUB main", "too many objects");
}

proptest! {
    #[test]
    fn a_damaged_source_compiles_or_is_refused_at_one_of_its_lines(
        case in prop::sample::select(vec![
            include_str!("cases/05-case-lookup.spin"),
            include_str!("cases/09-constants.spin"),
            include_str!("cases/13-pasm-control.spin"),
        ]),
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), 0..9_usize, "[ -~\n\t\ré]{0,3}"),
            1..4,
        ),
    ) {
        let mut text: Vec<char> = case.chars().collect();
        for (place, length, new) in edits {
            let start = place.index(text.len() - length);
            text.splice(start..start + length, new.chars());
        }
        let text = String::from_iter(text);
        prop_assert!(!spin::tokens(&Source::new("damaged", &text)).is_empty());
        if let Err(why) = try_compile(&text) {
            prop_assert!((1..=text.lines().count()).contains(&why.all()[0].place.line), "{why}");
            prop_assert!(why.to_string().starts_with("main.spin:"));
        }
    }
}

#[test]
fn macros_that_double_are_cut_short() {
    let doublings = "#define A A A\n".repeat(30);
    refused(&format!("#define A 1\n{doublings}PUB main"), "macros may make 100000 tokens");
}
