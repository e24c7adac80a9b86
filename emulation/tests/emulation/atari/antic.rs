//! Modes, scrolling, interrupts and DMA.

use super::*;

const CHACTL: u16 = 0xD401;
const HSCROL: u16 = 0xD404;
const VSCROL: u16 = 0xD405;
/// As pairs of bits, this counts from 0 to 3.
const RAMP: u8 = 0b0001_1011;

#[test]
fn every_mode_has_its_pixels_width_and_height() {
    for (mode, byte, pixels, bytes, rows) in [
        (0x2, 0x01, "66644644", 40, 8),
        (0x3, 0x01, "66644644", 40, 8),
        (0x4, 0x01, "0246", 40, 8),
        (0x4, 0x81, "0248", 40, 8),
        (0x5, 0x01, "0246", 40, 16),
        (0x6, 0x01, "00022022", 20, 8),
        (0x6, 0x41, "00044044", 20, 8),
        (0x7, 0x81, "00066066", 20, 16),
        (0x7, 0xC1, "00088088", 20, 16),
        (0x8, RAMP, "0246", 10, 8),
        (0x9, RAMP, "00022022", 10, 4),
        (0xA, RAMP, "0246", 20, 4),
        (0xB, RAMP, "00022022", 20, 2),
        (0xC, RAMP, "00022022", 20, 1),
        (0xD, RAMP, "0246", 40, 2),
        (0xE, RAMP, "0246", 40, 1),
        (0xF, RAMP, "66644644", 40, 1),
    ] {
        let atari = display(&[mode], &[(SCREEN, &vec![byte; bytes]), (FONT + 8, &[RAMP; 8])], "");
        let row = stretched(pixels, 320 / bytes / pixels.len()).repeat(bytes);
        let mut expected = vec![format!("00{row}00"); rows];
        if mode == 3 {
            expected.extend(vec![format!("00{}00", "6".repeat(320)); 2]);
        }
        expected.resize(240, "0".repeat(324));
        assert_eq!(greys(&atari, LEFT - 1, 324), expected, "mode {mode:X}, byte {byte:02X}");
    }
}

#[test]
fn characters_invert_vanish_reflect_and_descend() {
    let glyph = [0x80, 0x80, 0, 0, 0, 0, 0, 0];
    for (mode, name, control, column) in [
        (2, 0x01, 3, "4466666600"),
        (2, 0x81, 0, "4466666600"),
        (2, 0x81, 1, "6666666600"),
        (2, 0x81, 2, "6644444400"),
        (2, 0x81, 3, "4444444400"),
        (2, 0x01, 4, "6666664400"),
        (3, 0x01, 0, "4466666666"),
        (3, 0x61, 0, "6666666644"),
    ] {
        let font = FONT + 8 * u16::from(name & 0x7F);
        let atari =
            display(&[mode], &[(SCREEN, &[name]), (font, &glyph), (CHACTL, &[control])], "");
        assert_eq!(greys(&atari, LEFT, 1)[..10].concat(), column, "{mode} {name:02X} {control}");
    }
}

#[test]
fn the_playfield_has_three_widths() {
    for (control, border) in [(0x20, 168), (0x21, 40), (0x22, 8), (0x23, 0)] {
        let atari = display(&[0xF], &[(DMACTL, &[control])], "");
        let expected = format!("{0}{1}{0}", "0".repeat(border), "6".repeat(336 - 2 * border));
        assert_eq!(greys(&atari, 44, 336)[0], expected);
    }
}

#[test]
fn horizontal_scrolling_moves_only_the_lines_that_ask() {
    for clocks in 0..16 {
        // A scrolling line reads 48 bytes, of which four lie to the left of the screen.
        let pokes: [Poke; 3] = [(SCREEN + 4, &[0xC0]), (SCREEN + 48, &[0xC0]), (HSCROL, &[clocks])];
        let rows = greys(&display(&[0x1E, 0x0E], &pokes, ""), LEFT, 320);
        assert_eq!(
            [rows[0].find('6'), rows[1].find('6')],
            [Some(2 * usize::from(clocks)), Some(0)]
        );
    }
}

#[test]
fn vertical_scrolling_trims_the_first_and_last_lines() {
    for lines in 0..8 {
        let pokes: [Poke; 4] = [
            (SCREEN, &[0x40]),
            (SCREEN + 10, &[0x80]),
            (SCREEN + 20, &[0xC0]),
            (VSCROL, &[lines as u8]),
        ];
        let column = greys(&display(&[0x28, 0x28, 0x08], &pokes, ""), LEFT, 1)[..18].concat();
        assert_eq!(column, format!("{}44444444{}0", "2".repeat(8 - lines), "6".repeat(lines + 1)));
    }
}

#[test]
fn a_display_list_interrupt_and_wsync_change_colour_between_lines() {
    let code =
        "jmp idle\n*=$2800\nlda #10\nsta $d40a\nsta $d01a\nlda #0\nsta $d40a\nsta $d01a\nrti";
    let pokes: [Poke; 2] = [(0x0200, &HANDLER.to_le_bytes()), (NMIEN, &[0x80])];
    let mut atari = display(&[0x08, 0x88, 0x08], &pokes, code);
    let mut expected = vec!["0".repeat(320); 240];
    expected[16] = "a".repeat(320);
    assert_eq!(greys(&atari, LEFT, 320), expected);
    assert_eq!(visits(&mut atari, HANDLER, 10 * FRAME).len(), 10);
}

#[test]
fn the_vertical_blank_comes_once_a_frame_at_line_248() {
    for (enabled, count, vcount) in [(0x40, 600, 124), (0, 0, 0)] {
        let pokes: [Poke; 2] = [(0x0222, &HANDLER.to_le_bytes()), (NMIEN, &[enabled])];
        let mut atari = bare(&pokes, "jmp idle\n*=$2800\nlda $d40b\nsta $80\njmp $e462");
        assert_eq!(visits(&mut atari, HANDLER, 600 * FRAME).len(), count);
        assert_eq!(atari.peek(0x80), vcount);
    }
}

#[test]
fn without_list_dma_the_last_instruction_repeats() {
    let code = "wait: lda $d40b\ncmp #6\nbne wait\nlda #2\nsta $d400";
    assert_eq!(greys(&display(&[2, 2], &[], code), LEFT, 1).concat(), "6".repeat(240));
}

#[test]
fn dma_takes_its_cycles_from_the_cpu() {
    let graphics_0 = [&[0x70, 0x70, 0x70, 0x42, 0, 0x40][..], &[2; 23], &[0x41, 0, 0x30]].concat();
    let refresh = 9 * 262;
    // Names, glyphs and the list. The first row of each text line has room for only one refresh.
    let text = 40 * 24 + 40 * 192 + 32 - 8 * 24;
    for (control, stolen) in
        [(0x00, refresh), (0x22, refresh + text), (0x2E, refresh + text + 5 * 240)]
    {
        let mut atari = bare(&[(LIST, &graphics_0), (DMACTL, &[control])], "");
        // The idle loop takes three cycles, so its turns in three frames are the cycles in one.
        let idle = register(&atari, "pc") as u16;
        let free = visits(&mut atari, idle, 3 * FRAME).len() as u64;
        assert_eq!(FRAME - free, stolen, "DMACTL {control:02X}");
    }
}

#[test]
fn a_width_written_early_in_a_line_moves_both_its_ends_and_later_only_its_last() {
    for (nops, left) in [(4, "0000"), (14, "6666")] {
        let code = format!(
            "ldx #$22\nldy #$21\nline: sta $d40a\nstx $d400\n{}sty $d400\njmp line",
            "nop\n".repeat(nops)
        );
        let atari = display(&[0x0E; 4], &[(SCREEN, &[0xFF; 200])], &code);
        assert_eq!((&*greys(&atari, LEFT, 4)[2], &*greys(&atari, 200, 4)[2]), (left, "0000"));
    }
}
