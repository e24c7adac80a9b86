//! What is printed on each key, and on each maker's buttons.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Device;
use super::pads::PadInUse;
use crate::controls::{Action, Control, ControlKind, spell};
use crate::palette;
use crate::settings::Settings;

/// USB vendor numbers.
pub const MICROSOFT: u16 = 0x045E;
pub(super) const SONY: u16 = 0x054C;
pub(super) const NINTENDO: u16 = 0x057E;

const BLUE: Color = Color::srgb_u8(0x7F, 0xC0, 0xFF);
const YELLOW: Color = Color::srgb_u8(0xFF, 0xDC, 0x5E);
const PINK: Color = Color::srgb_u8(0xF5, 0xA8, 0xDC);

pub struct Legend {
    pub name: String,
    /// The colour of one of a pad's four round buttons.
    pub round: Option<Color>,
    /// The ways to press a D-pad, if it is that.
    pub arms: Vec<Vec2>,
}

impl Legend {
    pub fn plain(name: impl Into<String>) -> Self {
        Self { name: name.into(), round: None, arms: Vec::new() }
    }

    fn d_pad(name: &str, way: Vec2) -> Self {
        Self { arms: vec![way], ..Self::plain(name) }
    }
}

/// Names controls as the player has bound them, and as the pad in use prints them.
#[derive(SystemParam)]
pub struct ControlNames<'w> {
    settings: Res<'w, Settings>,
    device: Res<'w, Device>,
    in_use: Res<'w, PadInUse>,
}

impl ControlNames<'_> {
    pub fn is_changed(&self) -> bool {
        self.settings.is_changed() || self.device.is_changed() || self.in_use.is_changed()
    }

    /// The action's control on the device last touched.
    pub fn of(&self, action: Action) -> Legend {
        let is_pad = *self.device == Device::Pad;
        self.on(if is_pad { ControlKind::Pad } else { ControlKind::Keyboard }, action)
    }

    pub fn on(&self, kind: ControlKind, action: Action) -> Legend {
        match self.settings.bindings.control(action, kind) {
            Some(control) => self.control(control),
            None => {
                Legend::plain(if action == Action::Look { "Right stick" } else { "Left stick" })
            }
        }
    }

    pub fn control(&self, control: Control) -> Legend {
        match control {
            // The capital of ß is two letters, and is on no key.
            Control::Character('ß') => Legend::plain('ß'),
            Control::Character(character) => Legend::plain(character.to_uppercase().to_string()),
            Control::Key(key) => key_legend(key),
            Control::Button(button) => button_legend(button, self.in_use.vendor),
        }
    }
}

fn key_legend(key: KeyCode) -> Legend {
    Legend::plain(match key {
        KeyCode::ArrowUp => "↑",
        KeyCode::ArrowDown => "↓",
        KeyCode::ArrowLeft => "←",
        KeyCode::ArrowRight => "→",
        KeyCode::Escape => "Esc",
        KeyCode::PageUp => "PgUp",
        KeyCode::PageDown => "PgDn",
        _ => return Legend::plain(spell(&format!("{key:?}").replace("Numpad", "Num "))),
    })
}

/// Other makers' pads mostly copy the Xbox's.
fn button_legend(button: GamepadButton, vendor: Option<u16>) -> Legend {
    use palette::{BAD, GOOD, INK};
    let maker = match vendor {
        Some(SONY) => 1,
        Some(NINTENDO) => 2,
        _ => 0,
    };
    let (names, colors) = match button {
        GamepadButton::South => (["A", "×", "B"], Some([GOOD, BLUE, INK])),
        GamepadButton::East => (["B", "○", "A"], Some([BAD, BAD, INK])),
        GamepadButton::West => (["X", "□", "Y"], Some([BLUE, PINK, INK])),
        GamepadButton::North => (["Y", "△", "X"], Some([YELLOW, GOOD, INK])),
        GamepadButton::LeftTrigger => (["LB", "L1", "L"], None),
        GamepadButton::RightTrigger => (["RB", "R1", "R"], None),
        GamepadButton::LeftTrigger2 => (["LT", "L2", "ZL"], None),
        GamepadButton::RightTrigger2 => (["RT", "R2", "ZR"], None),
        GamepadButton::LeftThumb => (["LS", "L3", "LS"], None),
        GamepadButton::RightThumb => (["RS", "R3", "RS"], None),
        GamepadButton::Select => (["Select", "Share", "−"], None),
        GamepadButton::Start => (["Start", "Options", "+"], None),
        GamepadButton::DPadUp => return Legend::d_pad("D-pad ↑", Vec2::Y),
        GamepadButton::DPadDown => return Legend::d_pad("D-pad ↓", Vec2::NEG_Y),
        GamepadButton::DPadLeft => return Legend::d_pad("D-pad ←", Vec2::NEG_X),
        GamepadButton::DPadRight => return Legend::d_pad("D-pad →", Vec2::X),
        _ => return Legend::plain(format!("{button:?}")),
    };
    Legend { round: colors.map(|colors| colors[maker]), ..Legend::plain(names[maker]) }
}
