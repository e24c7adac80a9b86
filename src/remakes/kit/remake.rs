//! How a remake comes and goes with its game, and has its turn in each frame.

use bevy::ecs::system::{ScheduleSystem, SystemParam};
use flipside_core::flip::{Face, Game, Session};
use flipside_shell::active_game::led_by;
use flipside_shell::audio::{PlayRemakeSound, SoundBank};
use flipside_shell::prelude::*;
use flipside_shell::ui::readout;

use super::animation::{animate, paint};

/// The resource that a remake is drawn from. It exists for as long as its game is being played.
pub trait Remake: Resource + Sized {
    type Game: Game;
    const MUSIC: &'static Sound;

    /// The game as it stands, with nothing in motion.
    fn open(session: &Session<Self::Game>) -> Self;
}

/// The systems that draw one remake. They run in [`FrameSet::Present`], and only in its own game.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Draw(&'static str);

impl Draw {
    pub const fn of<R: Remake>() -> Self {
        Self(R::Game::ID)
    }
}

/// Where each remake's resource catches up with its game.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct CatchUp;

/// `spawn` runs in order as the game opens, once there is an `R`. `observe` keeps that up to date.
pub fn install<R: Remake, Spawn, Observe>(
    app: &mut App,
    sounds: &[&'static Sound],
    spawn: impl IntoScheduleConfigs<ScheduleSystem, Spawn>,
    observe: impl IntoScheduleConfigs<ScheduleSystem, Observe>,
) {
    let sounds = sounds.to_vec();
    let prepare = move |mut bank: ResMut<SoundBank>| bank.prepare(&sounds);
    let showing = resource_exists::<R>;
    let is_played = |active: Res<ActiveGame>| active.of::<R::Game>().is_some();
    app.configure_sets(Update, Draw::of::<R>().in_set(FrameSet::Present).run_if(showing))
        .add_systems(
            OnEnter(Screen::Play),
            (prepare, enter::<R>, spawn.chain()).chain().run_if(is_played),
        )
        .add_systems(OnExit(Screen::Play), |mut commands: Commands| commands.remove_resource::<R>())
        .add_systems(Update, observe.in_set(FrameSet::Observe).in_set(CatchUp).run_if(showing))
        .add_systems(Update, (animate::<R>, paint::<R>).in_set(Draw::of::<R>()))
        .add_plugins(readout::plugin::<R>);
}

/// Both run only while the remake has control, and `offer_hints` sees what `control` has done.
pub fn add_controls<R: Remake, Control, Offer>(
    app: &mut App,
    control: impl IntoScheduleConfigs<ScheduleSystem, Control>,
    offer_hints: impl IntoScheduleConfigs<ScheduleSystem, Offer>,
) {
    let offer_hints = offer_hints.in_set(FrameSet::Observe).after(CatchUp);
    let systems = (control.in_set(FrameSet::Control), offer_hints);
    app.add_systems(Update, systems.run_if(has_control::<R>()));
}

fn enter<R: Remake>(active: Res<ActiveGame>, mut commands: Commands, mut cues: Cues) {
    let Some(session) = active.of::<R::Game>() else { return };
    commands.insert_resource(R::open(session));
    cues.play([R::MUSIC]);
}

/// The line that says what to do in a game, which in a heist or a challenge is something else.
pub fn pitch(active: &ActiveGame) -> &'static str {
    let task = active.session.scorecard().map(|card| card.challenge.task);
    active
        .session
        .attempt()
        .map(|attempt| attempt.heist.task)
        .or(task)
        .unwrap_or(active.entry.pitch)
}

/// A run condition: this remake is in front, and takes the input.
pub fn has_control<R: Remake>() -> impl SystemCondition<()> {
    IntoSystem::into_system(resource_exists::<R>.and_then(led_by(Face::Remake)))
}

/// What the player hears and feels of an event.
#[derive(SystemParam)]
pub struct Cues<'w> {
    active: Res<'w, ActiveGame>,
    sounds: MessageWriter<'w, PlayRemakeSound>,
    rumbles: MessageWriter<'w, Rumble>,
}

impl Cues<'_> {
    /// Plays sounds whichever face leads, since the levels decide which is heard.
    pub fn play(&mut self, sounds: impl IntoIterator<Item = &'static Sound>) {
        self.sounds.write_batch(sounds.into_iter().map(PlayRemakeSound));
    }

    /// Shakes the pad if the remake is in front, since it keeps time with the remake's animation.
    pub fn rumble(&mut self, rumble: Rumble) {
        if self.active.session.leader() == Face::Remake {
            self.rumbles.write(rumble);
        }
    }
}
