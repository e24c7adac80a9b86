//! Gives each local name, and each value of a DEFL, a symbol of its own.

use std::collections::HashMap;

use super::Dialect;
use super::lexer::numbered_label;

/// No name can hold this, so the symbols made here clash with none of the program's.
pub(super) const MARK: char = '#';

/// Stands for the `!` before a label that is to own no dotted names.
pub(super) const APART: &str = "@!";

/// Within one another.
pub(super) const MAX_MODULES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Block {
    Proc,
    Macro,
}

#[derive(Default)]
pub(super) struct Scopes {
    /// The symbols that each local name stands for, the innermost last.
    locals: HashMap<String, Vec<String>>,
    /// The open blocks, and the names that are local to each.
    blocks: Vec<(Block, Vec<String>)>,
    /// The symbol that holds the latest value of each DEFL.
    latest: HashMap<String, String>,
    made: usize,
    /// The scope for names with an underscore, if each ordinary label and each macro starts one.
    stretch: Option<usize>,
    /// The stretches from which the open macros were called, outermost first.
    outer_stretches: Vec<usize>,
    /// The last ordinary label, if a name with a dot before it belongs to that.
    owner: Option<String>,
    /// What owns such names in each open macro, outermost first.
    calls: Vec<String>,
    /// How often each numbered label has been defined.
    numbered: HashMap<u32, usize>,
    /// The open MODULEs, outermost first.
    modules: Vec<String>,
}

impl Scopes {
    pub fn new(dialect: Dialect) -> Self {
        let stretch = (dialect == Dialect::PasmoWithLocals).then_some(0);
        Self { stretch, owner: (dialect == Dialect::Sjasm).then(String::new), ..Self::default() }
    }

    /// Gives a macro's expansion local names of its own, until [`Self::leave_macro`].
    pub fn enter_macro(&mut self) {
        self.outer_stretches.extend(self.stretch);
        self.start_stretch();
        if self.owner.is_some() {
            let fresh = self.fresh("");
            self.calls.push(fresh);
        }
    }

    pub fn leave_macro(&mut self) {
        self.calls.pop();
        self.stretch = self.outer_stretches.pop();
    }

    fn start_stretch(&mut self) {
        if let Some(stretch) = &mut self.stretch {
            self.made += 1;
            *stretch = self.made;
        }
    }

    /// The symbols that using `word` here could refer to, if the first is never defined: a dotted
    /// name of the macro's callers, or a global for a module's own.
    pub fn alternatives(&self, word: &str) -> Vec<String> {
        let latest = |key: String| self.latest.get(&key).cloned().unwrap_or(key);
        match word.chars().next() {
            Some('.') => self
                .owner
                .iter()
                .chain(&self.calls)
                .rev()
                .skip(1)
                .map(|owner| latest(format!("{owner}{}", plain(word))))
                .collect(),
            Some('@' | '0'..='9') => Vec::new(),
            _ if self.modules.is_empty() => Vec::new(),
            _ => vec![self.resolve(&format!("@{word}"))],
        }
    }

    /// Notes that a line defines `word`.
    pub fn pass(&mut self, word: &str) {
        if !word.starts_with('_') {
            self.start_stretch();
        }
        if let Some((number, _)) = numbered_label(word) {
            *self.numbered.entry(number).or_default() += 1;
        } else if self.owner.is_some() && ![".", "@.", APART].iter().any(|it| word.starts_with(it))
        {
            self.owner = Some(self.in_module(word));
        }
    }

    /// The last ordinary label.
    pub fn owner(&self) -> Option<&String> {
        self.owner.as_ref()
    }

    /// Says whether there was room.
    pub fn enter_module(&mut self, name: &str) -> bool {
        let has_room = self.modules.len() < MAX_MODULES;
        self.modules.extend(has_room.then(|| format!("{name}.")));
        self.pass("_");
        has_room
    }

    /// Says whether one was open.
    pub fn leave_module(&mut self) -> bool {
        let was_open = self.modules.pop().is_some();
        self.pass("_");
        was_open
    }

    /// An `@` before a name takes it out of any module.
    fn in_module(&self, word: &str) -> String {
        let word = word.strip_prefix(APART).unwrap_or(word);
        match word.strip_prefix('@') {
            Some(global) => plain(global),
            None => self.modules.concat() + &plain(word),
        }
    }

    /// The symbol that defining `word` here would define.
    pub fn key(&self, word: &str) -> String {
        let name = match &self.owner {
            Some(owner) if word.starts_with('.') => {
                format!("{}{}", self.calls.last().unwrap_or(owner), plain(word))
            }
            Some(owner) if word.starts_with("@.") => format!("{owner}{}", plain(&word[1..])),
            Some(_) if let Some((number, is_ahead)) = numbered_label(word) => {
                let passed = self.numbered.get(&number).unwrap_or(&0);
                format!("{number}{MARK}{}", passed + usize::from(is_ahead))
            }
            Some(_) => self.in_module(word),
            None => plain(word),
        };
        match (self.locals.get(&name).and_then(|symbols| symbols.last()), self.stretch) {
            (Some(symbol), _) => symbol.clone(),
            (None, Some(stretch)) if name.starts_with('_') => format!("{name}{MARK}_{stretch}"),
            (None, _) => name,
        }
    }

    /// The symbol that using `word` here refers to.
    pub fn resolve(&self, word: &str) -> String {
        let key = self.key(word);
        self.latest.get(&key).cloned().unwrap_or(key)
    }

    pub fn is_variable(&self, key: &str) -> bool {
        self.latest.contains_key(key)
    }

    /// The symbol for a DEFL's next value. In pasmo the first has the name itself. In SjASMPlus
    /// that is kept for the last, which is what a use before any gives.
    pub fn next_value(&mut self, key: String) -> String {
        let symbol = if self.is_variable(&key) || self.owner.is_some() {
            self.fresh(&key)
        } else {
            key.clone()
        };
        self.latest.insert(key, symbol.clone());
        symbol
    }

    /// Each DEFL, and the symbol of its latest value.
    pub fn variables(&self) -> impl Iterator<Item = (&String, &String)> {
        self.latest.iter()
    }

    pub fn innermost(&self) -> Option<Block> {
        self.blocks.last().map(|&(block, _)| block)
    }

    pub fn open(&mut self, block: Block) {
        self.blocks.push((block, Vec::new()));
    }

    pub fn close(&mut self) {
        for name in self.blocks.pop().into_iter().flat_map(|(_, names)| names) {
            self.locals.get_mut(&name).and_then(Vec::pop);
        }
    }

    /// Makes a name local to the innermost block.
    pub fn localise(&mut self, word: &str) {
        let name = plain(word);
        let symbol = self.fresh(&name);
        if let Some((_, names)) = self.blocks.last_mut() {
            self.locals.entry(name.clone()).or_default().push(symbol);
            names.push(name);
        }
    }

    fn fresh(&mut self, name: &str) -> String {
        self.made += 1;
        format!("{name}{MARK}{}", self.made)
    }
}

/// A dollar inside a name is only there to be read.
fn plain(word: &str) -> String {
    word.replace('$', "")
}
