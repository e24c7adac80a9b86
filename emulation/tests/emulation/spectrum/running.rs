//! Starting, stopping and watching programs.

use std::fs;

use flipside_emulation::machines::Halt;
use flipside_emulation::machines::spectrum::LoadError;

use super::*;
use crate::support::cases;

const FRAMES: u16 = 0x5C78;

#[test]
fn the_cases_leave_what_other_emulators_left() {
    for (path, recorded) in cases("cases", "asm", 4) {
        let source = Source::new("case", fs::read_to_string(&path).unwrap());
        let program = asmz80::assemble(&source).unwrap();
        let mut spectrum = bare(&program);
        assert_eq!(run_frames(&mut spectrum, 50), Stop::Halted(Halt::Stopped));
        assert_eq!(crate::hex(&dump(&spectrum, RESULTS, 64)), recorded["dump"], "{path:?}");
    }
}

#[test]
fn a_program_ends_by_returning_or_halting_for_good() {
    let endings = [("ret", Halt::Returned), ("halt", Halt::Stopped), ("rst 0", Halt::AddressZero)];
    for (ending, halt) in endings {
        let mut spectrum = start(&format!("nop| go: ld a,7| ld (results),a| {ending}| end go"));
        assert_eq!(spectrum.cpu().pc, 0x8001);
        assert_eq!(run_frames(&mut spectrum, 1), Stop::Halted(halt));
        let cycles = spectrum.cycles();
        assert_eq!(run_frames(&mut spectrum, 1), Stop::Halted(halt));
        assert_eq!((spectrum.peek(RESULTS), spectrum.cycles()), (7, cycles));
    }
}

#[test]
fn a_program_that_ends_after_reading_an_ay_volume_is_said_to_need_the_chip() {
    let ending = |register: u8| {
        let text = format!("ld bc,$FFFD| ld a,{register}| out (c),a| in a,(c)| rst 0");
        run_frames(&mut start(&text), 1)
    };
    let what = "a 128K Spectrum's AY sound chip";
    assert_eq!(ending(8), Stop::Halted(Halt::Needs { what, at: 0x8007 }));
    assert_eq!(ending(0), Stop::Halted(Halt::AddressZero), "programs test for the chip so");
}

#[test]
fn the_stack_keeps_clear_of_a_program_at_the_top_of_memory() {
    let mut code = vec![0xC5, 0xC1, 0xC9];
    code.resize(0x1000, 0xAA);
    let mut spectrum = Spectrum::new(&Program::raw(0xF000, code.clone()), None).unwrap();
    assert_eq!(run_frames(&mut spectrum, 1), Stop::Halted(Halt::Returned));
    assert_eq!(dump(&spectrum, 0xF000, 0x1000), code);
}

#[test]
fn the_firmware_counts_frames_and_cannot_be_overwritten() {
    let mut spectrum = start("xor a| ld ($38),a| ei| rest: halt| jr rest");
    spectrum.poke(0x39, 0);
    assert_eq!(run_frames(&mut spectrum, 301), Stop::Deadline);
    assert_eq!(dump(&spectrum, FRAMES, 3), [45, 1, 0], "the first comes 21 T-states in");
}

#[test]
fn a_watched_address_is_reported_once_a_visit_despite_interrupts() {
    for wait in ["halt", "nop"] {
        let program = assemble(&format!("ld de,0| ei| again: {wait}| counted: inc de| jr again"));
        let counted = program.symbol("counted").unwrap();
        let mut spectrum = Spectrum::new(&program, None).unwrap();
        let mut visits = 0u16;
        while spectrum.run(40 * FRAME_CYCLES, &[counted]) == Stop::Watched(counted) {
            assert_eq!((spectrum.cpu().pc, spectrum.cpu().de()), (counted, visits));
            visits = visits.wrapping_add(1);
        }
        assert!(visits >= 39);
    }
}

#[test]
fn endless_prefixes_do_not_outrun_the_deadline() {
    let mut spectrum = Spectrum::new(&Program::raw(0x8000, vec![0xDD; 0x8000]), None).unwrap();
    assert_eq!((spectrum.run(1000, &[]), spectrum.cycles()), (Stop::Deadline, 1000));
}

#[test]
fn slicing_a_run_changes_nothing() {
    let mut whole = start(
        "ei| ld hl,$5800| frame: halt| ld b,0| busy: ld a,r| out ($fe),a| ld e,a| xor a| in a,($fe)
         xor e| add a,(hl)| ld (hl),a| inc l| djnz busy| jr frame",
    );
    type_text(&mut whole, "aAb");
    whole.listen();
    let (mut sliced, end) = (whole.clone(), 30 * FRAME_CYCLES + 1234);
    whole.run(end, &[]);
    let mut sound = Vec::new();
    for deadline in (0..end).step_by(997).chain([end]) {
        while sliced.run(deadline, &[0x8008]) != Stop::Deadline {}
        sound.extend(sliced.take_sound());
    }
    assert_eq!((sliced.cpu(), sliced.cycles()), (whole.cpu(), whole.cycles()));
    assert_eq!(dump(&sliced, 0x5800, 256), dump(&whole, 0x5800, 256));
    assert!(sliced.pictures() == whole.pictures() && sound == whole.take_sound());
}

#[test]
fn what_cannot_start_says_why() {
    let error = |program: &Program, rom| Spectrum::new(program, rom).err().unwrap();
    let program = assemble("ret");
    assert_eq!(error(&Program::raw(0, vec![0]), None), LoadError::InRom(0));
    assert_eq!(error(&Program::raw(0xFFFF, vec![0; 2]), None), LoadError::TooLarge(0x1_0000));
    assert_eq!(error(&program, Some(&[0x76; 0x4000])), LoadError::NoBasic);
    assert_eq!(
        error(&program, Some(&[0; 0x8000])).to_string(),
        "the ROM has 32768 bytes, but a 48K Spectrum's has 16384"
    );
}

#[test]
fn a_spectrum_can_go_to_another_thread() {
    let spectrum = std::sync::Arc::new(start("ret"));
    let ran = std::thread::spawn(move || run_frames(&mut Spectrum::clone(&spectrum), 1));
    assert_eq!(ran.join().unwrap(), Stop::Halted(Halt::Returned));
}
