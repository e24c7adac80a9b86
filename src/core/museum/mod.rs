//! The museum without its pictures: each game's guide, its demonstration and its quirks to try.
//! None of it writes to the data folder.

mod demonstration;
mod guide;
mod keys;

pub use demonstration::{Demonstration, Pace};
pub use guide::{Guide, Milestone, Note, Page, Part, Quirk, Secret, Stop, Tour, Undone, View};
pub(crate) use keys::named_key;
pub use keys::{Keys, Performance};
