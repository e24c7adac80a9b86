//! The source pane. It lays out only the lines in sight, however long the file is.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Align2, Color32, CursorIcon, Painter, Pos2, Rect, ScrollArea, Sense, TextFormat, Ui, UiBuilder,
    Vec2, pos2, vec2,
};
use flipside_emulation::reader::Language;
use flipside_shell::prelude::*;
use flipside_shell::ui::panels::{SCROLL_BAR_WIDTH, color};
use flipside_shell::ui::widgets::pill;

use super::composing;
use super::parts::{self, DIM, WELL, code_font, line, line_at_right, tinted};
use crate::workbench::editor::{Buffer, Motion, Place};
use crate::workbench::open_file::OpenFile;
use crate::workbench::search::{Query, Sought};
use crate::workbench::{Command, Focus, Workbench};
use flipside_shell::syntax;

const ROW_HEIGHT: f32 = 21.0;
/// The room for a breakpoint, left of the line numbers.
const MARK_WIDTH: f32 = 20.0;
/// Rows and columns kept in sight around the caret.
const MARGIN: f32 = 3.0;

#[derive(Default)]
pub struct Pane {
    scroll: Vec2,
    /// The file, caret, revision and height that it last scrolled to suit.
    revealed: Option<(String, Place, u64, f32)>,
    /// A row, and the comments that are open above it.
    depth: Option<(usize, usize)>,
}

/// Where rows and columns fall.
struct Grid {
    gutter: Rect,
    text: Rect,
    origin: Pos2,
    cell: Vec2,
}

impl Grid {
    fn corner(&self, row: usize, column: usize) -> Pos2 {
        self.origin + self.cell * vec2(column as f32, row as f32)
    }

    fn span(&self, row: usize, from: usize, to: usize) -> Rect {
        Rect::from_min_max(self.corner(row, from), self.corner(row + 1, to))
    }

    fn place(&self, buffer: &Buffer, point: Pos2) -> Place {
        let cells = (point - self.origin) / self.cell;
        buffer.place_at(cells.y as usize, cells.x.round() as usize)
    }
}

/// What is to be marked on the file's rows.
struct Marks<'a> {
    mistakes: Vec<(usize, &'a str)>,
    running: Option<usize>,
    /// Whether the machine is paused. Only then is its whole line lit, or it would flicker.
    is_paused: bool,
    has_focus: bool,
}

impl Pane {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, workbench: &mut Workbench) {
        let (Some(project), painter) = (&mut workbench.project, &ui.painter().clone()) else {
            return;
        };
        let Some(language) = project.language() else { return };
        parts::pane(painter, rect, workbench.focus == Focus::Source);
        let is_current =
            workbench.running.as_ref().filter(|run| run.matches(project, project.shown));
        let running = is_current.and_then(|run| run.debugger.line());
        let (file_count, file) = (project.files.len(), &mut project.files[project.shown]);

        let own = |name: &str, line| if name == file.name { file.row_of(line) } else { None };
        let mistakes = workbench.problems.iter().filter_map(|problem| {
            let place = problem.place.as_ref()?;
            Some((own(&place.file, place.line)?, problem.cause.as_str()))
        });
        // Once lines have come or gone, a mistake's number points at some other line.
        let is_stale = workbench.line_counts_at_problems.get(project.shown)
            != Some(&file.buffer.lines().len());
        let marks = Marks {
            mistakes: if is_stale { Vec::new() } else { mistakes.collect() },
            running: running.and_then(|place| own(&place.file, place.line)),
            is_paused: is_current.is_some_and(|run| run.debugger.is_paused()),
            has_focus: workbench.focus == Focus::Source
                && workbench.dialog.is_none()
                && workbench.query.is_none(),
        };

        let mut rest = rect;
        let caret = file.buffer.caret();
        if let Some((_, cause)) = marks.mistakes.iter().find(|(row, _)| *row == caret.row) {
            let cause =
                parts::lettering(painter, cause, Type::Small, theme::BAD, (rect.width() - 32.0, 3));
            rest.max.y -= cause.size().y + 13.0;
            parts::put(painter, rest.left_bottom() + vec2(16.0, 1.0), cause);
        }
        let (mut header, well) = parts::header_and_well(painter, rest);
        if file_count > 1 && pill(ui, &mut header, &format!("{file_count} files"), false) {
            workbench.queued.push(Command::Menu(Workbench::files_menu));
        }
        let position = format!("Line {}", caret.row + file.first_line);
        let edge = line_at_right(painter, header, &position, Type::Small, theme::FAINT);
        let title = if file_count > 1 { file.name.clone() } else { language.to_string() };
        match &workbench.query {
            Some(query) => show_query(painter, header.with_max_x(edge - 12.0), query),
            None => {
                _ = line(painter, header.with_max_x(edge - 12.0), &title, Type::Key, theme::INK)
            }
        }

        let well = well.shrink2(vec2(3.0, 6.0));
        let (grid, size) = self.lay_out(ui, well, file);
        let mut ui = ui.new_child(UiBuilder::new().id_salt("source").max_rect(well));
        // The text keeps clear of one bar by itself, and does not move as the other comes and goes.
        ui.spacing_mut().scroll.floating_allocated_width = 0.0;
        let area = ScrollArea::both().auto_shrink(false).scroll_offset(self.scroll);
        let shown = area.show(&mut ui, |ui| {
            ui.set_min_size(size);
            let clicked = point(ui, &grid, &mut file.buffer);
            self.paint(&ui.painter_at(well), &grid, file, language, &marks);
            clicked
        });
        self.scroll = shown.state.offset;
        if ui.input(|input| input.pointer.primary_pressed()) {
            workbench.query = None;
        }
        if let Some(row) = shown.inner {
            workbench.toggle_breakpoint(row);
        }
    }

    /// Scrolls to a caret that has moved. Gives the grid, and the size of all that can be scrolled.
    fn lay_out(&mut self, ui: &Ui, well: Rect, file: &OpenFile) -> (Grid, Vec2) {
        let (buffer, painter) = (&file.buffer, ui.painter());
        let ruler = painter.layout_no_wrap("0".repeat(100), code_font(), Color32::WHITE);
        let cell = vec2(ruler.size().x / 100.0, ROW_HEIGHT);
        let digits = (buffer.lines().len() + file.first_line).ilog10().max(1) + 1;
        let edge = well.left() + MARK_WIDTH + cell.x * digits as f32 + 14.0;
        let (gutter, rest) = well.split_left_right_at_x(edge.round());
        let text = rest.with_max_x(rest.right() - SCROLL_BAR_WIDTH);

        let caret = buffer.caret();
        let now = Some((file.name.clone(), caret, buffer.revision(), well.height()));
        if self.revealed != now {
            (self.revealed, self.depth) = (now, None);
            let at = cell * vec2(buffer.column(caret) as f32, caret.row as f32);
            let is_dragging = ui.input(|input| input.pointer.primary_down());
            let margin = cell * if is_dragging { 0.0 } else { MARGIN };
            self.scroll = self.scroll.min(at - margin).max(at + cell + margin - text.size());
        }
        let in_sight = buffer.lines().iter().skip((self.scroll.y / ROW_HEIGHT) as usize);
        let widths = in_sight
            .take((text.height() / ROW_HEIGHT) as usize + 2)
            .map(|line| syntax::width(line));
        let width = cell.x * (widths.max().unwrap_or(0) as f32 + MARGIN);
        let slack = vec2(width, ROW_HEIGHT * buffer.lines().len() as f32) - text.size();
        self.scroll = self.scroll.min(slack).max(Vec2::ZERO);
        (Grid { gutter, text, origin: text.min - self.scroll.round(), cell }, well.size() + slack)
    }

    fn paint(
        &mut self,
        painter: &Painter,
        grid: &Grid,
        file: &OpenFile,
        language: Language,
        marks: &Marks,
    ) {
        let (buffer, page) =
            (&file.buffer, painter.with_clip_rect(grid.text.expand2(vec2(2.0, 0.0))));
        let (lines, caret, selection) = (buffer.lines(), buffer.caret(), buffer.selection());
        let first = ((self.scroll.y / ROW_HEIGHT) as usize).min(lines.len() - 1);
        let known = self.depth.filter(|&(row, _)| row == first).map(|(_, depth)| depth);
        let mut depth = known.unwrap_or_else(|| syntax::comment_depth(language, &lines[..first]));
        self.depth = Some((first, depth));
        let columns = ((self.scroll.x + grid.text.width()) / grid.cell.x) as usize + 2;
        let rows = (grid.text.height() / ROW_HEIGHT) as usize + 2;

        for (row, text) in lines.iter().enumerate().skip(first).take(rows) {
            let band = Rect::from_x_y_ranges(
                grid.gutter.left()..=grid.text.right(),
                grid.span(row, 0, 0).y_range(),
            );
            let is_wrong = marks.mistakes.iter().any(|(wrong, _)| *wrong == row);
            let (sign, tint, strength) = match () {
                () if is_wrong => ("!", theme::BAD, 0.2),
                () if marks.running == Some(row) => {
                    ("▶", theme::AMBER, 0.16 * f32::from(marks.is_paused))
                }
                () if caret.row == row && marks.has_focus => ("", theme::INK, 0.06),
                () => ("", DIM, 0.0),
            };
            painter.rect_filled(band, 0, tinted(WELL, tint, strength));
            let mark = pos2(band.left() + MARK_WIDTH / 2.0 + 2.0, band.center().y);
            if buffer.marks.contains(&row) {
                painter.circle_filled(mark, 6.5, Color32::from_rgb(0xE0, 0x4A, 0x3A));
            }
            painter.text(mark, Align2::CENTER_CENTER, sign, code_font(), color(tint));
            let number = pos2(grid.gutter.right() - 14.0, band.center().y);
            painter.text(
                number,
                Align2::RIGHT_CENTER,
                row + file.first_line,
                code_font(),
                color(tint),
            );

            if !selection.is_empty() && (selection.start.row..=selection.end.row).contains(&row) {
                let column =
                    |end: Place, beyond| if end.row == row { buffer.column(end) } else { beyond };
                let (from, to) =
                    (column(selection.start, 0), column(selection.end, syntax::width(text) + 1));
                page.rect_filled(grid.span(row, from, to), 2, tinted(WELL, theme::AMBER, 0.22));
            }
            let mut job = LayoutJob::default();
            for (token, piece) in syntax::coloured(language, text, columns, &mut depth) {
                job.append(&piece, 0.0, TextFormat::simple(code_font(), color(token.ink())));
            }
            let galley = page.layout_job(job);
            parts::put(&page, pos2(grid.origin.x, band.center().y - galley.size().y / 2.0), galley);
        }
        if marks.has_focus {
            let column = buffer.column(caret);
            let bar = grid.span(caret.row, column, column).expand2(vec2(1.0, -1.0));
            page.rect_filled(bar, 1, color(theme::AMBER));
            composing::ask_at(painter.ctx(), bar);
        }
    }
}

fn show_query(painter: &Painter, room: Rect, Query { sought, text, is_suggested, result }: &Query) {
    let left = line(
        painter,
        room,
        if *sought == Sought::Text { "Find" } else { "Go to line" },
        Type::Key,
        theme::AMBER,
    );
    let field = room.with_min_x(left + 10.0).shrink2(vec2(0.0, 6.0));
    painter.rect_filled(field, 6, color(theme::NIGHT));
    let room = field.shrink2(vec2(8.0, 0.0));
    let edge = line_at_right(
        painter,
        room,
        &result.0,
        Type::Small,
        if result.1 { theme::BAD } else { theme::FAINT },
    );
    let end = line(
        painter,
        room.with_max_x(edge - 8.0),
        text,
        Type::Small,
        if *is_suggested { theme::AMBER } else { theme::INK },
    );
    let caret = room.with_min_x(end + 1.0).with_max_x(end + 3.0).shrink2(vec2(0.0, 4.0));
    painter.rect_filled(caret, 1, color(theme::AMBER));
    composing::ask_at(painter.ctx(), caret);
}

/// Places the caret and selects. Gives the row whose gutter was clicked.
fn point(ui: &Ui, grid: &Grid, buffer: &mut Buffer) -> Option<usize> {
    let text = ui.interact(grid.text, ui.id().with("source"), Sense::CLICK | Sense::DRAG);
    let text = text.on_hover_cursor(CursorIcon::Text);
    let (is_new, is_down) =
        ui.input(|input| (input.pointer.primary_pressed(), input.pointer.primary_down()));
    if text.double_clicked() {
        buffer.go(Motion::WordRight, false);
        buffer.go(Motion::WordLeft, true);
    } else if (is_new || is_down)
        && let Some(pointer) = text.interact_pointer_pos()
    {
        buffer.go(Motion::To(grid.place(buffer, pointer)), !is_new);
    }
    let gutter = ui.interact(grid.gutter, ui.id().with("gutter"), Sense::CLICK);
    let gutter = gutter.on_hover_cursor(CursorIcon::PointingHand);
    let pointer = gutter.interact_pointer_pos()?;
    gutter.clicked().then(|| grid.place(buffer, pointer).row)
}
