//! Hardware that a 48K lacks, watched for so that a program that depends on it can be stopped.

use super::paging::Paging;
use super::ula;
use crate::machines::{Halt, Memory};

const PAGING: &str = "a 128K Spectrum's paging";
const AY: &str = "a 128K Spectrum's AY sound chip";
const AY_VOLUMES: std::ops::RangeInclusive<u8> = 8..=10;
/// Many 48K games play an AY in case there is one. One that shows nothing for this many frames
/// has nothing else to give.
const AY_FRAMES: u32 = 100;

#[derive(Clone, Default)]
pub struct Absent {
    /// What the last instruction asked for, and whether that can wait.
    asked: Option<(&'static str, bool)>,
    paging: Paging,
    /// Whether the last instruction wrote to its port, and the last one that did.
    has_paged: bool,
    paged_at: u16,
    ay_register: u8,
    /// The stop for an AY that has been made to sound, and the frames since.
    ay: Option<(Halt, u32)>,
    /// A stop that the end of a frame has found.
    due: Option<Halt>,
    /// Whether the last instruction was the first to read back one of the AY's volumes.
    has_read_volume: bool,
    /// The stop for a program that has, if it ever ends: what it was given is no volume.
    misled: Option<Halt>,
}

impl Absent {
    /// Notes a write to a port, and says whether [`Self::take_need`] has to follow at once.
    pub fn output(&mut self, port: u16, value: u8, memory: &Memory) -> bool {
        match port.to_be_bytes() {
            [0x00..=0x7F, 0xFD] => {
                self.has_paged = true;
                self.asked = self.paging.select(value, memory).then_some((PAGING, false));
            }
            [0x24 | 0x25, 0x3B] => self.asked = Some(("a Spectrum Next's registers", false)),
            [0xC0..=0xFF, 0xFD] => self.ay_register = value,
            [0x80..=0xBF, 0xFD] if AY_VOLUMES.contains(&self.ay_register) && self.ay.is_none() => {
                self.asked = (value != 0).then_some((AY, true));
            }
            _ => {}
        }
        self.asked.is_some() || self.has_paged
    }

    /// As [`Self::output`], for a read.
    pub fn input(&mut self, port: u16) -> bool {
        self.has_read_volume = matches!(port.to_be_bytes(), [0xC0..=0xFF, 0xFD])
            && AY_VOLUMES.contains(&self.ay_register)
            && self.misled.is_none();
        self.has_read_volume
    }

    /// The likely cause of any ending, if the program has taken an empty bus for the AY's answer.
    pub fn misled(&self) -> Option<Halt> {
        self.misled
    }

    /// The likely cause of this ending, if it is hardware that the program has missed.
    pub fn cause_of(&self, ending: Halt) -> Halt {
        let is_paging = match ending {
            Halt::AddressZero => self.paging.has_been_tried(),
            Halt::Needs { .. } => self.paging.has_misled(),
            _ => false,
        };
        self.misled.unwrap_or(if is_paging { self.paging_need() } else { ending })
    }

    fn paging_need(&self) -> Halt {
        Halt::Needs { what: PAGING, at: self.paged_at }
    }

    pub fn end_frame(&mut self, memory: &Memory) {
        if self.paging.end_frame(memory) {
            self.due = Some(self.paging_need());
        }
        if let Some((need, frames @ ..AY_FRAMES)) = &mut self.ay {
            *frames += 1;
            let is_blank = || memory[ula::BITMAP..ula::ATTRIBUTES].iter().all(|&byte| byte == 0);
            self.due = self.due.or((*frames == AY_FRAMES && is_blank()).then_some(*need));
        }
    }

    /// Why the program cannot go on, if so. Its last instruction was at `at`.
    #[inline]
    pub fn take_need(&mut self, at: u16) -> Option<Halt> {
        if std::mem::take(&mut self.has_read_volume) {
            self.misled = Some(Halt::Needs { what: AY, at });
        }
        if std::mem::take(&mut self.has_paged) {
            self.paged_at = at;
        }
        match self.asked.take() {
            Some((what, false)) => return Some(Halt::Needs { what, at }),
            Some((what, true)) => self.ay = Some((Halt::Needs { what, at }, 0)),
            None => {}
        }
        self.due
    }
}
