//! All that the museum says of a game, from `assets/GAME/museum.txt`.
//! `docs/contributing/adding-a-game.md` describes the file.

use std::str::FromStr;

use serde_json::Value;

use super::Keys;
use crate::entries::{Entry, EntryError, section};
use crate::flip::Edition;

#[derive(Clone)]
pub struct Guide {
    /// The machine's arrival, and then the game in a sentence or two.
    pub milestone: Milestone,
    pub summary: String,
    /// The machine's art, large and small.
    pub drawing: &'static str,
    pub model: &'static str,
    pub parts: Vec<Part>,
    /// The author's page, if its address is known.
    pub link: Option<&'static str>,
    pub story: Vec<Page>,
    house_tour: Tour,
    original_tour: Tour,
    pub quirks: Vec<Quirk>,
    pub undone: Vec<Undone>,
    pub strongbox: Vec<Secret>,
}

#[derive(Clone)]
pub struct Note {
    pub title: &'static str,
    pub text: String,
}

#[derive(Clone)]
pub struct Milestone {
    pub year: u16,
    pub note: Note,
}

/// A labelled part of the machine's drawing.
#[derive(Clone)]
pub struct Part {
    pub note: Note,
    /// In the cabinet's units, from its top left.
    pub at: [f32; 2],
    pub is_labelled_above: bool,
}

/// A page of the author's story, with a figure to remember it by.
#[derive(Clone)]
pub struct Page {
    pub note: Note,
    pub figure: &'static str,
    pub caption: &'static str,
}

/// The part of a machine's main picture to show: left, top, width and height, in percent.
pub type View = [f32; 4];
const WHOLE: View = [0.0, 0.0, 100.0, 100.0];

/// An edition's demonstration, and the stops in its listing.
#[derive(Clone)]
pub struct Tour {
    pub keys: Keys,
    pub view: View,
    pub stops: Vec<Stop>,
}

#[derive(Clone)]
pub struct Stop {
    pub note: Note,
    /// It runs from this symbol's definition to that of `until`, or else to the next.
    pub symbol: &'static str,
    pub until: Option<&'static str>,
}

#[derive(Clone)]
pub struct Quirk {
    pub note: Note,
    /// Whether the house edition lacks it.
    pub needs_original: bool,
    /// The journal's options and events before the moment, and the keys that bring it about.
    pub options: Option<Value>,
    pub events: Vec<Value>,
    pub keys: Keys,
    pub view: Option<View>,
    /// What the player is told once the machine is theirs.
    pub cue: &'static str,
    /// What the machine must then show or hold, for the tests.
    pub proofs: Vec<&'static str>,
}

/// Something that the author left, and what the house edition makes of it.
#[derive(Clone)]
pub struct Undone {
    pub left: Note,
    pub finished: Note,
}

/// A page on how the game is beaten, with a chart.
#[derive(Clone)]
pub struct Secret {
    pub note: Note,
    pub caption: &'static str,
    pub bars: Vec<Bar>,
}

/// `VALUE LABEL`.
#[derive(Clone)]
pub struct Bar {
    pub value: f32,
    pub label: String,
}

impl FromStr for Bar {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (value, label) = text.split_once(' ').ok_or(())?;
        Ok(Self { value: value.parse().or(Err(()))?, label: label.to_owned() })
    }
}

impl Guide {
    /// A game's guide. It is embedded, so a mistake in it is the game's own, and panics.
    pub fn of(game: &str) -> Self {
        let path = format!("{game}/museum.txt");
        Self::parse(flipside_assets::text(&path)).unwrap_or_else(|cause| panic!("{path}: {cause}"))
    }

    pub fn tour(&self, edition: Edition) -> &Tour {
        match edition {
            Edition::House => &self.house_tour,
            Edition::Original => &self.original_tour,
        }
    }

    fn parse(text: &'static str) -> Result<Self, EntryError> {
        let ((machine, parts), (story, pages)) =
            (section(text, "Machine")?, section(text, "Story")?);
        let arrival = Note { title: machine.text("name")?, text: machine.prose.clone() };
        let undone = section(text, "Undone")?.1;
        let undone = undone.as_chunks().0.iter();
        Ok(Self {
            milestone: Milestone { year: machine.value("year")?, note: arrival },
            drawing: machine.text("drawing")?,
            model: machine.text("model")?,
            parts: parts.iter().map(part).collect::<Result<_, _>>()?,
            link: story.text("link").ok(),
            summary: story.prose,
            story: pages.iter().map(page).collect::<Result<_, _>>()?,
            house_tour: tour(text, "House tour")?,
            original_tour: tour(text, "Original tour")?,
            quirks: section(text, "Quirks")?.1.iter().map(quirk).collect::<Result<_, _>>()?,
            undone: undone.map(|[a, b]| Undone { left: note(a), finished: note(b) }).collect(),
            strongbox: section(text, "Strongbox")?
                .1
                .iter()
                .map(secret)
                .collect::<Result<_, _>>()?,
        })
    }
}

/// So many numbers, with spaces between.
struct Numbers<const COUNT: usize>([f32; COUNT]);

impl<const COUNT: usize> FromStr for Numbers<COUNT> {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let numbers: Result<Vec<f32>, _> = text.split(' ').map(str::parse).collect();
        numbers.or(Err(()))?.try_into().map(Self).or(Err(()))
    }
}

fn note(entry: &Entry) -> Note {
    Note { title: entry.title, text: entry.prose.clone() }
}

fn secret(entry: &Entry) -> Result<Secret, EntryError> {
    Ok(Secret { note: note(entry), caption: entry.text("caption")?, bars: entry.each("bar")? })
}

fn view(entry: &Entry) -> Result<Option<View>, EntryError> {
    Ok(entry.optional("view")?.map(|Numbers(view)| view))
}

fn part(entry: &Entry) -> Result<Part, EntryError> {
    let above = entry.optional("above")?;
    let is_labelled_above = above.is_some();
    let Numbers(at) = above.map_or_else(|| entry.value("below"), Ok)?;
    Ok(Part { note: note(entry), at, is_labelled_above })
}

fn page(entry: &Entry) -> Result<Page, EntryError> {
    Ok(Page { note: note(entry), figure: entry.text("figure")?, caption: entry.text("caption")? })
}

fn tour(text: &'static str, title: &'static str) -> Result<Tour, EntryError> {
    let (head, stops) = section(text, title)?;
    let stop = |entry: &Entry| {
        Ok(Stop {
            note: note(entry),
            symbol: entry.text("symbol")?,
            until: entry.text("until").ok(),
        })
    };
    Ok(Tour {
        keys: head.each("keys")?.into_iter().collect(),
        view: view(&head)?.unwrap_or(WHOLE),
        stops: stops.iter().map(stop).collect::<Result<_, _>>()?,
    })
}

fn quirk(entry: &Entry) -> Result<Quirk, EntryError> {
    Ok(Quirk {
        note: note(entry),
        needs_original: entry.all("only").eq(["original"]),
        options: entry.optional("options")?,
        events: entry.each("event")?,
        keys: entry.each("keys")?.into_iter().collect(),
        view: view(entry)?,
        cue: entry.text("cue")?,
        proofs: entry.all("proof").collect(),
    })
}
