//! Edits: how a session takes them, counts them and takes them back.

use std::sync::Arc;

use flipside_emulation::inspect::{Change, NoSuchPatch, Place, PokeError};
use flipside_emulation::machines::Machine;
use flipside_emulation::toolchain::SourceLine;

use super::{AnySession, Session};
use crate::flip::heist::Attempt;
use crate::flip::tinkering::{Input, Step};
use crate::flip::{BackgroundSearch, Bridge, Edit, Game, Job, Profile, Stoppage, Workpiece};

/// Why an edit changed nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EditError {
    #[error(transparent)]
    Poke(#[from] PokeError),
    #[error(transparent)]
    Patch(#[from] NoSuchPatch),
    #[error("{0} is sealed in this heist")]
    Sealed(String),
    #[error("the heist's budget of edits is spent; take one back")]
    OverBudget,
    #[error("the game is over")]
    Over,
    #[error("the machine has stopped; take back the last edit")]
    Stopped,
    #[error("a replay or a rewind has the game")]
    NotNow,
}

/// A session's machine, as something to edit.
pub trait Tinker {
    /// The program that is running. The first call may have to build it.
    fn workpiece(&mut self) -> Arc<Workpiece>;
    /// The machine as it was before the latest move or edit.
    fn machine_before(&self) -> Option<&dyn Machine>;
    /// Makes a poke or a patch. One that changes the same number again amends it, and costs no more.
    fn edit(&mut self, edit: Edit) -> Result<(), EditError>;
    /// The player's own edits, oldest first.
    fn edits(&self) -> Vec<&Edit>;
    /// Takes back the player's latest edit and all that followed it. Says whether there was one.
    fn take_back_edit(&mut self) -> bool;
    fn is_tinkered(&self) -> bool;
    fn stoppage(&self) -> Option<&Stoppage>;
    /// What the machine holds that the remake has no picture for.
    fn figures(&self) -> &[String];
    fn attempt(&self) -> Option<Attempt>;
    fn search_for_line(&self, job: Job<Option<SourceLine>>)
    -> BackgroundSearch<Option<SourceLine>>;
}

/// The number that the latest edit changed, for as long as nothing else has happened.
pub(super) struct Amendable<G: Game> {
    target: Target,
    /// The machine before that edit.
    before: G::Bridge,
}

#[derive(PartialEq)]
enum Target {
    Cell(Place),
    Instruction(usize),
}

impl<G: Game> Session<G> {
    /// The steps that the player has made, and the journal's length before them.
    fn own_steps(&self) -> (&[Step<G>], usize) {
        let journal = self.remake.journal();
        let rigged = self.set_up.as_ref().map_or(0, |set_up| set_up.steps).min(journal.steps.len());
        (&journal.steps[rigged..], journal.events.len() + rigged)
    }

    /// Takes the latest edit out of the journal, or out of the machine's hands.
    fn withdraw_edit(&mut self) -> bool {
        self.amendable = None;
        if self.tinkered.as_mut().is_some_and(|it| it.withdraw_edit(self.remake.journal())) {
            return true;
        }
        let (steps, start) = self.own_steps();
        let Some(index) = steps.iter().rposition(|step| step.edit().is_some()) else {
            return false;
        };
        self.remake.take_back_to(start + index);
        (self.commits, self.unsaved) = (self.commits + 1, true);
        if let Some(machine) = &mut self.tinkered {
            machine.go_back_to(self.remake.journal().steps.len());
        }
        true
    }

    /// With its last edit gone, a game is the rules' again.
    fn end_tinkering_if_undone(&mut self) {
        if self.remake.journal().steps.is_empty() && self.edits().is_empty() {
            self.rng = self.remake.journal().rng_for_leader();
            self.replace_machine(G::Bridge::SCREENFUL);
        }
    }

    fn check_open_to_edits(&self) -> Result<(), EditError> {
        match self.attempt() {
            _ if self.stoppage().is_some() => Err(EditError::Stopped),
            _ if self.is_decided() => Err(EditError::Over),
            Some(attempt) if attempt.edits >= attempt.heist.budget => Err(EditError::OverBudget),
            _ => Ok(()),
        }
    }
}

impl<G: Game> Tinker for Session<G> {
    fn workpiece(&mut self) -> Arc<Workpiece> {
        self.program().1
    }

    fn machine_before(&self) -> Option<&dyn Machine> {
        let before = match &self.tinkered {
            // How a game was set up is no news.
            _ if self.set_up.is_some() && self.own_steps().0.is_empty() => None,
            Some(machine) => {
                self.amendable.as_ref().map(|it| &it.before).or(machine.bridge_before())
            }
            None => self.machine.bridge_before(),
        };
        before.map(Bridge::machine)
    }

    fn edit(&mut self, edit: Edit) -> Result<(), EditError> {
        if !self.takes_input() {
            return Err(EditError::NotNow);
        }
        let workpiece = self.workpiece();
        let editor = &workpiece.editor;
        let target = match &edit {
            Edit::Poke { name, .. } => Some(Target::Cell(editor.place(self.machine(), name)?)),
            Edit::Patch(patch) => {
                matches!(patch.change, Change::Number(_)).then_some(Target::Instruction(patch.at))
            }
            Edit::Source(_) => return Err(NoSuchPatch.into()),
        };
        if let Some(seals) = self.seals() {
            seals.check(&edit, self.machine())?;
        }
        let amended = self.amendable.as_ref().filter(|it| Some(&it.target) == target.as_ref());
        let (amends, before) =
            (amended.is_some(), amended.map_or(self.bridge(), |it| &it.before).clone());
        let mut after = before.clone();
        let mut is_as_before = false;
        if let Edit::Poke { name, value } = &edit {
            let place = editor.poke(after.machine_mut(), name, *value)?;
            is_as_before =
                editor.read(after.machine(), &place) == editor.read(before.machine(), &place);
        } else if let Edit::Patch(patch) = &edit {
            editor.patch(after.machine_mut(), patch)?;
        }
        if !amends {
            self.check_open_to_edits()?;
        } else if self.withdraw_edit() && is_as_before {
            self.end_tinkering_if_undone();
            return Ok(());
        }
        self.inspect();
        self.search = None;
        self.amendable = target.map(|target| Amendable { target, before });
        let machine = self.begin_tinkering();
        machine.push(Input::Edit(edit));
        machine.show_meanwhile(after);
        Ok(())
    }

    fn edits(&self) -> Vec<&Edit> {
        let pending = self.tinkered.iter().flat_map(|it| it.pending_edits(self.remake.journal()));
        self.own_steps().0.iter().filter_map(Step::edit).chain(pending).collect()
    }

    fn take_back_edit(&mut self) -> bool {
        let has_one = self.takes_input() && self.withdraw_edit();
        if has_one {
            self.profile.forfeit();
            self.end_tinkering_if_undone();
        }
        has_one
    }

    fn is_tinkered(&self) -> bool {
        self.tinkered.is_some() || !self.remake.journal().steps.is_empty()
    }

    fn stoppage(&self) -> Option<&Stoppage> {
        let latest = self.remake.journal().steps.last()?;
        if self.tinkered.is_some() { latest.stoppage.as_ref() } else { Some(&Stoppage::Missing) }
    }

    fn figures(&self) -> &[String] {
        self.remake.journal().steps.last().map_or(&[], |step| &step.figures)
    }

    fn attempt(&self) -> Option<Attempt> {
        let set_up = self.set_up.as_ref()?;
        let heist = set_up.heist.clone()?;
        let turns = self.game().turns_taken().saturating_sub(set_up.turns);
        let position = serde_json::json!(self.game().position());
        let seals = set_up.seals.clone()?;
        Some(Attempt::judge(heist, seals, &position, turns, self.edits().len(), self.is_over()))
    }

    fn search_for_line(
        &self,
        job: Job<Option<SourceLine>>,
    ) -> BackgroundSearch<Option<SourceLine>> {
        self.start_search(job)
    }
}
