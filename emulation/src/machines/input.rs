//! What a player presses.

/// A key, by what it types rather than by where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Key {
    Char(char),
    Enter,
    Backspace,
    Up,
    Right,
    Down,
    Left,
}

impl From<char> for Key {
    fn from(character: char) -> Self {
        match character {
            '\n' | '\r' => Self::Enter,
            '\x08' => Self::Backspace,
            _ => Self::Char(character),
        }
    }
}

/// A key that a machine's keyboard lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the machine's keyboard has no such key")]
pub struct NoSuchKey;

/// Which of a joystick's switches are closed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Joystick {
    pub up: bool,
    pub down: bool,
    pub left: bool,
    pub right: bool,
    pub fire: bool,
}

impl Joystick {
    /// The arrows and Enter work it.
    pub(super) fn hold(&mut self, key: Key, down: bool) {
        match key {
            Key::Up => self.up = down,
            Key::Down => self.down = down,
            Key::Left => self.left = down,
            Key::Right => self.right = down,
            Key::Enter => self.fire = down,
            _ => {}
        }
    }
}

/// Switches as a port's bits, with the last in bit 0.
pub(super) fn port_bits<const N: usize>(switches: [bool; N]) -> u8 {
    switches.into_iter().fold(0, |bits, closed| bits << 1 | u8::from(closed))
}
