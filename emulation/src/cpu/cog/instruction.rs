//! The fields of an instruction.

/// Opcodes that do more than compute, under the manual's names.
pub mod opcode {
    pub const RDBYTE: u32 = 0;
    pub const RDWORD: u32 = 1;
    pub const RDLONG: u32 = 2;
    pub const HUBOP: u32 = 3;
    pub const ROR: u32 = 8;
    pub const JMPRET: u32 = 23;
    pub const AND: u32 = 24;
    pub const DJNZ: u32 = 57;
    pub const TJNZ: u32 = 58;
    pub const TJZ: u32 = 59;
    pub const WAITPEQ: u32 = 60;
    pub const WAITPNE: u32 = 61;
    pub const WAITCNT: u32 = 62;
    pub const WAITVID: u32 = 63;
}

pub const WRITE_Z: u32 = 1 << 25;
pub const WRITE_C: u32 = 1 << 24;
pub const WRITE_RESULT: u32 = 1 << 23;
pub const IMMEDIATE: u32 = 1 << 22;

/// Z in bit 0 and C in bit 1, which is how a condition's truth table is indexed.
#[derive(Clone, Copy, Default)]
pub struct Flags(u32);

impl Flags {
    #[inline]
    pub fn new(zero: bool, carry: bool) -> Self {
        Self(u32::from(zero) | u32::from(carry) << 1)
    }

    #[inline]
    pub(super) fn index(self) -> u32 {
        self.0
    }

    /// Takes Z from `new` if bit 0 of `written` is set, and C if bit 1 is.
    #[inline(always)]
    pub(super) fn merge(self, new: Self, written: u8) -> Self {
        Self(self.0 & !u32::from(written) | new.0 & u32::from(written))
    }

    #[inline]
    pub fn zero(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline]
    pub fn carry(self) -> bool {
        self.0 & 2 != 0
    }
}

#[derive(Clone, Copy, Default)]
pub struct Instruction(pub u32);

impl Instruction {
    #[inline]
    pub fn opcode(self) -> u32 {
        self.0 >> 26
    }

    #[inline]
    pub fn writes_result(self) -> bool {
        self.0 & WRITE_RESULT != 0
    }

    pub fn writes_zero(self) -> bool {
        self.0 & WRITE_Z != 0
    }

    pub fn writes_carry(self) -> bool {
        self.0 & WRITE_C != 0
    }

    /// A truth table over the flags.
    pub fn condition(self) -> usize {
        (self.0 >> 18 & 15) as usize
    }

    #[inline]
    pub fn is_immediate(self) -> bool {
        self.0 & IMMEDIATE != 0
    }

    /// Whether its source is one of the special registers after PAR, which may change by themselves.
    #[inline]
    pub(super) fn senses(self) -> bool {
        self.source() > super::register::PAR && !self.is_immediate()
    }

    #[inline]
    pub fn runs_with(self, flags: Flags) -> bool {
        self.0 >> 18 >> (flags.0 & 3) & 1 != 0
    }

    #[inline]
    pub fn destination(self) -> usize {
        (self.0 >> 9 & 0x1FF) as usize
    }

    #[inline]
    pub fn source(self) -> usize {
        (self.0 & 0x1FF) as usize
    }

    /// Takes from `new` the flags that the instruction is marked to write.
    #[inline]
    pub fn update(self, flags: &mut Flags, new: Flags) {
        if self.0 & WRITE_Z != 0 {
            flags.0 = flags.0 & 2 | new.0 & 1;
        }
        if self.0 & WRITE_C != 0 {
            flags.0 = flags.0 & 1 | new.0 & 2;
        }
    }
}
