//! Plays the synthesised sounds. With no window or no sound device, they are simply not heard.

pub mod shell;
mod synth;

use std::collections::HashMap;
use std::time::Duration;

use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{IoTaskPool, Task};
use bevy_kira_audio::prelude::{
    AudioApp, AudioChannel, AudioControl, AudioPlugin, AudioSource, AudioTween, Decibels, Frame,
    MainTrack, StaticSoundData,
};

use crate::app::Step;
use crate::flip::{Current, Face, WIPE_SECONDS};
use crate::screens::{Overlay, Screen};
use crate::viewport::Output;
pub use synth::{Sound, Voice, note};

/// Plays one of the shell's sounds, which are heard on either face.
#[derive(Message)]
pub struct PlaySound(pub &'static Sound);

/// Plays one of a remake's sounds. They follow the wipe, and stop when the game is left.
#[derive(Message)]
pub struct PlayRemakeSound(pub &'static Sound);

#[derive(Resource)]
struct RemakeChannel;

/// Every sound that may be asked for, by name.
#[derive(Resource, Default)]
struct Bank {
    rendering: Vec<(&'static Sound, Task<Vec<[f32; 2]>>)>,
    ready: HashMap<&'static str, Handle<AudioSource>>,
}

pub fn plugin(app: &mut App) {
    app.add_message::<PlaySound>().add_message::<PlayRemakeSound>();
    if *app.world().resource::<Output>() != Output::Window {
        return;
    }
    app.add_plugins(AudioPlugin)
        .add_audio_channel::<RemakeChannel>()
        .init_resource::<Bank>()
        .add_systems(Update, (collect, cross_fade, play).chain().after(Step::Present))
        .add_systems(OnExit(Screen::Play), |remake: Res<AudioChannel<RemakeChannel>>| {
            remake.stop().fade_out(wipe_tween());
        });
    prepare(app, shell::ALL);
}

/// Starts rendering sounds in the background, so that they are ready when asked for.
pub fn prepare(app: &mut App, sounds: &[&'static Sound]) {
    if let Some(mut bank) = app.world_mut().get_resource_mut::<Bank>() {
        // Not on the pool that draws the art, which the player is waiting for.
        let render =
            |&sound: &&'static Sound| (sound, IoTaskPool::get().spawn(async { sound.render() }));
        bank.rendering.extend(sounds.iter().map(render));
    }
}

fn collect(mut bank: ResMut<Bank>, mut sources: ResMut<Assets<AudioSource>>) {
    let Bank { rendering, ready } = &mut *bank;
    rendering.retain_mut(|(sound, task)| {
        let Some(samples) = check_ready(task) else { return true };
        let frames = samples.into_iter().map(|[left, right]| Frame { left, right }).collect();
        let data =
            StaticSoundData { sample_rate: synth::RATE, frames, settings: default(), slice: None };
        ready.insert(sound.name, sources.add(AudioSource { sound: data }));
        false
    });
}

fn cross_fade(
    current: Option<Res<Current>>,
    overlay: Res<State<Overlay>>,
    remake: Res<AudioChannel<RemakeChannel>>,
    mut level: Local<Option<Decibels>>,
) {
    let wanted = current.map(|current| match (current.play.leader(), **overlay) {
        (Face::Machine, _) => Decibels::SILENCE,
        (Face::Remake, Overlay::None) => Decibels::IDENTITY,
        (Face::Remake, _) => Decibels(-9.0),
    });
    if std::mem::replace(&mut *level, wanted) != wanted
        && let Some(wanted) = wanted
    {
        remake.set_volume(wanted).fade_in(wipe_tween());
    }
}

fn play(
    bank: Res<Bank>,
    screen: Res<State<Screen>>,
    mut shell_sounds: MessageReader<PlaySound>,
    mut remake_sounds: MessageReader<PlayRemakeSound>,
    shell: Res<AudioChannel<MainTrack>>,
    remake: Res<AudioChannel<RemakeChannel>>,
    mut music: Local<Option<&'static Sound>>,
) {
    let source = |sound: &Sound| bank.ready.get(sound.name).cloned();
    for source in shell_sounds.read().filter_map(|message| source(message.0)) {
        shell.play(source);
    }
    // An effect that is not ready is skipped, since late is worse than never. Music can start late.
    for &PlayRemakeSound(sound) in remake_sounds.read() {
        if sound.loop_seconds.is_some() {
            *music = Some(sound);
        } else if let Some(source) = source(sound) {
            remake.play(source);
        }
    }
    *music = music.filter(|_| *screen == Screen::Play);
    if let Some(source) = music.and_then(source) {
        remake.play(source).looped().linear_fade_in(Duration::from_secs(1));
        *music = None;
    }
}

fn wipe_tween() -> AudioTween {
    AudioTween::linear(Duration::from_secs_f32(WIPE_SECONDS))
}
