//! Lays out the overlay: the copy of the machine on the left, and the inspector on the right.

use bevy_egui::EguiContext;
use bevy_egui::egui::{self, Align2, Rect, Ui, Vec2, vec2};
use flipside_core::flip::Edition;
use flipside_shell::hardware::PicturePainter;
use flipside_shell::input::ControlNames;
use flipside_shell::prelude::*;

use flipside_shell::ui::parts;

use super::Inspection;
use crate::displays::{self, Framing};
use crate::inspector::paint::{self, GAP, PLAIN, TITLE, take_bottom, take_top};

const MARGIN: f32 = 14.0;
const PADDING: f32 = 12.0;
const INSPECTOR_WIDTH: f32 = 504.0;
/// On a wide window, the inspector takes up to this share.
const INSPECTOR_SHARE: f32 = 0.39;
const KEY_SIZE: Vec2 = vec2(58.0, 30.0);
/// The height of each key of a whole keyboard.
const SMALL_KEY_HEIGHT: f32 = 21.0;

const NOTE: &str =
    "This is a copy, for experiments. To change the game, look inside from its machine.";

pub(super) fn draw(
    mut context: Single<&mut EguiContext>,
    mut open: ResMut<Inspection>,
    active: Res<ActiveGame>,
    device: Res<Device>,
    names: ControlNames,
    mut pictures: PicturePainter,
) {
    let (context, open) = (context.get_mut(), &mut *open);
    open.inspector.name_keys(*device, &names);
    let mut whole = context.content_rect();
    whole.max.y -= theme::STRIP;
    egui::Area::new("inspector".into()).movable(false).fixed_pos(whole.min).show(context, |ui| {
        ui.set_min_size(whole.size());
        ui.painter().rect_filled(whole, 0, paint::tinted(theme::NIGHT, theme::PANEL_BOTTOM, 0.5));
        let room = whole.shrink(MARGIN);
        let edge = room.right() - INSPECTOR_WIDTH.max(room.width() * INSPECTOR_SHARE).round();
        let (left, right) = (room.with_max_x(edge - MARGIN), room.with_min_x(edge));
        if ui.input(|input| input.pointer.primary_pressed()) && ui.rect_contains_pointer(room) {
            open.machine_has_focus = ui.rect_contains_pointer(left);
        }
        parts::pane(ui.painter(), left, open.machine_has_focus);
        parts::pane(ui.painter(), right, !open.machine_has_focus);

        let mut room = left.shrink(PADDING + GAP);
        heading(ui, &mut room, &active);
        open.draw_keys(ui, &mut room, &active, *device == Device::Pad);
        paint::well(ui.painter(), room);
        if pictures.is_seen() {
            let machine = (open.debugger.machine(), active.entry.cabinet);
            displays::show(
                ui.painter(),
                room.shrink(PADDING),
                machine,
                Framing::Whole,
                &mut open.displays,
                &mut pictures,
            );
        }
        let Inspection { inspector, debugger, debug_info, .. } = open;
        let source_of = |file: &str| debug_info.source(file);
        inspector.show(ui, right.shrink(PADDING), debugger, &source_of, &mut pictures);
    });
}

fn heading(ui: &Ui, room: &mut Rect, active: &ActiveGame) {
    let (painter, game, row) = (ui.painter(), active.entry, take_top(room, 28.0));
    TITLE.put(painter, row, Align2::LEFT_CENTER, game.title, game.accent);
    let edition = match active.session.edition() {
        Edition::House => "house edition".to_owned(),
        Edition::Original => format!("original by {}", game.author),
    };
    let plate = format!("{}, {edition}", game.cabinet.name);
    PLAIN.put(painter, row, Align2::RIGHT_CENTER, &plate, theme::INK);
    PLAIN.put(painter, take_top(room, 22.0), Align2::LEFT_TOP, NOTE, theme::FAINT);
}

impl Inspection {
    fn draw_keys(&mut self, ui: &mut Ui, room: &mut Rect, active: &ActiveGame, has_pad: bool) {
        let rows = active.entry.cabinet.keys();
        let height = if rows.len() > 1 { SMALL_KEY_HEIGHT } else { KEY_SIZE.y };
        let across = rows.iter().map(Vec::len).max().unwrap_or(1);
        let width = (KEY_SIZE.x + GAP).min((room.width() + GAP) / across as f32);
        self.keys.begin(self.machine_has_focus && has_pad);
        let mut board = take_bottom(room, (height + GAP) * rows.len() as f32);
        board.min.y += GAP;
        for keys in rows {
            let row = take_top(&mut board, height);
            let first = row.center().x - (width * keys.len() as f32 - GAP) / 2.0;
            for ((legend, key), column) in keys.iter().zip(0_u8..) {
                let left = first + width * f32::from(column);
                let is_down = self.debugger.machine().is_key_down(*key);
                let rect = row.with_min_x(left).with_max_x(left + width - GAP);
                self.keys.one(ui, rect, legend, key, is_down);
            }
        }
        if let Some(key) = self.keys.take_clicked() {
            self.type_key(key);
        }
        if !self.keys.is_picking() {
            self.keys.pick(None);
        }
    }
}
