//! Draws the workbench, and takes the mouse on it.

mod bar;
mod composing;
mod dialog;
mod displays;
mod drawn_keys;
mod machine;
mod source;

use bevy_egui::egui::{self, Order, Rect, Ui, vec2};
use bevy_egui::{EguiContext, EguiPrimaryContextPass};
use flipside_shell::hardware::PicturePainter;
use flipside_shell::input::Composing;
use flipside_shell::input::ControlNames;
use flipside_shell::prelude::*;
use flipside_shell::ui::parts;

use super::running::Running;
use super::{Focus, Workbench};
pub use displays::Display;

const GAP: f32 = 14.0;
const BAR_HEIGHT: f32 = 56.0;
const INSPECTOR_WIDTH: f32 = 500.0;
/// The source's share of the width or, beside the inspector, of the height.
const SOURCE_SHARE: f32 = 0.44;

pub(super) fn plugin(app: &mut App) {
    let is_shown = in_state(Screen::Workbench).and_then(in_state(Overlay::None));
    app.add_systems(EguiPrimaryContextPass, draw.run_if(is_shown));
}

fn draw(
    mut context: Single<&mut EguiContext>,
    mut workbench: ResMut<Workbench>,
    mut pictures: PicturePainter,
    composed: Res<Composing>,
    device: Res<Device>,
    names: ControlNames,
    mut source: Local<source::Pane>,
) {
    let context = context.get_mut();
    workbench.inspector.name_keys(*device, &names);
    let mut whole = context.content_rect();
    whole.max.y -= theme::STRIP;
    if workbench.project.is_some() {
        let area = egui::Area::new("workbench".into()).order(Order::Background).movable(false);
        area.fixed_pos(whole.min).show(context, |ui| {
            ui.set_min_size(whole.size());
            lay_out(ui, whole, &mut workbench, &mut source, &mut pictures);
        });
    }
    dialog::show(context, &mut workbench);
    composing::show(context, &composed.0);
    bar::notice(context, whole, &workbench);
}

fn lay_out(
    ui: &mut Ui,
    whole: Rect,
    workbench: &mut Workbench,
    source_pane: &mut source::Pane,
    pictures: &mut PicturePainter,
) {
    let (top, mut rest) = whole.shrink2(vec2(GAP, 0.0)).split_top_bottom_at_y(BAR_HEIGHT);
    rest.max.y -= GAP;
    bar::show(ui, top, workbench);
    let has_source = workbench.project.as_ref().is_some_and(|open| open.language().is_some());
    let has_inspector = workbench.inspecting && workbench.running.is_some() && !workbench.zoomed;
    if has_inspector {
        let (left, right) = parts::beside(rest, rest.width() - INSPECTOR_WIDTH, GAP);
        rest = left;
        take_focus(ui, right, workbench, Focus::Inspector);
        parts::pane(ui.painter(), right, workbench.focus == Focus::Inspector);
        // It shows the text that is running, whose lines an edit has not moved.
        if let Some(Running { debugger, sources, .. }) = &mut workbench.running {
            let source_of = |name: &str| sources.get(name).cloned();
            workbench.inspector.show(ui, right.shrink(10.0), debugger, &source_of, pictures);
        }
    }
    if has_source && !workbench.zoomed {
        let (source, machine) = if has_inspector {
            let (above, below) = parts::stacked(rest, rest.height() * (1.0 - SOURCE_SHARE), GAP);
            (below, above)
        } else {
            parts::beside(rest, rest.width() * SOURCE_SHARE, GAP)
        };
        rest = machine;
        take_focus(ui, source, workbench, Focus::Source);
        source_pane.show(ui, source, workbench);
    }
    if !matches!(workbench.focus, Focus::Keys(_)) {
        take_focus(ui, rest, workbench, Focus::Machine);
    }
    machine::show(ui, rest, workbench, pictures);
}

fn take_focus(ui: &Ui, pane: Rect, workbench: &mut Workbench, focus: Focus) {
    let is_pressed = ui.input(|input| input.pointer.primary_pressed());
    if is_pressed && ui.rect_contains_pointer(pane) {
        workbench.focus = focus;
    }
}
