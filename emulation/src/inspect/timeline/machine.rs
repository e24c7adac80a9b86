//! A timeline passes for its machine, so that it sees the keys on their way in.

use super::{Input, Timeline};
use crate::machines::probe::Probe;
use crate::machines::{Halt, Inspectable, Key, Machine, NoSuchKey, Picture, Stop};
use crate::toolchain::Diagnostic;

impl Inspectable for Timeline {
    fn boxed(&self) -> Box<dyn Machine> {
        self.now.machine.boxed()
    }

    fn probe(&self) -> &dyn Probe {
        self.now.machine.probe()
    }

    fn probe_mut(&mut self) -> &mut dyn Probe {
        self.now.machine.probe_mut()
    }
}

impl Machine for Timeline {
    fn clock_hz(&self) -> u32 {
        self.now.machine.clock_hz()
    }

    fn cycles(&self) -> u64 {
        self.now.machine.cycles()
    }

    /// Running by hand goes past input that a step back left ahead, which then comes late.
    fn run(&mut self, deadline: u64, watched: &[u16]) -> Stop {
        self.now.machine.run(deadline, watched)
    }

    fn type_key(&mut self, key: Key) -> Result<(), NoSuchKey> {
        self.now.machine.type_key(key).inspect(|()| self.note(Input::Type(key)))
    }

    fn hold_key(&mut self, key: Key, down: bool) {
        self.give(Input::Hold(key, down));
    }

    fn is_key_down(&self, key: Key) -> bool {
        self.now.machine.is_key_down(key)
    }

    fn keys_waiting(&self) -> usize {
        self.now.machine.keys_waiting()
    }

    fn peek(&self, address: u16) -> u8 {
        self.now.machine.peek(address)
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.give(Input::Poke(address, value));
    }

    fn registers(&self) -> Vec<(&'static str, u32)> {
        self.now.machine.registers()
    }

    fn text(&self) -> Option<Vec<String>> {
        self.now.machine.text()
    }

    fn pictures(&self) -> Vec<Picture> {
        self.now.machine.pictures()
    }

    fn failure(&self) -> Option<&Diagnostic> {
        self.now.machine.failure()
    }

    fn gone_without(&self) -> Option<Halt> {
        self.now.machine.gone_without()
    }

    fn listen(&mut self) {
        self.is_listening = true;
        self.now.machine.listen();
    }

    fn take_sound(&mut self) -> Vec<f32> {
        self.now.machine.take_sound()
    }
}
