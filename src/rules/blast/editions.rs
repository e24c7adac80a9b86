//! The two M2000 programs, and where each keeps the game's five numbers.

use flipside_emulation::machines::m2000::M2000;
use flipside_emulation::toolchain::m2000;

use crate::prelude::*;

pub static ORIGINAL: Fingerprint = Fingerprint {
    language: Language::M2000,
    text_hash: "bfa3404d0bab010a41a7f2eb59be12ba847c5fbc2486e4c86a9db0739ff1a99c",
    form_hash: "10358d636a6a767739395c8c129ee105246e85d048232611f15b234f5ac9524a",
    form: Form::Tokens {
        tokenise: m2000::tokens,
        mistakes: |listing| m2000::compile(listing).err(),
        difference: "its statements are not all the author's",
    },
    names: &["move_up", "mykey", "display_frame", "new_score", "game_loop"],
    describe: |_, tokens| format!("an M2000 program of {tokens} tokens"),
};
pub const HOUSE_VARIABLES: [&str; 5] = ["player", "enemy", "score", "frame", "timer"];

/// The player, the enemy, the score, the frame and the timer.
pub type Numbers = [i32; 5];

/// Where a program keeps its [`Numbers`] between passes.
#[derive(Clone, Copy)]
pub enum NumberStore {
    Variables,
    Stack,
}

impl NumberStore {
    pub fn read(self, machine: &M2000) -> Option<Numbers> {
        self.read_exactly(machine).map(|numbers| numbers.map(|number| number as i32))
    }

    pub fn read_exactly(self, machine: &M2000) -> Option<[f64; 5]> {
        let numbers: Vec<_> = match self {
            Self::Variables => {
                HOUSE_VARIABLES.iter().filter_map(|name| machine.variable(name)).collect()
            }
            Self::Stack => machine.stack_numbers(),
        };
        numbers.first_chunk().copied()
    }

    pub fn write(self, machine: &mut M2000, numbers: Numbers) {
        let numbers = numbers.map(f64::from);
        // A program that lacks them shows it when the positions are compared.
        _ = match self {
            Self::Variables => (HOUSE_VARIABLES.iter().zip(numbers))
                .try_for_each(|(name, number)| machine.set_variable(name, number)),
            Self::Stack => machine.set_stack_numbers(&numbers),
        };
    }
}
