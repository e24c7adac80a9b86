//! Turns a tilted stick into presses, and repeats a direction that is held.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;

use super::{Action, Press, PressQueue, TILT};

const FIRST_REPEAT: f32 = 0.38;
const NEXT_REPEAT: f32 = 0.11;
/// A stick lets go nearer the centre than it takes hold, so that a shaky hand is one press.
const LET_GO: f32 = 0.35;
/// In a frame as slow as a tap is long, a tap would pass for a hold.
const LONGEST_FRAME: f32 = 0.05;

#[derive(Default)]
pub(super) struct Held {
    stick: Option<Action>,
    direction: Option<Action>,
    until_repeat: f32,
}

pub(super) fn repeat_directions(
    state: Single<&ActionState<Action>>,
    time: Res<Time>,
    mut held: Local<Held>,
    mut queue: ResMut<PressQueue>,
) {
    let tilt = state.axis_pair(&Action::Tilt);
    let lean = |action: &Action| action.direction().map_or(0.0, |way| way.dot(tilt));
    let strongest = Action::DIRECTIONS.into_iter().max_by(|a, b| lean(a).total_cmp(&lean(b)));
    let stick =
        held.stick.filter(|way| lean(way) > LET_GO).or(strongest.filter(|way| lean(way) > TILT));
    if std::mem::replace(&mut held.stick, stick) != stick {
        queue.extend(stick.map(Press::of));
    }

    let direction = stick.or(Action::DIRECTIONS.into_iter().find(|way| state.pressed(way)));
    if std::mem::replace(&mut held.direction, direction) != direction {
        held.until_repeat = FIRST_REPEAT;
    } else if let Some(direction) = direction {
        held.until_repeat -= time.delta_secs().min(LONGEST_FRAME);
        if held.until_repeat <= 0.0 {
            held.until_repeat = NEXT_REPEAT;
            queue.push_back(Press::of(direction));
        }
    }
}
