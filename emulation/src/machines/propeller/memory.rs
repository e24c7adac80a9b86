//! Hub memory: 32K of RAM, then 32K of ROM.

use crate::cpu::cog::Size;
use crate::machines::Memory;

pub(super) const RAM_BYTES: usize = 0x8000;

#[derive(Clone)]
pub(super) struct HubMemory(Box<Memory>);

impl HubMemory {
    pub fn new(ram: &[u8], rom: &[u8]) -> Self {
        let mut memory = Self(Box::new([0; _]));
        memory.load(ram);
        memory.load_rom(rom);
        memory
    }

    pub fn load(&mut self, ram: &[u8]) {
        self.0[..RAM_BYTES].copy_from_slice(ram);
    }

    /// Replaces the start of the ROM, or all of it.
    pub fn load_rom(&mut self, rom: &[u8]) {
        self.0[RAM_BYTES..][..rom.len()].copy_from_slice(rom);
    }

    /// Words and longs ignore the low bits of their address.
    #[inline(always)]
    pub fn read(&self, size: Size, address: u16) -> u32 {
        let at = usize::from(address);
        match size {
            Size::Byte => self.0[at].into(),
            Size::Word => u16::from_le_bytes(self.0.as_chunks().0[at / 2]).into(),
            Size::Long => u32::from_le_bytes(self.0.as_chunks().0[at / 4]),
        }
    }

    #[inline(always)]
    pub fn write(&mut self, size: Size, address: u16, value: u32) {
        let at = usize::from(address);
        match size {
            _ if at >= RAM_BYTES => {}
            Size::Byte => self.0[at] = value as u8,
            Size::Word => self.0.as_chunks_mut().0[at / 2] = (value as u16).to_le_bytes(),
            Size::Long => self.0.as_chunks_mut().0[at / 4] = value.to_le_bytes(),
        }
    }
}
