//! What Blast remembers beside the journal: the pace wanted, and the records at each.

use std::collections::BTreeMap;

use super::rules::{Blast, Options, Pace};
use super::style::Run;
use crate::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BlastProfile {
    /// The pace for the next game.
    pub pace: Pace,
    pub records: BTreeMap<Pace, Record>,
    /// The runs that were stopped or given up before their end.
    pub given_up: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub most_hits: i32,
    /// The run with the most style.
    pub ghost: Run,
}

impl Profile<Blast> for BlastProfile {
    fn options(&self) -> Options {
        Options { pace: self.pace }
    }

    fn record(&mut self, game: &Blast) {
        if !game.is_complete() {
            self.given_up = self.given_up.saturating_add(game.has_ticked().into());
            return;
        }
        let record = self.records.entry(game.pace).or_default();
        record.most_hits = record.most_hits.max(game.position().score);
        if game.style.run.points() > record.ghost.points() {
            record.ghost.clone_from(&game.style.run);
        }
    }

    fn best(&self) -> Option<String> {
        self.standing().score.map(|best| format!("Best style {best}"))
    }

    fn standing(&self) -> Standing {
        let best = self.records.values().map(|record| record.ghost.points()).max();
        let medals = Medals::new(Measure::Most("style", "style"), [2000, 4500, 7000]);
        medals.at(best.and_then(|best| best.try_into().ok()))
    }
}

impl Merge for BlastProfile {
    fn merge(&mut self, stored: Self) {
        if self.pace == Pace::default() {
            self.pace = stored.pace;
        }
        self.given_up = self.given_up.max(stored.given_up);
        for (pace, Record { most_hits, ghost }) in stored.records {
            let record = self.records.entry(pace).or_default();
            record.most_hits = record.most_hits.max(most_hits);
            if ghost.points() >= record.ghost.points() {
                record.ghost = ghost;
            }
        }
    }
}
