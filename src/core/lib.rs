//! What every game of Flipside shares and needs no Bevy for: the journal and the flip, storage,
//! replays, downloads, tournaments and records. It knows no particular game; callers pass in the list.

pub mod achievements;
pub mod background;
pub mod daily;
mod entries;
pub mod fetch;
pub mod flip;
pub mod import;
pub mod level;
pub mod medals;
mod milestones;
pub mod museum;
pub mod passage;
pub mod registry;
pub mod replay;
pub mod rewards;
pub mod storage;
pub mod tinker_view;
pub mod tournament;
pub mod web;
