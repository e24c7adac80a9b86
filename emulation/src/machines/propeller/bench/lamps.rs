//! A lamp for each pin, with the bench's remarks below them.

use super::canvas::{CELL_HEIGHT, CELL_WIDTH, Canvas};
use crate::machines::Picture;

const ACROSS: usize = 16;
const PITCH: usize = 30;
const RADIUS: f32 = 9.0;
const BAND: usize = PITCH + CELL_HEIGHT;
const MARGIN: usize = 6;
const COLUMNS: usize = (ACROSS * PITCH - 2 * MARGIN) / CELL_WIDTH;
const GROUND: u32 = 0x14181C;
const INK: u32 = 0xC8CCD0;
const FAINT: u32 = 0x505860;
const GAMMA: f32 = 1.0 / 2.2;

/// Each of `duties` is the share of the time for which a pin is high, if it has a lamp.
pub(super) fn draw(duties: &[Option<f32>; 32], remarks: &[String]) -> Picture {
    let rows: Vec<_> =
        remarks.iter().flat_map(|remark| remark.as_bytes().chunks(COLUMNS)).collect();
    let height = 2 * BAND + rows.len() * CELL_HEIGHT + MARGIN;
    let mut canvas = Canvas::new(ACROSS * PITCH, height, GROUND);
    for (pin, duty) in duties.iter().enumerate() {
        let (left, top) = (pin % ACROSS * PITCH, pin / ACROSS * BAND);
        let light = duty.map(|duty| duty.clamp(0.0, 1.0).powf(GAMMA));
        let lit = light.map(|light| {
            let level = |dark: f32, bright: f32| (dark + (bright - dark) * light) as u8;
            u32::from_be_bytes([0, level(56.0, 255.0), level(14.0, 70.0), level(12.0, 40.0)])
        });
        for (x, y) in (0..PITCH).flat_map(|y| (0..PITCH).map(move |x| (x, y))) {
            let from_middle = |at: usize| at as f32 + 0.5 - PITCH as f32 / 2.0;
            let (across, down) = (from_middle(x), from_middle(y));
            let radius = if lit.is_some() { RADIUS } else { 2.0 };
            if across * across + down * down < radius * radius {
                canvas.plot(left + x, top + y, lit.unwrap_or(FAINT));
            }
        }
        let name = format!("P{pin}");
        let (left, ink) =
            (left + (PITCH - name.len() * CELL_WIDTH) / 2, lit.map_or(FAINT, |_| INK));
        canvas.write(left, top + PITCH - 4, name.as_bytes(), ink);
    }
    for (y, row) in rows.iter().enumerate() {
        canvas.write(MARGIN, 2 * BAND + y * CELL_HEIGHT, row, INK);
    }
    canvas.0
}
