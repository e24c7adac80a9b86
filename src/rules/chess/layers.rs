//! What lies over the position, as a script's `state` gives it.

use super::review::Fault;
use super::rules::Termination;
use crate::prelude::*;

#[derive(Serialize)]
pub struct Layers {
    /// Unlike the position's, this takes in the termination.
    pub result: &'static str,
    pub termination: Option<Termination>,
    /// White's seconds, and Black's.
    pub clock: Option<[u64; 2]>,
    pub flat: bool,
    pub review: Option<ReviewState>,
}

#[derive(Serialize)]
pub struct ReviewState {
    pub ply: usize,
    pub percent: usize,
    pub faults: Vec<(usize, Fault)>,
}
