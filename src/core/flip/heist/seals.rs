//! The cells and the lines that a heist lets nobody edit.

use std::sync::Arc;

use flipside_emulation::inspect::{Place, PokeError};
use flipside_emulation::machines::Machine;
use flipside_emulation::toolchain::SourceLine;

use super::Heist;
use crate::flip::{Edit, EditError, Workpiece};
use crate::passage::Passage;

enum Scope {
    AllCells,
    AllCode,
    Cell(Place),
    Lines(Passage),
}

pub struct Seals {
    workpiece: Arc<Workpiece>,
    /// Each scope, and whether it is sealed. The last that covers a thing decides.
    rules: Vec<(Scope, bool)>,
    /// The variables that lie among the code, each with its line.
    inline: Vec<(Place, SourceLine)>,
}

fn overlap(a: &Place, b: &Place) -> bool {
    match (a, b) {
        (&Place::Memory { address: a, len: a_len }, &Place::Memory { address: b, len: b_len }) => {
            a.wrapping_sub(b) < b_len || b.wrapping_sub(a) < a_len
        }
        _ => a == b,
    }
}

impl Seals {
    pub(in crate::flip) fn new(
        heist: &Heist,
        workpiece: Arc<Workpiece>,
        machine: &dyn Machine,
    ) -> Result<Self, PokeError> {
        let editor = &workpiece.editor;
        let scope = |text: &str| match (text, text.strip_prefix("lines "), text.split_once('*')) {
            ("cells", ..) => Ok(Scope::AllCells),
            ("code", ..) => Ok(Scope::AllCode),
            (_, Some(span), _) => workpiece
                .passage(span)
                .map(Scope::Lines)
                .ok_or(PokeError::UnknownName(span.to_owned())),
            (.., Some((name, len))) => match (editor.place(machine, name)?, len.parse()) {
                (Place::Memory { address, .. }, Ok(len)) => {
                    Ok(Scope::Cell(Place::Memory { address, len }))
                }
                _ => Err(PokeError::UnknownName(text.to_owned())),
            },
            _ => editor.place(machine, text).map(Scope::Cell),
        };
        let rules =
            heist.sealed.iter().map(|it| (it, true)).chain(heist.open.iter().map(|it| (it, false)));
        let rules = rules
            .map(|(text, is_sealed)| Ok((scope(text)?, is_sealed)))
            .collect::<Result<_, PokeError>>()?;
        // A table is code's own data, and is changed by its line.
        let numbers = editor
            .variables(machine)
            .into_iter()
            .filter(|it| matches!(it.place, Place::Memory { len: ..=2, .. }));
        let inline = numbers.filter_map(|it| Some((editor.line_at(&it.place)?.clone(), it.place)));
        let inline = inline.map(|(line, place)| (place, line)).collect();
        Ok(Self { workpiece, rules, inline })
    }

    fn decide(&self, covers: impl Fn(&Scope) -> bool) -> bool {
        self.rules.iter().rfind(|(scope, _)| covers(scope)).is_some_and(|&(_, is_sealed)| is_sealed)
    }

    fn covers_cell(&self, place: &Place) -> bool {
        self.decide(|scope| {
            matches!(scope, Scope::AllCells)
                || matches!(scope, Scope::Cell(own) if overlap(own, place))
        })
    }

    fn covers_code(&self, line: &SourceLine) -> bool {
        self.decide(|scope| {
            matches!(scope, Scope::AllCode)
                || matches!(scope, Scope::Lines(own) if own.contains(line))
        })
    }

    /// A poke is no way round a seal on code.
    pub fn seals_cell(&self, place: &Place) -> bool {
        let is_variable = self.inline.iter().any(|(own, _)| overlap(own, place));
        let line = self.workpiece.editor.line_at(place).filter(|_| !is_variable);
        self.covers_cell(place) || line.is_some_and(|line| self.covers_code(line))
    }

    /// Nor is a patch a way round a seal on the variable that its line lays down.
    pub fn seals_line(&self, line: &SourceLine) -> bool {
        self.covers_code(line)
            || self.inline.iter().any(|(place, own)| own == line && self.covers_cell(place))
    }

    pub(in crate::flip) fn check(
        &self,
        edit: &Edit,
        machine: &dyn Machine,
    ) -> Result<(), EditError> {
        let editor = &self.workpiece.editor;
        match edit {
            Edit::Poke { name, .. } if self.seals_cell(&editor.place(machine, name)?) => {
                Err(EditError::Sealed(name.clone()))
            }
            Edit::Patch(patch)
                if editor.line_of(patch).is_some_and(|line| self.seals_line(line)) =>
            {
                Err(EditError::Sealed("that line".to_owned()))
            }
            _ => Ok(()),
        }
    }
}
