//! Watches a game, and writes what it sees into the records.

use std::any::Any;

use super::records::count;
use super::shell::{ARCHIVIST, GRAND_TOUR, PANCAKE, PANCAKE_FLIPS};
use super::{Honoured, Records, Story};
use crate::flip::{AnyPlay, Edition, Face, Play};
use crate::games::GAMES;

/// A [`Witness`] of any game.
pub trait AnyWitness: Send + Sync {
    /// Call it between any event and any flip, so that each event is put down to the right face.
    fn watch(&mut self, play: &dyn AnyPlay, records: &mut Records);
}

pub struct Witness<G> {
    seen: Option<Seen>,
    game: std::marker::PhantomData<G>,
}

/// What has been seen of one journal.
struct Seen {
    seed: u64,
    leader: Face,
    frame: u64,
    faces: Vec<Option<Face>>,
    flips: u32,
    /// A game that is taken back and finished again still counts once.
    finished: bool,
}

impl<G> Default for Witness<G> {
    fn default() -> Self {
        Self { seen: None, game: std::marker::PhantomData }
    }
}

impl<G: Honoured> AnyWitness for Witness<G> {
    fn watch(&mut self, play: &dyn AnyPlay, records: &mut Records) {
        let Some(play) = (play as &dyn Any).downcast_ref::<Play<G>>() else { return };
        let (seed, leader, frame) = (play.seed(), play.leader(), play.frame());
        self.seen.take_if(|seen| seen.seed != seed);
        let seen = self.seen.get_or_insert_with(|| {
            let faces = vec![None; play.events().len()];
            Seen { seed, leader, frame, faces, flips: 0, finished: play.is_over() }
        });
        let flipped = std::mem::replace(&mut seen.leader, leader) != leader;
        let stepped = std::mem::replace(&mut seen.frame, frame) != frame;
        let moved = seen.faces.len() != play.events().len();
        seen.faces.resize(play.events().len(), Some(leader));
        if !play.is_ranked() {
            return;
        }

        let (on_machine, tally) = (leader == Face::Machine, records.tally_mut(G::ID));
        let clock = if on_machine { &mut tally.machine_frames } else { &mut tally.remake_frames };
        count(clock, stepped && !seen.finished);
        count(&mut tally.flips, flipped);
        count(&mut seen.flips, flipped);
        if play.is_over() && !std::mem::replace(&mut seen.finished, true) {
            count(&mut tally.finished, true);
            count(&mut tally.finished_on_machine, on_machine);
            let toured = |id| records.tally(id).finished_on_machine > 0;
            records.award_if(GAMES.iter().all(|game| toured(game.play.id)), &GRAND_TOUR);
            records.award_if(seen.flips >= PANCAKE_FLIPS, &PANCAKE);
            records.award_if(on_machine && play.edition() == Edition::Original, &ARCHIVIST);
        }
        // Between events, only a running machine's screen can change.
        if !moved && (!on_machine || play.is_over()) {
            return;
        }
        let story = Story { play, faces: &seen.faces };
        for feat in G::FEATS {
            let is_news = !records.has(&feat.achievement) && (feat.is_done)(&story);
            records.award_if(is_news, &feat.achievement);
        }
    }
}
