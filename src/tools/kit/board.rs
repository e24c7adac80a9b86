//! A variable that is a chess board.

use bevy_egui::egui::{Rect, StrokeKind, Vec2, vec2};
use flipside_core::tinker_view::{Command, Dial, Pane, TinkerView, square_name};
use flipside_shell::prelude::*;
use flipside_shell::ui::panels::color;
use flipside_shell::ui::parts;

use super::Intent;
use super::canvas::{Canvas, FRESH};

/// A square shows the one whose name its own words end with.
pub const PIECES: [&str; 6] =
    ["chess/pawn", "chess/knight", "chess/bishop", "chess/rook", "chess/queen", "chess/king"];
const SQUARES: [Color; 2] = [Color::srgb_u8(0x7E, 0x98, 0x78), Color::srgb_u8(0x56, 0x74, 0x58)];
const BLACK: Color = Color::srgb(0.2, 0.14, 0.14);
const SIDE: f32 = 39.0;
/// The room for the ranks' and the files' names.
const MARGIN: f32 = 20.0;

/// The height of what names the chosen square.
const HEADING: f32 = 48.0;

/// Draws it at the left of `room`, and gives what is left over.
pub fn show(canvas: &mut Canvas, room: Rect, view: &TinkerView, dial: &Dial) -> Rect {
    let corner = room.min + vec2(MARGIN, 3.0);
    let place = |square: usize| {
        Rect::from_min_size(
            corner + SIDE * vec2((square % 8) as f32, (square / 8) as f32),
            Vec2::splat(SIDE),
        )
    };
    let words = |square: usize| {
        let value = dial.cells[square].value.unwrap_or(0);
        dial.kind.words(value).unwrap_or_else(|| value.to_string())
    };
    for (square, cell) in dial.cells.iter().enumerate() {
        let (place, words) = (place(square), words(square));
        canvas.painter.rect_filled(place, 0, color(SQUARES[(square + square / 8) % 2]));
        if cell.is_edited || cell.has_changed {
            let light = if cell.is_edited { theme::AMBER } else { FRESH };
            canvas.painter.rect(
                place,
                0,
                color(light.with_alpha(0.4)),
                (2.0, color(light)),
                StrokeKind::Inside,
            );
        }
        match PIECES.into_iter().find(|art| art.rsplit('/').next() == words.rsplit(' ').next()) {
            Some(art) => {
                let tint = if words.starts_with("black") { BLACK } else { Color::WHITE };
                canvas.art(
                    art,
                    Rect::from_center_size(place.center() - vec2(0.0, 1.0), vec2(27.0, 39.0)),
                    tint,
                );
            }
            None if cell.value == Some(0) => {}
            None => canvas.centred(place, &words, Type::Key, theme::INK, 1),
        }
        let turn = [Command::ChooseSquare(square), Command::Vertical(1)].map(Intent::View);
        canvas.click(
            place,
            &turn[..1 + usize::from(view.pane == Pane::Square && square == view.square)],
        );
    }
    let board = place(0).union(place(63));
    for along in 0..8 {
        let (rank, file) = (place(8 * along), place(56 + along));
        let name = square_name(9 * along);
        canvas.centred(
            rank.translate(vec2(-(SIDE + MARGIN) / 2.0, 0.0)),
            &name[1..],
            Type::Small,
            theme::FAINT,
            1,
        );
        canvas.centred(
            file.translate(vec2(0.0, (SIDE + MARGIN) / 2.0)),
            &name[..1],
            Type::Small,
            theme::FAINT,
            1,
        );
    }
    let rest = parts::beside(room, board.width() + MARGIN + 6.0, 0.0).1;
    let (heading, below) = rest.split_top_bottom_at_y(rest.top() + HEADING);
    if matches!(view.pane, Pane::Board | Pane::Square) {
        let chosen = place(view.square).min;
        let gliding = [canvas.eased("file", chosen.x), canvas.eased("rank", chosen.y)];
        canvas.frame(Rect::from_min_size(gliding.into(), Vec2::splat(SIDE)), 3, 1.0);
        let turning = if view.pane == Pane::Square { "▲▼  " } else { "" };
        let named = format!("{}:  {turning}{}", square_name(view.square), words(view.square));
        canvas.centred(heading, &named, Type::Heading, theme::AMBER, 1);
        return below;
    }
    rest
}
