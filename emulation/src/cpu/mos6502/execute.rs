//! What each operation does, once its opcode has been fetched.

use super::opcodes::{Mode, Operation, decode};
use super::{Bus, Cpu, flag};

/// The bits of A that read as set in ANE and LXA. It varies with chip and temperature; $EE is the
/// value most often measured.
const MAGIC: u8 = 0xEE;

impl Cpu {
    #[inline(always)]
    pub(super) fn execute<const OPCODE: u8>(&mut self, bus: &mut impl Bus) {
        use Operation::*;
        let (operation, mode) = const { decode(OPCODE) };
        match operation {
            Adc | Alr | Anc | And | Ane | Arr | Bit | Cmp | Cpx | Cpy | Eor | Ign | Las | Lax
            | Lda | Ldx | Ldy | Lxa | Nop | Ora | Sbc | Sbx | Usb => {
                // BIT is how programs hop over two bytes, whatever address those spell.
                let value = self.load(bus, mode, !matches!(operation, Bit | Ign | Nop));
                self.consume(operation, value);
            }
            Clc | Cld | Cli | Clv | Dex | Dey | Inx | Iny | Sec | Sed | Sei | Tax | Tay | Tsx
            | Txa | Txs | Tya => {
                self.idle(bus);
                self.change_register(operation);
            }
            Asl | Dcp | Dec | Inc | Isc | Lsr | Rla | Rol | Ror | Rra | Slo | Sre => {
                let value = self.modify(bus, mode, |cpu, old| cpu.alter(operation, old));
                self.consume(operation, value);
            }

            Sta => self.store(bus, mode, self.a),
            Stx => self.store(bus, mode, self.x),
            Sty => self.store(bus, mode, self.y),
            Sax => self.store(bus, mode, self.a & self.x),
            Sha => self.store_masked(bus, mode, self.a & self.x),
            Shx => self.store_masked(bus, mode, self.x),
            Shy => self.store_masked(bus, mode, self.y),
            Tas => {
                self.s = self.a & self.x;
                self.store_masked(bus, mode, self.s);
            }

            Bcc => self.branch(bus, !self.flag(flag::C)),
            Bcs => self.branch(bus, self.flag(flag::C)),
            Bne => self.branch(bus, !self.flag(flag::Z)),
            Beq => self.branch(bus, self.flag(flag::Z)),
            Bpl => self.branch(bus, !self.flag(flag::N)),
            Bmi => self.branch(bus, self.flag(flag::N)),
            Bvc => self.branch(bus, !self.flag(flag::V)),
            Bvs => self.branch(bus, self.flag(flag::V)),

            Pha => {
                self.idle(bus);
                self.push(bus, self.a);
            }
            Php => {
                self.idle(bus);
                self.push(bus, self.p | flag::B | flag::UNUSED);
            }
            Pla => {
                let value = self.first_pull(bus);
                self.a = self.result(value);
            }
            Plp => self.pull_status(bus),

            Jmp => {
                let target = self.fetch_word(bus);
                self.pc = if mode == Mode::Ind { self.read_pointer(bus, target) } else { target };
            }
            Jsr => {
                // The high byte is fetched last, after the pushes that may have overwritten it.
                let low = self.fetch(bus);
                self.read_stack(bus);
                self.push_pc(bus);
                self.pc = u16::from_le_bytes([low, self.fetch(bus)]);
            }
            Rts => {
                self.pc = u16::from_le_bytes([self.first_pull(bus), self.pull(bus)]);
                self.fetch(bus);
            }
            Rti => {
                self.pull_status(bus);
                self.pc = u16::from_le_bytes([self.pull(bus), self.pull(bus)]);
            }
            Brk => self.brk(bus),
            Jam => {
                for address in [self.pc, 0xFFFF, 0xFFFE, 0xFFFE] {
                    self.read(bus, address);
                }
                self.jammed = true;
            }
        }
    }

    /// Uses an operand. The undocumented read-modify-write opcodes use the value that they wrote.
    #[inline(always)]
    fn consume(&mut self, operation: Operation, value: u8) {
        use Operation::*;
        match operation {
            Lda => self.a = self.result(value),
            Ldx => self.x = self.result(value),
            Ldy => self.y = self.result(value),
            Ora | Slo => self.ora(value),
            And | Rla => self.and(value),
            Eor | Sre => self.eor(value),
            Adc | Rra => self.adc(value),
            Sbc | Usb | Isc => self.sbc(value),
            Cmp | Dcp => _ = self.compare(self.a, value),
            Cpx => _ = self.compare(self.x, value),
            Cpy => _ = self.compare(self.y, value),
            Bit => self.bit(value),
            Alr => self.a = self.lsr(self.a & value),
            Ane => self.a = self.result((self.a | MAGIC) & self.x & value),
            Arr => self.arr(value),
            Sbx => self.x = self.compare(self.a & self.x, value),
            Lax => self.load_a_and_x(value),
            Lxa => self.load_a_and_x((self.a | MAGIC) & value),
            Las => {
                self.s &= value;
                self.load_a_and_x(self.s);
            }
            Anc => {
                self.and(value);
                self.set_flag(flag::C, self.flag(flag::N));
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn alter(&mut self, operation: Operation, value: u8) -> u8 {
        use Operation::*;
        match operation {
            Asl | Slo => self.asl(value),
            Lsr | Sre => self.lsr(value),
            Rol | Rla => self.rol(value),
            Ror | Rra => self.ror(value),
            Inc | Isc => self.increment(value),
            Dec | Dcp => self.decrement(value),
            _ => unreachable!("{operation:?} does not modify memory"),
        }
    }

    #[inline(always)]
    fn change_register(&mut self, operation: Operation) {
        use Operation::*;
        match operation {
            Clc | Sec => self.set_flag(flag::C, operation == Sec),
            Cld | Sed => self.set_flag(flag::D, operation == Sed),
            Cli | Sei => self.set_flag(flag::I, operation == Sei),
            Clv => self.set_flag(flag::V, false),
            Dex => self.x = self.decrement(self.x),
            Dey => self.y = self.decrement(self.y),
            Inx => self.x = self.increment(self.x),
            Iny => self.y = self.increment(self.y),
            Tax => self.x = self.result(self.a),
            Tay => self.y = self.result(self.a),
            Tsx => self.x = self.result(self.s),
            Txa => self.a = self.result(self.x),
            Tya => self.a = self.result(self.y),
            Txs => self.s = self.x,
            _ => unreachable!("{operation:?} has an operand"),
        }
    }

    #[inline(always)]
    fn load_a_and_x(&mut self, value: u8) {
        self.a = self.result(value);
        self.x = value;
    }

    /// The first pull of an instruction spends two cycles getting the stack pointer moving.
    #[inline(always)]
    fn first_pull(&mut self, bus: &mut impl Bus) -> u8 {
        self.idle(bus);
        self.read_stack(bus);
        self.pull(bus)
    }

    #[inline(always)]
    fn pull_status(&mut self, bus: &mut impl Bus) {
        const ABSENT: u8 = flag::B | flag::UNUSED;
        self.p = self.first_pull(bus) & !ABSENT | self.p & ABSENT;
    }
}
