//! The Propeller at 80 MHz: the house edition of Hi/Lo, eight cogs that never wait, and video.

use std::path::Path;

use flipside_emulation::machines::propeller::Propeller;
use flipside_emulation::machines::{Key, Machine};
use flipside_emulation::reader::{Language, Listing, Reader};
use flipside_emulation::toolchain::{IncludeError, Source, spin};

use crate::harness::{Output, assert_sounds, speed, speed_row};

const GAME_SECONDS: f64 = 0.25;
const VIDEO_SECONDS: f64 = 1.0 / 30.0;
const BUSY_SECONDS: f64 = 0.002;

/// All eight cogs go round seven instructions of arithmetic and a jump, and this one more.
/// They make `pins` outputs, where `pin` is a different one in each.
fn eight_cogs(pins: &str, instruction: &str) -> String {
    format!(
        "
CON
  _clkmode = xtal1 + pll16x
  _xinfreq = 5_000_000
PUB main
  repeat 7
    cognew(@entry, $6000)
  coginit(0, @entry, $6000)
DAT
entry   cogid   y
        shl     pin, y
        mov     dira, {pins}
:again  add     x, y wc
        rol     x, #5
        xor     y, x
if_c    sub     y, #3
        cmp     x, y wz
        muxnz   y, #16
        shr     y, #1
        {instruction}
        jmp     #:again
x       long    1
y       long    2
pin     long    1
"
    )
}

fn read_hilo(file: &str) -> Result<Vec<u8>, IncludeError> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/hilo");
    std::fs::read(folder.join(file)).map_err(IncludeError::from)
}

fn switch_on(text: &str) -> Propeller {
    let program = spin::compile(&Source::new("top.spin", text), &read_hilo).expect("it compiles");
    let mut propeller = Propeller::new(program.bytes(), None).expect("it loads");
    propeller.run_for(0.02);
    assert_eq!(propeller.clock_hz(), 80_000_000);
    propeller
}

/// Three busy cogs: a video driver, a serial driver, and Spin that prints to both without a pause.
fn scrolling(object: &str, pin: u32) -> Propeller {
    let text = format!(
        "
CON
  _clkmode = xtal1 + pll16x
  _xinfreq = 5_000_000
OBJ
  screen : \"{object}\"
  port   : \"FullDuplexSerial\"
PUB main
  screen.start({pin})
  port.start(31, 30, 0, 115_200)
  repeat
    screen.dec(cnt)
    port.dec(cnt)
"
    );
    let source = Source::new("top.spin", text);
    let listing = Listing { language: Language::Spin, source, mended: Vec::new() };
    let built =
        Reader::new(Path::new("unsaved/top.spin"), None).build(&listing).expect("it compiles");
    let image = built.program().expect("it is Spin").bytes();
    let mut propeller = Propeller::new(image, None).expect("it loads").on_bench();
    propeller.run_for(0.2);
    assert!(propeller.text().is_some_and(|rows| rows.concat().contains(" picture, ")));
    propeller
}

pub fn measure() {
    let mut hilo = switch_on(include_str!("../../../assets/hilo/hilo.spin"));
    hilo.run_for(1.0);
    hilo.type_key(Key::Enter).expect("it has that button");
    assert_sounds(&hilo, GAME_SECONDS);
    let presented = speed(&hilo, GAME_SECONDS, Output::PictureAndSound);
    speed_row("Propeller, Hi/Lo with picture and sound", presented, Some(50.0));
    speed_row("Propeller, Hi/Lo following", speed(&hilo, GAME_SECONDS, Output::Nothing), None);

    for (what, pins, instruction) in [
        ("computing", "#0", "add x, #1"),
        ("writing hub RAM", "#0", "wrlong x, par"),
        ("writing one pin", "#1", "mov outa, x"),
        ("toggling a pin each", "pin", "xor outa, pin"),
    ] {
        let propeller = switch_on(&eight_cogs(pins, instruction));
        assert!(propeller.registers().contains(&("COGS", 0xFF)));
        let speed = speed(&propeller, BUSY_SECONDS, Output::Nothing);
        speed_row(&format!("Propeller, eight cogs {what}"), speed, Some(4.0));
    }

    for (what, object, pin) in [("television", "TV_Text", 12), ("VGA", "VGA_Text", 16)] {
        let propeller = scrolling(object, pin);
        let speed = speed(&propeller, VIDEO_SECONDS, Output::PictureAndSound);
        speed_row(&format!("Propeller, {what} text and a serial port"), speed, Some(2.0));
    }
}
