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
    let in_spin = "vscl := 20\nfrqa := $2000_0000\nctra := %00001_011 << 23\nvcfg := $3000_000F
dira := $F\nrepeat\n  waitvid(0, 0)";
    let mut late = boot(&main_of(in_spin)).on_bench();
    late.run_for(0.05);
    assert_eq!(
        late.text().unwrap()[1],
        "[P0-P3: video that does not come by WAITVID in time, which is not modelled]"
    );
}

/// VGA of 300 lines, at a tick for every four clocks. A line has four bands of 400 clocks, and the
/// colours of the last three are the operands of an instruction that comes just in time.
fn bands_by(instruction: &str) -> Propeller {
    let band =
        |(laps, colour)| format!(" mov y, #{laps}\n djnz y, #$\n {instruction} {colour}, #0\n");
    let bands = [(96, "green"), (97, "blue"), (97, "yellow")].map(band).concat();
    boot(&cog_of(&format!(
        " movi ctra, #%00001_101\n movi frqa, #%0001_00000\n mov dira, #$FF\n mov vcfg, mode
field mov z, #300\nline cmp z, #3 wc\n muxc x, #1\n mov vscl, #20\n xor x, #2\n waitvid x, #0\n xor x, #2
 mov vscl, #100\n if_c waitvid x, #0\n if_c mov vscl, #300\n if_c waitvid x, #0\n if_c jmp #onward
 waitvid red, #0\n{bands}onward djnz z, #line\n jmp #field
mode long $2000_00FF\nred long $C0\ngreen long $30\nblue long $0C\nyellow long $F0"
    )))
    .on_bench()
}

#[test]
fn a_frame_with_no_waitvid_takes_the_operands_of_the_instruction_under_way() {
    let [mut waited, mut whole, mut sliced] = ["waitvid", "cmp", "cmp"].map(bands_by);
    run(&mut waited, 7919 * 500);
    run(&mut whole, 7919 * 500);
    (0..500).for_each(|_| run(&mut sliced, 7919));
    assert_eq!(
        whole.text().unwrap(),
        ["[P0-P7: a VGA picture, 300 lines at 159 Hz, partly without WAITVID]"]
    );
    assert_eq!(hues(&whole.pictures()[0]), ["r", "g", "b", "rg"]);
    assert!(whole.pictures() == waited.pictures() && whole.pictures() == sliced.pictures());
}

#[test]
fn a_television_takes_white_from_one_pin_and_black_from_a_counter_on_it() {
    // A tick is 0.1 microseconds. The line's second half is white.
    let mut propeller = boot(&cog_of(
        " movi ctra, #%00001_100\n movi frqa, #%0001_00000\n mov frqb, black\n movs ctrb, #3
 mov vcfg, mode\n mov dira, #8\nfield mov z, #262\nline cmp z, #4 wc
 mov vscl, #47\n if_c mov vscl, #500\n waitvid x, #0\n movi ctrb, #0
 mov vscl, #310\n if_c mov vscl, #100\n waitvid x, #0\n movi ctrb, #%00110_000
 mov vscl, #263\n if_c mov vscl, #20\n if_c waitvid x, #0\n if_nc waitvid white, #0
 mov vscl, #15\n waitvid x, #0\n djnz z, #line\n jmp #field
black long $4924_9249\nmode long $2000_0008\nwhite long $FF",
    ))
    .on_bench();
    propeller.run_for(0.1);
    assert_eq!(propeller.text().unwrap(), ["[P3: a television picture, NTSC]"]);
    assert_eq!(hues(&propeller.pictures()[0]), ["", "", "rgb", "rgb"]);
}

#[test]
fn our_bitmap_driver_shows_each_bit_in_its_squares_colours() {
    let mut propeller = on_bench(
        "OBJ vga : \"vga_512x384_bitmap\"\nVAR long sync, bits[6144]\n  word colours[192]\nPUB main
  wordfill(@colours, $FC0C, 192)\n  colours[191] := $C00C\n  bits[0] := 2\n  bits[6143] := negx
  vga.start(16, @colours, @bits, @sync)\n  repeat until sync\n  put(1)",
    );
    propeller.run_for(0.1);
    assert_eq!(propeller.text().unwrap(), ["[P16-P23: a VGA picture, 806 lines at 60 Hz]"]);
    assert_eq!(longs(&propeller), [1]);
    let Picture { width, pixels, .. } = propeller.pictures().remove(0);
    let places = |colour: [u8; 4]| -> Vec<_> {
        let found = (0..).zip(&pixels).filter(|(_, pixel)| **pixel == colour);
        found.map(|(at, _)| (at % width, at / width)).collect()
    };
    let (left, top) = places([0, 0, 255, 255])[0];
    let dot = |x: u32, y: u32| {
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(a, b)| (left + 2 * x + a, top + 2 * y + b))
    };
    assert_eq!(places([255; 4]), dot(1, 0));
    assert_eq!(places([255, 0, 0, 255]), dot(511, 383));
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
