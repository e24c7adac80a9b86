//! A Parallax Propeller (P8X32A) on a breadboard, with two red digits, five buttons and a speaker.
//!
//! On its bench it also has a serial terminal, televisions, VGA monitors and lamps.
//!
//! Modelled: eight cogs, the hub's rotation, locks, CNT, CLK, the pins, every mode of the counters
//! and the video generators. Spin runs on a native interpreter that is charged the ROM's time,
//! unless the user supplies the ROM.
//!
//! Not modelled: the PLLs' jitter and range, a video frame that Spin leaves without a WAITVID, and
//! the booter with its EEPROM.

mod bench;
mod board;
mod clock;
mod counter;
mod font;
mod hub;
mod image;
mod inspect;
mod memory;
mod outputs;
mod pins;
mod posts;
mod rom;
mod schedule;
mod spin;
mod substitutes;
mod supply;
mod surroundings;
mod symbols;
mod video;

use std::sync::Arc;

use super::{Halt, Key, Machine, NoSuchKey, Picture, Stop, Watches, tidy_rows};
use crate::cpu::cog::{Bus, Cog, HubOp, Size};
use board::{Board, button_pin};
use hub::{Hub, Order};
use image::Image;
pub use image::LoadError;
use memory::HubMemory;
use schedule::{COGS, NEVER, Schedule, entry};
use spin::Interpreter;
pub(crate) use spin::disassemble::disassemble as disassemble_bytecode;

/// The header's pointers lie where the first cog's interpreter looks for them, given this PAR.
const FIRST_PAR: u16 = 4;
/// How far a cog may run ahead in one turn. Its work is wasted if another then stops it.
const LONGEST_TURN: u64 = 8192;
/// How often a timed run looks at the clock's rate: every second, at the slowest oscillator's.
const LONGEST_SLICE: u64 = 20_000;

// With a tag of its own, it is quicker to match, which is done at every turn.
#[derive(Clone)]
#[repr(u8)]
enum Processor {
    Stopped,
    Assembly(Box<Cog<Hub>>),
    Spin(Interpreter),
}

impl Processor {
    fn registers(&self) -> Option<Vec<(&'static str, u32)>> {
        match self {
            Self::Stopped => None,
            Self::Assembly(cog) => Some(cog.registers()),
            Self::Spin(spin) => Some(spin.registers()),
        }
    }
}

/// The chip and its board.
#[derive(Clone)]
pub struct Propeller {
    cogs: [Processor; COGS],
    schedule: Schedule,
    hub: Hub,
    now: u64,
    /// The image to load again when the program resets the chip.
    image: Arc<Image>,
    has_real_rom: bool,
    /// The hub address that each cog was loaded from.
    origins: [u16; COGS],
    /// When each cog, as the inspector last stepped it, goes on with a hub instruction it has begun.
    hub_turns: [u64; COGS],
    /// Why it has been stopped, if it asked for what is not here.
    refusal: Option<Halt>,
}

impl Propeller {
    /// A chip that has just loaded `image`, a `.binary` or an `.eeprom`. With a dump of Parallax's
    /// `rom`, the interpreter in it runs in a cog in place of the built-in one.
    ///
    /// # Errors
    /// If the image is damaged, or the ROM is the wrong size.
    pub fn new(image: &[u8], rom: Option<&[u8]>) -> Result<Self, LoadError> {
        let image = Image::read(image)?;
        if let Some(rom) = rom.filter(|rom| rom.len() != rom::ROM_BYTES) {
            return Err(LoadError::RomSize(rom.len()));
        }
        let memory = HubMemory::new(&image.ram, rom.unwrap_or_else(|| &rom::BUILT_IN));
        let mut propeller = Self {
            cogs: [const { Processor::Stopped }; COGS],
            schedule: Schedule::idle(),
            hub: Hub::new(memory, image.clock),
            now: 0,
            image: Arc::new(image),
            has_real_rom: rom.is_some(),
            origins: [0; _],
            hub_turns: [NEVER; _],
            refusal: None,
        };
        propeller.boot(0);
        propeller.carry_out_orders();
        Ok(propeller)
    }

    /// The same machine, but with CNT having started from `count` rather than 0. This is the only
    /// chance that a Propeller has.
    #[must_use]
    pub fn with_count(mut self, count: u32) -> Self {
        self.hub.first_count = count;
        self
    }

    fn boot(&mut self, time: u64) {
        self.cogs.fill(Processor::Stopped);
        self.schedule = Schedule::idle();
        self.hub.reset(time, self.image.clock);
        self.hub.memory.load(&self.image.ram);
        self.hub.operate(time, HubOp::CogInit, hub::launch(0, rom::INTERPRETER, FIRST_PAR));
    }

    #[cold]
    fn carry_out_orders(&mut self) {
        while !self.hub.orders.is_empty() {
            let (time, order) = self.hub.orders.remove(0);
            self.now = time;
            match order {
                Order::Start { code, .. }
                    if code != rom::INTERPRETER
                        && usize::from(code) >= memory::RAM_BYTES
                        && !self.hub.lets_read(time, code) => {}
                Order::Start { cog, code, par } => {
                    self.origins[cog] = code;
                    self.cogs[cog] = if code == rom::INTERPRETER && !self.has_real_rom {
                        Processor::Spin(Interpreter::new(par))
                    } else {
                        Processor::Assembly(Box::new(Cog::new(code, par)))
                    };
                    self.schedule.change(cog, |_| time);
                }
                Order::Stop { cog } => {
                    self.cogs[cog] = Processor::Stopped;
                    self.schedule.change(cog, |_| NEVER);
                }
                Order::Wake { cog } => self.schedule.change(cog, |due| due.min(time)),
                Order::Reset => self.boot(time),
                Order::Refuse { cog, need } => self.refuse(cog, need),
            }
        }
    }

    fn take_turns(&mut self, deadline: u64, watches: &Watches) -> Stop {
        loop {
            let (cog, time) = self.schedule.first();
            let mut horizon = self.schedule.horizon().min(deadline);
            if !self.hub.posts.is_empty() && self.hub.any_awaited != 0 {
                let post = self.hub.posts.first();
                if post <= self.schedule.first_entry() && post < entry(0, deadline) {
                    self.hub.deliver_first();
                    self.carry_out_orders();
                    continue;
                }
                horizon = horizon.min(self.schedule.horizon_for(post));
            }
            if time >= deadline {
                self.hub.deliver(entry(0, deadline));
                if self.hub.running == 0 {
                    return Stop::Halted(Halt::Stopped);
                } else if time >= NEVER
                    && let Some(need) = self.unmet_need()
                {
                    return Stop::Halted(need);
                }
                self.now = self.now.max(deadline);
                return Stop::Deadline;
            }
            self.hub.cog = cog;
            (self.hub.horizon, self.hub.deadline) = (horizon, deadline);
            let later = match &mut self.cogs[cog] {
                Processor::Stopped => NEVER,
                Processor::Assembly(cog) => {
                    self.hub.open_posting(time);
                    cog.run(&mut self.hub, time, deadline.min(time + LONGEST_TURN))
                }
                Processor::Spin(spin) => {
                    let later = spin.run(&mut self.hub, time, watches);
                    if let Some(address) = spin.at_watch() {
                        self.schedule.defer_first(later);
                        self.now = later;
                        return Stop::Watched(address);
                    }
                    later
                }
            };
            self.schedule.defer_first(later);
            if !self.hub.orders.is_empty() {
                self.carry_out_orders();
            }
        }
    }

    fn alter_board(&mut self, alter: impl FnOnce(&mut Board)) {
        self.hub.pins.alter_board(self.now, alter);
        self.hub.wake(self.now, u32::MAX);
        self.carry_out_orders();
    }
}

impl Machine for Propeller {
    fn clock_hz(&self) -> u32 {
        self.hub.pins.board.clock_hz
    }

    fn cycles(&self) -> u64 {
        self.now
    }

    /// The `watched` addresses are those of bytecodes, in any cog of the built-in interpreter.
    fn run(&mut self, deadline: u64, watched: &[u16]) -> Stop {
        let (deadline, watches) = (deadline.min(NEVER), Watches::new(watched));
        loop {
            let offer = self.next_offer();
            let stop = self.take_turns(deadline.min(offer), &watches);
            self.hub.pins.advance(self.now);
            if stop != Stop::Deadline || offer >= deadline {
                return stop;
            }
            self.offer_key();
        }
    }

    /// A program may change its clock, so the time is not a fixed number of cycles.
    fn run_for(&mut self, seconds: f64) -> Stop {
        let end = self.hub.pins.board.seconds(self.now) + seconds;
        loop {
            let left = end - self.hub.pins.board.seconds(self.now);
            let cycles = (left * f64::from(self.clock_hz())).round() as u64;
            let stop = self.run(self.now + cycles.min(LONGEST_SLICE), &[]);
            if stop != Stop::Deadline || cycles <= LONGEST_SLICE {
                return stop;
            }
        }
    }

    fn type_key(&mut self, key: Key) -> Result<(), NoSuchKey> {
        let (now, mut outcome) = (self.now, Ok(()));
        self.alter_board(|board| outcome = board.type_key(now, key));
        outcome
    }

    fn hold_key(&mut self, key: Key, down: bool) {
        let now = self.now;
        self.alter_board(|board| board.hold_key(now, key, down));
    }

    fn is_key_down(&self, key: Key) -> bool {
        button_pin(key).is_some_and(|pin| self.hub.pins.board.buttons.down() & pin != 0)
    }

    fn keys_waiting(&self) -> usize {
        self.hub.pins.board.keys_waiting(self.now)
    }

    fn peek(&self, address: u16) -> u8 {
        self.hub.read(Size::Byte, address) as u8
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.hub.write(Size::Byte, address, value.into());
    }

    /// CNT, INA, a bit for each running cog, and the registers of the lowest of those.
    fn registers(&self) -> Vec<(&'static str, u32)> {
        let mut registers = vec![
            ("CNT", self.hub.count(self.now)),
            ("INA", self.hub.pins.levels(self.now)),
            ("COGS", self.hub.running.into()),
        ];
        registers.extend(self.cogs.iter().find_map(Processor::registers).unwrap_or_default());
        registers
    }

    fn text(&self) -> Option<Vec<String>> {
        let digits = || tidy_rows([self.hub.pins.board.text(self.now)]);
        let view = self.bench_view().filter(|view| view.is_untouched() || !view.is_breadboard());
        Some(view.map_or_else(digits, |view| view.text()))
    }

    fn pictures(&self) -> Vec<Picture> {
        let digits = || vec![self.hub.pins.board.picture(self.now)];
        let view = self.bench_view().filter(|view| !view.is_breadboard());
        view.map_or_else(digits, |view| view.pictures())
    }

    fn listen(&mut self) {
        self.hub.pins.board.listen(self.now);
    }

    fn take_sound(&mut self) -> Vec<f32> {
        self.hub.pins.board.take_sound(self.now)
    }
}
