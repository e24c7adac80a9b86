//! Heists: the ladder that they are chosen from, and what surrounds one in play.

mod coach;
mod ladder;
mod outcome;
mod sounds;
mod trap;

use std::sync::Arc;

use flipside_core::flip::SessionOptions;
use flipside_core::flip::heist::{Heist, MOST_STARS};
use flipside_shell::audio;
use flipside_shell::prelude::*;

use super::launch::take_session_options;

/// A heist, and the game that it is in.
#[derive(Clone)]
pub struct Job {
    pub game: &'static GameEntry,
    pub heist: Arc<Heist>,
}

impl Job {
    /// A game's heists, from first to last.
    pub fn all_of(game: &'static GameEntry) -> impl Iterator<Item = Self> {
        Heist::all_of(game.id).into_iter().map(move |heist| Self { game, heist })
    }
}

/// The id of the heist that the ladder opens on. With none, that is the first one unsolved.
#[derive(Resource, Default)]
struct Chosen(Option<&'static str>);

pub(super) fn plugin(app: &mut App) {
    audio::prepare(app, sounds::ALL);
    app.init_resource::<Chosen>().add_plugins((
        coach::plugin,
        ladder::plugin,
        outcome::plugin,
        trap::plugin,
    ));
}

/// Makes an attempt the active game, and says whether its edition is here for that.
pub(super) fn open_heist(world: &mut World, Job { game, heist }: &Job) -> bool {
    let options = take_session_options(world);
    // A script must meet the same secret every time.
    let options = SessionOptions {
        seed: options.seed.or(options.repeatable.then_some(1)),
        face: None,
        ..options
    };
    let session = game.rules.heist(world.resource::<Storage>(), options, heist.clone());
    world.insert_resource(Chosen(Some(heist.id)));
    session.map(|session| world.insert_resource(ActiveGame { entry: game, session })).is_some()
}

/// One of the stars that can be won, so many units wide.
fn star(art: &mut Art, is_won: bool, width: f32) -> impl Bundle + use<> {
    let (image, _) = art.image(if is_won { "heists/star" } else { "heists/no-star" });
    (ImageNode::new(image), theme::fixed(Vec2::splat(width)))
}

/// What it takes to win every star.
fn terms(heist: &Heist) -> String {
    let edits = |count| match count {
        0 => "no edit".to_owned(),
        1 => "1 edit".to_owned(),
        _ => format!("{count} edits"),
    };
    format!("{MOST_STARS} stars for {}. At most {}.", edits(heist.par), edits(heist.budget))
}
