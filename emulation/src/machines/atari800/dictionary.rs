//! Looks into a running Forth from outside, as a debugger would.

use super::Atari800;
use crate::firmware::FORTH;
use crate::machines::Machine;

const LENGTH_BITS: u8 = 0x1F;
/// Set in a name's last character.
const MARK: u8 = 0x80;

pub(super) fn symbol(name: &str) -> u16 {
    FORTH.symbol(name).unwrap_or_else(|| panic!("our Forth defines {name}"))
}

impl Atari800 {
    /// The code field of the newest Forth word with this name. A variable's value is the next cell.
    pub fn forth_word(&self, name: &str) -> Option<u16> {
        let link = |field: u16| field.wrapping_add(1 + u16::from(self.peek(field) & LENGTH_BITS));
        let older = |&field: &u16| {
            Some(self.peek_word(link(field))).filter(|&next| next != 0 && next < field)
        };
        let spells = |&field: &u16| {
            (field + 1..link(field)).map(|at| self.peek(at) & !MARK).eq(name.bytes())
        };
        let mut fields = std::iter::successors(Some(self.peek_word(symbol("LATEST_NAME"))), older);
        fields.find(spells).map(|field| link(field).wrapping_add(2))
    }

    /// The address that every colon definition passes as it begins, and that of the register which
    /// then holds its code field.
    pub fn forth_colon_entry() -> (u16, u16) {
        (symbol("do_colon"), symbol("W"))
    }

    /// Reads two bytes, the low one first.
    pub fn peek_word(&self, address: u16) -> u16 {
        self.board.word(address)
    }

    /// Writes two bytes to RAM, taking no time.
    pub fn poke_word(&mut self, address: u16, value: u16) {
        for (at, byte) in (address..super::board::RAM_END).zip(value.to_le_bytes()) {
            self.board.memory[usize::from(at)] = byte;
        }
    }
}
