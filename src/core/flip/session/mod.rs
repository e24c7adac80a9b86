//! A game in progress on both faces, and the swap of their roles.

mod any;
mod authority;
mod challenge;
mod opening;
mod recovery;
mod saving;
mod set_up;
mod slips;
mod timeline;
mod tinker;

use std::collections::VecDeque;

use rand_pcg::Pcg32;
use serde_json::json;

use super::journal::{Entry, Journal, Stamped};
use super::machine_face::MachineFace;
use super::remake_face::RemakeFace;
use super::tinkering::{Hands, Input, TinkeredMachine};
use super::{
    BackgroundSearch, Bridge, DebugInfo, Difference, Disagreement, Edition, FRAMES_PER_SECOND,
    Face, Game, Job, Profile, load_original,
};
use crate::storage::Store;
pub use any::AnySession;
pub use challenge::{Order, saved_tally};
pub use opening::{SessionOptions, fresh_seed};
pub use slips::Slip;
pub(super) use slips::WayBack;
pub use tinker::{EditError, Tinker};

/// One game on both faces, and the games that follow it.
pub struct Session<G: Game> {
    store: Store,
    remake: RemakeFace<G>,
    machine: MachineFace<G>,
    /// In a tinkered game this runs in the place of `machine`, if the game's program is here.
    tinkered: Option<TinkeredMachine<G>>,
    loaded: Option<authority::Loaded<G>>,
    amendable: Option<tinker::Amendable<G>>,
    hands: Hands,
    set_up: Option<set_up::SetUp<G>>,
    challenge: Option<challenge::Underway<G>>,
    leader: Face,
    /// The remake's chance. The machine has its own.
    rng: Pcg32,
    /// The remake's search for the next event.
    search: Option<BackgroundSearch<G::Event>>,
    repeatable: bool,
    frame: u64,
    /// The machine's sound in the latest frame, if it is heard.
    sound: Vec<f32>,
    /// Whether the machine is heard even behind the remake.
    is_machine_audible: bool,
    flips: u32,
    commits: u64,
    /// How often the machine has been inspected since the session was opened.
    looks: usize,
    /// The journal's length at this game's latest difference between the faces.
    differed_at: Option<usize>,
    untold_disagreement: Option<Disagreement>,

    way_back: Option<WayBack<G>>,
    has_untold_giving_up: bool,

    rewinding: Option<timeline::Rewinding>,
    /// While a replay is watched, its entries still to come.
    future: Option<VecDeque<Entry<G>>>,
    /// The edition of the steps among them.
    future_edition: Edition,
    /// The machine as it was, which stays on show while another is brought to an earlier position.
    stand_in: Option<G::Bridge>,

    /// The player's name, for programs that ask.
    name: String,
    house: G::Bridge,
    original: Option<G::Bridge>,
    edition: Edition,
    /// The player's own choice, which outlasts this run and overrules the default.
    chosen_edition: Option<Edition>,

    profile: G::Profile,
    /// A replay, a challenge or a tournament's round, which leaves the player's own save and profile alone.
    is_exhibition: bool,
    /// Whether its finished games are kept as replays, which the museum's are not.
    keeps_replays: bool,
    unsaved: bool,
    /// The journals of games that have ended, until they are saved as replays.
    finished: Vec<Journal<G>>,
}

impl<G: Game> Session<G> {
    pub fn game(&self) -> &G {
        self.remake.game()
    }

    /// The events from before any edit.
    pub fn events(&self) -> &[Stamped<G::Event>] {
        &self.remake.journal().events
    }

    /// How many events have been made since it was opened, those taken back included.
    pub fn commits(&self) -> u64 {
        self.commits
    }

    /// The journal's seed, which tells one game from the next.
    pub fn seed(&self) -> u64 {
        self.remake.journal().seed
    }

    pub fn profile(&self) -> &G::Profile {
        &self.profile
    }

    pub fn profile_mut(&mut self) -> &mut G::Profile {
        self.unsaved = true;
        &mut self.profile
    }

    pub fn is_hinted(&self) -> bool {
        self.remake.journal().hinted
    }

    /// Takes note that the player has been given a hint.
    pub fn note_hint(&mut self) {
        self.remake.set_hinted(true);
        self.way_back = None;
        self.unsaved = true;
    }

    /// A move on the remake. Nothing happens if the machine leads or the rules refuse it.
    pub fn make_move(&mut self, player_move: G::Move) {
        if self.leader == Face::Remake {
            self.make_menu_move(player_move);
        }
    }

    /// A move from a menu or a file, which the remake's rules decide whichever face leads. A
    /// leading machine drops its half-typed input, follows the event, and leads again.
    pub fn make_menu_move(&mut self, player_move: G::Move) {
        if !self.takes_input() {
            return;
        } else if self.is_tinkered() {
            return self.give(Input::Move(player_move));
        }
        if self.leader == Face::Machine {
            self.machine.give_up_lead();
            self.rng = self.remake.journal().rng_for_leader();
        }
        self.decide(None);
        self.decide(Some(player_move));
    }

    /// Puts another booted program in the place of the edition that is running, for as long as this
    /// session lasts. The game goes on, and the program must keep to its rules.
    pub fn replace_program(&mut self, booted: G::Bridge) {
        self.loaded = None;
        match self.edition {
            Edition::House => self.house = booted,
            Edition::Original => self.original = Some(booted),
        }
        self.reboot();
    }

    /// Starts a search of the remake's own, such as for a hint.
    pub fn start_search<T: Send + 'static>(&self, job: Job<T>) -> BackgroundSearch<T> {
        BackgroundSearch::start(job, self.repeatable)
    }

    /// One frame of ordinary play.
    fn lead(&mut self) {
        self.frame = self.frame.saturating_add(1);
        self.unsaved |=
            self.frame.is_multiple_of(FRAMES_PER_SECOND.into()) && self.game().is_timed();
        self.tick_challenge();
        // Between rounds a leading machine may finish what it is saying, but none takes the lead.
        if self.is_tinkered() || self.is_between_rounds() && !self.machine.is_leading() {
            return self.follow(self.leader == Face::Machine || self.is_machine_audible);
        } else if self.leader == Face::Remake {
            self.decide(None);
            self.search_for_event();
            return self.machine.trail(self.remake.journal(), self.is_machine_audible);
        }
        self.machine.begin_leading_frame(self.remake.journal(), self.looks);
        while let Some(event) = self.machine.lead(self.remake.game(), self.draws()) {
            let admitted = self.admit(event.clone());
            if admitted.as_ref() != Some(&event) {
                self.machine.give_up_lead();
                if let Some(steered) = admitted {
                    self.commit(steered);
                }
                return;
            } else if self.game().is_followed_by_another(&event) {
                self.open_journal(self.game().carried_options());
                self.machine.open_journal(self.booted(), &self.remake);
            }
            self.commit(event);
        }
    }

    fn search_for_event(&mut self) {
        if self.search.is_none() {
            self.search =
                self.remake.game().search_job(&mut self.rng).map(|job| self.start_search(job));
        }
        if let Some(event) = self.search.as_mut().and_then(BackgroundSearch::poll) {
            self.commit(event);
        }
    }

    fn decide(&mut self, player_move: Option<G::Move>) {
        let decided = self.remake.game().decide(player_move, &mut self.rng);
        if let Some(event) = decided.and_then(|event| self.admit(event)) {
            self.commit(event);
        }
    }

    fn commit(&mut self, event: G::Event) {
        self.search = None;
        let before = self.game().clone();
        let is_parting = before.is_given_up_by(&event, self.leader) && self.future.is_none();
        let gives_up = is_parting && self.is_under_way();
        if gives_up {
            self.keep_way_back(Slip::GaveUp);
        }
        if let Err(cause) = self.remake.append(Stamped { frame: self.frame, event: event.clone() })
        {
            return self.machine.stop(Difference::Illegal { event: json!(event), cause });
        }
        self.restart_stopped_machine();
        self.commits += 1;
        self.profile.observe(&before, &event);
        self.judge_round_after(if self.leader == Face::Remake { G::suspense(&event) } else { 0 });
        let has_ended = self.is_over() && !before.is_over();
        if gives_up {
            self.record_result(&before);
        } else if has_ended {
            self.record_result(&self.game().clone());
        }
        if has_ended && self.future.is_none() && self.keeps_replays {
            self.finished.push(self.remake.journal().clone());
        }
        let took_a_turn = !G::IS_REAL_TIME && self.game().turns_taken() > before.turns_taken();
        if took_a_turn || has_ended && !is_parting {
            self.way_back = None;
        }
        // A board that has been set up afresh owes nothing to earlier hints.
        if is_parting && !self.is_over() {
            self.remake.set_hinted(false);
        }
        self.unsaved = true;
    }

    fn record_result(&mut self, game: &G) {
        match (self.is_ranked(), self.is_hinted()) {
            (true, false) => self.profile.record(game),
            (true, true) => self.profile.record_hinted(game),
            (false, _) => self.profile.forfeit(),
        }
    }

    fn open_journal(&mut self, options: G::Options) {
        let journal = self.remake.journal();
        let seed =
            if self.is_exhibition { journal.next_exhibition_seed() } else { journal.next_seed() };
        self.begin_with(RemakeFace::new(seed, options));
    }

    fn begin_with(&mut self, remake: RemakeFace<G>) {
        self.remake = remake;
        self.differed_at = None;
        self.search = None;
        self.rng = self.remake.journal().rng_for_leader();
        (self.frame, self.flips) = (0, 0);
        self.unsaved = true;
    }

    fn edition_booted(&self) -> &G::Bridge {
        match (self.edition, &self.original) {
            (Edition::Original, Some(original)) => original,
            _ => &self.house,
        }
    }

    fn edition_debug_info(&self) -> DebugInfo {
        match self.edition {
            Edition::House => DebugInfo::for_edition::<G>(None),
            // If its file has gone since, no symbols are better than the wrong ones.
            Edition::Original => load_original::<G>(&self.store)
                .map_or_else(DebugInfo::default, |(it, _)| DebugInfo::for_edition::<G>(Some(&it))),
        }
    }

    fn booted(&self) -> G::Bridge {
        let mut booted = self.edition_booted().clone();
        booted.greet(&self.name);
        booted
    }

    /// The machine that plays the journal, even while a stand-in is on show.
    fn running_bridge(&self) -> &G::Bridge {
        self.tinkered.as_ref().map_or(self.machine.bridge(), TinkeredMachine::bridge)
    }

    /// The machine that is on show.
    fn bridge(&self) -> &G::Bridge {
        let tinkered = self.tinkered.as_ref().map(TinkeredMachine::bridge);
        tinkered.or(self.stand_in.as_ref()).unwrap_or(self.machine.bridge())
    }

    /// One frame for a machine that only follows the journal.
    fn follow(&mut self, is_heard: bool) {
        match self.tinkered {
            Some(_) => self.run_tinkered(is_heard),
            None => self.machine.follow(self.remake.journal(), is_heard),
        }
    }

    /// Up to a second's catching up at once, for when nothing is on show yet.
    fn hurry(&mut self) {
        if self.tinkered.is_none() {
            return self.machine.hurry(self.remake.journal());
        }
        for _ in 0..FRAMES_PER_SECOND {
            if self.lag() > 0 {
                self.run_tinkered(false);
            }
        }
    }

    /// How many of the journal's entries the machine has yet to play.
    fn lag(&self) -> usize {
        let journal = self.remake.journal();
        self.tinkered.as_ref().map_or_else(|| self.machine.lag(journal), |it| it.lag(journal))
    }

    fn reboot(&mut self) {
        self.machine = MachineFace::new(self.booted(), &mut self.remake, G::Bridge::SCREENFUL);
        (self.tinkered, self.amendable) = (None, None);
        self.follow_steps();
    }
}
