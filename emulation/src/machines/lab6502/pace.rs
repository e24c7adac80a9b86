//! Slows the lab machine for programs that were written for the web emulator.

/// The lab machine's speed: its own clock, or the web emulator's instructions a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pace(Option<u32>);

impl Pace {
    /// Those that a menu offers, the fastest first.
    pub const ALL: [Self; 5] =
        [Self(None), Self(Some(1000)), Self(Some(300)), Self(Some(97)), Self(Some(30))];
    /// About what ordinary code takes, at 60 frames a second.
    const HZ_AN_INSTRUCTION: u32 = 3 * 60;

    /// The web emulator's fastest.
    pub const MOST: u32 = 10_000;

    /// So many instructions a frame, unless that is none or more than [`MOST`](Self::MOST).
    pub fn new(instructions: u32) -> Option<Self> {
        (1..=Self::MOST).contains(&instructions).then_some(Self(Some(instructions)))
    }

    /// The cycles in a second, unless it is the machine's own clock.
    pub fn hz(self) -> Option<u32> {
        self.0.map(|count| count * Self::HZ_AN_INSTRUCTION)
    }

    /// What a menu calls it.
    pub fn name(self) -> String {
        self.0.map_or("1 MHz".to_owned(), |count| format!("{count} a frame"))
    }

    /// What is special about it, if anything is.
    pub fn remark(self) -> &'static str {
        match self.0 {
            None => "the lab machine's clock",
            Some(97) => "the web emulator's default",
            Some(_) => "",
        }
    }
}
