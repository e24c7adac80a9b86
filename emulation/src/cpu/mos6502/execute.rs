//! What each operation does, once its opcode has been fetched.

use super::opcodes::{Mode, Operation, decode};
use super::{Bus, Cpu, flag};

/// The bits of A that read as set in ANE and LXA. It varies with chip and temperature; $EE is the
/// value most often measured.
const MAGIC: u8 = 0xEE;

impl Cpu {
    /// Gives each opcode its own copy of `execute`, so that decoding happens at compile time.
    #[inline(always)]
    pub(super) fn dispatch(&mut self, bus: &mut impl Bus, opcode: u8) {
        macro_rules! specialise {
            ($($opcode:literal)*) => {
                match opcode { $($opcode => self.execute::<$opcode>(bus),)* }
            };
        }
        specialise! {
            0x00 0x01 0x02 0x03 0x04 0x05 0x06 0x07 0x08 0x09 0x0A 0x0B 0x0C 0x0D 0x0E 0x0F
            0x10 0x11 0x12 0x13 0x14 0x15 0x16 0x17 0x18 0x19 0x1A 0x1B 0x1C 0x1D 0x1E 0x1F
            0x20 0x21 0x22 0x23 0x24 0x25 0x26 0x27 0x28 0x29 0x2A 0x2B 0x2C 0x2D 0x2E 0x2F
            0x30 0x31 0x32 0x33 0x34 0x35 0x36 0x37 0x38 0x39 0x3A 0x3B 0x3C 0x3D 0x3E 0x3F
            0x40 0x41 0x42 0x43 0x44 0x45 0x46 0x47 0x48 0x49 0x4A 0x4B 0x4C 0x4D 0x4E 0x4F
            0x50 0x51 0x52 0x53 0x54 0x55 0x56 0x57 0x58 0x59 0x5A 0x5B 0x5C 0x5D 0x5E 0x5F
            0x60 0x61 0x62 0x63 0x64 0x65 0x66 0x67 0x68 0x69 0x6A 0x6B 0x6C 0x6D 0x6E 0x6F
            0x70 0x71 0x72 0x73 0x74 0x75 0x76 0x77 0x78 0x79 0x7A 0x7B 0x7C 0x7D 0x7E 0x7F
            0x80 0x81 0x82 0x83 0x84 0x85 0x86 0x87 0x88 0x89 0x8A 0x8B 0x8C 0x8D 0x8E 0x8F
            0x90 0x91 0x92 0x93 0x94 0x95 0x96 0x97 0x98 0x99 0x9A 0x9B 0x9C 0x9D 0x9E 0x9F
            0xA0 0xA1 0xA2 0xA3 0xA4 0xA5 0xA6 0xA7 0xA8 0xA9 0xAA 0xAB 0xAC 0xAD 0xAE 0xAF
            0xB0 0xB1 0xB2 0xB3 0xB4 0xB5 0xB6 0xB7 0xB8 0xB9 0xBA 0xBB 0xBC 0xBD 0xBE 0xBF
            0xC0 0xC1 0xC2 0xC3 0xC4 0xC5 0xC6 0xC7 0xC8 0xC9 0xCA 0xCB 0xCC 0xCD 0xCE 0xCF
            0xD0 0xD1 0xD2 0xD3 0xD4 0xD5 0xD6 0xD7 0xD8 0xD9 0xDA 0xDB 0xDC 0xDD 0xDE 0xDF
            0xE0 0xE1 0xE2 0xE3 0xE4 0xE5 0xE6 0xE7 0xE8 0xE9 0xEA 0xEB 0xEC 0xED 0xEE 0xEF
            0xF0 0xF1 0xF2 0xF3 0xF4 0xF5 0xF6 0xF7 0xF8 0xF9 0xFA 0xFB 0xFC 0xFD 0xFE 0xFF
        }
    }

    #[inline]
    fn execute<const OPCODE: u8>(&mut self, bus: &mut impl Bus) {
        use Operation::*;
        let (operation, mode) = const { decode(OPCODE) };
        match operation {
            Adc | Alr | Anc | And | Ane | Arr | Bit | Cmp | Cpx | Cpy | Eor | Ign | Las | Lax
            | Lda | Ldx | Ldy | Lxa | Nop | Ora | Sbc | Sbx | Usb => {
                let value = self.load(bus, mode);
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
