//! What is on each page of the settings.

use std::ops::RangeInclusive;

use flipside_core::rewards::{Prize, REWARDS, Reward};
use flipside_shell::controls::ControlKind;
use flipside_shell::finishes::{MonitorFinish, TableFinish};
use flipside_shell::prelude::*;
use flipside_shell::settings::{FRACTION, INTERFACE_SCALES, SoundChoice};

/// How far one press moves a slider.
const STEP: f32 = 0.1;

pub(super) struct Page {
    pub title: &'static str,
    pub contents: Contents,
}

pub(super) enum Contents {
    Preferences(&'static [Preference]),
    /// The same, over a picture of what they make.
    Finishes(&'static [Preference]),
    Controls(ControlKind),
}

/// What a row of a page is for.
#[derive(Component, Clone, Copy)]
pub(super) enum Item {
    Preference(&'static Preference),
    Binding(ControlKind, Action),
    Reset(ControlKind),
}

/// Every preference is read and written as a number: a switch's is 0 or 1, a choice's its index.
pub(super) struct Preference {
    pub label: &'static str,
    pub help: &'static str,
    pub widget: Widget,
    pub get: fn(&Settings) -> f32,
    set: fn(&mut Settings, f32),
}

pub(super) enum Widget {
    Slider(RangeInclusive<f32>),
    Switch,
    Choice(&'static [&'static str]),
    /// The classic finish, and then those that stars open.
    Finish(Prize),
}

/// A kind of finish, from the first to open to the last.
pub(super) fn finishes(prize: Prize) -> impl Iterator<Item = &'static Reward> {
    REWARDS.iter().filter(move |reward| reward.prize == prize)
}

impl Preference {
    /// The preference's lowest value, its highest, and the step between.
    fn scale(&self) -> (f32, f32, f32) {
        match &self.widget {
            Widget::Slider(range) => (*range.start(), *range.end(), STEP),
            Widget::Switch => (0.0, 1.0, 1.0),
            Widget::Choice(names) => (0.0, (names.len() - 1) as f32, 1.0),
            Widget::Finish(prize) => (0.0, finishes(*prize).count() as f32, 1.0),
        }
    }

    /// Whether a value can be chosen by a player with so many stars.
    pub fn is_open(&self, value: f32, stars: u32) -> bool {
        let Widget::Finish(prize) = self.widget else { return true };
        finishes(prize).take(value as usize).all(|reward| reward.stars <= stars)
    }

    /// How far from its lowest value to its highest it is.
    pub fn fraction(&self, settings: &Settings) -> f32 {
        let (low, high, _) = self.scale();
        ((self.get)(settings) - low) / (high - low)
    }

    pub fn step(&self, settings: &mut ResMut<Settings>, steps: f32, stars: u32) -> bool {
        let value = (self.get)(settings) + steps * self.scale().2;
        self.set_nearest(settings, value, stars)
    }

    /// Goes to the next value, and from the last to the first. A slider is left alone.
    pub fn cycle(&self, settings: &mut ResMut<Settings>, stars: u32) {
        if !matches!(self.widget, Widget::Slider(_)) && !self.step(settings, 1.0, stars) {
            self.set_nearest(settings, 0.0, stars);
        }
    }

    /// Sets the nearest value that it can have, and says whether that is a change.
    pub fn set_nearest(&self, settings: &mut ResMut<Settings>, value: f32, stars: u32) -> bool {
        let (low, high, step) = self.scale();
        // Dividing last makes seven tenths 0.7, where multiplying would miss it by a hair.
        let steps_in_one = (1.0 / step).round();
        let nearest = ((value * steps_in_one).round() / steps_in_one).clamp(low, high);
        let is_new = nearest != (self.get)(settings) && self.is_open(nearest, stars);
        if is_new {
            (self.set)(settings, nearest);
        }
        is_new
    }
}

macro_rules! slider {
    ($($field:ident).+, $range:expr, $label:literal, $help:literal) => {
        Preference {
            label: $label,
            help: $help,
            widget: Widget::Slider($range),
            get: |settings| settings.$($field).+,
            set: |settings, value| settings.$($field).+ = value,
        }
    };
}

macro_rules! flag {
    ($field:ident, $widget:expr, $label:literal, $help:literal) => {
        Preference {
            label: $label,
            help: $help,
            widget: $widget,
            get: |settings| settings.$field.into(),
            set: |settings, value| settings.$field = value > 0.0,
        }
    };
}

pub(super) static PAGES: [Page; 6] = [
    Page { title: "Sound", contents: Contents::Preferences(&SOUND) },
    Page { title: "Picture", contents: Contents::Preferences(&PICTURE) },
    Page { title: "Comfort", contents: Contents::Preferences(&COMFORT) },
    Page { title: "Finishes", contents: Contents::Finishes(&FINISHES) },
    Page { title: "Keyboard", contents: Contents::Controls(ControlKind::Keyboard) },
    Page { title: "Pad", contents: Contents::Controls(ControlKind::Pad) },
];

static SOUND: [Preference; 5] = [
    slider!(volumes.master, FRACTION, "Master volume", "Everything at once"),
    slider!(volumes.music, FRACTION, "Music", "In the menus and the remakes"),
    slider!(volumes.effects, FRACTION, "Effects", "Dice, bolts, beams and buttons"),
    slider!(volumes.machine, FRACTION, "Machine", "The emulated speaker"),
    Preference {
        label: "Listen to",
        help: "Hear one face while you see the other",
        widget: Widget::Choice(&["Face in front", "Remake", "Machine"]),
        get: |settings| f32::from(settings.sound as u8),
        set: |settings, index| {
            settings.sound =
                [SoundChoice::Follow, SoundChoice::Remake, SoundChoice::Machine][index as usize];
        },
    },
];

static PICTURE: [Preference; 5] = [
    flag!(full_screen, Widget::Switch, "Full screen", "Fill the display, with no border"),
    slider!(interface_scale, INTERFACE_SCALES, "Interface scale", "Menus, notices and hints"),
    slider!(crt, FRACTION, "CRT strength", "Scanlines, curvature and glow"),
    flag!(plain_pixels, Widget::Switch, "Plain pixels", "The machine's picture with no monitor"),
    flag!(
        low_graphics,
        Widget::Choice(&["Full", "Light"]),
        "Graphics",
        "Light has no glow, and suits a weak computer"
    ),
];

static COMFORT: [Preference; 3] = [
    flag!(reduced_motion, Widget::Switch, "Reduced motion", "Nothing shakes, sways or tumbles"),
    flag!(no_flashing, Widget::Switch, "No flashing", "Nothing large blinks or flares"),
    flag!(rumble, Widget::Switch, "Rumble", "Shake the pad, if it can be shaken"),
];

static FINISHES: [Preference; 2] = [
    Preference {
        label: "Tables",
        help: "The vault, felt and chessboard",
        widget: Widget::Finish(Prize::Table),
        get: |settings| place_in(&TableFinish::ALL, settings.table_finish),
        set: |settings, index| settings.table_finish = TableFinish::ALL[index as usize],
    },
    Preference {
        label: "Monitors",
        help: "The machines' cases",
        widget: Widget::Finish(Prize::Monitor),
        get: |settings| place_in(&MonitorFinish::ALL, settings.monitor_finish),
        set: |settings, index| settings.monitor_finish = MonitorFinish::ALL[index as usize],
    },
];

fn place_in<T: Copy + PartialEq>(all: &[T], chosen: T) -> f32 {
    all.iter().position(|&one| one == chosen).unwrap_or(0) as f32
}
