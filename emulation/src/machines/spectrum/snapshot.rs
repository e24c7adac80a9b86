//! The `.sna` and `.z80` formats: a 48K or 16K machine, frozen.

use super::{ROM_SIZE, ula};
use crate::cpu::z80::Cpu;

const PAGE: usize = 0x4000;
const RAM_SIZE: usize = 3 * PAGE;

const SNA_HEADER: usize = 27;
const SNA_128K_SIZES: [usize; 2] = [131_103, 147_487];

const Z80_HEADER: usize = 30;
/// The lengths of the extra header.
const VERSION_2: usize = 23;
const VERSION_3: [usize; 2] = [54, 55];
/// The numbers of the pages at $4000, $8000 and $C000.
const PAGE_NUMBERS: [u8; 3] = [8, 4, 5];
/// What stands in place of a page's length when it is not compressed.
const UNCOMPRESSED: u16 = 0xFFFF;
/// The flag that makes a 48K machine a 16K, whose upper memory reads as nothing.
const LESS_MEMORY: u8 = 0x80;
static ABSENT_PAGE: [u8; PAGE] = [0xFF; PAGE];
/// Twice, then a count and a byte, makes a run.
const RUN: u8 = 0xED;

/// Why some bytes are not a snapshot that this machine can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum SnapshotError {
    #[error("it has {0} bytes, but a 48K .sna snapshot has 49179")]
    SnaSize(usize),
    #[error("it is a snapshot of a 128K Spectrum, and this is a 48K")]
    Needs128K,
    #[error("it is a snapshot of another machine than the 48K Spectrum (hardware mode {0})")]
    OtherHardware(u8),
    #[error("it is not a .z80 snapshot: no version has an extra header of {0} bytes")]
    UnknownVersion(usize),
    #[error("the snapshot is cut short, in its {0}")]
    Truncated(&'static str),
    #[error("the snapshot's memory is damaged: a run of bytes overflows its page")]
    Overflow,
    #[error("the snapshot lacks the memory at ${0:04X}")]
    MissingPage(usize),
    #[error("the snapshot's stack pointer, ${0:04X}, is in ROM, so its program counter is lost")]
    StackInRom(u16),
}

/// A machine's registers and RAM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub(super) cpu: Cpu,
    pub(super) ram: Vec<u8>,
    pub(super) border: u8,
    /// T-states into the frame.
    pub(super) time: u32,
}

fn word(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

impl Snapshot {
    /// Reads a `.sna` file.
    ///
    /// # Errors
    /// If it is something else, or of a 128K machine.
    pub fn parse_sna(file: &[u8]) -> Result<Self, SnapshotError> {
        if SNA_128K_SIZES.contains(&file.len()) {
            return Err(SnapshotError::Needs128K);
        } else if file.len() != SNA_HEADER + RAM_SIZE {
            return Err(SnapshotError::SnaSize(file.len()));
        }
        let (header, ram) = file.split_at(SNA_HEADER);
        let mut cpu = Cpu::default();
        cpu.i = header[0];
        cpu.alternates = [7, 5, 3, 1].map(|at| word(header, at));
        cpu.set_hl(word(header, 9));
        cpu.set_de(word(header, 11));
        cpu.set_bc(word(header, 13));
        (cpu.iy, cpu.ix) = (word(header, 15), word(header, 17));
        cpu.iff2 = header[19] & 4 != 0;
        cpu.iff1 = cpu.iff2;
        cpu.set_r(header[20]);
        cpu.set_af(word(header, 21));
        cpu.im = (header[25] & 3).min(2);
        // The format began as what an NMI handler saved, so PC is on the stack.
        let sp = word(header, 23);
        let top = usize::from(sp).checked_sub(ROM_SIZE).filter(|top| top + 1 < RAM_SIZE);
        cpu.pc = word(ram, top.ok_or(SnapshotError::StackInRom(sp))?);
        cpu.sp = sp.wrapping_add(2);
        Ok(Self { cpu, ram: ram.to_vec(), border: header[26] & 7, time: ula::INTERRUPT_LENGTH })
    }

    /// Reads a `.z80` file of version 1, 2 or 3.
    ///
    /// # Errors
    /// If it is damaged, or of another machine.
    pub fn parse_z80(file: &[u8]) -> Result<Self, SnapshotError> {
        let (header, rest) = split(file, Z80_HEADER, "header")?;
        // The oldest files have 255 here, which is to be read as 1.
        let bits = if header[12] == 0xFF { 1 } else { header[12] };
        let mut cpu = z80_registers(header);
        cpu.set_r(header[11] & 0x7F | bits << 7);
        let mut time = ula::INTERRUPT_LENGTH;
        let ram = if cpu.pc == 0 {
            let (length, rest) = split(rest, 2, "header")?;
            let length = usize::from(word(length, 0));
            if length != VERSION_2 && !VERSION_3.contains(&length) {
                return Err(SnapshotError::UnknownVersion(length));
            }
            let (extra, pages) = split(rest, length, "header")?;
            check_hardware(extra[2], length == VERSION_2)?;
            cpu.pc = word(extra, 0);
            if length != VERSION_2 {
                time = frame_time(word(extra, 23), extra[25]);
            }
            read_pages(pages, extra[5] & LESS_MEMORY != 0)?
        } else if bits & 0x20 != 0 {
            expand(rest, RAM_SIZE)?
        } else {
            split(rest, RAM_SIZE, "memory")?.0.to_vec()
        };
        Ok(Self { cpu, ram, border: bits >> 1 & 7, time })
    }
}

fn split<'a>(
    bytes: &'a [u8],
    length: usize,
    part: &'static str,
) -> Result<(&'a [u8], &'a [u8]), SnapshotError> {
    bytes.split_at_checked(length).ok_or(SnapshotError::Truncated(part))
}

fn z80_registers(header: &[u8]) -> Cpu {
    let mut cpu = Cpu::default();
    (cpu.a, cpu.f, cpu.i) = (header[0], header[1], header[10]);
    cpu.set_bc(word(header, 2));
    cpu.set_hl(word(header, 4));
    cpu.set_de(word(header, 13));
    [cpu.pc, cpu.sp, cpu.iy, cpu.ix] = [6, 8, 23, 25].map(|at| word(header, at));
    cpu.alternates = [21, 15, 17, 19].map(|at| word(header, at));
    cpu.alternates[0] = cpu.alternates[0].swap_bytes();
    (cpu.iff1, cpu.iff2, cpu.im) = (header[27] != 0, header[28] != 0, (header[29] & 3).min(2));
    cpu
}

/// A 48K machine may have had an Interface 1 or a disk interface, which most programs ignore.
fn check_hardware(mode: u8, version_2: bool) -> Result<(), SnapshotError> {
    match mode {
        0 | 1 => Ok(()),
        3 if !version_2 => Ok(()),
        3..=9 | 12 | 13 => Err(SnapshotError::Needs128K),
        _ => Err(SnapshotError::OtherHardware(mode)),
    }
}

/// The format counts down through each quarter of the frame, and calls the first quarter 3.
fn frame_time(countdown: u16, quarter: u8) -> u32 {
    const QUARTER: u32 = ula::FRAME / 4;
    (u32::from(quarter) + 1) % 4 * QUARTER + (QUARTER - 1).saturating_sub(countdown.into())
}

fn read_pages(mut rest: &[u8], is_16k: bool) -> Result<Vec<u8>, SnapshotError> {
    let mut pages = [None; 3];
    // Whatever follows the three pages is of no use here.
    while !rest.is_empty() && pages.contains(&None) {
        let (header, body) = split(rest, 3, "memory")?;
        let compressed = word(header, 0) != UNCOMPRESSED;
        let length = if compressed { word(header, 0).into() } else { PAGE };
        let bytes;
        (bytes, rest) = split(body, length, "memory")?;
        if let Some(slot) = PAGE_NUMBERS.iter().position(|&number| number == header[2]) {
            pages[slot] = Some((bytes, compressed));
        }
    }
    for page in pages[1..].iter_mut().filter(|_| is_16k) {
        page.get_or_insert((&ABSENT_PAGE, false));
    }
    let mut ram = Vec::with_capacity(RAM_SIZE);
    for page in pages {
        match page.ok_or(SnapshotError::MissingPage(ROM_SIZE + ram.len()))? {
            (bytes, true) => ram.extend(expand(bytes, PAGE)?),
            (bytes, false) => ram.extend(bytes),
        }
    }
    Ok(ram)
}

fn expand(mut packed: &[u8], size: usize) -> Result<Vec<u8>, SnapshotError> {
    let mut bytes = Vec::with_capacity(size);
    while bytes.len() < size {
        let (count, byte, rest) = match packed {
            [RUN, RUN, count, byte, rest @ ..] => (*count, *byte, rest),
            [] | [RUN, RUN, ..] => return Err(SnapshotError::Truncated("memory")),
            [byte, rest @ ..] => (1, *byte, rest),
        };
        bytes.resize(bytes.len() + usize::from(count), byte);
        packed = rest;
    }
    if bytes.len() == size { Ok(bytes) } else { Err(SnapshotError::Overflow) }
}
