//! A game's machine, as the inspector and the kit show it.

use bevy_egui::egui::{Painter, Rect, StrokeKind, Vec2};
use flipside_emulation::machines::Machine;
use flipside_shell::cabinets::Cabinet;
use flipside_shell::hardware::{PicturePainter, PictureTexture};
use flipside_shell::ui::panels::color;
use flipside_shell::ui::{parts, theme};

const GAP: f32 = 12.0;
/// The share of the width that each display but the main one takes.
const SIDE_SHARE: f32 = 0.2;

#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    Whole,
    /// A tube shows only the part of the main picture that is in use.
    Close,
}

/// The main display fills the room, and any other stands small beside it.
pub fn show(
    canvas: &Painter,
    mut room: Rect,
    (machine, cabinet): (&dyn Machine, &Cabinet),
    framing: Framing,
    textures: &mut Vec<PictureTexture>,
    painter: &mut PicturePainter,
) {
    let mut pictures = machine.pictures();
    // A program may light a display that the game's cabinet has no glass for.
    pictures.truncate(cabinet.glasses.len());
    textures.resize_with(pictures.len(), Default::default);
    let side = room.width() * SIDE_SHARE;
    let mut width = room.width() - side * (pictures.len() - 1) as f32;
    for (index, (texture, picture)) in textures.iter_mut().zip(pictures).enumerate() {
        let shape = Vec2::from(cabinet.shape(index).to_array());
        let place = parts::fit(room.with_max_x(room.left() + width), shape);
        match &cabinet.glasses[index] {
            glass if framing == Framing::Close && index == 0 && glass.is_tube => {
                painter.paint_zoomed(canvas, place, texture, picture, glass)
            }
            _ => painter.paint(canvas, place, texture, picture),
        }
        canvas.rect_stroke(place, 0, (1.0, color(theme::RIM)), StrokeKind::Outside);
        room.min.x += width + GAP;
        width = side - GAP;
    }
}
