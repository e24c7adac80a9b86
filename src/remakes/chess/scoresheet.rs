//! The words around the board: whose turn it is, the players, their captures, the moves, the result.

use cozy_chess::{Color as Army, Piece};

use super::controls::Intent;
use super::view::AIM;
use super::words::{self, Score};
use super::{ENTRY, Table, finale, review, set};
use crate::prelude::*;

pub const PANEL: Vec2 = vec2(492.0, 28.0);
pub const AREA: Rect =
    Rect { min: vec2(PANEL.x - 138.0, -292.0), max: vec2(PANEL.x + 138.0, 348.0) };
const BUTTONS: [(Intent, &str, Vec2); 3] = [
    (Intent::Undo, "Undo", vec2(-85.0, -281.0)),
    (Intent::Hint, "Hint", vec2(0.0, -281.0)),
    (Intent::Menu, "Menu", vec2(85.0, -281.0)),
];
const BUTTON_SIZE: Vec2 = vec2(82.0, 50.0);
const LINES: usize = 9;
/// The middle of the first line of moves, and the pitch of the lines.
const FIRST_LINE_Y: f32 = 60.0;
const LINE_PITCH: f32 = 28.0;
/// Where White's moves and Black's begin, and the size of a move's cell.
const COLUMNS: [f32; 2] = [-66.0, 28.0];
const CELL: Vec2 = vec2(94.0, LINE_PITCH);
const MOST_CAPTURES: usize = 15;
const ICON: Vec2 = vec2(22.0, 42.0);
const RESULT_Y: f32 = 311.0;

pub fn button_at(point: Vec2) -> Option<Intent> {
    let is_hit = |centre| Rect::from_center_size(PANEL + centre, BUTTON_SIZE).contains(point);
    BUTTONS.into_iter().find(|&(.., centre)| is_hit(centre)).map(|(intent, ..)| intent)
}

/// The middle of a move's cell, by its line among those on show.
fn cell_centre(line: usize, column: usize) -> Vec2 {
    vec2(COLUMNS[column - 1] - 6.0 + CELL.x / 2.0, FIRST_LINE_Y - LINE_PITCH * line as f32)
}

/// The plies before the move that is written at a point.
pub fn ply_at(table: &Table, point: Vec2) -> Option<usize> {
    let mut cells = (0..LINES).flat_map(|line| [(line, 1), (line, 2)]);
    let (line, column) = cells.find(|&(line, column)| {
        Rect::from_center_size(PANEL + cell_centre(line, column), CELL).contains(point)
    })?;
    Score(table).ply(Score(table).first_line(LINES) + line, column)
}

/// The art is boxwood. Rosewood would be lost on the panel, so Black's is a middling brown.
pub fn tint(army: Army) -> Color {
    if army == Army::White { Color::WHITE } else { Color::srgb(0.6, 0.4, 0.36) }
}

fn card_y(army: Army) -> f32 {
    if army == Army::Black { 214.0 } else { 130.0 }
}

pub(super) fn spawn(mut commands: Commands, mut art: Art, table: Res<Table>) {
    let shade = Sprite { custom_size: Some(vec2(1760.0, 960.0)), ..art.sprite("chess/shade") };
    commands.spawn((shade, staged(Vec2::ZERO, 1.0)));
    commands.spawn((
        staged(vec2(AIM.x, 316.0), 2.0),
        children![
            (readout(Type::Heading, words::headline), at(0.0, 16.0)),
            (readout(Type::Body, words::prompt), at(0.0, -16.0)),
        ],
    ));
    commands.spawn((
        lower_result(),
        art.sprite("chess/result"),
        staged(vec2(AIM.x, RESULT_Y), 4.0),
        children![
            (readout(Type::Title, words::result), at(0.0, 15.0)),
            (readout(Type::Caption, words::reason), at(0.0, -23.0)),
        ],
    ));
    // Asked for now, so that a first capture does not wait for its picture.
    let icons = Piece::ALL.map(|piece| art.image(set::art(piece)).0);

    commands.spawn((art.sprite("chess/scoresheet"), staged(PANEL, 4.0))).with_children(|panel| {
        // The clock stands in its place.
        let title = |table: &Table| {
            (if table.clock.is_some() { "" } else { ENTRY.title }.to_owned(), ENTRY.accent)
        };
        panel.spawn((readout(Type::Title, title), at(0.0, 286.0)));
        let highlight = Sprite::from_color(ENTRY.accent.with_alpha(0.1), CELL);
        panel.spawn((animated(pick_out_move), highlight, Transform::from_xyz(0.0, 0.0, 0.2)));
        let frame = Sprite { color: ENTRY.accent, ..art.sprite("chess/turn") };
        panel.spawn((
            animated(pass_turn),
            frame,
            Transform::from_xyz(0.0, card_y(table.board().turn), 0.2),
        ));
        for army in Army::ALL {
            let (y, color) = (card_y(army), tint(army));
            let king = art.tinted("chess/king", color, ICON * 1.5);
            panel.spawn((king, at(-95.0, y)));
            let name = readout(Type::Caption, move |table| words::player(table, army));
            panel.spawn((name, Anchor::CENTER_LEFT, at(-70.0, y + 19.0)));
            let lead = readout(Type::Key, move |table: &Table| match table.review {
                Some(_) => Wording::default(),
                None => words::lead(table, army),
            });
            panel.spawn((lead, Anchor::CENTER_RIGHT, at(116.0, y - 18.0)));
            let none = readout(Type::Caption, move |table: &Table| {
                let is_bare = table.captures[army as usize].is_empty() && table.review.is_none();
                (if is_bare { "No captures" } else { "" }.to_owned(), theme::FAINT.with_alpha(0.5))
            });
            panel.spawn((none, Anchor::CENTER_LEFT, at(-70.0, y - 14.0)));
            for (line, faults) in review::TALLIED.into_iter().enumerate() {
                let tally = readout(Type::Small, move |table| review::tally(table, army, faults));
                panel.spawn((tally, Anchor::CENTER_LEFT, at(-70.0, y - 3.0 - 19.0 * line as f32)));
            }
            for place in 0..MOST_CAPTURES {
                let icon = Sprite { color: tint(!army), custom_size: Some(ICON), ..default() };
                panel.spawn((show_trophy(army, place, icons.clone()), icon, at(0.0, y - 10.0)));
            }
        }
        let columns = [
            (-80.0, Anchor::CENTER_RIGHT),
            (COLUMNS[0], Anchor::CENTER_LEFT),
            (COLUMNS[1], Anchor::CENTER_LEFT),
        ];
        for line in 0..LINES {
            for (column, (x, anchor)) in columns.into_iter().enumerate() {
                let cell = readout(Type::Body, move |table: &Table| {
                    Score(table).cell(Score(table).first_line(LINES) + line, column)
                });
                panel.spawn((cell, anchor, at(x, FIRST_LINE_Y - LINE_PITCH * line as f32)));
            }
        }
        let blank = |table: &Table| {
            let words = if Score(table).lines() == 0 { "No moves yet" } else { "" };
            (words.to_owned(), theme::FAINT.with_alpha(0.5))
        };
        panel.spawn((readout(Type::Caption, blank), at(0.0, -52.0)));
        panel.spawn((readout(Type::Caption, words::record), paragraph(-222.0, 260.0)));
        for (intent, label, centre) in BUTTONS {
            let wording = move |table: &Table| {
                let (label, works) = match intent {
                    _ if table.review.is_some() => (review::label(intent), true),
                    _ if table.bar.is_some() || table.is_watched => (label, false),
                    Intent::Undo => (label, table.game.take_back().is_some()),
                    Intent::Hint if review::is_offered(table) => ("Review", true),
                    Intent::Hint => (label, table.awaits_a_person() && !table.is_tinkered),
                    _ => (label, true),
                };
                (label.to_owned(), theme::INK.with_alpha(if works { 1.0 } else { 0.2 }))
            };
            panel.spawn((readout(Type::Body, wording), at(centre.x, centre.y)));
        }
    });
}

/// Frames the player whose turn it is.
fn pass_turn(table: &Table, AnimatedSprite { place, sprite, time, .. }: &mut AnimatedSprite) {
    ease(&mut place.translation.y, card_y(table.board().turn), 0.25, time);
    let mut alpha = sprite.color.alpha();
    ease(&mut alpha, f32::from(!table.is_over || table.review.is_some()), 0.25, time);
    sprite.color.set_alpha(alpha);
}

/// Lights the move that is under review.
fn pick_out_move(table: &Table, highlight: &mut AnimatedSprite) {
    let ply = table.review.as_ref().map(|review| review.ply).filter(|&ply| ply < table.san.len());
    highlight.show_if(ply.is_some());
    if let Some((line, column)) = ply.map(|ply| Score(table).place(ply)) {
        highlight.move_to(cell_centre(line - Score(table).first_line(LINES), column));
    }
}

/// The place for one of a player's captures.
fn show_trophy(army: Army, place: usize, icons: [Handle<Image>; Piece::NUM]) -> impl Bundle {
    animated(move |table: &Table, trophy| {
        let taken = &table.captures[army as usize];
        trophy.show_if(place < taken.len() && table.review.is_none());
        if let Some(&piece) = taken.get(place) {
            trophy.sprite.image = icons[piece as usize].clone();
        }
        let pitch = (146.0 / taken.len().max(1) as f32).min(17.0);
        ease(&mut trophy.place.translation.x, -62.0 + pitch * place as f32, 0.25, trophy.time);
        trophy.place.translation.z = 0.5 + 0.01 * place as f32;
    })
}

/// The result, where there is no card for it or that has been put away.
fn lower_result() -> impl Bundle {
    let mut lowered = 0.0;
    animated(move |table: &Table, plaque| {
        let is_told_elsewhere =
            table.is_challenge || table.review.is_some() || finale::is_shown(table);
        let is_due = table.is_over && !is_told_elsewhere;
        ease(&mut lowered, f32::from(is_due), 0.4, plaque.time);
        // It goes at once, since its words would be those of the next game.
        plaque.show_if(is_due);
        plaque.place.translation.y = RESULT_Y + 240.0 * plaque.settings.motion() * (1.0 - lowered);
    })
}
