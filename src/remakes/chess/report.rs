//! What a script's `state` says of the things that are no part of the position.

use cozy_chess::Color as Army;
use flipside_rules::chess::layers::{Layers, ReviewState};

use super::{Table, review};
use crate::prelude::*;

pub fn report(world: &World) -> Option<Layers> {
    let table = world.get_resource::<Table>()?;
    Some(Layers {
        result: table.game.result(),
        termination: table.game.termination(),
        clock: table.clock.map(|clock| Army::ALL.map(|army| clock.seconds(army))),
        flat: table.is_flat,
        review: table.review.as_ref().map(|review| ReviewState {
            ply: review.ply,
            percent: review.analysis.percent_done(),
            faults: review::peoples_faults(table),
        }),
    })
}
