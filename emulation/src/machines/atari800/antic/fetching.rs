//! Reads a line's playfield, whose two ends a program may still move while the line is under way.

use super::dma::{self, PLAYFIELD_END};
use super::modes::Fetch;
use super::{Antic, SCAN_BLOCK, dmactl, take};
use crate::machines::Memory;

/// An end of the playfield is settled this many cycles before it comes.
const LEAD: usize = 2;

impl Antic {
    pub(super) fn fetch_playfield(&mut self, memory: &Memory) {
        let mut stolen = self.overhead;
        if let Some(fetch) = self.fetch {
            if let Some(start) = self.row_scan {
                self.scan = start;
                for byte in &mut self.buffer[..fetch.bytes] {
                    *byte = take(memory, &mut self.scan, SCAN_BLOCK);
                }
            }
            stolen |= dma::playfield(&fetch, self.row_scan.is_some());
        }
        self.set_schedule(stolen);
    }

    /// Call after a write to DMACTL or HSCROL.
    pub fn move_playfield(&mut self, cycle: usize, memory: &Memory) {
        if !self.is_displaying() {
            return;
        }
        let is_settled = |end: usize| end < cycle + LEAD;
        let asked = Fetch::new(self.instruction, self.dmactl, self.hscrol);
        self.fetch = match (self.fetch, asked) {
            (Some(old), Some(new)) if is_settled(old.first_cycle()) => {
                if is_settled(old.end_cycle()) {
                    return;
                }
                // If the new end has gone by, it runs on to the widest.
                let widest = Fetch::new(self.instruction, dmactl::WIDTH, self.hscrol);
                let end = widest.filter(|_| is_settled(new.end_cycle())).unwrap_or(new).end_cycle();
                let bytes = (2 * (end - old.first_cycle())).div_ceil(old.mode.clocks);
                Some(Fetch { bytes: bytes.min(self.buffer.len()), reach: new.reach, ..old })
            }
            (Some(old), None) if is_settled(old.first_cycle()) => return,
            (_, new) => new.filter(|new| !is_settled(new.first_cycle())),
        };
        self.scan = self.row_scan.unwrap_or(self.scan);
        self.decoded = false;
        self.fetch_playfield(memory);
    }

    /// The first cycle on which a fetch takes what the CPU has on the bus, if one could be seen.
    pub fn first_stray_fetch(&self) -> Option<usize> {
        self.fetch.filter(|_| self.dmactl & dmactl::WIDTH == dmactl::WIDTH).map(|_| PLAYFIELD_END)
    }

    /// Takes the byte that was on the bus in such a cycle.
    pub fn stray_fetch(&mut self, cycle: usize, byte: u8) {
        let Some(fetch) = self.fetch else { return };
        let (offset, step) =
            (cycle - fetch.first_cycle() - fetch.mode.shape_lag(), fetch.mode.clocks / 2);
        let index = offset / step;
        if !offset.is_multiple_of(step) || index >= fetch.bytes {
            return;
        }
        if fetch.mode.is_text() {
            // Only the first two could come before the horizontal blank.
            if let Some(glyph) = self.stray_glyphs.get_mut((cycle - PLAYFIELD_END) / step) {
                *glyph = Some(byte);
            }
        } else if self.row_scan.is_some() {
            self.buffer[index] = byte;
        }
        self.decoded = false;
    }
}
