//! Turns an error that Forth meets in its source into a word, a cause and a line.

use std::iter::successors;

use super::Atari800;
use super::forth::{END_OF_LINE, symbol};
use crate::firmware::FORTH;
use crate::machines::Machine;
use crate::toolchain::Diagnostic;

const UNKNOWN: u16 = 0;
/// CIO's status for a record that does not fit.
const LINE_TOO_LONG: u16 = 137;

/// The phrase that Forth's own table has for an error.
fn explanation(number: u16) -> Option<String> {
    let table = &FORTH.bytes()[usize::from(symbol("explanations") - FORTH.origin())..];
    let entry = successors(Some(table), |entry| entry.get(2 + usize::from(entry[1])..))
        .take_while(|entry| u16::from(entry[0]) != symbol("LAST_MESSAGE"))
        .find(|entry| u16::from(entry[0]) == number)?;
    Some(String::from_utf8_lossy(&entry[2..][..entry[1].into()]).into_owned())
}

impl Atari800 {
    /// From now on an error in the source halts the machine, with a [`Machine::failure`], and one at
    /// the prompt is explained on the screen.
    pub(super) fn report_forth_errors(&mut self) {
        self.error_trap = Some(symbol("error_raised"));
        self.loader.append(symbol("boot_warning"), &1_u16.to_le_bytes());
    }

    /// The error that Forth is raising, unless the keyboard is its input.
    pub(super) fn forth_error(&self) -> Option<Diagnostic> {
        let source = self.forth_source.as_ref()?;
        let read = self.board.host.consumed(self.peek_word(symbol("user_source_id")).into())?;
        let lines = read.iter().filter(|&&byte| byte == END_OF_LINE).count();
        let line = source.line_numbers().start() + lines.saturating_sub(1);

        let number = self.peek_word(self.cpu.x.into());
        if number == LINE_TOO_LONG {
            let cause = "a line of Forth has at most 255 characters".to_owned();
            return Some(Diagnostic::at_word(source, line, "", 0, cause));
        }
        let here = self.peek_word(symbol("user_dp"));
        let letters = (1..=self.peek(here)).map(|at| self.peek(here.wrapping_add(at.into())));
        let token: String = letters.map(char::from).collect();
        let parsed = usize::from(self.peek_word(symbol("user_in")));
        // A word that reads the input, or adds to the dictionary, leaves something else at HERE.
        let text = source.text().lines().nth(lines.saturating_sub(1)).unwrap_or_default();
        let before: String = text.chars().take(parsed).collect();
        let word = match !token.is_empty() && before.contains(&token) {
            true => &token,
            false => before.split_whitespace().next_back().unwrap_or_default(),
        };

        let meaning = explanation(number).unwrap_or_else(|| "raised an error".to_owned());
        let capitals = word.to_ascii_uppercase();
        let hint = match number == UNKNOWN && self.forth_word(&capitals).is_some() {
            true => format!("; Forth spells it `{capitals}`"),
            false => String::new(),
        };
        let cause = format!("`{word}` {meaning} (MSG # {}){hint}", number as i16);
        Some(Diagnostic::at_word(source, line, word, before.len(), cause))
    }
}
