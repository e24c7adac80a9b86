//! Where in the museum the visitor stands.

use flipside_core::flip::Edition;
use flipside_core::museum::{Demonstration, Guide, Pace};
use flipside_core::rewards::{Prize, Reward};
use flipside_shell::prelude::*;
use serde::Serialize;

use super::Trial;
use super::machines::Machines;
use crate::{Catalogue, Featured, feature_current};

/// Each game's guide, in the order of [`Games`].
#[derive(Resource, Deref)]
pub struct Guides(Vec<Guide>);

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    #[default]
    Timeline,
    Room,
    Exhibit,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Exhibit {
    #[default]
    Machine,
    Story,
    Listing,
    Quirks,
    Undone,
    Strongbox,
}

impl Exhibit {
    pub const ALL: [Self; 6] =
        [Self::Machine, Self::Story, Self::Listing, Self::Quirks, Self::Undone, Self::Strongbox];

    pub fn title(self) -> &'static str {
        ["Machine", "Story", "Listing", "Quirks", "Left undone", "Strongbox"][self as usize]
    }

    /// How many parts, pages, stops, quirks or pairs it has.
    pub fn items(self, guide: &Guide, edition: Edition) -> usize {
        match self {
            Self::Machine => guide.parts.len(),
            Self::Story => guide.story.len(),
            Self::Listing => guide.tour(edition).stops.len(),
            Self::Quirks => guide.quirks.len(),
            Self::Undone => guide.undone.len(),
            Self::Strongbox => guide.strongbox.len(),
        }
    }
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct Visit {
    pub place: Place,
    /// By its place in [`Games`].
    pub game: usize,
    /// On the timeline, the machine stands for the game's machine, and any other for the game.
    pub exhibit: Exhibit,
    pub item: usize,
    /// Whether the visitor has asked for the house edition, though the original is here.
    pub prefers_house: bool,
    /// Where the visit began, from which Back leaves the museum.
    pub entrance: Place,
}

impl Visit {
    pub fn edition(&self, has_original: bool) -> Edition {
        if has_original && !self.prefers_house { Edition::Original } else { Edition::House }
    }

    pub fn at(self, place: Place, exhibit: Exhibit) -> Self {
        Self { place, exhibit, item: 0, prefers_house: false, ..self }
    }

    pub fn with_item(self, item: usize) -> Self {
        Self { item, ..self }
    }

    /// Leaves out what only moves things that are already on the stage.
    pub fn layout(self) -> Self {
        match self.place {
            Place::Timeline => default(),
            Place::Room => Self { place: Place::Room, game: self.game, ..default() },
            Place::Exhibit => self,
        }
    }

    /// Whether the two differ by no more than a step within one exhibit.
    pub fn is_beside(&self, other: &Self) -> bool {
        self.layout().with_item(0) == other.layout().with_item(0)
    }
}

/// What a part of the museum is laid out from.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub visit: Visit,
    pub games: Games,
    pub guides: &'a [Guide],
    /// For each game, whether its original is here.
    pub originals: &'a [bool],
    /// The edition on show, once its machine has been switched on.
    pub demonstration: Option<&'a Demonstration>,
    pub text_scale: f32,
    /// All the player's.
    pub stars: u32,
}

impl<'a> Scene<'a> {
    pub fn game(&self) -> &'static GameEntry {
        self.games[self.visit.game]
    }

    pub fn guide(&self) -> &'a Guide {
        &self.guides[self.visit.game]
    }

    pub fn has_original(&self) -> bool {
        self.originals[self.visit.game]
    }

    pub fn edition(&self) -> Edition {
        self.visit.edition(self.has_original())
    }

    /// How many more it takes to open this game's.
    pub fn stars_to_strongbox(&self) -> u32 {
        Reward::find(Prize::Exhibit, self.game().id)
            .map_or(0, |it| it.stars.saturating_sub(self.stars))
    }

    pub fn items(&self) -> usize {
        self.visit.exhibit.items(self.guide(), self.edition())
    }

    /// An original may arrive with a shorter tour than the one under way.
    pub fn item(&self) -> usize {
        self.visit.item.min(self.items() - 1)
    }
}

pub fn is_here(catalogue: &Catalogue, game: &GameEntry) -> bool {
    catalogue.has_original(game) == Some(true)
}

pub(super) fn plugin(app: &mut App) {
    let guides = app.world().resource::<Games>().iter().map(|game| Guide::of(game.id)).collect();
    let begin_at = |place: Place| {
        move |featured: Res<Featured>, mut visit: ResMut<Visit>| {
            let exhibit = if place == Place::Timeline { Exhibit::Story } else { Exhibit::Machine };
            *visit = Visit { place, game: featured.0, exhibit, entrance: place, ..default() };
        }
    };
    app.insert_resource(Guides(guides))
        .init_resource::<Visit>()
        .add_systems(OnExit(Screen::Home), begin_at(Place::Timeline))
        .add_systems(
            OnEnter(Screen::Play),
            begin_at(Place::Room).after(feature_current).run_if(not(resource_exists::<Trial>)),
        );
}

/// What a script's `state` says of the museum.
#[derive(Serialize)]
pub struct Report {
    place: Place,
    game: &'static str,
    exhibit: Exhibit,
    item: usize,
    items: usize,
    edition: Edition,
    /// The line of the listing at which the demonstration stands, while it does.
    line: Option<usize>,
}

pub fn report(world: &World) -> Option<Report> {
    let (machines, visit) = (world.get_resource::<Machines>()?, world.resource::<Visit>());
    let game = world.resource::<Games>()[visit.game];
    let edition = visit.edition(is_here(world.resource(), game));
    let held = machines.demonstration(visit.game, edition);
    let held = held.filter(|it| matches!(it.pace(), Pace::Held(_)));
    Some(Report {
        place: visit.place,
        game: game.id,
        exhibit: visit.exhibit,
        item: visit.item,
        items: visit.exhibit.items(&world.resource::<Guides>()[visit.game], edition),
        edition,
        line: held.and_then(|it| it.line()).map(|lit| lit.line),
    })
}
