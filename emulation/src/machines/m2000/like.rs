//! The operator `~`, which matches a string against a pattern as Visual Basic's Like does.

use super::Outcome;

/// A string's length times its pattern's, so that no instruction takes long.
const MAX_WORK: usize = 10_000_000;

pub(super) fn like(text: &str, pattern: &str) -> Outcome<bool> {
    if (text.len() + 1).saturating_mul(pattern.len()) > MAX_WORK {
        return Err("the string and its pattern are too long to match".into());
    }
    let text: Vec<char> = text.chars().collect();
    // For each length, whether the pattern so far matches that much of the text.
    let mut matched = vec![false; text.len() + 1];
    matched[0] = true;
    let mut rest = pattern;
    while let Some(mark) = rest.chars().next() {
        rest = &rest[mark.len_utf8()..];
        let mut set = "";
        if mark == '*' {
            (1..matched.len()).for_each(|at| matched[at] |= matched[at - 1]);
            continue;
        } else if mark == '[' {
            (set, rest) = rest.split_once(']').ok_or("the pattern has no `]`")?;
        }
        let members: Vec<char> = set.strip_prefix('!').unwrap_or(set).chars().collect();
        for (at, &character) in text.iter().enumerate().rev() {
            matched[at + 1] = matched[at]
                && match mark {
                    '?' => true,
                    '#' => character.is_ascii_digit(),
                    '[' => is_among(character, &members) != set.starts_with('!'),
                    _ => character == mark,
                };
        }
        matched[0] = false;
    }
    Ok(matched[text.len()])
}

fn is_among(character: char, mut members: &[char]) -> bool {
    loop {
        members = match *members {
            [] => return false,
            [low, '-', high, ..] if (low..=high).contains(&character) => return true,
            [_, '-', _, ref rest @ ..] => rest,
            [only, ..] if only == character => return true,
            [_, ref rest @ ..] => rest,
        };
    }
}
