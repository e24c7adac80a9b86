//! Processors, each generic over a small bus trait.

pub(crate) mod cog;
mod dispatch;
pub mod mos6502;
pub mod z80;
