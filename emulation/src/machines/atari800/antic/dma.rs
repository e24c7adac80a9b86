//! Which cycles of a line ANTIC takes, as one bit for each.

use super::dmactl;
use super::modes::Fetch;
use crate::machines::atari800::LINE_CYCLES;

pub(super) const INSTRUCTION: u128 = 0b10;
pub(super) const ADDRESS: u128 = 0b1100_0000;
const MISSILES: u128 = 0b1;
const PLAYERS: u128 = 0b11_1100;
/// Playfield fetches from this cycle on go ahead without stopping the CPU.
pub(super) const PLAYFIELD_END: usize = 106;

/// The cycles of one line.
#[derive(Clone)]
pub(super) struct Schedule {
    /// A bit for each cycle that is taken by anything but refresh.
    pub stolen: u128,
    /// For each cycle, the first at or after it that DMA leaves free.
    pub free: [u8; 128],
}

impl Schedule {
    pub fn new(stolen: u128) -> Self {
        Self { stolen, free: free_cycles(with_refresh(stolen)) }
    }
}

pub(super) fn objects(control: u8) -> u128 {
    match control {
        _ if control & dmactl::PLAYERS != 0 => PLAYERS | MISSILES,
        _ if control & dmactl::MISSILES != 0 => MISSILES,
        _ => 0,
    }
}

/// A mode line's bytes are read on its first row; a text mode's glyphs on every row.
pub(super) fn playfield(fetch: &Fetch, first_row: bool) -> u128 {
    // One bit every 2, 4 or 8 cycles, for as long as the line is wide.
    let comb = match fetch.mode.clocks {
        4 => u128::MAX / 0x03,
        8 => u128::MAX / 0x0F,
        _ => u128::MAX / 0xFF,
    };
    let comb = comb & ((1 << (fetch.bytes * fetch.mode.clocks / 2)) - 1);
    let names = comb << fetch.first_cycle();
    let shapes = names << fetch.mode.shape_lag();
    let stolen = match (fetch.mode.is_text(), first_row) {
        (true, true) => names | shapes,
        (true, false) | (false, true) => shapes,
        (false, false) => 0,
    };
    stolen & ((1 << PLAYFIELD_END) - 1)
}

/// Memory is refreshed nine times a line. A refresh that is blocked waits for a free cycle, and one
/// that is still waiting when the next falls due absorbs it.
fn with_refresh(stolen: u128) -> u128 {
    let first_free = |due: u32| due + (stolen >> due).trailing_ones();
    (25..=57).step_by(4).fold(stolen, |all, due| all | 1 << first_free(due))
}

fn free_cycles(stolen: u128) -> [u8; 128] {
    let mut free = [LINE_CYCLES as u8; 128];
    let (bytes, mut next) = (stolen.to_le_bytes(), LINE_CYCLES as u8);
    for cycle in (0..LINE_CYCLES).rev() {
        if bytes[cycle / 8] >> (cycle % 8) & 1 == 0 {
            next = cycle as u8;
        }
        free[cycle] = next;
    }
    free
}
