//! Which colours show where objects and playfield overlap.

use super::{COLPF, COLPM, PRIOR};

const FIFTH_PLAYER: u8 = 0x10;
const MULTICOLOR: u8 = 0x20;

/// Each layer is switched off by those that PRIOR ranks above it, and what is left is ORed together.
/// That is why conflicting settings give black or mixed colours. `present` has the players in its
/// low four bits and the missiles in its high; `field` has a bit for the playfield.
pub(super) fn color(registers: &[u8; 32], present: u8, field: u8, background: u8) -> u8 {
    let prior = registers[PRIOR];
    let (players, field) = match present >> 4 {
        missiles if missiles != 0 && prior & FIFTH_PLAYER != 0 => (present & 0x0F, field | 0b1000),
        missiles => (present & 0x0F | missiles, field),
    };
    if players | field == 0 {
        return background;
    }
    let ranked = |mask: u8| prior & mask != 0;
    let [p01, p23, f01, f23] =
        [players & 3, players & 12, field & 3, field & 12].map(|bits| bits != 0);

    let hidden_players = [
        f01 && ranked(0b1100) || f23 && ranked(0b0100),
        p01 || f23 && ranked(0b0110) || f01 && !ranked(0b0001),
    ];
    let hidden_fields = [
        p23 && ranked(0b0001) || p01 && ranked(0b0011),
        p23 && ranked(0b1001) || p01 && !ranked(0b0100),
    ];
    // Within a pair the even player wins, and the fifth player covers the other playfields.
    let players = if ranked(MULTICOLOR) { players } else { players & !((players & 0b0101) << 1) };
    let field = if field & 0b1000 != 0 && !hidden_fields[1] { 0b1000 } else { field };

    let layers = |first: usize, bits: u8, hidden: [bool; 2]| {
        let showing = (0..4).filter(|&index| bits >> index & 1 != 0 && !hidden[index / 2]);
        showing.fold(0, |color, index| color | registers[first + index])
    };
    layers(COLPM, players, hidden_players) | layers(COLPF, field, hidden_fields)
}
