//! A game whose program has been edited. The machine is then the authority: the journal holds what it
//! was given and what it reported, and the remake presents the reports.

mod hands;
mod machine;
mod rewrite;
mod step;
mod workpiece;

pub(super) use hands::Hands;
pub(super) use machine::{Conditions, News, TinkeredMachine};
pub use rewrite::Rewrite;
pub use step::{Edit, Input, Step, Stoppage};
pub use workpiece::{Unplayable, Workpiece};
