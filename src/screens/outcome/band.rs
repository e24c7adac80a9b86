//! A result, as a band across the foot of the screen. The remake's own ending is the picture above it.

use flipside_core::medals::MOST_MEDALS;
use flipside_shell::prelude::*;

use super::sounds;
use crate::prizes::{CUPS, picture, star};

const BUTTON_WIDTH: f32 = 250.0;
/// The wait for the first star, and between one and the next.
const STAR_SECONDS: f32 = 0.32;

/// A button's label, and what it does.
pub type Deed = (&'static str, fn(&mut Commands));

pub enum Remark {
    Plain(String),
    /// It stands out.
    Good(String),
}

pub struct Card {
    pub title: String,
    pub words: String,
    /// How far off the next star or medal is, and what else is in reach.
    pub next: String,
    pub remark: Remark,
    pub earned: u8,
    /// Whether what has been earned is a cup, and not stars.
    pub is_cup: bool,
    /// The first has the focus.
    pub deeds: Vec<Deed>,
}

/// A prize that has been won, and the seconds until it has landed.
#[derive(Component)]
struct Landing(f32);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, land.in_set(FrameSet::Present));
}

pub fn spawn(card: Card, game: &GameEntry, art: &mut Art, commands: &mut Commands) {
    let Card { title, words, next, remark, earned, is_cup, deeds } = card;
    let (sound, ink) =
        if earned > 0 { (&sounds::CRACKED, theme::AMBER) } else { (&sounds::FOILED, theme::BAD) };
    commands.write_message(PlaySound(sound));
    let veil = commands
        .spawn(veil(Overlay::Outcome, 0.4))
        .insert(Node { justify_content: JustifyContent::End, ..theme::whole_window() })
        .id();
    let layout = theme::row(28.0)
        .full_width()
        .justify_centre()
        .padded(0, 18)
        .border(UiRect::top(px(3)))
        .margin(UiRect::bottom(px(theme::STRIP)));
    let shadow = BoxShadow(vec![ShadowStyle { y_offset: px(-8), ..theme::shadow(14.0) }]);
    let band = (
        layout,
        theme::shading(theme::PANEL_TOP, theme::PANEL_BOTTOM),
        BorderColor::all(ink),
        shadow,
    );
    let remark = match remark {
        Remark::Good(words) => Type::Label.node(words, theme::GOOD),
        Remark::Plain(words) => Type::Caption.node(words, theme::FAINT),
    };
    let landing = |place: u8| (Landing(STAR_SECONDS * f32::from(place)), Visibility::Hidden);
    commands.spawn((band, ChildOf(veil))).with_children(|band| {
        let (loot, size) = art.node(game.loot);
        band.spawn((loot.with_color(if earned > 0 { Color::WHITE } else { theme::NIGHT }), size));
        band.spawn(theme::row(2.0)).with_children(|row| {
            let sockets = if is_cup { 1 } else { MOST_MEDALS };
            let mut prize = |is_won: bool| match is_cup {
                true => picture(
                    art,
                    CUPS[usize::from(earned) * usize::from(is_won)],
                    120.0,
                    Color::WHITE,
                ),
                false => star(art, is_won, 72.0),
            };
            for place in 0..sockets {
                let mut socket = row.spawn(prize(false));
                if place < earned {
                    socket.with_child((prize(true), landing(place + 1)));
                }
            }
        });
        band.spawn((
            theme::column(4.0).width(500),
            children![
                Type::Title.node(title, ink),
                Type::Body.node(words, theme::INK),
                Type::Label.node(next, theme::AMBER),
                remark,
            ],
        ));
        band.spawn(theme::column(10.0)).with_children(|buttons| {
            for (place, (label, act)) in deeds.into_iter().enumerate() {
                buttons
                    .spawn(button(label, BUTTON_WIDTH))
                    .insert_if(AutoFocus, || place == 0)
                    .observe(on_choice(act));
            }
        });
    });
}

fn land(
    mut stars: Query<(&mut Landing, &mut UiTransform, &mut Visibility)>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut heard: MessageWriter<PlaySound>,
) {
    for (mut landing, mut place, mut visibility) in &mut stars {
        let was_flying = landing.0 > 0.0;
        landing.0 = (landing.0 - time.delta_secs()).max(0.0);
        let height = landing.0 / STAR_SECONDS;
        place.scale = Vec2::splat(1.0 + 1.4 * settings.motion() * height * height);
        visibility.set_if_neq(shown_if(height < 0.7));
        heard.write_batch((was_flying && landing.0 == 0.0).then_some(PlaySound(&sounds::STAR)));
    }
}
