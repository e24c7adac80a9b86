//! The queue in front of the machine's one-byte key latch.

use std::collections::VecDeque;

use super::CLOCK_HZ;
use crate::machines::{Key, NoSuchKey};

/// Some programs never clear the latch, and some read it several times for one key. For them a key
/// stays as long as a fast typist's would, 50 ms, before the next replaces it.
const HOLD_CYCLES: u64 = CLOCK_HZ as u64 / 20;

#[derive(Clone, Default)]
pub(super) struct Keyboard {
    queue: VecDeque<u8>,
    held_until: u64,
}

impl Keyboard {
    pub fn push(&mut self, key: Key) -> Result<(), NoSuchKey> {
        self.queue.push_back(match key {
            Key::Char(character @ ' '..='~') => character as u8,
            Key::Char(_) => return Err(NoSuchKey),
            Key::Enter => 0x0D,
            Key::Backspace => 0x08,
            Key::Up => 0x80,
            Key::Right => 0x81,
            Key::Down => 0x82,
            Key::Left => 0x83,
        });
        Ok(())
    }

    pub fn waiting(&self) -> usize {
        self.queue.len()
    }

    /// Called as the program reads the latch. A key that lands only then cannot be wiped unseen.
    pub fn offer(&mut self, latch: &mut u8, now: u64) {
        if (*latch == 0 || now >= self.held_until)
            && let Some(code) = self.queue.pop_front()
        {
            *latch = code;
            self.held_until = now + HOLD_CYCLES;
        }
    }
}
