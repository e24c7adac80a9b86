//! The tables of a night on the town, each with a name and a felt of its own.

use flipside_shell::finishes::Paint;

use super::Table;
use crate::prelude::*;

/// By a round's scene, from 1.
const VENUES: [Paint; 6] = [
    Paint::new("The Harbour", Color::srgb_u8(0x0E, 0x66, 0x74), 0.45),
    Paint::new("The Saloon", Color::srgb_u8(0x58, 0x2C, 0x14), 0.8),
    Paint::new("The Riverboat", Color::srgb_u8(0x4E, 0x5E, 0x1C), 0.45),
    Paint::new("The Velvet Room", Color::srgb_u8(0x52, 0x22, 0x80), 0.6),
    Paint::new("The Flamingo", Color::srgb_u8(0x94, 0x22, 0x66), 0.45),
    Paint::new("The Penthouse", Color::srgb_u8(0x22, 0x24, 0x2C), 0.9),
];

pub(super) fn of(table: &Table) -> Option<Paint> {
    VENUES.get(table.scene.checked_sub(1)? as usize).copied()
}
