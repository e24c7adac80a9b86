//! The pieces that every screen is made from.

mod caps;
mod curtain;
mod focus;
mod hints;
mod layout;
pub mod measuring;
mod menu;
pub mod notices;
pub mod panels;
pub mod parts;
mod picking;
pub mod readout;
mod scaling;
mod split;
mod strip;
pub mod theme;
mod veil;
pub mod widgets;

use bevy::prelude::*;

use crate::art::Art;
use crate::settings::Settings;
use crate::states::Screen;
pub use caps::cap;
pub use focus::{Focusable, MenuRow, neighbour};
pub use hints::{Hint, Hints, MoreHints, StripMessage, Topic};
pub use layout::NodeLayout;
pub use menu::{MenuItem, button, go_to, on_choice, turn_to};
pub use scaling::MakesRoom;
pub use split::Split;
pub use veil::veil;

/// What is drawn over what.
pub mod layer {
    use bevy::ui::GlobalZIndex;

    pub const BACKDROP: GlobalZIndex = GlobalZIndex(-1);
    pub const OVER_PLAY: GlobalZIndex = GlobalZIndex(0);
    /// Takes the clicks that would reach the screen under an overlay.
    pub const SHIELD: GlobalZIndex = GlobalZIndex(1);
    pub const OVERLAY: GlobalZIndex = GlobalZIndex(2);
    pub const CURTAIN: GlobalZIndex = GlobalZIndex(3);
    pub const HINTS: GlobalZIndex = GlobalZIndex(4);
    pub const NOTICES: GlobalZIndex = GlobalZIndex(5);
}

pub fn plugin(app: &mut App) {
    app.add_plugins((
        theme::plugin,
        split::plugin,
        picking::plugin,
        focus::plugin,
        menu::plugin,
        strip::plugin,
        notices::plugin,
        curtain::plugin,
        panels::plugin,
        scaling::plugin,
        veil::plugin,
    ));
}

/// Every shake, sway, drift and flash asks one of these.
impl Settings {
    /// What to multiply a movement by that is only there for effect: 1, or 0 under reduced motion.
    pub fn motion(&self) -> f32 {
        f32::from(!self.reduced_motion)
    }

    /// Whether what pulses or twinkles, which is both movement and flashing, must hold still.
    pub fn is_calm(&self) -> bool {
        self.reduced_motion || self.no_flashing
    }

    /// The colour of a light that is so many times brighter than white, and so glows.
    pub fn lit(&self, color: Color, brightness: f32) -> Color {
        let gain = if self.low_graphics { 1.0 } else { brightness };
        (color.to_linear() * gain).with_alpha(color.alpha()).into()
    }

    /// The same for a light that comes suddenly.
    pub fn flaring(&self, color: Color, brightness: f32) -> Color {
        self.lit(color, if self.no_flashing { 1.0 } else { brightness })
    }

    /// How many of so many particles to draw.
    pub fn particles(&self, most: usize) -> usize {
        if self.low_graphics { most / 3 } else { most }
    }
}

/// Eases a value towards its goal, 95% of the way in `seconds`, and lands on it exactly.
pub fn ease(value: &mut f32, goal: f32, seconds: f32, time: &Time) {
    value.smooth_nudge(&goal, 3.0 / seconds, time.delta_secs());
    if (*value - goal).abs() < 1e-3 {
        *value = goal;
    }
}

/// How far through the stretch from `start` to `end` a moment is, from 0 to 1.
pub fn progress(moment: f32, start: f32, end: f32) -> f32 {
    ((moment - start) / (end - start)).clamp(0.0, 1.0)
}

/// Places something on the stage for as long as the game is played.
pub fn staged(at: Vec2, depth: f32) -> impl Bundle {
    (
        Transform::from_translation(at.extend(depth)),
        Visibility::default(),
        DespawnOnExit(Screen::Play),
    )
}

/// A number from 0 to 1 that looks random, but depends only on what it is for. Sparks and coins use
/// it, so that the same moment always makes the same picture.
pub fn scatter(index: usize, trait_number: u8) -> f32 {
    let irrational = [0.618_034, 0.414_214, 0.732_051, 0.236_068][usize::from(trait_number)];
    ((index + 1) as f32 * irrational).fract()
}

pub fn shown_if(condition: bool) -> Visibility {
    if condition { Visibility::Inherited } else { Visibility::Hidden }
}

/// The workbench, behind a menu screen.
pub fn backdrop(art: &mut Art, screen: Screen) -> impl Bundle {
    (
        theme::whole_window(),
        layer::BACKDROP,
        DespawnOnExit(screen),
        children![art.node("shell/bench")],
    )
}

/// Spawns a menu screen's backdrop and, over it, the node that holds its contents.
pub fn spawn_screen(commands: &mut Commands, art: &mut Art, screen: Screen) -> Entity {
    commands.spawn(backdrop(art, screen));
    commands.spawn((theme::whole_window(), DespawnOnExit(screen))).id()
}
