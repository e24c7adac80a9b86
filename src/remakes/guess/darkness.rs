//! A vault with its lights out: all that shows is the dial, by torchlight.

use super::{CENTRE, Vault, depth};
use crate::prelude::*;

/// Wide enough for a window of any shape. The art is stretched to it.
const SIZE: Vec2 = Vec2::splat(2000.0);

pub(super) fn spawn(mut commands: Commands, mut art: Art) {
    let fall = |level: f32, dark: &mut AnimatedSprite| {
        let seconds = dark.settings.motion() * dark.time.elapsed_secs_wrapped();
        dark.move_to(CENTRE + 9.0 * Vec2::new((0.9 * seconds).sin(), (1.3 * seconds).sin()));
        dark.set_opacity(level);
    };
    commands.spawn((
        eased(0.4, |vault: &Vault| vault.is_dark, fall),
        art.tinted("guess/darkness", Color::WHITE, SIZE),
        staged(CENTRE, depth::DARKNESS),
    ));
}
