//! The video generator, the television and the monitor.

use flipside_emulation::machines::Picture;
use proptest::prelude::*;

use super::*;

/// Sets a generator going on pins 0 to 3, in four colours, at a tick for every eight clocks.
const SLOW_VIDEO: &str = " movi ctra, #%00001_011\n movi frqa, #%001_000000\n mov dira, #$F
 movs vcfg, #$F\n movi vcfg, #%0_01_1_00_000";

#[test]
fn waitvid_waits_for_the_frame_before() {
    let lap = " waitvid x, #0\n mov y, cnt\n waitvid x, #0\n mov x, cnt\n sub x, y\n call #emit";
    let program = format!(
        " mov vscl, #100\n{SLOW_VIDEO}\n{lap}\n mov vscl, #25\n{lap}\n mov vscl, #0\n{lap}"
    );
    assert_eq!(results(&cog_of(&program)), [800, 200, 8 * 4096]);
}

#[test]
fn pixels_reach_the_pins_lowest_first_and_the_last_stays() {
    let sample = " waitcnt y, #80\n mov x, ina\n call #emit\n";
    let program = format!(
        " mov vscl, scale\n{SLOW_VIDEO}\n waitvid colours, pixels\n mov y, cnt\n add y, #20\n{}
 jmp #done\nscale long 10 << 12 | 200\ncolours long $F8_04_02_01\npixels long %%2000_0000_0000_1302\ndone",
        sample.repeat(18)
    );
    let mut expected = [1; 18];
    expected[..4].copy_from_slice(&[4, 1, 8, 2]);
    expected[15..].fill(4);
    assert_eq!(results(&cog_of(&program)), expected);
}

#[test]
fn spin_can_make_pulses_that_another_cog_times() {
    let program = "VAR long stack[20]\nPUB main | x\n  cognew(pulse, @stack)
  waitpne(0, 1, 0)\n  x := cnt\n  waitpeq(0, 1, 0)\n  waitpne(0, 1, 0)\n  put((cnt - x + 5000) / 10_000)\n  cogstop(1)
PRI pulse\n  vscl := 100 << 12 | 3200\n  frqa := $2000_0000\n  ctra := %00001_000 << 23\n  vcfg := $2000_0001
  dira := 1\n  repeat\n    waitvid($0100, $FF)";
    assert_eq!(results(program), [20]);
}

/// Four bands from left to right, of the colours in a set, on a screen that is otherwise black.
fn bands(driver: &str, parameters: &str, colours: u32) -> Propeller {
    let mut propeller = on_bench(&format!(
        "OBJ video : \"{driver}\"\nVAR word screen[4]\nPUB main | tile\n  repeat tile from 0 to 3
    longfill($6000 + 64 * tile, $5555_5555 * tile, 16)\n    screen[tile] := 1 << 10 + $6000 >> 6 + tile
  settings[4] := @screen\n  settings[5] := @colours\n  video.start(@settings)
DAT\nsettings long 0, 1, {parameters}\ncolours long $02020202, {colours}"
    ));
    propeller.run_for(0.1);
    propeller
}

/// The channels that are bright in each band's middle, such as "rg" for yellow.
fn hues(picture: &Picture) -> [String; 4] {
    [3, 7, 11, 15].map(|x| {
        let at = picture.height / 2 * picture.width + x * picture.width / 17;
        let channels = picture.pixels[at as usize].into_iter().zip("rgb".chars());
        channels.filter(|(level, _)| *level > 90).map(|(_, name)| name).collect()
    })
}

#[test]
fn the_television_shows_both_standards_in_their_true_colours() {
    for (mode, hx, name, size) in [
        (0, 44, "NTSC", (640, 480)),
        (2, 44, "NTSC, interlaced", (640, 480)),
        (1, 54, "PAL", (768, 572)),
        (3, 54, "PAL, interlaced", (768, 572)),
    ] {
        let parameters = format!("%001_0101, {mode}, 0, 0, 4, 1, {hx}, 8, 0, 0, 0, 0");
        let propeller = bands("TV", &parameters, 0x07_0B_5B_BB);
        assert_eq!(propeller.text().unwrap(), [format!("[P12-P14: a television picture, {name}]")]);
        let [picture] = &propeller.pictures()[..] else { panic!("it uses only the television") };
        assert_eq!((picture.width, picture.height), size);
        assert_eq!(picture.pixels[(picture.width * 20 + 300) as usize], [0, 0, 0, 255]);
        let seen = hues(picture);
        assert!(seen[0] == "r" && seen[1..] == ["g", "b", "rgb"], "{name}: {seen:?}");
    }
}

#[test]
fn without_chroma_the_picture_is_grey() {
    let propeller = bands("TV", "%001_0101, %100, 0, 0, 4, 1, 44, 8, 0, 0, 0, 0", 0x07_0E_5B_BB);
    assert_eq!(hues(&propeller.pictures()[0]), ["", "", "rgb", "rgb"]);
}

#[test]
fn the_monitor_locks_to_either_polarity_on_any_group() {
    for (pins, mode, names) in [(23, 0, "P16-P23"), (7, 3, "P0-P7"), (15, 1, "P8-P15")] {
        let timing = "640, 16, 96, 48, 480, 10, 2, 33, 25_175_000";
        let propeller = bands(
            "VGA",
            &format!("{pins}, {mode}, 0, 0, 4, 1, 10, 8, 0, 0, {timing}"),
            0xF0_0C_30_C0,
        );
        assert_eq!(
            propeller.text().unwrap(),
            [format!("[{names}: a VGA picture, 525 lines at 60 Hz]")]
        );
        assert_eq!(hues(&propeller.pictures()[0]), ["r", "g", "b", "rg"]);
    }
}

#[test]
fn text_on_the_monitor_is_the_roms_font_pixel_for_pixel() {
    let mut propeller =
        on_bench("OBJ text : \"VGA_Text\"\nPUB main\n  text.start(16)\n  text.str(string(\"RS\"))");
    propeller.run_for(2.0);
    assert_eq!(propeller.text().unwrap(), ["[P16-P23: a VGA picture, 524 lines at 60 Hz]"]);
    let picture = propeller.pictures().remove(0);
    let at = |x: usize, y: usize| picture.pixels[y * picture.width as usize + x];
    let corner = picture.pixels.iter().position(|pixel| pixel[2] != 0).unwrap();
    let (left, top) = (corner % picture.width as usize, corner / picture.width as usize);
    let mut lit = 0;
    for (x, y) in (0..32).flat_map(|y| (0..32).map(move |x| (x, y))) {
        let bit = x % 16 * 2 + x / 16;
        let byte = propeller.peek((0x8000 + 64 * usize::from(b'R') + 4 * y + bit / 8) as u16);
        assert_eq!(at(left + x, top + y) == [255; 4], byte >> (bit % 8) & 1 != 0, "{x}, {y}");
        lit += usize::from(byte >> (bit % 8) & 1);
    }
    assert!((200..500).contains(&lit), "{lit}");
}

#[test]
fn a_picture_does_not_depend_on_how_the_run_is_sliced() {
    let mut whole =
        on_bench("OBJ text : \"TV_Text\"\nPUB main\n  text.start(12)\n  repeat\n    text.dec(cnt)");
    let mut sliced = whole.clone();
    run(&mut whole, 7919 * 800);
    (0..800).for_each(|_| run(&mut sliced, 7919));
    assert!(whole.pictures() == sliced.pictures() && whole.pictures()[0].width == 640);
}

#[test]
fn video_that_no_display_can_use_is_named() {
    let remarks = |instructions: &str| {
        let mut propeller = boot(&cog_of(&format!(
            " mov vscl, #20\n{SLOW_VIDEO}\nagain waitvid x, #0\n{instructions}\n jmp #again"
        )))
        .on_bench();
        propeller.run_for(0.05);
        propeller.text().unwrap()
    };
    assert_eq!(remarks(""), ["[P0-P7: video that a VGA monitor cannot lock to]"]);
    let late = remarks(" mov y, #100\n djnz y, #$");
    assert_eq!(
        late[1],
        "[P0-P3: video that does not come by WAITVID in time, which is not modelled]"
    );
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn any_settings_give_whole_pictures(vcfg: u32, vscl: u32, frq: u32, divider in 0..8, colours: u32) {
        let statements = format!(
            "vscl := {vscl}\nfrqa := {frq}\nctra := (8 + {divider}) << 23\nvcfg := {vcfg} & !$800 | $2000_0000
dira~~\nx := {colours}\nrepeat\n  waitvid(x, ?x)\n  y := ina\n  vscl ^= x & $F00F"
        );
        let mut propeller = boot(&main_of(&statements)).on_bench();
        propeller.run_for(0.07);
        for picture in propeller.pictures() {
            prop_assert_eq!(picture.pixels.len() as u32, picture.width * picture.height);
        }
    }
}
