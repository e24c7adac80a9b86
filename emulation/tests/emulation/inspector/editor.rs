//! Pokes and patches, in each language. A patch is judged by what the program then does.

use std::sync::atomic::AtomicBool;

use flipside_emulation::inspect::{Change, Editor, NoSuchPatch, Patch, Value};
use flipside_emulation::machines::Machine;
use flipside_emulation::toolchain::SourceLine;

use super::*;

struct Subject {
    machine: Box<dyn Machine>,
    editor: Editor,
    /// What sets it going, if it waits at a prompt.
    keys: &'static str,
}

impl Subject {
    fn new(built: &Built) -> Self {
        let mut machine = built.switch_on(None, 1, true).unwrap();
        let is_forth = matches!(built, Built::Forth(_));
        // Spin's interpreter has to load, and Forth to compile.
        machine.run_for(if is_forth {
            5.0
        } else if matches!(built, Built::Propeller(_)) {
            0.001
        } else {
            0.0
        });
        let editor = Editor::new(&*machine, built.program().cloned());
        Self { machine, editor, keys: if is_forth { "GO\n" } else { "" } }
    }

    fn patch(&self, line: usize, token: &str, change: &str) -> Option<Patch> {
        let change = change.parse().map_or(Change::Named(change.to_owned()), Change::Number);
        let sites = self.editor.sites(&*self.machine, &SourceLine { file: FILE.into(), line });
        sites.iter().filter(|site| site.token == token).find_map(|site| site.patch(&change))
    }

    fn running(&self, patch: Option<Patch>) -> Box<dyn Machine> {
        let mut machine = self.machine.boxed();
        if let Some(patch) = patch {
            self.editor.patch(&mut *machine, &patch).unwrap();
        }
        type_text(&mut *machine, self.keys);
        machine
    }

    fn outcome(&self, patch: Option<Patch>) -> String {
        let mut machine = self.running(patch);
        machine.run_for(1.0);
        match self.editor.read(&*machine, &self.editor.place(&*machine, "total").unwrap()).unwrap()
        {
            Value::Integer { bits, .. } => bits.to_string(),
            other => other.to_string(),
        }
    }

    /// Each case is a line, a token on it, its change, and the `total` that the program then leaves.
    #[track_caller]
    fn check(&self, unpatched: u32, cases: &[(usize, &str, &str, u32)], first_writer: usize) {
        assert_eq!(self.outcome(None), unpatched.to_string());
        for &(line, token, change, total) in cases {
            let patch = self.patch(line, token, change);
            assert!(patch.is_some(), "line {line} does not offer {change} for {token}");
            assert_eq!(
                self.outcome(patch),
                total.to_string(),
                "{change} for {token} on line {line}"
            );
        }
        let place = self.editor.place(&*self.machine, "total").unwrap();
        let writer =
            self.editor.next_writer(self.running(None), &place, 1, &AtomicBool::new(false));
        assert_eq!(writer.map(|it| it.line), Some(first_writer));
    }
}

const LAB: &str = "define total $10\n lda #5\n sta total\n dec total\n beq done\n inc total\n inc total\ndone: brk";

#[test]
fn the_6502_is_patched() {
    let cases = [
        (2, "5", "200", 201),
        (4, "dec", "inc", 8),
        (4, "dec", "skip", 7),
        (5, "beq", "opposite", 4),
        (5, "beq", "always", 4),
        (5, "beq", "never", 6),
    ];
    Subject::new(&lab(LAB)).check(6, &cases, 3);
}

#[test]
fn a_line_under_a_longer_jump_offers_nothing() {
    let mut subject = Subject::new(&lab(LAB));
    subject.machine = subject.running(subject.patch(5, "beq", "always"));
    let sites = |line| {
        subject.editor.sites(&*subject.machine, &SourceLine { file: FILE.into(), line }).len()
    };
    assert_eq!((sites(6), sites(7)), (0, 2));
}

#[test]
fn the_z80_is_patched() {
    let text = " org $8000\n ld a,(step)\n add a,2\n dec a\n jr z,done\n inc a\ndone: ld (total),a\n ret\ntotal: db 0\nstep: db 5";
    let cases = [
        (3, "2", "10", 15),
        (3, "add", "sub", 3),
        (4, "dec", "inc", 9),
        (5, "jr", "opposite", 6),
        (5, "jr", "always", 6),
        (6, "inc", "skip", 6),
        (10, "5", "-1", 0),
    ];
    Subject::new(&z80(text)).check(7, &cases, 7);
}

#[test]
fn forth_is_patched() {
    let text = "0 VARIABLE TOTAL 0 VARIABLE OTHER\n: MORE 100 TOTAL +! ;\n: LESS -1 TOTAL +! ;\n: GO 1000 2 + TOTAL !\n 7 9 < IF MORE THEN\n 7 9 = IF LESS THEN ;";
    let cases = [
        (4, "1000", "2000", 2102),
        (4, "2", "3", 1103),
        (2, "100", "50", 1052),
        (4, "+", "-", 1098),
        (4, "TOTAL", "OTHER", 100),
        (5, "<", ">", 1002),
        (5, "MORE", "LESS", 1001),
        (5, "MORE", "skip", 1002),
        (6, "IF", "always", 1101),
    ];
    Subject::new(&forth(text)).check(1102, &cases, 4);
}

#[test]
fn spin_is_patched() {
    let text = "VAR long total\nPUB main\n  waitcnt(cnt + clkfreq / 10)\n  total := 100\n  total := total + 8\n  if total < 50\n    total := 1\n  total++\n  repeat";
    let cases = [
        (4, "100", "200", 209),
        (5, "8", "11", 112),
        (5, "+", "*", 801),
        (5, "statement", "skip", 101),
        (6, "<", ">", 2),
        (6, "if", "opposite", 2),
        (6, "if", "always", 2),
        (8, "++", "--", 107),
    ];
    Subject::new(&spin(text)).check(109, &cases, 4);
}

#[test]
fn m2000_is_patched() {
    let text = "total = 0\nWait 100\ntotal = 100\ntotal = total + 8\nIf total < 50 Then\ntotal = 1\nElse.If total > 60 Then\ntotal++\nEnd If";
    let mut subject = Subject::new(&m2000(text));
    subject.machine.run_for(0.01);
    let cases = [
        (3, "100", "200", 209),
        (4, "+", "*", 801),
        (4, "statement", "skip", 101),
        (5, "<", ">", 1),
        (5, "If", "always", 1),
        (7, "If", "never", 108),
        (8, "+", "-", 107),
    ];
    subject.check(109, &cases, 3);
}

#[test]
fn a_bad_edit_is_refused_with_its_reason_and_changes_nothing() {
    let Subject { mut machine, editor, .. } =
        Subject::new(&z80(" org $8000\n ld a,(one)\n ret\none: db 7\nrow: ds 5"));
    let memory = |machine: &dyn Machine| Vec::from_iter((0..=u16::MAX).map(|at| machine.peek(at)));
    let before = memory(&*machine);
    for (name, value, reason) in [
        ("two", 1, "no variable called two"),
        ("one", 256, "holds -128 to 255"),
        ("one", -129, "holds -128 to 255"),
        ("row", 1, "as in row+1"),
        ("$10000", 1, "not an address"),
        ("one+65536", 1, "not an address"),
        ("0x0001", 99, "not in RAM"),
    ] {
        let refusal = editor.poke(&mut *machine, name, value).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
    for at in [0, 1, usize::MAX] {
        assert_eq!(
            editor.patch(&mut *machine, &Patch { at, change: Change::Number(1) }),
            Err(NoSuchPatch)
        );
    }
    assert!(memory(&*machine) == before);
    for (name, address) in
        [("ONE", 0x8004), ("row+2", 0x8007), ("$9000", 0x9000), ("36865", 0x9001)]
    {
        editor.poke(&mut *machine, name, -2).unwrap();
        assert_eq!(machine.peek(address), 0xFE, "{name}");
    }
}

#[test]
fn forth_lines_are_found_past_a_programs_own_strings() {
    let text = ": (SAY) R> COUNT OVER OVER + >R TYPE ;\n: SAY\" COMPILE (SAY) 34 WORD C@ 1+ ALLOT ; IMMEDIATE\n: GO SAY\" : 7 ; IF\" 11 DROP\n SAY\" 12 DROP\"\n 13 DROP ;";
    let subject = Subject::new(&forth(text));
    let numbers = |line| {
        let sites =
            subject.editor.sites(&*subject.machine, &SourceLine { file: FILE.into(), line });
        Vec::from_iter(sites.iter().filter_map(|site| site.number_now()))
    };
    assert_eq!([3, 4, 5].map(numbers), [vec![11], vec![], vec![13]]);
}
