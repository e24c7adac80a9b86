//! What a cog shares with the other seven.

/// The special registers, by their addresses in a cog.
pub mod register {
    pub const PAR: usize = 0x1F0;
    pub const CNT: usize = 0x1F1;
    pub const INA: usize = 0x1F2;
    pub const OUTA: usize = 0x1F4;
    pub const DIRA: usize = 0x1F6;
    pub const CTRA: usize = 0x1F8;
    pub const CTRB: usize = 0x1F9;
    pub const FRQA: usize = 0x1FA;
    pub const FRQB: usize = 0x1FB;
    pub const PHSA: usize = 0x1FC;
    pub const PHSB: usize = 0x1FD;
    pub const VCFG: usize = 0x1FE;
    pub const VSCL: usize = 0x1FF;

    /// The special registers' names, from PAR up.
    pub(crate) const NAMES: [&str; 16] = [
        "par", "cnt", "ina", "inb", "outa", "outb", "dira", "dirb", "ctra", "ctrb", "frqa", "frqb",
        "phsa", "phsb", "vcfg", "vscl",
    ];
}

/// The width of a hub access. Its value is the power of two of its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Byte,
    Word,
    Long,
}

impl Size {
    /// The size that two bits encode, in instructions and bytecodes alike.
    #[inline]
    pub fn from_bits(bits: u32) -> Self {
        match bits & 3 {
            0 => Self::Byte,
            1 => Self::Word,
            _ => Self::Long,
        }
    }
}

/// The hub's operations other than reading and writing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HubOp {
    ClkSet,
    CogId,
    CogInit,
    CogStop,
    LockNew,
    LockRet,
    LockSet,
    LockClr,
}

impl HubOp {
    pub(super) fn from_bits(bits: u32) -> Self {
        use HubOp::*;
        [ClkSet, CogId, CogInit, CogStop, LockNew, LockRet, LockSet, LockClr][bits as usize & 7]
    }
}

/// What WAITPEQ or WAITPNE waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PinWait {
    /// The pins that matter.
    pub mask: u32,
    /// The levels that they are compared with.
    pub state: u32,
    /// Whether the wait ends when they match, rather than when they differ.
    pub equal: bool,
}

/// The rest of the chip, as one cog sees it. Times are in clocks since switching on.
///
/// A cog may run ahead of the others for as long as it keeps to itself. It touches memory, pins
/// and counters only at times that [`is_due`](Self::is_due) allows, but it may post a write for a
/// later time, since it needs no answer.
pub trait Bus: 'static {
    /// Whether everything that comes before `time` in the other cogs has happened.
    fn is_due(&mut self, time: u64) -> bool;

    /// The first time from `time` on at which the hub serves this cog.
    fn hub_slot(&self, time: u64) -> u64;

    /// CNT, which may be read at any time.
    fn count(&self, time: u64) -> u32;

    /// Reads hub memory.
    fn read(&self, size: Size, address: u16) -> u32;

    /// Whether the cog may read this as data. If not, the machine stops.
    fn lets_read(&mut self, time: u64, address: u16) -> bool;

    /// Reads a long for a cog that is loading.
    fn read_code(&self, address: u16) -> u32;

    /// Writes hub memory.
    fn write(&mut self, size: Size, address: u16, value: u32);

    /// Has hub memory written at `time`. False if the cog must wait until that is due after all.
    fn post_write(&mut self, time: u64, size: Size, address: u16, value: u32) -> bool;

    /// The same for OUTA.
    fn post_outputs(&mut self, time: u64, value: u32) -> bool;

    /// Gives the operation's result and carry.
    fn operate(&mut self, time: u64, op: HubOp, value: u32) -> (u32, bool);

    /// INA, of which the cog is going to use at most the bits in `mask`.
    fn pins(&mut self, time: u64, mask: u32) -> u32;

    /// PHSA (0) or PHSB (1), as it will be after `delay` clocks if the pins stay as they are.
    fn phase(&mut self, time: u64, delay: u64, counter: usize) -> u32;

    /// Writes one of the [`register`]s from OUTA up.
    fn drive(&mut self, time: u64, register: usize, value: u32);

    /// `None` if the wait is over, or else when to ask again, unless the cog is woken sooner.
    fn await_pins(&mut self, time: u64, wait: PinWait) -> Option<u64>;

    /// When the video generator will take the operands of a WAITVID that begins at `time`. The
    /// generator is the cog's own, so this may be asked at any time.
    fn video_handover(&mut self, time: u64) -> u64;

    /// Gives the video generator those operands, at that time. True if it is from now on to be
    /// [shown](Self::show_operands) those of every instruction.
    fn hand_over_video(&mut self, time: u64, colours: u32, pixels: u32) -> bool;

    /// A video generator whose frame ends with no WAITVID takes the operands of whichever
    /// instruction is under way. Here are those of one that begins at `time`. It gives whether to go
    /// on showing them, or `None` if the cog must first wait until that time is due.
    fn show_operands(&mut self, time: u64, destination: u32, source: u32) -> Option<bool>;
}
