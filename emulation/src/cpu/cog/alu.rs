//! What each opcode makes of its operands.

use super::instruction::Flags;

/// A result, and the flags that go with it.
pub(super) type Outcome = (u32, Flags);

#[inline]
fn plain((value, carry): (u32, bool)) -> Outcome {
    (value, Flags::new(value == 0, carry))
}

#[inline]
fn logic(value: u32) -> Outcome {
    plain((value, value.count_ones() & 1 != 0))
}

#[inline]
fn signed(sum: i64) -> Outcome {
    plain((sum as u32, sum != i64::from(sum as i32)))
}

/// The later steps of a sum of several longs keep Z only if every step gave zero.
#[inline]
fn extended((value, new): Outcome, old: Flags) -> Outcome {
    (value, Flags::new(new.zero() && old.zero(), new.carry()))
}

/// What a special register's hardware gets, where its RAM gets `result`. The instructions that may
/// leave their destination alone do so by not writing the RAM, and the hardware takes no notice.
#[inline(always)]
pub(super) fn driven(opcode: u32, d: u32, s: u32, result: u32) -> u32 {
    match opcode {
        16..=19 => s,            // MINS, MAXS, MIN, MAX
        56 => d.wrapping_sub(s), // CMPSUB
        _ => result,
    }
}

/// [`compute`] for one opcode, so that the routines which share it have it pruned only once.
#[inline]
pub(super) fn compute_as<const OPCODE: u32>(d: u32, s: u32, flags: Flags, next: u32) -> Outcome {
    compute(OPCODE, d, s, flags, next)
}

/// `next` is the address after the instruction's own, which JMPRET stores.
#[inline(always)]
pub(super) fn compute(opcode: u32, d: u32, s: u32, flags: Flags, next: u32) -> Outcome {
    let (z, c) = (flags.zero(), flags.carry());
    let wide = |value: u32| i64::from(value as i32);
    let negative = || (s as i32) < 0;
    let right = |value| plain((value, d & 1 != 0));
    let left = |value| plain((value, (d as i32) < 0));
    let limit = |below: bool, take: bool| (if take { s } else { d }, Flags::new(s == 0, below));
    let field = |at: u32, bits: u32| plain((d & !(0x1FF << at) | (bits & 0x1FF) << at, d < s));
    let mux = |set: bool| logic(if set { d | s } else { d & !s });
    let add = |minus: bool| plain(if minus { d.overflowing_sub(s) } else { d.overflowing_add(s) });
    let sum = |minus: bool| signed(if minus { wide(d) - wide(s) } else { wide(d) + wide(s) });
    let copy = |minus: bool| plain((if minus { s.wrapping_neg() } else { s }, negative()));
    let unsigned = |sum: i64| extended(plain((sum as u32, sum >> 32 != 0)), flags);
    let fill = |bits: u32| if c { bits } else { 0 };
    match opcode {
        8 => right(d.rotate_right(s)),                            // ROR
        9 => left(d.rotate_left(s)),                              // ROL
        10 => right(d.wrapping_shr(s)),                           // SHR
        11 => left(d.wrapping_shl(s)),                            // SHL
        12 => right(d.wrapping_shr(s) | fill(!(!0 >> (s & 31)))), // RCR
        13 => left(d.wrapping_shl(s) | fill(!(!0 << (s & 31)))),  // RCL
        14 => right((d as i32).wrapping_shr(s) as u32),           // SAR
        15 => right(d.reverse_bits().wrapping_shr(s)),            // REV
        16 => limit(wide(d) < wide(s), wide(d) < wide(s)),        // MINS
        17 => limit(wide(d) < wide(s), wide(d) >= wide(s)),       // MAXS
        18 => limit(d < s, d < s),                                // MIN
        19 => limit(d < s, d >= s),                               // MAX
        20 => field(0, s),                                        // MOVS
        21 => field(9, s),                                        // MOVD
        22 => field(23, s),                                       // MOVI
        23 => field(0, next),                                     // JMPRET
        24 => logic(d & s),                                       // AND
        25 => logic(d & !s),                                      // ANDN
        26 => logic(d | s),                                       // OR
        27 => logic(d ^ s),                                       // XOR
        28 => mux(c),                                             // MUXC
        29 => mux(!c),                                            // MUXNC
        30 => mux(z),                                             // MUXZ
        31 => mux(!z),                                            // MUXNZ
        32 => add(false),                                         // ADD
        33 => add(true),                                          // SUB
        34 => add(negative()),                                    // ADDABS
        35 => add(!negative()),                                   // SUBABS
        36 => sum(c),                                             // SUMC
        37 => sum(!c),                                            // SUMNC
        38 => sum(z),                                             // SUMZ
        39 => sum(!z),                                            // SUMNZ
        40 => copy(false),                                        // MOV
        41 => copy(true),                                         // NEG
        42 => copy(negative()),                                   // ABS
        43 => copy(!negative()),                                  // ABSNEG
        44 => copy(c),                                            // NEGC
        45 => copy(!c),                                           // NEGNC
        46 => copy(z),                                            // NEGZ
        47 => copy(!z),                                           // NEGNZ
        48 => plain((d.wrapping_sub(s), wide(d) < wide(s))),      // CMPS
        49 => {
            let difference = wide(d) - wide(s) - i64::from(c); // CMPSX
            extended(plain((difference as u32, difference < 0)), flags)
        }
        50 => unsigned(i64::from(d) + i64::from(s) + i64::from(c)), // ADDX
        51 => unsigned(i64::from(d) - i64::from(s) - i64::from(c)), // SUBX
        52 => sum(false),                                           // ADDS
        53 => sum(true),                                            // SUBS
        54 => extended(signed(wide(d) + wide(s) + i64::from(c)), flags), // ADDSX
        55 => extended(signed(wide(d) - wide(s) - i64::from(c)), flags), // SUBSX
        56 => (d.checked_sub(s).unwrap_or(d), Flags::new(d == s, d >= s)), // CMPSUB
        57 => plain(d.overflowing_sub(1)),                          // DJNZ
        58 | 59 => plain((d, false)),                               // TJNZ, TJZ
        // The waits all pass their operands through the adder.
        60 | 62 | 63 => add(false),
        61 => plain(d.carrying_add(s, true)),
        // Opcodes 4 to 7 were kept for a multiplier that the chip never had.
        _ => plain((d, false)),
    }
}
