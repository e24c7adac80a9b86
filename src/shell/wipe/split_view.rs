//! The split view: the wipe held half-way, with the whole remake drawn small beside the machine.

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
const LEAN: f32 = 0.06;
/// The remake's stage, less what the strip covers.
const SEEN: Rect = Rect {
    min: Vec2::new(-STAGE.x / 2.0, theme::STRIP - STAGE.y / 2.0),
    max: Vec2::new(STAGE.x / 2.0, STAGE.y / 2.0),
};
/// The room that the remake leaves between itself and the seam, and the window's edge.
const MARGINS: [f32; 2] = [20.0, 8.0];

#[derive(Resource, Default)]
pub struct SplitView {
    /// Whether it is to open in the next frame of play, with no press.
    pub is_asked_for: bool,
    /// While it is held, the face that led when it began.
    leader: Option<Face>,
    /// How far the faces have moved aside, from 0 to 1.
    spread: f32,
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

    /// How much the remake has shrunk, and where on the stage its centre has gone.
    fn remake_pose(&self, viewport: &Viewport) -> (f32, Vec2) {
        let half = viewport.to_stage(viewport.size.as_vec2()).x;
        let scale = ((half - MARGINS[0] - MARGINS[1]) / SEEN.width()).min(1.0);
        let offset = Vec2::new(-MARGINS[0] - scale * SEEN.max.x, (1.0 - scale) * SEEN.center().y);
        (1.0.lerp(scale, self.spread), offset * self.spread)
    }

    /// Where the remake's picture lies, and the part of that which shows, in fractions of the window.
    pub(super) fn remake_place(&self, viewport: &Viewport) -> (Rect, Rect) {
        let (scale, offset) = self.remake_pose(viewport);
        let window = viewport.to_stage(viewport.size.as_vec2()) * 2.0;
        let place = Rect::from_center_size(0.5 + offset / window, Vec2::splat(scale));
        // Its frame closes in from outside the window.
        let corner = |seen: Vec2| {
            let outside = seen.signum() * window.abs() * 0.55;
            0.5 + (outside.lerp(seen, self.spread) * scale + offset) / window
        };
        (place, Rect::from_corners(corner(SEEN.min), corner(SEEN.max)))
    }

    pub(super) fn spread(&self) -> f32 {
        self.spread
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
            Some(Face::Remake) => {
                let (scale, offset) = self.remake_pose(viewport);
                (viewport.to_stage(pixel) - offset) / scale
            }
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
    let opens = std::mem::take(&mut view.is_asked_for) && !view.is_held();
    if opens || press.is(Action::Split) {
        *press = Press::default();
        view.leader = (!view.is_held()).then(|| active.session.leader());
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
        if view.is_held() {
            hints.favour(&[Action::Split]);
        }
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
        bottom: px(theme::STRIP + 10.0),
        width: percent(100),
        padding: UiRect::right(px(34)),
        justify_content: JustifyContent::Center,
        ..theme::row(44.0)
    };
    let both = children![tag(Face::Remake, "remake"), tag(Face::Machine, "machine")];
    (Tags, layout, DespawnOnExit(Screen::Play), both)
}

#[test]
fn the_whole_remake_lies_in_the_left_half_of_any_window() {
    let view = SplitView { leader: Some(Face::Remake), spread: 1.0, ..default() };
    for size in [[960, 540], [1280, 800], [2560, 1080], [3840, 2160]] {
        let viewport = Viewport { size: size.into() };
        let (_, frame) = view.remake_place(&viewport);
        assert!(frame.min.cmpgt(Vec2::ZERO).all() && frame.max.x < 0.5, "{frame:?}");
        let corners = [frame.min, frame.max].map(|corner| corner * viewport.size.as_vec2());
        assert!(corners.iter().all(|&pixel| view.shows_leader_at(pixel, &viewport)));
        let [first, last] = corners.map(|pixel| view.on_leaders_stage(pixel, &viewport));
        let seen = Rect::from_corners(first, last);
        assert!(seen.min.abs_diff_eq(SEEN.min, 0.1) && seen.max.abs_diff_eq(SEEN.max, 0.1));
    }
}
