//! The ULA's timing: where the beam is, when it holds the CPU up, and what it is fetching.
//!
//! Times are T-states since the frame's interrupt began.

pub const LINE: u32 = 224;
pub const FRAME: u32 = 312 * LINE;
/// How long INT stays low.
pub const INTERRUPT_LENGTH: u32 = 32;
/// When the beam reaches the top left of the paper.
pub const FIRST_PIXEL: u32 = 64 * LINE;

pub const LINES: usize = 192;
pub const COLUMNS: usize = 32;
/// The beam's time over one column.
pub const COLUMN_TIME: u32 = 4;
/// The ULA fetches two columns in one burst.
const BURST: u32 = 2 * COLUMN_TIME;
const PAPER_TIME: u32 = COLUMNS as u32 * COLUMN_TIME;

pub const BITMAP: usize = 0x4000;
pub const ATTRIBUTES: usize = 0x5800;
pub const SCREEN_END: usize = 0x5B00;

/// How long a cycle that starts at each time must wait for the ULA.
static DELAYS: [u8; FRAME as usize] = {
    let mut delays = [0; FRAME as usize];
    let mut time = 0;
    while time < LINES as u32 * LINE {
        if time % LINE < PAPER_TIME {
            delays[(FIRST_PIXEL - 1 + time) as usize] = 6u8.saturating_sub((time % BURST) as u8);
        }
        time += 1;
    }
    delays
};

/// Whether an address is in the 16K that the ULA shares.
#[inline(always)]
pub fn is_contended(address: u16) -> bool {
    // As signed numbers these are the highest addresses, so one comparison finds them.
    address.cast_signed() >= 0x4000
}

/// When a contended cycle that is ready at `time` can start.
#[inline(always)]
pub fn after_contention(time: u32) -> u32 {
    time.wrapping_add(DELAYS.get(time as usize).map_or(0, |&delay| delay.into()))
}

/// When internal T-states end, if the ULA holds up each.
#[inline(never)]
pub fn after_idling(time: u32, t_states: u8) -> u32 {
    (0..t_states).fold(time, |time, _| after_contention(time) + 1)
}

/// The address of a line's first byte.
pub fn bitmap_line(line: usize) -> usize {
    BITMAP | (line & 0xC0) << 5 | (line & 0x07) << 8 | (line & 0x38) << 2
}

/// The line that a byte of the bitmap is on.
pub fn line_of(address: usize) -> usize {
    address >> 5 & 0xC0 | address >> 8 & 0x07 | address >> 2 & 0x38
}

/// The address of a line's first attribute.
pub fn attribute_line(line: usize) -> usize {
    ATTRIBUTES + line / 8 * COLUMNS
}

/// When the burst that fetches a column begins. A write that starts earlier is seen.
pub fn fetch_time(line: usize, column: usize) -> u32 {
    FIRST_PIXEL + line as u32 * LINE + column as u32 / 2 * BURST
}

/// The address that the ULA is reading, if any.
pub fn fetching(time: u32) -> Option<usize> {
    let time = time.checked_sub(FIRST_PIXEL)?;
    let (line, across) = ((time / LINE) as usize, time % LINE);
    if line >= LINES || across >= PAPER_TIME {
        return None;
    }
    let column = (across / BURST * 2) as usize;
    match across % BURST {
        2 => Some(bitmap_line(line) + column),
        3 => Some(attribute_line(line) + column),
        4 => Some(bitmap_line(line) + column + 1),
        5 => Some(attribute_line(line) + column + 1),
        _ => None,
    }
}
