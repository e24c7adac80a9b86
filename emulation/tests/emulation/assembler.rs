//! The assembler's dialect, its additions and its errors.

use flipside_emulation::toolchain::{Diagnostics, IncludeError, Program, Source, asm6502};
use proptest::prelude::*;

use crate::{assemble, hex};

fn with_includes(text: &str) -> Result<Program, Diagnostics> {
    asm6502::assemble_with(&Source::new("main.6502", text), 0x0600, &|name| match name {
        "lib" => Ok("; a library\nhelper: rts".to_owned()),
        "broken" => Ok("\n\nlda #".to_owned()),
        "loop" => Ok("include \"loop\"".to_owned()),
        _ => Err(IncludeError::NoSuchFile),
    })
}

#[test]
fn sources_give_their_bytes() {
    for (source, bytes) in [
        // Width follows the spelling.
        ("lda $80\nlda $0080\nlda 255\nlda 256\nlda 0128", "a580ad8000a5ffad0001ad8000"),
        ("lda NARROW+1\nlda WIDE+1\ndefine NARROW $10\ndefine WIDE $0010", "a511ad1100"),
        ("lda $ff+1", "ad0001"),
        ("lda $10,y\nstx $0010,Y\njmp $10", "b9100096104c1000"),
        ("define N 1\ndefine N 2\ndcb N", "01"),
        ("ROL\nrol a\nRol A ; all three", "2a2a2a"),
        ("define X $20\nlda X,x\nlda (X),Y\nlda (X,X)\njmp (X)", "b520b120a1206c2000"),
        // Expressions.
        ("dcb 2+3*4, (2+3)*4, 1<<4|1, $f0>>4^1, 7/2, -1, ~1, %101 & 4", "0e14110e03fffe04"),
        ("lda #<end+1\nldx #>end+256\nend:", "a905a207"),
        ("lda (1+2)*2\njmp *\nbne *+2", "a5064c0206d000"),
        // Data.
        (r#"dcb "a;b",",",""","\",'"',"A"+1,"#, "613b622c225c2242"),
        ("dcw $1234, here\nhere: dsb 2\ndsb 1,$ee", "341204060000ee"),
        ("nop\n*=$0603\nrts", "ea000060"),
        ("dcb\ndcb 1,,2\nwdm 0\nwdm #$41", "010242004241"),
        // Local labels.
        ("one: nop\n@loop: bne @loop\ntwo: bne @loop\n@loop: rts", "ead0fed00060"),
    ] {
        assert_eq!(hex(assemble(source).bytes()), bytes, "{source}");
    }
}

#[test]
fn mistakes_name_their_line_and_cause() {
    for (source, message) in [
        ("nop\njmp nowhere", "main.6502:2: unknown label or constant `nowhere`"),
        ("Loop: jmp loop", "main.6502:1: unknown label or constant `loop`"),
        ("a1: nop\na1: nop", "main.6502:2: `a1` is already defined, at main.6502:1"),
        ("define v 1\nv: nop", "main.6502:2: `v` is already defined"),
        ("ldz #1", "unknown instruction `ldz`"),
        (".byte 1", "`.byte` is not in the lab dialect"),
        ("start org $600", "`org` is not in the lab dialect"),
        ("lda #256", "256 does not fit in a byte"),
        ("lda ($100),y", "256 does not fit in the zero page"),
        ("sta #1", "STA cannot be used with an immediate value"),
        ("lda", "LDA cannot be used without an operand"),
        ("lda ($10),x", "expected the end of the line"),
        ("lda $1g", "`$1g` is not a base-16 number"),
        ("bne far\ndsb 128\nfar:", "128 bytes away"),
        ("dcb \"é\"", "not an ASCII character"),
        ("dcb \"open", "no closing quote"),
        ("dcb 1/0", "divides by zero"),
        ("define p q\ndefine q p\ndcb p", "depends on itself"),
        ("*=later\nlater:", "cannot use a label that comes later"),
        ("nop\n*=$0600\nnop", "main.6502:3: $0600 has already been filled"),
        ("*=$ffff\njmp 0", "past the end of memory"),
        ("lda (<later)+255\nlater:", "spelled as a zero-page address"),
        ("include \"gone\"", "main.6502:1: cannot include gone: no such file"),
        ("include \"broken\"", "broken:3: expected a value"),
        ("include \"loop\"", "loop:1: cannot include loop: it includes itself"),
        (&format!("dcb {}1", "(".repeat(100_000)), "at most 64 terms"),
    ] {
        let first = with_includes(source).expect_err(source).all()[0].to_string();
        assert!(first.contains(message), "{source:?} gave {first:?}");
    }
}

#[test]
fn one_build_reports_every_kind_of_mistake_and_no_echoes() {
    let source = "bne far\nbad: ldz #1\ndefine N 1+\ntwice: jmp gone\ntwice: lda #N\njmp bad\n\
                  dsb 200\nfar: sta #1\nlda #300";
    let mistakes = with_includes(source).unwrap_err();
    let lines: Vec<_> = mistakes.all().iter().map(|mistake| mistake.place.line).collect();
    assert_eq!(lines, [1, 2, 3, 4, 5, 8, 9], "{mistakes}");
}

#[test]
fn a_mistake_shows_its_line_with_carets() {
    let shown = with_includes("nop\n  jsr prnt ; typo\n\tlda missing").unwrap_err().to_string();
    let expected = [
        "main.6502:2: unknown label or constant `prnt`",
        "    2 |   jsr prnt ; typo",
        "      |       ^^^^",
        "main.6502:3: unknown label or constant `missing`",
        "    3 |     lda missing",
        "      |         ^^^^^^^",
    ];
    assert_eq!(shown.lines().collect::<Vec<_>>(), expected);
    assert!(with_includes("lda #").unwrap_err().to_string().ends_with("| lda #\n      |      ^"));
}

#[test]
fn symbols_and_the_source_map_reach_into_includes() {
    let program =
        with_includes("define N 5\nmain: jsr helper\n@end: brk\ninclude \"lib\"").unwrap();
    let symbols: Vec<_> = program.symbols().collect();
    assert_eq!(symbols, [("N", 5), ("helper", 0x0604), ("main", 0x0600), ("main@end", 0x0603)]);
    let line = |address| program.source_line(address).map(|at| format!("{}:{}", at.file, at.line));
    assert_eq!(line(0x0602).as_deref(), Some("main.6502:2"));
    assert_eq!(line(0x0604).as_deref(), Some("lib:2"));
    assert_eq!((line(0x05FF), line(0x0605)), (None, None));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(6502),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2000)
    })]

    #[test]
    fn nonsense_is_assembled_or_blamed_on_a_real_line(
        source in r#"((a:|@b:)? ?(lda|bne|jmp|dcb|dsb|define a|\*=|é) (a|@b|[-#()<>,*/"$xy19é\t]){0,8}\n){1,4}"#
    ) {
        match with_includes(&source) {
            Ok(program) => prop_assert!(usize::from(program.origin()) + program.bytes().len() <= 0x1_0000),
            Err(mistakes) => {
                prop_assert!(mistakes.all().iter().all(|one| one.place.line <= source.lines().count()));
                prop_assert!(mistakes.to_string().contains('^'), "{mistakes}");
            }
        }
    }
}
