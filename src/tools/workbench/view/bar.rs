//! The bar along the top, and the latest notice.

use bevy_egui::egui::{Context, LayerId, Order, Rect, Ui, vec2};
use flipside_shell::prelude::*;
use flipside_shell::ui::panels::color;
use flipside_shell::ui::widgets::pill;

use super::parts::{self, line};
use crate::workbench::{Command, ShownNotice, Workbench, disk};

const FADE_SECONDS: f32 = 0.2;

pub fn show(ui: &mut Ui, mut room: Rect, workbench: &mut Workbench) {
    let Some(project) = &workbench.project else { return };
    let (is_on, has_pace) = (workbench.running.is_some(), workbench.has_pace());
    let pace = format!("Pace: {}", workbench.pace.name());
    let buttons = [
        (true, "Menu", false, Command::Menu(Workbench::main_menu)),
        (project.game.is_some(), "▶  Play", true, Command::Play),
        (true, "▶  Run", project.game.is_none(), Command::Run),
        (project.language().is_some(), "Save", false, Command::Save),
        (is_on, "Inspect", workbench.inspecting, Command::Inspect),
        (is_on, "Export", false, Command::Menu(Workbench::export_menu)),
        (has_pace, &pace, false, Command::Menu(Workbench::pace_menu)),
    ];
    for (is_offered, label, is_lit, command) in buttons {
        if is_offered && pill(ui, &mut room, label, is_lit) {
            workbench.queued.push(command);
        }
    }
    let (painter, name) = (ui.painter(), disk::name_of(&project.main().path));
    room.min.x =
        line(painter, room.shrink2(vec2(6.0, 0.0)), &name, Type::Heading, theme::INK) + 16.0;
    if project.is_edited() && room.width() > 100.0 {
        painter.circle_filled(room.left_center() + vec2(5.0, 1.0), 5.0, color(theme::AMBER));
        line(painter, room.shrink2(vec2(17.0, 0.0)), "Not saved", Type::Caption, theme::AMBER);
    }
}

/// In the corner, where it hides neither the buttons nor the notes.
pub fn notice(context: &Context, whole: Rect, workbench: &Workbench) {
    let Some(ShownNotice { notice, age: Some(age) }) = &workbench.notice else { return };
    let presence = progress(age.min(notice.reading_time() - age), 0.0, FADE_SECONDS);
    let mut painter = context.layer_painter(LayerId::new(Order::Tooltip, "news".into()));
    painter.set_opacity(presence);
    let (sign, tint) = notice.sign();
    let text = parts::lettering(&painter, &notice.text, Type::Caption, theme::INK, (440.0, 6));
    let size = text.size() + vec2(70.0, 26.0);
    let centre = whole.left_bottom() + vec2(28.0 + size.x / 2.0, -size.y / 2.0 - 28.0 * presence);
    let rect = Rect::from_center_size(centre, size);
    parts::raised(&painter, rect, parts::tinted(theme::PANEL_BOTTOM, tint, 0.1), color(tint));
    line(&painter, rect.shrink(20.0), sign, Type::Label, tint);
    parts::put(&painter, rect.min + vec2(50.0, 13.0), text);
}
