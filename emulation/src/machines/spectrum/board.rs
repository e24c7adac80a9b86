//! Everything on the Z80's buses.

use super::absent::Absent;
use super::attention::Attention;
use super::deck::Deck;
use super::display::Display;
use super::keyboard::Keyboard;
use super::rom_reads::RomReads;
use super::ula::{self, after_contention, is_contended};
use super::{CLOCK_HZ, ROM_SIZE};
use crate::machines::input::port_bits;
use crate::machines::speaker::Speaker;
use crate::machines::{Joystick, Memory};

/// The address bits that select each device, when low.
const ULA_SELECT: u16 = 0x01;
const KEMPSTON_SELECT: u16 = 0x20;

/// Bits of the ULA's port.
const BORDER: u8 = 0x07;
const MIC: u8 = 0x08;
const SPEAKER: u8 = 0x10;
const EAR: u8 = 0x40;
const UNUSED: u8 = 0xA0;

/// What the data bus holds when nothing drives it.
pub const PULLED_UP: u8 = 0xFF;

/// It starts with its memory, and is boxed as a whole, so that an access needs no other pointer.
#[derive(Clone)]
#[repr(C)]
pub struct Board {
    pub memory: Memory,
    /// T-states since the frame began. An instruction can take it a little past the end.
    pub time: u32,
    /// T-states from switching on to the start of the frame.
    pub frame_start: u64,
    /// When the CPU is next to be stopped, in the same terms.
    pub limit: u32,
    pub absent: Absent,
    pub attention: Attention,
    pub rom_reads: Option<RomReads>,
    pub display: Display,
    pub keyboard: Keyboard,
    pub deck: Option<Deck>,
    pub joystick: Joystick,
    speaker: Option<Speaker>,
    /// The last byte sent to the ULA.
    latch: u8,
}

impl Board {
    pub fn new(rom: &[u8; ROM_SIZE]) -> Box<Self> {
        let mut board = Box::new(Self {
            time: 0,
            frame_start: 0,
            limit: 0,
            memory: [0; _],
            absent: Absent::default(),
            attention: Attention::default(),
            rom_reads: None,
            display: Display::default(),
            keyboard: Keyboard::default(),
            deck: None,
            joystick: Joystick::default(),
            speaker: None,
            latch: 0,
        });
        board.memory[..ROM_SIZE].copy_from_slice(rom);
        board
    }

    pub fn cycles(&self) -> u64 {
        self.frame_start + u64::from(self.time)
    }

    pub fn end_frame(&mut self) {
        self.time -= ula::FRAME;
        self.frame_start += u64::from(ula::FRAME);
        self.display.end_frame();
        self.attention.end_frame();
        self.absent.end_frame(&self.memory);
    }

    pub fn listen(&mut self) {
        let speaker = Speaker::new(CLOCK_HZ, self.cycles(), self.speaker_level());
        self.speaker.get_or_insert(speaker);
    }

    pub fn take_sound(&mut self) -> Vec<f32> {
        let now = self.cycles();
        self.speaker.as_mut().map(|speaker| speaker.take(now)).unwrap_or_default()
    }

    /// MIC drives the same pin as the speaker's bit, but weakly.
    fn speaker_level(&self) -> f32 {
        let level = |bit, level| if self.latch & bit != 0 { level } else { 0.0 };
        level(SPEAKER, 0.46) + level(MIC, 0.04)
    }

    /// Internal T-states, with this address on the bus.
    fn idle(&mut self, address: u16, t_states: u8) {
        self.time = match is_contended(address) {
            true => ula::after_idling(self.time, t_states),
            false => self.time + u32::from(t_states),
        };
    }

    /// The start of a read below $8000.
    #[cold]
    #[inline(never)]
    pub fn read_low(&mut self, address: u16) -> u8 {
        if !is_contended(address) {
            return self.read_rom(address);
        }
        self.time = after_contention(self.time);
        self.attention.note_read(address);
        self.memory[usize::from(address)]
    }

    #[inline(never)]
    fn read_rom(&mut self, address: u16) -> u8 {
        let ours = self.memory[usize::from(address)];
        let Some(reads) = &mut self.rom_reads else { return ours };
        reads.read(address, ours).unwrap_or_else(|| {
            self.limit = 0;
            ours
        })
    }

    /// The start of a write below $8000.
    #[inline(never)]
    pub fn write_low(&mut self, address: u16, value: u8) {
        if is_contended(address) {
            self.time = after_contention(self.time);
            let replaced = std::mem::replace(&mut self.memory[usize::from(address)], value);
            if usize::from(address) < ula::SCREEN_END && replaced != value {
                self.display.note_write(self.time, address, replaced);
            }
        }
    }

    /// The last three T-states of a port's cycle. The ULA holds up its own port once, and mistakes
    /// any other in its 16K for memory, every T-state.
    fn finish_port_cycle(&mut self, port: u16) {
        if port & ULA_SELECT == 0 {
            self.time = after_contention(self.time) + 3;
        } else {
            self.idle(port, 3);
        }
    }

    fn read_ula(&mut self, rows: u8) -> u8 {
        let now = self.cycles();
        let tape = self.deck.as_mut().and_then(|deck| deck.read(now));
        let loading = self.deck.as_ref().is_some_and(Deck::is_playing);
        if loading {
            self.keyboard.let_go(now);
        }
        // A loader watches one row for BREAK, which does not make it ready for typing.
        let is_idle = loading || self.attention.overlooks(self.keyboard.is_typing());
        let keys = if is_idle { self.keyboard.held(rows) } else { self.keyboard.scan(now, rows) };
        // With no signal, an issue 3 board hears its own speaker bit.
        let ear = tape.unwrap_or(self.latch & SPEAKER != 0);
        !keys & !EAR | UNUSED | if ear { EAR } else { 0 }
    }

    #[inline(never)]
    pub fn input(&mut self, port: u16) -> u8 {
        self.idle(port, 1);
        self.finish_port_cycle(port);
        if port & ULA_SELECT == 0 {
            self.read_ula(!(port >> 8) as u8)
        } else if port & KEMPSTON_SELECT == 0 {
            let Joystick { up, down, left, right, fire } = self.joystick;
            port_bits([fire, up, down, left, right])
        } else {
            if self.absent.input(port) {
                self.limit = 0;
            }
            ula::fetching(self.time - 1).map_or(PULLED_UP, |address| self.memory[address])
        }
    }

    #[inline(never)]
    pub fn output(&mut self, port: u16, value: u8) {
        self.idle(port, 1);
        if port & ULA_SELECT == 0 {
            self.latch = value;
            self.display.set_border(self.time, value & BORDER);
            let (now, level) = (self.cycles(), self.speaker_level());
            if let Some(speaker) = &mut self.speaker {
                speaker.set(now, level);
            }
        } else if self.absent.output(port, value, &self.memory) {
            self.limit = 0;
        }
        self.finish_port_cycle(port);
    }
}
