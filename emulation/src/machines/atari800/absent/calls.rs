//! Looks at what a program asks of the OS, and at where it enters it.

use std::ops::Range;
use std::sync::Arc;

use super::lack::{Lack, Need};
use super::lost::Reader;
use crate::firmware::{ATARI_OS, HOST_DRIVER};
use crate::machines::Halt;
use crate::machines::atari800::Atari800;
use crate::machines::atari800::board::{Board, RAM_END};

const HANDLER_TABLES: Range<u16> = 0xE400..0xE450;
const JUMP_VECTORS: Range<u16> = 0xE450..0xE480;
const XL_JUMP_VECTORS: Range<u16> = 0xE480..0xE490;
const XL_ROM: Range<u16> = RAM_END..0xD000;
/// Where programs enter an XL's OS to open a graphics mode, plot, draw, print and read a key.
const XL_ROUTINES: [u16; 12] = [
    0xEF90, 0xEF9C, 0xF18F, 0xF1A4, 0xF1D8, 0xF24A, 0xF2B0, 0xF2F8, 0xF2FD, 0xF302, 0xF420, 0xF9C2,
];
const MATH_PACKAGE: Range<u16> = 0xD800..0xE000;
const DSKINV: u16 = 0xE453;
const CIOV: u16 = 0xE456;
const SIOV: u16 = 0xE459;
const IRQ_VECTOR: u16 = 0xFFFE;

const DOSVEC: u16 = 0x000A;
const RAM_VECTORS: Range<u16> = 0x0200..0x0238;
const VBREAK: u16 = 0x0206;
const VIMIRQ: u16 = 0x0216;
const DDEVIC: u16 = 0x0300;
const DSTATS: u16 = 0x0303;
const DCOMND: u16 = 0x0302;
const DBUFLO: u16 = 0x0304;
const DBYTLO: u16 = 0x0308;
const HATABS: Range<u16> = 0x031A..0x033E;
const ICHID: u16 = 0x0340;
const ICCOM: u16 = 0x0342;
const ICBAL: u16 = 0x0344;
const ICBLL: u16 = 0x0348;
const OPEN: u8 = 3;
const GETS: Range<u8> = 4..8;
/// This command and those above it open a closed IOCB for themselves.
const STATUS: u8 = 13;

const JSR: u8 = 0x20;
const JMP: u8 = 0x4C;
const BREAK_FLAG: u8 = 0x10;

const READ_SECTOR: u8 = b'R';
const SECTOR_LEN: u16 = 128;
const RECEIVES: u8 = 0x40;
/// A table of high scores or of settings is no longer, and a program that fails to read one has its own.
const SMALL_FILE: u16 = 256;

/// The reads that have failed.
#[derive(Clone, Default)]
pub struct Files {
    /// For each IOCB, why it did not open.
    refused: [Option<Need>; 8],
    /// The bytes that have been asked for since the latest open.
    wanted: u16,
}

/// The addresses in our ROM that a program may jump to: those that are documented, and those that it
/// can read from a vector. `None` for another ROM, whose insides may be the ones that it expects.
pub fn entry_points(board: &Board) -> Option<Arc<[u16]>> {
    let tables = HANDLER_TABLES.step_by(2).map(|at| board.word(at).wrapping_add(1));
    let jumps = JUMP_VECTORS.step_by(3).chain(HANDLER_TABLES.skip(12).step_by(16));
    let vectors = RAM_VECTORS.step_by(2).chain([DOSVEC, 0xFFFA, 0xFFFC, IRQ_VECTOR]);
    let is_public = |name: &str| !name.contains(char::is_lowercase);
    let is_entry = |at: u16| MATH_PACKAGE.contains(&at) || at >= JUMP_VECTORS.end;
    let named = ATARI_OS.symbols().filter(|&(name, at)| is_entry(at) && is_public(name));
    let all = (jumps.flat_map(|at| [at, board.word(at + 1)]))
        .chain(named.map(|(_, at)| at))
        .chain(tables)
        .chain(vectors.map(|at| board.word(at)))
        .chain(HOST_DRIVER.symbols().map(|(_, at)| at));
    board.memory.ends_with(ATARI_OS.bytes()).then(|| all.collect())
}

impl Atari800 {
    /// Looks at the program's request as the instruction at `from` takes it into ROM.
    pub(super) fn check_os_call(&mut self, from: u16) -> Result<(), Halt> {
        let (memory, to) = (&*self.board.memory, self.cpu.pc);
        let byte = |at: u16| memory[usize::from(at)];
        let is_direct = [JSR, JMP].contains(&byte(from)) && self.board.word(from + 1) == to;
        let is_ours = self.entry_points.is_some();
        let lack = match to {
            _ if let Some(need) = self.board.absent.lost.behind(to, Reader::Cpu, memory) => {
                return Err(need.into());
            }
            DSKINV | SIOV => return Ok(self.try_serial_bus(from)?),
            CIOV => return Ok(self.try_file(from)?),
            _ if to == self.board.word(IRQ_VECTOR) && byte(from) == 0 => {
                return self.check_brk(from).map_or(Ok(()), Err);
            }
            _ if XL_ROM.contains(&to) => Lack::XlOs,
            _ if !is_direct || !is_ours => return Ok(()),
            _ if XL_JUMP_VECTORS.contains(&to) || XL_ROUTINES.contains(&to) => Lack::XlOs,
            _ if self.entry_points.iter().any(|known| known.contains(&to)) => return Ok(()),
            _ => Lack::RomRoutine,
        };
        Err(lack.at(from).into())
    }

    fn try_serial_bus(&mut self, from: u16) -> Result<(), Need> {
        let byte = |at: u16| self.board.memory[usize::from(at)];
        let (is_disk, len) = match self.cpu.pc {
            DSKINV => (true, if byte(DCOMND) == READ_SECTOR { SECTOR_LEN } else { 0 }),
            _ => (
                matches!(byte(DDEVIC), 0x31..=0x3F),
                if byte(DSTATS) & RECEIVES != 0 { self.board.word(DBYTLO) } else { 0 },
            ),
        };
        let need = if is_disk { Lack::Disk } else { Lack::SerialDevice }.at(from);
        self.fail_to_read(need, self.board.word(DBUFLO), len)
    }

    fn try_file(&mut self, from: u16) -> Result<(), Need> {
        let byte = |at: u16| self.board.memory[usize::from(at)];
        let (iocb, channel) = (u16::from(self.cpu.x), usize::from(self.cpu.x >> 4 & 7));
        let (command, buffer) = (byte(ICCOM + iocb), self.board.word(ICBAL + iocb));
        if byte(ICHID + iocb) == 0xFF && (command == OPEN || command >= STATUS) {
            let need = self.missing_device(byte(buffer)).map(|lack| lack.at(from));
            let files = &mut self.board.absent.files;
            (files.refused[channel], files.wanted) = (need, 0);
            return need.map_or(Ok(()), |need| self.fail_to_read(need, buffer, 0));
        }
        match self.board.absent.files.refused[channel] {
            Some(need) if GETS.contains(&command) => {
                self.fail_to_read(need, buffer, self.board.word(ICBLL + iocb))
            }
            _ => Ok(()),
        }
    }

    fn missing_device(&self, letter: u8) -> Option<Lack> {
        let is_its = |&entry: &u16| self.board.memory[usize::from(entry)] == letter;
        match (letter, HATABS.step_by(3).rfind(is_its).map(|entry| self.board.word(entry + 1))) {
            (_, Some(..RAM_END)) => None,
            (b'D', _) => Some(Lack::DiskFile),
            (b'C', _) => Some(Lack::Cassette),
            (b'P', _) => Some(Lack::Printer),
            (b'R' | b'N', _) => Some(Lack::SerialDevice),
            _ => None,
        }
    }

    /// The OS will report the error. If the program ignores that, it will use what is in the buffer.
    fn fail_to_read(&mut self, need: Need, buffer: u16, len: u16) -> Result<(), Need> {
        let now = self.board.cycles();
        let absent = &mut self.board.absent;
        absent.files.wanted = absent.files.wanted.saturating_add(len);
        if absent.files.wanted > SMALL_FILE {
            // A long buffer is often only room to spare, so its start stands for it.
            let marks = absent.marks.get_or_insert_default();
            let start = (buffer..RAM_END).take(len.min(SMALL_FILE).into());
            start.for_each(|address| marks.set(address, Some(need)));
        }
        absent.attempts.note(need, now)
    }

    /// The OS returns from a BRK, so a program that strays into empty memory would slide through it.
    fn check_brk(&self, at: u16) -> Option<Halt> {
        let byte = |at: u16| self.board.memory[usize::from(at)];
        let is_brk = byte(0x0100 + u16::from(self.cpu.s.wrapping_add(1))) & BREAK_FLAG != 0;
        let is_handled = [VBREAK, VIMIRQ].iter().any(|&vector| self.board.word(vector) < RAM_END);
        if !is_brk || is_handled || self.board.word(at + 1) != 0 {
            return None;
        }
        let lack = match at {
            _ if byte(at.wrapping_sub(1)) != 0 => return Some(Halt::Break),
            0x0700..0x2000 => Lack::Dos,
            0xA000.. => Lack::Cartridge,
            _ => Lack::Code,
        };
        Some(lack.at(at).into())
    }
}
