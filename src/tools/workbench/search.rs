//! Find, and go to line: a query that is typed above the source, and acts as it is typed.

use bevy::input::keyboard::Key;
use flipside_shell::input::KeyStroke;

use super::editor::{Motion, Place};
use super::open_file::OpenFile;
use super::{Focus, Workbench};

/// More than fits its field.
const LONGEST: usize = 80;

#[derive(Clone, Copy, PartialEq)]
pub enum Sought {
    Text,
    Line,
}

pub struct Query {
    pub sought: Sought,
    pub text: String,
    /// Whether the text is left from before, so that typing replaces it.
    pub is_suggested: bool,
    /// What came of it, and whether that is a failure.
    pub result: (String, bool),
}

impl Query {
    pub fn new(sought: Sought, text: String) -> Self {
        Self { sought, is_suggested: !text.is_empty(), text, result: Default::default() }
    }

    /// Goes to the match at or after the selection or, by `step`, to the one after or before that.
    fn find(&mut self, file: &mut OpenFile, step: isize) {
        let wanted = self.text.to_ascii_lowercase();
        let in_line = |(row, line): (usize, &String)| {
            Vec::from_iter(
                line.to_ascii_lowercase()
                    .match_indices(&wanted)
                    .map(|(offset, _)| Place { row, offset }),
            )
        };
        let matches = Vec::from_iter(file.buffer.lines().iter().enumerate().flat_map(in_line));
        if matches.is_empty() {
            return self.result = ("Not found".to_owned(), true);
        }
        let from = file.buffer.selection().start;
        let here = matches.partition_point(|&place| place < from);
        let step = if step > 0 && matches.get(here) != Some(&from) { 0 } else { step };
        let index = (here + matches.len()).saturating_add_signed(step) % matches.len();
        let start = matches[index];
        file.buffer.go(Motion::To(start), false);
        file.buffer.go(Motion::To(Place { offset: start.offset + wanted.len(), ..start }), true);
        self.result = (format!("{} of {}", index + 1, matches.len()), false);
    }

    fn go_to_line(&mut self, file: &mut OpenFile) {
        let count = file.buffer.lines().len();
        match self
            .text
            .trim()
            .parse()
            .ok()
            .and_then(|line| file.row_of(line))
            .filter(|&row| row < count)
        {
            Some(row) => file.buffer.go(Motion::To(Place { row, offset: 0 }), false),
            None => {
                self.result =
                    (format!("Lines {} to {}", file.first_line, file.first_line + count - 1), true)
            }
        }
    }
}

impl Workbench {
    pub(super) fn ask_for(&mut self, sought: Sought) {
        let Some(file) = self.project.as_mut().and_then(|project| project.shown_file_mut()) else {
            return;
        };
        let selected = Some(file.buffer.selected_text())
            .filter(|text| (1..=LONGEST).contains(&text.len()) && !text.contains('\n'));
        let text = if sought == Sought::Text {
            selected.unwrap_or(self.last_found.clone())
        } else {
            String::new()
        };
        (self.query, self.focus, self.zoomed) =
            (Some(Query::new(sought, text)), Focus::Source, false);
    }

    /// Takes a stroke, or pasted text, for the query that is open.
    pub(super) fn type_query(&mut self, stroke: &KeyStroke, pasted: Option<String>) {
        let file = self.project.as_mut().and_then(|project| project.shown_file_mut());
        let (Some(query), Some(file)) = (&mut self.query, file) else { return };
        let typed = pasted.unwrap_or_else(|| stroke.text.clone());
        let step = match stroke.key {
            Key::Enter if query.sought == Sought::Line && !query.result.1 => {
                return self.query = None;
            }
            Key::Enter if stroke.modifiers.shift => -1,
            Key::ArrowUp => -1,
            Key::Enter | Key::ArrowDown => 1,
            Key::Backspace if query.is_suggested => {
                query.text.clear();
                0
            }
            Key::Backspace => {
                query.text.pop();
                0
            }
            _ if typed.chars().all(char::is_control) => return,
            _ => {
                if query.is_suggested {
                    query.text.clear();
                }
                let room = LONGEST.saturating_sub(query.text.chars().count());
                query.text.extend(typed.chars().filter(|it| !it.is_control()).take(room));
                0
            }
        };
        (query.is_suggested, query.result) = Default::default();
        match query.sought {
            _ if query.text.is_empty() => {}
            Sought::Text => {
                query.find(file, step);
                self.last_found.clone_from(&query.text);
            }
            Sought::Line => query.go_to_line(file),
        }
    }
}
