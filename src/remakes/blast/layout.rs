//! Where things are on the stage, and their colours.

use bevy::prelude::*;
use flipside_rules::blast::rules::{LANES, Pace};

pub const CYAN: Color = Color::srgb_u8(0x3D, 0xF2, 0xFF);
pub const PINK: Color = Color::srgb_u8(0xFF, 0x5C, 0xC0);
pub const GOLD: Color = Color::srgb_u8(0xFF, 0xD8, 0x4A);
pub const FLAME: Color = Color::srgb_u8(0xFF, 0x7A, 0x2E);
pub const DUSK: Color = Color::srgb_u8(0xA9, 0xB2, 0xEC);
pub const SNOW: Color = Color::srgb_u8(0xF4, 0xF8, 0xFF);

pub const LANE_HEIGHT: f32 = 54.0;
const FIRST_LANE: f32 = -266.0;
pub const SHIP_X: f32 = -380.0;
pub const CARD: Vec2 = Vec2::new(50.0, -22.0);
const PACE_SIZE: Vec2 = Vec2::new(196.0, 96.0);

/// What lies in front of what.
pub mod depth {
    pub const STARS: f32 = 1.0;
    pub const LANES: f32 = 2.0;
    pub const BANDS: f32 = 3.0;
    pub const NEBULA: f32 = 3.8;
    pub const GHOST: f32 = 4.0;
    pub const TRAIL: f32 = 5.0;
    pub const ENEMY: f32 = 7.0;
    pub const BEAM: f32 = 9.0;
    pub const SHIP: f32 = 11.0;
    pub const BURST: f32 = 13.0;
    pub const GAUGES: f32 = 20.0;
    pub const CARD: f32 = 30.0;
}

/// A tinkered game's lanes off the field are all just past its edge.
pub fn lane_y(lane: i32) -> f32 {
    let (lowest, highest) = (*LANES.start() as f32 - 0.3, *LANES.end() as f32 + 0.4);
    FIRST_LANE + LANE_HEIGHT * ((lane as f32).clamp(lowest, highest) - 1.0)
}

/// What says where something is, when its place cannot.
pub fn off_the_field(lane: Option<i32>) -> (String, Color) {
    (
        lane.filter(|lane| !LANES.contains(lane))
            .map_or(String::new(), |lane| format!("LANE {lane}")),
        GOLD,
    )
}

/// Above and below the field, the lane at its edge.
pub fn nearest_lane(y: f32) -> i32 {
    (((y - FIRST_LANE) / LANE_HEIGHT + 1.0).round() as i32).clamp(*LANES.start(), *LANES.end())
}

/// The stick points along a half circle: straight up is the top lane, and sideways the middle.
pub fn lane_pointed_at(tilt: Vec2) -> i32 {
    let height = tilt.y.atan2(tilt.x.abs()) / std::f32::consts::PI + 0.5;
    nearest_lane(lane_y(*LANES.start()).lerp(lane_y(*LANES.end()), height))
}

/// Where a pace's button is, from the middle of the card.
pub fn pace_place(pace: Pace) -> Vec2 {
    Vec2::new((PACE_SIZE.x + 12.0) * (f32::from(pace as u8) - 1.0), -148.0)
}

pub fn pace_under(point: Vec2) -> Option<Pace> {
    let area = |pace| Rect::from_center_size(CARD + pace_place(pace), PACE_SIZE);
    Pace::ALL.into_iter().find(|&pace| area(pace).contains(point))
}
