//! Finds the line of each cell that Forth compiled. Forth keeps no record, so each definition's
//! thread is matched against its words in the source.

use std::collections::HashMap;

use super::super::Atari800;
use super::super::forth::symbol;
use super::forth::KERNEL;
use crate::disassembly::Names;
use crate::machines::probe::CodeMap;
use crate::toolchain::{Source, SourceLine, forth};

/// How many words that compile to nothing, such as THEN, may come before a cell's own.
const LOOK_AHEAD: usize = 8;

/// A word of the source, and its line.
type Token = (String, usize);

/// Whether a word of the source could have been compiled to a cell that reads like this.
fn gives(token: &str, cell: &str) -> bool {
    let is_number =
        |text: &str| text.trim_start_matches('-').chars().all(|c| c.is_ascii_hexdigit());
    match cell.split(' ').next().unwrap_or_default() {
        "0BRANCH" => matches!(token, "IF" | "WHILE" | "UNTIL" | "END"),
        "BRANCH" => matches!(token, "ELSE" | "REPEAT" | "AGAIN"),
        "(DO)" => token == "DO",
        "(LOOP)" => token == "LOOP",
        "(+LOOP)" => token == "+LOOP",
        ";S" => matches!(token, ";" | ";S"),
        name if name.parse::<i16>().is_ok() => token != "-" && is_number(token),
        _ if cell.contains(' ') && cell.ends_with('"') => token.contains(' '),
        name => token.split_whitespace().next() == Some(name),
    }
}

impl Atari800 {
    pub(super) fn forth_lines(&self, source: &Source) -> CodeMap {
        let mut tokens: Vec<Token> = Vec::new();
        for (number, line) in source.line_numbers().zip(source.text().lines()) {
            tokens.extend(
                forth::quoting_tokens(line).into_iter().map(|word| (word.to_owned(), number)),
            );
        }
        // A name may be defined again, so each has its definitions in order.
        let mut definitions: HashMap<&str, Vec<&[Token]>> = HashMap::new();
        for definition in tokens.split(|(word, _)| word == ":") {
            if let Some(((name, _), body)) = definition.split_first() {
                definitions.entry(name).or_default().push(body);
            }
        }

        let (mut map, mut end) = (Vec::new(), self.peek_word(symbol("user_dp")));
        let (file, names) = (source.place(0), Names::default());
        for word in self.forth_words().take_while(|word| word.name >= KERNEL.new_words) {
            let thread = usize::from(word.code) + 2..usize::from(end);
            end = word.name;
            if self.peek_word(word.code) != KERNEL.do_colon {
                continue;
            }
            let written = definitions.get_mut(self.name(&word).as_str());
            let Some(mut rest) = written.and_then(Vec::pop) else { continue };
            let mut at = thread.start;
            while let (true, Some(next)) = (thread.contains(&at), rest.first()) {
                let cell = self.decompile(at as u16, &names);
                let found =
                    rest.iter().take(LOOK_AHEAD).position(|(word, _)| gives(word, &cell.text));
                let (token, line) = found.map_or(next, |index| &rest[index]);
                map.push((
                    at..cell.end().min(thread.end),
                    SourceLine { line: *line, ..file.clone() },
                ));
                at = if found.is_some() && token == ";" { thread.end } else { cell.end() };
                rest = &rest[found.map_or(0, |index| index + 1)..];
            }
        }
        map.sort_by_key(|(cells, _)| cells.start);
        map
    }
}
