//! What the CPU is wired to: memory, with two live bytes in the zero page.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::keyboard::Keyboard;
use crate::cpu::mos6502::Bus;
use crate::machines::Memory;
use crate::toolchain::Program;

pub(super) const ROM_START: u16 = 0xFE00;
const RANDOM: u16 = 0x00FE;
const LAST_KEY: u16 = 0x00FF;

#[derive(Clone)]
pub(super) struct Board {
    memory: Box<Memory>,
    random: Pcg32,
    pub steered: Option<u8>,
    pub keyboard: Keyboard,
    pub cycles: u64,
}

impl Board {
    pub fn new(seed: u64) -> Self {
        Self {
            memory: Box::new([0; 0x1_0000]),
            random: Pcg32::seed_from_u64(seed),
            steered: None,
            keyboard: Keyboard::default(),
            cycles: 0,
        }
    }

    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    pub fn load(&mut self, program: &Program) {
        let bytes = program.bytes();
        self.memory[program.origin().into()..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn store(&mut self, address: u16, value: u8) {
        if address < ROM_START {
            self.memory[usize::from(address)] = value;
        }
    }

    pub fn reseed(&mut self, seed: u64) {
        self.random = Pcg32::seed_from_u64(seed);
    }
}

impl Bus for Board {
    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        self.cycles += 1;
        let cell = &mut self.memory[usize::from(address)];
        match address {
            RANDOM => *cell = self.steered.take().unwrap_or_else(|| self.random.random()),
            LAST_KEY => self.keyboard.offer(cell, self.cycles),
            _ => {}
        }
        *cell
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        self.cycles += 1;
        self.store(address, value);
    }
}
