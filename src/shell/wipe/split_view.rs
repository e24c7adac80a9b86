//! The split view: the wipe held half-way, with each face moved so that its middle shows.

use bevy::prelude::*;
use flipside_core::flip::Face;

use super::WIPE_SECONDS;
use crate::active_game::ActiveGame;
use crate::audio::{PlaySound, shell};
use crate::controls::Action;
use crate::frame::FrameSet;
use crate::input::Press;
use crate::settings::Settings;
use crate::states::{Overlay, Screen};
use crate::ui::theme::{self, Type};
use crate::ui::{Hints, Split, ease};
use crate::viewport::{STAGE, Viewport};

/// Where the middle of the machine's main picture goes.
const MACHINE_CENTRE: Vec2 = Vec2::new(336.0, 28.0);
/// Nearer upright than the wipe's, so that it cuts less off either face.
const LEAN: f32 = 0.11;

#[derive(Resource, Default)]
pub struct SplitView {
    /// While it is held, the face that led when it began.
    leader: Option<Face>,
    /// How far the faces have moved aside, from 0 to 1.
    spread: f32,
    /// The middle of the remake's action, on its stage.
    middle: f32,
    /// The machine's main picture, on its stage.
    pub subject: Rect,
}

impl SplitView {
    /// The widest that a machine's picture can be and still fit its half, in stage units.
    pub const WIDEST: f32 = 560.0;

    pub fn is_held(&self) -> bool {
        self.leader.is_some()
    }

    pub(super) fn lean(&self) -> f32 {
        Split::LEAN.lerp(LEAN, self.spread)
    }

    /// How far right the remake is moved, in whole physical pixels, which keep the picture sharp.
    pub(super) fn remake_shift(&self, viewport: &Viewport) -> f32 {
        (-self.spread * (STAGE.x / 4.0 + self.middle) * viewport.scale()).round()
    }

    pub(super) fn machine_camera(&self, viewport: &Viewport) -> Transform {
        let reach = (self.subject.width() / Self::WIDEST).max(1.0);
        let centre = (self.subject.center() - MACHINE_CENTRE * reach) * self.spread;
        let centre = (centre * viewport.scale()).round() / viewport.scale();
        let reach = 1.0.lerp(reach, self.spread);
        Transform::from_translation(centre.extend(0.0)).with_scale(Vec3::new(reach, reach, 1.0))
    }

    /// The point of the leader's stage that is drawn at this pixel of the window.
    pub(super) fn on_leaders_stage(&self, pixel: Vec2, viewport: &Viewport) -> Vec2 {
        match self.leader {
            None => viewport.to_stage(pixel),
            Some(Face::Remake) => viewport.to_stage(pixel - Vec2::X * self.remake_shift(viewport)),
            Some(Face::Machine) => {
                (self.machine_camera(viewport) * viewport.to_stage(pixel).extend(0.0)).xy()
            }
        }
    }

    pub(super) fn shows_leader_at(&self, pixel: Vec2, viewport: &Viewport) -> bool {
        let across = (pixel - viewport.size.as_vec2() / 2.0).dot(Vec2::from_angle(LEAN));
        self.leader.is_none_or(|leader| (across < 0.0) == (leader == Face::Remake))
    }
}

/// The tags that say which face leads.
#[derive(Component)]
struct Tags;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SplitView>()
        .add_systems(OnExit(Screen::Play), |mut view: ResMut<SplitView>| {
            (view.leader, view.spread) = (None, 0.0);
        })
        .add_systems(
            Update,
            (
                control.before(FrameSet::Control).run_if(in_state(Overlay::None)),
                follow.in_set(FrameSet::Observe),
            )
                .run_if(in_state(Screen::Play)),
        );
}

fn control(
    mut press: ResMut<Press>,
    mut view: ResMut<SplitView>,
    active: Res<ActiveGame>,
    mut commands: Commands,
    mut sounds: MessageWriter<PlaySound>,
) {
    if press.is(Action::Split) {
        *press = Press::default();
        view.leader = (!view.is_held()).then(|| active.session.leader());
        view.middle = active.entry.middle;
        if let Some(leader) = view.leader {
            commands.spawn(tags(leader, active.entry.accent));
        }
        sounds.write(PlaySound(&shell::FLIP));
    }
}

fn follow(
    mut view: ResMut<SplitView>,
    active: Res<ActiveGame>,
    overlay: Res<State<Overlay>>,
    settings: Res<Settings>,
    time: Res<Time>,
    tags: Query<Entity, With<Tags>>,
    mut hints: ResMut<Hints>,
    mut commands: Commands,
) {
    view.leader.take_if(|leader| *leader != active.session.leader());
    let goal = f32::from(view.is_held());
    if settings.reduced_motion {
        view.spread = goal;
    }
    ease(&mut view.spread, goal, WIPE_SECONDS, &time);
    if !view.is_held() {
        for entity in &tags {
            commands.entity(entity).despawn();
        }
    }
    if *overlay == Overlay::None {
        hints.offer(&[Action::Split], if view.is_held() { "Join" } else { "Split" });
    }
}

fn tags(leader: Face, accent: Color) -> impl Bundle {
    let tag = |face: Face, name: &str| {
        let (text, ink, ground) = if face == leader {
            (format!("▶  The {name} leads"), theme::PANEL_BOTTOM, accent)
        } else {
            (format!("The {name} follows"), theme::FAINT, theme::PANEL_BOTTOM)
        };
        let pill = Node {
            border_radius: BorderRadius::MAX,
            justify_content: JustifyContent::Center,
            align_items: AlignItems::Center,
            ..theme::fixed(Vec2::new(270.0, 32.0))
        };
        (pill, BackgroundColor(ground), children![Type::Label.node(text, ink)])
    };
    let layout = Node {
        position_type: PositionType::Absolute,
        bottom: px(theme::STRIP + 1.0),
        width: percent(100),
        padding: UiRect::right(px(60)),
        justify_content: JustifyContent::Center,
        ..theme::row(44.0)
    };
    let both = children![tag(Face::Remake, "remake"), tag(Face::Machine, "machine")];
    (Tags, layout, DespawnOnExit(Screen::Play), both)
}
