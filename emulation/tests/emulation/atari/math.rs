//! The OS's floating-point package, through its documented entry points.

use proptest::prelude::*;

use super::*;

const FASC: u16 = 0xD8E6;
const IFP: u16 = 0xD9AA;
const FPI: u16 = 0xD9D2;
const FSUB: u16 = 0xDA60;
const FADD: u16 = 0xDA66;
const FMUL: u16 = 0xDADB;
const FDIV: u16 = 0xDB28;
const FMOVE: u16 = 0xDDB6;
const EXP: u16 = 0xDDC0;
const EXP10: u16 = 0xDDCC;
const LOG: u16 = 0xDECD;
const LOG10: u16 = 0xDED1;
const AFP: u16 = 0xD800;
const FR0: u16 = 0xD4;
const CIX: u16 = 0xF2;
const INBUFF: u16 = 0xF3;
const TEXT: u16 = 0x3000;

#[derive(Clone)]
struct Calculator(Atari800);

impl Calculator {
    fn new() -> Self {
        let mut atari = boot("top: jmp call\ncall: jsr $ddb6\njmp top");
        assert_eq!(atari.run(atari.cycles() + SECOND, &[ORIGIN]), Stop::Watched(ORIGIN));
        Self(atari)
    }

    /// `None` if the routine reports an error.
    fn call(&mut self, routine: u16) -> Option<()> {
        self.0.poke_word(ORIGIN + 4, routine);
        assert_eq!(self.0.run(self.0.cycles() + SECOND, &[ORIGIN]), Stop::Watched(ORIGIN));
        (register(&self.0, "p") & 1 == 0).then_some(())
    }

    fn read(&mut self, text: &str) -> Option<()> {
        (TEXT..).zip(text.bytes().chain([155])).for_each(|(at, byte)| self.0.poke(at, byte));
        self.0.poke_word(INBUFF, TEXT);
        self.0.poke(CIX, 0);
        self.call(AFP)
    }

    fn write(&mut self) -> String {
        self.call(FASC);
        let bytes: Vec<_> =
            (self.0.peek_word(INBUFF)..).take(20).map(|at| self.0.peek(at)).collect();
        let last = bytes.iter().position(|&byte| byte >= 0x80).unwrap();
        bytes[..=last].iter().map(|byte| char::from(byte & 0x7F)).collect()
    }

    fn work(&mut self, left: &str, routine: u16, right: &str) -> Option<String> {
        self.read(right).unwrap();
        self.call(FMOVE);
        self.read(left).unwrap();
        self.call(routine).map(|()| self.write())
    }
}

#[test]
fn text_is_read_and_written() {
    let mut atari = Calculator::new();
    for (text, bytes, used, written) in [
        ("0", "000000000000", 1, "0"),
        ("-0.00", "000000000000", 5, "0"),
        ("  100,", "410100000000", 5, "100"),
        ("+.5.", "3f5000000000", 3, "0.5"),
        ("-0.0123", "bf0123000000", 7, "-0.0123"),
        ("37.25E", "403725000000", 5, "37.25"),
        ("0.001", "3e1000000000", 5, "1.0E-03"),
        ("1234567890", "441234567890", 10, "1234567890"),
        ("12345678901", "450123456789", 11, "1.23456789E+10"),
        ("1E-98", "0f0100000000", 5, "1E-98"),
        ("9.5E+97", "709500000000", 7, "9.5E+97"),
    ] {
        atari.read(text).unwrap();
        let number: Vec<_> = (FR0..FR0 + 6).map(|at| atari.0.peek(at)).collect();
        assert_eq!((crate::hex(&number).as_str(), atari.0.peek(CIX)), (bytes, used), "{text}");
        assert_eq!(atari.write(), written);
    }
    for text in ["", "X", "-", ".", "E5", "1E98"] {
        assert_eq!(atari.read(text), None, "{text}");
    }
}

#[test]
fn integers_go_in_and_come_out_rounded() {
    let mut atari = Calculator::new();
    for number in [0, 1, 99, 100, 9_999, 10_000, 65_535] {
        atari.0.poke_word(FR0, number);
        atari.call(IFP).unwrap();
        assert_eq!(atari.write(), number.to_string());
    }
    for (text, whole) in [
        ("0.004", Some(0)),
        ("0.5", Some(1)),
        ("255.49", Some(255)),
        ("65535.4", Some(65_535)),
        ("65535.5", None),
        ("70000", None),
        ("1E10", None),
        ("-1", None),
    ] {
        atari.read(text).unwrap();
        assert_eq!(atari.call(FPI).map(|()| atari.0.peek_word(FR0)), whole, "{text}");
    }
}

#[test]
fn results_are_exact_where_they_can_be_and_errors_set_the_carry() {
    let mut atari = Calculator::new();
    for (left, routine, right, result) in [
        ("99.5", FADD, "0.5", Some("100")),
        ("1", FSUB, "1", Some("0")),
        ("0", FSUB, "3", Some("-3")),
        ("1E20", FADD, "1", Some("1E+20")),
        ("-12", FMUL, "12", Some("-144")),
        ("0", FMUL, "1E90", Some("0")),
        ("1E-60", FMUL, "1E-60", Some("0")),
        ("2", FDIV, "3", Some("0.6666666666")),
        ("0", FDIV, "1E-90", Some("0")),
        ("1E60", FMUL, "1E60", None),
        ("9E97", FADD, "9E97", None),
        ("1", FDIV, "0", None),
        ("1000", LOG10, "0", Some("3")),
        ("1", LOG, "0", Some("0")),
        ("-3", EXP10, "0", Some("1.0E-03")),
        ("0", EXP, "0", Some("1")),
        ("-500", EXP10, "0", Some("0")),
        ("98", EXP10, "0", None),
        ("0", LOG, "0", None),
        ("-1", LOG10, "0", None),
    ] {
        assert_eq!(
            atari.work(left, routine, right).as_deref(),
            result,
            "{left} {routine:X} {right}"
        );
    }
}

#[test]
fn results_agree_with_the_hosts_arithmetic() {
    let calculator = Calculator::new();
    let number = || (-999_999_999..=999_999_999_i64, -14..=0).prop_map(|(n, e)| format!("{n}E{e}"));
    let config = ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(800),
        failure_persistence: None,
        ..ProptestConfig::with_cases(60)
    };
    proptest!(config, |(left in number(), right in number(), power in -9_000_000..9_000_000)| {
        let (a, b): (f64, f64) = (left.parse().unwrap(), right.parse().unwrap());
        let (size, x) = (left.trim_start_matches('-'), f64::from(power) / 1e5);
        let mut atari = calculator.clone();
        // A result has nine or ten digits. `scale` is what its error is relative to.
        for (operand, routine, exact, scale) in [
            (&*left, FADD, a + b, 2.0 * a.abs().max(b.abs())),
            (&left, FSUB, a - b, 2.0 * a.abs().max(b.abs())),
            (&left, FMUL, a * b, a * b),
            (&left, FDIV, a / b, a / b),
            (size, LOG10, a.abs().log10(), a.abs().log10().abs() + 3.0),
            (size, LOG, a.abs().ln(), 2.0 * a.abs().ln().abs() + 8.0),
            (&x.to_string(), EXP10, 10_f64.powf(x), 5.0 * 10_f64.powf(x)),
        ] {
            let ours: f64 = atari.work(operand, routine, &right).unwrap().parse().unwrap();
            prop_assert!((ours - exact).abs() <= 1e-8 * scale.abs(), "{routine:X}: {ours} for {exact}");
        }
    });
}
