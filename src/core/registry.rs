//! What is known of a game without Bevy, with its types erased so that games can stand in one list.

use std::marker::PhantomData;
use std::sync::Arc;

use flipside_emulation::machines::Picture;
use flipside_emulation::toolchain::Source;
use flipside_emulation::toolchain::page::Page;

use crate::achievements::{
    self, Achievement, AchievementTracker, AnyAchievementTracker, Figure, HasAchievements,
};
use crate::flip::challenge::{Challenge, HasChallenges};
use crate::flip::heist::Heist;
use crate::flip::replay::Review;
use crate::flip::{
    self, AnySession, Bridge, BridgeReport, Driver, Edition, Session, SessionOptions, Sources,
    Summary, Unplayable,
};
use crate::museum::{Demonstration, Quirk};
use crate::storage::Store;
use crate::storage::replays::ReplayError;
use crate::tournament::{AnyReferee, Briefing, Contest, Draw, Referee, Round};

pub struct GameDefinition {
    /// The game's name on the command line and in file names.
    pub id: &'static str,
    pub title: &'static str,
    /// The game in one line.
    pub pitch: &'static str,
    pub author: &'static str,
    /// When the original was published, if that is known.
    pub year: Option<u16>,
    /// Which part of the original edition is the author's, in two short lines for the plate.
    pub credit: &'static str,
    pub publication: Publication,
    /// How a player finds the original by hand.
    pub whereabouts: &'static str,
    /// Whether its programs want the player's name.
    pub asks_name: bool,
    pub recognise: fn(&Page) -> ImportMatch,
    /// The house edition's files or, given its listing, the original's.
    pub sources: fn(Option<String>) -> Sources,
    /// The game's rules and bridge, as [`erase`] gives them.
    pub rules: &'static dyn AnyGame,
}

/// Where an original is published, and on what terms.
pub struct Publication {
    /// The pages that may hold the listing, the likeliest first; none, if the address is not known.
    pub addresses: &'static [&'static str],
    /// The site, as a player would name it.
    pub site: &'static str,
    /// The author's terms, in a few words.
    pub terms: &'static str,
}

impl AsRef<Self> for GameDefinition {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl<G: AsRef<GameDefinition> + Copy> Round for G {
    fn game_id(&self) -> &'static str {
        self.as_ref().id
    }
}

/// The achievements that belong to no one game, and then those of each of these games.
pub fn all_achievements(games: &[impl AsRef<GameDefinition>]) -> Vec<&'static Achievement> {
    let own = games.iter().flat_map(|game| game.as_ref().rules.achievements());
    achievements::GENERAL.into_iter().chain(own).collect()
}

/// What a page holds, as far as one game can tell.
pub enum ImportMatch {
    Original(Source),
    /// A changed copy, and how it differs.
    Modified(String),
    /// A listing in the game's language that does not build, and why.
    Broken(String),
    /// The game's article, which holds no code, and where the code is.
    Elsewhere(String),
    /// Some other program in the game's language, described.
    Unrelated(String),
    Nothing,
}

impl ImportMatch {
    /// Of several matches, the one most worth telling has the lowest rank.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Original(_) => 0,
            Self::Modified(_) => 1,
            Self::Broken(_) => 2,
            Self::Unrelated(_) => 3,
            Self::Elsewhere(_) => 4,
            Self::Nothing => 5,
        }
    }
}

/// What can be done with a game's rules and bridge without naming their types.
pub trait AnyGame: Sync {
    /// Resumes the saved game, or begins one.
    fn open(&self, store: &Store, options: SessionOptions) -> Box<dyn AnySession>;

    /// Opens a replay, from its JSON.
    fn watch(
        &self,
        store: &Store,
        options: SessionOptions,
        json: &[u8],
    ) -> Result<Box<dyn AnySession>, ReplayError>;

    /// The rungs from first to last, the run, and those for dailies.
    fn challenges(&self) -> Vec<&'static Challenge>;

    /// An attempt at one of those. One that `is_kept` is saved as it goes, and resumed.
    fn challenge(
        &self,
        store: &Store,
        options: SessionOptions,
        challenge: &Challenge,
        is_kept: bool,
    ) -> Box<dyn AnySession>;

    /// An attempt at one of the game's heists, if its edition is here.
    fn heist(
        &self,
        store: &Store,
        options: SessionOptions,
        heist: Arc<Heist>,
    ) -> Option<Box<dyn AnySession>>;
    /// A game on an edition's files as the player has edited them.
    fn modified(
        &self,
        store: &Store,
        options: SessionOptions,
        sources: &Sources,
    ) -> Result<Box<dyn AnySession>, Unplayable>;
    /// Plays a replay's JSON through the rules.
    fn review(&self, json: &[u8]) -> Result<Review, ReplayError>;

    fn summary(&self, store: &Store) -> Summary;

    /// The original's text, if it has been imported. The first call is slow, since it boots it.
    fn original_listing(&self, store: &Store) -> Option<String>;

    /// Whether the original has been imported. The first call is slow, since it boots it.
    fn has_original(&self, store: &Store) -> bool {
        self.original_listing(store).is_some()
    }

    /// The house edition's displays at its first rest point.
    fn preview(&self) -> Vec<Picture>;

    /// An edition playing by itself, if it is here. It is slow, since it boots it.
    fn demonstration(&self, store: &Store, edition: Edition) -> Option<Demonstration>;
    /// A game that stands just before a quirk's keys, if this edition is here and has the quirk.
    fn try_quirk(
        &self,
        store: &Store,
        quirk: &Quirk,
        edition: Edition,
    ) -> Option<Box<dyn AnySession>>;
    fn briefing(&self) -> Briefing;

    /// A referee for one turn. A `repeatable` turn waits for searches, as under a script.
    fn referee(&self, store: &Store, draw: Draw, repeatable: bool) -> Box<dyn AnyReferee>;

    fn achievements(&self) -> Vec<&'static Achievement>;

    /// A tracker of achievements. Some span the games, so it needs the ids of them all.
    fn tracker(&self, all_games: Vec<&'static str>) -> Box<dyn AnyAchievementTracker>;

    /// Two statistics from the game's profile.
    fn figures(&self, store: &Store) -> [Figure; 2];
}

pub const fn erase<G: Contest + HasAchievements + HasChallenges>() -> &'static dyn AnyGame {
    &PhantomData::<G>
}

impl<G: Contest + HasAchievements + HasChallenges> AnyGame for PhantomData<G> {
    fn challenges(&self) -> Vec<&'static Challenge> {
        G::all_courses().map(|course| &course.challenge).collect()
    }

    fn challenge(
        &self,
        store: &Store,
        options: SessionOptions,
        challenge: &Challenge,
        is_kept: bool,
    ) -> Box<dyn AnySession> {
        let course = G::all_courses().find(|course| course.challenge.id == challenge.id);
        let course = course.expect("a game is given only its own challenges");
        Box::new(Session::challenge(store, options, course, is_kept))
    }

    fn open(&self, store: &Store, options: SessionOptions) -> Box<dyn AnySession> {
        Box::new(Session::<G>::open(store, options))
    }

    fn watch(
        &self,
        store: &Store,
        options: SessionOptions,
        json: &[u8],
    ) -> Result<Box<dyn AnySession>, ReplayError> {
        Ok(Box::new(Session::<G>::watch(store, options, json)?))
    }

    fn heist(
        &self,
        store: &Store,
        options: SessionOptions,
        heist: Arc<Heist>,
    ) -> Option<Box<dyn AnySession>> {
        Some(Box::new(Session::<G>::heist(store, options, heist)?))
    }

    fn modified(
        &self,
        store: &Store,
        options: SessionOptions,
        sources: &Sources,
    ) -> Result<Box<dyn AnySession>, Unplayable> {
        Ok(Box::new(Session::<G>::modified(store, options, sources)?))
    }

    fn review(&self, json: &[u8]) -> Result<Review, ReplayError> {
        flip::replay::review::<G>(json)
    }

    fn summary(&self, store: &Store) -> Summary {
        flip::summary::<G>(store)
    }

    fn original_listing(&self, store: &Store) -> Option<String> {
        flip::load_original::<G>(store).map(|(listing, _)| listing.text().to_owned())
    }

    fn preview(&self) -> Vec<Picture> {
        let mut driver = Driver::<G>::new(G::Bridge::EDITIONS.house());
        driver.bridge.greet("PLAYER");
        while let Some(BridgeReport::Decided(_)) = driver.run(u64::MAX) {}
        // The beam has yet to draw what the program wrote last.
        let drawn = driver.cycles() + u64::from(driver.bridge.machine().clock_hz()) / 20;
        while driver.run(drawn).is_some() {}
        driver.bridge.machine().pictures()
    }

    fn demonstration(&self, store: &Store, edition: Edition) -> Option<Demonstration> {
        match edition {
            Edition::House => Demonstration::new::<G>(None),
            Edition::Original => Demonstration::new::<G>(Some(&flip::load_original::<G>(store)?.0)),
        }
    }

    fn try_quirk(
        &self,
        store: &Store,
        quirk: &Quirk,
        edition: Edition,
    ) -> Option<Box<dyn AnySession>> {
        if quirk.needs_original && edition == Edition::House {
            return None;
        }
        let events = serde_json::from_value(quirk.events.clone().into()).ok()?;
        let options = quirk.options.clone().map(serde_json::from_value).transpose().ok()?;
        let session = Session::<G>::trial(store, edition, options.unwrap_or_default(), events)?;
        Some(Box::new(session))
    }

    fn briefing(&self) -> Briefing {
        G::BRIEFING
    }

    fn referee(&self, store: &Store, draw: Draw, repeatable: bool) -> Box<dyn AnyReferee> {
        Box::new(Referee::<G>::new(store, draw, repeatable))
    }

    fn achievements(&self) -> Vec<&'static Achievement> {
        G::ACHIEVEMENTS.iter().map(|rule| &rule.achievement).collect()
    }

    fn tracker(&self, all_games: Vec<&'static str>) -> Box<dyn AnyAchievementTracker> {
        Box::new(AchievementTracker::<G>::new(all_games))
    }

    fn figures(&self, store: &Store) -> [Figure; 2] {
        G::figures(&flip::load_profile::<G>(store))
    }
}
