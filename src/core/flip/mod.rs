//! One journal, two faces.

mod bridge;
pub mod challenge;
mod debug_info;
mod disagreement;
mod driver;
mod editions;
mod game;
pub mod heist;
mod journal;
mod machine_face;
mod originals;
mod remake_face;
pub mod replay;
mod saves;
mod search;
mod session;
mod tinkering;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

pub use bridge::{Answer, Bridge, Observation};
pub use debug_info::DebugInfo;
pub use disagreement::{Difference, Disagreement};
pub(crate) use driver::{BridgeReport, Driver};
pub use editions::Editions;
pub use game::{Game, IllegalEvent, Profile};
pub use originals::keep_original;
pub(crate) use originals::load_original;
pub use remake_face::ImpossibleJournal;
pub use saves::{LONGEST_NAME, Summary, keep_name, load_name};
pub(crate) use saves::{load_profile, summary};
pub use search::{BackgroundSearch, Job};
pub use session::{
    AnySession, EditError, Order, Session, SessionOptions, Slip, Tinker, fresh_seed, saved_tally,
};
pub use tinkering::{Edit, Stoppage, Unplayable, Workpiece};

pub const FRAMES_PER_SECOND: u32 = 60;

/// A program's files, each a name and its text; the main one first.
pub type Sources = Vec<(String, String)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Face {
    Remake,
    Machine,
}

impl Face {
    pub fn other(self) -> Self {
        match self {
            Self::Remake => Self::Machine,
            Self::Machine => Self::Remake,
        }
    }
}

/// Which program the machine runs: ours, or the author's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Edition {
    House,
    Original,
}

impl Edition {
    fn other(self) -> Self {
        match self {
            Self::House => Self::Original,
            Self::Original => Self::House,
        }
    }
}
