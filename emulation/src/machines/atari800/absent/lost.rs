//! What an XL or XE would have kept of a program's stores, to tell when an 800 gives back another byte.
//!
//! Nothing here is ever read by the program. On an 800, PORTB only reads two joysticks.

use std::ops::Range;

use super::lack::{Lack, Need};
use crate::machines::Memory;
use crate::machines::atari800::board::{CHIPS, RAM_END};

const WINDOW: Range<u16> = 0x4000..0x8000;
const AREA_LEN: usize = 0x4000;
/// Where an 800 of 52K has RAM, whatever PORTB says.
const ABOVE_48K: Range<u16> = RAM_END..CHIPS.start;

/// The bits of PORTB, each of which acts when it is clear.
const OS_ON: u8 = 0x01;
const CPU_IN_MAIN: u8 = 0x10;
const ANTIC_IN_MAIN: u8 = 0x20;

const UNDER_OS: usize = 0;
const MAIN: usize = 1;
const FIRST_BANK: usize = 2;
const BANKS: usize = 16;

/// A program that is only counting the memory stores no more bytes than this.
const MOST_IN_A_PROBE: usize = 128;

#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Cpu,
    Antic,
}

#[derive(Clone, Copy)]
struct Kept {
    value: u8,
    stored_at: u16,
}

#[derive(Clone)]
pub struct Lost {
    portb: u8,
    /// Each is empty until it is first stored to.
    areas: [Vec<Option<Kept>>; FIRST_BANK + BANKS],
    count: usize,
    /// The instruction that last wrote PORTB.
    selected_at: u16,
    pub first: Option<Need>,
}

impl Default for Lost {
    fn default() -> Self {
        Self { portb: 0xFF, areas: Default::default(), count: 0, selected_at: 0, first: None }
    }
}

impl Lost {
    pub fn is_os_off(&self) -> bool {
        self.portb & OS_ON == 0
    }

    pub fn is_empty(&self) -> bool {
        self.areas[UNDER_OS].is_empty() && self.areas[MAIN].is_empty()
    }

    pub fn could_be_a_probe(&self) -> bool {
        self.count <= MOST_IN_A_PROBE
    }

    pub fn select(&mut self, portb: u8, memory: &Memory, at: u16) {
        self.selected_at = at;
        // Zero comes from a loop that clears every chip, and asks for no bank.
        self.portb = if portb == 0 { CPU_IN_MAIN | ANTIC_IN_MAIN } else { portb };
        if self.portb & CPU_IN_MAIN == 0 && self.areas[MAIN].is_empty() {
            let kept = |address| Kept { value: memory[usize::from(address)], stored_at: at };
            self.areas[MAIN] = WINDOW.map(kept).map(Some).collect();
        }
    }

    fn area(&self, address: u16, reader: Reader) -> Option<usize> {
        let in_main = if reader == Reader::Cpu { CPU_IN_MAIN } else { ANTIC_IN_MAIN };
        match address {
            _ if WINDOW.contains(&address) && self.portb & in_main == 0 => {
                Some(FIRST_BANK + usize::from(self.portb >> 2 & 0x03 | self.portb >> 3 & 0x0C))
            }
            _ if WINDOW.contains(&address) => (!self.areas[MAIN].is_empty()).then_some(MAIN),
            RAM_END.. if !CHIPS.contains(&address) => self.is_os_off().then_some(UNDER_OS),
            _ => None,
        }
    }

    /// Notes a store that has just been made.
    pub fn store(&mut self, address: u16, value: u8, at: u16) {
        if let Some(area) = self.area(address, Reader::Cpu) {
            self.keep(area, address, Kept { value, stored_at: at });
        }
    }

    /// Notes a byte of a block. One above the RAM is no accident, though PORTB is as it always was.
    pub fn load(&mut self, address: u16, value: u8) {
        match ABOVE_48K.contains(&address) {
            true => self.keep(UNDER_OS, address, Kept { value, stored_at: address }),
            false => self.store(address, value, address),
        }
    }

    fn keep(&mut self, area: usize, address: u16, kept: Kept) {
        self.areas[area].resize(AREA_LEN, None);
        let is_new = self.areas[area][usize::from(address) % AREA_LEN].replace(kept).is_none();
        if is_new {
            self.count += 1;
            self.first.get_or_insert(lack_of(area).at(kept.stored_at));
        }
    }

    fn kept(&self, address: u16, reader: Reader) -> Option<(usize, Kept)> {
        let area =
            self.area(address, reader).or(ABOVE_48K.contains(&address).then_some(UNDER_OS))?;
        Some((area, (*self.areas[area].get(usize::from(address) % AREA_LEN)?)?))
    }

    /// Whether the program takes this address for empty RAM, having switched the OS off.
    pub fn taken_for_ram(&self, address: u16) -> Option<Need> {
        let is_under_os = self.area(address, Reader::Antic) == Some(UNDER_OS);
        (is_under_os && self.kept(address, Reader::Antic).is_none())
            .then(|| Lack::XlRam.at(self.selected_at))
    }

    /// The byte that the program would have found here.
    pub fn value(&self, address: u16, memory: &Memory) -> u8 {
        self.kept(address, Reader::Cpu).map_or(memory[usize::from(address)], |(_, kept)| kept.value)
    }

    /// The store that was lost, if that is another byte than it does find.
    pub fn behind(&self, address: u16, reader: Reader, memory: &Memory) -> Option<Need> {
        let (area, kept) = self.kept(address, reader)?;
        (kept.value != memory[usize::from(address)]).then(|| lack_of(area).at(kept.stored_at))
    }
}

fn lack_of(area: usize) -> Lack {
    if area == UNDER_OS { Lack::XlRam } else { Lack::XeBanks }
}
