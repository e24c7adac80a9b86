//! What is shown of a program that is not for the breadboard.

use flipside_emulation::machines::Key;

use super::*;
use crate::command_line::{emu, emu_command, folder_with};

fn after_a_while(statements: &str) -> Propeller {
    let mut propeller = boot(&main_of(statements)).on_bench();
    propeller.run_for(0.1);
    propeller
}

#[test]
fn the_cases_from_real_programs_print_what_the_genuine_tools_did() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/emulation/propeller/cases");
    for (name, options, expected) in [
        ("serial", &[][..], "HI\n"),
        ("warning", &["--dump", "0x7000:4"], "01000000\n"),
        ("size-override", &["--dump", "0x7000:8"], "0102030405000600\n"),
    ] {
        let file = folder.join(format!("propeller-{name}.spin"));
        assert_eq!(emu("run", &file, options).as_deref(), Ok(expected));
    }
    let output =
        emu_command().arg("run").arg(folder.join("propeller-warning.spin")).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().ends_with(":1: #warning check the pins\n"));
}

#[test]
fn pins_with_nothing_attached_are_shown() {
    let propeller = after_a_while(
        "dira[16..20]~~\nfrqa := 53687\nctra := %00100 << 26 | 19\nfrqb := $4000_0000
ctrb := %00110 << 26 | 20\nrepeat 3\n  !outa[16]\nrepeat",
    );
    assert_eq!(
        propeller.text().unwrap(),
        [
            "[P16: high, after 3 changes]",
            "[P17-P18: low]",
            "[P19: a square wave of 1000.0 Hz]",
            "[P20: high 25% of the time]"
        ]
    );
    let [lamps] = &propeller.pictures()[..] else { panic!("it uses only the lamps") };
    let red = |pin: usize| lamps.pixels[57 * lamps.width as usize + 15 + 30 * (pin - 16)][0];
    assert!(red(16) == 255 && red(16) > red(19) && red(19) > red(20) && red(20) > red(17));
}

#[test]
fn a_program_for_the_breadboard_keeps_its_digits_and_buttons() {
    let program = main_of("dira := $0FE101FF\nrepeat until ina[14]\nouta~~\nrepeat");
    let [bare, benched] = [boot(&program), boot(&program).on_bench()].map(|mut propeller| {
        propeller.type_key(Key::Up).unwrap();
        propeller.run_for(0.1);
        (propeller.text().unwrap(), propeller.keys_waiting(), propeller.pictures())
    });
    assert_eq!(bare.0, ["88"]);
    assert!(bare == benched);
}

#[test]
fn a_program_that_shows_nothing_is_said_to() {
    assert_eq!(after_a_while("put(1)").text().unwrap(), ["[no pin has been driven]"]);
}

#[test]
fn reading_a_pin_with_nothing_attached_is_named() {
    let expected = ["[P5, P29: read, but no device is attached]"];
    let propeller = after_a_while("put(ina[5])\nput(ina[29])");
    assert_eq!(
        (propeller.text().unwrap(), longs(&propeller)),
        (expected.map(String::from).into(), [0, 1])
    );
    let mut propeller = boot(&cog_of(" mov x, #|< 5\n movi x, #|< 6\n test x, ina")).on_bench();
    propeller.run_for(0.1);
    assert_eq!(propeller.text().unwrap(), expected);
}

#[test]
fn waiting_for_ever_on_an_empty_pin_stops_and_names_it() {
    let folder = folder_with(&[("wait.spin", b"PUB main\n  waitpeq(|< 7, |< 7, 0)")]);
    let message = emu("run", &folder.path().join("wait.spin"), &[]).unwrap_err();
    assert!(
        message.contains("needs a signal on P7, where no device is attached, at $001F"),
        "{message}"
    );
}

#[test]
fn a_pin_that_was_long_waited_on_is_named_even_if_it_is_then_driven() {
    let text = |statements: &str| {
        let mut propeller = boot(&main_of(&format!("{statements}\ndira[9]~~\nrepeat"))).on_bench();
        propeller.run_for(0.7);
        propeller.text().unwrap()
    };
    let waited = text("x := ina[9]\nwaitcnt(clkfreq / 10 * 6 + cnt)");
    assert_eq!(waited, ["[P9: low]", "[P9: read, but no device is attached]"]);
    assert_eq!(text("waitcnt(clkfreq / 10 * 6 + cnt)\nx := ina[9]"), ["[P9: low]"]);
    assert_eq!(text("spr[2] := 0"), ["[P9: low]"]);
}

#[test]
fn a_counter_whose_phase_is_set_in_every_turn_is_no_square_wave() {
    let pulses = "dira[4]~~\nctra := %00100 << 26 | 4\nfrqa := 1\nx := cnt\nrepeat\n  phsa := -20_000\n  waitcnt(x += 80_000)";
    let text = after_a_while(pulses).text().unwrap();
    assert!(text[0].starts_with("[P4: high 25% of the time, after"), "{text:?}");
    let free = "dira[4]~~\nctra := %00100 << 26 | 4\nphsa := 5\nfrqa := 53687\nrepeat";
    assert_eq!(after_a_while(free).text().unwrap(), ["[P4: a square wave of 1000.0 Hz]"]);
}

#[test]
fn a_counter_that_is_still_being_set_up_reads_no_pin() {
    let text = after_a_while("ctra[30..26] := %01000\nctra[5..0] := 17\nfrqa := 1\nrepeat").text();
    assert_eq!(text.unwrap(), ["[P17: read, but no device is attached]"]);
}

#[test]
fn changing_a_register_in_place_takes_the_roms_time() {
    for (statement, clocks) in [
        ("outa~", 784),
        ("outa[12]~~", 992),
        ("outa[4..9]++", 1200),
        ("!spr[4]", 1072),
        ("spr[4] += y", 1264),
    ] {
        let propeller =
            after_a_while(&format!("y := 3\ni := cnt\n{statement}\ni := cnt - i\nput(i)"));
        assert_eq!(longs(&propeller), [clocks], "{statement}");
    }
}

#[test]
fn divisors_long_jumps_and_results_change_the_time_as_on_the_rom() {
    let far = format!("z := {}", ["$12345678"; 12].join("+"));
    let methods =
        "PRI given\n  return 99\nPRI blank\nPRI fails\n  aborts\nPRI aborts\n  abort 55\n";
    for (statement, clocks) in [
        ("z := y / 1", 1584),
        ("z := y // 70000", 1600),
        ("y /= negx", 1424),
        ("if y\n  FAR", 6064),
        ("repeat 2\n  FAR", 11888),
        ("repeat y from 1 to 2\n  FAR", 12912),
        ("case y\n  2:\n    FAR\n  3: z := 1", 2144),
        ("given", 1120),
        ("z := blank", 1136),
        ("\\fails", 1584),
    ] {
        let timed =
            format!("y := 3\ni := cnt\n{}\ni := cnt - i\nput(i)", statement.replace("FAR", &far));
        let mut propeller = boot(&(main_of(&timed) + methods)).on_bench();
        propeller.run_for(0.1);
        assert_eq!(longs(&propeller), [clocks], "{statement}");
    }
}

#[test]
fn an_assignment_operator_leaves_its_values_above_the_stack() {
    let program = "PUB main\n  grow\n  show\nPRI grow | x\n  x := 21\n  x += 77
PRI show | x, sum, old\n  put(sum)\n  put(old)\n";
    let mut propeller = boot(program).on_bench();
    propeller.run_for(0.1);
    assert_eq!(longs(&propeller), [98, 21]);
}

#[test]
fn a_frame_that_awaits_its_call_holds_what_the_roms_does() {
    // The frame for `put` follows the result and four locals, and this is its last word.
    assert_eq!(longs(&after_a_while("put(word[@result + 20][3])")), [0x09EE]);
}
