//! A game as a file: which game, when it was played, and its journal.

use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::journal::Journal;
use super::remake_face::RemakeFace;
use super::{Edition, FRAMES_PER_SECOND, Game};
use crate::storage::Store;
use crate::storage::replays::{self, EXTENSION, ReplayError};

/// The latest date that fits 13 digits, which is up to the year 2286.
pub(crate) const LATEST: u64 = 9_999_999_999_999;

#[derive(Serialize, Deserialize)]
pub(crate) struct Contents<Played> {
    pub game: String,
    pub played: u64,
    pub journal: Played,
    /// Present in a replay from the log, which alone may stop short of its game's end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub disagreement: Option<Note>,
}

/// What a logged replay says of the disagreement that it was kept for.
#[derive(Serialize, Deserialize)]
pub(crate) struct Note {
    pub edition: Edition,
    pub description: String,
}

/// What playing a journal through shows. No word of it is taken from the file, though a tinkered
/// game's figures are.
pub struct Review {
    pub headline: String,
    pub seconds: u64,
    pub rewound: bool,
    pub inspected: bool,
    pub tinkered: bool,
    pub(crate) seed: u64,
}

pub(crate) fn file_name(game: &str, played: u64, seed: u64) -> String {
    format!("{game}-{played:013}-{:04x}.{EXTENSION}", seed as u16)
}

/// The time now, in milliseconds since 1970.
pub fn now() -> u64 {
    let since = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    since.as_millis().min(LATEST.into()) as u64
}

/// Writes a finished game to the recent shelf or, with a note, any game to the log. Gives its path.
pub(super) fn keep<G: Game>(store: &Store, journal: &Journal<G>, note: Option<Note>) -> PathBuf {
    let (played, is_logged) = (now(), note.is_some());
    let name = file_name(G::ID, played, journal.seed);
    let contents = Contents { game: G::ID.to_owned(), played, journal, disagreement: note };
    let packed = replays::pack(journal.format(), contents)
        .expect("a journal is plain data, and goes into memory");
    if is_logged { store.log_replay(&name, packed) } else { store.add_replay(&name, packed) }
}

/// A replay's game at its end and, if the replay is from the log, the edition that it ran in.
pub(super) fn played_out<G: Game>(
    json: &[u8],
) -> Result<(RemakeFace<G>, Option<Edition>), ReplayError> {
    let Contents { journal, disagreement, .. } =
        serde_json::from_slice(json).map_err(ReplayError::damaged)?;
    let remake = RemakeFace::<G>::replay(journal).map_err(ReplayError::damaged)?;
    // A heist may be won, and a tinkered program may stop, in the middle of a game.
    if !remake.game().is_over() && disagreement.is_none() && remake.journal().steps.is_empty() {
        return Err(ReplayError::damaged("its game has no end"));
    }
    Ok((remake, disagreement.map(|note| note.edition)))
}

pub(crate) fn review<G: Game>(json: &[u8]) -> Result<Review, ReplayError> {
    let (remake, _) = played_out::<G>(json)?;
    let (game, journal @ &Journal { seed, rewound, inspected, .. }) =
        (remake.game(), remake.journal());
    let (seconds, tinkered) =
        (journal.last_frame().div_ceil(FRAMES_PER_SECOND.into()), !journal.steps.is_empty());
    let unfinished = if tinkered { "Played with the machine changed" } else { "Unfinished" };
    let headline = if game.is_over() { game.headline() } else { unfinished.to_owned() };
    Ok(Review { headline, seconds, rewound, inspected, tinkered, seed })
}
