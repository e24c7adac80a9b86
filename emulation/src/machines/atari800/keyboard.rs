//! A typist who presses queued keys on POKEY's keyboard, each when the program asks for one.

use super::FRAME_CYCLES;
use super::pokey::Pokey;
use crate::machines::{Key, NoSuchKey, TapQueue};

const SHIFT: u8 = 0x40;
const CONTROL: u8 = 0x80;
/// What each of the 64 key codes types, without Shift and with it. A dot stands for nothing.
const PLAIN: &str = "lj;··k+*o·pu\ni-=v·c··bxz4·36\x1B521, .n·m/·r·ey\ttwq9·07\x088<>fhd··gsa";
const SHIFTED: &str = "LJ:··K\\^O·PU·I_|V·C··BXZ$·#&·%\"![·]N·M?·R·EY·TWQ(·)'·@··FHD··GSA";

const HOLD_CYCLES: u64 = FRAME_CYCLES / 2;
/// An OS takes the same key again within three frames of its release for contact bounce.
const SAME_KEY_GAP: u64 = 4 * FRAME_CYCLES;
/// A program that reads POKEY itself may look only once a frame, and must see each key come and go.
const RAW_CYCLES: u64 = 4 * FRAME_CYCLES;
/// One that has read CH as lately as this gets its keys there, and looks at POKEY only for Shift.
const CH_PATIENCE: u64 = 30 * FRAME_CYCLES;

#[derive(Clone, Default)]
pub(super) struct Keyboard {
    taps: TapQueue<u8>,
    pub wanted: bool,
    /// Until this cycle, keys are kept for CH.
    kept_until: u64,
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
        self.taps.push(find(PLAIN, 0).or(find(SHIFTED, SHIFT)).ok_or(NoSuchKey)? | modifier);
        self.wanted = false;
        Ok(())
    }

    pub fn waiting(&self) -> usize {
        self.taps.waiting().len()
    }

    /// Called when the program looks for a key and finds none.
    pub fn offer(&mut self, pokey: &mut Pokey, now: u64) {
        self.taps.release(now);
        self.kept_until = now + CH_PATIENCE;
        let would_bounce = |code: u8| {
            let is_same = |last: u8| (last ^ code) & !(SHIFT | CONTROL) == 0;
            self.taps
                .last_release()
                .is_some_and(|(last, at)| is_same(last) && now < at + SAME_KEY_GAP)
        };
        if self.taps.down().is_none()
            && let Some(&code) = self.taps.waiting().front()
            && !would_bounce(code)
        {
            self.taps.press(now + HOLD_CYCLES);
            pokey.press(code, now);
        }
        self.wanted = self.waiting() == 0 && self.taps.down().is_none();
    }

    /// Called when the program looks at the keyboard without the OS.
    pub fn offer_raw(&mut self, pokey: &mut Pokey, now: u64) {
        let is_rested = self.taps.last_release().is_none_or(|(_, at)| now >= at + RAW_CYCLES);
        if now >= self.kept_until
            && is_rested
            && self.taps.down().is_none()
            && let Some(code) = self.taps.press(now + RAW_CYCLES)
        {
            pokey.press(code, now);
        }
    }

    pub fn release_when_due(&mut self, pokey: &mut Pokey, now: u64) {
        self.taps.release(now);
        if self.taps.down().is_none() {
            pokey.release();
        }
    }
}
