//! The font's waveforms, circuit symbols and bevels, drawn from a list of strokes.

use super::font::{Large, Point, stroke};

/// As wide as a junction's arms.
const PEN: f32 = 1.0;

/// The symbol with this code, if there is one.
pub(super) fn symbol(code: u8) -> Option<Large> {
    let mut lines = include_str!("../../../firmware/propeller/symbols.txt").lines();
    let name = format!("${code:02X} ");
    let (_, strokes) = lines.find(|line| line.starts_with(&name))?.split_once('|')?;
    let mut rows = [0; _];
    for text in strokes.split(';') {
        let points: Vec<_> = text.split_whitespace().filter_map(point).collect();
        for (&from, &to) in points.iter().zip(&points[1..]) {
            if text.trim_start().starts_with("box") {
                let across = (1_u32 << to.0 as u32) - (1 << from.0 as u32);
                rows[from.1 as usize..to.1 as usize]
                    .iter_mut()
                    .for_each(|row| *row |= across as u16);
            } else {
                stroke(&mut rows, from, to, PEN);
            }
        }
    }
    Some(rows)
}

fn point(text: &str) -> Option<Point> {
    let (x, y) = text.split_once(',')?;
    Some((x.parse().ok()?, y.parse().ok()?))
}
