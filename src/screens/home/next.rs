//! The row that says what to do next: continue, the daily, a heist and a challenge.

use std::cmp::Reverse;

use flipside_core::daily::Calendar;
use flipside_core::flip::challenge::{Kind, Progress};
use flipside_core::flip::heist::Haul;
use flipside_core::flip::saved_tally;
use flipside_core::rewards;
use flipside_core::storage::{Slot, Store};
use flipside_shell::prelude::*;

use crate::prizes::{of_day, picture};
use crate::sitting::Today;
use crate::tasks::{Chosen, Job, Rung};
use crate::{Catalogue, choose_game};

const HEIGHT: f32 = 62.0;

#[derive(Component, Clone, Copy)]
enum Goal {
    Game(&'static GameEntry),
    Run(Rung),
    /// A screen, and on a ladder the id to open on.
    Screen(Screen, Option<&'static str>),
}

pub struct Suggestion {
    icon: &'static str,
    kind: String,
    name: String,
    ink: Color,
    goal: Goal,
}

/// The tile that has yet to learn whether a game is under way, and the game that it would prefer.
#[derive(Component)]
struct Undecided(&'static GameEntry);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, offer_to_continue.in_set(FrameSet::Present));
}

pub fn suggestions(games: Games, today: &Today, store: &Store) -> [Suggestion; 4] {
    [run(games, store), daily(today, store), heist(games, store), star(games, store)]
}

/// The place of the one that the row opens on. A player with no run under way who has cracked no heist
/// is led to the first.
pub fn foremost(suggestions: &[Suggestion], store: &Store) -> usize {
    let is_pressing = |suggestion: &Suggestion| match suggestion.goal {
        Goal::Screen(Screen::Heists, _) => Haul::load(store).is_empty(),
        goal => matches!(goal, Goal::Run(_)),
    };
    suggestions.iter().position(is_pressing).unwrap_or(0)
}

/// The latest that is under way, or else the one with the least to show.
fn run(games: Games, store: &Store) -> Suggestion {
    let (runs, progress) =
        (games.iter().flat_map(|game| Rung::all_of(game, Kind::Run)), Progress::load(store));
    let left_at = |rung: &Rung| {
        saved_tally(store, rung.challenge)?;
        let file = store.path(Slot::Save(rung.challenge.id)).metadata();
        Some(file.and_then(|file| file.modified()).ok())
    };
    let best = |rung: &Rung| progress.standing(rung.challenge);
    let rung = runs
        .min_by_key(|rung| {
            (Reverse(left_at(rung)), best(rung).earned(), best(rung).score.is_some())
        })
        .expect("a game has a run");
    let is_fresh = left_at(&rung).is_none();
    let (kind, goal) = match is_fresh {
        true => ("A LONG GAME", Goal::Screen(Screen::Challenges, Some(rung.challenge.id))),
        false => ("CONTINUE", Goal::Run(rung)),
    };
    let (kind, name) = (kind.to_owned(), rung.challenge.title.to_owned());
    Suggestion { icon: "shell/icons/continue", kind, name, ink: rung.game.accent, goal }
}

fn daily(today: &Today, store: &Store) -> Suggestion {
    let (calendar, date) = (Calendar::load(store), today.date());
    let day = calendar.day(date);
    let name = match day.stars.len() {
        _ if day.is_finished => format!("✓ {}. More tomorrow", of_day(&day).1),
        0 => "Five minutes, one try".to_owned(),
        played => format!("Go on with part {}", played + 1),
    };
    let kind = match calendar.streak(date) {
        0 | 1 => "TODAY'S DAILY".to_owned(),
        streak => format!("DAILY  ·  {streak} IN A ROW"),
    };
    Suggestion {
        icon: "shell/icons/daily",
        kind,
        name,
        ink: theme::AMBER,
        goal: Goal::Screen(Screen::Daily, None),
    }
}

fn heist(games: Games, store: &Store) -> Suggestion {
    let next = Job::next(games, store);
    let kind = if Haul::load(store).is_empty() { "HEISTS  ·  START HERE" } else { "NEXT HEIST" }
        .to_owned();
    let (name, ink) =
        next.map_or(("All cracked", theme::AMBER), |job| (job.heist.title, job.game.accent));
    Suggestion {
        icon: "shell/icons/heists",
        kind,
        name: name.to_owned(),
        ink,
        goal: Goal::Screen(Screen::Heists, None),
    }
}

fn star(games: Games, store: &Store) -> Suggestion {
    let next = Rung::next(games, store);
    let kind = match rewards::stars(store) {
        0 => "CHALLENGES".to_owned(),
        stars => format!("CHALLENGES  ·  {stars} ★"),
    };
    let (name, ink) =
        next.map_or(("All won", theme::AMBER), |rung| (rung.challenge.title, rung.game.accent));
    Suggestion {
        icon: "shell/icons/challenges",
        kind,
        name: name.to_owned(),
        ink,
        goal: Goal::Screen(Screen::Challenges, None),
    }
}

/// `featured` is the game that the first tile continues, if that is under way and no run is.
pub fn spawn_tile<'a>(
    row: &'a mut ChildSpawnerCommands,
    suggestion: Suggestion,
    featured: Option<&'static GameEntry>,
    art: &mut Art,
) -> EntityCommands<'a> {
    let layout = theme::equal_share(theme::row(12.0)).min_width(0).height(HEIGHT).padded(14, 0);
    let mut tile = row.spawn((MenuItem::new(theme::AMBER), theme::panel(layout, 16.0)));
    if let Some(game) = featured.filter(|_| matches!(suggestion.goal, Goal::Screen(..))) {
        tile.insert(Undecided(game));
    }
    tile.insert(contents(suggestion, art)).observe(follow);
    tile
}

fn contents(
    Suggestion { icon, kind, name, ink, goal }: Suggestion,
    art: &mut Art,
) -> impl Bundle + use<> {
    let words = children![
        (Type::Key.node(kind, ink), TextLayout::no_wrap()),
        (Type::Caption.node(name, theme::INK), TextLayout::no_wrap()),
    ];
    (goal, children![picture(art, icon, 32.0, ink), (theme::column(0.0), words)])
}

fn offer_to_continue(
    tile: Single<(Entity, &Undecided)>,
    catalogue: Res<Catalogue>,
    games: Res<Games>,
    mut art: Art,
    mut commands: Commands,
) {
    let (tile, &Undecided(featured)) = *tile;
    if catalogue.is_reading() {
        return;
    }
    commands.entity(tile).remove::<Undecided>();
    if let Some(game) = [featured].iter().chain(games.0).find(|game| catalogue.is_under_way(game)) {
        let (kind, name) = ("CONTINUE".to_owned(), game.title.to_owned());
        let suggestion = Suggestion {
            icon: "shell/icons/continue",
            kind,
            name,
            ink: game.accent,
            goal: Goal::Game(game),
        };
        commands.entity(tile).despawn_children().insert(contents(suggestion, &mut art));
    }
}

fn follow(
    activated: On<Activate>,
    goals: Query<&Goal>,
    store: Res<Storage>,
    mut commands: Commands,
) -> Result {
    match *goals.get(activated.entity)? {
        Goal::Game(game) => choose_game(&mut commands, &store, game),
        Goal::Run(rung) => rung.start(&mut commands),
        Goal::Screen(screen, id) => {
            commands.insert_resource(Chosen(id));
            commands.set_state(screen);
        }
    }
    Ok(())
}
