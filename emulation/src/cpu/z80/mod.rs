//! The Zilog Z80, in NMOS.
//!
//! Modelled: every opcode, documented or not, with each machine cycle in order and the address bus
//! during internal T-states; flag bits 3 and 5, MEMPTR and Q; NMI and the three interrupt modes.
//!
//! Not modelled: BUSRQ, and a device that gives more than one byte in mode 0. WAIT is the bus's
//! business: it may let T-states pass inside any cycle.

mod alu;
mod bits;
mod blocks;
mod execute;
mod extended;
mod interrupts;
mod registers;

use super::dispatch::for_each_opcode;

/// What a Z80 is wired to. Each call is one machine cycle, and the bus keeps the time.
pub trait Bus {
    /// An opcode fetch, of 4 T-states, the last two of which refresh memory at `refresh`.
    fn fetch(&mut self, address: u16, refresh: u16) -> u8;

    /// A memory read, of 3 T-states.
    fn read(&mut self, address: u16) -> u8;

    /// A memory write, of 3 T-states.
    fn write(&mut self, address: u16, value: u8);

    /// T-states of internal work, during which `address` stays on the bus.
    fn idle(&mut self, address: u16, t_states: u8);

    /// A port read, of 4 T-states.
    fn input(&mut self, port: u16) -> u8;

    /// A port write, of 4 T-states.
    fn output(&mut self, port: u16, value: u8);

    /// An interrupt acknowledge, of 6 T-states, which gives the byte on the data bus.
    fn acknowledge(&mut self) -> u8;
}

/// The bits of F.
mod flag {
    pub const C: u8 = 0x01;
    pub const N: u8 = 0x02;
    /// Parity or overflow.
    pub const P: u8 = 0x04;
    pub const X: u8 = 0x08;
    pub const H: u8 = 0x10;
    pub const Y: u8 = 0x20;
    pub const Z: u8 = 0x40;
    pub const S: u8 = 0x80;
    /// The undocumented pair, which mostly copy a result's bits 3 and 5.
    pub const XY: u8 = X | Y;
}

/// The register that a prefix puts in the place of HL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Index {
    Ix,
    Iy,
}

/// What the next step will do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
// With a tag of its own, each state is one comparison.
#[repr(u8)]
pub enum State {
    /// Run the instruction at PC.
    #[default]
    Running,
    /// Wait for an interrupt, with PC just past the HALT.
    Halted,
    /// Finish an instruction whose prefix has been fetched. A step ends here only if that prefix
    /// followed another: a run of them can be endless, so it takes many steps.
    Prefixed(Index),
}

/// The instructions that affect an interrupt that comes straight after them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Previous {
    /// None of these.
    #[default]
    Other,
    /// EI: the interrupt has to wait.
    Ei,
    /// A RETN that enabled interrupts, which has the same effect.
    Retn,
    /// LD A,I or LD A,R: the interrupt clears the P flag.
    LoadAir,
}

/// A Z80. The default has every register at zero.
// The halves of a pair lie apart, or the compiler would read both at once, which stalls the host
// whenever one has just been written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Cpu {
    pub pc: u16,
    pub ix: u16,
    pub sp: u16,
    pub iy: u16,
    /// MEMPTR, the hidden address latch.
    pub wz: u16,
    /// AF', BC', DE' and HL'.
    pub alternates: [u16; 4],
    pub b: u8,
    pub d: u8,
    pub h: u8,
    pub a: u8,
    pub i: u8,
    pub c: u8,
    pub e: u8,
    pub l: u8,
    pub f: u8,
    /// F if the last instruction worked out flags, and otherwise zero. SCF and CCF leak it.
    pub q: u8,
    pub previous: Previous,
    pub state: State,
    /// The interrupt mode: 0, 1 or 2.
    pub im: u8,
    pub iff1: bool,
    pub iff2: bool,
    /// Counts fetches. Only its low seven bits are R's.
    fetches: u8,
    r_bit_7: u8,
}

impl Cpu {
    /// Runs one instruction, or one fetch of a halted CPU.
    // Its shape is measured. With calls to the other pages of opcodes, or with an early return from
    // the first, it is up to a third slower, and varies from one process to the next.
    #[inline(always)]
    pub fn step(&mut self, bus: &mut impl Bus) {
        if self.state == State::Running {
            for_each_opcode!(OPCODE = self.fetch(bus) => self.execute(bus, OPCODE, None));
        } else if self.state == State::Halted {
            std::hint::cold_path();
            self.fetch_in_vain(bus);
        }
        if let State::Prefixed(index) = self.state {
            self.state = State::Running;
            for_each_opcode!(OPCODE = self.fetch(bus) => self.execute(bus, OPCODE, Some(index)));
        }
    }

    /// Does to R what this many fetches would, so that a machine can skip through a halt.
    #[inline(always)]
    pub fn refresh(&mut self, fetches: u32) {
        self.fetches = self.fetches.wrapping_add(fetches as u8);
    }

    /// The address that the latest fetch refreshed, which stays on the bus afterwards.
    #[inline(always)]
    fn refreshed(&self) -> u16 {
        u16::from_be_bytes([self.i, self.r_bit_7 | self.fetches.wrapping_sub(1) & 0x7F])
    }

    #[inline(always)]
    fn fetch(&mut self, bus: &mut impl Bus) -> u8 {
        let address = self.pc;
        self.pc = address.wrapping_add(1);
        self.refresh(1);
        bus.fetch(address, self.refreshed())
    }

    #[inline(always)]
    fn fetch_in_vain(&mut self, bus: &mut impl Bus) {
        self.refresh(1);
        bus.fetch(self.pc, self.refreshed());
    }

    /// Lengthens the latest fetch.
    #[inline(always)]
    fn idle(&self, bus: &mut impl Bus, t_states: u8) {
        bus.idle(self.refreshed(), t_states);
    }

    #[inline(always)]
    fn operand(&mut self, bus: &mut impl Bus) -> u8 {
        let address = self.pc;
        self.pc = address.wrapping_add(1);
        bus.read(address)
    }

    /// Lengthens the read of the latest operand.
    #[inline(always)]
    fn idle_on_operand(&self, bus: &mut impl Bus, t_states: u8) {
        bus.idle(self.pc.wrapping_sub(1), t_states);
    }

    #[inline(always)]
    fn operand_word(&mut self, bus: &mut impl Bus) -> u16 {
        let address = self.pc;
        self.pc = address.wrapping_add(2);
        read_word(bus, address)
    }

    /// LD rr,(nn).
    #[inline(always)]
    fn load_word(&mut self, bus: &mut impl Bus) -> u16 {
        let address = self.operand_word(bus);
        self.wz = address.wrapping_add(1);
        read_word(bus, address)
    }

    /// LD (nn),rr.
    #[inline(always)]
    fn store_word(&mut self, bus: &mut impl Bus, word: u16) {
        let address = self.operand_word(bus);
        self.wz = address.wrapping_add(1);
        bus.write(address, word as u8);
        bus.write(self.wz, (word >> 8) as u8);
    }

    #[inline(always)]
    fn push(&mut self, bus: &mut impl Bus, word: u16) {
        self.sp = self.sp.wrapping_sub(2);
        bus.write(self.sp.wrapping_add(1), (word >> 8) as u8);
        bus.write(self.sp, word as u8);
    }

    #[inline(always)]
    fn pop(&mut self, bus: &mut impl Bus) -> u16 {
        let address = self.sp;
        self.sp = address.wrapping_add(2);
        read_word(bus, address)
    }

    #[inline(always)]
    fn jump(&mut self, target: u16) {
        (self.pc, self.wz) = (target, target);
    }

    /// RST, and the interrupts that act like it.
    #[inline(always)]
    fn restart(&mut self, bus: &mut impl Bus, target: u16) {
        self.idle(bus, 1);
        self.push(bus, self.pc);
        self.jump(target);
    }
}

#[inline(always)]
fn read_word(bus: &mut impl Bus, address: u16) -> u16 {
    u16::from(bus.read(address)) | u16::from(bus.read(address.wrapping_add(1))) << 8
}
