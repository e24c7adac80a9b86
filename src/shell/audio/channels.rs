//! The four channels of bevy_kira_audio, on one sound device.
//!
//! Its plugin opens the device once, as it is built, and keeps it private. So it lives in a small
//! app of its own, which is built again for another device.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy_kira_audio::prelude::{
    Audio, AudioApp, AudioChannel, AudioControl, AudioInstance, AudioPlugin, AudioSource, Frame,
    StaticSoundData,
};

use super::levels::{FADE, decibels};
use super::{Levels, synth};

const MUSIC_FADE: Duration = Duration::from_secs(1);
/// The frames in each second of the probe, and in its whole loop.
const PROBE: (u32, usize) = (100, 6000);

#[derive(Resource)]
struct ShellEffects;
#[derive(Resource)]
struct MenuMusic;
#[derive(Resource)]
struct RemakeEffects;
#[derive(Resource)]
struct RemakeMusic;

/// Whose sound it is.
#[derive(Clone, Copy)]
pub(super) enum Owner {
    Shell,
    Remake,
}

pub(super) struct Channels {
    app: App,
    /// Silence in a loop. That it moves on is the only sign of a working device.
    probe: Handle<AudioInstance>,
}

impl Channels {
    pub fn open() -> Self {
        let mut app = App::new();
        app.add_plugins((AssetPlugin::default(), AudioPlugin))
            .add_audio_channel::<ShellEffects>()
            .add_audio_channel::<MenuMusic>()
            .add_audio_channel::<RemakeEffects>()
            .add_audio_channel::<RemakeMusic>();
        crate::frame::run_systems_in_turn(&mut app);
        let silence = app.world_mut().add_asset(source(PROBE.0, [Frame::ZERO; PROBE.1].into()));
        let probe = app.world().resource::<Audio>().play(silence).looped().handle();
        Self { app, probe }
    }

    fn channel<T: Resource>(&self) -> &AudioChannel<T> {
        self.app.world().resource()
    }

    /// Carries out what has been asked for since the last call.
    pub fn update(&mut self) {
        self.app.update();
    }

    /// A figure that keeps changing for as long as the device takes sound.
    pub fn progress(&mut self) -> u64 {
        self.update();
        let seconds = self.app.world().resource::<Audio>().state(&self.probe).position();
        seconds.unwrap_or(0.0).to_bits()
    }

    pub fn set_levels(&self, levels: &Levels) {
        fn fade(channel: &impl AudioControl, level: f32) {
            channel.set_volume(decibels(level)).linear_fade_in(FADE);
        }
        fade(self.channel::<ShellEffects>(), levels.shell_effects);
        fade(self.channel::<MenuMusic>(), levels.menu_music);
        fade(self.channel::<RemakeEffects>(), levels.remake_effects);
        fade(self.channel::<RemakeMusic>(), levels.remake_music);
    }

    pub fn play_effect(&mut self, owner: Owner, frames: Arc<[Frame]>) {
        let effect = self.app.world_mut().add_asset(source(synth::RATE, frames));
        match owner {
            Owner::Shell => self.channel::<ShellEffects>().play(effect),
            Owner::Remake => self.channel::<RemakeEffects>().play(effect),
        };
    }

    pub fn play_music(&mut self, owner: Owner, frames: Arc<[Frame]>) {
        let music = self.app.world_mut().add_asset(source(synth::RATE, frames));
        let mut playing = match owner {
            Owner::Shell => self.channel::<MenuMusic>().play(music),
            Owner::Remake => self.channel::<RemakeMusic>().play(music),
        };
        playing.looped().linear_fade_in(MUSIC_FADE);
    }

    pub fn stop_remake(&self) {
        self.channel::<RemakeEffects>().stop().linear_fade_out(FADE);
        self.channel::<RemakeMusic>().stop().linear_fade_out(FADE);
    }
}

fn source(sample_rate: u32, frames: Arc<[Frame]>) -> AudioSource {
    AudioSource { sound: StaticSoundData { sample_rate, frames, settings: default(), slice: None } }
}
