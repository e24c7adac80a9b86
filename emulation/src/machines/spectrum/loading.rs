//! The ways of starting a Spectrum. With a ROM, commands are typed into its BASIC.

use std::sync::LazyLock;

use super::board::Board;
use super::deck::Deck;
use super::firmware;
use super::guard::Guard;
use super::keyboard::Keyboard;
use super::keys::Chord;
use super::{CLOCK_HZ, FRAME_CYCLES, ROM_SIZE, Snapshot, Spectrum};
use crate::cpu::z80::{Cpu, Previous};
use crate::machines::{Key, Machine, Stop};
use crate::toolchain::Program;
use crate::toolchain::tap::{self, Tap};

/// The system variable that holds the last address that BASIC may use.
const RAMTOP: u16 = 0x5CB2;
/// The system variable that points to the line being typed.
const E_LINE: u16 = 0x5C59;

/// Where SjASMPlus's snapshots have their stack, which leaves a program all the memory above.
const SNAPSHOT_RAMTOP: u16 = 0x5D5B;

/// How long a ROM may take to boot or to take a command, and a loader to ask for its next block.
const PATIENCE: u64 = 10 * CLOCK_HZ as u64;
/// Twice what it takes to fill all of memory from tape.
const LONGEST_TAPE: u64 = 900 * CLOCK_HZ as u64;

/// Why a Spectrum cannot start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum LoadError {
    #[error("the ROM has {0} bytes, but a 48K Spectrum's has {ROM_SIZE}")]
    RomSize(usize),
    #[error("the program starts at ${0:04X}, in the Spectrum's ROM; RAM starts at $4000")]
    InRom(u16),
    #[error("the program reaches ${0:X}, past the end of memory")]
    TooLarge(usize),
    #[error("the ROM does not start a BASIC that takes commands")]
    NoBasic,
    #[error("the tape has no header for BASIC or for code, so LOAD would find nothing on it")]
    NothingToLoad,
}

/// Sinclair's editor has a key for each keyword, and OpenSE's has them spelt out.
#[derive(Clone, Copy, PartialEq)]
enum Editor {
    Keywords,
    Letters,
}

impl Spectrum {
    /// A machine about to run `program` from its entry.
    ///
    /// It is as after `CLEAR` and `RANDOMIZE USR`. With a ROM, it can return to BASIC. With none,
    /// our firmware stands in, and returning ends the program.
    ///
    /// # Errors
    /// If the program is not all in RAM, or the ROM is unfit.
    pub fn new(program: &Program, rom: Option<&[u8]>) -> Result<Self, LoadError> {
        let (origin, entry) = (program.origin(), program.entry());
        let end = usize::from(origin) + program.bytes().len();
        if usize::from(origin.min(entry)) < ROM_SIZE {
            return Err(LoadError::InRom(origin.min(entry)));
        } else if end > 0x1_0000 {
            return Err(LoadError::TooLarge(end - 1));
        }
        let mut spectrum = match rom {
            Some(rom) => Self::calling_from_basic(program, rom)?,
            None => Self::calling_from_firmware(program),
        };
        if program.is_snapshot && !program.is_taped {
            (spectrum.cpu.iff1, spectrum.cpu.iff2) = (false, false);
        }
        for (start, bytes) in program.tape_parts() {
            spectrum.board.memory[start.into()..][..bytes.len()].copy_from_slice(bytes);
        }
        Ok(spectrum)
    }

    /// A machine that has booted, and waits at BASIC's prompt.
    ///
    /// # Errors
    /// If the ROM is not 16K.
    pub fn basic(rom: &[u8]) -> Result<Self, LoadError> {
        let mut spectrum = Self::switched_on(rom)?;
        // A ROM that never reads the keyboard can still be watched.
        _ = spectrum.finish_typing();
        Ok(spectrum)
    }

    /// A machine with a tape in its player and `LOAD ""` typed. See [`Self::play_tape`].
    ///
    /// # Errors
    /// If the ROM is unfit, or the tape holds no file.
    pub fn with_tape(tape: &Tap, rom: Option<&[u8]>) -> Result<Self, LoadError> {
        let tape = tape.self_starting().ok_or(LoadError::NothingToLoad)?;
        let mut spectrum = match rom {
            Some(rom) => {
                let (mut spectrum, editor) = Self::at_prompt(rom)?;
                spectrum.type_text(if editor == Editor::Keywords { "j\"\"" } else { "load \"\"" });
                spectrum.finish_typing()?;
                spectrum.type_text("\n");
                spectrum
            }
            None => Self { guard: Some(Guard::with_prompt()), ..Self::in_firmware("load_tape") },
        };
        spectrum.board.deck = Some(Deck::new(tape));
        Ok(spectrum)
    }

    /// A machine that goes on from a snapshot.
    ///
    /// # Errors
    /// If the ROM is not 16K.
    pub fn with_snapshot(snapshot: &Snapshot, rom: Option<&[u8]>) -> Result<Self, LoadError> {
        let mut spectrum = rom.map_or_else(|| Ok(Self::with_firmware()), Self::switched_on)?;
        spectrum.cpu = snapshot.cpu.clone();
        spectrum.board.memory[ROM_SIZE..].copy_from_slice(&snapshot.ram);
        let Self { cpu, board, .. } = &mut spectrum;
        spectrum.guard = rom.is_none().then(|| Guard::resuming(cpu, &board.memory));
        spectrum.board.display.border = snapshot.border;
        spectrum.board.time = snapshot.time;
        Ok(spectrum)
    }

    /// Runs until the tape has ended, and says whether it has. It gives up if the program halts, or
    /// leaves the next block waiting for ten seconds, or after 15 minutes; the rest still plays when
    /// it is wanted.
    pub fn play_tape(&mut self) -> bool {
        let (mut deadline, latest) = (self.cycles() + PATIENCE, self.cycles() + LONGEST_TAPE);
        loop {
            let now = self.cycles();
            let Some(deck) = &mut self.board.deck else { return true };
            deck.wind(now);
            if deck.has_ended() {
                return true;
            } else if deck.is_playing() {
                deadline = latest.min(now + PATIENCE);
            }
            if now >= deadline || self.run(now + FRAME_CYCLES, &[]) != Stop::Deadline {
                return false;
            }
        }
    }

    pub(crate) fn check_rom(rom: &[u8]) -> Result<&[u8; ROM_SIZE], LoadError> {
        rom.try_into().map_err(|_| LoadError::RomSize(rom.len()))
    }

    fn switched_on(rom: &[u8]) -> Result<Self, LoadError> {
        let mut board = Board::new(Self::check_rom(rom)?);
        board.keyboard = Keyboard::for_basic();
        Ok(Self { cpu: Cpu::default(), board, guard: None, ended: None })
    }

    fn with_firmware() -> Self {
        let (board, guard) = (Board::new(firmware::image()), Some(Guard::default()));
        Self { cpu: Cpu::default(), board, guard, ended: None }
    }

    /// A machine that our firmware has set up, about to run one of its routines.
    fn in_firmware(routine: &str) -> Self {
        static BOOTED: LazyLock<Spectrum> = LazyLock::new(|| {
            let mut spectrum = Spectrum::with_firmware();
            spectrum.cpu.pc = firmware::address("switch_on");
            spectrum.run(PATIENCE, &[firmware::address("switched_on")]);
            spectrum
        });
        let mut spectrum = BOOTED.clone();
        spectrum.cpu.pc = firmware::address(routine);
        spectrum
    }

    fn calling_from_firmware(program: &Program) -> Self {
        let mut caller = Self::in_firmware("run_code");
        let usual = u16::from_le_bytes([caller.peek(RAMTOP), caller.peek(RAMTOP + 1)]);
        let below =
            program.ramtop().map(|top| if program.is_snapshot { SNAPSHOT_RAMTOP } else { top });
        caller.cpu.set_hl(below.unwrap_or(usual));
        caller.cpu.set_bc(program.entry());
        caller.run(caller.cycles() + PATIENCE, &[program.entry()]);
        if program.is_snapshot {
            caller.open_lower_screen();
        }
        // The clock starts with the program, which has time to disable interrupts.
        let mut spectrum = Self { cpu: caller.cpu, ..Self::with_firmware() };
        spectrum.cpu.previous = Previous::Ei;
        spectrum.board.memory = caller.board.memory;
        spectrum.board.display.border = caller.board.display.border;
        spectrum
    }

    /// SjASMPlus's snapshots are as after a typed command, which prints at the foot of the screen.
    fn open_lower_screen(&mut self) {
        let before = self.cpu.clone();
        self.cpu.sp = before.sp.wrapping_sub(2);
        for (offset, byte) in (0..).zip(before.pc.to_le_bytes()) {
            self.poke(self.cpu.sp.wrapping_add(offset), byte);
        }
        (self.cpu.a, self.cpu.pc) = (0, firmware::address("ROM_CHAN_OPEN"));
        self.run(self.cycles() + PATIENCE, &[before.pc]);
        self.cpu = before;
    }

    fn calling_from_basic(program: &Program, rom: &[u8]) -> Result<Self, LoadError> {
        let (mut spectrum, editor) = Self::at_prompt(rom)?;
        if let Some(ramtop) = program.ramtop() {
            let clear = if editor == Editor::Keywords { "x" } else { "clear " };
            spectrum.type_text(&format!("{clear}{ramtop}:"));
        }
        if editor == Editor::Keywords {
            spectrum.type_text("t");
            spectrum.board.keyboard.push_chord(Chord::extend());
            spectrum.type_text("l");
        } else {
            spectrum.type_text("randomize usr ");
        }
        spectrum.type_text(&format!("{}\n", program.entry()));
        match spectrum.run(spectrum.cycles() + PATIENCE, &[program.entry()]) {
            Stop::Watched(_) => {
                // Enter is let up, or the program would take it for its own first key.
                spectrum.board.keyboard = Keyboard::for_basic();
                Ok(spectrum)
            }
            _ => Err(LoadError::NoBasic),
        }
    }

    /// Boots, and finds out which editor it is by what the J key gives.
    fn at_prompt(rom: &[u8]) -> Result<(Self, Editor), LoadError> {
        let spectrum = Self::basic(rom)?;
        let mut trial = spectrum.clone();
        trial.type_text("j");
        trial.finish_typing()?;
        let line = u16::from_le_bytes([trial.peek(E_LINE), trial.peek(E_LINE + 1)]);
        match trial.peek(line) {
            tap::token::LOAD => Ok((spectrum, Editor::Keywords)),
            b'j' | b'J' => Ok((spectrum, Editor::Letters)),
            _ => Err(LoadError::NoBasic),
        }
    }

    fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.type_key(Key::from(character)).expect("commands use only keys that exist");
        }
    }

    fn finish_typing(&mut self) -> Result<(), LoadError> {
        let deadline = self.cycles() + PATIENCE;
        while !self.board.keyboard.is_idle() {
            let now = self.cycles();
            if now >= deadline || self.run(now + FRAME_CYCLES, &[]) != Stop::Deadline {
                return Err(LoadError::NoBasic);
            }
        }
        Ok(())
    }
}
