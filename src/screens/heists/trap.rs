//! The tag on the remake that says how its game has been rigged, and the gold that a heist frees.

use flipside_core::flip::Face;
use flipside_core::flip::heist::{Attempt, Outcome};
use flipside_shell::prelude::*;

/// In front of anything of a remake's own.
const DEPTH: f32 = 60.0;
const COINS: usize = 90;
const SHOWER_SECONDS: f32 = 3.4;
/// How far from the middle of the stage the loot can be and still show whole.
const LOOT_REACH: Vec2 = Vec2::new(540.0, 220.0);
const GRAVITY: f32 = 900.0;

#[derive(Component)]
struct Tag {
    at: Vec2,
    /// Seconds for which the heist has been seen to be solved.
    since_cracked: f32,
    /// How much of it shows. Once the machine has been changed, it may no longer be true.
    presence: f32,
}

#[derive(Component)]
struct Coin(usize);

#[derive(Component)]
struct Loot;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Play), spawn)
        .add_systems(Update, (hang, shower, raise_loot).chain().in_set(FrameSet::Present));
}

fn spawn(active: Res<ActiveGame>, mut art: Art, mut commands: Commands) {
    let Some(heist) = active.session.attempt().map(|attempt| attempt.heist) else { return };
    let (at, width) = (Vec2::from(heist.trap_at), 76.0 + 10.4 * heist.trap.chars().count() as f32);
    let lock = art.tinted("kit/padlock", Color::WHITE, Vec2::new(35.0, 42.0));
    commands.spawn((
        Tag { at, since_cracked: 0.0, presence: 1.0 },
        art.tinted("heists/tape", Color::WHITE, Vec2::new(width, 48.0)),
        staged(at, DEPTH),
        children![
            (lock, Transform::from_xyz(30.0 - width / 2.0, 5.0, 0.1)),
            (
                Type::Label.sprite(heist.trap, theme::PANEL_BOTTOM),
                Transform::from_xyz(19.0, 2.0, 0.1)
            ),
        ],
    ));
    let halo = (
        art.glow(theme::AMBER.with_alpha(0.8), Vec2::splat(420.0)),
        Transform::from_xyz(0.0, 0.0, -0.1),
    );
    commands.spawn((Loot, art.sprite(active.entry.loot), staged(at, DEPTH + 3.0), children![halo]));
    for index in 0..COINS {
        commands.spawn((Coin(index), art.sprite("guess/coin"), staged(at, DEPTH + 1.0)));
    }
}

/// Once the heist is solved, the tag tears loose and falls.
fn hang(
    tag: Single<(&mut Tag, &mut Transform, &mut Visibility)>,
    active: Res<ActiveGame>,
    settings: Res<Settings>,
    time: Res<Time>,
) {
    let (mut tag, mut place, mut visibility) = tag.into_inner();
    let Some(Attempt { outcome, edits, .. }) = active.session.attempt() else { return };
    let is_solved = matches!(outcome, Outcome::Solved { .. });
    ease(&mut tag.presence, f32::from(edits == 0 && outcome != Outcome::Failed), 0.3, &time);
    place.scale.y = tag.presence;
    let seen = time.delta_secs() * f32::from(active.session.leader() == Face::Remake);
    tag.since_cracked =
        if is_solved { (tag.since_cracked + seen).min(SHOWER_SECONDS) } else { 0.0 };
    let fallen = tag.since_cracked;
    place.translation.y = tag.at.y + 160.0 * fallen - GRAVITY * fallen * fallen / 2.0;
    place.rotation = Quat::from_rotation_z(0.03 - 1.3 * fallen);
    visibility
        .set_if_neq(shown_if(fallen == 0.0 || !settings.reduced_motion && fallen < SHOWER_SECONDS));
}

/// The loot rises to where the tag was, stays a moment, and is carried off to the foot of the screen.
fn raise_loot(
    tag: Single<&Tag>,
    settings: Res<Settings>,
    mut loot: Single<&mut Transform, With<Loot>>,
) {
    let along = |curve: EaseFunction, start, end| {
        curve.sample_clamped(progress(tag.since_cracked, start, end))
    };
    let (risen, taken) =
        (along(EaseFunction::BackOut, 0.7, 1.1), along(EaseFunction::CubicIn, 2.2, 2.6));
    let shown_at = tag.at.clamp(-LOOT_REACH, LOOT_REACH);
    loot.translation =
        shown_at.lerp(Vec2::new(-440.0, -240.0), settings.motion() * taken).extend(DEPTH + 3.0);
    loot.scale = Vec2::splat(risen * (1.0 - taken)).extend(1.0);
}

fn shower(
    tag: Single<&Tag>,
    settings: Res<Settings>,
    mut coins: Query<(&Coin, &mut Transform, &mut Visibility)>,
) {
    let thrown = if settings.reduced_motion { 0 } else { settings.particles(COINS) };
    for (&Coin(index), mut place, mut visibility) in &mut coins {
        let flight = tag.since_cracked - 1.3 * scatter(index, 0);
        let is_flying = index < thrown && flight > 0.0 && tag.since_cracked < SHOWER_SECONDS;
        visibility.set_if_neq(shown_if(is_flying));
        if is_flying {
            let launch = Vec2::new(
                1100.0 * scatter(index, 1) - 550.0 - 0.6 * tag.at.x,
                120.0 + 380.0 * scatter(index, 2),
            );
            let at = tag.at + launch * flight - Vec2::Y * GRAVITY * flight * flight / 2.0;
            let (size, spin) = (
                0.4 + 0.5 * scatter(index, 3),
                (flight * (6.0 + 8.0 * scatter(index, 3))).cos().abs().max(0.15),
            );
            *place = Transform::from_translation(at.extend(DEPTH + 1.0 + scatter(index, 3)))
                .with_rotation(Quat::from_rotation_z(index as f32 + flight))
                .with_scale(Vec3::new(size * spin, size, 1.0));
        }
    }
}
