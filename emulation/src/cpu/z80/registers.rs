//! Register pairs, and registers by the numbers that opcodes give them.

use super::{Bus, Cpu, Index, flag};

/// The register number that means the byte at HL, IX+d or IY+d.
pub(super) const MEMORY: u8 = 6;
/// The pair number of HL.
pub(super) const HL: u8 = 2;

macro_rules! pairs {
    ($($get:ident $set:ident $high:ident $low:ident,)*) => {$(
        #[doc = concat!("The pair ", stringify!($get), ".")]
        #[inline(always)]
        pub fn $get(&self) -> u16 {
            u16::from(self.$high) << 8 | u16::from(self.$low)
        }

        #[doc = concat!("Sets the pair ", stringify!($get), ".")]
        #[inline(always)]
        pub fn $set(&mut self, word: u16) {
            (self.$high, self.$low) = ((word >> 8) as u8, word as u8);
        }
    )*};
}

impl Cpu {
    pairs! {
        af set_af a f,
        bc set_bc b c,
        de set_de d e,
        hl set_hl h l,
    }

    /// The refresh register.
    #[inline(always)]
    pub fn r(&self) -> u8 {
        self.r_bit_7 | self.fetches & 0x7F
    }

    /// Sets the refresh register.
    #[inline(always)]
    pub fn set_r(&mut self, value: u8) {
        (self.r_bit_7, self.fetches) = (value & 0x80, value);
    }

    pub(crate) fn registers(&self) -> Vec<(&'static str, u32)> {
        let pointers = [("pc", self.pc), ("sp", self.sp), ("ix", self.ix), ("iy", self.iy)];
        let pairs = [("af", self.af()), ("bc", self.bc()), ("de", self.de()), ("hl", self.hl())];
        let alternates = ["af'", "bc'", "de'", "hl'"].into_iter().zip(self.alternates);
        let words = pointers.into_iter().chain(pairs).chain(alternates);
        let (iff1, iff2) = (self.iff1.into(), self.iff2.into());
        let bytes =
            [("i", self.i), ("r", self.r()), ("im", self.im), ("iff1", iff1), ("iff2", iff2)];
        let bytes = bytes.map(|(name, value)| (name, value.into()));
        words.map(|(name, value)| (name, value.into())).chain(bytes).collect()
    }

    /// BC, DE, HL or SP.
    #[inline(always)]
    pub(super) fn pair(&self, number: u8, index: Option<Index>) -> u16 {
        match (number, index) {
            (0, _) => self.bc(),
            (1, _) => self.de(),
            (HL, None) => self.hl(),
            (HL, Some(Index::Ix)) => self.ix,
            (HL, Some(Index::Iy)) => self.iy,
            _ => self.sp,
        }
    }

    #[inline(always)]
    pub(super) fn set_pair(&mut self, number: u8, index: Option<Index>, word: u16) {
        match (number, index) {
            (0, _) => self.set_bc(word),
            (1, _) => self.set_de(word),
            (HL, None) => self.set_hl(word),
            (HL, Some(Index::Ix)) => self.ix = word,
            (HL, Some(Index::Iy)) => self.iy = word,
            _ => self.sp = word,
        }
    }

    /// B, C, D, E, H, L or A. The number is never [`MEMORY`].
    #[inline(always)]
    pub(super) fn register(&self, number: u8, index: Option<Index>) -> u8 {
        match (number, index) {
            (0, _) => self.b,
            (1, _) => self.c,
            (2, _) => self.d,
            (3, _) => self.e,
            (4, None) => self.h,
            (5, None) => self.l,
            (4, _) => (self.pair(HL, index) >> 8) as u8,
            (5, _) => self.pair(HL, index) as u8,
            _ => self.a,
        }
    }

    /// What is sent to [`MEMORY`] goes nowhere.
    #[inline(always)]
    pub(super) fn set_register(&mut self, number: u8, index: Option<Index>, value: u8) {
        let word = u16::from(value);
        match (number, index) {
            (0, _) => self.b = value,
            (1, _) => self.c = value,
            (2, _) => self.d = value,
            (3, _) => self.e = value,
            (4, None) => self.h = value,
            (5, None) => self.l = value,
            (4, _) => self.set_pair(HL, index, self.pair(HL, index) & 0x00FF | word << 8),
            (5, _) => self.set_pair(HL, index, self.pair(HL, index) & 0xFF00 | word),
            (MEMORY, _) => {}
            _ => self.a = value,
        }
    }

    /// Reads a displacement, and adds it to an index register.
    #[inline(always)]
    pub(super) fn displace(&mut self, bus: &mut impl Bus, index: Index) -> u16 {
        let displacement = self.operand(bus) as i8;
        self.wz = self.pair(HL, Some(index)).wrapping_add_signed(displacement.into());
        self.wz
    }

    /// The address that [`MEMORY`] means.
    #[inline(always)]
    pub(super) fn address(&mut self, bus: &mut impl Bus, index: Option<Index>) -> u16 {
        let Some(index) = index else { return self.hl() };
        let address = self.displace(bus, index);
        self.idle_on_operand(bus, 5);
        address
    }

    /// A register, or the byte that [`MEMORY`] means.
    #[inline(always)]
    pub(super) fn source(&mut self, bus: &mut impl Bus, number: u8, index: Option<Index>) -> u8 {
        if number != MEMORY {
            return self.register(number, index);
        }
        let address = self.address(bus, index);
        bus.read(address)
    }

    /// NZ, Z, NC, C, PO, PE, P or M.
    #[inline(always)]
    pub(super) fn condition(&self, number: u8) -> bool {
        let mask = match number >> 1 {
            0 => flag::Z,
            1 => flag::C,
            2 => flag::P,
            _ => flag::S,
        };
        (self.f & mask != 0) == (number & 1 != 0)
    }

    /// EXX.
    #[inline(always)]
    pub(super) fn exchange_pairs(&mut self) {
        let [af, bc, de, hl] = self.alternates;
        self.alternates = [af, self.bc(), self.de(), self.hl()];
        self.set_bc(bc);
        self.set_de(de);
        self.set_hl(hl);
    }
}
