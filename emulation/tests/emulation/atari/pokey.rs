//! Timers, sound and random numbers.

use flipside_emulation::machines::SAMPLE_RATE;

use super::*;

const AUDF: u16 = 0xD200;
const AUDCTL: u16 = 0xD208;
const STIMER: u16 = 0xD209;
const RANDOM: u16 = 0xD20A;
const IRQEN: u16 = 0xD20E;
const SKCTL: u16 = 0xD20F;

fn one_second(mut atari: Atari800) -> Vec<f32> {
    atari.listen();
    run(&mut atari, SECOND);
    let samples = atari.take_sound();
    assert_eq!(samples.len(), SAMPLE_RATE as usize);
    samples
}

fn assert_pitch(atari: Atari800, hertz: f64) {
    let rises = one_second(atari).windows(2).filter(|pair| pair[0] <= 0.0 && pair[1] > 0.0).count();
    assert!((rises as f64 - hertz).abs() < 3.0, "{rises} Hz, not {hertz}");
}

#[test]
fn timers_interrupt_at_their_rates() {
    for (bit, control, dividers, period) in [
        (1, 0x00, [99, 0, 0, 0, 0, 0, 0], 100 * 28),
        (2, 0x00, [0, 0, 49, 0, 0, 0, 0], 50 * 28),
        (4, 0x01, [0, 0, 0, 0, 0, 0, 9], 10 * 114),
        (1, 0x40, [250, 0, 0, 0, 0, 0, 0], 250 + 4),
        (2, 0x10, [0x20, 0, 0x01, 0, 0, 0, 0], 0x121 * 28),
        (2, 0x50, [0x20, 0, 0x03, 0, 0, 0, 0], 0x320 + 7),
        (4, 0x28, [0, 0, 0, 0, 0x00, 0, 0x10], 0x1000 + 7),
    ] {
        let vector = 0x0210 + 2 * u16::from(bit >> 1);
        let pokes: [Poke; 6] = [
            (vector, &HANDLER.to_le_bytes()),
            (AUDF, &dividers),
            (AUDCTL, &[control]),
            (STIMER, &[0]),
            (0x0010, &[bit]),
            (IRQEN, &[bit]),
        ];
        let mut atari = bare(&pokes, "cli\njmp idle\n*=$2800\npla\nrti");
        let times = visits(&mut atari, HANDLER, 202 * period);
        let mean = (times[200] - times[0] + 100) / 200;
        assert_eq!(mean, period, "timer {bit}, AUDCTL {control:02X}");
    }
}

#[test]
fn waiting_for_serial_input_holds_the_fourth_timer() {
    for (mode, status) in [(0x03, 0xF0), (0x13, 0xF4)] {
        let atari = bare(&[(SKCTL, &[mode]), (IRQEN, &[7])], &reader(IRQEN));
        assert_eq!(atari.peek(0x80), status);
    }
}

#[test]
fn tones_have_their_pitch() {
    for (control, registers, period) in [
        (0x00, [121, 0xA8, 0, 0, 0, 0, 0, 0], 122 * 28),
        (0x00, [0, 0, 60, 0xA8, 0, 0, 0, 0], 61 * 28),
        (0x01, [0, 0, 0, 0, 17, 0xA8, 0, 0], 18 * 114),
        (0x40, [200, 0xA8, 0, 0, 0, 0, 0, 0], 204),
        (0x50, [0xEB, 0, 0x07, 0xA8, 0, 0, 0, 0], 0x07EB + 7),
        (0x08, [0, 0, 0, 0, 0x10, 0, 0x01, 0xA8], 0x0111 * 28),
    ] {
        let atari = bare(&[(AUDF, &registers), (AUDCTL, &[control])], "");
        assert_pitch(atari, SECOND as f64 / f64::from(2 * period));
    }
}

#[test]
fn the_speaker_and_volume_only_mode_follow_the_program() {
    for (address, bit) in [("$d01f", 0x08), ("$d201", 0x1F)] {
        let wait = "sta $d40a\nnop\n".repeat(20);
        let code = format!("lda #0\nflip: eor #{bit}\nsta {address}\n{wait}jmp flip");
        assert_pitch(bare(&[], &code), SECOND as f64 / (2.0 * 20.0 * 114.0));
    }
}

#[test]
fn loudness_follows_the_volume() {
    let loudness = |volume: u8| {
        let samples = one_second(bare(&[(AUDF, &[60, 0xA0 | volume])], ""));
        samples[4410..].iter().map(|sample| sample.abs()).sum::<f32>()
    };
    assert_eq!(loudness(0), 0.0);
    assert!((loudness(12) / loudness(4) - 3.0).abs() < 0.01);
}

#[test]
fn random_is_a_window_on_a_shift_register() {
    for (control, width) in [(0x00, 17), (0x80, 9)] {
        let period = (1 << width) - 1;
        let code = format!("again:\n{}jmp again", "lda $d20a\n".repeat(200));
        let mut atari = bare(&[(AUDCTL, &[control])], &code);
        // One bit for each cycle, taken from the eight that each read shows.
        let mut bits = vec![None; period];
        let end = atari.cycles() + 5 * period as u64;
        while atari.cycles() < end {
            let is_read = atari.peek(register(&atari, "pc") as u16) == 0xAD;
            run(&mut atari, 1);
            for place in (0..8).filter(|_| is_read) {
                let bit = register(&atari, "a") >> place & 1;
                let slot = &mut bits[(atari.cycles() as usize + place) % period];
                assert_eq!(*slot.get_or_insert(bit), bit, "it repeats after {period} cycles");
            }
        }
        let bit = |at: usize| bits[at % period].unwrap();
        assert!((0..period).all(|at| bit(at + width) == bit(at) ^ bit(at + 5)));
        assert_eq!((0..period).map(bit).sum::<u32>(), 1 << (width - 1));
    }
}

#[test]
fn random_stands_still_in_reset() {
    let mut atari = bare(&[(SKCTL, &[0])], &reader(RANDOM));
    for _ in 0..10 {
        run(&mut atari, 100);
        assert_eq!(atari.peek(0x80), 0xFF);
    }
}

#[test]
fn listening_again_loses_no_sound() {
    let mut atari = bare(&[(AUDF, &[100, 0xA8])], "");
    let whole = one_second(atari.clone());
    let end = atari.cycles() + SECOND;
    for deadline in [end - SECOND / 2, end] {
        atari.listen();
        atari.run(deadline, &[]);
    }
    assert!(atari.take_sound() == whole);
}

#[test]
fn a_byte_takes_twenty_pulses_of_the_timer_that_clocks_it() {
    for (mode, period) in [(0x23, Some(300)), (0x63, Some(200)), (0x03, None)] {
        let timers = [193, 0, 0, 0, 37, 0, 1, 0];
        let code = format!(
            "lda #$10\nsta $d20e\nsta $d20d\ncli\njmp *\n*={HANDLER}\n\
             ldx #0\nstx $d20e\nsta $d20e\nsta $d20d\nrti\n*=$2900"
        );
        let vector = HANDLER.to_le_bytes();
        let pokes: [Poke; 4] =
            [(0x0216, &vector), (AUDF, &timers), (AUDCTL, &[0x78]), (SKCTL, &[mode])];
        let times = visits(&mut bare(&pokes, &code), HANDLER, 3 * FRAME);
        let pulse = times.get(10).map(|last| (last - times[0] + 100) / 200);
        assert_eq!(pulse, period, "{mode:02X}");
    }
}

#[test]
fn in_two_tone_mode_the_second_timer_restarts_the_first() {
    let pokes: [Poke; 2] = [(AUDF, &[59, 0xA8, 99, 0]), (SKCTL, &[0x8B])];
    assert_pitch(bare(&pokes, ""), SECOND as f64 / (2.0 * 100.0 * 28.0));
}
