//! The keys that a player has on a machine whose game runs by the clock.

use std::collections::VecDeque;

use flipside_emulation::machines::{Key, Stroke};

#[derive(Default)]
pub struct Hands {
    held: Vec<Key>,
    /// Presses that no tick has seen. At a slow pace a tap can fall between two.
    taps: VecDeque<Key>,
}

impl Hands {
    pub fn strike(&mut self, stroke: Stroke) {
        match stroke {
            Stroke::Type(key) => self.taps.push_back(key),
            Stroke::Down(key) => {
                self.taps.push_back(key);
                self.held.push(key);
            }
            Stroke::Up(key) => self.held.retain(|&held| held != key),
        }
    }

    /// The key that the next tick is to see.
    pub fn key(&self) -> Option<Key> {
        self.taps.front().or(self.held.last()).copied()
    }

    pub fn pass_tick(&mut self) {
        self.taps.pop_front();
    }
}
