//! The keyboard, the console keys and the joysticks.

use flipside_emulation::machines::atari800::CONSOLE_KEYS;
use flipside_emulation::machines::{Joystick, Key, NoSuchKey};

use super::*;

/// What a program reads from K:, with the caps lock as given, when all the keys are typed at once.
fn read_keys(caps_lock: u8, keys: &[Key]) -> Vec<u8> {
    let mut atari = boot(&format!(
        "lda #{caps_lock}\nsta $02be\nnext: jsr get\nldx $80\nsta $4000,x\ninc $80\njmp next\n\
         get: lda $e425\npha\nlda $e424\npha\nrts"
    ));
    keys.iter().for_each(|&key| atari.type_key(key).unwrap());
    assert!(atari.run_until_key_wanted(30 * SECOND));
    assert_eq!(atari.keys_waiting(), 0);
    (0..atari.peek(0x80)).map(|index| atari.peek(0x4000 + u16::from(index))).collect()
}

#[test]
fn typing_drops_nothing() {
    let printable: String = (' '..='~').filter(|&key| !"`{}~".contains(key)).collect();
    for (caps_lock, typed, read) in [
        (0, printable.as_str(), printable.as_str()),
        (0, "aaaAAa1!1!  ..", "aaaAAa1!1!  .."),
        (0x40, "Hello 11", "HELLO 11"),
    ] {
        let keys: Vec<_> = typed.chars().map(Key::from).collect();
        assert_eq!(String::from_utf8_lossy(&read_keys(caps_lock, &keys)), read);
    }
}

#[test]
fn editing_keys_give_their_atascii_codes() {
    let keys = [Key::Enter, Key::Backspace, Key::Up, Key::Down, Key::Left, Key::Right];
    assert_eq!(read_keys(0, &keys), [155, 126, 28, 29, 30, 31]);
}

#[test]
fn keys_that_the_atari_lacks_are_refused() {
    let mut atari = boot("rts");
    for character in "`{}~é·\0".chars() {
        assert_eq!(atari.type_key(character.into()), Err(NoSuchKey), "{character:?}");
    }
    assert_eq!(atari.keys_waiting(), 0);
}

#[test]
fn console_keys_ground_their_bits() {
    let mut atari = bare(&[(0xD01F, &[8])], &reader(0xD01F));
    for (held, bits) in [
        ([true, false, false], 6),
        ([false, true, false], 5),
        ([false, false, true], 3),
        ([true; 3], 0),
        ([false; 3], 7),
    ] {
        CONSOLE_KEYS.into_iter().zip(held).for_each(|(key, down)| atari.hold_key(key, down));
        run(&mut atari, FRAME);
        assert_eq!(atari.peek(0x80), bits);
    }
}

#[test]
fn each_joystick_reaches_its_own_shadow_registers() {
    let (stick, trigger, rest) = (0x0278, 0x0284, Joystick::default());
    let mut atari = boot("idle: jmp idle");
    for jack in 0..4 {
        for (joystick, read) in [
            (Joystick { up: true, ..rest }, [14, 1]),
            (Joystick { down: true, ..rest }, [13, 1]),
            (Joystick { left: true, ..rest }, [11, 1]),
            (Joystick { right: true, fire: true, ..rest }, [7, 0]),
            (rest, [15, 1]),
        ] {
            atari.set_joystick(jack.into(), joystick);
            run(&mut atari, 2 * FRAME);
            for other in 0..4 {
                let expected = if other == jack { read } else { [15, 1] };
                assert_eq!([atari.peek(stick + other), atari.peek(trigger + other)], expected);
            }
        }
    }
}

#[test]
fn a_program_that_reads_pokey_itself_sees_each_key_once() {
    let keep = "lda $d209\nldx $80\nsta $4000,x\ninc $80";
    let frame = "frame: lda $14\n@same: cmp $14\nbeq @same\nlda $d20f\nand #4\nrts";
    let hook =
        |vector| format!("lda #<key\nsta {vector}\nlda #>key\nsta {vector}+1\nidle: jmp idle");
    for code in [
        format!("down: jsr frame\nbne down\n{keep}\nup: jsr frame\nbeq up\njmp down\n{frame}"),
        format!("{}\nkey: {keep}\npla\nrti", hook("$0208")),
        format!("{}\nkey: {keep}\nlda #0\nsta $d20e\nlda #$40\nsta $d20e\nrti", hook("$0216")),
    ] {
        let mut atari = boot(&code);
        "aaB\n".chars().for_each(|key| atari.type_key(key.into()).unwrap());
        run(&mut atari, SECOND);
        let codes: Vec<_> =
            (0..atari.peek(0x80)).map(|at| atari.peek(0x4000 + u16::from(at))).collect();
        assert_eq!(codes, [0x3F, 0x3F, 0x55, 0x0C], "{code}");
    }
}

#[test]
fn keys_wait_for_a_program_that_is_not_looking() {
    let mut atari = boot("idle: jmp idle");
    atari.type_key('a'.into()).unwrap();
    run(&mut atari, SECOND);
    assert_eq!(atari.keys_waiting(), 1);
}

#[test]
fn a_control_line_that_rises_as_an_input_interrupts_until_its_port_is_read() {
    let mut atari = boot(
        "lda #<irq\nsta $0216\nlda #>irq\nsta $0217\nlda #$34\nsta $d302\nlda #$1c\nsta $d302\n\
         idle: jmp idle\nirq: inc $80\nlda $d302\nsta $81\nlda $d300\nrti",
    );
    run(&mut atari, FRAME);
    assert_eq!([atari.peek(0x80), atari.peek(0x81)], [1, 0x5C]);
}
