//! Processors, each generic over a small bus trait.

pub mod mos6502;
