//! Our firmware in the place of Sinclair's ROM, and a guard on the ways into it.
//!
//! The two agree only at the entry points. A program that comes in elsewhere would run other code
//! than it meant to, so it is stopped.

use std::sync::LazyLock;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::ROM_SIZE;
use crate::cpu::z80::Cpu;
use crate::firmware::SPECTRUM_ROM;
use crate::machines::Halt;
use crate::toolchain::Content;

macro_rules! from_rom {
    ($part:literal) => {
        concat!($part, " from a BASIC ROM, such as OpenSE")
    };
}

/// Where a tape's BASIC lies, which is what asks before any machine code has run.
const BASIC_START: u16 = 0x5CCB;

const BASIC: &str = from_rom!("more of BASIC");
const CALCULATOR: &str = from_rom!("the floating-point calculator");
const DISK: &str = "a disk interface or an Interface 1";
const PRINTER: &str = "a ZX Printer";

/// What Sinclair's ROM has from each of these addresses on.
const PARTS: [(u16, &str); 16] = [
    (0x0000, BASIC),
    (0x0028, CALCULATOR),
    (0x0030, BASIC),
    (0x0038, from_rom!("the inside of the keyboard's routines")),
    (0x03B5, from_rom!("BEEP, or the inside of the beeper's routine,")),
    (0x04C2, from_rom!("saving, or the inside of the tape's routines,")),
    (0x09F4, from_rom!("the inside of the screen's routines")),
    (0x0EAC, PRINTER),
    (0x0F2C, BASIC),
    (0x2320, from_rom!("CIRCLE or DRAW")),
    (0x24FB, BASIC),
    (0x2D4F, CALCULATOR),
    (0x386E, "code in the unused part of the ROM"),
    (0x3D00, DISK),
    (0x3E00, "code in the ROM's font"),
    (0x3FF8, "a Spectranet"),
];

/// The firmware's labels that end a run, and what each says is needed.
const NEEDS: [(&str, &str); 5] = [
    ("stop_for_basic", BASIC),
    ("stop_for_calculator", CALCULATOR),
    ("stop_for_disk", DISK),
    ("stop_for_printer", PRINTER),
    ("stop_for_tape", "a block that is not on the tape"),
];

#[derive(Clone, Copy)]
enum Place {
    Entry,
    /// An instruction that only the firmware itself may go to.
    Inner,
    Gap,
    End(Halt),
    Needs(&'static str),
}

static PLACES: LazyLock<Vec<Place>> = LazyLock::new(|| {
    let mut places = vec![Place::Gap; ROM_SIZE];
    for (extent, content) in &SPECTRUM_ROM.contents {
        if matches!(content, Content::Instruction(_)) {
            places[extent.start] = Place::Inner;
        }
    }
    let entries = SPECTRUM_ROM.symbols().filter(|(name, _)| name.starts_with("ROM_"));
    entries.for_each(|(_, entry)| places[usize::from(entry)] = Place::Entry);
    let ends = [("stop_at_end", Halt::Returned), ("stop_for_reset", Halt::AddressZero)];
    let ends = ends.map(|(label, halt)| (label, Place::End(halt)));
    for (label, place) in NEEDS.map(|(label, what)| (label, Place::Needs(what))).iter().chain(&ends)
    {
        places[usize::from(address(label))] = *place;
    }
    places
});

pub fn address(label: &str) -> u16 {
    SPECTRUM_ROM.symbol(label).expect("the firmware has this label")
}

pub fn is_entry(address: u16) -> bool {
    matches!(PLACES.get(usize::from(address)), Some(Place::Entry))
}

/// The firmware, with noise in its gaps, because games read the ROM for random numbers.
pub fn image() -> &'static [u8; ROM_SIZE] {
    static IMAGE: LazyLock<[u8; ROM_SIZE]> = LazyLock::new(|| {
        let mut image = [0; ROM_SIZE];
        Pcg32::seed_from_u64(0).fill(&mut image[..]);
        for (extent, _) in &SPECTRUM_ROM.contents {
            image[extent.clone()].copy_from_slice(&SPECTRUM_ROM.bytes()[extent.clone()]);
        }
        image
    });
    &IMAGE
}

#[derive(Clone)]
pub struct Guard {
    /// The program's last instruction to lead into the firmware.
    caller: u16,
    /// Where the firmware was last interrupted, and so where a program's handler may return to.
    interrupted: Option<u16>,
}

impl Default for Guard {
    fn default() -> Self {
        Self { caller: BASIC_START, interrupted: None }
    }
}

impl Guard {
    pub fn note_interrupt(&mut self, at: u16) {
        if usize::from(at) < ROM_SIZE {
            self.interrupted = Some(at);
        }
    }

    /// Why the run ends, if it does, now that the instruction at `from` has been run.
    #[inline]
    pub fn check(&mut self, from: u16, cpu: &Cpu) -> Option<Halt> {
        let place = *PLACES.get(usize::from(cpu.pc))?;
        if usize::from(from) >= ROM_SIZE {
            self.caller = from;
        }
        let is_own = usize::from(from) < ROM_SIZE || self.interrupted == Some(cpu.pc);
        match place {
            Place::Entry => None,
            Place::Inner if is_own => None,
            Place::End(halt) if is_own => Some(halt),
            Place::Needs(what) if is_own => Some(Halt::Needs { what, at: self.caller }),
            _ => Some(lacking(cpu.pc, self.caller)),
        }
    }

    /// The program's instruction that is, or led to, the one at this address.
    pub fn responsible_for(&self, address: u16) -> u16 {
        if usize::from(address) < ROM_SIZE { self.caller } else { address }
    }

    /// As [`Self::check`] for a snapshot, which may have been taken anywhere in Sinclair's ROM.
    pub fn enter(&mut self, at: u16) -> Option<Halt> {
        self.caller = at;
        (!matches!(PLACES.get(usize::from(at))?, Place::Entry)).then(|| lacking(at, at))
    }
}

fn lacking(wanted: u16, at: u16) -> Halt {
    let (_, what) = PARTS[PARTS.partition_point(|&(start, _)| start <= wanted) - 1];
    Halt::Needs { what, at }
}
