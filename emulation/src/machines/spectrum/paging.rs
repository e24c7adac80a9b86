//! Tells a program that depends on a 128K's banks from one that only looks for them.
//!
//! Here every bank is the same top 16K, as on a real 48K. A test for a 128K writes a byte or two
//! there, and expects that they may be lost. A program that depends on the banks comes back to one
//! whose data has been written over, or has drawn on a screen that a 48K does not show.

use crate::machines::Memory;

const TOP: usize = 0xC000;
/// From here up, BASIC leaves its stack and its graphics, which a program need not want.
const BASICS_OWN: usize = 0xFF00;
const BANK: u8 = 0x07;
const SECOND_SCREEN: u8 = 0x08;
const BASICS_ROM: u8 = 0x10;
const LOCK: u8 = 0x20;
/// On a 128K these are at $8000 and $4000 too.
const SEEN_TWICE: [usize; 2] = [2, 5];
const SECOND_SCREENS_BANK: usize = 7;
/// What a test, and the stack meanwhile, may change.
const FEW_BYTES: usize = 32;

/// What would have been in each bank, from the first time that the program chose one.
#[derive(Clone)]
struct Banks {
    /// The top 16K as last seen, each byte with the bank that it was written to.
    seen: Vec<(u8, Option<u8>)>,
    written: [usize; 8],
    lost: [usize; 8],
}

#[derive(Clone, Default)]
pub struct Paging {
    latch: u8,
    banks: Option<Box<Banks>>,
}

impl Paging {
    /// Whether the program has ever chosen other memory than a 48K's.
    pub fn has_been_tried(&self) -> bool {
        self.banks.is_some()
    }

    /// Whether it has also chosen a ROM that a 48K lacks, or has lost some bank's data.
    pub fn has_misled(&self) -> bool {
        let has_lost = |banks: &Banks| banks.lost.iter().any(|&lost| lost > FEW_BYTES);
        self.banks.as_deref().is_some_and(|banks| self.latch & BASICS_ROM == 0 || has_lost(banks))
    }

    /// Notes a write to the port, and says whether the program has come to depend on it.
    pub fn select(&mut self, value: u8, memory: &Memory) -> bool {
        if self.latch & LOCK != 0 || value == self.latch {
            return false;
        }
        if self.banks.is_none() && value & (BANK | SECOND_SCREEN) != 0 {
            let first = |(at, &byte)| (byte, (byte != 0 && at < BASICS_OWN).then_some(0));
            let seen = (TOP..).zip(&memory[TOP..]).map(first).collect();
            self.banks = Some(Box::new(Banks { seen, written: [0; _], lost: [0; _] }));
        }
        self.look(memory);
        self.latch = value;
        self.is_depended_on()
    }

    /// The same, for a program that stays in one bank.
    pub fn end_frame(&mut self, memory: &Memory) -> bool {
        if self.latch & BANK != 0 {
            self.look(memory);
        }
        self.is_depended_on()
    }

    fn look(&mut self, memory: &Memory) {
        let Some(Banks { seen, written, lost }) = self.banks.as_deref_mut() else { return };
        let bank = self.latch & BANK;
        for (seen, &byte) in seen.iter_mut().zip(&memory[TOP..]).filter(|(old, new)| old.0 != **new)
        {
            let (_, owner) = std::mem::replace(seen, (byte, Some(bank)));
            if owner != Some(bank) {
                written[usize::from(bank)] += 1;
                owner.into_iter().for_each(|owner| lost[usize::from(owner)] += 1);
            }
        }
    }

    fn is_depended_on(&self) -> bool {
        let Some(Banks { written, lost, .. }) = self.banks.as_deref() else { return false };
        lost[usize::from(self.latch & BANK)] > FEW_BYTES
            || SEEN_TWICE.iter().any(|&bank| written[bank] > FEW_BYTES)
            || self.latch & SECOND_SCREEN != 0 && written[SECOND_SCREENS_BANK] > FEW_BYTES
    }
}
