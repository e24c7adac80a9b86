//! The pieces, which fly to wherever the game says that they belong.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::light::NotShadowCaster;
use cozy_chess::{Color as Army, Piece};

use super::lineup::{self, Post, Spot};
use super::marks::REACH;
use super::set::{self, Decal, Decals, Meshes, Wood};
use super::table::FLIGHT_SECONDS;
use super::{DRAW, Table};
use crate::prelude::*;

const MEN_TO_A_SIDE: usize = 16;
const HOVER: f32 = 0.42;
/// The flat view's pieces lie over every mark.
const TOKEN_LEVEL: u8 = 7;
/// When the mated king starts to topple and when it lies still, in seconds after the move begins.
pub const FALL: [f32; 2] = [FLIGHT_SECONDS + 0.35, FLIGHT_SECONDS + 1.45];
/// How far a mated king falls, in radians: a little past level, since the crown is narrower than the base.
const FALLEN_ANGLE: f32 = 1.68;

#[derive(Component)]
struct Man {
    army: Army,
    post: Option<Post>,
    /// What it looks like, which changes only once it has shrunk out of sight.
    piece: Piece,
    size: f32,
    /// The middle of its base, and which way it faces.
    at: Vec3,
    yaw: f32,
    flight: Option<Hop>,
    /// The seconds for which it has been mated, and the way that it falls.
    mated: f32,
    falls_to: Vec3,
    /// The piece's wood as it is, and as it glows when it is pointed at.
    woods: [Handle<Wood>; 2],
    reflection: Entity,
    contact: Entity,
    /// What stands for it in the flat view, and the art for that as each kind of piece.
    token: Entity,
    token_art: [Handle<Decal>; Piece::NUM],
}

struct Hop {
    from: Vec3,
    /// Negative while it waits to be knocked off its square.
    seconds: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (set::carve, set::refinish, recruit, dispatch, travel, pose, pose_tokens, single_out)
            .chain()
            .in_set(DRAW),
    )
    .add_systems(OnExit(Screen::Play), |mut commands: Commands| {
        commands.remove_resource::<Meshes>()
    });
}

pub(super) fn spawn(mut commands: Commands) {
    commands.init_resource::<Meshes>();
    commands.run_system_cached(recruit);
}

/// Makes the set, and more pieces if a tinkered board has more.
fn recruit(
    table: Res<Table>,
    men: Query<&Man>,
    mut commands: Commands,
    mut decals: Decals,
    mut woods: ResMut<Assets<Wood>>,
) {
    let lacking = Army::ALL.map(|army| {
        let wanted =
            table.board().colors(army).len() as usize + table.captures[!army as usize].len();
        wanted.max(MEN_TO_A_SIDE).saturating_sub(men.iter().filter(|man| man.army == army).count())
    });
    if lacking == [0; 2] {
        return;
    }
    let contact = decals.lay("chess/contact", Color::BLACK.with_alpha(0.8), 3.3, 3);
    for (army, wood) in [(Army::White, Wood::BOXWOOD), (Army::Black, Wood::ROSEWOOD)] {
        let [plain, glowing, mirrored] =
            [wood, wood.glowing(REACH), wood.reflection()].map(|wood| woods.add(wood));
        let flat = |piece| set::flat_art(army, piece);
        let token = decals.lay(flat(Piece::Pawn), Color::WHITE, 1.0, TOKEN_LEVEL);
        let token_art =
            Piece::ALL.map(|piece| decals.material(flat(piece), Color::WHITE, TOKEN_LEVEL));
        let made_of = |wood: &Handle<Wood>| {
            (
                Mesh3d::default(),
                MeshMaterial3d(wood.clone()),
                set::LAYER,
                DespawnOnExit(Screen::Play),
            )
        };
        for _ in 0..lacking[army as usize] {
            let man = Man {
                army,
                post: None,
                piece: Piece::Pawn,
                size: 0.0,
                at: Vec3::ZERO,
                yaw: 0.0,
                flight: None,
                mated: 0.0,
                falls_to: Vec3::X,
                woods: [plain.clone(), glowing.clone()],
                reflection: commands.spawn((made_of(&mirrored), NotShadowCaster)).id(),
                contact: commands.spawn(contact.clone()).id(),
                token: commands.spawn(token.clone()).id(),
                token_art: token_art.clone(),
            };
            commands.spawn((man, made_of(&plain)));
        }
    }
}

/// Knights and bishops show their profiles. The rest are turned so that no two grains match.
fn facing(post: Post) -> f32 {
    let forward = if post.color == Army::White { 1.0 } else { -1.0 };
    let inward = if post.place().x < 0.0 { 1.0 } else { -1.0 };
    match (post.piece, post.spot) {
        (Piece::Knight | Piece::Bishop, _) => vec2(inward, 0.3 * forward).to_angle(),
        (Piece::King, _) | (_, Spot::Taken(_)) => 0.0,
        (_, Spot::On(square)) => TAU * scatter(square.file() as usize, 0),
    }
}

fn dispatch(table: Res<Table>, mut men: Query<&mut Man>, mut known: Local<u64>) {
    let opening = men.iter().all(|man| man.post.is_none());
    if std::mem::replace(&mut *known, table.revision) == table.revision && !opening {
        return;
    }
    for army in Army::ALL {
        let mut side: Vec<_> = men.iter_mut().filter(|man| man.army == army).collect();
        let held: Vec<_> = side.iter().map(|man| man.post).collect();
        let given = lineup::assign(&held, &lineup::posts(&table.diagrams, army));
        for (man, post) in side.iter_mut().zip(given) {
            match (std::mem::replace(&mut man.post, post), post) {
                (None, Some(post)) => {
                    (man.piece, man.size) = (post.piece, f32::from(opening));
                    (man.at, man.yaw, man.flight) = (post.place(), facing(post), None);
                }
                (Some(old), Some(new)) if old.spot != new.spot => {
                    let is_taken = matches!((old.spot, new.spot), (Spot::On(_), Spot::Taken(_)));
                    let seconds = if is_taken { -0.7 * FLIGHT_SECONDS } else { 0.0 };
                    man.flight = Some(Hop { from: man.at, seconds });
                }
                _ => {}
            }
        }
    }
}

fn travel(table: Res<Table>, time: Res<Time>, mut men: Query<&mut Man>) {
    let mated = table.fallen_king();
    for man in &mut men {
        let man = man.into_inner();
        let Some(post) = man.post else {
            ease(&mut man.size, 0.0, 0.2, &time);
            continue;
        };
        let is_on = |square: Option<_>| square.map(Spot::On) == Some(post.spot);
        let mut goal = post.place();
        if is_on(table.lifted) {
            goal = table.carried.unwrap_or(goal) + Vec3::Y * HOVER;
        }
        if let Some(flight) = &mut man.flight {
            flight.seconds += time.delta_secs();
            let along = progress(flight.seconds, 0.0, FLIGHT_SECONDS);
            man.at = arc(flight.from, goal, post.piece, along);
            man.flight.take_if(|_| along == 1.0);
        } else {
            ease_point(&mut man.at, goal, 0.14, &time);
        }
        ease_angle(&mut man.yaw, facing(post), FLIGHT_SECONDS, &time);

        let changing = man.piece != post.piece && man.flight.is_none();
        ease(&mut man.size, f32::from(!changing), if changing { 0.12 } else { 0.3 }, &time);
        if table.is_dark {
            (man.size, man.at, man.flight) = (0.0, goal, None);
        }
        if changing && man.size < 0.1 {
            man.piece = post.piece;
        }

        if let Some(king) = mated
            && is_on(mated)
        {
            if man.mated == 0.0 {
                man.falls_to = lineup::room_to_fall(table.board(), king);
            }
            man.mated = (man.mated + time.delta_secs()).min(FALL[1]);
        } else {
            man.mated = (man.mated - 5.0 * time.delta_secs()).max(0.0);
        }
    }
}

/// Knights, and pieces that cross the edge of the board, go high enough to clear the others.
fn arc(from: Vec3, to: Vec3, piece: Piece, along: f32) -> Vec3 {
    let length = from.xz().distance(to.xz());
    let leaps = piece == Piece::Knight || from.y.min(to.y) < 0.0;
    let height = if leaps { 0.55 * length } else { 0.22 * length }.min(1.7);
    let over = from.lerp(to, EaseFunction::SmoothStep.sample_clamped(along));
    over + Vec3::Y * height * 4.0 * along * (1.0 - along)
}

impl Man {
    fn fallen(&self) -> f32 {
        EaseFunction::BounceOut.sample_clamped(progress(self.mated, FALL[0], FALL[1]))
    }

    fn pose(&self) -> Transform {
        let mut pose = Transform::from_translation(self.at)
            .with_rotation(Quat::from_rotation_y(self.yaw))
            .with_scale(Vec3::splat(self.size.max(f32::EPSILON)));
        let fallen = self.fallen();
        let tip = Quat::from_axis_angle(Vec3::Y.cross(self.falls_to), FALLEN_ANGLE * fallen);
        // It goes over the rim of its base, which skids back as it does.
        pose.rotate_around(self.at + self.falls_to * set::build(self.piece).foot, tip);
        pose.translation -= self.falls_to * 0.4 * fallen;
        pose
    }
}

fn pose(
    table: Res<Table>,
    men: Query<(Entity, &Man)>,
    meshes: Res<Meshes>,
    settings: Res<Settings>,
    mut parts: Query<(&mut Transform, &mut Visibility, &mut Mesh3d)>,
) {
    for (entity, man) in &men {
        let (pose, piece) = (man.pose(), man.piece as usize);
        let over_board = man.at.xz().abs().max_element() < 4.5;
        // A piece is its own mirror image, so half a turn serves to reflect it.
        let [x, y, z, w] = pose.rotation.to_array();
        let reflection = pose
            .with_translation(pose.translation * vec3(1.0, -1.0, 1.0))
            .with_rotation(Quat::from_xyzw(-x, y, -z, w) * Quat::from_rotation_x(PI));
        let ground = if over_board { 0.0 } else { set::TABLE_TOP };
        let touch = man.size * progress(pose.translation.y - ground, 1.2, 0.0);
        let spread = touch * set::build(man.piece).foot;
        let contact = Transform::from_translation(pose.translation.with_y(ground))
            .with_scale(vec3(spread, 1.0, spread));
        for (part, place, shown, mesh) in [
            (entity, pose, true, Some(&meshes.upright[piece])),
            (
                man.reflection,
                reflection,
                over_board && !settings.low_graphics,
                Some(&meshes.reflected[piece]),
            ),
            (man.contact, contact, touch > 0.0, None),
        ] {
            let Ok((mut transform, mut visibility, mut shape)) = parts.get_mut(part) else {
                continue;
            };
            transform.set_if_neq(place);
            visibility.set_if_neq(shown_if(shown && man.size > 0.0 && !table.is_flat));
            if let Some(mesh) = mesh.filter(|&mesh| shape.0 != *mesh) {
                shape.0 = mesh.clone();
            }
        }
    }
}

/// A token keeps upright as the board turns, and swells as it rises.
fn pose_tokens(
    table: Res<Table>,
    men: Query<&Man>,
    mut tokens: Query<(&mut Transform, &mut Visibility, &mut MeshMaterial3d<Decal>)>,
) {
    for man in &men {
        let Ok((mut place, mut visibility, mut art)) = tokens.get_mut(man.token) else { continue };
        visibility.set_if_neq(shown_if(table.is_flat && man.size > 0.0));
        if table.is_flat {
            let size = (man.size * (1.0 + 0.6 * man.at.y.min(HOVER))).max(f32::EPSILON);
            let turn = Quat::from_rotation_y(table.seen_from.yaw - FRAC_PI_2 * man.fallen());
            let scale = vec3(size, 1.0, size);
            place.set_if_neq(Transform { translation: man.at, rotation: turn, scale });
            art.set_if_neq(MeshMaterial3d(man.token_art[man.piece as usize].clone()));
        }
    }
}

/// A piece hides much of the cursor under it, so it glows too.
fn single_out(table: Res<Table>, mut men: Query<(&Man, &mut MeshMaterial3d<Wood>)>) {
    let can_lift = table.awaits_a_person() && !table.moves_from(table.cursor).is_empty();
    let chosen = table.lifted.or(can_lift.then_some(table.cursor)).map(Spot::On);
    for (man, mut wood) in &mut men {
        let glows = man.post.is_some_and(|post| Some(post.spot) == chosen);
        wood.set_if_neq(MeshMaterial3d(man.woods[usize::from(glows)].clone()));
    }
}
