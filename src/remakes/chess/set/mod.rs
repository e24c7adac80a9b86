//! The chess set and its table, made from outlines when the game opens. A square is one unit.

mod carving;
mod coordinates;
mod finishes;
mod flat;
mod furniture;
mod materials;
mod meshes;
mod outline;
mod shape;
mod staunton;

use bevy::camera::visibility::RenderLayers;

pub use coordinates::hide_upturned;
pub use finishes::refinish;
pub use flat::flat_art;
pub use furniture::{TABLE_TOP, spawn};
pub use materials::{Decal, Decals, Wood, plugin};
pub use meshes::{Meshes, carve};
pub use staunton::{Build, art, build};

/// Only the board's own camera sees this layer.
pub const LAYER: RenderLayers = RenderLayers::layer(2);
