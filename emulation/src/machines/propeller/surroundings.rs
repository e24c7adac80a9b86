//! The chip on its bench: what the instruments show, when a key is sent, and what is missing.

use std::sync::LazyLock;

use super::bench::{Attention, RX, View};
use super::board::BUTTONS;
use super::schedule::{COGS, NEVER};
use super::{Propeller, rom};
use crate::machines::Halt;
use crate::machines::probe::Probe;

/// A WAITCNT of this part of a second or more is sleep, rather than the timing of a bit.
const SHORTEST_SLEEPS_A_SECOND: u32 = 250;

static SIGNALS: LazyLock<[String; 32]> = LazyLock::new(|| {
    std::array::from_fn(|pin| format!("a signal on P{pin}, where no device is attached"))
});

impl Propeller {
    /// The same machine with a serial terminal on pins 30 and 31, a television or a VGA monitor
    /// wherever the program makes video, and lamps on the other pins. Its pictures and text are
    /// those of whichever the program uses, or the digits if it keeps to the breadboard. Our ROM's
    /// font gains its symbols, and Spin reaches its variables in the clocks that the ROM's would.
    #[must_use]
    pub fn on_bench(mut self) -> Self {
        if !self.has_real_rom {
            self.hub.memory.load_rom(&rom::COMPLETE_FONT);
        }
        self.hub.times_variables = true;
        self.alter_board(|board| board.bench = Some(Box::default()));
        self
    }

    pub(super) fn bench_view(&self) -> Option<View<'_>> {
        let board = &self.hub.pins.board;
        let bench = board.bench.as_ref()?;
        // Time stands still once the program has ended, but its last character would still arrive.
        let has_ended = self.hub.running == 0 || self.unmet_need().is_some();
        let seconds = if has_ended { f64::INFINITY } else { board.seconds(self.now) };
        Some(View::new(bench, self.hub.pins.readings(self.now, seconds)))
    }

    /// What the program lacks, if all its cogs wait for ever and one waits on an empty pin.
    pub(super) fn unmet_need(&self) -> Option<Halt> {
        if self.refusal.is_some() {
            return self.refusal;
        }
        let pins = &self.hub.pins;
        let is_stuck = self.schedule.first().1 >= NEVER && pins.is_still();
        if pins.board.bench.is_none() || !is_stuck || self.hub.any_awaited & (BUTTONS | RX) != 0 {
            return None;
        }
        let inputs = !pins.outputs;
        let cog = (0..COGS).find(|&cog| self.hub.awaited[cog] & inputs != 0)?;
        let pin = (self.hub.awaited[cog] & inputs).trailing_zeros() as usize;
        // The cog is past the start of the instruction that it waits in.
        let length = if let super::Processor::Spin(_) = self.cogs[cog] { 1 } else { 4 };
        Some(Halt::Needs { what: &SIGNALS[pin], at: (self.pc(cog) as u16).wrapping_sub(length) })
    }

    pub(super) fn next_offer(&self) -> u64 {
        let can_listen = self.schedule.first().1 < NEVER || self.hub.any_awaited & RX != 0;
        let bench = self.hub.pins.board.bench.as_ref().filter(|_| can_listen);
        bench.map_or(NEVER, |bench| bench.next_offer())
    }

    pub(super) fn offer_key(&mut self) {
        let (now, main, awaited) = (self.now, self.main_core(), self.hub.any_awaited);
        let board = &mut self.hub.pins.board;
        let (seconds, clock_hz) = (board.seconds(now), board.clock_hz);
        let wakes = self.schedule.due(main);
        let sleeps = now + u64::from(clock_hz / SHORTEST_SLEEPS_A_SECOND)..NEVER;
        let program = Attention { awaited, is_asleep: sleeps.contains(&wakes) };
        if board
            .bench
            .as_mut()
            .is_some_and(|bench| bench.offer_key(now, seconds, clock_hz, program))
        {
            self.alter_board(|_| {});
        }
    }
}
