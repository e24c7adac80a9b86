//! The shift registers that send players and missiles across a line.

use super::{GRAFM, GRAFP, HPOSM, HPOSP, SIZEM, SIZEP};

pub(super) const LINE_CLOCKS: usize = 228;

#[derive(Clone, Copy, Default)]
struct Shifter {
    bits: u8,
    /// Counts colour clocks under a mask, which is the size. The bits move whenever it is zero.
    count: u8,
}

#[derive(Clone)]
pub(super) struct Objects {
    /// The players', then the missiles'.
    shifters: [Shifter; 8],
    /// The colour clock that they have reached.
    clock: usize,
    /// For each colour clock, the players there in the low four bits and the missiles in the high.
    pub present: [u8; LINE_CLOCKS],
    /// The colour clock after the last that has any.
    pub end: usize,
}

impl Objects {
    pub fn new() -> Self {
        Self { shifters: [Shifter::default(); 8], clock: 0, present: [0; LINE_CLOCKS], end: 0 }
    }

    pub fn begin_line(&mut self, registers: &[u8; 32]) {
        self.run_to(LINE_CLOCKS, registers);
        self.present[..self.end].fill(0);
        (self.clock, self.end) = (0, 0);
    }

    pub fn run_to(&mut self, clock: usize, registers: &[u8; 32]) {
        let clocks = self.clock..clock.min(LINE_CLOCKS);
        self.clock = self.clock.max(clocks.end);
        if registers[GRAFP..=GRAFM] == [0; 5] && self.shifters.iter().all(|it| it.bits == 0) {
            return;
        }
        for (index, Shifter { bits, count }) in self.shifters.iter_mut().enumerate() {
            let (position, shape, size) = match index.checked_sub(4) {
                None => (HPOSP + index, registers[GRAFP + index], registers[SIZEP + index]),
                Some(at) => {
                    (HPOSM + at, registers[GRAFM] >> (2 * at) << 6, registers[SIZEM] >> (2 * at))
                }
            };
            let (position, mut clock) = (usize::from(registers[position]), clocks.start);
            while clock < clocks.end {
                if *bits == 0 && clock != position {
                    clock = if clock < position { position } else { clocks.end };
                    continue;
                }
                *count = if clock == position { 0 } else { (*count + 1) & size & 3 };
                *bits <<= u8::from(*count == 0);
                // A second start in one line adds to whatever is left of the first.
                *bits |= if clock == position { shape } else { 0 };
                if *bits & 0x80 != 0 {
                    self.present[clock] |= 1 << index;
                    self.end = self.end.max(clock + 1);
                }
                clock += 1;
            }
        }
    }
}
