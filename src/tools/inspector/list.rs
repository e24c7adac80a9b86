//! A scrolling list of monospace rows, one of which is chosen.

use bevy_egui::egui::{
    Align2, Painter, Rect, ScrollArea, Sense, Shape, Stroke, StrokeKind, Ui, UiBuilder, pos2, vec2,
};
use flipside_shell::prelude::*;
use flipside_shell::ui::panels::color;

use super::paint::{self, DIM, ROW, SKY, WELL, tinted};
use super::{Command, Inspector, RowAction};

/// The margin that holds a row's marks.
const GUTTER: f32 = 28.0;

/// This frame's arrow, with rows counting down.
#[derive(Clone, Copy, Default)]
pub struct Motion {
    pub rows: isize,
    pub columns: isize,
}

#[derive(Clone, Copy, Default)]
pub struct Cursor {
    /// How far the list is scrolled, in rows.
    top: f32,
    /// The chosen row.
    pub at: usize,
    /// The column of the latest click, until it is taken.
    pub clicked: Option<usize>,
    /// Whether `at` has jumped, and is to be brought well into view.
    pub has_jumped: bool,
}

pub struct Span {
    pub column: usize,
    pub text: String,
    pub tint: Color,
    pub has_changed: bool,
}

#[derive(Default)]
pub struct Row {
    pub spans: Vec<Span>,
    /// Text at the right of the row, over anything that reaches so far.
    pub note: String,
    /// A pin's levels, drawn across the row.
    pub wave: Vec<bool>,
    /// The columns of the chosen byte.
    pub ring: Option<(usize, usize)>,
    pub is_next: bool,
    /// Whether it has a breakpoint or a watchpoint, and what a click in the gutter does.
    pub is_marked: bool,
    pub toggle: Option<Command>,
    pub actions: Vec<RowAction>,
}

impl Row {
    pub fn with(self, column: usize, text: impl Into<String>, tint: Color) -> Self {
        self.with_value(column, text, tint, false)
    }

    pub fn with_value(
        mut self,
        column: usize,
        text: impl Into<String>,
        tint: Color,
        has_changed: bool,
    ) -> Self {
        self.spans.push(Span { column, text: text.into(), tint, has_changed });
        self
    }

    pub fn heading(text: impl Into<String>) -> Self {
        Self::default().with(0, text, theme::AMBER)
    }

    pub fn remark(text: impl Into<String>) -> Self {
        Self::default().with(0, text, DIM)
    }

    /// Lets it be marked, by the gutter or by its first button.
    pub fn markable(mut self, is_marked: bool, label: &'static str, toggle: Command) -> Self {
        self.actions.insert(0, (if is_marked { "Clear" } else { label }, toggle.clone()));
        Self { is_marked, toggle: Some(toggle), ..self }
    }

    fn paint(&self, painter: &Painter, rect: Rect, choice: Option<Color>) {
        let fill = match (self.is_next, choice) {
            (true, _) => tinted(WELL, theme::AMBER, 0.2),
            (_, Some(_)) => tinted(WELL, theme::RIM, 0.4),
            _ => color(WELL),
        };
        painter.rect_filled(rect, 5, fill);
        let (width, middle) = (paint::column(painter), rect.center().y);
        let x = |column: usize| rect.left() + GUTTER + width * column as f32;
        for Span { column, text, tint, has_changed } in &self.spans {
            paint::value(painter, pos2(x(*column), middle), text, *tint, *has_changed);
        }
        if !self.note.is_empty() {
            let left = rect.right() - width * (self.note.chars().count() + 2) as f32;
            painter.rect_filled(rect.with_min_x(left), 5, fill);
            let end = pos2(rect.right() - width, middle);
            paint::mono(painter, end, Align2::RIGHT_CENTER, &self.note, SKY);
        }
        paint_wave(painter, rect.with_min_x(x(4)).shrink(4.0), &self.wave);
        if self.is_marked {
            painter.circle_filled(pos2(rect.left() + 9.0, middle), 5.0, color(theme::BAD));
        }
        if self.is_next {
            let tip = pos2(rect.left() + GUTTER - 4.0, middle);
            let corners = vec![tip, tip + vec2(-8.0, 5.0), tip + vec2(-8.0, -5.0)];
            painter.add(Shape::convex_polygon(corners, color(theme::AMBER), Stroke::NONE));
        }
        if let Some(ink) = choice {
            let cell = |(from, to)| rect.with_min_x(x(from) - 4.0).with_max_x(x(to) + 4.0);
            let outline = Stroke::new(1.0, color(ink));
            painter.rect_stroke(self.ring.map_or(rect, cell), 5, outline, StrokeKind::Inside);
        }
    }
}

fn paint_wave(painter: &Painter, room: Rect, levels: &[bool]) {
    let (step, mut left) = (room.width() / levels.len() as f32, room.left());
    let mut points = Vec::new();
    for run in levels.chunk_by(|a, b| a == b) {
        let (right, y) =
            (left + step * run.len() as f32, if run[0] { room.top() } else { room.bottom() });
        if run[0] {
            let high = room.with_min_x(left).with_max_x(right);
            painter.rect_filled(high, 0, tinted(WELL, theme::GOOD, 0.2));
        }
        points.extend([pos2(left, y), pos2(right, y)]);
        left = right;
    }
    painter.line(points, Stroke::new(1.0, color(theme::GOOD)));
}

pub fn rows_in(room: Rect) -> usize {
    ((room.height() / ROW) as usize).max(1)
}

impl Inspector {
    pub(super) fn cursor(&mut self) -> &mut Cursor {
        &mut self.cursors[self.tab as usize]
    }

    /// Shows `count` rows, and gives what the chosen one offers.
    pub(super) fn list(
        &mut self,
        ui: &mut Ui,
        room: Rect,
        count: usize,
        mut row_at: impl FnMut(usize) -> Row,
    ) -> Vec<RowAction> {
        let (shown, motion, mut cursor) = (rows_in(room), self.motion, *self.cursor());
        let paged = motion.columns * shown as isize;
        cursor.at =
            cursor.at.saturating_add_signed(motion.rows + paged).min(count.saturating_sub(1));
        let (at, last) = (cursor.at as f32, (shown - 1) as f32);
        cursor.top += paged as f32;
        let is_well_in_view = (cursor.top + 1.0..cursor.top + last).contains(&at);
        if std::mem::take(&mut cursor.has_jumped) && !is_well_in_view {
            cursor.top = at - (shown / 3) as f32;
        }
        cursor.top = cursor.top.clamp(at - last, at).clamp(0.0, count.saturating_sub(shown) as f32);

        let is_live = self.has_focus && !self.buttons.is_picking();
        let ink = if is_live { theme::FAINT } else { theme::RIM };
        let (mut actions, chosen) = (Vec::new(), cursor.at);
        let room = room.with_max_y(room.top() + ROW * shown as f32);
        let mut ui =
            ui.new_child(UiBuilder::new().id(ui.id().with(self.tab as usize)).max_rect(room));
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        let area = area.vertical_scroll_offset(cursor.top * ROW);
        let scrolled = area.show_rows(&mut ui, ROW, count, |ui, visible| {
            for index in visible {
                let (row, size) = (row_at(index), vec2(ui.available_width(), ROW));
                let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
                if response.clicked()
                    && let Some(point) = response.interact_pointer_pos()
                {
                    let along = point.x - rect.left() - GUTTER;
                    cursor.at = index;
                    cursor.clicked = Some((along / paint::column(ui.painter())) as usize);
                    if along < 0.0 {
                        self.queued.extend(row.toggle.clone());
                    }
                    self.buttons.unpick();
                }
                row.paint(&ui.painter_at(rect), rect, (index == chosen).then_some(ink));
                if index == chosen {
                    actions = row.actions;
                }
            }
        });
        // The wheel and the bar take the chosen row along, so that the buttons act on one in sight.
        let top = scrolled.state.offset.y / ROW;
        if (top - cursor.top).abs() > 0.01 {
            let first = top.ceil() as usize;
            (cursor.top, cursor.at) = (top, cursor.at.min((top + last) as usize).max(first));
        }
        *self.cursor() = cursor;
        actions
    }

    pub(super) fn list_of(
        &mut self,
        ui: &mut Ui,
        room: Rect,
        mut rows: Vec<Row>,
    ) -> Vec<RowAction> {
        self.list(ui, room, rows.len(), |index| std::mem::take(&mut rows[index]))
    }
}
