//! Which bytes, registers and flags hold a value that the program would not have had on the machine
//! that it was written for.

use super::lack::Need;

/// Why a value is wrong, if it is.
pub type Mark = Option<Need>;

const STACK_PAGE: u8 = 0x01;

/// The mark of a value that was worked out from two. A test for RAM often starts from a byte of the
/// ROM, so it is the memory that such a value stands for.
pub fn either(one: Mark, other: Mark) -> Mark {
    other.filter(|need| need.is_for_memory()).or(one).or(other)
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Flags {
    pub negative: Mark,
    pub zero: Mark,
    pub carry: Mark,
    pub overflow: Mark,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Registers {
    pub a: Mark,
    pub x: Mark,
    pub y: Mark,
    pub flags: Flags,
}

#[derive(Clone)]
pub struct Marks {
    pub registers: Registers,
    memory: Vec<Mark>,
    count: usize,
    /// For each byte of the stack that holds the flags. One wrong flag must not spoil the others
    /// whenever an interrupt comes.
    pushed: [Option<Flags>; 256],
}

impl Default for Marks {
    fn default() -> Self {
        let memory = vec![None; 0x1_0000];
        Self { registers: Registers::default(), memory, count: 0, pushed: [None; 256] }
    }
}

impl Marks {
    pub fn is_empty(&self) -> bool {
        self.count == 0 && self.registers == Registers::default()
    }

    pub fn get(&self, address: u16) -> Mark {
        self.memory[usize::from(address)]
    }

    pub fn set(&mut self, address: u16, mark: Mark) {
        let old = std::mem::replace(&mut self.memory[usize::from(address)], mark);
        self.count = self.count + usize::from(mark.is_some()) - usize::from(old.is_some());
        if let [slot, STACK_PAGE] = address.to_le_bytes() {
            self.pushed[usize::from(slot)] = None;
        }
    }

    /// The byte itself is left unmarked, since every handler looks at its I or B flag.
    pub fn push_flags(&mut self, slot: u8) {
        self.set(on_stack(slot), None);
        self.pushed[usize::from(slot)] = Some(self.registers.flags);
    }

    pub fn pull_flags(&mut self, slot: u8) {
        let mark = self.get(on_stack(slot));
        let all = Flags { negative: mark, zero: mark, carry: mark, overflow: mark };
        self.registers.flags = self.pushed[usize::from(slot)].unwrap_or(all);
    }

    /// The first in memory, leaving out the stack, where old values lie about.
    pub fn first_stored(&self) -> Mark {
        self.memory[..0x0100].iter().chain(&self.memory[0x0200..]).find_map(|&mark| mark)
    }
}

pub fn on_stack(slot: u8) -> u16 {
    u16::from_le_bytes([slot, STACK_PAGE])
}
