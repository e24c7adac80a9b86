//! Labels, in nested scopes and any letter case, as this pass and the one before have them.

use std::collections::BTreeMap;

use super::Outcome;
use super::text::Line;

/// Ends the name under which the length of a `.proc` or `.local` is kept. No label has a space.
pub(super) const LENGTH: &str = " length";
/// Likewise for where a label is loaded, if it runs somewhere else.
pub(super) const LOADED: &str = " loaded";

struct Entry {
    value: i64,
    spelling: String,
    line: Line,
    is_conditional: bool,
}

/// Every label of one pass, by its full name in capitals.
#[derive(Default)]
pub(super) struct Table(BTreeMap<String, Entry>);

pub(super) struct Names {
    current: Table,
    earlier: Table,
    /// For each open scope, outermost first, what its labels' full names begin with.
    prefixes: Vec<String>,
    anonymous: usize,
    /// How many `.if` blocks are open.
    pub conditions: usize,
}

impl Names {
    pub fn new(earlier: Table) -> Self {
        let prefixes = vec![String::new()];
        Self { current: Table::default(), earlier, prefixes, anonymous: 0, conditions: 0 }
    }

    pub fn into_table(self) -> Table {
        self.current
    }

    pub fn enter(&mut self, scope: &str) {
        self.prefixes.push(self.full_name(scope) + ".");
    }

    pub fn leave(&mut self) {
        self.prefixes.truncate(self.prefixes.len().max(2) - 1);
    }

    /// A leading colon names the outermost scope.
    pub fn full_name(&self, name: &str) -> String {
        match name.strip_prefix(':') {
            Some(global) => global.to_owned(),
            None => format!("{}{name}", self.prefixes[self.prefixes.len() - 1]),
        }
    }

    /// The full names that a name could mean, the innermost first.
    pub fn candidates(&self, name: &str) -> impl Iterator<Item = String> {
        let (name, scopes) = name.strip_prefix(':').map_or((name, usize::MAX), |name| (name, 1));
        let prefixes = self.prefixes.iter().take(scopes).rev();
        prefixes.map(move |prefix| format!("{prefix}{name}").to_ascii_uppercase())
    }

    pub fn value(&self, name: &str) -> Option<i64> {
        let find = |key: String| self.current.0.get(&key).or(self.earlier.0.get(&key));
        self.candidates(name).find_map(find).map(|entry| entry.value)
    }

    /// A later label counts too, unless the test may be what decides whether it exists.
    pub fn is_defined(&self, name: &str) -> bool {
        let is_sure = |key| self.earlier.0.get(&key).is_some_and(|entry| !entry.is_conditional);
        self.is_defined_yet(name) || self.candidates(name).any(is_sure)
    }

    pub fn is_defined_yet(&self, name: &str) -> bool {
        self.candidates(name).any(|key| self.current.0.contains_key(&key))
    }

    /// A label that starts with `?` may be given again.
    pub fn define(&mut self, name: &str, value: i64, line: &Line) -> Outcome {
        if name == "@" {
            self.anonymous += 1;
            self.set(&format!(":@ {}", self.anonymous), value, line);
            return Ok(());
        }
        match self.current.0.get(&self.full_name(name).to_ascii_uppercase()) {
            Some(Entry { line: Line { place, .. }, .. }) if !name.contains('?') => {
                Err(format!("`{name}` is already defined, at {}:{}", place.file, place.line))
            }
            _ => {
                self.set(name, value, line);
                Ok(())
            }
        }
    }

    pub fn set(&mut self, name: &str, value: i64, line: &Line) {
        let spelling = self.full_name(name);
        let key = spelling.to_ascii_uppercase();
        let is_conditional = self.conditions > 0;
        self.current.0.insert(key, Entry { value, spelling, line: line.clone(), is_conditional });
    }

    /// The `@` label so many after the latest.
    pub fn anonymous(&self, ahead: isize) -> Option<i64> {
        self.value(&format!(":@ {}", self.anonymous.checked_add_signed(ahead)?))
    }

    /// A label that is not as it was in the pass before, and its line.
    pub fn moved(&self) -> Option<(String, Line)> {
        let differing = |one: &Table, other: &Table| {
            let differs = |(key, entry): &(&String, &Entry)| {
                other.0.get(*key).is_none_or(|same| same.value != entry.value)
            };
            one.0
                .iter()
                .find(differs)
                .map(|(_, entry)| (entry.spelling.clone(), entry.line.clone()))
        };
        differing(&self.current, &self.earlier).or_else(|| differing(&self.earlier, &self.current))
    }

    /// Every label that a source could spell, and whose value fits 16 bits.
    pub fn export(&self) -> BTreeMap<String, u16> {
        let named = self.current.0.values().filter(|entry| !entry.spelling.contains(' '));
        named.filter_map(|it| Some((it.spelling.clone(), it.value.try_into().ok()?))).collect()
    }
}
