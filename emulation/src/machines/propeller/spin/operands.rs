//! The operands that follow a bytecode, for the interpreter and the disassembler alike.

/// A power of two, or one less, or the inverse of either.
#[inline(always)]
pub(super) fn mask(form: u8) -> u32 {
    let mask = 2_u32.rotate_left(form.into()) - u32::from(form >> 5 & 1);
    if form & 0x40 == 0 { mask } else { !mask }
}

/// A constant of so many bytes, the highest first.
#[inline(always)]
pub(super) fn literal(bytes: u8, mut next: impl FnMut() -> u8) -> u32 {
    (0..bytes).fold(0, |value, _| value << 8 | u32::from(next()))
}

/// A jump's, which is signed, in 7 or 15 bits.
#[inline(always)]
pub(super) fn distance(mut next: impl FnMut() -> u8) -> i16 {
    let first = next();
    let high = i16::from((first << 1) as i8 >> 1);
    if first & 0x80 == 0 { high } else { high << 8 | i16::from(next()) }
}

/// A variable's from its base, in 7 or 15 bits, and whether it took the 15.
#[inline(always)]
pub(super) fn offset(mut next: impl FnMut() -> u8) -> (u16, bool) {
    match u16::from(next()) {
        short @ ..0x80 => (short, false),
        high => ((high & 0x7F) << 8 | u16::from(next()), true),
    }
}
