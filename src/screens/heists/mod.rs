//! Heists: the ladder that they are chosen from, and what surrounds one in play.

mod coach;
mod ladder;
mod trap;

use flipside_shell::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((coach::plugin, ladder::plugin, trap::plugin));
}
