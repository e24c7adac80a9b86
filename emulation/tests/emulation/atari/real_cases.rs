//! The causes of public programs' failures on the two 6502 machines, each made small.

use std::path::Path;

use crate::command_line::emu;

fn run_case(file: &str, options: &str) -> Result<String, String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/emulation/real_cases").join(file);
    emu("run", &path, &options.split_whitespace().collect::<Vec<_>>())
}

#[test]
fn they_print_what_the_genuine_tools_do() {
    for (file, options, printed) in [
        ("atari-raw-keys.6502", "--machine atari800 --seconds 3 --type a --dump 0x600:1", "3f"),
        (
            "atari-floating-point.6502",
            "--machine atari800 --seconds 1 --dump 0x600:6",
            "410100000000",
        ),
        ("atari-dialect.asm", "--machine atari800 --seconds 1 --dump 0x600:1", "07"),
        ("atari-dialect.asm", "--seconds 1 --dump 0x600:1", "07"),
        ("atari-padded.xex", "--seconds 1 --dump 0x600:1", "17"),
        ("forth-code-word.4th", "--seconds 1", "42"),
        ("lab-wdm.6502", "--dump 0x200:1", "01"),
        ("lab-bare-dcb.6502", "--dump 0x200:1", "05"),
    ] {
        let output = run_case(file, options).unwrap();
        assert!(output.split_whitespace().any(|word| word == printed), "{file}: {output}");
    }
}

#[test]
fn or_stop_and_name_what_is_missing() {
    for (file, options, named) in [
        (
            "atari-xl.6502",
            "--machine atari800",
            "needs the RAM under the OS of an XL or XE, at $200D",
        ),
        ("forth-error.4th", "", "forth-error.4th:2: `2DROP` is not a word"),
    ] {
        let failure = run_case(file, options).unwrap_err();
        assert!(failure.contains(named), "{failure}");
    }
}
