//! A cog's video generator, as a function of time, so that it costs nothing between its frames.
//!
//! A frame is the manual's word for the 16 or 32 pixels that one WAITVID hands over.

use super::schedule::NEVER;

/// Progress is counted in this part of a tick of the PLL, in which a clock's worth is whole.
pub(super) const TICK_BITS: u32 = 35;

/// How far the PLL's ticks lag the instruction that starts a generator. No document gives it, and
/// drivers that count clocks to place their frames work with 2 or 3.
const STARTING_CLOCKS: u64 = 3;

const FOUR_COLOURS: u32 = 1 << 28;
const BROADCAST_CHROMA: u32 = 1 << 27;
const BASEBAND_CHROMA: u32 = 1 << 26;
/// In a composite colour, the bits of the level, and the one that adds the subcarrier.
pub(super) const LUMA: u8 = 7;
pub(super) const CHROMA: u8 = 8;

/// The socket that some pins would be wired to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Port {
    Vga {
        first_pin: u32,
    },
    Composite {
        first_pin: u32,
    },
    /// A television on one pin: the generator makes white, and a counter's duty the black between.
    OnePin {
        pin: u32,
    },
}

impl Port {
    pub fn pins(self) -> u32 {
        match self {
            Self::Vga { first_pin } => 0xFF << first_pin,
            Self::Composite { first_pin } => 0x0F << first_pin,
            Self::OnePin { pin } => 1 << pin,
        }
    }

    /// The colour that these levels of the pins would make.
    pub fn colour(self, levels: u32) -> u8 {
        match self {
            Self::Vga { first_pin } => (levels >> first_pin) as u8,
            Self::Composite { first_pin } => (levels >> first_pin) as u8 & LUMA,
            Self::OnePin { pin } => (levels >> pin & 1) as u8 * LUMA,
        }
    }
}

/// A frame as a display gets it. Times are in clocks.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub start: f64,
    pub pixel_time: f32,
    pub colours: [u8; 4],
    pub pixels: u32,
    pub has_four_colours: bool,
}

impl Frame {
    pub fn plain(colour: u8) -> Self {
        let colours = [colour; 4];
        Self { start: 0.0, pixel_time: f32::MAX, colours, pixels: 0, has_four_colours: false }
    }

    /// The index of the last pixel, which stays until the frame is over.
    #[inline]
    pub fn last(&self) -> u32 {
        31 >> u32::from(self.has_four_colours)
    }

    #[inline]
    pub fn colour(&self, pixel: u32) -> u8 {
        let wide = u32::from(self.has_four_colours);
        self.colours
            [(self.pixels >> (pixel.min(self.last()) << wide) & (wide << 1 | 1)) as usize & 3]
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Generator {
    vcfg: u32,
    vscl: u32,
    /// The progress that counter A's PLL makes in a clock.
    pll: u64,
    /// The progress into the frame at the time `since`.
    progress: u64,
    since: u64,
    length: u64,
    pixel_length: u64,
    colours: u32,
    pixels: u32,
    /// Whether a frame has ended with no WAITVID to follow it, since the last that was handed over.
    has_run_dry: bool,
}

impl Generator {
    pub fn set_configuration(&mut self, time: u64, vcfg: u32) {
        self.catch_up(time);
        if self.mode() == 0 {
            self.since = time + STARTING_CLOCKS;
        }
        self.vcfg = vcfg;
    }

    pub fn set_scale(&mut self, time: u64, vscl: u32) {
        self.catch_up(time);
        self.vscl = vscl;
    }

    pub fn set_pll(&mut self, time: u64, pll: u64) {
        self.catch_up(time);
        self.pll = pll;
    }

    fn mode(&self) -> u32 {
        self.vcfg >> 29 & 3
    }

    fn rate(&self) -> u64 {
        if self.mode() == 0 { 0 } else { self.pll }
    }

    fn progress_at(&self, time: u64) -> u128 {
        u128::from(self.progress)
            + u128::from(time.saturating_sub(self.since)) * u128::from(self.rate())
    }

    /// Both of VSCL's counters count down through zero, so zero is their longest.
    fn reload(&mut self) {
        self.length = u64::from((self.vscl.wrapping_sub(1) & 0xFFF) + 1) << TICK_BITS;
        self.pixel_length = u64::from(((self.vscl >> 12).wrapping_sub(1) & 0xFF) + 1) << TICK_BITS;
    }

    fn catch_up(&mut self, time: u64) {
        let progress = self.progress_at(time);
        self.since = self.since.max(time);
        if progress <= self.length.into() {
            self.progress = progress as u64;
            return;
        }
        // A real one would now shift out whatever was on the cog's buses. Unless the cog has
        // shown them, this keeps its last pixel.
        let beyond = progress - u128::from(self.length);
        self.colours = u32::from_ne_bytes([self.colour_at(self.length); 4]);
        self.reload();
        self.progress = ((beyond - 1) % u128::from(self.length)) as u64 + 1;
        self.has_run_dry = true;
    }

    /// When it takes the operands of a WAITVID that begins at `time`.
    #[inline]
    pub fn handover(mut self, time: u64) -> u64 {
        self.catch_up(time);
        match self.rate() {
            0 => NEVER,
            rate => self.since + (self.length - self.progress).div_ceil(rate),
        }
    }

    /// When its frame ended, if that was before `time`.
    #[inline]
    pub fn end_before(&self, time: u64) -> Option<u64> {
        let has_ended = self.since < time && self.progress_at(time - 1) >= self.length.into();
        has_ended.then(|| self.handover(self.since)).filter(|&end| end < time)
    }

    /// Starts a frame, at the time that [`handover`](Self::handover) gave. True if it had run dry.
    #[inline]
    pub fn hand_over(&mut self, time: u64, colours: u32, pixels: u32) -> bool {
        // The last frame ended within the clock before this one.
        self.catch_up(self.since.max(time - 1));
        self.progress = (self.progress_at(time) as u64).saturating_sub(self.length);
        (self.since, self.colours, self.pixels) = (time, colours, pixels);
        self.reload();
        std::mem::take(&mut self.has_run_dry)
    }

    /// Forgets that it has run dry, which did no harm while it was off the pins.
    pub fn excuse(&mut self, time: u64) {
        self.catch_up(time);
        self.has_run_dry = false;
    }

    fn first_pin(&self) -> u32 {
        8 * (self.vcfg >> 9 & 3)
    }

    /// The pins that it drives. Groups 4 to 7 are on the port that the chip never had.
    pub fn outputs(&self) -> u32 {
        let is_on = self.mode() != 0 && self.vcfg & 4 << 9 == 0;
        if is_on { (self.vcfg & 0xFF) << self.first_pin() } else { 0 }
    }

    /// Where a display would be plugged in, and the bits of a colour that reach it through `dira`.
    /// A television takes the baseband signal, or else tunes in to the broadcast one.
    pub fn port(&self, dira: u32) -> Option<(Port, u8)> {
        let (first_pin, pins) = (self.first_pin(), self.outputs() & dira);
        if self.mode() == 1 {
            let port = Port::Vga { first_pin };
            return (pins != 0).then(|| (port, port.colour(pins)));
        }
        let baseband = first_pin + 4 * (self.mode() & 1);
        let has_s_video = pins >> baseband & u32::from(CHROMA) != 0;
        let nibbles = [
            (baseband, has_s_video || self.vcfg & BASEBAND_CHROMA != 0),
            (baseband ^ 4, self.vcfg & BROADCAST_CHROMA != 0),
        ];
        nibbles.into_iter().find_map(|(first_pin, has_chroma)| {
            let port = Port::Composite { first_pin };
            let luma = port.colour(pins);
            (luma != 0).then_some((port, if has_chroma { luma | !LUMA } else { luma }))
        })
    }

    /// Whether it is used to make pulses, being too slow or too narrow for a picture.
    pub fn makes_pulses(&self, clock_hz: u32) -> bool {
        self.mode() == 1 && (self.outputs().count_ones() == 1 || self.is_slow(clock_hz))
    }

    /// Whether it drives just one pin, and fast enough for a picture.
    pub fn suits_one_pin(&self, clock_hz: u32) -> bool {
        self.mode() == 1 && self.outputs().count_ones() == 1 && !self.is_slow(clock_hz)
    }

    fn is_slow(&self, clock_hz: u32) -> bool {
        const SLOWEST_PICTURE_HZ: u128 = 2_000_000;
        (u128::from(self.pll) * u128::from(clock_hz)) >> TICK_BITS < SLOWEST_PICTURE_HZ
    }

    /// The frame as a port gets it. The `wiring` is the bits of a colour that reach it, or for one
    /// pin the level that the counters give it.
    #[inline]
    pub fn frame_for(&self, port: Port, wiring: u8) -> Frame {
        let Port::OnePin { pin } = port else { return self.frame(wiring) };
        let frame = self.frame(1 << (pin % 8));
        Frame { colours: frame.colours.map(|bit| if bit == 0 { wiring } else { LUMA }), ..frame }
    }

    /// The frame that it is shifting out, with only these `bits` of each colour.
    fn frame(&self, bits: u8) -> Frame {
        let clocks = 1.0 / self.rate().max(1) as i64 as f64;
        Frame {
            start: self.since as i64 as f64 - self.progress as i64 as f64 * clocks,
            pixel_time: (self.pixel_length.max(1) as i64 as f64 * clocks) as f32,
            colours: self.colours.to_le_bytes().map(|colour| colour & bits),
            pixels: self.pixels,
            has_four_colours: self.vcfg & FOUR_COLOURS != 0,
        }
    }

    fn colour_at(&self, progress: u64) -> u8 {
        let progress = progress.min(self.length.saturating_sub(1));
        self.frame(u8::MAX).colour((progress / self.pixel_length.max(1)) as u32)
    }

    /// The pins that it drives high. Of a composite signal, they show only the baseband's level.
    pub fn output(&self, time: u64) -> u32 {
        let colour = self.colour_at(self.progress_at(time).min(self.length.into()) as u64);
        let levels = match self.mode() {
            1 => colour,
            mode => (colour & LUMA) << (4 * (mode & 1)),
        };
        u32::from(levels) << self.first_pin() & self.outputs()
    }

    /// The first time after `time` at which this frame changes colour.
    pub fn next_edge(&self, time: u64) -> u64 {
        if self.rate() == 0 || self.progress_at(time) >= self.length.into() {
            return NEVER;
        }
        let (now, frame) = (self.progress_at(time) as u64, self.frame(u8::MAX));
        let pixel = (now / self.pixel_length) as u32;
        let change = (pixel + 1..=frame.last()).find(|&n| frame.colour(n) != frame.colour(pixel));
        let edge = change.map(|n| u64::from(n) * self.pixel_length).filter(|&at| at < self.length);
        edge.map_or(NEVER, |at| time + (at - now).div_ceil(self.rate()))
    }
}
