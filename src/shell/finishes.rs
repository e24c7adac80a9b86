//! The finishes that stars open for the remakes' tables and the machines' monitors. Each is stored
//! by the id of its reward, and one that this version does not know is taken as the classic.

use bevy::color::{Color, Oklcha, Srgba};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TableFinish {
    Midnight,
    Claret,
    Gilt,
    #[default]
    #[serde(other)]
    Classic,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MonitorFinish {
    Charcoal,
    Cherry,
    Brass,
    #[default]
    #[serde(other)]
    Classic,
}

impl TableFinish {
    /// In the order that they open.
    pub const ALL: [Self; 4] = [Self::Classic, Self::Midnight, Self::Claret, Self::Gilt];

    pub fn is_classic(&self) -> bool {
        *self == Self::Classic
    }
}

impl MonitorFinish {
    /// In the order that they open.
    pub const ALL: [Self; 4] = [Self::Classic, Self::Charcoal, Self::Cherry, Self::Brass];

    pub fn is_classic(&self) -> bool {
        *self == Self::Classic
    }
}

/// What a finish does to the parts of a drawing that take it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub name: &'static str,
    pub color: Color,
    /// How far the parts go from their own lightness to the colour's, from 0 to 1.
    cover: f32,
    /// For lettering on them.
    ink: &'static str,
}

/// In a drawing, a line with the first takes the paint, and one with the second its ink.
const PAINTED: &str = r#"class="finish""#;
const LETTERED: &str = r#"class="on-finish""#;
const FELT_INK: &str = "#f6efd6";

impl TableFinish {
    pub fn paint(self) -> Option<Paint> {
        let (name, color, cover) = match self {
            Self::Classic => return None,
            Self::Midnight => ("midnight", Color::srgb_u8(0x1B, 0x3C, 0x86), 0.45),
            Self::Claret => ("claret", Color::srgb_u8(0x78, 0x16, 0x30), 0.45),
            Self::Gilt => ("gilt", Color::srgb_u8(0x86, 0x60, 0x12), 0.2),
        };
        Some(Paint::new(name, color, cover))
    }
}

impl MonitorFinish {
    pub fn paint(self) -> Option<Paint> {
        let (name, color, ink) = match self {
            Self::Classic => return None,
            Self::Charcoal => ("charcoal", Color::srgb_u8(0x39, 0x42, 0x50), "#c9d1dc"),
            Self::Cherry => ("cherry", Color::srgb_u8(0xA6, 0x1C, 0x26), "#ffe2d2"),
            Self::Brass => ("brass", Color::srgb_u8(0xC2, 0x92, 0x34), "#3a2606"),
        };
        Some(Paint { name, color, cover: 1.0, ink })
    }
}

impl Paint {
    /// One that is no finish of the player's. Its name must differ from every other's.
    pub const fn new(name: &'static str, color: Color, cover: f32) -> Self {
        Self { name, color, cover, ink: FELT_INK }
    }

    /// A drawing's source with this on it. The parts keep their highlights and shadows.
    pub(crate) fn apply(&self, svg: &str) -> String {
        let painted = svg.lines().filter(|line| line.contains(PAINTED));
        let shades = painted.flat_map(|line| line.split('"')).filter_map(color_in);
        let (sum, count) =
            shades.fold((0.0, 0.0), |(sum, count), it| (sum + it.lightness, count + 1.0));
        let goal = Oklcha::from(self.color);
        let shift = self.cover * (goal.lightness - sum / count);
        let paint = |shade: Oklcha| {
            let lightness = (shade.lightness + shift).clamp(0.05, 0.97);
            // Neither a deep shadow nor a highlight has room for much colour.
            let room = (lightness / goal.lightness).min((1.0 - lightness) / 0.3).min(1.0);
            Srgba::from(Oklcha { lightness, chroma: goal.chroma * room, ..goal }).to_hex()
        };
        let repaint = |line: &str| {
            let (is_painted, is_lettered) = (line.contains(PAINTED), line.contains(LETTERED));
            let parts = line.split('"').map(|part| match color_in(part) {
                Some(shade) if is_painted => paint(shade),
                Some(_) if is_lettered => self.ink.to_owned(),
                _ => part.to_owned(),
            });
            Vec::from_iter(parts).join("\"")
        };
        Vec::from_iter(svg.lines().map(repaint)).join("\n")
    }
}

/// The colour that an attribute gives as `#rrggbb`. A shorter one is plain black or white.
fn color_in(value: &str) -> Option<Oklcha> {
    Srgba::hex(value.strip_prefix('#').filter(|digits| digits.len() == 6)?).ok().map(Oklcha::from)
}

#[cfg(test)]
mod tests {
    use flipside_core::rewards::{Prize, REWARDS};

    use super::*;

    #[test]
    fn every_finish_is_stored_by_the_id_of_its_reward() {
        let ids = |prize| {
            let rewards = REWARDS.iter().filter(|reward| reward.prize == prize);
            serde_json::json!(Vec::from_iter(rewards.map(|reward| reward.id)))
        };
        assert_eq!(ids(Prize::Table), serde_json::json!(TableFinish::ALL[1..]));
        assert_eq!(ids(Prize::Monitor), serde_json::json!(MonitorFinish::ALL[1..]));
        assert_eq!(serde_json::from_str::<TableFinish>("\"jade\"").unwrap(), TableFinish::Classic);
    }

    #[test]
    fn paint_changes_each_drawing_and_only_its_marked_lines() {
        let tables = ["craps/table", "guess/door", "guess/frame", "guess/wall"].map(String::from);
        let monitors = ["atari800", "lab6502", "m2000", "propeller", "spectrum"];
        let paint = MonitorFinish::Cherry.paint().unwrap();
        for name in tables.into_iter().chain(monitors.map(|it| format!("{it}/cabinet"))) {
            let svg = flipside_assets::text(&format!("{name}.svg"));
            let painted = paint.apply(svg);
            assert!(svg.contains(PAINTED), "{name}");
            for (before, after) in svg.lines().zip(painted.lines()) {
                let is_marked = before.contains(PAINTED) || before.contains(LETTERED);
                assert_eq!(before != after, is_marked, "{name}: {before}");
            }
        }
    }
}
