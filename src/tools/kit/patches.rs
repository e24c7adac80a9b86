//! The tray of changes that the chosen line allows, each in words beside the code that it makes.

use bevy_egui::egui::{Align2, FontId, Rect, vec2};
use flipside_core::tinker_view::{Command, PatchRow, TinkerView};
use flipside_shell::prelude::*;
use flipside_shell::ui::panels::color;
use flipside_shell::ui::parts;

use super::Intent;
use super::canvas::Canvas;

const ON_SHOW: usize = 4;
const ROW_HEIGHT: f32 = 46.0;
const PADDING: f32 = 8.0;
const ARROW: f32 = 30.0;
/// The share of a row that its words have.
const WORDS_SHARE: f32 = 0.52;

/// Draws it at the foot of `room`, and gives what is left over.
pub fn show(canvas: &mut Canvas, room: Rect, view: &TinkerView) -> Rect {
    let shown = view.rows.len().min(ON_SHOW);
    let first = view.row.saturating_sub(ON_SHOW - 2).min(view.rows.len() - shown);
    let height = ROW_HEIGHT * shown as f32 + 2.0 * PADDING;
    let (above, tray) = room.split_top_bottom_at_y(room.bottom() - height);
    parts::raised(&canvas.painter, tray, color(theme::PANEL_TOP), color(theme::RIM));
    let place = |row: f32| {
        Rect::from_min_size(
            tray.min + vec2(PADDING, PADDING + ROW_HEIGHT * row),
            vec2(tray.width() - 2.0 * PADDING, ROW_HEIGHT),
        )
    };
    for (index, row) in view.rows.iter().enumerate().skip(first).take(shown) {
        show_row(canvas, place((index - first) as f32), row, index, index == view.row);
    }
    canvas.frame(place(canvas.eased("patch", (view.row - first) as f32)), 9, 1.0);
    if view.rows.len() > shown {
        let count = format!("{} of {}", view.row + 1, view.rows.len());
        parts::line_at_right(
            &canvas.painter,
            above.with_min_y(tray.top() - 22.0).shrink2(vec2(12.0, 0.0)),
            &count,
            Type::Key,
            theme::AMBER,
        );
        return above.with_max_y(tray.top() - 22.0);
    }
    above
}

fn show_row(canvas: &mut Canvas, place: Rect, row: &PatchRow, index: usize, is_chosen: bool) {
    let (choice, result) = place.split_left_right_at_fraction(WORDS_SHARE);
    let (words, code) = row.offer().map(|offer| (offer.words, offer.code)).unwrap_or_default();
    let choose = Intent::View(Command::ChooseRow(index));
    canvas.click(place, &[choose, Intent::View(Command::Confirm)][..1 + usize::from(is_chosen)]);
    let (least, most) = row.site.range().into_inner();
    if is_chosen && least < most {
        for (sign, way, end) in [
            ("◀", -1, choice.with_max_x(choice.left() + ARROW)),
            ("▶", 1, choice.with_min_x(choice.right() - ARROW)),
        ] {
            canvas.click(end, &[Intent::View(Command::Across(way))]);
            canvas.centred(end, sign, Type::Key, theme::AMBER, 1);
        }
    }
    canvas.centred(
        choice.shrink2(vec2(ARROW, 0.0)),
        &words,
        Type::Caption,
        if is_chosen { theme::INK } else { theme::FAINT },
        2,
    );
    let well = result.shrink(7.0);
    canvas.painter.rect_filled(well, 6, color(parts::WELL));
    let ink = if is_chosen { theme::GOOD } else { parts::DIM };
    canvas.painter.with_clip_rect(well.shrink(4.0)).text(
        well.center(),
        Align2::CENTER_CENTER,
        code,
        FontId::monospace(16.0),
        color(ink),
    );
}
