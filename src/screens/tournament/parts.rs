//! The players' tokens, and other pieces that several pages share.

use flipside_core::tournament::MOST_PLAYERS;
use flipside_shell::games::Tournament;
use flipside_shell::prelude::*;

pub use crate::prizes::picture;

pub const WIDTH: f32 = 1160.0;
const RISE_SECONDS: f32 = 0.35;

/// A player is known by a token, so that nobody has to spell a name with a pad.
pub struct Seat {
    pub name: &'static str,
    pub token: &'static str,
    pub color: Color,
}

pub static SEATS: [Seat; MOST_PLAYERS] = [
    Seat { name: "Fox", token: "tournament/fox", color: Color::srgb_u8(0xFF, 0xA0, 0x5C) },
    Seat { name: "Owl", token: "tournament/owl", color: Color::srgb_u8(0xC4, 0xA4, 0xFF) },
    Seat { name: "Frog", token: "tournament/frog", color: Color::srgb_u8(0x8F, 0xE0, 0x78) },
    Seat { name: "Robot", token: "tournament/robot", color: Color::srgb_u8(0x86, 0xC6, 0xFA) },
];

/// Slides up into place, so many seconds after it appears.
#[derive(Component)]
pub struct Rise(pub f32);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, rise.in_set(FrameSet::Present));
}

fn rise(
    mut risers: Query<(&mut Rise, &mut UiTransform)>,
    settings: Res<Settings>,
    time: Res<Time>,
) {
    for (mut rise, mut place) in &mut risers {
        rise.0 -= time.delta_secs();
        let arrived = EaseFunction::BackOut.sample_clamped(progress(-rise.0, 0.0, RISE_SECONDS));
        place.translation.y =
            px(if settings.reduced_motion { 0.0 } else { 36.0 * (1.0 - arrived) });
    }
}

pub fn poster(art: &mut Art, game: &GameEntry, width: f32) -> (ImageNode, Node) {
    let (image, layout) = picture(art, game.poster, width, Color::WHITE);
    (image, layout.rounded(10))
}

pub fn token(art: &mut Art, seat: usize, width: f32) -> (ImageNode, Node) {
    picture(art, SEATS[seat].token, width, Color::WHITE)
}

/// A page's title, with a remark at the far end.
pub fn heading(title: String, remark: impl Bundle) -> impl Bundle {
    let layout = theme::spread().width(WIDTH);
    (layout, children![Type::Display.node(title, theme::INK), remark])
}

pub fn code_tag(tournament: &Tournament) -> impl Bundle + use<> {
    theme::tag(format!("Code  {}", tournament.code), theme::AMBER)
}
