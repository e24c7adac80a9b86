//! The calculator, as machine code uses it.

use flipside_emulation::machines::Halt;

use super::*;

const STR: &str = "2e";

fn finished(text: &str) -> Spectrum {
    let mut spectrum = Spectrum::new(&assemble(text), None).unwrap().checking_rom_reads();
    assert_eq!(run_frames(&mut spectrum, 200), Stop::Halted(Halt::Returned), "{text}");
    spectrum
}

#[test]
fn sums_have_the_bits_and_the_digits_that_sinclairs_have() {
    let sums: Vec<_> = include_str!("sums.txt").lines().filter(|it| !it.starts_with('#')).collect();
    assert!(sums.len() > 250);
    for sum in sums {
        let (question, answer) = sum.split_once(": ").unwrap();
        let (literal, operands) = question.split_once(' ').unwrap();
        let push = |it: &str| {
            let [a, e, d, c, b] = [0, 2, 4, 6, 8].map(|at| &it[at..at + 2]);
            format!("ld a,${a}| ld de,${d}{e}| ld bc,${b}{c}| call $2AB6|")
        };
        let pushes: String = operands.split(' ').map(push).collect();
        let keep = match literal {
            STR => "call $2BF1| jp $203C",
            _ => "ld de,results| ld bc,5| ldir| ret",
        };
        let spectrum = finished(&format!("{pushes} ld b,${literal}| rst $28| db $3B,$38| {keep}"));
        let found = match spectrum.text().unwrap().last() {
            Some(text) if literal == STR => text.clone(),
            Some(report) => format!("report {}", &report[..1]),
            None => dump(&spectrum, RESULTS, 5).iter().map(|byte| format!("{byte:02x}")).collect(),
        };
        assert_eq!(found, answer, "{question}");
    }
}

#[test]
fn literals_loop_and_remember_and_leave_the_callers_registers() {
    // Ten times doubled, from a packed 1.5; then a memory outlasts a function.
    let spectrum = finished(
        "ld ix,$1234| exx| ld hl,$5678| exx| ld b,10| rst $28| db $34,$31,$40
         db $31,$0F,$35,-3
         db $C4,$02,$A3,$1F,$02,$E4,$38| call $2DE3| exx| ld (results),hl| ret",
    );
    assert_eq!(spectrum.text().unwrap(), ["1536"]);
    assert_eq!((spectrum.cpu().ix, word(&spectrum, RESULTS)), (0x1234, 0x5678));
}

#[test]
fn a_number_comes_off_rounded_with_its_sign_and_whether_it_fits() {
    const ZERO: u8 = 0x40;
    const CARRY: u8 = 0x01;
    let taken = |literals: &str, entry: &str| {
        let keep = "ld (results),bc| push af| pop bc| ld (results+2),bc| ret";
        let spectrum = finished(&format!("rst $28| db {literals},$38| call {entry}| {keep}"));
        (word(&spectrum, RESULTS), spectrum.peek(RESULTS + 2) & (ZERO | CARRY))
    };
    assert_eq!(taken("$A3", "$2DA2"), (2, ZERO));
    assert_eq!(taken("$A4,$1B", "$2DD5"), (10, 0));
    assert_eq!(taken("$34,$39,$00", "$2DD5"), (256, ZERO | CARRY));
    assert_eq!(taken("$34,$00,$41,$00", "$2DA2").1 & CARRY, CARRY);
}

#[test]
fn beep_takes_seconds_and_semitones_from_the_stack() {
    let program = assemble("rst $28| db $A1,$34,$34,$10,$38| jp $03F8");
    let mut spectrum = Spectrum::new(&program, None).unwrap();
    spectrum.listen();
    assert_eq!(run_frames(&mut spectrum, 60), Stop::Halted(Halt::Returned));
    let sound = spectrum.take_sound();
    let rises = |pair: &&[f32]| pair[0] < 0.0 && pair[1] >= 0.0;
    let waves = sound[sound.len() - 22_050..].windows(2).filter(rises).count();
    assert!((219..=221).contains(&waves), "{waves} waves in half a second of A");
}

#[test]
fn a_series_sums_the_coefficients_that_follow_it() {
    // At z=1/2, with 1, 2 and 3 from the highest down: 2*(1*(2*z*z-1) + 2*z) + 3.
    let series = "$83, $31,$00, $32,$00, $32,$40";
    let spectrum = finished(&format!("rst $28| db $A2,{series},$A4,$04,$38| jp $2DE3"));
    assert_eq!(spectrum.text().unwrap(), ["40"]);
}

#[test]
fn a_negative_quotient_leaves_the_remainder_that_sinclairs_does() {
    let divided = |sign: &str| {
        let print = "call $2DE3| ld a,' '| rst $10| jp $2DE3";
        let seven_by_two = format!("$34,$33,$60,{sign} $34,$32,$00,$32");
        finished(&format!("rst $28| db {seven_by_two},$38| {print}")).text().unwrap()
    };
    assert_eq!(divided(""), ["3 1"]);
    assert_eq!(divided("$1B,"), ["-4 -19"]);
}
