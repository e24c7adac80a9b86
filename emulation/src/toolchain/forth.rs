//! Tells Forth listings from the prose around them.
//!
//! Forth has no syntax to check, but this dialect's words are in capitals. A line is code if it is
//! inside a definition, or has no small letters outside its comments and strings.

use super::Source;
use super::page::Page;

/// The listings in a page that define a word, the longest first.
pub fn find_listings(page: &Page) -> Vec<Source> {
    let lines: Vec<&str> = page.text().lines().collect();
    let mut defining = false;
    // For each line, whether it is code, and whether it ends a definition.
    let marks: Vec<(bool, bool)> = lines
        .iter()
        .map(|line| {
            let words = words(line);
            let is_code = defining
                || words.first() == Some(&":")
                || !words.concat().contains(char::is_lowercase);
            let mut defines = false;
            for word in words.into_iter().filter(|word| is_code && matches!(*word, ":" | ";")) {
                defines |= defining && word == ";";
                defining = word == ":";
            }
            (is_code && !line.starts_with("```"), defines)
        })
        .collect();

    let mut listings = Vec::new();
    let mut start = 0;
    for run in marks.split(|&(is_code, _)| !is_code) {
        if run.iter().any(|&(_, defines)| defines) {
            listings.push(Source::excerpt(page.name(), &lines, start..start + run.len()));
        }
        start += run.len() + 1;
    }
    listings.sort_by_key(|listing| std::cmp::Reverse(listing.text().len()));
    listings
}

/// What a listing means to Forth: its words, with each string as one, and without its comments.
pub fn tokens(listing: &Source) -> Vec<&str> {
    listing.text().lines().flat_map(line_tokens).collect()
}

/// A line's words, less its comments and strings.
fn words(line: &str) -> Vec<&str> {
    line_tokens(line).into_iter().filter_map(|token| token.split(' ').next()).collect()
}

/// Comments and strings end with the line if they are not closed.
fn line_tokens(mut line: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(word) = line.split_whitespace().next() {
        line = line.trim_start();
        let closed_by =
            |mark| line[word.len()..].find(mark).map_or(line.len(), |at| word.len() + at + 1);
        let end = match word {
            "(" => closed_by(')'),
            ".\"" | "FILE\"" | "INCLUDE\"" => closed_by('"'),
            _ => word.len(),
        };
        tokens.extend((word != "(").then(|| &line[..end]));
        line = &line[end..];
    }
    tokens
}
