//! What chess adds round the Spectrum: a board that takes clicks, the hint, and the result.

mod clicks;
mod hint;
mod placard;

use flipside_shell::active_game::led_by;

use super::Table;
use crate::prelude::*;
pub(super) use placard::spawn;

pub(super) fn plugin(app: &mut App) {
    let leads = || resource_exists::<Table>.and_then(led_by(Face::Machine));
    app.init_resource::<clicks::Waiting>().add_systems(
        Update,
        (
            hint::control.before(FrameSet::Control).run_if(leads()),
            clicks::press_keys.in_set(FrameSet::Control).run_if(leads()),
            clicks::forget.in_set(FrameSet::Observe).run_if(not(leads())),
            hint::offer.in_set(FrameSet::Observe).run_if(leads()),
            placard::show_sticker.in_set(super::DRAW),
        ),
    );
}
