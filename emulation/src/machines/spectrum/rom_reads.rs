//! Watches for a program that reads our firmware or OpenSE as data, and would have found other bytes in
//! Sinclair's ROM.

use std::ops::Range;
use std::sync::LazyLock;

use super::{ROM_SIZE, firmware};
use crate::cpu::z80::Cpu;
use crate::firmware::SPECTRUM_ROM;
use crate::machines::{Halt, Memory};
use crate::toolchain::Content;

/// Where our bytes mean what Sinclair's do: the keywords and the keys' main codes, and the $FFs.
const COMPATIBLE: [Range<u16>; 2] = [0x0095..0x022C, 0x386E..FONT];
/// Any ROM has one here, up to its end.
const FONT: u16 = 0x3D00;
/// Sinclair's first byte. Games put a JR at $FFFF as their interrupt's handler, and it takes this as
/// its displacement, to $FFF4.
const FIRST_BYTE: (u16, u8) = (0x0000, 0xF3);
/// The page of KEYBOARD, in the interrupt's call to it. A 128K's ROM has another, so programs tell
/// the two models' timings apart by it.
const MODEL_BYTE: (u16, u8) = (0x004C, 0x02);

/// BASIC's way to its report, where Sinclair's ROM waits for an interrupt first.
const MAIN_4: u16 = 0x1303;

/// Where every interrupt in mode 1 starts.
const MASK_INT: u16 = 0x0038;
/// Where a waiting Spectrum is most often found, and OpenSE has Sinclair's instructions in their
/// places: WAIT-KEY, and PAUSE.
const SHARED_LOOPS: [Range<u16>; 2] = [0x15D4..0x1601, 0x1F3D..0x1F54];

/// RETs in Sinclair's ROM, which programs call to do nothing, or to find out where they are.
const RETURNS: [u16; 2] = [0x0052, 0x007C];
const RET: u8 = 0xC9;

/// The window has no `--rom`, so the need itself names the way on.
macro_rules! with_advice {
    ($need:literal) => {
        concat!($need, " (set FLIPSIDE_SPECTRUM_ROM to a ROM file)")
    };
}

/// The tables that programs are known to read, and what to call the rest.
const TABLES: [(Range<u16>, &str); 4] = [
    (0x022C..0x028E, with_advice!("the key tables in Sinclair's ROM")),
    (0x046E..0x04AA, with_advice!("the semitones in Sinclair's ROM")),
    (0x09A1..0x09F4, with_advice!("the tape's messages in Sinclair's ROM")),
    (0x1391..0x1555, with_advice!("BASIC's reports in Sinclair's ROM")),
];
const OTHER: &str = with_advice!("Sinclair's ROM as data");
const A_RETURN: &str = with_advice!("a RET in Sinclair's ROM");
const SNAPSHOTS_OWN: &str = with_advice!("its snapshot's own ROM");

/// Whether each address holds one of the firmware's own tables or messages.
static IS_DATA: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let mut is_data = vec![false; ROM_SIZE];
    for (extent, content) in &SPECTRUM_ROM.contents {
        is_data[extent.clone()].fill(!matches!(content, Content::Instruction(_)));
    }
    is_data
});

/// The firmware's instructions that read at an address that a program gave.
static READS_FOR_PROGRAMS: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let labels = SPECTRUM_ROM.symbols().filter(|(name, _)| name.starts_with("read_for_"));
    labels.map(|(_, address)| address).collect()
});

#[derive(Clone, Default)]
pub struct RomReads {
    /// Whether the ROM is OpenSE, of which we know only that it is not Sinclair's.
    is_stand_in: bool,
    /// The address of the ROM's instruction that is running, if one is.
    pub running: Option<u16>,
    /// What the latest instruction read, that it would not have found in Sinclair's ROM.
    misread: Option<u16>,
    /// The address that a snapshot's interrupt will return to, and SP once it has.
    interrupted: Option<(u16, u16)>,
}

impl RomReads {
    pub fn of_stand_in() -> Self {
        Self { is_stand_in: true, ..Self::default() }
    }

    /// The byte for a read of the ROM, which holds `ours`. `None` if there is no right one, and then
    /// [`Self::take_need`] has to follow the instruction.
    pub fn read(&mut self, address: u16, ours: u8) -> Option<u8> {
        let is_own = self.running.is_some_and(|instruction| {
            self.is_stand_in
                || !READS_FOR_PROGRAMS.contains(&instruction)
                || IS_DATA[usize::from(address)]
        });
        if is_own || address >= FONT {
            return Some(ours);
        } else if COMPATIBLE.iter().any(|range| range.contains(&address)) {
            return Some(firmware::image()[usize::from(address)]);
        } else if let Some(known) = [FIRST_BYTE, MODEL_BYTE].iter().find(|it| it.0 == address) {
            return Some(known.1);
        }
        self.misread = Some(address);
        None
    }

    /// A byte that goes straight back into the ROM is lost, as in an LDIR that only passes time.
    pub fn note_write(&mut self) {
        self.misread = None;
    }

    /// Why a snapshot cannot start on a stand-in, if so. It may have been taken amid one of its own
    /// ROM's routines, or just as an interrupt had left one.
    pub fn resume(&mut self, cpu: &Cpu, memory: &Memory) -> Option<Halt> {
        if !self.is_stand_in {
            return None;
        }
        if !cpu.iff1 && (cpu.pc == MASK_INT || cpu.im == 2) {
            let top = [0, 1].map(|offset| memory[usize::from(cpu.sp.wrapping_add(offset))]);
            self.interrupted = Some((u16::from_le_bytes(top), cpu.sp.wrapping_add(2)));
        }
        need_to_resume_at(cpu.pc)
    }

    /// As [`Self::resume`], once that interrupt has returned.
    pub fn check_return(&mut self, cpu: &Cpu) -> Option<Halt> {
        let (address, _) = self.interrupted.take_if(|(_, sp)| cpu.sp >= *sp)?;
        need_to_resume_at(address).filter(|_| cpu.pc == address)
    }

    /// Why the program cannot go on, if its instruction at `at` led to a RET that the stand-in lacks.
    pub fn check_call(&self, at: u16, cpu: &Cpu, memory: &Memory) -> Option<Halt> {
        let is_lacking = RETURNS.contains(&cpu.pc) && memory[usize::from(cpu.pc)] != RET;
        (is_lacking && usize::from(at) >= ROM_SIZE).then_some(Halt::Needs { what: A_RETURN, at })
    }

    /// Whether the program has come back to BASIC with interrupts disabled, as SjASMPlus's snapshots
    /// do. Sinclair's ROM then halts for good, where OpenSE would print over the lower screen.
    pub fn has_returned_for_good(&self, cpu: &Cpu) -> bool {
        self.is_stand_in && cpu.pc == MAIN_4 && !cpu.iff1
    }

    /// Why the program cannot go on, if so. Its last instruction was at `at`.
    pub fn take_need(&mut self, at: u16, memory: &Memory) -> Option<Halt> {
        let address = self.misread.take().filter(|_| !only_counts(at, memory))?;
        let table = TABLES.iter().find(|(range, _)| range.contains(&address));
        Some(Halt::Needs { what: table.map_or(OTHER, |(_, what)| what), at })
    }
}

fn need_to_resume_at(at: u16) -> Option<Halt> {
    let is_shared = firmware::is_entry(at) || SHARED_LOOPS.iter().any(|range| range.contains(&at));
    (usize::from(at) < ROM_SIZE && !is_shared).then_some(Halt::Needs { what: SNAPSHOTS_OWN, at })
}

/// CPI and CPD with a JP on parity are the quickest 16-bit loop, whatever HL points at. The byte
/// matters only if sign or zero is tested where that jump leads.
fn only_counts(at: u16, memory: &Memory) -> bool {
    let code =
        |start: u16| [0, 1, 2, 3, 4, 5].map(|it| memory[usize::from(start.wrapping_add(it))]);
    let [0xED, 0xA1 | 0xA9, 0xE2 | 0xEA, low, high, next] = code(at) else { return false };
    // JR, and then RET, JP and CALL, on Z, NZ, P or M.
    let tests_byte = |opcode: u8| {
        matches!(opcode, 0x20 | 0x28)
            || matches!(opcode & !0x08, 0xC0 | 0xC2 | 0xC4 | 0xF0 | 0xF2 | 0xF4)
    };
    !tests_byte(next) && !tests_byte(code(u16::from_le_bytes([low, high]))[0])
}
