//! The library path, and our own objects. What they are expected to print is what Parallax's do.

use super::*;
use crate::command_line::{emu, emu_command, folder_with};

#[test]
fn an_object_comes_from_the_folder_then_the_path_then_our_own() {
    let object = |value: u8| format!("PUB Pause1ms(x)\n  byte[$7000] := {value}");
    let folder = folder_with(&[
        ("alone/top.spin", b"OBJ time : \"TIMING\"\nPUB main\n  time.Pause1ms(1)"),
        ("own/top.spin", b"OBJ time : \"TIMING\"\nPUB main\n  time.Pause1ms(1)"),
        ("own/timing.spin", object(1).as_bytes()),
        ("named/Timing.spin", object(2).as_bytes()),
        ("listed/timing.spin", object(3).as_bytes()),
    ]);
    let run = |top: &str, options: &[&str], variable: &str| {
        let mut command = emu_command();
        command.current_dir(folder.path()).env("FLIPSIDE_SPIN_LIBRARY", variable);
        let output =
            command.args(["run", top, "--dump", "0x7000:1"]).args(options).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    assert_eq!(run("own/top.spin", &["-L", "named"], "listed"), "01\n");
    assert_eq!(run("alone/top.spin", &["-L", "alone", "-L", "named"], "listed"), "02\n");
    assert_eq!(run("alone/top.spin", &[], "listed"), "03\n");
    assert_eq!(run("alone/top.spin", &[], ""), "00\n");
}

#[test]
fn what_is_nowhere_is_named_and_no_name_leads_out() {
    let folder = folder_with(&[
        ("program/top.spin", b"OBJ\n  a : \"Graphics\"\n  b : \"../secret\"\nPUB main"),
        ("secret.spin", b"PUB main"),
    ]);
    let top = folder.path().join("program/top.spin");
    let message = emu("run", &top, &[]).unwrap_err();
    assert!(
        message.contains("`Graphics.spin`: it is not in the program's folder, on the library path")
    );
    assert!(message.contains("`../secret.spin`: it is outside"), "{message}");
    assert!(emu("run", &top, &["-L", "nowhere"]).unwrap_err().contains("no such folder"));
}

/// The text that each expression points to.
fn strings(object: &str, setup: &str, cases: &[(&str, &str)]) {
    let lines: String = cases.iter().map(|(call, _)| format!("  keep(it.{call})\n")).collect();
    let mut propeller = on_bench(&format!(
        "OBJ it : \"{object}\"\nPUB main\n  {setup}\n{lines}PRI keep(text)\n  bytemove(OUT + 64 * results++, text, strsize(text))"
    ));
    assert_eq!(propeller.run_for(5.0), Stop::Halted(Halt::Stopped));
    for (at, (call, expected)) in (OUT..).step_by(64).zip(cases) {
        let bytes = (at..).map(|at| propeller.peek(at)).take_while(|&byte| byte != 0);
        assert_eq!(bytes.map(char::from).collect::<String>(), *expected, "{call}");
    }
}

#[test]
fn whole_numbers_are_formatted() {
    let simple = [
        ("dec(negx)", "-2147483648"),
        ("decf(7, 5)", "    7"),
        ("decx(-1234, 5)", "-01234"),
        ("decx(123456, 5)", "23456"),
        ("ihex(posx, 3)", "$FFF"),
        ("ibin(7, 5)", "%00111"),
    ];
    strings("Simple_Numbers", "", &simple);
    let formatted = [
        ("ToStr(posx, it#DDEC)", " 2,147,483,647"),
        ("ToStr(-1234, it#DEC4)", "-234"),
        ("ToStr(-1234, it#DSDEC10)", "    -1,234"),
        ("ToStr(-1234, it#DDEC + it#CHAR9)", " -001,234"),
        ("ToStr(-1234, it#DBIN15)", "-0100_1101_0010"),
        ("ToStr(123456, it#IDHEX)", " $1_E240"),
        ("ToStr(it.FromStr(string(\" -1,234x5\"), it#DDEC), it#IHEX5)", "-$4D2"),
    ];
    strings("Numbers", "it.Init", &formatted);
}

#[test]
fn floats_are_formatted() {
    let plain = [
        ("FloatToString(0.0)", "0"),
        ("FloatToString(-1.5e-5)", "-0.000015"),
        ("FloatToString(1e11)", "100000000000"),
        ("FloatToString(39e31)", "3.9e+32"),
        ("FloatToString(pi)", "3.141593"),
        ("FloatToScientific(0.00234)", "2.340000e-3"),
        ("FloatToMetric(2.7e6, \"m\")", "2.700000 Mm"),
    ];
    strings("FloatString", "", &plain);
    let grouped =
        [("FloatToString(1234567.0)", "1,230,000"), ("FloatToString(0.00234)", "0.002_34")];
    strings("FloatString", "it.SetPrecision(3)\n  it.SetSeparatorChrs(\",\", \"_\")", &grouped);
}

#[test]
fn float_arithmetic_is_within_a_bit_of_the_hosts() {
    const PAIRS: usize = 150;
    let mut propeller = on_bench(&format!(
        "OBJ f : \"FloatMath\"\nPUB main | seed, a, b\n  seed := 1\n  repeat {PAIRS}
    a := (?seed * 40503) & $87FF_FFFF + $3C00_0000\n    b := (?seed * 69069) & $87FF_FFFF + $3C00_0000
    put(a)\n    put(b)\n    put(f.FAdd(a, b))\n    put(f.FSub(a, b))\n    put(f.FMul(a, b))\n    put(f.FDiv(a, b))"
    ));
    assert_eq!(propeller.run_for(5.0), Stop::Halted(Halt::Stopped));
    for &[a, b, ref got @ ..] in longs::<{ 6 * PAIRS }>(&propeller)
        .map(|bits| f32::from_bits(bits as u32))
        .as_chunks::<6>()
        .0
    {
        for (got, nearest) in got.iter().zip([a + b, a - b, a * b, a / b]) {
            assert!(got.to_bits().abs_diff(nearest.to_bits()) <= 1, "{a}, {b}");
        }
    }
    let mut propeller = on_bench(
        "OBJ f : \"FloatMath\"\nPUB main\n  put(f.FSqr(2.0))\n  put(f.FSqr(9e-7))\n  put(f.FFloat(negx))
  put(f.FFloat(16_777_219))\n  put(f.FRound(-2.5))\n  put(f.FTrunc(-2.9))\n  put(f.FRound(2e9))",
    );
    propeller.run_for(1.0);
    let [a, b, c, d] =
        [2_f32.sqrt(), 9e-7_f32.sqrt(), i32::MIN as f32, 16_777_220.0].map(|x| x.to_bits() as i32);
    assert_eq!(longs(&propeller), [a, b, c, d, -3, -2, 2_000_000_000]);
}

#[test]
fn delays_and_tones_are_true() {
    let mut propeller = on_bench(
        "OBJ\n  time : \"Timing\"\n  clock : \"Clock\"\n  tone : \"Synth\"\n  port : \"FullDuplexSerialPlus\"\nPUB main | x
  x := cnt\n  time.Pause1ms(20)\n  clock.PauseUSec(5000)\n  put((cnt - x + 4000) / 8000)
  put(port.StrToHex(string(\"-1f\")))\n  clock.Init(5_000_000)\n  put(clock.SetClock(xtal1 + pll8x))\n  put(clkmode)
  tone.Synth(\"A\", 0, 440)\n  tone.Synth(\"B\", 1, 10_000_000)\n  repeat",
    );
    propeller.run_for(0.05);
    assert_eq!(longs(&propeller), [250, -31, 40_000_000, 0x6E]);
    let tones = ["[P0: a square wave of 440.0 Hz]", "[P1: a square wave of 10000000.0 Hz]"];
    assert_eq!(propeller.text().unwrap(), tones);
}

#[test]
fn random_numbers_differ_from_each_other_and_with_the_seed() {
    let drawn = |count: u32| {
        let program = "OBJ it : \"RealRandom\"\nPUB main\n  it.start\n  repeat 64\n    put(it.random)\n  it.stop";
        let mut propeller = on_bench(program).with_count(count);
        assert_eq!(propeller.run_for(1.0), Stop::Halted(Halt::Stopped));
        longs::<64>(&propeller)
    };
    let all = [drawn(0), drawn(1)].concat();
    assert_eq!(all.iter().collect::<std::collections::HashSet<_>>().len(), 128);
    for bit in 0..32 {
        let set = all.iter().filter(|&number| number >> bit & 1 != 0).count();
        assert!((40..=88).contains(&set), "bit {bit} is set in {set}");
    }
}

/// How a program that has our serial object ends, when it is run as a user runs it.
fn ending_of(statements: &str, data: &str) -> Result<String, String> {
    let text = format!(
        "OBJ\n  port : \"FullDuplexSerial\"\n  text : \"Simple_Numbers\"\nPUB main | at, sum\n  {statements}\n{data}"
    );
    let folder = folder_with(&[("top.spin", text.as_bytes())]);
    emu("run", &folder.path().join("top.spin"), &["--dump", "0x7000:2"])
}

#[test]
fn reading_code_that_is_not_parallaxs_stops_the_program() {
    let reader = |address: &str| {
        format!(
            "DAT\nentry rdlong x, place\n add place, #4\n jmp #entry\nplace long {address}\nx res 1"
        )
    };
    for (statements, data, need) in [
        ("repeat at from 16 to $1000\n    sum += byte[at]", String::new(), "own library objects"),
        ("longmove($7000, 16, 200)", String::new(), "own library objects"),
        ("sum := word[10]", String::new(), "own library objects"),
        ("cognew(@entry, 0)", reader("16"), "own library objects"),
        ("sum := long[$F004]", String::new(), "ROM"),
        ("cognew(@entry, 0)", reader("$E000"), "ROM"),
        ("coginit(1, $F800, 0)", String::new(), "ROM"),
    ] {
        let message = ending_of(statements, &data).unwrap_err();
        assert!(message.contains(&format!("needs Parallax's {need}")), "{statements}: {message}");
    }
}

#[test]
fn what_a_real_chip_would_hold_can_be_read() {
    assert_eq!(ending_of("bytemove($7000, text.dec(42), 2)", "").unwrap(), "3432\n");
    let underrun =
        "at := @items\n  word[$7000] := (false and long[at][-150] + long[at - 36] > 0) + 1";
    assert_eq!(ending_of(underrun, "VAR long items[2]").unwrap(), "0100\n");
    assert_eq!(ending_of("word[$7000] := word[$F000]", "").unwrap().to_lowercase(), "ffff\n");
    assert_eq!(
        ending_of("bytefill(400, $99, 2)\n  word[$7000] := word[400]", "").unwrap(),
        "9999\n"
    );
}

#[test]
fn a_program_that_does_not_fit_is_told_of_our_objects() {
    let message = ending_of("sum~", "VAR long filler[8000]").unwrap_err();
    assert!(message.contains("it may need Parallax's library on the path"), "{message}");
}

/// The figures are those that Parallax's objects give.
#[test]
fn floats_err_as_parallaxs_do() {
    let mut propeller = on_bench(
        "OBJ f : \"FloatMath\"\nPUB main\n  put(f.FFloat(16_777_217))\n  put(f.FAdd(16777216.0, 1.0))\n  put(f.FDiv(1.0, 0.0))\n  put(f.FDiv(0.0, 0.0))",
    );
    propeller.run_for(1.0);
    assert_eq!(longs(&propeller), [0x4B80_0001, 0x4B80_0001, 0x7FE0_0000, 0x4000_0000]);
    strings(
        "FloatString",
        "",
        &[("FloatToString(80.3)", "80.30001"), ("FloatToString(30049614.0)", "30049620")],
    );
}

#[test]
fn a_program_is_told_that_its_objects_are_ours() {
    let folder = folder_with(&[("top.spin", b"OBJ\n  text : \"FloatString\"\nPUB main")]);
    let output = emu_command().arg("run").arg(folder.path().join("top.spin")).output().unwrap();
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(warnings.contains("top.spin: Our own library objects stand in"), "{warnings}");
    assert_eq!(warnings.lines().count(), 1);
}
