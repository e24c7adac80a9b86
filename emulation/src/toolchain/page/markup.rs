//! Whether a text is HTML.

use super::{Braces, markdown, uncommented};

const HIGHLIGHTING: [&str; 4] = ["<span ", "<span>", "<font ", "<pre"];
const LAYOUT: [&str; 8] = ["<br", "<p>", "<p ", "<div", "<pre", "<td", "<li>", "<textarea"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Markup {
    /// Its tags say where lines end.
    Document,
    /// Text with its own line ends, and some tags in it.
    Fragment,
}

pub(super) fn detect(text: &str) -> Option<Markup> {
    let lower = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
    let lower = lower.to_ascii_lowercase();
    let is_whole = ["<!doctype", "<html", "<?xml"].iter().any(|tag| lower.starts_with(tag));
    if !is_whole && !markdown::fenced(&lower.lines().collect::<Vec<_>>()).is_empty() {
        return None;
    }
    // A listing never opens with a tag, though it may hold `#<label`.
    let opens_tag = |next: char| next.is_ascii_alphabetic() || matches!(next, '!' | '?');
    if lower.strip_prefix('<').is_some_and(|rest| rest.starts_with(opens_tag)) {
        let laid_out = LAYOUT.iter().any(|tag| lower.contains(tag));
        return Some(if laid_out { Markup::Document } else { Markup::Fragment });
    }
    let first = HIGHLIGHTING.iter().filter_map(|tag| lower.find(tag)).min()?;
    let (before, after) = lower.split_at(first);
    let mut braces = Braces::default();
    braces.pass(before);
    // A tag in a string or a comment is the program's own.
    let is_markup = uncommented(before.rsplit('\n').next().unwrap_or_default())
        && !braces.are_open()
        && ["</span>", "</font>", "</pre>"].iter().any(|tag| after.contains(tag));
    is_markup.then_some(Markup::Fragment)
}
