//! The variables, as the wheels of a combination lock.

use bevy_egui::egui::{Align2, FontId, Rect, vec2};
use flipside_core::tinker_view::{Command, Dial, Kind, Pane, TinkerView};
use flipside_shell::prelude::*;
use flipside_shell::ui::panels::color;
use flipside_shell::ui::parts;

use super::Intent;
use super::canvas::{Canvas, FRESH};

const ON_SHOW: usize = 4;
/// The room at each end for the arrow that says there are more.
const END: f32 = 22.0;
const ENGRAVING: Color = Color::srgb_u8(0x24, 0x18, 0x0A);
/// How far a wheel's figure moves as it is turned by a notch.
const ROLL: f32 = 26.0;

pub fn show(canvas: &mut Canvas, room: Rect, view: &TinkerView) {
    let (rack, count) = (room.shrink2(vec2(END, 0.0)), view.dials.len());
    let first = view.dial.saturating_sub(ON_SHOW - 2).min(count.saturating_sub(ON_SHOW));
    for (end, sign, way, has_more) in [
        (room.with_max_x(rack.left()), "◀", -1, first > 0),
        (room.with_min_x(rack.right()), "▶", 1, first + ON_SHOW < count),
    ] {
        if has_more {
            let next = (view.dial as i64 + way).rem_euclid(count as i64) as usize;
            canvas.click(end, &[Intent::View(Command::ChooseDial(next))]);
            canvas.centred(end, sign, Type::Key, theme::AMBER, 1);
        }
    }
    let (pitch, scroll) = (rack.width() / ON_SHOW as f32, canvas.eased("tumblers", first as f32));
    let place = |index: f32| {
        Rect::from_min_size(
            rack.min + vec2(pitch * (index - scroll), 0.0),
            vec2(pitch, rack.height()),
        )
        .shrink(5.0)
    };
    let whole = canvas.painter.clip_rect();
    canvas.painter.set_clip_rect(rack);
    for (index, dial) in view.dials.iter().enumerate().skip(scroll as usize).take(ON_SHOW + 1) {
        tumbler(canvas, place(index as f32), dial, index, index == view.dial);
    }
    let strength =
        canvas.eased("tumblers lit", if view.pane == Pane::Variables { 1.0 } else { 0.25 });
    canvas.frame(place(canvas.eased("tumbler", view.dial as f32)), 12, strength);
    canvas.painter.set_clip_rect(whole);
}

fn tumbler(canvas: &mut Canvas, place: Rect, dial: &Dial, index: usize, is_chosen: bool) {
    let (cell, choose) = (&dial.cells[0], Intent::View(Command::ChooseDial(index)));
    let has_changed = dial.cells.iter().any(|cell| cell.has_changed);
    let is_edited = dial.cells.iter().any(|cell| cell.is_edited);
    let is_sealed = dial.cells.iter().all(|cell| cell.is_sealed);
    let caption = place.with_max_y(place.top() + 50.0).shrink(5.0);
    let drum = Rect::from_center_size(place.center() + vec2(0.0, 11.0), vec2(144.0, 92.0));
    let foot = place.with_min_y(drum.bottom());
    let words = if dial.caption.is_empty() { &dial.name } else { &dial.caption };
    canvas.centred(
        caption,
        words,
        Type::Caption,
        if is_chosen { theme::INK } else { theme::FAINT },
        2,
    );
    canvas.click(place, &[choose]);

    let lit = canvas.eased(("lit", index), f32::from(has_changed || is_edited));
    let light = if is_edited { theme::AMBER } else { FRESH };
    canvas.painter.rect_filled(drum.expand(3.0), 12, color(light.with_alpha(0.8 * lit)));
    canvas.art("kit/drum", drum, Color::WHITE.mix(&light, 0.45 * lit));
    let figure = match (&dial.kind, cell.value) {
        (Kind::Board(_), _) => "8 × 8".to_owned(),
        (_, None) => "–".to_owned(),
        (kind, Some(value)) => kind.words(value).unwrap_or_else(|| value.to_string()),
    };
    let style = match figure.chars().count() {
        ..=5 => Type::Title,
        6..=8 => Type::Heading,
        _ => Type::Key,
    };
    let now = cell.value.unwrap_or(0) as f32;
    let rolled = (canvas.eased(("value", index), now) - now).clamp(-1.0, 1.0);
    canvas.centred(
        drum.translate(vec2(0.0, -ROLL * rolled)).shrink(10.0),
        &figure,
        style,
        ENGRAVING,
        1,
    );
    if is_sealed {
        canvas.art(
            "kit/padlock",
            Rect::from_center_size(drum.right_bottom() - vec2(9.0, 11.0), vec2(26.0, 31.0)),
            Color::WHITE,
        );
    } else if is_chosen && !matches!(dial.kind, Kind::Board(_)) {
        for (sign, way, edge) in [
            ("▲", 1, drum.with_max_y(drum.top() + 26.0)),
            ("▼", -1, drum.with_min_y(drum.bottom() - 26.0)),
        ] {
            canvas.click(edge, &[choose, Intent::View(Command::Vertical(way))]);
            canvas.painter.text(
                edge.center(),
                Align2::CENTER_CENTER,
                sign,
                FontId::proportional(13.0),
                color(ENGRAVING),
            );
        }
    }
    let (words, tint) = match () {
        () if is_edited => ("you changed it", theme::AMBER),
        () if has_changed => ("just changed", FRESH),
        () if dial.caption.is_empty() => return,
        () => (dial.name.as_str(), parts::DIM),
    };
    canvas.centred(foot, words, Type::Small, tint, 1);
}
