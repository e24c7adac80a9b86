//! The serial port's output, which a timer clocks at two pulses to a bit.

const BIT_PULSES: u64 = 2;
/// With its start and stop bits.
const BYTE_PULSES: u64 = 10 * BIT_PULSES;

#[derive(Clone)]
pub(super) struct Serial {
    /// The byte in SEROUT, and the one being sent.
    pub waiting: Option<u8>,
    pub sending: Option<u8>,
    /// The pulses until the next byte can be taken.
    pub pulses_left: u64,
}

impl Default for Serial {
    fn default() -> Self {
        Self { waiting: None, sending: None, pulses_left: 1 }
    }
}

impl Serial {
    /// If a byte was taken from SEROUT, says how many of the pulses came before that.
    pub fn clock(&mut self, pulses: u64) -> Option<u64> {
        let (mut left, mut taken) = (pulses, None);
        while left >= self.pulses_left {
            left -= self.pulses_left;
            self.sending = self.waiting.take();
            if self.sending.is_some() {
                (self.pulses_left, taken) = (BYTE_PULSES, Some(pulses - left - 1));
            } else {
                (self.pulses_left, left) = (BIT_PULSES, left % BIT_PULSES);
            }
        }
        self.pulses_left -= left;
        taken
    }

    /// Whether the line is high, as it is at rest.
    pub fn is_mark(&self) -> bool {
        let frame = |byte: u8| 0x200 | u16::from(byte) << 1;
        let bit = (BYTE_PULSES - self.pulses_left) / BIT_PULSES;
        self.sending.is_none_or(|byte| frame(byte) >> bit & 1 != 0)
    }
}
