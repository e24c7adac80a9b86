//! The machine's displays, as large as they will go and still sharp.

use bevy_egui::egui::{Color32, Painter, Rect, Vec2, emath::GuiRounding, vec2};
use flipside_emulation::machines::Picture;
use flipside_shell::cabinets::Cabinet;
use flipside_shell::hardware::{PicturePainter, PictureTexture};

use crate::workbench::running::Running;

const BORDER: f32 = 5.0;
const GAP: f32 = 3.0 * BORDER;
/// A whole-number scale is worth giving up this much of the size for.
const WORTH_OF_WHOLE: f32 = 0.93;

/// One of a running machine's displays.
#[derive(Default)]
pub struct Display {
    texture: PictureTexture,
    /// Whether it has ever shown more than one colour.
    is_used: bool,
}

/// Of several displays, one that has always been blank leaves its room to the others.
pub fn show(
    painter: &Painter,
    room: Rect,
    Running { debugger, displays, machine, .. }: &mut Running,
    cabinet: &Cabinet,
    picture_painter: &mut PicturePainter,
) {
    if !picture_painter.is_seen() {
        return;
    }
    let pictures = debugger.machine().pictures();
    displays.resize_with(pictures.len(), Display::default);
    for (display, Picture { pixels, .. }) in displays.iter_mut().zip(&pictures) {
        display.is_used = display.is_used || pixels[1..] != pixels[..pixels.len() - 1];
    }
    let is_all_blank = !displays.iter().any(|display| display.is_used);
    let is_shown = |(index, _): &(usize, Picture)| displays[*index].is_used || is_all_blank;
    let shown: Vec<_> = pictures.into_iter().enumerate().filter(is_shown).collect();
    let shape = |(index, picture): &(usize, Picture)| match machine.info().displays_vary {
        true => vec2(picture.width as f32, picture.height as f32),
        false => Vec2::from(cabinet.shape(*index).to_array()),
    };
    let places = arrange(room, &shown.iter().map(shape).collect::<Vec<_>>());
    for ((index, picture), place) in shown.into_iter().zip(places) {
        let place = snap(place, painter.pixels_per_point(), &picture);
        painter.rect_filled(place.expand(BORDER), 5, border(&picture));
        picture_painter.paint(painter, place, &mut displays[index].texture, picture);
    }
}

/// Puts a picture on whole pixels, and at a whole-number scale if that costs little of its size.
fn snap(place: Rect, pixels_per_point: f32, picture: &Picture) -> Rect {
    let scale = place.height() * pixels_per_point / picture.height as f32;
    let shrink = scale.floor() / scale;
    let place = if shrink > WORTH_OF_WHOLE { place.scale_from_center(shrink) } else { place };
    Rect::from_min_size(place.min.round_to_pixels(pixels_per_point), place.size())
}

/// The colour of a picture's last row if that is plain, so that its text does not touch an edge.
fn border(Picture { width, pixels, .. }: &Picture) -> Color32 {
    let row = &pixels[pixels.len() - *width as usize..];
    let [red, green, blue, _] = row[0];
    let is_plain = row.iter().all(|pixel| *pixel == row[0]);
    if is_plain { Color32::from_rgb(red, green, blue) } else { Color32::BLACK }
}

/// In a row or in a column, whichever makes them larger. They keep their sizes to each other.
fn arrange(room: Rect, shapes: &[Vec2]) -> Vec<Rect> {
    let along = |axis: usize| {
        let gaps = GAP * shapes.len().saturating_sub(1) as f32;
        let length: f32 = shapes.iter().map(|shape| shape[axis]).sum();
        let breadth = shapes.iter().map(|shape| shape[1 - axis]).fold(0.0, f32::max);
        let scale = ((room.size()[axis] - gaps) / length).min(room.size()[1 - axis] / breadth);
        (scale.max(0.01), length * scale + gaps, vec2(1.0 - axis as f32, axis as f32))
    };
    let (scale, length, way) = if along(0).0 >= along(1).0 { along(0) } else { along(1) };
    let mut start = -length / 2.0;
    let place = |&shape: &Vec2| {
        let extent = shape.dot(way) * scale;
        let centre = room.center() + way * (start + extent / 2.0);
        start += extent + GAP;
        Rect::from_center_size(centre, shape * scale)
    };
    shapes.iter().map(place).collect()
}
