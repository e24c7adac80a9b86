//! A variable as the player sees it: something to read, and to turn up or down.

use flipside_emulation::inspect::{Editor, Place, Value};
use flipside_emulation::machines::Machine;

use super::captions::{Captions, Kind};
use crate::flip::{AnySession, Edit};

pub const SQUARES: usize = 64;

#[derive(Clone, PartialEq)]
pub struct Dial {
    pub name: String,
    /// Empty for a variable that is known only by its name.
    pub caption: String,
    pub kind: Kind,
    /// One, or a board's squares.
    pub cells: Vec<Cell>,
    pub(super) look: Option<&'static str>,
}

#[derive(Clone, PartialEq)]
pub struct Cell {
    /// What a poke calls it.
    pub(super) name: String,
    pub(super) place: Place,
    /// An M2000 variable has none while it is out of scope.
    pub value: Option<i64>,
    /// Whether the latest move or edit has changed it.
    pub has_changed: bool,
    pub is_edited: bool,
    pub is_sealed: bool,
}

fn number(editor: &Editor, machine: &dyn Machine, place: &Place) -> Option<i64> {
    match editor.read(machine, place)? {
        Value::Integer { bits, len: 1 } => Some(bits.into()),
        Value::Integer { bits, len: 2 } => Some((bits as i16).into()),
        Value::Integer { bits, .. } => Some((bits as i32).into()),
        Value::Written(text) => text.parse::<f64>().ok().map(|number| number as i64),
        Value::Bytes(_) => None,
    }
}

/// The variables that have captions, and then every other that holds a number.
pub(super) fn dials(captions: &Captions, editor: &Editor, session: &dyn AnySession) -> Vec<Dial> {
    let (machine, seals) = (session.machine(), session.attempt().map(|attempt| attempt.seals));
    let cell = |name: String, place: Place| {
        let is_sealed = seals.as_ref().is_some_and(|seals| seals.seals_cell(&place));
        let value = Some(number(editor, machine, &place)?);
        Some(Cell { name, place, value, has_changed: false, is_edited: false, is_sealed })
    };
    let mut dials = Vec::new();
    for caption in &captions.all {
        let Ok(place) = editor.place(machine, caption.name) else { continue };
        let cells = match (&caption.kind, place) {
            (Kind::Board(_), Place::Memory { address, .. }) => (0..SQUARES as u16)
                .map(|at| {
                    cell(
                        format!("{}+{at}", caption.name),
                        Place::Memory { address: address.wrapping_add(at), len: 1 },
                    )
                })
                .collect(),
            (_, place) => cell(caption.name.to_owned(), place).map(|cell| vec![cell]),
        };
        let (name, words, kind) =
            (caption.name.to_owned(), caption.words.clone(), caption.kind.clone());
        dials.extend(cells.map(|cells| Dial {
            name,
            caption: words,
            kind,
            cells,
            look: caption.look,
        }));
    }
    for variable in editor.variables(machine) {
        if dials.iter().all(|dial| dial.cells[0].place != variable.place) {
            let (name, cell) = (variable.name.clone(), cell(variable.name, variable.place));
            dials.extend(cell.map(|cell| Dial {
                name,
                caption: String::new(),
                kind: Kind::Number,
                cells: vec![cell],
                look: None,
            }));
        }
    }
    dials
}

/// Brings the dials up to date.
pub(super) fn read(dials: &mut [Dial], editor: &Editor, session: &dyn AnySession) {
    let (machine, before, edits) = (session.machine(), session.machine_before(), session.edits());
    for cell in dials.iter_mut().flat_map(|dial| &mut dial.cells) {
        cell.value = number(editor, machine, &cell.place);
        cell.has_changed =
            before.is_some_and(|before| number(editor, before, &cell.place) != cell.value);
        let pokes = |edit: &&Edit| matches!(edit, Edit::Poke { name, .. } if name.eq_ignore_ascii_case(&cell.name));
        cell.is_edited = edits.iter().any(pokes);
    }
}

impl Dial {
    /// A cell's value, so many notches on. What has names goes round them, and a byte goes round too.
    pub(super) fn turned(&self, cell: &Cell, notches: i64) -> Option<i64> {
        let value = cell.value?;
        Some(match (&self.kind, &cell.place) {
            (Kind::Board(names) | Kind::Named(names), _) => {
                let round = (1..=names.len() as i64)
                    .map(|step| (value + step * notches.signum()).rem_euclid(names.len() as i64));
                round.into_iter().find(|&next| self.kind.words(next).is_some())?
            }
            (_, Place::Memory { len: 1, .. }) => (value + notches).rem_euclid(256),
            _ => value + notches,
        })
    }

    /// The name that the source knows it by.
    pub fn symbol(&self) -> &str {
        let name = self.name.split([' ', '+']).next().unwrap_or_default();
        name.rsplit('.').next().unwrap_or_default()
    }
}
