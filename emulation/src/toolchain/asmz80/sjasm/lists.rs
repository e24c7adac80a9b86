//! SjASMPlus's lists of texts, which are split before anyone knows what they hold.

use crate::toolchain::asmz80::lexer::text_length;

/// The length of the first character, or of the whole string if it starts one.
fn step(text: &str) -> usize {
    let quoted = text.starts_with(['"', '\'']).then(|| text_length(text)).flatten();
    quoted.unwrap_or_else(|| text.chars().next().map_or(0, char::len_utf8))
}

/// How many more braces it opens than it closes.
pub(in crate::toolchain::asmz80) fn open_braces(mut text: &str) -> isize {
    let mut depth = 0;
    while !text.is_empty() {
        depth += isize::from(text.starts_with('{')) - isize::from(text.starts_with('}'));
        text = &text[step(text)..];
    }
    depth
}

/// What stands between the commas that are outside strings and braces.
pub(in crate::toolchain::asmz80) fn items(text: &str) -> Vec<&str> {
    let (mut items, mut start, mut at, mut depth) = (Vec::new(), 0, 0, 0);
    while at < text.len() {
        match text.as_bytes()[at] {
            b'{' => depth += 1,
            b'}' => depth -= 1,
            b',' if depth == 0 => {
                items.push(text[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
        at += step(&text[at..]);
    }
    items.push(text[start..].trim());
    items
}

/// A macro's arguments. One in angle brackets may hold commas, and there `!` escapes `>` and itself.
pub(in crate::toolchain::asmz80) fn arguments(text: &str) -> Vec<String> {
    let (mut arguments, mut rest) = (Vec::new(), Some(text).filter(|text| !text.is_empty()));
    while let Some(text) = rest {
        let mut text = text.trim_start();
        let end = if text.starts_with('<') { '>' } else { ',' };
        text = &text[usize::from(end == '>')..];
        let mut argument = String::new();
        while !text.is_empty() && !text.starts_with(end) {
            let is_escape = end == '>' && (text.starts_with("!>") || text.starts_with("!!"));
            let length = if is_escape { 2 } else { step(text) };
            match &text[..length] {
                part if end == '>' => argument += &part.replace("!>", ">").replace("!!", "!"),
                part => argument += part,
            }
            text = &text[length..];
        }
        arguments.push(argument.trim_end().to_owned());
        rest = text.split_once(',').map(|(_, rest)| rest);
    }
    arguments
}
