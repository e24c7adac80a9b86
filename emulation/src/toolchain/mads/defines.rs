//! `.define`, which gives a name to a piece of a line.

use std::borrow::Cow;

use super::Outcome;
use super::macros::{MAX_LINE, substitute};
use super::pass::{MAX_NESTING, Pass};
use super::text::{Fields, bracketed, is_in_name, leading_name, quoted, split};
use crate::toolchain::scan::extent;

impl Pass<'_, '_> {
    pub fn define_text(&mut self, operand: &str) -> Outcome {
        let (name, text) = leading_name(operand);
        if name.is_empty() {
            return Err("expected a name".to_owned());
        }
        let key = self.names.full_name(name).to_ascii_uppercase();
        self.lasting.texts.insert(key, text.trim().into());
        Ok(())
    }

    pub fn undefine_text(&mut self, name: &str) -> Outcome {
        let key = self.names.candidates(name).find(|key| self.lasting.texts.contains_key(key));
        key.map(|key| self.lasting.texts.remove(&key))
            .map(drop)
            .ok_or_else(|| format!("`{name}` has no `.define`"))
    }

    pub fn find_text(&self, name: &str) -> Option<&str> {
        self.names.candidates(name).find_map(|key| self.lasting.texts.get(&key)).map(|text| &**text)
    }

    /// A line with every such name replaced, but for its label and where the name itself is meant.
    pub fn with_texts<'c>(&mut self, code: &'c str) -> Outcome<Cow<'c, str>> {
        if self.lasting.texts.is_empty() {
            return Ok(code.into());
        }
        let Fields { statement, word, .. } = Fields::of(code);
        if matches!(&*word, ".define" | ".undef" | ".ifdef" | ".ifndef" | ".macro") {
            return Ok(code.into());
        }
        let mut line = code[..code.trim_end().len() - statement.len()].to_owned();
        self.replace_texts(statement, &mut line, 0)?;
        Ok(line.into())
    }

    fn replace_texts(&mut self, mut rest: &str, line: &mut String, depth: usize) -> Outcome {
        if depth > MAX_NESTING || line.len() > MAX_LINE {
            return Err(format!(
                "a line expands to at most {MAX_LINE} characters, {MAX_NESTING} deep"
            ));
        }
        self.spend(rest.len());
        while let Some(first) = rest.chars().next().filter(|_| !self.is_abandoned()) {
            let len = match quoted(rest) {
                Some((_, after)) => rest.len() - after.len(),
                None => first.len_utf8().max(extent(rest, |c| is_in_name(c) || c == '$')),
            };
            let token;
            (token, rest) = rest.split_at(len);
            let is_tested =
                || line.trim_end_matches([' ', '(']).to_ascii_lowercase().ends_with(".def");
            let Some(mut text) = self.find_text(token).filter(|_| !is_tested()).map(str::to_owned)
            else {
                *line += token;
                continue;
            };
            if let Some((list, after)) =
                bracketed(rest.trim_start()).filter(|_| text.contains("%%"))
            {
                let arguments: Vec<_> =
                    split(list, |c| c == ',').iter().map(|it| it.trim().to_owned()).collect();
                (text, rest) = (substitute(&text, None, &arguments)?, after);
            }
            self.replace_texts(&text, line, depth + 1)?;
        }
        Ok(())
    }
}
