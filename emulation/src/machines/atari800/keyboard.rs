//! A typist who presses queued keys on POKEY's keyboard, each when the program asks for one.

use std::collections::VecDeque;

use super::FRAME_CYCLES;
use super::pokey::Pokey;
use crate::machines::{Key, NoSuchKey};

const SHIFT: u8 = 0x40;
const CONTROL: u8 = 0x80;
/// What each of the 64 key codes types, without Shift and with it. A dot stands for nothing.
const PLAIN: &str = "lj;··k+*o·pu\ni-=v·c··bxz4·36\x1B521, .n·m/·r·ey\ttwq9·07\x088<>fhd··gsa";
const SHIFTED: &str = "LJ:··K\\^O·PU·I_|V·C··BXZ$·#&·%\"![·]N·M?·R·EY·TWQ(·)'·@··FHD··GSA";

const HOLD_CYCLES: u64 = FRAME_CYCLES / 2;
/// An OS takes the same key again within three frames of its release for contact bounce.
const SAME_KEY_GAP: u64 = 4 * FRAME_CYCLES;

#[derive(Clone, Default)]
pub(super) struct Keyboard {
    queue: VecDeque<u8>,
    last: Option<u8>,
    release_at: u64,
    wanted: bool,
}

impl Keyboard {
    pub fn push(&mut self, key: Key) -> Result<(), NoSuchKey> {
        let (character, modifier) = match key {
            Key::Char(character @ ' '..='~') => (character, 0),
            Key::Char(_) => return Err(NoSuchKey),
            Key::Enter => ('\n', 0),
            Key::Backspace => ('\x08', 0),
            Key::Up => ('-', CONTROL),
            Key::Down => ('=', CONTROL),
            Key::Left => ('+', CONTROL),
            Key::Right => ('*', CONTROL),
        };
        let find = |keys: &str, shift| {
            keys.chars().position(|key| key == character).map(|code| code as u8 | shift)
        };
        self.queue.push_back(find(PLAIN, 0).or(find(SHIFTED, SHIFT)).ok_or(NoSuchKey)? | modifier);
        self.wanted = false;
        Ok(())
    }

    pub fn waiting(&self) -> usize {
        self.queue.len()
    }

    pub fn is_wanted(&self) -> bool {
        self.wanted
    }

    /// Called when the program looks for a key and finds none.
    pub fn offer(&mut self, pokey: &mut Pokey, now: u64) {
        let same = |code: u8| self.last.is_some_and(|last| (last ^ code) & !(SHIFT | CONTROL) == 0);
        let ready =
            |code: &mut u8| now >= self.release_at + if same(*code) { SAME_KEY_GAP } else { 0 };
        if let Some(code) = self.queue.pop_front_if(ready) {
            pokey.press(code, now);
            (self.last, self.release_at) = (Some(code), now + HOLD_CYCLES);
        }
        self.wanted = self.queue.is_empty() && now >= self.release_at;
    }

    pub fn release_when_due(&self, pokey: &mut Pokey, now: u64) {
        if now >= self.release_at {
            pokey.release();
        }
    }
}
