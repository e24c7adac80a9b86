//! What our OS has beyond OS-B's documented interface.

use flipside_emulation::machines::{Halt, Key};

use super::needs::{cio, open};
use super::*;

#[test]
fn the_xls_graphics_modes_open_at_their_documented_addresses() {
    // The picture, the display list, its first instruction, and what a 1 put at column 5 of row 2 does.
    for (mode, picture, list, first, offset, byte) in [
        (12, 0xBBA0, 0xBB80, 0x44, 85, 0x41),
        (13, 0xBD80, 0xBD6C, 0x45, 85, 0x41),
        (14, 0xB060, 0xAF38, 0x4C, 40, 0x04),
        (15, 0xA150, 0xA036, 0x4E, 81, 0x10),
    ] {
        let place = "lda #2\nsta $54\nlda #5\nsta $55\n";
        let code = format!("{}{place}{}rts\none: dcb 1", open("S:", mode), cio(11, "one", 1));
        let mut atari = boot(&code);
        assert_eq!(run(&mut atari, SECOND), Stop::Halted(Halt::Returned), "{mode}");
        assert_eq!([0x58, 0x230].map(|at| atari.peek_word(at)), [picture, list], "{mode}");
        assert_eq!([list + 3, picture + offset].map(|at| atari.peek(at)), [first, byte], "{mode}");
    }
}

#[test]
fn a_tall_picture_is_given_a_new_address_at_the_4k_boundary() {
    for mode in [8, 15] {
        let mut atari = boot(&(open("S:", mode) + "rts"));
        run(&mut atari, SECOND);
        assert_eq!(atari.peek_word(atari.peek_word(0x230) + 100), 0xB000, "{mode}");
    }
}

#[test]
fn os_bs_handlers_may_be_called_where_they_lie() {
    let mut atari = boot("jsr $f6e2\njsr $f6a4\njsr $fcd8\njsr $f63e\nsta $0600\nrts");
    for key in [Key::Char('Q'), Key::Char('Z'), Key::Enter] {
        atari.type_key(key).unwrap();
    }
    assert_eq!(run(&mut atari, SECOND), Stop::Halted(Halt::Returned));
    assert_eq!((atari.text().unwrap()[0].trim(), atari.peek(0x600)), ("QZ", b'Z'));

    let draw = "lda #17\nsta $22\nlda #3\nsta $02fb\nsta $55\njsr $fcfc\nrts";
    let mut atari = boot(&(open("S:", 7) + draw));
    assert_eq!(run(&mut atari, SECOND), Stop::Halted(Halt::Returned));
    assert_eq!(atari.peek(atari.peek_word(0x58)) & 0x3F, 0x3F);
}

#[test]
fn an_interrupt_that_is_not_in_pokmsk_is_served_once() {
    let mut atari = boot(
        "lda #<timer\nsta $0210\nlda #>timer\nsta $0211\nlda #$c1\nsta $d20e\n\
         wait: inx\nbne wait\nrts\ntimer: inc $0600\npla\nrti",
    );
    assert_eq!(run(&mut atari, SECOND), Stop::Halted(Halt::Returned));
    assert_eq!(atari.peek(0x600), 1);
}
