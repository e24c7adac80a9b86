//! The player's preferences, which are stored as soon as they change.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use flipside_core::storage::Slot;
use serde::{Deserialize, Serialize};

use crate::controls::Bindings;
use crate::finishes::{MonitorFinish, TableFinish};
use crate::storage::Storage;

pub const FRACTION: RangeInclusive<f32> = 0.0..=1.0;
pub const INTERFACE_SCALES: RangeInclusive<f32> = 0.8..=1.2;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub volumes: Volumes,
    pub sound: SoundChoice,
    pub full_screen: bool,
    /// How large menus, notices and hints are drawn, where there is room.
    pub interface_scale: f32,
    /// No shaking, swaying, drifting or sweeping of the camera.
    pub reduced_motion: bool,
    /// Nothing large blinks or flares.
    pub no_flashing: bool,
    /// For weak machines: no shadows, glow or multisampling, and fewer particles.
    pub low_graphics: bool,
    /// How strong a tube's scanlines, curvature and glow are, from 0 to 1.
    pub crt: f32,
    /// Shows the machine's picture at a whole-number scale, with no monitor.
    pub plain_pixels: bool,
    #[serde(skip_serializing_if = "TableFinish::is_classic")]
    pub table_finish: TableFinish,
    #[serde(skip_serializing_if = "MonitorFinish::is_classic")]
    pub monitor_finish: MonitorFinish,
    pub rumble: bool,
    pub bindings: Bindings,
}

/// How loud each kind of sound is, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Volumes {
    pub master: f32,
    pub music: f32,
    pub effects: f32,
    pub machine: f32,
}

/// Which face is heard, whichever is seen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SoundChoice {
    Follow,
    Remake,
    Machine,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volumes: default(),
            sound: SoundChoice::Follow,
            full_screen: false,
            interface_scale: 1.0,
            reduced_motion: false,
            no_flashing: false,
            low_graphics: false,
            crt: 0.5,
            plain_pixels: false,
            table_finish: default(),
            monitor_finish: default(),
            rumble: true,
            bindings: default(),
        }
    }
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, music: 1.0, effects: 1.0, machine: 1.0 }
    }
}

impl Settings {
    /// The nearest settings that the screen could have made, since the file may have been edited.
    fn clamped(mut self) -> Self {
        let Volumes { master, music, effects, machine } = &mut self.volumes;
        for fraction in [master, music, effects, machine, &mut self.crt] {
            *fraction = fraction.clamp(*FRACTION.start(), *FRACTION.end());
        }
        self.interface_scale =
            self.interface_scale.clamp(*INTERFACE_SCALES.start(), *INTERFACE_SCALES.end());
        self
    }
}

pub fn plugin(app: &mut App) {
    let store = app.world().resource::<Storage>();
    let settings = store.load(Slot::Settings).map(Settings::clamped);
    app.insert_resource(settings.unwrap_or_default()).add_systems(Last, save);
}

fn save(settings: Res<Settings>, store: Res<Storage>) {
    if settings.is_changed() && !settings.is_added() {
        store.save(Slot::Settings, settings.clone());
    }
}
