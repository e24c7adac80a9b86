//! The console: a grid of cells with a cursor, and proportional text over it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Outcome;
use super::font;
use super::screen::{Align, Caption, Cell, Colour, Row, Style};

/// The picture's width and height. A point is a pixel.
pub(super) const SIZE: (usize, usize) = (960, 600);
/// A cell's width and height for each point of the font.
const CELL_SHAPE: (f32, f32) = (0.64, 1.25);
const POINTS: RangeInclusive<f64> = 6.0..=100.0;
const COLUMNS: RangeInclusive<usize> = 8..=240;
const ROWS: RangeInclusive<usize> = 4..=120;
const FIRST_FORM: (usize, usize) = (80, 30);
const TAB: usize = 8;
/// Making a blank cell is cheaper than setting a character.
const BLANKS_PER_CYCLE: usize = 4;
const CHARACTER_CYCLES: usize = 2;

#[derive(Clone, Default)]
pub(super) struct Console {
    /// Shared between clones until they change.
    pub rows: Vec<Arc<Row>>,
    pub columns: usize,
    /// A cell's width and height in pixels.
    pub cell: (usize, usize),
    pub points: usize,
    /// The cursor. It stays just past a full row until there is more to print.
    pub column: usize,
    pub row: usize,
    pub pen: Colour,
    pub paper: Colour,
    pub style: Style,
    /// How Print writes numbers, unless it is empty.
    pub pattern: String,
    /// The width of Print's columns.
    pub tab: usize,
    /// Whether Double is on. The text stays as it is, so its cells are not the real ones.
    pub is_tall: bool,
    /// The rows above this one neither scroll nor clear.
    split: usize,
    /// Cycles not yet charged.
    work: usize,
}

impl Console {
    pub fn new() -> Self {
        let mut console = Self { pen: Colour::WHITE, paper: Colour::NAVY, ..Self::default() };
        console.set_grid(FIRST_FORM.0, FIRST_FORM.1);
        console
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) as u64
    }

    pub fn set_mode(&mut self, points: f64) -> Outcome {
        if !POINTS.contains(&points) {
            return Err(format!(
                "Mode takes at least {} and at most {} points",
                POINTS.start(),
                POINTS.end()
            ));
        }
        let fit = |pixels, shape: f32| pixels / (points as f32 * shape).round() as usize;
        self.set_grid(fit(SIZE.0, CELL_SHAPE.0), fit(SIZE.1, CELL_SHAPE.1));
        Ok(())
    }

    pub fn set_form(&mut self, columns: usize, rows: Option<usize>) -> Outcome {
        let natural = columns.saturating_mul(FIRST_FORM.1) / FIRST_FORM.0;
        let rows = rows.unwrap_or(natural.max(*ROWS.start()));
        if !COLUMNS.contains(&columns) || !ROWS.contains(&rows) {
            let [columns, rows] = [COLUMNS, ROWS]
                .map(|to| format!("at least {} and at most {}", to.start(), to.end()));
            return Err(format!("Form takes {columns} columns, and {rows} rows"));
        }
        self.set_grid(columns, rows);
        Ok(())
    }

    fn set_grid(&mut self, columns: usize, rows: usize) {
        self.columns = columns;
        self.cell = (SIZE.0 / columns, SIZE.1 / rows);
        let points = (self.cell.0 as f32 / CELL_SHAPE.0).min(self.cell.1 as f32 / CELL_SHAPE.1);
        self.points = points.round() as usize;
        self.rows = vec![self.blank_row(); rows];
        (self.column, self.row, self.split, self.tab) = (0, 0, 0, TAB);
    }

    fn blank_row(&mut self) -> Arc<Row> {
        self.work += (self.columns + self.rows.len()) / BLANKS_PER_CYCLE;
        Arc::new(Row::blank(self.columns, self.paper))
    }

    /// A negative split counts from the bottom.
    pub fn set_split(&mut self, split: i64) {
        let height = self.rows.len() as i64;
        self.split = (if split < 0 { height + split } else { split }).clamp(0, height - 1) as usize;
    }

    /// Draws a line under the cursor's row, and goes on to the next.
    pub fn underline(&mut self) {
        Arc::make_mut(&mut self.rows[self.row]).underline = Some(self.pen);
        self.new_line();
    }

    pub fn clear(&mut self, paper: Option<Colour>, split: Option<i64>) {
        self.paper = paper.unwrap_or(self.paper);
        if let Some(split) = split {
            self.set_split(split);
        }
        let blank = self.blank_row();
        self.rows[self.split..].fill(blank);
        (self.column, self.row) = (0, self.split);
    }

    /// Clears the cursor's row and makes one column of it, as Print Over does.
    pub fn clear_row(&mut self) {
        self.rows[self.row] = self.blank_row();
        (self.column, self.tab) = (0, self.columns);
    }

    pub fn move_to(&mut self, column: i64, row: Option<i64>) {
        self.column = column.clamp(0, self.columns as i64 - 1) as usize;
        self.row = row.map_or(self.row, |row| row.clamp(0, self.rows.len() as i64 - 1) as usize);
    }

    /// Fills from the cursor up to, but not including, a column and a row.
    pub fn paint(&mut self, right: i64, bottom: i64, paper: Colour) {
        let cells = self.column..right.clamp(self.column as i64, self.columns as i64) as usize;
        let bottom = bottom.clamp(self.row as i64, self.rows.len() as i64) as usize;
        for row in self.rows[self.row..bottom].iter_mut().map(Arc::make_mut) {
            row.cells[cells.clone()].fill(Cell::blank(paper));
            row.remove_captions(&cells);
            self.work += self.columns / BLANKS_PER_CYCLE;
        }
    }

    pub fn new_line(&mut self) {
        self.column = 0;
        if self.row + 1 < self.rows.len() {
            self.row += 1;
        } else {
            self.rows[self.split] = self.blank_row();
            self.rows[self.split..].rotate_left(1);
        }
    }

    fn wrap_if_full(&mut self) {
        if self.column >= self.columns {
            self.new_line();
        }
    }

    /// A character to a cell, over the colour that the cell has.
    pub fn write_cells(&mut self, text: &str) {
        for character in text.chars() {
            self.work += CHARACTER_CYCLES;
            match character {
                '\n' => self.new_line(),
                '\t' => self.column = self.next_stop(self.column + 1),
                _ if character.is_control() => {}
                _ => {
                    self.wrap_if_full();
                    let row = Arc::make_mut(&mut self.rows[self.row]);
                    row.remove_captions(&(self.column..self.column + 1));
                    let cell = &mut row.cells[self.column];
                    (cell.character, cell.ink) = (character, self.pen);
                    self.column += 1;
                }
            }
        }
    }

    pub fn rub_out(&mut self) {
        if self.column == 0 && self.row > 0 {
            (self.column, self.row) = (self.columns, self.row - 1);
        }
        self.column = self.column.saturating_sub(1);
        Arc::make_mut(&mut self.rows[self.row]).cells[self.column].character = ' ';
    }

    /// Prints at the cursor, in the current style.
    pub fn write(&mut self, text: &str) {
        match self.proportional_cells(text) {
            Some(0) => {}
            Some(cells) => self.caption(text, cells, Align::Left),
            None => self.write_cells(text),
        }
    }

    /// How many cells the text takes, if it is to be proportional and fits on a row.
    fn proportional_cells(&self, text: &str) -> Option<usize> {
        let is_caption = self.style.is_proportional() && !text.contains(char::is_control);
        let cells = is_caption.then(|| font::width(text, self.points) / self.cell.0 as f32)?;
        Some(cells.ceil() as usize).filter(|&cells| cells <= self.columns)
    }

    fn next_stop(&self, column: usize) -> usize {
        column.next_multiple_of(self.tab).min(self.columns)
    }

    pub fn finish_column(&mut self) {
        self.column = self.next_stop(self.column);
    }

    /// Prints in the next of Print's columns, or in as many as the text needs.
    pub fn column(&mut self, text: &str, is_number: bool) {
        let (align, proportional) = (self.style.align(is_number), self.proportional_cells(text));
        let length = proportional.unwrap_or_else(|| text.chars().count());
        let width = length.max(1).next_multiple_of(self.tab).min(self.columns);
        if proportional.is_some() {
            return self.caption(text, width, align);
        }
        if self.column + length.max(1) > self.columns && (is_number || self.column == self.columns)
        {
            self.new_line();
        }
        let (start, width) = (self.column, width.min(self.columns - self.column));
        self.column += align.indent(width, length);
        self.write_cells(text);
        let is_whole = length <= width && !text.contains(char::is_control);
        self.column = if is_whole { start + width } else { self.next_stop(self.column) };
    }

    fn caption(&mut self, text: &str, width: usize, align: Align) {
        if self.column + width > self.columns {
            self.new_line();
        }
        let cells = self.column..self.column + width;
        self.column = cells.end;
        self.work += CHARACTER_CYCLES * text.len() + self.columns / BLANKS_PER_CYCLE;
        let row = Arc::make_mut(&mut self.rows[self.row]);
        row.remove_captions(&cells);
        row.cells[cells.clone()].iter_mut().for_each(|cell| cell.character = ' ');
        row.captions.push(Caption { cells, align, text: text.to_owned(), ink: self.pen });
    }

    /// Proportional paragraphs, wrapped between the cursor's column and the right edge.
    pub fn report(&mut self, text: &str, align: Align, width: usize) {
        self.wrap_if_full();
        let (left, width) = (self.column, width.min(self.columns - self.column));
        for paragraph in text.lines() {
            let paragraph = paragraph.replace(char::is_control, " ");
            for line in font::wrap(&paragraph, self.points, (width * self.cell.0) as f32) {
                self.column = left;
                self.caption(line, width, align);
                self.new_line();
            }
        }
    }

    /// Prints an error in colours of its own, since the program's may hide it.
    pub fn show_error(&mut self, message: &str) {
        if self.column > 0 {
            self.new_line();
        }
        (self.pen, self.paper) = (Colour::WHITE, Colour::NAVY);
        for line in font::wrap(message, self.points, (self.columns * self.cell.0) as f32) {
            self.clear_row();
            self.report(line, Align::Left, self.columns);
        }
    }
}
