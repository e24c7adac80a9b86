//! What is missing is refused by name.

use super::limits::{fails, refused};
use super::*;

#[test]
fn a_refusal_says_what_the_word_needs() {
    refused("Circle 5", "test:1: not supported: the statement `circle`, which needs graphics");

    refused(
        "Print Today",
        "test:1: not supported, and not defined in the program: `today`, which needs the date",
    );
    refused(
        "Input a=0",
        "test:1: expected the end of the statement; this `=` is a mistake, or a form of `input`",
    );
    fails(
        "Inline \"a=1\"\nTry {Print Eof(1)}",
        "test:2: not supported: `eof()`, which needs files",
    );
}

#[test]
fn only_the_console_can_be_opened() {
    prints("Open \"\" For Wide Output As #f\nPrint #f, \"to \";f\nClose #f", "to -2");
    fails(
        "Try {Open \"a.txt\" For Output As #f}",
        "test:1: not supported: `open`, which needs files",
    );
    refused("Open \"a.txt\" For Input As #f", "test:1: not supported: `open`, which needs files");
}

#[test]
fn a_program_runs_as_far_as_list() {
    let mut machine = start("Print 12\nList !\nPrint 34");
    assert_eq!(machine.run(SECOND, &[]), Stop::Halted(Halt::Failed));
    let screen = words(&machine.text().unwrap());
    assert!(screen.starts_with("12 Error in line 2: not supported: `list`"), "{screen}");
    prints("Dim list(2)\nlist(1)=3 : Close(list(1))\nSub Close(n)\nPrint n\nEnd Sub", "3");
}
