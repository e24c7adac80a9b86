//! A [`Session`] with its game's types erased.

use std::any::Any;

use flipside_emulation::machines::{Key, Machine, Stroke};
use serde_json::{Value, json};

use super::{Order, Session, Slip, Tinker};
use crate::flip::challenge::Scorecard;
use crate::flip::tinkering::Input;
use crate::flip::{
    Answer, Bridge, DebugInfo, Disagreement, Edition, Face, Game, Profile, load_original,
};

use crate::medals::Standing;

/// A [`Session`] of any game, as the shell sees it.
pub trait AnySession: Tinker + Any + Send + Sync {
    /// One sixtieth of a second for both faces.
    fn step(&mut self);

    /// One sixtieth of a second under a menu: a move under way is finished, but nothing else begins.
    fn finish_move(&mut self);

    /// Whether both faces are at a rest point, with no input outstanding.
    fn is_settled(&self) -> bool;

    fn leader(&self) -> Face;

    fn flip(&mut self);

    /// How often this game has been flipped since it was opened.
    fn flips(&self) -> u32;

    /// Sixtieths of a second of play since the game began.
    fn frame(&self) -> u64;

    /// Whether the leader takes input, which it does not in a rewind or while a replay is watched.
    fn takes_input(&self) -> bool;

    /// Whether input would reach the leader now, and not wait for it to catch up.
    fn is_listening(&self) -> bool;

    /// How many events and steps the journal holds.
    fn length(&self) -> usize;

    /// Starts or stops running the game backwards, after which it sets no record.
    fn set_rewinding(&mut self, rewinding: bool);

    fn is_rewinding(&self) -> bool;

    /// Whether there is anything to take back.
    fn can_rewind(&self) -> bool;

    /// While a replay is watched, how many of its events have been played, and out of how many.
    fn replay_progress(&self) -> Option<(usize, usize)>;

    /// Jumps to the moment in a replay when so many events have been played.
    fn seek(&mut self, played: usize);

    /// Stops watching a replay, and plays on from here.
    fn take_over(&mut self);

    /// Whether it is the player's own game, and has been neither rewound nor inspected.
    fn is_ranked(&self) -> bool;

    fn is_inspected(&self) -> bool;

    /// What [`inspect`](Self::inspect) would cost the player, each thing in a few words.
    fn cost_of_inspecting(&self) -> Vec<String>;

    /// Takes note that the player looks inside the machine. A game that is not over then sets no record.
    fn inspect(&mut self);

    /// The slip that can still be undone, if there is one.
    fn slip(&self) -> Option<Slip>;

    /// Brings back the game and the records as they were before that slip.
    fn undo_slip(&mut self);

    /// Whether the player has given something up since this was last asked, and can still undo that.
    fn take_giving_up(&mut self) -> bool;

    /// Whether it will be there to resume, as the game's own save.
    fn is_saved(&self) -> bool;

    /// Has the machine follow at its own pace, and be heard, even behind the remake.
    fn set_machine_audible(&mut self, is_audible: bool);

    /// Works one of the machine's keys, if it leads.
    fn send_stroke(&mut self, stroke: Stroke);

    fn type_key(&mut self, key: Key) {
        self.send_stroke(Stroke::Type(key));
    }

    fn answers(&self) -> &'static [Answer];

    /// Brings back a program that has left the game, and drops half-typed input.
    fn return_to_rest(&mut self);

    fn can_watch_load(&self) -> bool;

    /// Shows the machine loading its program in real time. The game waits at its last rest point.
    fn watch_load(&mut self);

    /// The machine's sound in the latest frame, if it is heard.
    fn take_sound(&mut self) -> Vec<f32>;

    fn machine(&self) -> &dyn Machine;

    /// How far the machine's clock goes in one frame of real time.
    fn cycles_a_frame(&self) -> u64;

    /// The symbols and source of the edition that is running.
    fn debug_info(&self) -> DebugInfo;

    fn edition(&self) -> Edition;

    fn has_original(&self) -> bool;

    /// Carries the game over to the other edition, if there is one.
    fn switch_edition(&mut self);

    /// Looks again for the original, so that the game can be switched to it.
    fn find_original(&mut self);

    /// Takes up an original that has just been imported.
    fn reload_original(&mut self) {
        if !self.has_original() {
            self.find_original();
            self.switch_edition();
        }
    }

    fn is_over(&self) -> bool;

    /// Begins another game, giving up this one if it is not over.
    fn restart(&mut self);

    /// How the player's records stand beside the game's medals, unless this game is an exhibition.
    fn standing(&self) -> Option<Standing>;

    /// How the challenge stands, if that is what is being played.
    fn scorecard(&self) -> Option<&Scorecard>;

    fn give_order(&mut self, order: Order);

    /// Whether a challenge takes its next move only on the face behind.
    fn needs_flip(&self) -> bool;

    /// Hands whatever has changed to the store.
    fn save(&mut self);

    /// Gives, once, the first difference between the faces in a game. By then the session has
    /// recovered from it and logged it, and it remains to tell the player.
    fn take_disagreement(&mut self) -> Option<Disagreement>;

    /// What a script's `state` prints.
    fn report(&self) -> Value;
}

impl<G: Game> AnySession for Session<G> {
    fn step(&mut self) {
        if let Some(due) = self.move_due().filter(|_| self.takes_input()) {
            self.hands.pass_tick();
            self.give(Input::Move(due));
        }
        match (&self.rewinding, &self.future) {
            (Some(_), _) => self.run_backwards(),
            (None, Some(_)) => self.run_replay(),
            (None, None) => self.lead(),
        }
        self.recover();
        self.pass_lead_from_stopped_machine();
        self.retire_stand_in();
        self.sound =
            self.tinkered.as_mut().map_or_else(|| self.machine.take_sound(), |it| it.take_sound());
    }

    fn finish_move(&mut self) {
        if self.takes_input() {
            self.frame = self.frame.saturating_sub(self.game().is_timed().into());
            return self.step();
        }
        self.follow(false);
        self.recover();
        self.retire_stand_in();
    }

    fn is_settled(&self) -> bool {
        if let Some(machine) = &self.tinkered {
            let is_due = !G::IS_REAL_TIME && self.takes_input() && self.move_due().is_some();
            return machine.is_waiting(self.remake.journal()) && !is_due;
        } else if self.is_tinkered() {
            return true;
        }
        let leader_waits = match self.leader {
            _ if !self.takes_input() => true,
            _ if self.is_between_rounds() && !self.machine.is_leading() => true,
            Face::Remake => {
                let (game, rng) = (self.game(), &mut self.rng.clone());
                game.decide(None, rng).is_none() && game.search_job(rng).is_none()
            }
            Face::Machine => self.machine.is_waiting(),
        };
        leader_waits && self.stand_in.is_none() && self.machine.has_caught_up(self.remake.journal())
    }

    fn leader(&self) -> Face {
        self.leader
    }

    fn flip(&mut self) {
        if self.is_tinkered() && self.tinkered.is_none() {
            return;
        }
        self.leader = self.leader.other();
        self.flips += 1;
        self.search = None;
        self.return_to_rest();
        self.restart_stopped_machine();
        self.rng = self.remake.journal().rng_for_leader();
        self.unsaved = true;
    }

    fn flips(&self) -> u32 {
        self.flips
    }

    fn frame(&self) -> u64 {
        self.frame
    }

    fn takes_input(&self) -> bool {
        self.rewinding.is_none() && self.future.is_none()
    }

    fn is_listening(&self) -> bool {
        let is_ready = if self.is_tinkered() {
            self.lag() == 0
        } else {
            self.leader == Face::Remake || self.machine.is_leading()
        };
        self.takes_input() && is_ready
    }

    fn length(&self) -> usize {
        self.remake.journal().length()
    }

    fn set_rewinding(&mut self, rewinding: bool) {
        match (self.is_rewinding(), rewinding) {
            (false, true) => self.begin_rewinding(),
            (true, false) => self.end_rewinding(),
            _ => {}
        }
    }

    fn is_rewinding(&self) -> bool {
        self.rewinding.is_some()
    }

    fn can_rewind(&self) -> bool {
        self.length() > self.opening_length() && self.seals().is_none() && self.challenge.is_none()
    }

    fn replay_progress(&self) -> Option<(usize, usize)> {
        let played = self.length();
        self.future.as_ref().map(|future| (played, played + future.len()))
    }

    fn seek(&mut self, played: usize) {
        self.jump_to(played);
    }

    fn take_over(&mut self) {
        self.future = None;
        self.rng = self.remake.journal().rng_for_leader();
    }

    fn is_ranked(&self) -> bool {
        !self.is_exhibition && self.remake.journal().counts() && !self.is_tinkered()
    }

    fn is_inspected(&self) -> bool {
        self.remake.journal().inspected
    }

    fn cost_of_inspecting(&self) -> Vec<String> {
        let mut cost = Vec::new();
        if self.is_ranked() && !self.is_over() {
            cost.push("any record or achievement from this game".to_owned());
            cost.extend(self.profile.at_stake(self.game()));
        }
        cost.extend(self.slip().map(|slip| match slip {
            Slip::GaveUp => "the chance to undo giving up".to_owned(),
            Slip::Rewound => "the chance to undo the rewind".to_owned(),
        }));
        cost
    }

    fn inspect(&mut self) {
        if !self.is_over() {
            if self.is_ranked() {
                self.profile.disqualify(self.remake.game());
            }
            self.remake.mark_inspected();
        }
        self.looks += 1;
        self.way_back = None;
        self.unsaved = true;
    }

    fn slip(&self) -> Option<Slip> {
        self.way_back.as_ref().map(|way_back| way_back.slip)
    }

    fn undo_slip(&mut self) {
        self.take_way_back();
    }

    fn take_giving_up(&mut self) -> bool {
        std::mem::take(&mut self.has_untold_giving_up) && self.way_back.is_some()
    }

    fn is_saved(&self) -> bool {
        !self.is_exhibition && self.store.is_saving()
    }

    fn set_machine_audible(&mut self, is_audible: bool) {
        self.is_machine_audible = is_audible;
    }

    fn send_stroke(&mut self, stroke: Stroke) {
        let is_shut_out = self.is_between_rounds() && !matches!(stroke, Stroke::Up(_));
        match self.leader == Face::Machine && self.takes_input() && !is_shut_out {
            true if self.is_tinkered() => self.strike_tinkered(stroke),
            true => self.machine.send_stroke(stroke),
            false => {}
        }
    }

    fn answers(&self) -> &'static [Answer] {
        self.running_bridge().answers()
    }

    fn return_to_rest(&mut self) {
        self.machine.give_up_lead();
        self.hands = Default::default();
        if let Some(machine) = &mut self.tinkered {
            machine.drop_keys(self.remake.journal());
        }
    }

    fn can_watch_load(&self) -> bool {
        G::Bridge::LOADS && !self.is_tinkered() && self.challenge.is_none()
    }

    fn watch_load(&mut self) {
        if self.is_tinkered() {
            return;
        } else if self.leader == Face::Remake {
            self.flip();
        }
        self.machine.watch_load();
    }

    fn take_sound(&mut self) -> Vec<f32> {
        std::mem::take(&mut self.sound)
    }

    fn machine(&self) -> &dyn Machine {
        self.bridge().machine()
    }

    fn cycles_a_frame(&self) -> u64 {
        self.machine.bridge().cycles_a_frame()
    }

    fn debug_info(&self) -> DebugInfo {
        let loaded = self.loaded.as_ref().filter(|_| self.tinkered.is_some());
        loaded.map_or_else(|| self.edition_debug_info(), |it| it.workpiece.debug_info.clone())
    }

    fn edition(&self) -> Edition {
        self.edition
    }

    fn has_original(&self) -> bool {
        self.original.is_some()
    }

    fn switch_edition(&mut self) {
        // An edit means something only to the program that it was made in.
        if self.has_original() && !self.is_tinkered() && self.challenge.is_none() {
            self.edition = self.edition.other();
            self.chosen_edition = Some(self.edition);
            self.unsaved = true;
            self.reboot();
        }
    }

    fn find_original(&mut self) {
        if !self.has_original() {
            self.original = load_original::<G>(&self.store).map(|(_, booted)| booted);
        }
    }

    fn is_over(&self) -> bool {
        self.game().is_over()
    }

    fn restart(&mut self) {
        if let Some(underway) = self.challenge.take() {
            return self.restart_challenge(underway);
        }
        if self.is_under_way() {
            self.keep_way_back(Slip::GaveUp);
        }
        if !self.is_over() {
            self.record_result(&self.game().clone());
        }
        self.future = None;
        if self.set_up.is_some() {
            self.open_journal(self.remake.journal().options.clone());
            return self.set_up_game();
        }
        self.open_journal(self.profile.options());
        self.reboot();
    }

    fn standing(&self) -> Option<Standing> {
        (!self.is_exhibition).then(|| self.profile.standing())
    }

    fn scorecard(&self) -> Option<&Scorecard> {
        self.challenge.as_ref().map(|underway| &underway.card)
    }

    fn needs_flip(&self) -> bool {
        self.is_on_wrong_face()
    }

    fn give_order(&mut self, order: Order) {
        self.obey(order);
    }

    fn save(&mut self) {
        self.save_changes();
    }

    fn take_disagreement(&mut self) -> Option<Disagreement> {
        self.untold_disagreement.take()
    }

    fn report(&self) -> Value {
        let mut report = json!({
            "game": G::ID,
            "face": self.leader,
            "edition": self.edition,
            "events": self.length(),
            "ranked": self.is_ranked(),
            "tinkered": self.is_tinkered(),
            "replay": self.replay_progress().map(|(_, length)| length),
            "remake": self.game().position(),
            "machine": self.running_bridge().position(),
            "text": self.machine().text(),
        });
        if let Some(stoppage) = self.stoppage() {
            report["stopped"] = stoppage.to_string().into();
        }
        if let Some(attempt) = self.attempt() {
            report["heist"] = attempt.report();
        }
        if let Some(card) = self.scorecard() {
            report["challenge"] = card.report();
        }
        report
    }
}
