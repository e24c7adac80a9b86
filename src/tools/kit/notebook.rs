//! The job, written in a notebook, and the pockets that hold the rest of the kit.

use bevy_egui::egui::{Rect, vec2};
use flipside_core::flip::AnySession;
use flipside_core::flip::heist::{Attempt, Outcome};
use flipside_core::tinker_view::Command;
use flipside_shell::input::{ControlNames, Legend};
use flipside_shell::prelude::*;
use flipside_shell::ui::panels::color;
use flipside_shell::ui::parts;

use super::canvas::Canvas;
use super::{HintTaken, Intent};

const PEN: Color = Color::srgb_u8(0x26, 0x1A, 0x10);
const PENCIL: Color = Color::srgb_u8(0x55, 0x42, 0x2C);
const RED_PEN: Color = Color::srgb_u8(0x9A, 0x22, 0x14);
const BLUE_PEN: Color = Color::srgb_u8(0x1B, 0x35, 0x78);

pub fn show(canvas: &Canvas, mut page: Rect, session: &dyn AnySession, taken: &HintTaken) {
    let (attempt, edits) = (session.attempt(), session.edits().len());
    let heading = page.with_max_y(page.top() + 32.0);
    let count = match &attempt {
        Some(attempt) => format!("{edits} of {}", count_of_edits(attempt.heist.budget)),
        None => count_of_edits(edits),
    };
    let edge = parts::line_at_right(&canvas.painter, heading, &count, Type::Key, RED_PEN);
    let title = attempt.as_ref().map_or("Inside the machine", |attempt| attempt.heist.title);
    parts::line(&canvas.painter, heading.with_max_x(edge - 8.0), title, Type::Heading, PEN);
    page.min.y += 40.0;
    let free_play = || {
        [
("Turn a number, or patch a line.".to_owned(), PEN),
("The game then does whatever the machine does, on both faces. Nothing can be broken for good: any edit can be taken back.".to_owned(), PENCIL),
]
    };
    let notes = attempt.map_or_else(free_play, |attempt| notes(&attempt, taken));
    for ((words, ink), (style, rows)) in
        notes.into_iter().zip([(Type::Label, 2), (Type::Caption, 5)])
    {
        let galley = parts::lettering(&canvas.painter, &words, style, ink, (page.width(), rows));
        let height = galley.size().y;
        parts::put(&canvas.painter, page.min, galley);
        page.min.y += height + 9.0;
    }
}

fn count_of_edits(count: usize) -> String {
    format!("{count} edit{}", if count == 1 { "" } else { "s" })
}

fn notes(Attempt { heist, outcome, .. }: &Attempt, taken: &HintTaken) -> [(String, Color); 2] {
    let note = match (outcome, taken.0.filter(|&(id, _)| id == heist.id)) {
        (Outcome::Solved { .. }, _) => {
            ("That has done it. Flip back and collect.".to_owned(), BLUE_PEN)
        }
        (_, Some((_, before))) => {
            let hint = before % heist.hints.len();
            (format!("Hint {} of {}: {}", hint + 1, heist.hints.len(), heist.hints[hint]), BLUE_PEN)
        }
        (_, None) => (heist.story.clone(), PENCIL),
    };
    [(heist.task.to_owned(), PEN), note]
}

pub fn show_pockets(
    canvas: &mut Canvas,
    room: Rect,
    session: &dyn AnySession,
    names: &ControlNames,
) {
    let pockets = [
        (Action::Split, "A hint", Intent::Hint, session.attempt().is_some()),
        (Action::Rewind, "Take back", Intent::View(Command::TakeBack), !session.edits().is_empty()),
        (Action::Zoom, "Full inspector", Intent::Inspector, true),
        (Action::Flip, "Flip back", Intent::FlipBack, true),
    ];
    for (index, (action, label, intent, works)) in pockets.into_iter().enumerate() {
        let size = room.size() / 2.0;
        let place = Rect::from_min_size(
            room.min + size * vec2((index % 2) as f32, (index / 2) as f32),
            size,
        )
        .shrink(3.0);
        if canvas.click(place, &[intent]) {
            canvas.painter.rect_filled(place, 8, color(theme::AMBER.with_alpha(0.12)));
        }
        let (Legend { name, round, .. }, alpha) = (names.of(action), if works { 1.0 } else { 0.3 });
        let galley =
            parts::lettering(&canvas.painter, &name, Type::Key, theme::PANEL_BOTTOM, (90.0, 1));
        let cap = Rect::from_min_size(
            place.min + vec2(8.0, 3.0),
            vec2((galley.size().x + 14.0).max(26.0), 26.0),
        );
        canvas.painter.rect_filled(
            cap,
            if round.is_some() { 13 } else { 6 },
            color(round.unwrap_or(theme::INK).with_alpha(alpha)),
        );
        parts::put(&canvas.painter, cap.center() - galley.size() / 2.0, galley);
        parts::line(
            &canvas.painter,
            place.with_min_x(cap.right() + 10.0),
            label,
            Type::Caption,
            theme::INK.with_alpha(alpha),
        );
    }
}
