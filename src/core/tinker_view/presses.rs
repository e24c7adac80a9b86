//! What each press does in the view.

use flipside_emulation::inspect::{Offer, Site};

use super::{Kind, Pane, PatchRow, Remark, SQUARES, TinkerView};
use crate::flip::{AnySession, Edit, EditError};

/// How long a copy of the machine plays on, in search of what changes a variable.
const SEARCH_SECONDS: u32 = 12;
const LARGE_STEP: i64 = 10;
const MOST_DIGITS: usize = 11;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Up is 1 and down is -1, or more for a button that has been held.
    Vertical(i64),
    /// Right is 1.
    Across(i64),
    /// Ten at a time, or a routine at a time. Onwards is 1.
    Leap(i64),
    Confirm,
    Back,
    /// "What changes this?"
    Trace,
    TakeBack,
    /// A digit or a minus sign.
    Type(char),
    /// These are the mouse's.
    ChooseDial(usize),
    ChooseSquare(usize),
    ChooseLine(usize),
    ChooseRow(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Response {
    Nothing,
    Moved,
    Poked,
    Patched,
    TookBack,
    Refused,
    Close,
}

/// A refusal, as a sentence.
fn sentence(reason: &EditError) -> String {
    let words = reason.to_string();
    let mut letters = words.chars();
    let is_name = matches!(reason, EditError::Sealed(name) if !name.contains(' '));
    let first =
        letters.next().map(|first| if is_name { first } else { first.to_ascii_uppercase() });
    first.into_iter().chain(letters).chain(['.']).collect()
}

impl TinkerView {
    pub fn perform(&mut self, command: Command, session: &mut dyn AnySession) -> Response {
        (self.search, self.remark) = (None, None);
        if !matches!(command, Command::Type(_)) {
            self.typed.clear();
        }
        let response = self.act(command, session).unwrap_or_else(|reason| {
            self.remark = Some(Remark::Refused(reason));
            Response::Refused
        });
        self.update(session);
        response
    }

    fn act(&mut self, command: Command, session: &mut dyn AnySession) -> Result<Response, String> {
        use Command::*;
        let is_board = self.chosen_dial().is_some_and(|dial| matches!(dial.kind, Kind::Board(_)));
        let has_cell = self.pane == Pane::Square || self.pane == Pane::Variables && !is_board;
        let round = |index: usize, way: i64, count: usize| {
            (index as i64 + way.signum()).rem_euclid(count.max(1) as i64) as usize
        };
        match (self.pane, command) {
            (_, TakeBack) if !session.take_back_edit() => {
                return Err("There is no edit to take back.".to_owned());
            }
            (_, TakeBack) => {
                self.pane = if self.pane == Pane::Patches { Pane::Code } else { self.pane };
                return Ok(Response::TookBack);
            }
            (_, ChooseDial(dial)) => self.choose_dial(dial),
            (_, ChooseSquare(square)) => {
                (self.pane, self.square) = (Pane::Square, square % SQUARES)
            }
            (_, ChooseLine(number)) => {
                let file = self.line().0.file.clone();
                let Some(line) =
                    self.code.find(|line| line.file == file && line.line == number).next()
                else {
                    return Ok(Response::Nothing);
                };
                (self.pane, self.line) = (Pane::Code, line);
                self.offer_patches(session)?;
            }
            (_, ChooseRow(row)) => self.row = row.min(self.rows.len().saturating_sub(1)),

            (Pane::Board | Pane::Square, Leap(-1)) => return self.poke(0, session),
            (_, Vertical(notches)) if has_cell => return self.turn(notches, session),
            (_, Leap(way)) if has_cell => return self.turn(way * LARGE_STEP, session),
            (_, Type(key)) if has_cell => {
                let Some(value) = self.type_in(key) else { return Ok(Response::Moved) };
                return self.poke(value, session);
            }
            (Pane::Variables, Across(way)) => {
                self.choose_dial(round(self.dial, way, self.dials.len()))
            }
            (Pane::Variables, Vertical(_)) | (Pane::Square, Confirm | Back) => {
                self.pane = Pane::Board
            }
            (Pane::Variables, Confirm) => {
                self.pane = if is_board { Pane::Board } else { Pane::Code }
            }
            (Pane::Variables, Back) => return Ok(Response::Close),
            (Pane::Variables | Pane::Board | Pane::Square, Trace) => self.trace(session),

            (Pane::Board | Pane::Square, Across(way)) => {
                (self.pane, self.square) =
                    (Pane::Board, self.square / 8 * 8 + round(self.square % 8, way, 8));
            }
            (Pane::Board, Vertical(way)) => {
                self.square = round(self.square / 8, -way, 8) * 8 + self.square % 8
            }
            (Pane::Board, Confirm) => self.pane = Pane::Square,
            (Pane::Board | Pane::Code, Back) => self.pane = Pane::Variables,

            (Pane::Code, Vertical(way)) => self.line = self.code.beside(self.line, -way.signum()),
            (Pane::Code, Leap(way)) => self.line = self.code.next_routine(self.line, way),
            (Pane::Code, Trace) => {
                let symbol = self.chosen_dial().map_or("", |dial| dial.symbol());
                self.line = self
                    .code
                    .next_mention(self.line, symbol)
                    .ok_or(format!("No line names {symbol}."))?;
            }
            (Pane::Code, Confirm) => self.offer_patches(session)?,

            (Pane::Patches, Vertical(way)) => self.row = round(self.row, -way, self.rows.len()),
            (Pane::Patches, Across(notches)) => self.vary(notches),
            (Pane::Patches, Leap(way)) => self.vary(way * LARGE_STEP),
            (Pane::Patches, Type(key)) => {
                let (value, row) = (self.type_in(key), &mut self.rows[self.row]);
                let fits = |value: &i64| {
                    row.site.number_now().is_some() && row.site.range().contains(value)
                };
                row.value = value.filter(fits).unwrap_or(row.value);
            }
            (Pane::Patches, Confirm) => return self.patch(session),
            (Pane::Patches, Back) => self.pane = Pane::Code,
            _ => return Ok(Response::Nothing),
        }
        Ok(Response::Moved)
    }

    fn choose_dial(&mut self, dial: usize) {
        (self.pane, self.dial) = (Pane::Variables, dial.min(self.dials.len().saturating_sub(1)));
        self.look_at_dial();
    }

    /// The chosen variable's only cell, or its chosen square.
    pub fn chosen_cell(&self) -> Option<&super::Cell> {
        let cells = &self.chosen_dial()?.cells;
        cells.get(self.square).or(cells.first())
    }

    fn type_in(&mut self, key: char) -> Option<i64> {
        if key == '-' || self.typed.len() >= MOST_DIGITS {
            self.typed.clear();
        }
        self.typed.push(key);
        self.typed.parse().ok()
    }

    fn turn(&mut self, notches: i64, session: &mut dyn AnySession) -> Result<Response, String> {
        let value = self
            .chosen_dial()
            .zip(self.chosen_cell())
            .and_then(|(dial, cell)| dial.turned(cell, notches));
        self.poke(value.ok_or("It holds no number just now.")?, session)
    }

    fn poke(&mut self, value: i64, session: &mut dyn AnySession) -> Result<Response, String> {
        let Some(cell) = self.chosen_cell() else { return Ok(Response::Nothing) };
        if cell.is_sealed {
            return Err("That is sealed. You may look, but not touch.".to_owned());
        }
        session
            .edit(Edit::Poke { name: cell.name.clone(), value })
            .map_err(|reason| sentence(&reason))?;
        Ok(Response::Poked)
    }

    fn trace(&mut self, session: &dyn AnySession) {
        let Some(cell) = self.chosen_cell() else { return };
        let (workpiece, place, mut machine) =
            (self.workpiece.clone(), cell.place.clone(), session.machine().boxed());
        for &key in &self.keys {
            _ = machine.type_key(key);
        }
        self.search = Some(session.search_for_line(Box::new(move |called_off| {
            workpiece.editor.next_writer(machine, &place, SEARCH_SECONDS, called_off)
        })));
    }

    fn offer_patches(&mut self, session: &dyn AnySession) -> Result<(), String> {
        let line = &self.code.lines[self.line];
        if line.is_sealed {
            return Err("That line is sealed. You may read it, but not change it.".to_owned());
        }
        let row = |site: Site| PatchRow { value: site.number_now().unwrap_or(0), site };
        self.rows = self
            .workpiece
            .editor
            .sites(session.machine(), &line.place)
            .into_iter()
            .map(row)
            .collect();
        if self.rows.is_empty() {
            return Err("Nothing on that line can be changed.".to_owned());
        }
        (self.pane, self.row) = (Pane::Patches, 0);
        Ok(())
    }

    /// A number stops at its ends, and choices go round.
    fn vary(&mut self, notches: i64) {
        let PatchRow { site, value } = &mut self.rows[self.row];
        let (least, most) = site.range().into_inner();
        *value = match site.number_now() {
            Some(_) => (*value + notches).clamp(least, most),
            None => (*value + notches.signum()).rem_euclid(most + 1),
        };
    }

    fn patch(&mut self, session: &mut dyn AnySession) -> Result<Response, String> {
        let row = &self.rows[self.row];
        let offer = row.offer().filter(|_| row.site.number_now() != Some(row.value));
        let Offer { patch, words, .. } =
            offer.ok_or("Choose another number first, with left and right.")?;
        session.edit(Edit::Patch(patch)).map_err(|reason| sentence(&reason))?;
        (self.pane, self.remark) = (Pane::Code, Some(Remark::Told(format!("Patched: {words}."))));
        Ok(Response::Patched)
    }
}
