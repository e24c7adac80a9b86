//! The letters and numbers on the board's frame, which are printed once for each side.

use super::Decals;
use crate::chess::Table;
use crate::prelude::*;

/// The cosine of the yaw from which they read the right way up.
#[derive(Component)]
pub struct Coordinates(f32);

pub fn spawn(commands: &mut Commands, decals: &mut Decals, tint: Color, width: f32) {
    for (name, side) in [("chess/coordinates-white", 1.0), ("chess/coordinates-black", -1.0)] {
        commands.spawn((Coordinates(side), decals.lay(name, tint, width, 0)));
    }
}

/// The flat view is read as a diagram, where an upturned b is a q.
pub fn hide_upturned(table: Res<Table>, mut sets: Query<(&Coordinates, &mut Visibility)>) {
    for (Coordinates(side), mut visibility) in &mut sets {
        visibility.set_if_neq(shown_if(!table.is_flat || side * table.seen_from.yaw.cos() > 0.0));
    }
}
