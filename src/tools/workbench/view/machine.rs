//! The machine's pane: its state, its picture or why there is none, notes, and drawn keys.

use bevy_egui::egui::{Frame, Label, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};
use flipside_shell::cabinets::Cabinet;
use flipside_shell::hardware::PicturePainter;
use flipside_shell::prelude::*;
use flipside_shell::ui::panels::color;
use flipside_shell::ui::widgets::{label, pill};

use super::parts::{self, line, line_at_right, tinted};
use super::{displays, drawn_keys};
use crate::workbench::{Focus, Workbench};

/// The most that fits in the header beside the machine's name.
const LONGEST_STATUS: usize = 36;

pub fn show(ui: &mut Ui, rect: Rect, workbench: &mut Workbench, pictures: &mut PicturePainter) {
    let (Some(project), painter) = (&workbench.project, &ui.painter().clone()) else { return };
    let cabinet = Cabinet::of(project.machine);
    parts::pane(painter, rect, matches!(workbench.focus, Focus::Machine | Focus::Keys(_)));

    let (status, tint) = match &workbench.running {
        _ if workbench.loading.is_busy() => ("Loading…".to_owned(), theme::FAINT),
        Some(running) if !running.debugger.is_paused() => (running.status(), theme::GOOD),
        Some(running) if workbench.problems.is_empty() => (running.status(), theme::AMBER),
        _ => ("Stopped".to_owned(), theme::BAD),
    };
    // A reason for stopping may be long, and its end says where.
    let (status, footnote) = match status.split_once(": ") {
        Some((state, _)) if status.len() > LONGEST_STATUS => (state, Some((status.clone(), tint))),
        _ => {
            let has_room = !project.notes.is_empty() && !workbench.zoomed && !workbench.inspecting;
            (&*status, has_room.then(|| (project.notes.join(" "), theme::FAINT)))
        }
    };
    let mut rest = rect;
    if let Some((words, ink)) = footnote {
        let notes = parts::lettering(painter, &words, Type::Small, ink, (rect.width() - 32.0, 4));
        rest.max.y -= notes.size().y + 13.0;
        parts::put(painter, rest.left_bottom() + vec2(16.0, 1.0), notes);
    }
    let (mut header, mut well) = parts::header_and_well(painter, rest);
    let picked = if let Focus::Keys(picked) = workbench.focus { Some(picked) } else { None };
    if workbench.running.is_some() && pill(ui, &mut header, "Keys", picked.is_some()) {
        workbench.focus = if picked.is_some() { Focus::Machine } else { Focus::Keys(0) };
    }
    if let Some(running) = &mut workbench.running {
        for &(legend, key) in cabinet.console_keys {
            if pill(ui, &mut header, legend, false) {
                running.machine_keys.hold(None, key);
            }
        }
    }
    let edge = line_at_right(painter, header.shrink2(vec2(6.0, 0.0)), status, Type::Small, tint);
    painter.circle_filled(header.with_max_x(edge - 11.0).right_center(), 4.5, color(tint));
    line(painter, header.with_max_x(edge - 24.0), cabinet.name, Type::Key, theme::INK);

    if let Some(picked) = picked {
        let (above, below) = well.split_top_bottom_at_y(well.bottom() - drawn_keys::HEIGHT - 12.0);
        well = above;
        if let Some(index) = drawn_keys::show(ui, below.shrink(6.0), picked) {
            workbench.focus = Focus::Keys(index);
            workbench.press_drawn_key(index);
        }
    }
    match &mut workbench.running {
        Some(running) => displays::show(painter, well.shrink(6.0), running, cabinet, pictures),
        None => {
            problems(&mut ui.new_child(UiBuilder::new().max_rect(well.shrink(24.0))), workbench)
        }
    }
}

/// The mistakes that stop the program. A click on one goes to its line.
fn problems(ui: &mut Ui, workbench: &mut Workbench) {
    let title = match workbench.problems.len() {
        0 => return,
        1 => "It does not run".to_owned(),
        count => format!("It does not run: {count} mistakes"),
    };
    ui.add(label(&title, Type::Heading, theme::INK));
    let card = Frame::new().fill(tinted(parts::WELL, theme::BAD, 0.1)).corner_radius(10);
    let mut clicked = None;
    ScrollArea::vertical().id_salt("mistakes").auto_shrink(false).show(ui, |ui| {
        for problem in &workbench.problems {
            let shown = card.inner_margin(vec2(16.0, 12.0)).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.add(label(&problem.summary(), Type::Caption, theme::BAD));
                for row in problem.excerpt.lines() {
                    let row = RichText::new(row).font(parts::code_font()).color(color(theme::INK));
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.add(Label::new(row).truncate().show_tooltip_when_elided(false));
                }
            });
            if shown.response.interact(Sense::CLICK).clicked() {
                clicked.clone_from(&problem.place);
            }
        }
    });
    if let Some(place) = clicked {
        workbench.show_line(&place);
        workbench.focus = Focus::Source;
    }
}
