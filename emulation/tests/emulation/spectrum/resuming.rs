//! Snapshots that were taken inside Sinclair's ROM. Their stacks are as SkoolKit's simulator has them.

use flipside_emulation::machines::Halt;
use flipside_emulation::machines::spectrum::Snapshot;

use super::basic::{at_prompt, enter, rows};
use super::*;

const ERR_SP: u16 = 0x5C3D;
const TV_FLAG: u16 = 0x5C3C;
const CH_ADD: u16 = 0x5C5D;
const PROG: u16 = 0x5C53;
const NXTLIN: u16 = 0x5C55;
const PPC: u16 = 0x5C45;
const SUBPPC: u16 = 0x5C47;
/// Where BASIC's outermost handler is.
const STACK_TOP: u16 = 0xFF54;

/// A snapshot of this memory, in mode 1, that goes on at the first of these addresses. They end at
/// `STACK_TOP`, and ERR SP points to the one at `handler`.
fn resumed(memory: Spectrum, stack: &[u16], handler: u16) -> Spectrum {
    resumed_in(1, memory, stack, handler)
}

/// In mode 2 it is within an interrupt's handler.
fn resumed_in(mode: u8, mut memory: Spectrum, stack: &[u16], handler: u16) -> Spectrum {
    let sp = STACK_TOP + 2 - 2 * stack.len() as u16;
    (0..).zip(stack).for_each(|(at, word)| set_word(&mut memory, sp + 2 * at, *word));
    set_word(&mut memory, ERR_SP, sp + 2 * handler);
    let mut header = [0; 27];
    header[15..17].copy_from_slice(&0x5C3A_u16.to_le_bytes());
    header[19] = if mode == 1 { 4 } else { 0 };
    header[23..26].copy_from_slice(&[sp.to_le_bytes()[0], sp.to_le_bytes()[1], mode]);
    let file = [&header[..], &dump(&memory, 0x4000, 0xC000)].concat();
    Spectrum::with_snapshot(&Snapshot::parse_sna(&file).unwrap(), None)
        .unwrap()
        .checking_rom_reads()
}

/// Memory as it is amid line 10's first statement, so many bytes into it.
fn amid(program: &str, offset: u16) -> Spectrum {
    let mut spectrum = at_prompt(&[]);
    enter(&mut spectrum, &format!("{program}\nCLS"));
    let line = word(&spectrum, PROG);
    set_word(&mut spectrum, CH_ADD, line + 4 + offset);
    set_word(&mut spectrum, PPC, 10);
    spectrum.poke(SUBPPC, 1);
    let next_line = line + 4 + word(&spectrum, line + 2);
    set_word(&mut spectrum, NXTLIN, next_line);
    spectrum
}

fn after_typing(mut spectrum: Spectrum, keys: &str) -> Vec<String> {
    type_text(&mut spectrum, keys);
    assert_eq!(run_frames(&mut spectrum, 100), Stop::Deadline);
    rows(&spectrum)
}

#[test]
fn one_at_the_prompt_takes_a_command() {
    let editor = [0x15E1, 0x0F3B, 0x107F, STACK_TOP, 0x12B4];
    for inner in [&[0x10AC, 0x15FE, 0][..], &[0x0038, 0x15F8, 0], &[0x15E6]] {
        let mut memory = amid("10 PRINT 5", 0);
        memory.poke(TV_FLAG, 0x21);
        let spectrum = resumed(memory, &[inner, &editor].concat(), inner.len() as u16 + 2);
        assert_eq!(after_typing(spectrum, "r\n"), [" 0|5", "23|0 OK, 10:1"], "{inner:04X?}");
    }
}

#[test]
fn one_that_polls_the_keyboard_begins_its_statement_again() {
    let memory = amid("10 IF INKEY$=\"\" THEN GO TO 10\n15 PRINT 5", 2);
    let spectrum = resumed(memory, &[0x3365, 0x1B76, 0x1303], 2);
    assert_eq!(after_typing(spectrum, "5")[0], " 0|5");
}

#[test]
fn one_whose_statement_may_have_had_effects_is_stopped() {
    for program in ["10 LET a=a+1", "10 IF RND THEN STOP", "10 PRINT 1;2"] {
        let mut spectrum = resumed(amid(program, 2), &[0x3399, 0x1B76, 0x1303], 2);
        let stop = run_frames(&mut spectrum, 10);
        let Stop::Halted(Halt::Needs { what, at }) = stop else { panic!("{program}: {stop:?}") };
        assert!(what.contains("snapshot's own ROM") && at == 0x3399, "{what} at {at:04X}");
    }
}

#[test]
fn one_amid_a_typed_command_is_stopped() {
    let mut memory = at_prompt(&[]);
    enter(&mut memory, "CLS");
    let stop = run_frames(&mut resumed(memory, &[0x0E82, 0x1B76, 0x1303], 2), 10);
    assert!(matches!(stop, Stop::Halted(Halt::Needs { at: 0x0E82, .. })), "{stop:?}");
}

#[test]
fn machine_code_may_return_to_its_randomize_usr() {
    let mut memory = amid("10 RANDOMIZE USR a: PRINT 5", 3);
    const RET: u8 = 0xC9;
    memory.poke(0x8000, RET);
    let stack = [0x8000, 0x2D2B, 0x3365, 0, 0x10ED, 13, 9, 0x1C85, 0x1C10, 0x1B52, 0x1B76, 0x1303];
    assert_eq!(after_typing(resumed(memory, &stack, 11), ""), [" 0|5", "23|0 OK, 10:2"]);
}

#[test]
fn a_return_to_another_place_in_sinclairs_rom_is_stopped() {
    for place in (0x2600..0x2A00).step_by(61) {
        let text = format!("ld hl,{place}| push hl| jp $0DAF");
        let stop = run_frames(&mut Spectrum::new(&assemble(&text), None).unwrap(), 10);
        assert!(matches!(stop, Stop::Halted(Halt::Needs { at: 0x8004, .. })), "{place}: {stop:?}");
    }
}

#[test]
fn a_statement_whose_operands_are_being_worked_out_begins_again() {
    let poking = resumed(
        amid("10 POKE 50000,7: PRINT PEEK 50000", 3),
        &[0x3399, 0x1C85, 0x1B52, 0x1B76, 0x1303],
        4,
    );
    assert_eq!(after_typing(poking, "")[0], " 0|7");
    let stack = [0x3399, 0x1C5D, 0, 0x1C52, 0x1B76, 0x1303];
    assert_eq!(after_typing(resumed(amid("10 LET a=3: PRINT a", 3), &stack, 5), "")[0], " 0|3");
}

#[test]
fn one_at_the_end_of_the_check_for_room_returns_to_its_program() {
    let mut memory = at_prompt(&[]);
    let program = assemble("ld (results),hl| ld (results+2),de| jr $");
    (0x8000..).zip(program.bytes()).for_each(|(at, byte)| memory.poke(at, *byte));
    let mut spectrum = resumed(memory, &[0x33B1, 0x0201, 0x0403, 0x8000, 0x1303], 4);
    assert_eq!(run_frames(&mut spectrum, 2), Stop::Deadline);
    assert_eq!(dump(&spectrum, RESULTS, 4), [1, 2, 3, 4]);
}

#[test]
fn a_programs_own_interrupt_handler_may_return_to_basic() {
    let mut memory = amid("10 IF INKEY$=\"\" THEN GO TO 10\n15 PRINT 5", 2);
    let handler = assemble("pop hl| im 1| ei| ret");
    (0x8000..).zip(handler.bytes()).for_each(|(at, byte)| memory.poke(at, *byte));
    let spectrum = resumed_in(2, memory, &[0x8000, 7, 0x3399, 0x1B76, 0x1303], 4);
    assert_eq!(after_typing(spectrum, "5")[0], " 0|5");
}

#[test]
fn one_that_waits_for_a_tape_says_so() {
    let stop = run_frames(&mut resumed(at_prompt(&[]), &[0x056C, 0x053F, 0x1303], 2), 100);
    let Stop::Halted(Halt::Needs { what, at }) = stop else { panic!("{stop:?}") };
    assert!(what.contains("not on the tape") && at == 0x056C, "{what} at {at:04X}");
}
