//! Notices a program asking for what an 800 with nothing plugged in does not have.
//!
//! On the real machine it would go wrong in silence. Here it stops, and says what it wanted.

use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;
use std::sync::Arc;

use super::Atari800;
use super::board::{Board, RAM_END};
use crate::firmware::{ATARI_OS, HOST_DRIVER};
use crate::machines::{Halt, Memory};

pub(super) const XL_RAM: &str = "the RAM under the OS of an XL or XE";
pub(super) const XL_FONT: &str = "the international character set of an XL or XE";
pub(super) const VBXE: &str = "a VBXE video board";
const XE_BANKS: &str = "the banked memory of a 130XE or an expanded XL";
const XL_OS: &str = "the OS of an XL or XE";
const XL_MODES: &str = "graphics modes 12 to 15, from the OS of an XL or XE";
const INNER_ROUTINE: &str =
    "a routine inside Atari's own OS ROM, which ours has only by its vector";
const DISK: &str = "a disk drive";
const DOS: &str = "a disk drive and a DOS, for a file on D:";
const SERIAL_DEVICE: &str = "a device on the serial bus";

const HANDLER_TABLES: Range<u16> = 0xE400..0xE450;
const JUMP_VECTORS: Range<u16> = 0xE450..0xE480;
const XL_JUMP_VECTORS: Range<u16> = 0xE480..0xE490;
const XL_ROM: Range<u16> = RAM_END..0xD000;
const MATH_PACKAGE: Range<u16> = 0xD800..0xE000;
const SCREEN_OPEN: u16 = 0xE410;
const DSKINV: u16 = 0xE453;
const CIOV: u16 = 0xE456;
const SIOV: u16 = 0xE459;
const IRQ_VECTOR: u16 = 0xFFFE;

const DOSVEC: u16 = 0x000A;
const ICAX2Z: u16 = 0x002B;
const RAM_VECTORS: Range<u16> = 0x0200..0x0238;
const VBREAK: u16 = 0x0206;
const VIMIRQ: u16 = 0x0216;
const DDEVIC: u16 = 0x0300;
const HATABS: Range<u16> = 0x031A..0x033E;
const ICHID: u16 = 0x0340;
const ICCOM: u16 = 0x0342;
const ICBAL: u16 = 0x0344;
const ICAX2: u16 = 0x034B;
const OPEN: u8 = 3;
/// This command and those above it open a closed IOCB for themselves.
const STATUS: u8 = 13;

const JSR: u8 = 0x20;
const JMP: u8 = 0x4C;
const BREAK_FLAG: u8 = 0x10;

/// What an XL or XE would make of the writes to PORTB, which here only reads two joysticks.
#[derive(Clone, Default)]
pub(super) struct Banking {
    pub is_os_off: bool,
    /// A hash of the window, from when a bank was selected.
    window: Option<u64>,
}

impl Banking {
    const WINDOW: Range<usize> = 0x4000..0x8000;

    /// Many programs write PORTB only to switch BASIC off, so it takes a store to a bank to tell.
    pub fn select(&mut self, portb: u8, memory: &Memory) -> Option<&'static str> {
        let hash = || {
            let mut hasher = DefaultHasher::new();
            hasher.write(&memory[Self::WINDOW]);
            hasher.finish()
        };
        let was_written = self.window.is_some_and(|before| before != hash());
        self.is_os_off = portb & 0x01 == 0;
        // Zero comes from a loop that clears every chip.
        self.window = (portb & 0x10 == 0 && portb != 0).then(hash);
        was_written.then_some(XE_BANKS)
    }
}

/// The addresses in our ROM that a program may jump to: those that are documented, and those that it
/// can read from a vector. `None` for another ROM, whose insides may be the ones that it expects.
pub(super) fn entry_points(board: &Board) -> Option<Arc<[u16]>> {
    let tables = HANDLER_TABLES.step_by(2).map(|at| board.word(at).wrapping_add(1));
    let jumps = JUMP_VECTORS.step_by(3).chain(HANDLER_TABLES.skip(12).step_by(16));
    let vectors = RAM_VECTORS.step_by(2).chain([DOSVEC, 0xFFFA, 0xFFFC, IRQ_VECTOR]);
    let is_public = |name: &str| !name.contains(char::is_lowercase);
    let math =
        ATARI_OS.symbols().filter(|&(name, at)| MATH_PACKAGE.contains(&at) && is_public(name));
    let all = (jumps.flat_map(|at| [at, board.word(at + 1)]))
        .chain(math.map(|(_, at)| at))
        .chain(tables)
        .chain(vectors.map(|at| board.word(at)))
        .chain(HOST_DRIVER.symbols().map(|(_, at)| at));
    board.memory.ends_with(ATARI_OS.bytes()).then(|| all.collect())
}

impl Atari800 {
    /// Looks at the program's request as the instruction at `from` takes it into ROM.
    pub(super) fn check_os_call(&self, from: u16) -> Option<Halt> {
        let (byte, to) = (|at: u16| self.board.memory[usize::from(at)], self.cpu.pc);
        let is_direct = [JSR, JMP].contains(&byte(from)) && self.board.word(from + 1) == to;
        let what = match to {
            DSKINV => DISK,
            SIOV if matches!(byte(DDEVIC), 0x31..=0x3F) => DISK,
            SIOV => SERIAL_DEVICE,
            CIOV => self.missing_device()?,
            _ if to == self.board.word(IRQ_VECTOR) && byte(from) == 0 => {
                return self.check_brk(from);
            }
            _ if to == self.board.word(SCREEN_OPEN).wrapping_add(1) => xl_mode(byte(ICAX2Z))?,
            _ if XL_ROM.contains(&to) => XL_OS,
            _ if !is_direct => return None,
            _ if XL_JUMP_VECTORS.contains(&to) && self.entry_points.is_some() => XL_OS,
            _ if self.entry_points.as_ref()?.contains(&to) => return None,
            _ => INNER_ROUTINE,
        };
        Some(Halt::Needs { what, at: from })
    }

    fn missing_device(&self) -> Option<&'static str> {
        let byte = |at: u16| self.board.memory[usize::from(at)];
        let iocb = u16::from(self.cpu.x);
        let (command, is_closed) = (byte(ICCOM + iocb), byte(ICHID + iocb) == 0xFF);
        if !is_closed || command != OPEN && command < STATUS {
            return None;
        }
        let device = byte(self.board.word(ICBAL + iocb));
        let handler = HATABS.step_by(3).rfind(|&entry| byte(entry) == device);
        match (device, handler.map(|entry| self.board.word(entry + 1))) {
            (_, Some(..RAM_END)) => None,
            (b'S', _) if command == OPEN => xl_mode(byte(ICAX2 + iocb)),
            (b'D', _) => Some(DOS),
            (b'C', _) => Some("a cassette recorder"),
            (b'P', _) => Some("a printer"),
            (b'R' | b'N', _) => Some(SERIAL_DEVICE),
            _ => None,
        }
    }

    /// The OS returns from a BRK, so a program that strays into empty memory would slide through it.
    fn check_brk(&self, at: u16) -> Option<Halt> {
        let byte = |at: u16| self.board.memory[usize::from(at)];
        let is_brk = byte(0x0100 + u16::from(self.cpu.s.wrapping_add(1))) & BREAK_FLAG != 0;
        let is_handled = [VBREAK, VIMIRQ].iter().any(|&vector| self.board.word(vector) < RAM_END);
        if !is_brk || is_handled || self.board.word(at + 1) != 0 {
            return None;
        }
        let what = match at {
            _ if byte(at.wrapping_sub(1)) != 0 => return Some(Halt::Break),
            0x0700..0x2000 => "a DOS, or other code that was never loaded",
            0xA000.. => "BASIC or another cartridge",
            _ => "code that was never loaded",
        };
        Some(Halt::Needs { what, at })
    }
}

fn xl_mode(mode: u8) -> Option<&'static str> {
    (mode & 0x0F >= 12).then_some(XL_MODES)
}
