//! The picture and its text.

use flipside_emulation::machines::Picture;

use super::*;

const BLACK: [u8; 4] = [0, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 0xD7, 255];
const RED: [u8; 4] = [0xD7, 0, 0, 255];
const BRIGHT_YELLOW: [u8; 4] = [255, 255, 0, 255];
const BRIGHT_BLUE: [u8; 4] = [0, 0, 255, 255];
const FIRST_PIXEL: u64 = 14_336;
const LINE: u64 = 224;

/// Counting from the paper's top left.
fn pixel(picture: &Picture, x: i32, y: i32) -> [u8; 4] {
    picture.pixels[((y + 24) * 320 + x + 32) as usize]
}

fn picture(spectrum: &Spectrum) -> Picture {
    let [picture] = spectrum.pictures().try_into().unwrap();
    assert_eq!((picture.width, picture.height, picture.pixels.len()), (320, 240, 320 * 240));
    picture
}

/// The frame in which an instruction ran at this time, with A and HL set.
fn frame_with(time: u64, instruction: &str, a: u8, hl: u16) -> Picture {
    let mut spectrum = start_at(time, &format!("{instruction}| jr $"));
    (0x5800..0x5B00).for_each(|address| spectrum.poke(address, 0x01));
    spectrum.cpu_mut().a = a;
    spectrum.cpu_mut().set_hl(hl);
    spectrum.run(2 * FRAME_CYCLES, &[]);
    picture(&spectrum)
}

#[test]
fn a_program_that_has_ended_shows_what_it_left() {
    let mut spectrum =
        start("ld a,2| out ($fe),a| ld a,$81| ld ($4B45),a| ld a,$4E| ld ($5945),a| ret");
    run_frames(&mut spectrum, 1);
    let picture = picture(&spectrum);
    let row = [39, 40, 41, 47, 48].map(|x| pixel(&picture, x, 83));
    assert_eq!(row, [BLACK, BRIGHT_YELLOW, BRIGHT_BLUE, BRIGHT_YELLOW, BLACK]);
    let edges = [(-32, -24), (-1, 0), (0, 0), (255, 191), (256, 191), (0, 192), (287, 215)];
    assert_eq!(edges.map(|(x, y)| pixel(&picture, x, y)), [RED, RED, BLACK, BLACK, RED, RED, RED]);
}

#[test]
fn flash_swaps_ink_and_paper_every_16_frames() {
    let mut spectrum = start("ld a,$8A| ld ($5800),a| jr $");
    let colours = [16, 17, 32, 33].map(|frame| {
        spectrum.run(frame * FRAME_CYCLES, &[]);
        pixel(&picture(&spectrum), 0, 0)
    });
    assert_eq!(colours, [BLUE, RED, RED, BLUE]);
}

#[test]
fn the_border_changes_where_the_beam_is() {
    // The byte reaches the ULA 8 T-states into the instruction.
    let picture = frame_with(FIRST_PIXEL - 10 * LINE + 40 - 8, "out ($fe),a", 2, 0);
    let around = [(287, -11), (79, -10), (80, -10), (-32, -9)];
    assert_eq!(around.map(|(x, y)| pixel(&picture, x, y)), [BLACK, BLACK, RED, RED]);
}

#[test]
fn a_write_shows_only_if_it_beats_the_beam() {
    let shown = |start| pixel(&frame_with(start - 4, "ld (hl),a", 0xFF, 0x4000), 0, 0);
    assert_eq!([FIRST_PIXEL - 2, FIRST_PIXEL - 1].map(shown), [BLUE, BLACK]);
}

#[test]
fn an_attribute_can_change_within_its_cell() {
    let picture = frame_with(FIRST_PIXEL + 2 * LINE + 150, "ld (hl),a", 0x10, 0x5803);
    assert_eq!([0, 2, 3, 7, 8].map(|y| pixel(&picture, 24, y)), [BLACK, BLACK, RED, RED, BLACK]);
}

#[test]
fn the_picture_is_the_last_whole_frame() {
    let mut spectrum = start_at(100, "ld a,$12| ld ($5800),a| out ($fe),a| jr $");
    let corners = [2 * FRAME_CYCLES - 100, 2 * FRAME_CYCLES].map(|deadline| {
        spectrum.run(deadline, &[]);
        [0, -1].map(|x| pixel(&picture(&spectrum), x, 0))
    });
    assert_eq!(corners, [[BLACK; 2], [RED; 2]]);
}

#[test]
fn text_is_read_with_the_programs_own_font_once_it_has_one() {
    let mut spectrum = start(
        "ld hl,font-256| ld ($5C36),hl| ld a,$18| ld ($4022),a| ld a,$24| ld ($4024),a| ret
         font: ds 8| db $18| ds 7| db $24| ds 7",
    );
    assert_eq!(spectrum.text(), Some(Vec::new()));
    run_frames(&mut spectrum, 1);
    assert_eq!(spectrum.text().unwrap(), ["", "  ! \""]);
}
