//! The tag on the remake that says how its game has been rigged, and the gold that a heist frees.

use flipside_core::flip::Face;
use flipside_core::flip::heist::Outcome;
use flipside_shell::prelude::*;

/// In front of anything of a remake's own.
const DEPTH: f32 = 60.0;
const COINS: usize = 90;
const SHOWER_SECONDS: f32 = 3.4;
const GRAVITY: f32 = 900.0;

#[derive(Component)]
struct Tag {
    at: Vec2,
    /// Seconds for which the heist has been seen to be solved.
    since_cracked: f32,
}

#[derive(Component)]
struct Coin(usize);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Play), spawn)
        .add_systems(Update, (hang, shower).chain().in_set(FrameSet::Present));
}

fn spawn(active: Res<ActiveGame>, mut art: Art, mut commands: Commands) {
    let Some(heist) = active.session.attempt().map(|attempt| attempt.heist) else { return };
    let (at, width) = (Vec2::from(heist.trap_at), 76.0 + 10.4 * heist.trap.chars().count() as f32);
    let lock = art.tinted("kit/padlock", Color::WHITE, Vec2::new(35.0, 42.0));
    commands.spawn((
        Tag { at, since_cracked: 0.0 },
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
    let is_solved = active
        .session
        .attempt()
        .is_some_and(|attempt| matches!(attempt.outcome, Outcome::Solved { .. }));
    let seen = time.delta_secs() * f32::from(active.session.leader() == Face::Remake);
    tag.since_cracked =
        if is_solved { (tag.since_cracked + seen).min(SHOWER_SECONDS) } else { 0.0 };
    let fallen = tag.since_cracked;
    place.translation.y = tag.at.y + 160.0 * fallen - GRAVITY * fallen * fallen / 2.0;
    place.rotation = Quat::from_rotation_z(0.03 - 1.3 * fallen);
    visibility
        .set_if_neq(shown_if(fallen == 0.0 || !settings.reduced_motion && fallen < SHOWER_SECONDS));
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
