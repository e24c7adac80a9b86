//! What Hi/Lo remembers beside the journal: its records, and the timed run.

use std::fmt;

use super::rules::{Event, HiLo, PAR, Phase};
use crate::prelude::*;

pub const ROUNDS: usize = 5;

/// Time in play, on either face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Frames(pub u32);

impl fmt::Display for Frames {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let tenths = self.0 / (FRAMES_PER_SECOND / 10);
        write!(out, "{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
    }
}

/// Five games against the clock, which stops between them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// How many tries each finished round took.
    pub rounds: Vec<usize>,
    pub time: Frames,
}

impl Run {
    pub fn is_finished(&self) -> bool {
        self.rounds.len() >= ROUNDS
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HiLoProfile {
    pub won: u32,
    pub within_par: u32,
    /// The games given up after a try, which is the only way to lose.
    #[serde(default)]
    pub lost: u32,
    pub best_run: Option<Frames>,
    /// The timed run, if there is one. A finished run stays until the next game starts.
    pub run: Option<Run>,
}

impl HiLoProfile {
    pub fn is_running(&self) -> bool {
        self.run.as_ref().is_some_and(|run| !run.is_finished())
    }

    pub fn is_timing(&self, game: &HiLo) -> bool {
        self.is_running() && game.phase() == Phase::Playing
    }

    /// One frame on the run's clock.
    pub fn tick(&mut self) {
        if let Some(Run { time, .. }) = &mut self.run {
            time.0 = time.0.saturating_add(1);
        }
    }
}

impl Profile<HiLo> for HiLoProfile {
    fn observe(&mut self, _: &HiLo, event: &Event) {
        if let Event::Start(_) = event {
            self.run.take_if(|run| run.is_finished());
        }
    }

    fn record(&mut self, game: &HiLo) {
        let tries = game.tries().len();
        if !game.is_over() {
            // Giving up a round gives up the run.
            if tries > 0 {
                self.lost = self.lost.saturating_add(1);
                self.run = None;
            }
            return;
        }
        self.won = self.won.saturating_add(1);
        self.within_par = self.within_par.saturating_add((tries <= PAR).into());
        if let Some(run) = &mut self.run {
            run.rounds.push(tries);
            if run.is_finished() {
                self.best_run = Some(self.best_run.map_or(run.time, |best| best.min(run.time)));
            }
        }
    }

    fn disqualify(&mut self, _: &HiLo) {
        self.run = None;
    }

    fn at_stake(&self, _: &HiLo) -> Option<String> {
        self.is_running().then(|| "the timed run".to_owned())
    }

    fn forfeit(&mut self) {
        self.run = None;
    }

    fn best(&self) -> Option<String> {
        let played = self.won.saturating_add(self.lost);
        let wins = || (self.won > 0).then(|| format!("{} of {played} in par", self.within_par));
        self.best_run.map(|time| format!("Best run {time}")).or_else(wins)
    }

    fn standing(&self) -> Standing {
        let medals = Medals::new(Measure::Most("game in par", "games in par"), [1, 5, 20]);
        medals.at(self.within_par.try_into().ok())
    }
}

impl Merge for HiLoProfile {
    fn merge(&mut self, stored: Self) {
        self.won = self.won.max(stored.won);
        self.within_par = self.within_par.max(stored.within_par);
        self.lost = self.lost.max(stored.lost);
        self.best_run = self.best_run.into_iter().chain(stored.best_run).min();
        self.run = self.run.take().or(stored.run);
    }
}

#[cfg(test)]
mod tests {
    use super::super::rules::{Number, Step};
    use super::*;

    /// Plays a game whose secret is 1, taking a second over each miss.
    fn play(profile: &mut HiLoProfile, misses: usize, wins: bool) {
        let mut game = HiLo::default();
        let mut events = vec![Event::Start(Number::wrapping(1))];
        events.extend(vec![Event::Enter; misses]);
        events.extend([Event::Dial(Step::OneUp), Event::Enter].into_iter().filter(|_| wins));
        for event in events {
            profile.observe(&game, &event);
            game.apply(&event).unwrap();
            if profile.is_timing(&game) && event == Event::Enter {
                for _ in 0..FRAMES_PER_SECOND {
                    profile.tick();
                }
            }
        }
        profile.record(&game);
    }

    #[test]
    fn the_fastest_run_of_five_is_the_record() {
        let mut profile = HiLoProfile::default();
        for (misses, best) in [(13, "1:05.0"), (6, "0:30.0"), (7, "0:30.0")] {
            profile.run = Some(Run::default());
            for _ in 0..ROUNDS {
                play(&mut profile, misses, true);
            }
            assert_eq!(profile.best(), Some(format!("Best run {best}")));
        }
        play(&mut profile, 0, true);
        assert_eq!((profile.won, profile.within_par, profile.run), (16, 6, None));
    }

    #[test]
    fn giving_up_after_a_try_is_a_loss_and_ends_the_run() {
        let mut profile = HiLoProfile { run: Some(Run::default()), ..HiLoProfile::default() };
        play(&mut profile, 0, false);
        assert!(profile.is_running());
        play(&mut profile, 1, false);
        assert_eq!(profile, HiLoProfile { lost: 1, ..HiLoProfile::default() });
    }
}
