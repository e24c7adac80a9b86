//! The remake's side of a game: the journal, and the rules' state after all of it.

use super::journal::{Entry, Journal, Stamped};
use super::tinkering::Step;
use super::{Edition, Game, IllegalEvent};

/// How many events are played from the anchor to reach an earlier game, at most.
const ANCHOR_DISTANCE: usize = 128;

/// The event that makes a journal impossible, counted from 1.
#[derive(Debug, thiserror::Error)]
#[error("move {number} is impossible: {cause}")]
pub struct ImpossibleJournal {
    number: usize,
    cause: IllegalEvent,
}

pub struct RemakeFace<G: Game> {
    journal: Journal<G>,
    game: G,
    /// The game after so many events, which spares each step back a replay of the whole journal.
    anchor: (usize, G),
}

impl<G: Game> RemakeFace<G> {
    /// A game with no events yet.
    pub fn new(seed: u64, options: G::Options) -> Self {
        let game = G::new(&options);
        Self { journal: Journal::new(seed, options), anchor: (0, game.clone()), game }
    }

    /// A game that begins after these events, in a journal that has none yet.
    pub fn opening(
        journal: Journal<G>,
        events: impl IntoIterator<Item = G::Event>,
    ) -> Result<Self, ImpossibleJournal> {
        let events = events.into_iter().map(|event| Stamped { frame: 0, event }).collect();
        Self::replay(Journal { events, ..journal })
    }

    pub fn replay(journal: Journal<G>) -> Result<Self, ImpossibleJournal> {
        let game = G::new(&journal.options);
        let mut remake = Self { journal, anchor: (0, game.clone()), game };
        remake.game = remake.play_out(remake.journal.length())?;
        Ok(remake)
    }

    pub fn journal(&self) -> &Journal<G> {
        &self.journal
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn append(&mut self, stamped: Stamped<G::Event>) -> Result<(), IllegalEvent> {
        self.game.apply(&stamped.event)?;
        self.journal.events.push(stamped);
        Ok(())
    }

    pub fn append_step(&mut self, step: Step<G>, edition: Edition) {
        self.game.present(&step.report);
        self.journal.steps.push(step);
        self.journal.tinkered_in = Some(edition);
    }

    pub fn mark_rewound(&mut self) {
        self.journal.rewound = true;
    }

    pub fn mark_inspected(&mut self) {
        self.journal.inspected = true;
    }

    pub fn set_hinted(&mut self, hinted: bool) {
        self.journal.hinted = hinted;
    }

    /// Takes entries off the journal until it has this many, and gives them.
    pub fn take_back_to(&mut self, length: usize) -> Vec<Entry<G>> {
        self.game = self.game_after(length);
        self.journal.split_off(length)
    }

    /// The game as it was after so many entries.
    pub fn game_after(&mut self, count: usize) -> G {
        self.play_out(count).expect("these events have been played")
    }

    fn play_out(&mut self, count: usize) -> Result<G, ImpossibleJournal> {
        if self.anchor.0 > count {
            self.anchor = (0, G::new(&self.journal.options));
        }
        let apply = |game: &mut G, index: usize| {
            if let Some(step) = index.checked_sub(self.journal.events.len()) {
                game.present(&self.journal.steps[step].report);
                return Ok(());
            }
            let applied = game.apply(&self.journal.events[index].event);
            applied.map_err(|cause| ImpossibleJournal { number: index + 1, cause })
        };
        let (anchored, anchor) = &mut self.anchor;
        while *anchored + ANCHOR_DISTANCE < count {
            apply(anchor, *anchored)?;
            *anchored += 1;
        }
        let mut game = anchor.clone();
        for index in *anchored..count {
            apply(&mut game, index)?;
        }
        Ok(game)
    }
}
