//! GTIA, which colours the playfield and lays players and missiles over it.
//!
//! Modelled: colour registers that change in mid-line, the three GTIA modes, players and missiles
//! that are moved or resized in mid-line, vertical delay, all priority settings, collisions, triggers,
//! the console keys and the speaker.
//!
//! Not modelled: trigger latching, and the false colours of a television.

mod objects;
mod palette;
mod priority;

use std::ops::Range;

use super::antic::{Dot, FIRST_LINE, Playfield, VBLANK_LINE};
use crate::machines::Picture;
use objects::Objects;

/// The colour clocks outside the horizontal blank, where objects can collide.
const ACTIVE: Range<usize> = 34..222;
/// The colour clocks that a television shows.
const SHOWN: Range<usize> = 44..212;
const LINE_DOTS: usize = 2 * ACTIVE.end;
const LINES: usize = VBLANK_LINE - FIRST_LINE;
/// Dots that are coloured together, since they are so often alike. It divides the width shown.
const RUN: usize = 8;
/// By this cycle ANTIC has said whether a line is in high resolution.
const RESOLUTION_CYCLE: usize = 16;

// Registers, or the first of a run of them.
const HPOSP: usize = 0x00;
const HPOSM: usize = 0x04;
const SIZEP: usize = 0x08;
const SIZEM: usize = 0x0C;
const GRAFP: usize = 0x0D;
const GRAFM: usize = 0x11;
const COLPM: usize = 0x12;
const COLPF: usize = 0x16;
const COLBK: usize = 0x1A;
const PRIOR: usize = 0x1B;
const VDELAY: usize = 0x1C;
const GRACTL: usize = 0x1D;
const HITCLR: usize = 0x1E;
const CONSOL: usize = 0x1F;

const HUE: u8 = 0xF0;
const LUMINANCE: u8 = 0x0E;

#[derive(Clone)]
pub(super) struct Gtia {
    registers: [u8; 32],
    /// Missiles with playfield, players with playfield, missiles with players, players with players.
    collisions: [u8; 16],
    /// A bit for each that is held.
    pub console_keys: u8,
    objects: Objects,
    /// Leaving a GTIA mode in mid-line makes four colours of what should be high resolution.
    has_lost_resolution: bool,
    line: usize,
    /// The colour clock that drawing has reached.
    drawn: usize,
    screen: Box<[[u8; LINE_DOTS]]>,
}

impl Gtia {
    pub fn new() -> Self {
        let screen = vec![[0; LINE_DOTS]; LINES].into();
        Self {
            registers: [0; 32],
            collisions: [0; 16],
            console_keys: 0,
            objects: Objects::new(),
            has_lost_resolution: false,
            line: 0,
            drawn: 0,
            screen,
        }
    }

    pub fn read(&self, register: u16, triggers: [bool; 4]) -> u8 {
        match usize::from(register) {
            index @ 0x00..=0x0F => self.collisions[index],
            index @ 0x10..=0x13 => u8::from(!triggers[index - 0x10]),
            CONSOL => !(self.console_keys | self.registers[CONSOL]) & 0x0F,
            // Among these is PAL, where all ones mean NTSC.
            _ => 0x0F,
        }
    }

    pub fn write(&mut self, register: u16, value: u8, cycle: usize) {
        let index = usize::from(register);
        // How many colour clocks it takes to reach the shift registers.
        let lag = match index {
            HPOSP..SIZEP => Some(5),
            SIZEP..GRAFP => Some(4),
            GRAFP..=GRAFM => Some(3),
            _ => None,
        };
        if let Some(lag) = lag {
            self.objects.run_to(2 * cycle + lag, &self.registers);
        }
        self.has_lost_resolution |=
            index == PRIOR && cycle >= RESOLUTION_CYCLE && self.registers[PRIOR] >> 6 != 0;
        match index {
            HITCLR => self.collisions = [0; 16],
            COLPM..=COLBK => self.registers[index] = value & (HUE | LUMINANCE),
            _ => self.registers[index] = value,
        }
    }

    pub fn speaker(&self) -> bool {
        self.registers[CONSOL] & 0x08 == 0
    }

    /// A line is blanked in the vertical blank, unless ANTIC has been left in a high-resolution mode.
    pub fn begin_line(&mut self, line: usize, is_blanked: bool) {
        self.objects.begin_line(&self.registers);
        (self.line, self.has_lost_resolution) = (line, false);
        self.drawn = if is_blanked { ACTIVE.end } else { ACTIVE.start };
    }

    pub fn takes_players(&self) -> bool {
        self.registers[GRACTL] & 2 != 0
    }

    /// An object with its delay bit set takes new data only on odd lines.
    fn delayed(&self) -> u8 {
        if self.line.is_multiple_of(2) { self.registers[VDELAY] } else { 0 }
    }

    /// Offers the byte that is on the bus in the missiles' turn.
    pub fn load_missiles(&mut self, bits: u8) {
        let is_taken =
            |index: &u8| self.registers[GRACTL] & 1 != 0 && self.delayed() >> index & 1 == 0;
        let mask = (0..4).filter(is_taken).fold(0, |mask, index| mask | 3 << (2 * index));
        self.registers[GRAFM] = self.registers[GRAFM] & !mask | bits & mask;
    }

    pub fn load_player(&mut self, index: usize, bits: u8) {
        if self.takes_players() && self.delayed() >> (4 + index) & 1 == 0 {
            self.registers[GRAFP + index] = bits;
        }
    }

    /// The colour clocks that the beam has passed by this cycle of the line, if any are yet to draw.
    pub fn undrawn(&self, cycle: usize) -> Option<Range<usize>> {
        Some(self.drawn..(2 * cycle).min(ACTIVE.end)).filter(|stretch| !stretch.is_empty())
    }

    pub fn draw(&mut self, stretch: Range<usize>, playfield: &Playfield) {
        self.drawn = stretch.end;
        self.objects.run_to(stretch.end, &self.registers);
        if !(FIRST_LINE..VBLANK_LINE).contains(&self.line) {
            return stretch.for_each(|clock| self.collide(self.objects.present[clock], 0));
        }
        let is_special = self.has_lost_resolution || self.registers[PRIOR] >> 6 != 0;
        if is_special || self.objects.end > stretch.start {
            return self.draw_in_full(stretch, playfield);
        }
        let [field0, field1, field2, field3, background] =
            [0, 1, 2, 3, 4].map(|index| self.registers[COLPF + index]);
        let colors = [background, field0, field1, field2, field3, self.lit(field2)];
        let dots = 2 * stretch.start..2 * stretch.end;
        for (pixel, &dot) in
            self.screen[self.line - FIRST_LINE][dots.clone()].iter_mut().zip(&playfield.dots[dots])
        {
            // Unlike indexing, a chain of masks compiles to vector instructions.
            let masked = |index: usize| colors[index] * u8::from(dot as u8 == index as u8);
            *pixel = (0..colors.len()).map(masked).fold(0, |all, color| all | color);
        }
    }

    pub fn picture(&self) -> Picture {
        let (width, palette) = (2 * SHOWN.len(), &*palette::RGBA);
        let mut runs = Vec::with_capacity(width / RUN * LINES);
        for line in &self.screen {
            let (shown, _) = line[2 * SHOWN.start..2 * SHOWN.end].as_chunks::<RUN>();
            runs.extend(shown.iter().map(|run| match *run == [run[0]; RUN] {
                true => [palette[usize::from(run[0])]; RUN],
                false => std::array::from_fn(|x| palette[usize::from(run[x])]),
            }));
        }
        Picture { width: width as u32, height: LINES as u32, pixels: runs.into_flattened() }
    }

    /// A set bit in a high-resolution mode changes only the luminance of whatever is there.
    fn lit(&self, color: u8) -> u8 {
        color & HUE | self.registers[COLPF + 1] & LUMINANCE
    }

    fn draw_in_full(&mut self, stretch: Range<usize>, playfield: &Playfield) {
        for clock in stretch {
            let mut dots = [playfield.dots[2 * clock], playfield.dots[2 * clock + 1]];
            let is_fine = playfield.high_resolution && !self.has_lost_resolution;
            if playfield.high_resolution && !is_fine && dots[0] != Dot::Background {
                let [high, low] = dots.map(|dot| usize::from(dot == Dot::Lit));
                dots = [[Dot::Field0, Dot::Field1, Dot::Field2, Dot::Field3][2 * high + low]; 2];
            }
            let (mode, present) = (self.registers[PRIOR] >> 6, self.objects.present[clock]);
            let pixels = if mode == 0 {
                let field = match dots[0] {
                    Dot::Background => 0,
                    Dot::Lit => 0b0100,
                    dot => 1 << (dot as u8 - 1),
                };
                let solid = !is_fine || dots.contains(&Dot::Lit);
                self.collide(present, if solid { field } else { 0 });
                let color = priority::color(&self.registers, present, field, self.registers[COLBK]);
                dots.map(|dot| if dot == Dot::Lit { self.lit(color) } else { color })
            } else {
                let (stand_in, field, background) = self.gtia_mode(mode, clock, playfield);
                self.collide(present, field);
                [priority::color(&self.registers, present | stand_in, field, background); 2]
            };
            self.screen[self.line - FIRST_LINE][2 * clock..][..2].copy_from_slice(&pixels);
        }
    }

    /// Two colour clocks make one four-bit pixel. Gives the player and the playfield that it counts
    /// as, and the colour where it is neither.
    fn gtia_mode(&self, mode: u8, clock: usize, playfield: &Playfield) -> (u8, u8, u8) {
        // The nine-colour mode comes out one clock late.
        let first = (clock - usize::from(mode == 2)) & !1;
        let bits = |clock: usize| match playfield.dots[2 * clock..][..2] {
            [left, right] if playfield.high_resolution => {
                u8::from(left == Dot::Lit) << 1 | u8::from(right == Dot::Lit)
            }
            ref dots => (dots[0] as u8).saturating_sub(1),
        };
        let (pixel, background) = (bits(first) << 2 | bits(first + 1), self.registers[COLBK]);
        match (mode, pixel) {
            (1, _) => (0, 0, background | pixel),
            (2, 0..=3) => (1 << pixel, 0, background),
            (2, 8..=11) => (0, 0, background),
            (2, _) => (0, 1 << (pixel & 3), background),
            (_, 0) => (0, 0, background & HUE),
            _ => (0, 0, background | pixel << 4),
        }
    }

    fn collide(&mut self, present: u8, field: u8) {
        if present == 0 {
            return;
        }
        let players = present & 0x0F;
        for index in 0..4 {
            if present >> (4 + index) & 1 != 0 {
                self.collisions[index] |= field;
                self.collisions[8 + index] |= players;
            }
            if players >> index & 1 != 0 {
                self.collisions[4 + index] |= field;
                self.collisions[12 + index] |= players & !(1 << index);
            }
        }
    }
}
