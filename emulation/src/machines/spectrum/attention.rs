//! Whether a program wants the keys that our firmware's interrupt scans for.
//!
//! The interrupt scans in every frame. If the typist took that for the program's own doing, keys
//! would be typed while it was busy, and lost.

use crate::cpu::z80::Cpu;

const INTERRUPT: u16 = 0x0038;
/// The system variables that the interrupt leaves keys in.
const KSTATE: u16 = 0x5C00;
const LAST_K: u16 = 0x5C08;
const FLAGS: u16 = 0x5C3B;
/// For how long a look at one of them counts.
const FRAMES: u8 = 3;

#[derive(Clone, Default)]
pub struct Attention {
    in_firmware: bool,
    in_interrupt: bool,
    frames_left: u8,
    /// Whether the last scan that counted was the interrupt's.
    has_key: bool,
}

impl Attention {
    /// Notes where the CPU is. In the firmware, that has to be before every instruction.
    #[inline]
    pub fn follow(&mut self, cpu: &Cpu, in_firmware: bool) {
        self.in_firmware = in_firmware;
        self.in_interrupt = in_firmware && (cpu.pc == INTERRUPT || self.in_interrupt && !cpu.iff1);
    }

    /// The firmware reads LAST K only when it is asked for a key.
    #[inline]
    pub fn note_read(&mut self, address: u16) {
        match address {
            _ if address > FLAGS => {}
            LAST_K => self.frames_left = FRAMES,
            KSTATE..LAST_K | FLAGS if !self.in_firmware => self.frames_left = FRAMES,
            _ => {}
        }
    }

    pub fn end_frame(&mut self) {
        self.frames_left = self.frames_left.saturating_sub(1);
    }

    /// Whether the typist should overlook a scan that is made now. A key that the interrupt has
    /// begun to take is seen through, or it would stay down and repeat.
    pub fn overlooks(&mut self, is_typing: bool) -> bool {
        self.has_key = self.in_interrupt && (self.frames_left > 0 || self.has_key && is_typing);
        self.in_interrupt && !self.has_key
    }
}
