//! What nearly every remake, screen and tool imports. It includes Bevy's prelude, so that `Press`
//! means ours and not Bevy's pointer event: import it instead of Bevy's, not beside it.

pub use bevy::input_focus::{AutoFocus, InputFocus};
pub use bevy::prelude::*;
pub use bevy::ui_widgets::Activate;

pub use crate::active_game::ActiveGame;
pub use crate::art::Art;
pub use crate::audio::{PlaySound, Sound, shell};
pub use crate::controls::Action;
pub use crate::frame::FrameSet;
pub use crate::games::{GameEntry, Games};
pub use crate::input::{Device, Press, Rumble};
pub use crate::notice::Notice;
pub use crate::refinish::Refinished;
pub use crate::settings::Settings;
pub use crate::states::{Overlay, Screen};
pub use crate::storage::Storage;
pub use crate::ui::theme::{self, Type};
pub use crate::ui::{
    Hints, MenuItem, NodeLayout, StripMessage, Topic, backdrop, button, ease, go_to, layer,
    on_choice, progress, scatter, shown_if, spawn_screen, staged, turn_to, veil,
};
