//! Players, missiles, priority, collisions and the GTIA modes.

use super::*;

const HPOSP: u16 = 0xD000;
const HPOSM: u16 = 0xD004;
const SIZEP: u16 = 0xD008;
const SIZEM: u16 = 0xD00C;
const GRAFP: u16 = 0xD00D;
const GRAFM: u16 = 0xD011;
const COLPM: u16 = 0xD012;
const PRIOR: u16 = 0xD01B;
const VDELAY: u16 = 0xD01C;
const GRACTL: u16 = 0xD01D;
const PMBASE: u16 = 0xD407;

#[test]
fn objects_come_in_three_sizes() {
    for (size, clocks) in [(0, 1), (1, 2), (2, 1), (3, 4)] {
        let player: [Poke; 3] = [(HPOSP + 1, &[48]), (SIZEP + 1, &[size]), (GRAFP + 1, &[0xA1])];
        let missile: [Poke; 3] = [(HPOSM + 1, &[48]), (SIZEM, &[size << 2]), (GRAFM, &[0x04])];
        for (pokes, pixels) in [(player, "c0c0000c0"), (missile, "0c0000000")] {
            let atari = bare(&[&pokes[..], &[(COLPM + 1, &[12])]].concat(), "");
            assert_eq!(greys(&atari, LEFT, 18 * clocks)[100], stretched(pixels, 2 * clocks));
        }
    }
}

#[test]
fn dma_brings_players_and_missiles_their_shapes() {
    // The picture begins at line 8.
    for (control, latch, delay, address, rows) in [
        (0x18, 2, 0x00, 0x6400 + 40, vec![32]),
        (0x18, 2, 0x00, 0x6700 + 40, vec![32]),
        (0x14, 1, 0x00, 0x6300 + 40, vec![32]),
        (0x08, 2, 0x00, 0x6200 + 20, vec![32, 33]),
        (0x04, 1, 0x00, 0x6180 + 20, vec![32, 33]),
        (0x08, 2, 0x10, 0x6200 + 20, vec![33, 34]),
        (0x04, 1, 0x08, 0x6180 + 20, vec![33, 34]),
        (0x18, 0, 0x00, 0x6400 + 40, vec![]),
    ] {
        let pokes: [Poke; 7] = [
            (address, &[0x80]),
            (HPOSP, &[48; 8]),
            (COLPM, &[14; 4]),
            (PMBASE, &[0x60]),
            (VDELAY, &[delay]),
            (GRACTL, &[latch]),
            (DMACTL, &[control]),
        ];
        let column = greys(&bare(&pokes, ""), LEFT, 1);
        let lit: Vec<_> = (0..240).filter(|&row| column[row] == "e").collect();
        assert_eq!(lit, rows, "DMACTL {control:02X}, ${address:04X}");
    }
}

#[test]
fn priority_orders_players_and_playfields() {
    // Each row shows objects over the background and playfields 0, 1 and 2.
    for (prior, objects, pixels) in [
        (0x01, [0xF0, 0, 0, 0, 0], "aaaa"),
        (0x01, [0, 0, 0xF0, 0, 0], "eeee"),
        (0x01, [0xF0, 0xF0, 0xF0, 0, 0], "aaaa"),
        (0x02, [0xF0, 0, 0, 0, 0], "aaaa"),
        (0x02, [0, 0, 0xF0, 0, 0], "e246"),
        (0x04, [0xF0, 0, 0, 0, 0], "a246"),
        (0x08, [0xF0, 0, 0, 0, 0], "a24a"),
        (0x08, [0, 0, 0xF0, 0, 0], "e24e"),
        (0x00, [0xF0, 0, 0, 0, 0], "aaea"),
        (0x05, [0xF0, 0, 0, 0, 0], "a006"),
        (0x21, [0xF0, 0xF0, 0, 0, 0], "eeee"),
        (0x01, [0, 0, 0, 0, 0x03], "aaaa"),
        (0x11, [0, 0, 0, 0, 0x03], "8888"),
    ] {
        let pokes: [Poke; 6] = [
            (SCREEN, &[0b0001_1011]),
            (HPOSP, &[48; 8]),
            (SIZEM, &[1]),
            (GRAFP, &objects),
            (COLPM, &[10, 12, 14]),
            (PRIOR, &[prior]),
        ];
        let row = &greys(&display(&[0xE], &pokes, ""), LEFT, 8)[0];
        assert_eq!(*row, stretched(pixels, 2), "PRIOR {prior:02X}, {objects:02X?}");
    }
}

#[test]
fn collisions_are_latched_until_cleared() {
    // Playfields 0, 1 and 2 are at clocks 49, 50 and 51. Each object is one clock wide.
    for (mode, positions, address, hits) in [
        (0xE, [48, 0, 0, 0, 0], 0xD004, 0),
        (0xE, [49, 0, 0, 0, 0], 0xD004, 1),
        (0xE, [0, 0, 51, 0, 0], 0xD006, 4),
        (0xE, [0, 0, 0, 0, 50], 0xD000, 2),
        (0xE, [90, 91, 90, 90, 0], 0xD00C, 0b1100),
        (0xE, [90, 91, 90, 90, 0], 0xD00D, 0),
        (0xE, [90, 91, 90, 90, 91], 0xD008, 0b0010),
        (0xE, [10, 10, 0, 0, 0], 0xD00C, 0),
        (0xF, [48, 0, 0, 0, 0], 0xD004, 0),
        (0xF, [49, 0, 0, 0, 0], 0xD004, 4),
    ] {
        let shapes = [0x80, 0x80, 0x80, 0x80, 0x02];
        let pokes: [Poke; 3] = [(SCREEN, &[0b0001_1011]), (HPOSP, &positions), (GRAFP, &shapes)];
        let code = format!(
            "wait: lda ${address:04x}\nbeq wait\nldx #0\nstx $d00d\nstx $d00f\nstx $d011\n\
             sta $d40a\nlda ${address:04x}\nsta $80\nsta $d01e\nlda ${address:04x}\nsta $81"
        );
        let atari = display(&[mode], &pokes, &code);
        assert_eq!([atari.peek(0x80), atari.peek(0x81)], [hits, 0], "{positions:?} {address:04X}");
    }
}

#[test]
fn gtia_modes_give_sixteen_shades_nine_colours_or_sixteen_hues() {
    let ramp: Poke = (SCREEN, &[0x01, 0x23, 0x45, 0x67, 0x89, 0xAB, 0xCD, 0xEF]);
    for (prior, clock, pixels) in
        [(0x40, LEFT, "0123456789abcdef"), (0x80, LEFT + 1, "acec246800002468")]
    {
        let atari = display(&[0xF], &[ramp, (COLPM, &[10, 12, 14, 12]), (PRIOR, &[prior])], "");
        assert_eq!(greys(&atari, clock, 64)[0], stretched(pixels, 4));
    }
    let hues = display(&[0xF], &[ramp, (COLBK, &[6]), (PRIOR, &[0xC0])], "").pictures().remove(0);
    for hue in 0..16 {
        let color = if hue == 0 { 0 } else { hue << 4 | 6 };
        let plain = bare(&[(COLBK, &[color])], "").pictures()[0].pixels[0];
        assert_eq!(hues.pixels[8 + 4 * usize::from(hue)..][..4], [plain; 4], "hue {hue}");
    }
}

#[test]
fn the_palette_has_red_green_and_blue_where_programs_expect_them() {
    for (color, strongest) in [(0x34, 0), (0xC4, 1), (0x84, 2), (0x94, 2)] {
        let pixel = bare(&[(COLBK, &[color])], "").pictures()[0].pixels[0];
        assert_eq!((0..3).max_by_key(|&channel| pixel[channel]), Some(strongest), "{color:02X}");
    }
}

#[test]
fn a_colour_written_in_mid_line_shows_only_to_the_right() {
    let code =
        format!("ldx #14\nline: sta $d40a\nsta $d01a\n{}stx $d01a\njmp line", "nop\n".repeat(20));
    for row in &greys(&bare(&[], &code), 44, 336) {
        assert_eq!(row.trim_start_matches('0').trim_end_matches('e'), "");
        assert!(row.starts_with('0') && row.ends_with('e'), "{row}");
    }
}

/// Player 0 as a solid bar at colour clock 64, with `code` run in the middle of every line.
fn bar(size: u8, delay: usize, code: &str) -> String {
    let code = format!(
        "line: sta $d40a\nlda #64\nsta $d000\nlda #{size}\nsta $d008\n{}{code}\njmp line",
        "nop\n".repeat(delay)
    );
    greys(&bare(&[(0xD00D, &[0xFF]), (0xD012, &[14])], &code), 44, 336).remove(100)
}

#[test]
fn a_player_moved_in_mid_line_is_drawn_again() {
    let row = bar(0, 18, "lda #180\nsta $d000");
    assert_eq!(row, format!("{:0>56}{:0>232}{:0>48}", "e".repeat(16), "e".repeat(16), ""));
}

#[test]
fn a_player_resized_in_mid_line_keeps_the_bits_it_has_sent() {
    let width = |delay| bar(3, delay, "lda #0\nsta $d008").matches('e').count() / 2;
    let widths: Vec<_> = (8..20).map(width).collect();
    assert!(widths.is_sorted() && (widths[0], widths[11]) == (8, 32), "{widths:?}");
    assert!(widths.iter().any(|width| (12..28).contains(width)), "{widths:?}");
}

#[test]
fn without_dma_a_player_takes_what_the_cpu_has_on_the_bus() {
    let pokes: [Poke; 3] = [(0xD000, &[64]), (0xD012, &[14]), (0xD01D, &[2])];
    let code = format!("line: sta $d40a\n{}jmp line", "nop\n".repeat(20));
    let atari = display(&[0x0E; 20], &pokes, &code);
    // $EA, a NOP.
    assert_eq!(greys(&atari, 64, 16)[10], stretched("eee0e0e0", 2));
}
