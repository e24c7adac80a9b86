//! A session while its machine is the authority.

use std::sync::Arc;

use flipside_emulation::machines::Stroke;

use super::{AnySession, Session, Tinker};
use crate::flip::tinkering::{Conditions, Input, News, Rewrite, Step, TinkeredMachine};
use crate::flip::{
    Bridge, DebugInfo, Edit, Edition, Face, Game, Profile, Unplayable, Workpiece, load_original,
};

/// A booted program, what is known of it, and what it was made from.
pub(super) struct Loaded<G: Game> {
    from: (Edition, Option<Rewrite>),
    booted: G::Bridge,
    pub workpiece: Arc<Workpiece>,
}

impl<G: Game> Session<G> {
    /// The source that this game's program is built from, if the player has edited that.
    fn rewrite(&self) -> Option<&Rewrite> {
        match self.remake.journal().steps.first().and_then(Step::edit) {
            Some(Edit::Source(rewrite)) => Some(rewrite),
            _ => self.set_up.as_ref()?.rewrite.as_ref(),
        }
    }

    /// The original's listing if that edition is running, or else nothing.
    pub(super) fn listing(&self) -> Result<String, Unplayable> {
        match self.edition {
            Edition::House => Ok(String::new()),
            Edition::Original => load_original::<G>(&self.store)
                .map(|(listing, _)| listing.text().to_owned())
                .ok_or(Unplayable::NoOriginal),
        }
    }

    /// Builds the program that the journal asks for, unless that is the one in hand.
    pub(super) fn load_program(&mut self) -> Result<(), Unplayable> {
        let from = (self.edition, self.rewrite().cloned());
        if self.loaded.as_ref().is_some_and(|loaded| loaded.from == from) {
            return Ok(());
        }
        let (booted, debug_info) = match &from.1 {
            None => (self.edition_booted().clone(), self.edition_debug_info()),
            Some(rewrite) => {
                let sources = rewrite.sources(&self.listing()?).ok_or(Unplayable::NoOriginal)?;
                let (booted, program) = G::Bridge::build(&sources, self.edition)?;
                (booted, DebugInfo::for_sources::<G>(program, sources))
            }
        };
        let workpiece = Arc::new(Workpiece::new(booted.machine(), debug_info));
        self.loaded = Some(Loaded { from, booted, workpiece });
        Ok(())
    }

    /// The program that is on show: the journal's or, if that cannot be had, the edition's.
    pub(super) fn program(&mut self) -> (G::Bridge, Arc<Workpiece>) {
        match (self.load_program(), &self.loaded) {
            (Ok(()), Some(loaded)) => (loaded.booted.clone(), loaded.workpiece.clone()),
            _ => {
                let booted = self.edition_booted().clone();
                let workpiece = Workpiece::new(booted.machine(), self.edition_debug_info());
                (booted, Arc::new(workpiece))
            }
        }
    }

    pub(super) fn begin_tinkering(&mut self) -> &mut TinkeredMachine<G> {
        self.stand_in = None;
        let machine = self.tinkered.take().unwrap_or_else(|| {
            let (booted, workpiece) = self.program();
            TinkeredMachine::new(booted, workpiece, &mut self.remake)
        });
        self.tinkered.insert(machine)
    }

    /// Has a machine follow the journal's steps, if it has any and their program is here.
    pub(super) fn follow_steps(&mut self) {
        let Some(edition) = self.remake.journal().edition_of_steps() else {
            return;
        };
        if edition == Edition::House || self.has_original() {
            self.edition = edition;
        }
        if self.edition == edition && self.load_program().is_ok() {
            self.begin_tinkering();
        } else {
            self.leader = Face::Remake;
        }
    }

    /// Whether the game, or the heist that it is, has come to its end.
    pub(super) fn is_decided(&self) -> bool {
        self.is_over() || self.attempt().is_some_and(|attempt| attempt.is_decided())
    }

    pub(super) fn give(&mut self, input: Input<G>) {
        if let Some(machine) = &mut self.tinkered {
            machine.push(input);
        }
    }

    pub(super) fn strike_tinkered(&mut self, stroke: Stroke) {
        match stroke {
            _ if G::IS_REAL_TIME => self.hands.strike(stroke),
            Stroke::Type(key) | Stroke::Down(key) => self.give(Input::Key(key)),
            Stroke::Up(_) => {}
        }
    }

    /// A move that is made for the player now, such as a tick of the machine's clock.
    pub(super) fn move_due(&self) -> Option<G::Move> {
        let journal = self.remake.journal();
        let is_free = self.tinkered.as_ref()?.is_waiting(journal) && self.stoppage().is_none();
        let frames = (self.frame + 1).saturating_sub(journal.last_frame());
        let due =
            self.game().move_due(self.leader, self.hands.key(), frames).filter(|_| is_free)?;
        // A heist's clock starts with the player's first move.
        let is_held =
            self.hands.key().is_none() && self.attempt().is_some_and(|attempt| attempt.turns == 0);
        (!is_held && !self.is_decided()).then_some(due)
    }

    /// One frame for the machine, which catches up with the journal and then takes its input.
    pub(super) fn run_tinkered(&mut self, is_heard: bool) {
        self.tinkered.iter_mut().for_each(TinkeredMachine::begin_frame);
        loop {
            let is_rigged =
                self.set_up.as_ref().is_none_or(|it| self.remake.journal().steps.len() >= it.steps);
            let is_closed =
                !self.takes_input() || self.stoppage().is_some() || is_rigged && self.is_decided();
            let conditions = Conditions { is_heard, is_closed };
            match self
                .tinkered
                .as_mut()
                .and_then(|it| it.advance(self.remake.journal(), conditions))
            {
                Some(News::Step(step, events)) => self.accept(step, &events),
                Some(News::Differs(difference)) => self.note_difference(difference),
                None => return,
            }
        }
    }

    fn accept(&mut self, step: Step<G>, events: &[G::Event]) {
        let is_edit = step.edit().is_some();
        if self.seals().is_some() && !is_edit && !events.iter().all(G::is_turn) {
            let steps = self.remake.journal().steps.len();
            return self.tinkered.iter_mut().for_each(|machine| machine.go_back_to(steps));
        }
        if !is_edit {
            self.amendable = None;
            events.iter().for_each(|event| self.profile.observe(self.remake.game(), event));
        }
        self.commit_step(Step { frame: self.frame, ..step }, self.edition);
    }

    pub(super) fn commit_step(&mut self, step: Step<G>, edition: Edition) {
        let was_decided = self.is_decided();
        self.remake.append_step(step, edition);
        (self.commits, self.unsaved) = (self.commits + 1, true);
        if self.remake.journal().steps.len() == 1 && self.tinkered.is_none() {
            self.follow_steps();
        }
        if self.is_decided() && !was_decided {
            self.profile.forfeit();
            if self.future.is_none() && self.keeps_replays {
                self.finished.push(self.remake.journal().clone());
            }
        }
    }
}
