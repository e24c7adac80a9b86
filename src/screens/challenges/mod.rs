//! Challenges: the ladder that they are chosen from, and what surrounds one in play.

mod coach;
mod gauges;
mod ladder;
mod stakes;

use flipside_shell::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((coach::plugin, gauges::plugin, ladder::plugin, stakes::plugin));
}
