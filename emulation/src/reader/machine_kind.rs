//! The table of machines. A new one has a row here, and is switched on in `Built::switch_on`.

use std::fmt;

use clap::ValueEnum;

use crate::machines::probe::Processor;
use crate::machines::{Key, atari800, lab6502};

/// A machine, by name. It displays as the command line spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum MachineKind {
    /// The SPO600 6502 lab machine
    Lab6502,
    /// The Atari 800
    Atari800,
    /// The Parallax Propeller on its breadboard
    Propeller,
    /// The ZX Spectrum 48K
    Spectrum,
    /// The M2000 console
    M2000,
}

impl fmt::Display for MachineKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// A machine's row in the table.
pub struct MachineInfo {
    /// The machine's name, as it is shown to a user.
    pub name: &'static str,
    /// What runs first when the machine is switched on.
    pub processor: Processor,
    /// Where code goes that does not say where it belongs.
    pub origin: u16,
    /// Whether the machine makes any sound.
    pub has_sound: bool,
    /// Whether a user's ROM can take the place of ours.
    pub takes_rom: bool,
    /// Whether the real machine has a clock. Programs for one without count on some pace or other.
    pub has_true_clock: bool,
    /// Whether typing a key works the same switch as holding it, so that doing both is two presses.
    pub typing_holds_keys: bool,
    /// Whether the machine's programs expect capital letters.
    pub prefers_capitals: bool,
    /// Whether its displays come and go with what a program uses. Their pixels are then square.
    pub displays_vary: bool,
    /// The keys that type nothing and can only be held, each with its legend.
    pub console_keys: &'static [(&'static str, Key)],
}

impl MachineKind {
    /// Every machine, in the order that menus list them.
    pub const ALL: [Self; 5] =
        [Self::Lab6502, Self::Atari800, Self::Propeller, Self::Spectrum, Self::M2000];

    /// The machine's row in the table.
    pub const fn info(self) -> &'static MachineInfo {
        match self {
            Self::Lab6502 => &MachineInfo {
                name: "6502 lab machine",
                processor: Processor::Mos6502,
                origin: lab6502::START,
                has_sound: false,
                takes_rom: false,
                has_true_clock: false,
                typing_holds_keys: false,
                prefers_capitals: false,
                displays_vary: false,
                console_keys: &[],
            },
            Self::Atari800 => &MachineInfo {
                name: "Atari 800",
                processor: Processor::Mos6502,
                origin: atari800::ORIGIN,
                has_sound: true,
                takes_rom: true,
                has_true_clock: true,
                typing_holds_keys: false,
                prefers_capitals: true,
                displays_vary: false,
                console_keys: &[
                    ("Start", atari800::CONSOLE_KEYS[0]),
                    ("Select", atari800::CONSOLE_KEYS[1]),
                    ("Option", atari800::CONSOLE_KEYS[2]),
                ],
            },
            Self::Propeller => &MachineInfo {
                name: "Parallax Propeller",
                processor: Processor::Spin,
                origin: 0,
                has_sound: true,
                takes_rom: true,
                has_true_clock: true,
                typing_holds_keys: true,
                prefers_capitals: false,
                displays_vary: true,
                console_keys: &[],
            },
            Self::Spectrum => &MachineInfo {
                name: "ZX Spectrum 48K",
                processor: Processor::Z80,
                // The lowest address that the ULA never holds up.
                origin: 0x8000,
                has_sound: true,
                takes_rom: true,
                has_true_clock: true,
                typing_holds_keys: true,
                prefers_capitals: false,
                displays_vary: false,
                console_keys: &[],
            },
            Self::M2000 => &MachineInfo {
                name: "M2000 console",
                processor: Processor::M2000,
                origin: 0,
                has_sound: false,
                takes_rom: false,
                has_true_clock: true,
                typing_holds_keys: false,
                prefers_capitals: false,
                displays_vary: false,
                console_keys: &[],
            },
        }
    }
}
