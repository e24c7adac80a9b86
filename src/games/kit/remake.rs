//! How a remake comes and goes with its game, and has its turn in each frame.

use bevy::ecs::system::{ScheduleSystem, SystemParam};
use bevy::prelude::*;

use crate::app::Step;
use crate::audio::{self, PlayRemakeSound, Sound};
use crate::flip::{Current, Face, Game, Play, led_by};
use crate::input::Rumble;
use crate::screens::Screen;
use crate::ui::readout;

/// The resource that a remake is drawn from. It exists for as long as its game is being played.
pub trait Remake: Resource + Sized {
    type Game: Game;
    const MUSIC: &'static Sound;

    /// The game as it stands, with nothing in motion.
    fn open(play: &Play<Self::Game>) -> Self;
}

/// The systems that draw one remake. They run in [`Step::Present`], and only in its own game.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Draw(&'static str);

impl Draw {
    pub const fn of<R: Remake>() -> Self {
        Self(R::Game::ID)
    }
}

/// `spawn` runs in order as the game opens, once there is an `R`. `observe` keeps that up to date.
pub fn install<R: Remake, Spawn, Observe>(
    app: &mut App,
    sounds: &[&'static Sound],
    spawn: impl IntoScheduleConfigs<ScheduleSystem, Spawn>,
    observe: impl IntoScheduleConfigs<ScheduleSystem, Observe>,
) {
    audio::prepare_remake(app, sounds);
    let showing = resource_exists::<R>;
    let is_played = |current: Res<Current>| current.of::<R::Game>().is_some();
    app.configure_sets(Update, Draw::of::<R>().in_set(Step::Present).run_if(showing))
        .add_systems(OnEnter(Screen::Play), (enter::<R>, spawn.chain()).chain().run_if(is_played))
        .add_systems(OnExit(Screen::Play), |mut commands: Commands| commands.remove_resource::<R>())
        .add_systems(Update, observe.in_set(Step::Observe).run_if(showing))
        .add_plugins(readout::plugin::<R>);
}

fn enter<R: Remake>(current: Res<Current>, mut commands: Commands, mut cues: Cues) {
    let Some(play) = current.of::<R::Game>() else { return };
    commands.insert_resource(R::open(play));
    cues.play([R::MUSIC]);
}

/// A run condition: this remake is in front, and takes the input.
pub fn has_control<R: Remake>() -> impl SystemCondition<()> {
    IntoSystem::into_system(resource_exists::<R>.and_then(led_by(Face::Remake)))
}

/// What the player hears and feels of an event.
#[derive(SystemParam)]
pub struct Cues<'w> {
    current: Res<'w, Current>,
    sounds: MessageWriter<'w, PlayRemakeSound>,
    rumbles: MessageWriter<'w, Rumble>,
}

impl Cues<'_> {
    /// On either face, since the mixer decides which is heard.
    pub fn play(&mut self, sounds: impl IntoIterator<Item = &'static Sound>) {
        self.sounds.write_batch(sounds.into_iter().map(PlayRemakeSound));
    }

    /// Only while the remake is in front, since it keeps time with the remake's animation.
    pub fn rumble(&mut self, rumble: Rumble) {
        if self.current.play.leader() == Face::Remake {
            self.rumbles.write(rumble);
        }
    }
}
