//! A hit: the beam, the burst, and the words that rise from it. All follow from its age.

use std::f32::consts::TAU;

use flipside_rules::blast::style::HIT_POINTS;

use super::layout::{CYAN, DUSK, FLAME, GOLD, PINK, SHIP_X, SNOW, depth};
use super::scene::Moment;
use super::sky::Field;
use super::{DRAW, Scene};
use crate::prelude::*;

const SPARKS: usize = 48;
const BEAM_SECONDS: f32 = 0.26;
const BURST_SECONDS: f32 = 0.6;
const WORD_SECONDS: f32 = 0.7;
const NOSE_X: f32 = SHIP_X + 34.0;

#[derive(Clone, Copy)]
enum Effect {
    Beam,
    Muzzle,
    Flash,
    Shockwave,
    LockRing,
    Spark(usize),
}

/// Words that rise from a moment.
#[derive(Component)]
struct Callout {
    read: fn(&Scene) -> (Moment, String),
    offset: Vec2,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, call_out.in_set(DRAW));
}

pub(super) fn spawn(mut commands: Commands, mut art: Art, field: Single<Entity, With<Field>>) {
    let placed = |depth| (at_depth(depth), ChildOf(*field));
    let mut add = |effect, name, depth| {
        let animation = animated(move |scene, sprite| burst(effect, scene, sprite));
        commands.spawn((animation, art.sprite(name), placed(depth)));
    };
    add(Effect::Beam, "blast/beam", depth::BEAM);
    add(Effect::Muzzle, "shell/glow", depth::BURST - 0.4);
    add(Effect::Flash, "shell/glow", depth::BURST - 0.3);
    add(Effect::Shockwave, "blast/ring", depth::BURST - 0.2);
    add(Effect::LockRing, "blast/ring", depth::BURST - 0.1);
    for index in 0..SPARKS {
        add(Effect::Spark(index), "blast/spark", depth::BURST + index as f32 / SPARKS as f32);
    }
    let mut say = |style: Type, color, x, read: fn(&Scene) -> (Moment, String)| {
        let callout = Callout { read, offset: Vec2::new(x, 0.0) };
        commands.spawn((callout, style.sprite("", color), placed(depth::BURST + 2.0)));
    };
    say(Type::Heading, SNOW, 160.0, |scene| {
        (if scene.is_wave { Moment::PAST } else { scene.hit }, format!("+{HIT_POINTS}"))
    });
    say(Type::Heading, GOLD, 160.0, |scene| {
        let moment = if scene.game.style.chain > 0 { scene.lock } else { Moment::PAST };
        if scene.is_wave {
            return (scene.lock, "✓ CLEAN".to_owned());
        }
        (moment, format!("LOCK +{}", scene.game.style.lock_points()))
    });
    say(Type::Label, PINK, 0.0, |scene| (scene.escape, "ESCAPED".to_owned()));
    say(Type::Label, DUSK, 160.0, |scene| {
        (scene.overshoot, if scene.is_wave { "× GRAZE" } else { "OVERSHOT" }.to_owned())
    });
}

fn burst(effect: Effect, scene: &Scene, drawn: &mut AnimatedSprite) {
    let (Scene { hit, lock, .. }, settings) = (scene, drawn.settings);
    let (beam, glow) = (hit.fade(BEAM_SECONDS), hit.fade(BURST_SECONDS));
    // With reduced motion a burst fades where it would have spread to.
    let spread = 1.0 - settings.motion() * glow.powi(3);
    let glare: f32 = if settings.no_flashing { 0.2 } else { 1.0 };
    let nose = hit.at.with_x(NOSE_X);
    let (at, size, color) = match effect {
        Effect::Beam => {
            let size = Vec2::new(hit.at.x - NOSE_X, 84.0 * beam * glare.max(0.3));
            (nose.midpoint(hit.at), size, Color::WHITE.with_alpha(glare.max(0.5) * beam.sqrt()))
        }
        Effect::Muzzle => {
            (nose, Vec2::splat(190.0 * beam), CYAN.mix(&SNOW, beam).with_alpha(glare))
        }
        Effect::Flash => {
            let tint = FLAME.mix(&SNOW, beam * beam).with_alpha(glare * glow * glow);
            (hit.at, Vec2::splat(300.0 + 260.0 * spread), tint)
        }
        Effect::Shockwave => {
            (hit.at, Vec2::splat(60.0 + 260.0 * spread), PINK.with_alpha(glare * glow * glow))
        }
        Effect::LockRing => {
            let closing = lock.fade(0.3);
            (lock.at, Vec2::splat(90.0 + 110.0 * closing * closing), GOLD.with_alpha(closing))
        }
        Effect::Spark(index) => {
            let angle = TAU * scatter(index, 0);
            let reach = 50.0 + 210.0 * scatter(index * index, 1);
            let is_drawn = index < settings.particles(SPARKS);
            drawn.place.rotation = Quat::from_rotation_z(angle);
            let tint = [GOLD, PINK, SNOW, FLAME][index % 4];
            (
                hit.at + Vec2::from_angle(angle) * reach * spread,
                Vec2::new(8.0 + 0.3 * reach * glow * glow, 4.0 + 5.0 * glow),
                tint.with_alpha(if is_drawn { glow.sqrt() } else { 0.0 }),
            )
        }
    };
    drawn.move_to(at);
    let brightness = match effect {
        Effect::Beam | Effect::Spark(_) => 4.0,
        Effect::Shockwave | Effect::LockRing => 3.0,
        Effect::Flash => 1.6,
        Effect::Muzzle => 1.0,
    };
    (drawn.sprite.custom_size, drawn.sprite.color) =
        (Some(size), settings.flaring(color, brightness));
    drawn.show_if(color.alpha() > 0.0);
}

fn call_out(
    scene: Res<Scene>,
    mut callouts: Query<(&Callout, &mut Transform, &mut Text2d, &mut TextColor)>,
) {
    for (callout, mut place, mut text, mut color) in &mut callouts {
        let (moment, words) = (callout.read)(&scene);
        let fresh = moment.fade(WORD_SECONDS);
        let rise = Vec2::Y * (40.0 - 22.0 * fresh * fresh);
        theme::rewrite(&mut text, &words);
        color.0.set_alpha((2.5 * fresh).min(1.0));
        place.translation = (moment.at + callout.offset + rise).extend(place.translation.z);
    }
}
