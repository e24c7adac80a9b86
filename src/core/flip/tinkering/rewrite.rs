//! A program's edited source, kept without the lines of an author's listing.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::flip::Sources;

/// A line that shares less than this with the listing is the player's own.
const LEAST_SHARED: usize = 4;
/// What a rewrite may unfold to. One from a stranger could repeat a line without end.
const MOST_BYTES: usize = 4 << 20;

/// Every file of a program. What comes from the listing is only pointed to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rewrite {
    /// The hash of the listing, since one copy may be laid out unlike another.
    listing: String,
    files: Vec<(String, Vec<Line>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Line {
    Own(String),
    /// The listing's line of this number, from 0.
    Same(usize),
    /// So many bytes from the start of one of its lines, new text, and so many from its end.
    Changed(usize, usize, String, usize),
}

fn hash(listing: &str) -> String {
    Sha256::digest(listing).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// How many bytes two lines share at their starts, and then at their ends.
fn shared(new: &str, old: &str) -> (usize, usize) {
    let same = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    };
    let head = same(&mut new.chars().zip(old.chars()));
    (head, same(&mut new[head..].chars().rev().zip(old[head..].chars().rev())))
}

impl Rewrite {
    /// For a house edition, the `listing` is empty.
    pub fn new(sources: &Sources, listing: &str) -> Self {
        let fold = |new: &str| {
            let likenesses =
                listing.lines().enumerate().map(|(number, old)| (number, old, shared(new, old)));
            match likenesses.max_by_key(|&(_, old, (head, tail))| (old == new, head + tail)) {
                Some((number, old, _)) if old == new => Line::Same(number),
                Some((number, _, (head, tail))) if head + tail >= LEAST_SHARED => {
                    Line::Changed(number, head, new[head..new.len() - tail].to_owned(), tail)
                }
                _ => Line::Own(new.to_owned()),
            }
        };
        let file =
            |(name, text): &(String, String)| (name.clone(), text.lines().map(fold).collect());
        Self { listing: hash(listing), files: sources.iter().map(file).collect() }
    }

    /// The files, given the very listing that they were made with.
    pub fn sources(&self, listing: &str) -> Option<Sources> {
        if self.listing != hash(listing) || self.files.is_empty() {
            return None;
        }
        let (olds, mut room) = (Vec::from_iter(listing.lines()), MOST_BYTES);
        let mut unfold = |line: &Line| {
            let text = match line {
                Line::Own(text) => format!("{text}\n"),
                Line::Same(number) => format!("{}\n", olds.get(*number)?),
                Line::Changed(number, head, text, tail) => {
                    let old = olds.get(*number)?;
                    format!(
                        "{}{text}{}\n",
                        old.get(..*head)?,
                        old.get(old.len().checked_sub(*tail)?..)?
                    )
                }
            };
            room = room.checked_sub(text.len())?;
            Some(text)
        };
        let files = self.files.iter();
        files
            .map(|(name, lines)| {
                Some((name.clone(), lines.iter().map(&mut unfold).collect::<Option<_>>()?))
            })
            .collect()
    }
}

#[test]
fn moved_and_changed_lines_come_back_but_are_not_stored() {
    let listing = "first: wait 10 ; théir words\nsecond: stop here\n";
    let edited = "second: stop here\nmine\nfirst: wait 25 ; théir words\n    second: stop here\n";
    let sources = vec![("game".to_owned(), edited.to_owned())];
    let rewrite = Rewrite::new(&sources, listing);
    let stored = serde_json::to_string(&rewrite).unwrap();
    assert!(
        ["wait", "words", "stop", "second"].iter().all(|word| !stored.contains(word)),
        "{stored}"
    );
    assert_eq!(serde_json::from_str::<Rewrite>(&stored).unwrap().sources(listing), Some(sources));
    assert_eq!(rewrite.sources("another copy"), None);
}
