//! The woods and the leather of each of the table's finishes.

use flipside_shell::finishes::TableFinish;

use super::Wood;
use crate::prelude::*;

/// A part of the furniture that changes with the finish.
#[derive(Component, Clone, Copy)]
pub enum Finished {
    Frame,
    LightSquares,
    DarkSquares,
    Leather,
}

impl Finished {
    pub(super) fn wood(self, finish: TableFinish) -> Wood {
        let classic = [Wood::MAHOGANY, Wood::MAPLE, Wood::WALNUT, Wood::LEATHER][self as usize];
        let stains = match finish {
            TableFinish::Classic => return classic,
            TableFinish::Midnight => [
                [0x30364A, 0x0C0E18],
                [0xB4BCCC, 0x7E889E],
                [0x4C6C9C, 0x223658],
                [0x1E2E5A, 0x152040],
            ],
            TableFinish::Claret => [
                [0x4A1418, 0x1A0608],
                [0xD8B490, 0xA87A5C],
                [0xA03E38, 0x58161A],
                [0x521C28, 0x38121C],
            ],
            TableFinish::Gilt => [
                [0x94681E, 0x4A300C],
                [0xE0C070, 0xB08A3C],
                [0x6E6248, 0x342C1C],
                [0x28241F, 0x181512],
            ],
        };
        classic.stained(stains[self as usize])
    }
}

pub fn refinish(
    settings: Res<Settings>,
    parts: Query<(&Finished, &MeshMaterial3d<Wood>)>,
    mut woods: ResMut<Assets<Wood>>,
) {
    if !settings.is_changed() {
        return;
    }
    for (part, material) in &parts {
        if let Some(mut wood) = woods.get_mut(material) {
            *wood = part.wood(settings.table_finish);
        }
    }
}
