//! Labels, in nested scopes and any letter case, as this pass and the one before have them.

use std::collections::BTreeMap;

use super::Outcome;
use super::pass::MAX_NESTING;
use super::text::{Line, is_in_name};
use crate::toolchain::scan::extent;

/// Ends the name under which the length of a `.proc` or `.local` is kept. No label has a space.
pub(super) const LENGTH: &str = " length";
/// Likewise for where a label is loaded, if it runs somewhere else.
pub(super) const LOADED: &str = " loaded";

/// For the bytes in each element of an array.
pub(super) const STRIDE: &str = " stride";
/// For the bytes in a variable.
pub(super) const WIDTH: &str = " width";

/// For a macro whose definition this pass has met.
pub(super) const SEEN: &str = " seen";

/// Starts the name of the scope that a macro has each time that it is called.
pub(super) const MACRO: &str = "macro ";

struct Entry {
    value: i64,
    spelling: String,
    line: Line,
    /// Whether it stands in an `.if` that asked if it was defined.
    is_guarded: bool,
    /// Whether its value owes nothing to where any code lies.
    is_constant: bool,
}

/// Every label of one pass, by its full name in capitals.
#[derive(Default)]
pub(super) struct Table(BTreeMap<String, Entry>);

pub(super) struct Names {
    current: Table,
    earlier: Table,
    /// For each open scope, outermost first, what its labels' full names begin with.
    prefixes: Vec<String>,
    /// The scopes that `.use` names, each with how many were open then.
    used: Vec<(usize, String)>,
    /// The scopes in which the open macros were defined.
    pub homes: Vec<String>,
    /// Under `opt ?+`, the label to which those that start with `?` belong.
    pub owner: Option<String>,
    anonymous: usize,
    /// How many `.if` blocks are open.
    pub conditions: usize,
    /// The full names that the current line has asked about.
    asked: Vec<String>,
    /// Those that the open `.if` blocks asked about, each with its block's depth.
    guards: Vec<(usize, String)>,
}

impl Names {
    pub fn new(earlier: Table) -> Self {
        let prefixes = vec![String::new()];
        let (current, used, owner, asked, guards, homes) = Default::default();
        Self {
            current,
            earlier,
            prefixes,
            used,
            owner,
            asked,
            guards,
            homes,
            anonymous: 0,
            conditions: 0,
        }
    }

    pub fn into_table(self) -> Table {
        self.current
    }

    pub fn enter(&mut self, scope: &str) {
        self.prefixes.push(self.full_name(scope) + ".");
    }

    pub fn leave(&mut self) {
        self.prefixes.truncate(self.prefixes.len().max(2) - 1);
        self.used.retain(|&(depth, _)| depth <= self.prefixes.len());
    }

    /// Looks in this scope too, last of all, until the open one ends. Says whether there was room.
    pub fn look_in(&mut self, scope: &str) -> bool {
        let found = self.key(scope);
        let used = (self.prefixes.len(), found.unwrap_or_else(|| scope.to_owned()) + ".");
        self.used.retain(|other| *other != used);
        self.used.push(used);
        self.used.len() <= MAX_NESTING
    }

    /// Notes that a line with this label has been assembled.
    pub fn pass(&mut self, label: &str) {
        if let Some(owner) = self.owner.as_mut().filter(|_| !label.starts_with('?')) {
            *owner = format!("{label}.");
        }
    }

    fn owner_of(&self, name: &str) -> &str {
        self.owner.as_deref().filter(|_| name.starts_with('?')).unwrap_or_default()
    }

    fn entry(&self, key: &str) -> Option<&Entry> {
        self.current.0.get(key).or(self.earlier.0.get(key))
    }

    /// A leading colon names the outermost scope.
    pub fn full_name(&self, name: &str) -> String {
        match name.strip_prefix(':') {
            Some(global) => global.to_owned(),
            None => {
                format!("{}{}{name}", self.prefixes[self.prefixes.len() - 1], self.owner_of(name))
            }
        }
    }

    /// What `.def` defines: a name in the scope from which any open macros were called.
    pub fn outside_macros(&self, name: &str) -> String {
        let is_macro =
            |prefix: &str| prefix.rsplit('.').nth(1).is_some_and(|it| it.starts_with(MACRO));
        match self.prefixes.iter().rfind(|prefix| !is_macro(prefix)) {
            Some(prefix) if !name.starts_with(':') => {
                format!(":{prefix}{}{name}", self.owner_of(name))
            }
            _ => name.to_owned(),
        }
    }

    /// The full names that a name could mean, the innermost first.
    pub fn candidates(&self, name: &str) -> impl Iterator<Item = String> {
        let (name, scopes) = name.strip_prefix(':').map_or((name, usize::MAX), |name| (name, 1));
        let inner = self.prefixes[1..].iter().rev().chain(self.homes.iter().rev());
        let prefixes = inner.take(scopes - 1).chain(&self.prefixes[..1]);
        let used = self.used.iter().rev().map(|(_, prefix)| prefix).take(scopes - 1);
        let owner = self.owner_of(name);
        prefixes
            .chain(used)
            .map(move |prefix| format!("{prefix}{owner}{name}").to_ascii_uppercase())
    }

    /// The full name, after a colon, of what `name` or `name+1` means inside the scope with this full name.
    pub fn seen_from(&self, scope: &str, name: &str) -> String {
        let ends = [scope.len()].into_iter().chain(scope.rmatch_indices('.').map(|(end, _)| end));
        let mut names = ends.map(|end| format!(":{}.{name}", &scope[..end]));
        names
            .find(|name| {
                self.value(&name[..=extent(&name[1..], |c| c == ' ' || is_in_name(c))]).is_some()
            })
            .unwrap_or_else(|| format!(":{name}"))
    }

    /// Whether the line is in a block that has defined the name whose absence let it in.
    pub fn is_guarded(&self) -> bool {
        self.guards
            .iter()
            .any(|(_, guard)| self.current.0.get(guard).is_some_and(|it| it.is_guarded))
    }

    /// The full name, in capitals, of the label that a name means.
    pub fn key(&self, name: &str) -> Option<String> {
        self.candidates(name).find(|key| self.entry(key).is_some())
    }

    pub fn value(&self, name: &str) -> Option<i64> {
        self.candidates(name).find_map(|key| self.entry(&key)).map(|entry| entry.value)
    }

    /// Starts a line, within so many `.if` blocks.
    pub fn begin_line(&mut self, conditions: usize) {
        self.conditions = conditions;
        self.asked.clear();
        self.guards.retain(|&(depth, _)| depth <= conditions);
    }

    /// Notes that the line is the test of a block at this depth.
    pub fn end_test(&mut self, depth: usize) {
        let room = MAX_NESTING - self.guards.len();
        self.guards.extend(self.asked.drain(..).take(room).map(|name| (depth, name)));
    }

    /// A later label counts too, unless the test is what decides whether it exists.
    pub fn is_defined(&mut self, name: &str) -> bool {
        self.asked.extend(self.candidates(name).collect::<Vec<_>>());
        let is_sure = |key| self.earlier.0.get(&key).is_some_and(|entry| !entry.is_guarded);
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
        let is_guarded = self.guards.iter().any(|(_, guard)| *guard == key);
        self.current.0.insert(
            key,
            Entry { value, spelling, line: line.clone(), is_guarded, is_constant: false },
        );
    }

    pub fn define_constant(&mut self, name: &str, value: i64, line: &Line) -> Outcome {
        self.define(name, value, line).map(|()| self.mark_constant(name))
    }

    /// Marks a name that has just been given its value.
    pub fn mark_constant(&mut self, name: &str) {
        if let Some(entry) = self.current.0.get_mut(&self.full_name(name).to_ascii_uppercase()) {
            entry.is_constant = true;
        }
    }

    pub fn is_constant(&self, name: &str) -> bool {
        self.candidates(name).find_map(|key| self.entry(&key)).is_some_and(|it| it.is_constant)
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
