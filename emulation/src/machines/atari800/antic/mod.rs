//! ANTIC, which follows the display list and takes cycles from the CPU to do it.
//!
//! Modelled: all fourteen modes, blank lines and jumps, three widths, both kinds of scrolling, player
//! and missile DMA, display-list and vertical-blank interrupts, and which cycles each line steals.
//!
//! Not modelled: the light pen, DMA that runs on when HSCROL makes it miss its end, and changes to
//! screen memory in mid-line, which take effect on the next.

mod dma;
mod fetching;
mod modes;
mod playfield;
mod sources;
mod text;

use super::FRAME_LINES;
use crate::machines::Memory;
use dma::Schedule;
use modes::{Fetch, Mode};
pub(super) use playfield::{Dot, Playfield};

pub(super) const FIRST_LINE: usize = 8;
pub(super) const VBLANK_LINE: usize = 248;
/// VCOUNT moves on a little before the line does.
const VCOUNT_CYCLE: usize = 111;
/// The last cycle at which VSCROL can decide whether this row ends a scrolling region.
const LAST_ROW_CYCLE: usize = 108;

mod dmactl {
    pub const WIDTH: u8 = 0x03;
    pub const MISSILES: u8 = 0x04;
    pub const PLAYERS: u8 = 0x08;
    pub const SINGLE_LINE: u8 = 0x10;
    pub const LIST: u8 = 0x20;
}

/// The bits of a display-list instruction.
mod instruction {
    pub const MODE: u8 = 0x0F;
    pub const JUMP: u8 = 0x01;
    pub const HSCROLL: u8 = 0x10;
    pub const VSCROLL: u8 = 0x20;
    /// On a mode line, load the memory scan counter; on a jump, wait for the vertical blank.
    pub const LOAD: u8 = 0x40;
    pub const DLI: u8 = 0x80;
}

const LIST_BLOCK: u16 = 0x0400;
const SCAN_BLOCK: u16 = 0x1000;

const NMI_DLI: u8 = 0x80;
const NMI_VBI: u8 = 0x40;

#[derive(Clone)]
pub(super) struct Antic {
    dmactl: u8,
    chactl: u8,
    hscrol: u8,
    vscrol: u8,
    pmbase: u8,
    chbase: u8,
    nmien: u8,
    nmist: u8,
    list: u16,
    scan: u16,

    pub line: usize,
    instruction: u8,
    /// The scan line within the mode line, and whether it is the last.
    row: u8,
    last_row: bool,
    /// Whether the mode line before this one scrolled vertically.
    was_scrolling: bool,
    waiting_for_vblank: bool,
    /// The mode line's bytes.
    buffer: [u8; 48],
    /// What this line reads, and where the scan counter stood if it reads into the buffer.
    fetch: Option<Fetch>,
    row_scan: Option<u16>,
    /// Glyphs that were fetched too late to stop the CPU, and so are whatever it had on the bus.
    stray_glyphs: [Option<u8>; 2],
    /// The cycles that this line's objects and instruction steal.
    overhead: u128,
    /// Where the list stood when this frame began.
    frame_list: u16,
    schedule: Schedule,
    /// The one before, because a screen goes back and forth between a first row's and the others'.
    spare_schedule: Schedule,
    playfield: Playfield,
    decoded: bool,
}

/// The bytes that DMA brought for the missiles and the four players.
pub(super) type Objects = (Option<u8>, Option<[u8; 4]>);

impl Antic {
    pub fn new() -> Self {
        Self {
            dmactl: 0,
            chactl: 0,
            hscrol: 0,
            vscrol: 0,
            pmbase: 0,
            chbase: 0,
            nmien: 0,
            nmist: 0,
            list: 0,
            scan: 0,
            line: 0,
            instruction: 0,
            row: 0,
            last_row: true,
            was_scrolling: false,
            waiting_for_vblank: false,
            buffer: [0; 48],
            fetch: None,
            row_scan: None,
            stray_glyphs: [None; 2],
            overhead: 0,
            frame_list: 0,
            schedule: Schedule::new(0),
            spare_schedule: Schedule::new(0),
            playfield: Playfield::BLANK,
            decoded: true,
        }
    }

    /// The line's length, if it has none left.
    #[inline(always)]
    pub fn next_free_cycle(&self, cycle: usize) -> usize {
        self.schedule.free[cycle % 128].into()
    }

    pub fn read(&self, register: u16, cycle: usize) -> u8 {
        match register {
            // At the end of the frame it overshoots for one cycle before it is cleared.
            0x0B if cycle == VCOUNT_CYCLE => self.line.div_ceil(2) as u8,
            0x0B => ((self.line + usize::from(cycle > VCOUNT_CYCLE)) % FRAME_LINES / 2) as u8,
            0x0C | 0x0D => 0,
            0x0F => self.nmist | 0x1F,
            _ => 0xFF,
        }
    }

    pub fn write(&mut self, register: u16, value: u8, cycle: usize) {
        let [low, high] = self.list.to_le_bytes();
        match register {
            0x00 => self.dmactl = value,
            0x01 => self.chactl = value,
            0x02 => self.list = u16::from_le_bytes([value, high]),
            0x03 => self.list = u16::from_le_bytes([low, value]),
            0x04 => self.hscrol = value & 0x0F,
            0x05 => {
                self.vscrol = value & 0x0F;
                if cycle <= LAST_ROW_CYCLE {
                    self.last_row = self.is_last_row();
                }
            }
            0x07 => self.pmbase = value,
            0x09 => self.chbase = value,
            0x0E => self.nmien = value,
            0x0F => self.nmist = 0,
            _ => {}
        }
    }

    pub fn begin_line(&mut self, memory: &Memory) {
        self.line = (self.line + 1) % FRAME_LINES;
        self.decoded = false;
        if self.line == FIRST_LINE {
            (self.last_row, self.waiting_for_vblank, self.frame_list) = (true, false, self.list);
        }
        (self.fetch, self.stray_glyphs) = (None, [None; 2]);
        self.overhead = if self.is_displaying() { self.advance(memory) } else { 0 };
        self.fetch_playfield(memory);
    }

    fn set_schedule(&mut self, stolen: u128) {
        if self.schedule.stolen != stolen {
            std::mem::swap(&mut self.schedule, &mut self.spare_schedule);
            if self.schedule.stolen != stolen {
                self.schedule = Schedule::new(stolen);
            }
        }
    }

    pub fn has_interrupt(&self) -> bool {
        let dli = self.is_displaying() && self.last_row && self.instruction & instruction::DLI != 0;
        dli || self.line == VBLANK_LINE
    }

    /// Records this line's interrupt, and says whether it is enabled.
    pub fn interrupt(&mut self) -> bool {
        self.nmist = if self.line == VBLANK_LINE { NMI_VBI } else { NMI_DLI };
        self.nmist & self.nmien != 0
    }

    pub fn is_blanked(&self) -> bool {
        let is_fine = Mode::of(self.instruction).is_some_and(Mode::is_high_resolution);
        !(self.is_displaying() || is_fine && self.dmactl & dmactl::WIDTH != 0)
    }

    /// GTIA takes a line's first stolen cycle for the missiles', whatever it was really for, and the
    /// second to fifth after it for the players'. Gives the first of those, unless DMA fills them.
    pub fn phantom_players(&self) -> Option<usize> {
        let first = self.overhead.trailing_zeros() as usize;
        (self.overhead != 0 && self.dmactl & dmactl::PLAYERS == 0).then_some(first + 2)
    }

    /// This line's byte of the missiles, which are strip 3, or of a player.
    fn object_address(&self, strip: u16) -> u16 {
        let (base, stride, offset) = match self.dmactl & dmactl::SINGLE_LINE {
            0 => (self.pmbase & 0xFC, 128, self.line / 2),
            _ => (self.pmbase & 0xF8, 256, self.line),
        };
        u16::from(base) * 256 + strip * stride + offset as u16
    }

    pub fn objects(&self, memory: &Memory) -> Objects {
        let byte = |strip| memory[usize::from(self.object_address(strip))];
        let on = |bits| self.is_displaying() && self.dmactl & bits != 0;
        (
            (on(dmactl::MISSILES | dmactl::PLAYERS).then(|| byte(3)))
                .or((self.overhead != 0).then_some(self.instruction)),
            on(dmactl::PLAYERS).then(|| [4, 5, 6, 7].map(byte)),
        )
    }

    fn is_displaying(&self) -> bool {
        (FIRST_LINE..VBLANK_LINE).contains(&self.line)
    }

    /// One scan line of the display list. Gives the cycles that it steals, but for the playfield's.
    fn advance(&mut self, memory: &Memory) -> u128 {
        let mut stolen = dma::objects(self.dmactl);
        let first_row = self.last_row && !self.waiting_for_vblank;
        if first_row {
            stolen |= self.fetch_instruction(memory);
        } else {
            self.row = (self.row + 1) & 0x0F;
        }
        self.last_row = self.is_last_row();
        self.row_scan = first_row.then_some(self.scan);
        self.fetch = Fetch::new(self.instruction, self.dmactl, self.hscrol);
        stolen
    }

    fn is_last_row(&self) -> bool {
        let last = match (Mode::of(self.instruction), self.instruction & instruction::MODE) {
            _ if self.was_scrolling && !self.scrolls() => self.vscrol,
            (Some(mode), _) => mode.rows - 1,
            (None, instruction::JUMP) => 0,
            (None, _) => self.instruction >> 4 & 0x07,
        };
        self.row == last || self.waiting_for_vblank
    }

    fn fetch_instruction(&mut self, memory: &Memory) -> u128 {
        self.was_scrolling = self.scrolls();
        let mut stolen = 0;
        // Without its DMA, the list stands still and the last instruction repeats.
        if self.dmactl & dmactl::LIST != 0 {
            let (instruction, address) = read_instruction(memory, &mut self.list);
            self.instruction = instruction;
            stolen =
                if address.is_some() { dma::INSTRUCTION | dma::ADDRESS } else { dma::INSTRUCTION };
            match (address, Mode::of(instruction)) {
                (Some(address), Some(_)) => self.scan = address,
                (Some(address), None) => {
                    self.list = address;
                    self.waiting_for_vblank = instruction & instruction::LOAD != 0;
                }
                (None, _) => {}
            }
        }
        self.row = if self.scrolls() && !self.was_scrolling { self.vscrol } else { 0 };
        stolen
    }

    fn scrolls(&self) -> bool {
        Mode::of(self.instruction).is_some() && self.instruction & instruction::VSCROLL != 0
    }
}

/// An instruction, and the address that follows it if it has one.
fn read_instruction(memory: &Memory, list: &mut u16) -> (u8, Option<u16>) {
    let mut next = || take(memory, list, LIST_BLOCK);
    let byte = next();
    let loads = Mode::of(byte).is_some() && byte & instruction::LOAD != 0;
    let has_address = loads || byte & instruction::MODE == instruction::JUMP;
    (byte, has_address.then(|| u16::from_le_bytes([next(), next()])))
}

/// Reads a byte and steps its counter, which does not carry out of its block.
fn take(memory: &Memory, counter: &mut u16, block: u16) -> u8 {
    let byte = memory[usize::from(*counter)];
    *counter = *counter & !(block - 1) | counter.wrapping_add(1) & (block - 1);
    byte
}
