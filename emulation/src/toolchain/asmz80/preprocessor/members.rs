//! The members of a STRUCT, and the values that a use of it gives them.

use std::iter::Peekable;

use crate::toolchain::asmz80::lexer::{text_length, unquote};
use crate::toolchain::asmz80::sjasm::items;

#[derive(Clone)]
pub(super) enum Member {
    /// A directive, and its one value.
    Value(String, String),
    /// The operands of a DS, which no use can change.
    Space(String),
    /// A value for each byte.
    Text(Vec<String>),
    /// The members of a structure within it lie between these two.
    Open,
    Close,
}

impl Member {
    pub fn statement(&self) -> String {
        match self {
            Self::Value(directive, value) => format!(" {directive} {value}"),
            Self::Space(operands) => format!(" ds {operands}"),
            Self::Text(bytes) => format!(" db {}", bytes.join(",")),
            Self::Open | Self::Close => String::new(),
        }
    }
}

fn group(item: &str) -> Option<&str> {
    item.strip_prefix('{')?.strip_suffix('}')
}

/// The value of each byte of `{"text",13}`.
pub(super) fn bytes_of(braced: &str) -> Vec<String> {
    let bytes = |item: &str| match item.starts_with(['"', '\'']) {
        true if text_length(item) == Some(item.len()) => {
            unquote(item).iter().map(u8::to_string).collect()
        }
        _ => Vec::from_iter((!item.is_empty()).then(|| item.to_owned())),
    };
    items(group(braced).unwrap_or(braced)).into_iter().flat_map(bytes).collect()
}

type Values<'a> = Peekable<std::vec::IntoIter<&'a str>>;

/// Puts these values in place of the members' own. Says whether there was a place for each.
pub(super) fn give(members: &mut [Member], values: &str) -> bool {
    fn list(text: &str) -> Values<'_> {
        items(text).into_iter().peekable()
    }
    let is_used_up = |mut values: Values| values.all(str::is_empty);
    let mut values = list(group(values).filter(|_| items(values).len() == 1).unwrap_or(values));
    // The lists that braces have interrupted. A structure that has none takes from the outer one.
    let mut outer: Vec<Option<Values>> = Vec::new();
    let mut fits = true;
    for member in members {
        match member {
            Member::Value(_, own) => {
                let value = values.next_if(|it| group(it).is_none()).filter(|it| !it.is_empty());
                *own = value.map_or_else(|| own.clone(), str::to_owned);
            }
            Member::Text(own) => {
                let given = values.next().map(bytes_of).unwrap_or_default();
                fits &= given.len() <= own.len();
                own.iter_mut().zip(given).for_each(|(own, given)| *own = given);
            }
            Member::Open => {
                let inner = values.next_if(|it| group(it).is_some()).and_then(group);
                outer.push(inner.map(|inner| std::mem::replace(&mut values, list(inner))));
            }
            Member::Close => {
                if let Some(interrupted) = outer.pop().flatten() {
                    fits &= is_used_up(std::mem::replace(&mut values, interrupted));
                }
            }
            Member::Space(_) => {}
        }
    }
    fits && is_used_up(values)
}
