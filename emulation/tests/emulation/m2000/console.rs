//! The console, its keys and its clock.

use super::*;

#[test]
fn print_uses_columns_with_numbers_at_their_right() {
    let text = "Print 1, \"ab\", 23\nPrint \"a\";1;\nPrint \"b\"\nPrint $(2, 6), \"c\",, 4\nPrint @(3), \"d\";";
    assert_eq!(finish(&mut start(text)), ["       1ab            23", "a1b", "  c", "  4", "   d"]);
}

#[test]
fn styles_align_and_patterns_shape_numbers() {
    let text = r#"For s=0 To 3 {Print $(s, 5), 1, "a"} : Print $("000", 4), 7, 8 : Print $(0), 9"#;
    let rows = ["    1a", "1    a", "  1    a", "    1    a", " 007 008", "   9"];
    assert_eq!(finish(&mut start(text)), rows);
    assert_eq!(finish(&mut start(r#"Print #-2, 1, Format$("a\nb")"#)), ["1a", "b"]);
}

#[test]
fn the_screen_wraps_and_scrolls_below_its_split() {
    let text = "Form 8, 4\nPrint \"top\"\nCls 0, 1\nPrint \"gone\"\nPrint \"0123456789\"";
    assert_eq!(finish(&mut start(text)), ["top", "01234567", "89"]);
}

#[test]
fn report_wraps_a_brace_string_less_its_indent() {
    let rows = finish(&mut start("Form 8, 8\nReport {one two three\n     four\n    }"));
    assert_eq!(rows.last().unwrap(), " four");
    let rows = finish(&mut start("Form 8, 4\nReport \"window minimum hammer\""));
    assert_eq!((rows.len() > 1, words(&rows).as_str()), (true, "window minimum hammer"));
}

#[test]
fn print_over_centres_white_on_navy_and_stays_on_its_row() {
    let mut machine = start("Mode 22\nPrint Over $(6), \"old text\"\nPrint Over $(6), \"HHH\"");
    assert_eq!(words(&finish(&mut machine)), "HHH");
    let picture = &machine.pictures()[0];
    assert_eq!(picture.pixels[0], [0, 0, 0x80, 0xFF]);
    let inked = picture.pixels.iter().enumerate().filter(|(_, pixel)| pixel[0] > 0xF0);
    let across: Vec<usize> = inked.map(|(index, _)| index % 960).collect();
    let middle = across.iter().min().unwrap().midpoint(*across.iter().max().unwrap());
    assert!(middle.abs_diff(480) <= 2, "{middle}");
}

#[test]
fn input_and_key_wait_for_the_keyboard() {
    let mut machine = start("Print Inkey$=\"\"\nInput \"Who? \", a$, n\nPrint a$;n*2;Key$");
    assert_eq!(machine.run(SECOND, &[]), Stop::Deadline);
    type_text(&mut machine, "Jox\x08\n2x1\n!");
    assert_eq!(words(&finish(&mut machine)), "True Who? Jo,21 Jo42!");
}

#[test]
fn keypress_reads_levels_and_typed_keys() {
    let mut machine = start("While Not Keypress(0x26) {}\nWhile Not Keypress(65) {}\nPrint 1");
    assert_eq!(machine.run(SECOND, &[]), Stop::Deadline);
    machine.hold_key(Key::Up, true);
    type_text(&mut machine, "ba");
    assert_eq!(words(&finish(&mut machine)), "1");
}

#[test]
fn every_does_not_catch_up_after_a_long_pass() {
    prints(
        "Profiler\nEvery 10 {\nt=Int(Timecount)\nPrint t\nIf t=10 Then Wait 25\nIf t>40 Then Exit\n}",
        "0 10 40 50",
    );
    let mut machine = start("S()\nSub S()\nEvery 5 {Exit Sub}\nEnd Sub");
    assert_eq!([machine.run_pass(SECOND), machine.run_pass(SECOND)], [Pass::Begins, Pass::Ended]);
}

#[test]
fn a_watched_line_stops_before_each_of_its_runs() {
    let mut machine = start("n=0\nFor i=1 To 2 {\nn++\n}");
    for (line, n) in [(1, None), (3, Some(0.0)), (3, Some(1.0))] {
        assert_eq!(machine.run(SECOND, &[1, 3]), Stop::Watched(line));
        assert_eq!((machine.registers()[0], machine.variable("n")), (("line", line.into()), n));
    }
}

#[test]
fn a_clone_taken_at_any_instruction_ends_the_same() {
    fn shareable(machine: M2000) -> impl Machine {
        machine
    }
    let mut machine =
        start("Def F(n)=If(n->Random(9)+F(n-1), 0)\nFor i=1 To 3 {Print F(i) : Wait .01}");
    let expected = finish(&mut machine.clone());
    while machine.run(machine.cycles() + 1, &[]) == Stop::Deadline {
        assert_eq!(finish(&mut machine.clone()), expected);
    }
    assert_eq!(shareable(machine).text().unwrap(), expected);
}

#[test]
fn print_under_rules_off_a_row() {
    let picture = |text: &str| {
        let mut machine = start(text);
        assert_eq!(words(&finish(&mut machine)), "a b");
        machine.pictures().remove(0).pixels
    };
    let (ruled, plain) =
        (picture("Print Part \"a\"\nPrint Under \"b\""), picture("Print \"a\"\nPrint \"b\""));
    let changed = ruled.iter().zip(&plain).filter(|(ruled, plain)| ruled != plain).count();
    assert!((960..=2 * 960).contains(&changed), "{changed}");
}

#[test]
fn rows_above_a_split_do_not_scroll() {
    prints("Form 20, 4\nPrint 0\nScroll Split 1\nFor n=1 To 9 {Print n}", "0 8 9");
}

#[test]
fn input_fills_a_string_that_has_no_dollar_and_may_stay_on_its_line() {
    let rows = finish(&mut start("Keyboard \"ab\", 13\ns=\"\"\nInput s;\nPrint \"/\"+s"));
    assert_eq!(rows[0], "ab/ab");
}

#[test]
fn a_comma_after_joined_items_goes_on_to_the_next_column() {
    let text = "Print \"x=\";1, \"width=\";12, 3\nPrint \"a long \";\"name\", 4";
    assert_eq!(finish(&mut start(text)), ["x=1     width=12       3", "a long name            4"]);
}
