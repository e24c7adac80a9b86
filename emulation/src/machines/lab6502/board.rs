//! What the CPU is wired to: memory, with two live bytes in the zero page.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::CLOCK_HZ;
use crate::cpu::mos6502::Bus;
use crate::machines::{Key, Memory, NoSuchKey, TapQueue};
use crate::toolchain::Program;

pub(super) const ROM_START: u16 = 0xFE00;
const RANDOM: u16 = 0x00FE;
const LAST_KEY: u16 = 0x00FF;
/// Some programs never clear the latch, and some read it several times for one key. For them a key
/// stays as long as a fast typist's would, 50 ms, before the next replaces it.
const HOLD_CYCLES: u64 = CLOCK_HZ as u64 / 20;

#[derive(Clone)]
pub(super) struct Board {
    pub memory: Box<Memory>,
    random: Pcg32,
    pub steered: Option<u8>,
    /// The queue in front of the one-byte key latch.
    pub keys: TapQueue<u8>,
    pub cycles: u64,
}

impl Board {
    pub fn new(seed: u64) -> Self {
        Self {
            memory: Box::new([0; 0x1_0000]),
            random: Pcg32::seed_from_u64(seed),
            steered: None,
            keys: TapQueue::default(),
            cycles: 0,
        }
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

    /// Changes a live byte as the program reads it. A key that lands only then cannot be wiped unseen.
    #[cold]
    #[inline(never)]
    fn refresh(&mut self, address: u16) {
        let (cell, keys) = (&mut self.memory[usize::from(address)], &mut self.keys);
        if address == RANDOM {
            *cell = self.steered.take().unwrap_or_else(|| self.random.random());
        } else if !keys.waiting().is_empty() {
            // A program that has cleared the latch is done with its key.
            keys.release(if *cell == 0 { u64::MAX } else { self.cycles });
            if keys.down().is_none() {
                *cell = keys.press(self.cycles + HOLD_CYCLES).unwrap_or(*cell);
            }
        }
    }
}

pub(super) fn key_code(key: Key) -> Result<u8, NoSuchKey> {
    Ok(match key {
        Key::Char(character @ ' '..='~') => character as u8,
        Key::Char(_) => return Err(NoSuchKey),
        Key::Enter => 0x0D,
        Key::Backspace => 0x08,
        Key::Up => 0x80,
        Key::Right => 0x81,
        Key::Down => 0x82,
        Key::Left => 0x83,
    })
}

impl Bus for Board {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycles += 1;
        if let RANDOM | LAST_KEY = address {
            self.refresh(address);
        }
        self.memory[usize::from(address)]
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.cycles += 1;
        self.store(address, value);
    }
}
