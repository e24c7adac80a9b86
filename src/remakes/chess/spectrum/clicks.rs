//! A click on the Spectrum's picture presses the keys that a player would.

use std::collections::VecDeque;

use flipside_rules::chess::pointing::keys_for_click;
use flipside_shell::hardware::MainPicture;

use crate::chess::Table;
use crate::prelude::*;

/// Enough for a move that is clicked faster than the cursor can walk.
const MOST_WAITING: usize = 3;

/// Clicks, as fractions of the picture. The keys for one depend on where those before it leave the cursor.
#[derive(Resource, Default)]
pub(super) struct Waiting(VecDeque<Vec2>);

pub(super) fn press_keys(
    press: Res<Press>,
    picture: Res<MainPicture>,
    table: Res<Table>,
    mut waiting: ResMut<Waiting>,
    mut active: ResMut<ActiveGame>,
    mut sounds: MessageWriter<PlaySound>,
) {
    waiting.0.extend(press.click.and_then(|at| picture.point_under(at)));
    // A click while the computer thinks would land on a board that the player has not seen.
    let room = if table.game.is_computers_turn() { 0 } else { MOST_WAITING };
    waiting.0.truncate(room);
    while active.session.is_settled()
        && let Some(at) = waiting.0.pop_front()
        && let Some(program) = active.session.debug_info().program
    {
        let keys = keys_for_click(active.session.machine(), &program, at.into());
        sounds.write_batch(keys.first().map(|_| PlaySound(&shell::KEY)));
        keys.into_iter().for_each(|key| active.session.type_key(key));
    }
}

pub(super) fn forget(mut waiting: ResMut<Waiting>) {
    waiting.0.clear();
}
