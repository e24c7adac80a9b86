//! Follows wrong values from one instruction to the next, until one of them decides something: a
//! branch, a jump, where a store goes, or what a chip is told.

use super::Absent;
use super::lack::{Lack, Need};
use super::lost::Reader;
use super::marks::{Mark, Marks, either, on_stack};
use crate::cpu::mos6502::Cpu;
use crate::cpu::mos6502::opcodes::{Mode, Operation, decode};
use crate::machines::Memory;
use crate::machines::atari800::board::{CHIPS, RAM_END};

const DOSVEC: u16 = 0x000A;
/// Where DOSVEC points, some DOSes keep a table of this length for the command line.
const COMTAB_LEN: u16 = 128;
/// HITCLR, STIMER, SKRES, POTGO, WSYNC and NMIRES take no notice of the value that is written.
const STROBES: [u16; 6] = [0xD01E, 0xD209, 0xD20A, 0xD20B, 0xD40A, 0xD40F];

/// An instruction, or the entry to an interrupt, with what must be known from before it ran.
pub struct Step {
    at: u16,
    operation: Operation,
    mode: Mode,
    /// That of its operand.
    address: u16,
    /// Whether that address is itself wrong.
    address_mark: Mark,
    /// Whether its opcode or the byte at the address is.
    opcode_mark: Mark,
    operand_mark: Mark,
    s: u8,
}

impl Step {
    pub fn enters_interrupt(&self) -> bool {
        self.operation == Operation::Brk
    }
}

/// What an instruction left.
pub struct After {
    /// The last byte on the data bus.
    pub data: u8,
    pub now: u64,
}

impl Absent {
    /// The mark of a byte that the instruction at `at` reads.
    fn read_mark(&self, address: u16, at: u16, memory: &Memory) -> Mark {
        let stored = self.stored_mark(address, Reader::Cpu, memory);
        if stored.is_some() || at >= RAM_END || !self.is_ataris(address) {
            return stored;
        }
        let dos = u16::from_le_bytes([DOSVEC, DOSVEC + 1].map(|at| memory[usize::from(at)]));
        let lack = match address {
            // To read back what it has just stored is to ask whether there is RAM.
            _ if self.last_rom_store == Some(address) => Lack::XlRam,
            _ if address.wrapping_sub(dos) < COMTAB_LEN => Lack::Dos,
            _ => Lack::RomBytes,
        };
        Some(lack.at(at))
    }

    /// The step that the CPU is about to take.
    pub fn next_step(&self, cpu: &Cpu, memory: &Memory) -> Option<Step> {
        let registers = &self.marks.as_ref().filter(|_| !cpu.is_jammed())?.registers;
        let byte = |address: u16| memory[usize::from(address)];
        let mark = |address: u16| self.stored_mark(address, Reader::Cpu, memory);
        let word = |low: u16, high: u16| {
            (u16::from_le_bytes([byte(low), byte(high)]), either(mark(low), mark(high)))
        };
        let pointer = |low: u8| word(low.into(), low.wrapping_add(1).into());
        let indexed = |(base, base_mark): (u16, Mark), index: u8, index_mark: Mark| {
            (base.wrapping_add(index.into()), either(base_mark, index_mark))
        };
        let in_page_zero = |(address, mark): (u16, Mark)| (address & 0xFF, mark);

        let is_interrupt = cpu.is_interrupt_due();
        let (operation, mode) = decode(if is_interrupt { 0 } else { byte(cpu.pc) });
        let first = cpu.pc.wrapping_add(1);
        let short = || (u16::from(byte(first)), mark(first));
        let long = || word(first, first.wrapping_add(1));
        let (address, address_mark) = match mode {
            Mode::Imp | Mode::Acc | Mode::Imm | Mode::Rel => (first, None),
            Mode::Zpg => short(),
            Mode::Zpx => in_page_zero(indexed(short(), cpu.x, registers.x)),
            Mode::Zpy => in_page_zero(indexed(short(), cpu.y, registers.y)),
            Mode::Abs => long(),
            Mode::Abx => indexed(long(), cpu.x, registers.x),
            Mode::Aby => indexed(long(), cpu.y, registers.y),
            Mode::Ind => {
                let (vector, vector_mark) = long();
                let (target, target_mark) = word(vector, vector.wrapping_add(1));
                (target, either(vector_mark, target_mark))
            }
            Mode::Izx => {
                let (address, pointer_mark) = pointer(byte(first).wrapping_add(cpu.x));
                (address, either(pointer_mark, registers.x.or(mark(first))))
            }
            Mode::Izy => indexed(pointer(byte(first)), cpu.y, registers.y.or(mark(first))),
        };
        Some(Step {
            at: cpu.pc,
            operation,
            mode,
            address,
            address_mark,
            opcode_mark: mark(cpu.pc).filter(|_| !is_interrupt),
            operand_mark: self.read_mark(address, cpu.pc, memory),
            s: cpu.s,
        })
    }

    /// The step at `at`, which was the first to touch something wrong, and did so at `address`.
    pub(super) fn first_step(&self, at: u16, address: u16, memory: &Memory) -> Step {
        let (operation, mode) = decode(memory[usize::from(at)]);
        let operand_mark = self.read_mark(address, at, memory);
        let (address_mark, opcode_mark) = (None, None);
        Step { at, operation, mode, address, address_mark, opcode_mark, operand_mark, s: 0 }
    }

    /// Passes the marks on through a step that has just been taken.
    ///
    /// # Errors
    /// If it has acted on a wrong value.
    pub fn follow(&mut self, step: &Step, after: &After) -> Result<(), Need> {
        use Operation::*;
        refuse(step.opcode_mark)?;
        let marks = self.marks.get_or_insert_default();
        let flags = marks.registers.flags;
        let slot = |above: i8| step.s.wrapping_add_signed(above);
        match step.operation {
            Bcc | Bcs => return self.branch(flags.carry.or(step.operand_mark)),
            Bvc | Bvs => return self.branch(flags.overflow.or(step.operand_mark)),
            Beq | Bne => return self.branch(flags.zero.or(step.operand_mark)),
            Bmi | Bpl => return self.branch(flags.negative.or(step.operand_mark)),
            Jmp => refuse(step.address_mark)?,
            Jsr | Brk => {
                refuse(step.address_mark)?;
                marks.set(on_stack(slot(0)), None);
                marks.set(on_stack(slot(-1)), None);
                if step.operation == Brk {
                    marks.push_flags(slot(-2));
                }
            }
            Rts => refuse(marks.get(on_stack(slot(1))).or(marks.get(on_stack(slot(2)))))?,
            Rti => {
                marks.pull_flags(slot(1));
                refuse(marks.get(on_stack(slot(2))).or(marks.get(on_stack(slot(3)))))?;
            }
            Php => marks.push_flags(slot(0)),
            Plp => marks.pull_flags(slot(1)),
            Pha => marks.set(on_stack(slot(0)), marks.registers.a),
            Pla => {
                let mark = marks.get(on_stack(slot(1)));
                let now = &mut marks.registers;
                (now.a, now.flags.negative, now.flags.zero) = (mark, mark, mark);
            }
            Txs => refuse(marks.registers.x)?,
            _ => {
                let lost = step.operand_mark.filter(|need| need.is_for_memory());
                // A count of the banks may index a table by what it finds in each.
                let is_count =
                    |need: &Need| need.lack == Lack::XeBanks && self.lost.could_be_a_probe();
                match (compute(marks, step, step.operand_mark.filter(|it| !is_count(it))), lost) {
                    (Some(mark), _) => self.store(step, mark, after.data)?,
                    (None, Some(need)) => self.attempts.note(need, after.now)?,
                    (None, None) => {}
                }
            }
        }
        Ok(())
    }

    /// A test of the few bytes that a program has stored to count its memory has the right outcome,
    /// and so has one of whether its DOS has a command line.
    fn branch(&self, mark: Mark) -> Result<(), Need> {
        let is_probe = |need: &Need| need.is_for_memory() && self.lost.could_be_a_probe();
        refuse(mark.filter(|need| need.lack != Lack::Dos && !is_probe(need)))
    }

    fn store(&mut self, step: &Step, mark: Mark, value: u8) -> Result<(), Need> {
        refuse(step.address_mark)?;
        if CHIPS.contains(&step.address) {
            return refuse(mark.filter(|_| !STROBES.contains(&step.address)));
        }
        if step.at < RAM_END || step.address < RAM_END {
            self.lost.store(step.address, value, step.at);
        }
        if step.address < RAM_END {
            self.marks.get_or_insert_default().set(step.address, mark);
        }
        Ok(())
    }
}

fn refuse(mark: Mark) -> Result<(), Need> {
    mark.map_or(Ok(()), Err)
}

/// Marks the registers that an instruction works out. Gives the mark of what it stores, if it does.
fn compute(marks: &mut Marks, step: &Step, operand: Mark) -> Option<Mark> {
    use Operation::*;
    let (operation, now) = (step.operation, &mut marks.registers);
    let (a, x, y, carry) = (now.a, now.x, now.y, now.flags.carry);
    let operand = if step.mode == Mode::Acc { a } else { operand.or(step.address_mark) };
    let changed = match operation {
        Sta => return Some(a),
        Stx | Shx => return Some(x),
        Sty | Shy => return Some(y),
        Sax | Sha | Tas => return Some(either(a, x)),
        Asl | Lsr | Inc | Dec | Dcp | Isc | Slo | Sre => Some(operand),
        Rol | Ror | Rla | Rra => Some(either(carry, operand)),
        _ => None,
    };
    let result = match operation {
        Clc | Sec | Clv | Tsx => None,
        Lda | Ldx | Ldy | Lax | Las => operand,
        Tax | Tay => a,
        Txa | Inx | Dex => x,
        Tya | Iny | Dey => y,
        Asl | Lsr | Rol | Ror | Inc | Dec => changed.flatten(),
        And | Ora | Eor | Bit | Cmp | Alr | Anc | Lxa | Dcp | Slo | Sre => either(a, operand),
        Adc | Sbc | Usb | Arr | Isc | Rla | Rra => either(a.or(carry), operand),
        Cpx => either(x, operand),
        Cpy => either(y, operand),
        Ane | Sbx => either(a.or(x), operand),
        _ => return None,
    };
    match operation {
        Lax | Las | Lxa => (now.a, now.x) = (result, result),
        Ldx | Tax | Tsx | Sbx => now.x = result,
        Ldy | Tay => now.y = result,
        Lda | Txa | Tya | And | Ora | Eor | Adc | Sbc | Usb => now.a = result,
        Alr | Anc | Ane | Arr | Isc | Rla | Rra | Slo | Sre => now.a = result,
        _ if step.mode == Mode::Acc => now.a = result,
        _ => {}
    }
    match operation {
        Adc | Sbc | Usb | Arr | Isc | Rra => {
            (now.flags.carry, now.flags.overflow) = (result, result)
        }
        Asl | Lsr | Rol | Ror | Rla | Slo | Sre => now.flags.carry = operand,
        Clc | Sec | Cmp | Cpx | Cpy | Dcp | Alr | Anc | Sbx => now.flags.carry = result,
        Clv => now.flags.overflow = None,
        Bit => now.flags.overflow = operand,
        _ => {}
    }
    if !matches!(operation, Clc | Sec | Clv) {
        now.flags.zero = result;
        now.flags.negative = if operation == Bit { operand } else { result };
    }
    changed.filter(|_| step.mode != Mode::Acc)
}
