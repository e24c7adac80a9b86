//! Strings that hold more than ASCII.
//!
//! MADS copies a string's bytes from the file as they stand, whatever its encoding, and that is how
//! many sources spell inverse video. Reading the file turned them into Unicode, so they are fetched
//! again here, and carried as characters from a block that Unicode leaves for private use.

use super::text::uncommented;
use crate::toolchain::Source;

const PRIVATE_BLOCK: u32 = 0xF700;
const ATASCII_LINE_END: u8 = 0x9B;

fn carried(byte: u8) -> char {
    match byte {
        0x01..0x80 => byte.into(),
        _ => char::from_u32(PRIVATE_BLOCK + u32::from(byte)).expect("it is no surrogate"),
    }
}

/// The byte that a character of a string stands for, if it is known.
pub(super) fn byte_of(character: char) -> Option<u8> {
    let code = u32::from(character);
    if character.is_ascii() { code } else { code.checked_sub(PRIVATE_BLOCK)? }.try_into().ok()
}

/// A line's code without the insides of its strings.
fn outline(line: &str) -> String {
    let (code, mut quote) = (uncommented(line, &mut false), None);
    let is_outside = |&character: &char| {
        let was_open = quote.is_some();
        quote = match quote {
            None => Some(character).filter(|it| matches!(it, '\'' | '"')),
            open => open.filter(|&open| open != character),
        };
        !was_open || quote.is_none()
    };
    code.trim_end().chars().filter(is_outside).collect()
}

/// The source with its strings as they are in `file`, of which `read` is the whole text. A line that
/// has been edited since, or whose code had to be mended, is left as it is.
pub(crate) fn with_file_bytes(source: &Source, read: &str, file: &[u8]) -> Source {
    let end = [b'\n', b'\r'].into_iter().find(|end| file.contains(end)).unwrap_or(ATASCII_LINE_END);
    let mut originals =
        read.lines().zip(file.split(|&byte| byte == end)).skip(source.first_line - 1);
    let restored = |line: &str| {
        let original =
            originals.next().filter(|&(as_read, _)| as_read.trim_end() == line.trim_end());
        let original = original.map(|(_, bytes)| bytes.iter().copied().map(carried).collect());
        let is_wanted = |original: &String| {
            let before_text = |line: &str| line.split(['\'', '"']).next().map(str::to_owned);
            !uncommented(original, &mut false).is_ascii()
                && outline(original).is_ascii()
                && before_text(original) == before_text(line)
        };
        original.filter(is_wanted).as_deref().unwrap_or(line).trim_end_matches('\r').to_owned()
            + "\n"
    };
    Source { text: source.text().lines().map(restored).collect(), ..source.clone() }
}
