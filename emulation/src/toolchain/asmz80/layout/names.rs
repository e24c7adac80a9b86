//! What names mean at a line, given what has been read so far and what the reading before found.

use std::collections::{HashMap, HashSet};

use super::Layout;
use crate::toolchain::Mistake;
use crate::toolchain::asmz80::Dialect;
use crate::toolchain::assembly::expression::Expression;

/// What one reading has found.
#[derive(PartialEq)]
pub(in crate::toolchain::asmz80) struct Findings {
    /// Every symbol, with its value if it has one.
    values: HashMap<String, Option<i64>>,
    used: HashSet<String>,
}

impl Layout {
    /// The symbol that using `word` here refers to: the nearest that is defined, even later.
    pub fn resolve(&self, word: &str) -> String {
        let own = self.scopes.resolve(word);
        let others =
            if self.symbols.contains(&own) { Vec::new() } else { self.scopes.alternatives(word) };
        if others.is_empty() {
            return own;
        }
        self.has_looked_ahead.set(true);
        let exists = |name: &&String| {
            self.symbols.contains(name)
                || self.earlier.as_ref().is_some_and(|it| it.values.contains_key(*name))
        };
        [&own].into_iter().chain(&others).find(exists).or(others.last()).unwrap_or(&own).clone()
    }

    pub fn is_defined(&self, word: &str) -> bool {
        self.symbols.contains(&self.resolve(word))
    }

    /// As [`Self::resolve`], for a use in an expression.
    pub fn refer_to(&self, word: &str) -> String {
        let symbol = self.resolve(word);
        if self.dialect == Dialect::Sjasm {
            self.used.borrow_mut().extend([self.scopes.key(word), symbol.clone()]);
        }
        symbol
    }

    /// Whether any line, even a later one, names this symbol.
    pub fn is_used(&self, symbol: &str) -> bool {
        self.has_looked_ahead.set(true);
        self.used.borrow().contains(symbol)
            || self.earlier.as_ref().is_some_and(|it| it.used.contains(symbol))
    }

    /// Whether any line, even a later one, defines this name.
    pub fn exists(&self, word: &str) -> bool {
        self.has_looked_ahead.set(true);
        self.is_defined(word)
            || self.earlier.as_ref().is_some_and(|it| it.values.contains_key(&self.resolve(word)))
    }

    pub fn findings(&self) -> Findings {
        let values = self.symbols.values().map(|(name, value)| (name.clone(), value)).collect();
        let mut used = self.used.borrow().clone();
        used.extend(self.earlier.iter().flat_map(|it| it.used.iter().cloned()));
        Findings { values, used }
    }

    /// The low 16 bits of [`Self::whole_now`].
    pub fn known_now(&self, value: &Expression) -> Result<u16, Mistake> {
        self.whole_now(value).map(|value| value as u16)
    }

    /// A value that decides which lines follow or where they go, and so cannot wait for them.
    pub fn whole_now(&self, value: &Expression) -> Result<i64, Mistake> {
        let guess = |name: &str| {
            (self.dialect == Dialect::Sjasm).then(|| self.has_looked_ahead.set(true))?;
            self.earlier.as_ref().map_or(Some(0), |earlier| *earlier.values.get(name)?)
        };
        match self.symbols.evaluate_guessing(value, 0, &guess) {
            Ok(value) => Ok(value.number.unwrap_or_default()),
            Err(mut mistake) => {
                if mistake.cause.starts_with("unknown") && self.dialect != Dialect::Sjasm {
                    mistake.cause += "; here it must be defined first";
                }
                Err(mistake)
            }
        }
    }
}
