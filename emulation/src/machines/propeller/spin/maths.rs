//! The 32 operators, numbered by the low five bits of a bytecode or of an assignment's byte.

use super::{Clocks, Step};

/// A bit for each of `-`, `!`, `||`, `>|`, `|<`, `^^` and NOT.
const UNARY: u32 =
    1 << 0x06 | 1 << 0x07 | 1 << 0x09 | 1 << 0x11 | 1 << 0x13 | 1 << 0x18 | 1 << 0x1F;
/// The taps of the shift register behind `?`.
const FORWARD_TAPS: u32 = 0b1_0111;
const REVERSE_TAPS: u32 = 1 << 31 | 0b1011;

#[inline(always)]
pub(super) fn is_unary(code: u8) -> bool {
    UNARY >> (code & 0x1F) & 1 != 0
}

/// A unary operator takes `x` alone.
#[inline(always)]
pub(super) fn apply(code: u8, x: u32, y: u32) -> (u32, Clocks) {
    let (a, b) = (x as i32, y as i32);
    let truth = |holds: bool| u32::from(holds).wrapping_neg();
    match code & 0x1F {
        0x00 => (x.rotate_right(y), 208),
        0x01 => (x.rotate_left(y), 208),
        0x02 => (x.wrapping_shr(y), 208),
        0x03 => (x.wrapping_shl(y), 208),
        0x04 => (a.max(b) as u32, 208),
        0x05 => (a.min(b) as u32, 208),
        0x06 => (x.wrapping_neg(), 176),
        0x07 => (!x, 176),
        0x08 => (x & y, 208),
        0x09 => (a.unsigned_abs(), 176),
        0x0A => (x | y, 208),
        0x0B => (x ^ y, 208),
        0x0C => (x.wrapping_add(y), 208),
        0x0D => (x.wrapping_sub(y), 208),
        0x0E => (a.wrapping_shr(y) as u32, 208),
        0x0F => (x.reverse_bits().wrapping_shr(y.wrapping_neg()), 208),
        0x10 => (truth(x != 0 && y != 0), 208),
        0x11 => (32 - x.leading_zeros(), 176 + 16 * Clocks::from(x.leading_zeros() / 2)),
        0x12 => (truth(x != 0 || y != 0), 208),
        0x13 => (1_u32.wrapping_shl(x), 176),
        0x14 => (x.wrapping_mul(y), 768),
        0x15 => (((i64::from(a) * i64::from(b)) >> 32) as u32, 768),
        0x16 => (if b == 0 { 0 } else { a.wrapping_div(b) as u32 }, 752),
        0x17 => (if b == 0 { 0 } else { a.wrapping_rem(b) as u32 }, 752),
        0x18 => (x.isqrt(), 816),
        0x19 => (truth(a < b), 192),
        0x1A => (truth(a > b), 192),
        0x1B => (truth(a != b), 192),
        0x1C => (truth(a == b), 192),
        0x1D => (truth(a <= b), 192),
        0x1E => (truth(a >= b), 192),
        _ => (truth(x == 0), 208),
    }
}

/// `?x` if `forward`, or else `x?`.
pub(super) fn random(seed: u32, forward: bool) -> u32 {
    let parity = |bits: u32| bits.count_ones() & 1;
    (0..32).fold(seed.max(1), |x, _| match forward {
        true => x >> 1 | parity(x & FORWARD_TAPS) << 31,
        false => x << 1 | parity(x & REVERSE_TAPS),
    })
}

impl Step<'_> {
    #[inline(always)]
    pub(super) fn maths(&mut self, code: u8) -> Clocks {
        let y = self.pop();
        let x = if is_unary(code) { y } else { self.pop() };
        let (result, clocks) = self.apply(code, x, y);
        self.push(result);
        clocks
    }

    /// A division is a turn of the hub quicker for each four bits of its divisor.
    #[inline(always)]
    pub(super) fn apply(&self, code: u8, x: u32, y: u32) -> (u32, Clocks) {
        let (result, clocks) = apply(code, x, y);
        if !matches!(code & 0x1F, 0x16 | 0x17) {
            return (result, clocks);
        }
        let bits = 32 - y.cast_signed().unsigned_abs().leading_zeros();
        let turn = self.extra_turn(true);
        (result, clocks + turn - turn * Clocks::from(bits / 4))
    }
}
