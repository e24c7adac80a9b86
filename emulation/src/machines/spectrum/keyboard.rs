//! The key matrix, and a typist who watches how the program reads it.
//!
//! The typist acts only when the program reads, so a busy program misses nothing, and only between
//! one scan and the next, so that a key and its shift are seen together.

use super::keys::Chord;
use super::ula;
use crate::machines::{Key, NoSuchKey, TapQueue};

const FRAME: u64 = ula::FRAME as u64;
/// How long a key stays down once seen: three scans at one a frame, far short of auto-repeat.
const HOLD_TIME: u64 = FRAME * 5 / 2;
/// Frames with a scan in them that must see no key before the next.
const RELEASE_FRAMES: u32 = 3;
/// The ROM takes a key that comes back within five frames for one that never left.
const REPEAT_FRAMES: u32 = 6;
/// BASIC goes on scanning while it stores a line, and then forgets any key that came meanwhile.
const BASIC_ENTER_FRAMES: u32 = 40;
/// Frames with a scan in them, after which a key that is never looked at gives way to later ones.
const IGNORED_FRAMES: u32 = 100;
/// A pause in the reads that shows one scan to be over.
const SCAN_GAP: u64 = 2_000;

/// Tells where scans begin.
#[derive(Clone, Default)]
struct Scans {
    last_read: u64,
    last_pause: u64,
    /// The rows that the current scan has read.
    rows: u8,
}

impl Scans {
    /// A scan begins after a pause or, in a program that never pauses, when a row comes round again.
    fn begins(&mut self, now: u64, rows: u8) -> bool {
        let paused = now - std::mem::replace(&mut self.last_read, now) >= SCAN_GAP;
        if paused {
            self.last_pause = now;
        }
        let wrapped = self.rows & rows != 0;
        self.rows = if paused || wrapped { rows } else { self.rows | rows };
        paused || wrapped && now - self.last_pause > FRAME / 2
    }
}

#[derive(Clone, Default)]
pub struct Keyboard {
    /// Frames with a scan in them that must pass after Enter.
    enter_frames: u32,
    held: Vec<Chord>,
    /// A chord's tap is timed from when the program first reads its row.
    taps: TapQueue<Chord>,
    /// Whether the next chord is down already, though the program has yet to see it.
    is_offered: bool,
    scans: Scans,
    /// Frames with a scan in them since the last release.
    idle_frames: u32,
    /// Frames with a scan in them since the next chord began to wait.
    waited_frames: u32,
    /// When the program first saw that the next key was up.
    invited: Option<u64>,
}

impl Keyboard {
    pub fn for_basic() -> Self {
        Self { enter_frames: BASIC_ENTER_FRAMES, ..Self::default() }
    }

    pub fn push(&mut self, key: Key) -> Result<(), NoSuchKey> {
        for chord in Chord::typing(key).ok_or(NoSuchKey)? {
            self.taps.push(chord);
        }
        Ok(())
    }

    pub fn push_chord(&mut self, chord: Chord) {
        self.taps.push(chord);
    }

    pub fn hold(&mut self, key: Key, down: bool) {
        let Some(chord) = Chord::of(key) else { return };
        // Shift may change while a key is down, so 'A' can be let up as 'a'.
        self.held.retain(|held| held.key != chord.key);
        self.held.extend(down.then_some(chord));
    }

    pub fn waiting(&self) -> usize {
        self.taps.waiting().len()
    }

    /// Whether all is typed, and the program has gone on scanning for a while.
    pub fn is_idle(&self) -> bool {
        self.waiting() == 0 && self.taps.down().is_none() && self.idle_frames > REPEAT_FRAMES
    }

    /// Whether a typed key is down.
    pub fn is_typing(&self) -> bool {
        self.is_offered || self.taps.down().is_some()
    }

    /// The keys that are down in any of these rows.
    pub fn held(&self, rows: u8) -> u8 {
        let typed = if self.is_offered { self.next() } else { self.taps.down().map(|tap| tap.0) };
        let chords = self.held.iter().chain(&typed);
        let matrix = chords.fold(0, |matrix, chord| matrix | chord.matrix()).to_le_bytes();
        (0..8).filter(|row| rows >> row & 1 != 0).fold(0, |keys, row| keys | matrix[row])
    }

    /// The keys that are down in any of these rows, as the program reads them. Typing moves on.
    pub fn scan(&mut self, now: u64, rows: u8) -> u8 {
        let new_frame = now / FRAME != self.scans.last_read / FRAME;
        if self.scans.begins(now, rows) {
            self.press_or_release(now);
        }
        if self.is_offered && self.next().is_some_and(|chord| chord.row() & rows != 0) {
            self.taps.press(now + HOLD_TIME);
            self.turn_to_next();
        } else if self.taps.down().is_none() {
            self.wait(now, rows, new_frame);
        }
        self.held(rows)
    }

    /// Lets a typed key up if it is due, though nothing is scanning. Otherwise the Enter that starts
    /// a tape would still be down when its program begins.
    pub fn let_go(&mut self, now: u64) {
        if self.taps.release(now).is_some() {
            self.idle_frames = 0;
        }
    }

    fn next(&self) -> Option<Chord> {
        self.taps.waiting().front().copied()
    }

    fn press_or_release(&mut self, now: u64) {
        if self.taps.release(now).is_some() {
            self.idle_frames = 0;
        } else if let (None, Some(chord)) = (self.taps.down(), self.next()) {
            let released = self.taps.last_release().map(|(chord, _)| chord);
            let pause = match released {
                None => 0,
                Some(released) if released.key == chord.key => REPEAT_FRAMES,
                Some(_) => RELEASE_FRAMES,
            };
            let entered = released == Chord::of(Key::Enter);
            let pause = if entered { pause.max(self.enter_frames) } else { pause };
            // A program may look once, to see that no key is down, before it waits for one.
            let invited = self.invited.is_some_and(|invited| now - invited >= FRAME / 2);
            self.is_offered |= invited && self.idle_frames >= pause;
        }
    }

    fn wait(&mut self, now: u64, rows: u8, new_frame: bool) {
        self.idle_frames = self.idle_frames.saturating_add(new_frame.into());
        let Some(next) = self.next() else { return };
        if next.row() & rows != 0 {
            self.invited.get_or_insert(now);
            self.waited_frames = 0;
        } else if new_frame {
            self.waited_frames = self.waited_frames.saturating_add(1);
        }
        let wanted = |chord: &Chord| chord.row() & rows != 0;
        if self.waited_frames == IGNORED_FRAMES + 1 {
            self.waited_frames = 0;
        } else if self.waited_frames == IGNORED_FRAMES && self.taps.waiting().iter().any(wanted) {
            self.taps.skip();
            self.turn_to_next();
        }
    }

    fn turn_to_next(&mut self) {
        (self.is_offered, self.invited, self.waited_frames) = (false, None, 0);
    }
}
