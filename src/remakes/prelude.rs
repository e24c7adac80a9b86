//! What nearly every file of a remake imports: the shell's prelude, the kit, and text for a face.

pub use bevy::sprite::Anchor;
pub use flipside_core::flip::{AnySession, Face, Game, Session, Tinker};
pub use flipside_rules::kit::{Bookmark, News};
pub use flipside_shell::audio::{PlayRemakeSound, Voice, note};
pub use flipside_shell::prelude::*;
pub use flipside_shell::ui::readout::{Wording, at, paragraph, readout};
pub use flipside_shell::wipe::{StagePointer, glows};

pub use crate::kit::*;
