//! For the games' own tests, beside [`crate::flip::agreement`].

use crate::flip::AnyPlay;
use crate::flip::agreement::settle;

pub fn wait(play: &mut dyn AnyPlay, frames: u32) {
    (0..frames).for_each(|_| play.step());
}

/// Types on the machine, and waits for it to finish.
pub fn type_text(play: &mut dyn AnyPlay, text: &str) {
    text.chars().for_each(|key| play.type_key(key.into()));
    settle(play);
}

/// Waits for both faces to rest, fails unless they agree, and gives the journal's length.
#[track_caller]
pub fn agreed_events(play: &mut dyn AnyPlay) -> u64 {
    settle(play);
    let report = play.report();
    assert_eq!(report["remake"], report["machine"], "{report}");
    report["events"].as_u64().unwrap()
}

/// How far these counts are from being all the same.
pub fn chi_squared(counts: &[u32]) -> f64 {
    let expected = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
    counts.iter().map(|&seen| (f64::from(seen) - expected).powi(2) / expected).sum()
}
