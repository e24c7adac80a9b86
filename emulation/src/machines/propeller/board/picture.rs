//! Draws the display. Each segment's light is worked out once, so a frame only adds them up.

use std::ops::Range;
use std::sync::LazyLock;

use super::Duties;
use crate::machines::Picture;

const WIDTH: usize = 320;
const HEIGHT: usize = 220;

// Lengths are in pixels. A digit's own coordinates start from its middle, before it is slanted.
const MIDDLES: [(f32, f32); 2] = [(83.0, 110.0), (227.0, 110.0)];
const SLANT: f32 = 0.14;
const HALF_WIDTH: f32 = 37.0;
const HALF_HEIGHT: f32 = 72.0;
const HALF_THICKNESS: f32 = 9.0;
/// Between a segment's tip and the corner that it points at.
const GAP: f32 = 2.4;
const DOT: (f32, f32) = (66.0, 72.0);
const DOT_RADIUS: f32 = 9.0;
const BEVEL: f32 = 5.0;
const GLOW_REACH: f32 = 34.0;

/// Steps of light in a fully lit segment. Neighbours' glow can add to it.
const FULL: f32 = 1024.0;
const SHADES: usize = 2048;
/// Pixels that are shaded together, or skipped if no light reaches them. It divides the width.
const RUN: usize = 8;
/// The eye's response, which makes a tenth of the duty look a third as bright.
const GAMMA: f32 = 1.0 / 2.2;

/// How far a point of the picture is outside a segment, or inside it if negative.
fn distance(digit: usize, segment: usize, x: usize, y: usize) -> f32 {
    let y = y as f32 + 0.5 - MIDDLES[digit].1;
    let x = x as f32 + 0.5 - MIDDLES[digit].0 + y * SLANT;
    let bar = |along: f32, across: f32, half_length: f32| {
        let side = across.abs() - HALF_THICKNESS;
        let tip =
            (along.abs() + across.abs() - half_length + GAP) * std::f32::consts::FRAC_1_SQRT_2;
        // Beyond the tip, measuring from the point itself keeps the glow round.
        let beyond = along.abs() - half_length + GAP;
        if beyond > across.abs() { beyond.hypot(across) } else { side.max(tip) }
    };
    let level = |row: f32| bar(x, y - row * HALF_HEIGHT, HALF_WIDTH);
    let upright = |column: f32, row: f32| {
        bar(y - row * HALF_HEIGHT / 2.0, x - column * HALF_WIDTH, HALF_HEIGHT / 2.0)
    };
    match segment {
        0 => level(-1.0),
        1 => upright(1.0, -1.0),
        2 => upright(1.0, 1.0),
        3 => level(1.0),
        4 => upright(-1.0, 1.0),
        5 => upright(-1.0, -1.0),
        6 => level(0.0),
        _ => (x - DOT.0 - (y - DOT.1) * SLANT).hypot(y - DOT.1) - DOT_RADIUS,
    }
}

fn coverage(distance: f32) -> f32 {
    (0.5 - distance).clamp(0.0, 1.0)
}

/// From 0 at a segment's edge to 1 on its flat top.
fn height(distance: f32) -> f32 {
    let rise = (-distance / BEVEL).clamp(0.0, 1.0);
    rise * (2.0 - rise)
}

fn light(distance: f32) -> f32 {
    if distance >= GLOW_REACH {
        return 0.0;
    }
    let outside = distance.max(0.0);
    let halo = 0.13 * (1.0 - outside / GLOW_REACH).powi(3) + 0.12 * (-outside / 2.5).exp();
    halo + coverage(distance) * (0.42 + 0.33 * height(distance))
}

/// The light that one segment casts, as a run of pixels for each row that it reaches.
type Lamp = Vec<(Range<usize>, Vec<u16>)>;

fn lamp(digit: usize, segment: usize) -> Lamp {
    let row = |y: usize| {
        let cast = |x: usize| (light(distance(digit, segment, x, y)) * FULL) as u16;
        let all: Vec<_> = (0..WIDTH).map(cast).collect();
        let first = all.iter().position(|&light| light > 0)?;
        let end = all.iter().rposition(|&light| light > 0)? + 1;
        Some((y * WIDTH + first..y * WIDTH + end, all[first..end].to_vec()))
    };
    (0..HEIGHT).filter_map(row).collect()
}

struct Artwork {
    unlit: Picture,
    lamps: Vec<Lamp>,
    /// Red that warms towards orange as it saturates, as a camera sees an LED.
    shades: [[u8; 4]; SHADES],
}

fn unlit_colour(x: usize, y: usize) -> u32 {
    let digit = usize::from(x >= WIDTH / 2);
    let nearest = |y| (0..8).map(|segment| distance(digit, segment, x, y)).fold(f32::MAX, f32::min);
    let here = nearest(y);
    // The room's light comes from above, and catches the upper bevels.
    let sheen = if coverage(here) > 0.0 { height(nearest(y + 1)) - height(here) } else { 0.0 };
    let segment = coverage(here) * (0.7 + 0.3 * height(here) + 0.9 * sheen);
    let (across, down) = (x as f32 / WIDTH as f32 - 0.5, y as f32 / HEIGHT as f32 - 0.35);
    let face = 1.0 - 0.9 * (across * across + down * down);
    let channels = [(21.0, 21.0), (5.0, 9.0), (7.0, 9.0)];
    channels.iter().fold(0, |rgb, (dark, pale)| rgb << 8 | (dark * face + pale * segment) as u32)
}

static ARTWORK: LazyLock<Artwork> = LazyLock::new(|| {
    let shade = |step: usize| {
        let light = step as f32 / FULL;
        let heat = (light - 0.6).clamp(0.0, 0.75);
        [240.0 * light, 14.0 * light + 110.0 * heat, 10.0 * light + 55.0 * heat, 0.0]
            .map(|v| v as u8)
    };
    Artwork {
        unlit: Picture::from_fn(WIDTH as u32, HEIGHT as u32, unlit_colour),
        lamps: (0..16).map(|index| lamp(index / 8, index % 8)).collect(),
        shades: std::array::from_fn(shade),
    }
});

pub(super) fn draw(duties: &Duties) -> Picture {
    let artwork = &*ARTWORK;
    let mut lights = vec![0_u16; WIDTH * HEIGHT];
    for (lamp, duty) in artwork.lamps.iter().zip(duties.as_flattened()) {
        let brightness = u32::from((duty.powf(GAMMA) * f32::from(u16::MAX)) as u16);
        if brightness == 0 {
            continue;
        }
        for (pixels, cast) in lamp {
            for (light, &cast) in lights[pixels.clone()].iter_mut().zip(cast) {
                *light = light.saturating_add(((u32::from(cast) * brightness) >> 16) as u16);
            }
        }
    }
    let mut pixels = artwork.unlit.pixels.clone();
    let runs = pixels.as_chunks_mut::<RUN>().0.iter_mut().zip(lights.as_chunks::<RUN>().0);
    for (pixels, lights) in runs.filter(|(_, lights)| **lights != [0; RUN]) {
        let shades = lights.map(|light| artwork.shades[usize::from(light).min(SHADES - 1)]);
        let channels = pixels.as_flattened_mut().iter_mut().zip(shades.as_flattened());
        channels.for_each(|(channel, &shade)| *channel = channel.saturating_add(shade));
    }
    Picture { pixels, ..artwork.unlit }
}
