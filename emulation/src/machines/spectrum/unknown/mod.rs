//! Follows the bytes that a program has read from our firmware, where Sinclair's ROM has others.
//!
//! Many such reads only pass time. One matters once its byte, or anything worked out from it,
//! decides a jump or an address, is run as code, or reaches the screen or a port.

mod extended;
mod plain;

use std::collections::BTreeMap;

use super::{ROM_SIZE, ula};
use crate::cpu::z80::{Cpu, Index, State};
use crate::machines::Halt;

/// Places among the marks. The first eight are numbered as in an opcode, with F for `(hl)`.
const B: usize = 0;
const D: usize = 2;
const H: usize = 4;
const F: usize = 6;
const A: usize = 7;
const ALTERNATES: usize = 8;
const IX: usize = 16;
const IY: usize = 18;

const CARRY: u8 = 0x01;
const PARITY: u8 = 0x04;
const ZERO: u8 = 0x40;
const SIGN: u8 = 0x80;
const ALL: u8 = 0xFF;
/// The flags that no jump tests.
const MINOR: u8 = !(CARRY | PARITY | ZERO | SIGN);

/// The bits of a byte that are unknown, and the stop that names the read they came from.
type Mark = Option<(u8, Halt)>;
/// The stop, if an unknown byte has mattered.
type Outcome<T = ()> = Result<T, Halt>;

/// The mark of what is worked out from these.
fn mixed<const N: usize>(marks: [Mark; N]) -> Mark {
    marks.into_iter().flatten().next().map(|(_, need)| (ALL, need))
}

fn require(mark: Mark) -> Outcome {
    mark.map_or(Ok(()), |(_, need)| Err(need))
}

#[derive(Clone, Default)]
pub struct Unknown {
    registers: [Mark; 20],
    memory: BTreeMap<u16, Cell>,
}

#[derive(Clone, Copy)]
struct Cell {
    mark: (u8, Halt),
    is_pushed: bool,
}

/// An instruction that has just been run.
pub struct Step<'a> {
    pub code: [u8; 4],
    /// Only what is read from memory needs this, so `after` will do while no mark is there.
    pub before: &'a Cpu,
    pub after: &'a Cpu,
    /// The stop for its read of the ROM, if that gave an unknown byte.
    pub misread: Option<Halt>,
}

impl Unknown {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.memory.is_empty() && self.registers.iter().all(Option::is_none)
    }

    /// For a program that has ended: anything that it leaves may be its result.
    pub fn left_behind(&self) -> Option<Halt> {
        let in_registers = (0..).zip(self.registers).filter(|&(at, _)| at % ALTERNATES != F);
        let in_memory = self.memory.values().filter(|cell| !cell.is_pushed).map(|cell| cell.mark);
        in_registers.filter_map(|(_, mark)| mark).chain(in_memory).next().map(|(_, need)| need)
    }

    pub fn interrupt(&mut self, cpu: &Cpu) -> Outcome {
        self.memory.retain(|at, _| at.wrapping_sub(cpu.sp) > 1);
        let vector = u16::from_be_bytes([cpu.i, ALL]);
        if cpu.im == 2 { self.require_memory(vector, 2) } else { Ok(()) }
    }

    pub fn follow(&mut self, from: u16, step: Step) -> Outcome {
        let [first, second, third, fourth] = step.code;
        let (index, code) = match (step.before.state, first) {
            (State::Halted, _) if first != plain::HALT => return Ok(()),
            (State::Prefixed(Index::Ix), _) => (IX, [first, second, third]),
            (State::Prefixed(Index::Iy), _) => (IY, [first, second, third]),
            (_, 0xDD) => (IX, [second, third, fourth]),
            (_, 0xFD) => (IY, [second, third, fourth]),
            _ => (H, [first, second, third]),
        };
        let length = match step.after.pc.wrapping_sub(from) {
            length @ 1..=4 => length,
            _ => plain::jump_length(code[0]) + u16::from(index != H),
        };
        self.require_memory(from, length)?;
        let misread = step.misread.map(|need| (ALL, need));
        let mut flow = Flow { unknown: self, step, index, code, misread, has_loaded: false };
        flow.instruction()?;
        // Otherwise it was one of the instruction's own bytes.
        require(misread.filter(|_| !flow.has_loaded))
    }

    fn require_memory(&self, start: u16, length: u16) -> Outcome {
        let cells = (0..length).filter_map(|offset| self.memory.get(&start.wrapping_add(offset)));
        require(cells.map(|cell| cell.mark).next())
    }
}

/// Moves the marks as one instruction has moved the bytes.
struct Flow<'a> {
    unknown: &'a mut Unknown,
    step: Step<'a>,
    /// The pair that stands for HL.
    index: usize,
    /// From the opcode on.
    code: [u8; 3],
    misread: Mark,
    has_loaded: bool,
}

impl Flow<'_> {
    fn register(&mut self, at: usize) -> &mut Mark {
        &mut self.unknown.registers[at]
    }

    fn pair(&self, at: usize) -> Mark {
        mixed([self.unknown.registers[at], self.unknown.registers[at + 1]])
    }

    /// BC, DE or HL by its number in an opcode. `None` for SP, which is always known.
    fn pair_at(&self, number: usize) -> Option<usize> {
        [Some(B), Some(D), Some(self.index), None][number]
    }

    fn set_pair(&mut self, at: Option<usize>, [high, low]: [Mark; 2]) -> Outcome {
        let Some(at) = at else { return require(high.or(low)) };
        self.unknown.registers[at..at + 2].copy_from_slice(&[high, low]);
        Ok(())
    }

    fn halves(&self, at: Option<usize>) -> [Mark; 2] {
        at.map_or([None; 2], |at| [self.unknown.registers[at], self.unknown.registers[at + 1]])
    }

    fn flags(&self, wanted: u8) -> Mark {
        self.unknown.registers[F].filter(|(bits, _)| bits & wanted != 0)
    }

    fn set_flags(&mut self, changed: u8, mark: Mark) {
        let kept = self.flags(!changed).map(|(bits, need)| (bits & !changed, need));
        let bits = kept.map_or(0, |(bits, _)| bits);
        *self.register(F) = mark.map(|(_, need)| (bits | changed, need)).or(kept);
    }

    fn load(&mut self, address: u16) -> Mark {
        self.has_loaded = true;
        self.misread.or(self.unknown.memory.get(&address).map(|cell| cell.mark))
    }

    fn load_word(&mut self, address: u16) -> [Mark; 2] {
        [self.load(address.wrapping_add(1)), self.load(address)]
    }

    fn store(&mut self, address: u16, mark: Mark) -> Outcome {
        let is_pushed = address.wrapping_sub(self.step.after.sp) < 2;
        match (usize::from(address), mark) {
            (..ROM_SIZE, _) => {}
            (..ula::SCREEN_END, _) => require(mark)?,
            (_, Some(mark)) => _ = self.unknown.memory.insert(address, Cell { mark, is_pushed }),
            (_, None) => _ = self.unknown.memory.remove(&address),
        }
        Ok(())
    }

    fn store_word(&mut self, address: u16, [high, low]: [Mark; 2]) -> Outcome {
        self.store(address, low)?;
        self.store(address.wrapping_add(1), high)
    }

    /// What `(hl)` or `(ix+d)` stands for with these registers.
    fn pointed_at(&self, cpu: &Cpu) -> Outcome<u16> {
        require(self.pair(self.index))?;
        let displaced = |base: u16| base.wrapping_add_signed((self.code[1] as i8).into());
        Ok(match self.index {
            IX => displaced(cpu.ix),
            IY => displaced(cpu.iy),
            _ => cpu.hl(),
        })
    }

    /// The register with this number in an opcode, which a prefix may make half of IX or IY.
    fn place(&self, number: usize) -> usize {
        if number & !1 == H { self.index + number - H } else { number }
    }

    fn get(&mut self, number: usize) -> Outcome<Mark> {
        Ok(match number {
            F => self.load(self.pointed_at(self.step.before)?),
            _ => *self.register(self.place(number)),
        })
    }

    fn set(&mut self, number: usize, mark: Mark) -> Outcome {
        match number {
            F => self.store(self.pointed_at(self.step.after)?, mark)?,
            _ => *self.register(self.place(number)) = mark,
        }
        Ok(())
    }
}

/// An opcode's fields of two, three and three bits.
fn fields(opcode: u8) -> (u8, usize, usize) {
    (opcode >> 6, usize::from(opcode >> 3 & 7), usize::from(opcode & 7))
}
