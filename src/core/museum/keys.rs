//! Keys that press themselves, and pokes that make themselves, at set frames.

use std::str::FromStr;

use flipside_emulation::machines::{Key, Stroke};

use crate::flip::{AnySession, Edit};

/// Slow enough to watch, and for any program to keep up.
const FRAMES_A_KEY: u32 = 14;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keys {
    strokes: Vec<(u32, Stroke)>,
    pokes: Vec<(u32, Edit)>,
    /// How long it all takes.
    pub frames: u32,
}

impl Keys {
    pub(super) fn at(&self, frame: u32) -> impl Iterator<Item = Stroke> {
        self.strokes.iter().filter(move |(due, _)| *due == frame).map(|&(_, stroke)| stroke)
    }

    fn strike(&mut self, stroke: Stroke, then_wait: u32) {
        self.strokes.push((self.frames, stroke));
        self.frames += then_wait;
    }

    fn add(&mut self, command: &str) -> Option<()> {
        match command.split(' ').collect::<Vec<_>>()[..] {
            ["wait", frames] => self.frames += frames.parse::<u32>().ok()?,
            ["type", text] => {
                text.chars().for_each(|key| self.strike(Stroke::Type(key.into()), FRAMES_A_KEY));
            }
            ["poke", ..] => {
                self.pokes.push((self.frames, command.strip_prefix("poke ")?.parse().ok()?))
            }
            ["press", name] => self.strike(Stroke::Type(named_key(name)?), FRAMES_A_KEY),
            ["hold", name, frames] => {
                self.strike(Stroke::Down(named_key(name)?), frames.parse().ok()?);
                self.strike(Stroke::Up(named_key(name)?), 0);
            }
            _ => return None,
        }
        Some(())
    }
}

pub(crate) fn named_key(name: &str) -> Option<Key> {
    let arrows = [("Up", Key::Up), ("Down", Key::Down), ("Left", Key::Left), ("Right", Key::Right)];
    let mut keys = arrows.into_iter().chain([("Enter", Key::Enter), ("Space", Key::Char(' '))]);
    keys.find_map(|(known, key)| (known == name).then_some(key))
}

/// Commands with `; ` between them. `3 times: ` before them repeats them all.
impl FromStr for Keys {
    type Err = ();

    fn from_str(line: &str) -> Result<Self, ()> {
        let (times, commands) = line.split_once(" times: ").unwrap_or(("1", line));
        let mut keys = Self::default();
        for _ in 0..times.parse::<u32>().or(Err(()))? {
            commands.split("; ").try_for_each(|command| keys.add(command)).ok_or(())?;
        }
        Ok(keys)
    }
}

/// One after another.
impl FromIterator<Self> for Keys {
    fn from_iter<All: IntoIterator<Item = Self>>(all: All) -> Self {
        all.into_iter().fold(Self::default(), |mut keys, more| {
            let start = keys.frames;
            keys.strokes.extend(more.strokes.into_iter().map(|(due, it)| (start + due, it)));
            keys.pokes.extend(more.pokes.into_iter().map(|(due, it)| (start + due, it)));
            keys.frames += more.frames;
            keys
        })
    }
}

/// Presses keys on a session's machine, from when that is ready for them.
pub struct Performance {
    keys: Keys,
    frame: u32,
}

impl Performance {
    pub fn new(keys: Keys) -> Self {
        Self { keys, frame: 0 }
    }

    /// Call it before each of the session's steps.
    pub fn step(&mut self, session: &mut dyn AnySession) {
        if session.is_listening() {
            for (_, poke) in self.keys.pokes.iter().filter(|(due, _)| *due == self.frame) {
                if let Err(cause) = session.edit(poke.clone()) {
                    tracing::warn!("an exhibit's poke was refused: {cause}");
                }
            }
            self.keys.at(self.frame).for_each(|stroke| session.send_stroke(stroke));
            self.frame = self.frame.saturating_add(1);
        }
    }

    /// The frames since the last key was done with, once it is.
    pub fn frames_over(&self) -> Option<u32> {
        self.frame.checked_sub(self.keys.frames + 1)
    }
}

#[test]
fn lines_repeat_and_follow_one_another() {
    let lines = ["wait 5; type 7", "2 times: hold Up 3; wait 1"].map(|line| line.parse().unwrap());
    let keys = Keys::from_iter::<[Keys; 2]>(lines);
    let (down, up) = (Stroke::Down(Key::Up), Stroke::Up(Key::Up));
    let expected = [(5, Stroke::Type('7'.into())), (19, down), (22, up), (23, down), (26, up)];
    assert_eq!((&keys.strokes[..], keys.frames), (&expected[..], 27));
    assert_eq!("press Home".parse::<Keys>(), Err(()));
}
