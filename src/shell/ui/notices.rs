//! News that shows for a while, one piece at a time: in the strip, where it covers nothing, or if it is
//! too long for that, at the top of the screen.

use std::collections::VecDeque;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::strip::LONGEST_MESSAGE;
use super::theme::{self, Type};
use super::{Hints, StripMessage, Topic, layer, progress};
use crate::audio::{PlaySound, shell};
use crate::frame::{FrameSet, keep_drawing};
use crate::notice::Notice;
use crate::states::{Overlay, Screen, Transitions};
use crate::storage::Storage;

impl Notice {
    /// Says, without colour too, whether it is good news.
    pub fn sign(&self) -> (&'static str, Color) {
        if self.good { ("✓", theme::GOOD) } else { ("!", theme::BAD) }
    }

    /// The seconds that it takes to read, at a leisurely twenty characters a second.
    pub fn reading_time(&self) -> f32 {
        2.5 + self.text.len() as f32 / 20.0
    }

    pub fn contents(&self) -> impl Bundle {
        let (sign, color) = self.sign();
        children![theme::tag(sign, color), Type::Body.node(self.text.clone(), theme::INK)]
    }
}

/// A menu's hints leave less room beside them than a game's.
const LONGEST_IN_MENU: usize = 80;

/// It and all under it come and go with the news.
#[derive(Component, Default)]
pub struct HoldsNews;

/// A node that slides in, stays a while, slides out and is despawned.
#[derive(Component)]
#[require(HoldsNews)]
pub struct Passing {
    pub age: f32,
    pub lifetime: f32,
    pub slide_seconds: f32,
    /// Where it comes from, in percent of its own size.
    pub offstage: Vec2,
}

/// News that is in the strip, and the seconds that it has left there.
#[derive(Component)]
#[require(HoldsNews)]
struct InStrip(StripMessage, f32);

/// Where news goes, and whether there is room for more.
#[derive(SystemParam)]
pub struct NewsDesk<'w, 's> {
    shown: Query<'w, 's, (), Or<(With<Passing>, With<InStrip>)>>,
    screen: Res<'w, State<Screen>>,
    overlay: Res<'w, State<Overlay>>,
    transitions: Transitions<'w>,
}

impl NewsDesk<'_, '_> {
    pub fn is_free(&self) -> bool {
        self.shown.is_empty()
    }

    fn is_in_play(&self) -> bool {
        (**self.screen, **self.overlay) == (Screen::Play, Overlay::None)
            && !self.transitions.is_pending()
    }

    fn fits_strip(&self, text: &str) -> bool {
        let room = if self.is_in_play() { LONGEST_MESSAGE } else { LONGEST_IN_MENU };
        text.len() <= room && text.lines().count() <= 2
    }

    /// Puts news in the strip. News of a game goes when the game is left.
    pub fn post(&self, message: StripMessage, seconds: f32, commands: &mut Commands) {
        let mut news = commands.spawn(InStrip(message, seconds));
        news.insert_if(DespawnOnExit(Screen::Play), || self.is_in_play());
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Last,
        keep_drawing.run_if(any_with_component::<Passing>.or_else(any_with_component::<InStrip>)),
    );
    app.add_message::<Notice>().add_systems(
        Update,
        (relay_warnings, show_next, keep_in_strip, slide).chain().in_set(FrameSet::Present),
    );
}

fn relay_warnings(store: Res<Storage>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(store.take_warnings().into_iter().map(Notice::bad));
}

/// Whatever else shows news runs after this, so that the two do not take the same turn.
pub fn show_next(
    mut notices: MessageReader<Notice>,
    mut waiting: Local<VecDeque<Notice>>,
    desk: NewsDesk,
    mut commands: Commands,
    mut sounds: MessageWriter<PlaySound>,
) {
    waiting.extend(notices.read().cloned());
    let Some(notice) = waiting.pop_front_if(|_| desk.is_free()) else { return };
    sounds.write(PlaySound(shell::news(notice.good)));
    let lifetime = notice.reading_time();
    if desk.fits_strip(&notice.text) {
        let (sign, color) = notice.sign();
        let message = StripMessage::new(Topic::News, format!("{sign}  {}", notice.text), color);
        return desk.post(message, lifetime, &mut commands);
    }
    let layout =
        Node { max_width: px(920), padding: UiRect::axes(px(22), px(14)), ..theme::row(16.0) };
    commands.spawn((
        Passing { age: 0.0, lifetime, slide_seconds: 0.25, offstage: Vec2::new(0.0, -100.0) },
        Node { height: Val::Auto, padding: UiRect::vertical(px(24)), ..theme::whole_window() },
        layer::NOTICES,
        children![(theme::panel(layout, 16.0), notice.contents())],
    ));
}

fn keep_in_strip(
    mut shown: Query<(Entity, &mut InStrip)>,
    time: Res<Time>,
    mut hints: ResMut<Hints>,
    mut commands: Commands,
) {
    for (entity, mut news) in &mut shown {
        hints.say(news.0.clone());
        news.1 -= time.delta_secs();
        if news.1 < 0.0 {
            commands.entity(entity).despawn();
        }
    }
}

/// Whatever spawns a [`Passing`] runs before this, so that it is never seen out of place.
pub fn slide(
    mut shown: Query<(Entity, &mut Passing, &mut UiTransform)>,
    time: Res<Time>,
    mut commands: Commands,
) {
    for (entity, mut notice, mut place) in &mut shown {
        notice.age += time.delta_secs();
        let from_ends = notice.age.min(notice.lifetime - notice.age);
        let presence = progress(from_ends, 0.0, notice.slide_seconds);
        let offset = notice.offstage * (1.0 - EaseFunction::CubicOut.sample_clamped(presence));
        place.translation = Val2::percent(offset.x, offset.y);
        if notice.age > notice.lifetime {
            commands.entity(entity).despawn();
        }
    }
}
