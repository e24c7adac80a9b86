//! What glows on the squares: the cursor, legal moves, the last move, check, the hint, and a review's moves.

use cozy_chess::{BitBoard, Move, Piece, Square};

use super::lineup::landing;
use super::set::Decals;
use super::table::Hint;
use super::view::centre;
use super::{DRAW, Table};
use crate::prelude::*;

pub const REACH: Color = Color::srgb_u8(0x3C, 0xCE, 0xFF);
const TRACE: Color = Color::srgba_u8(0xFF, 0xB8, 0x2E, 0xB0);
const DANGER: Color = Color::srgb_u8(0xFF, 0x3A, 0x24);
pub const ADVICE: Color = Color::srgb_u8(0x8C, 0xF5, 0x6A);
/// The art has a margin round its square, for its glow.
const WIDTH: f32 = 1.28;
/// Enough for the long diagonal.
const CHEVRONS: u8 = 24;
const CHEVRON_GAP: f32 = 0.4;

#[derive(Clone, Copy)]
enum Meaning {
    Reach(Square),
    Prey(Square),
    /// Either end of the last move, or of the hint.
    Trace(usize),
    Advice(usize),
    Chevron(Trail, u8),
    Check,
    Cursor,
}

/// A move that is drawn as a row of chevrons.
#[derive(Clone, Copy)]
enum Trail {
    Advice,
    /// In a review, the move that was made.
    Sound,
    Faulty,
}

#[derive(Component)]
struct Mark {
    meaning: Meaning,
    size: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show.in_set(DRAW));
}

pub(super) fn spawn(mut commands: Commands, mut decals: Decals) {
    let mut lay = |art, tint, level, meanings: Vec<Meaning>| {
        let decal = decals.lay(art, tint, WIDTH, level);
        for meaning in meanings {
            commands.spawn((Mark { meaning, size: 0.0 }, decal.clone()));
        }
    };
    lay("chess/trace", TRACE, 1, [0, 1].map(Meaning::Trace).into());
    lay("chess/trace", ADVICE.with_alpha(0.8), 2, [0, 1].map(Meaning::Advice).into());
    lay("chess/prey", DANGER, 4, vec![Meaning::Check]);
    lay("chess/reach", REACH, 4, Square::ALL.map(Meaning::Reach).into());
    lay("chess/prey", REACH, 4, Square::ALL.map(Meaning::Prey).into());
    for (trail, tint) in
        [(Trail::Advice, ADVICE), (Trail::Sound, theme::AMBER), (Trail::Faulty, DANGER)]
    {
        let steps = (0..CHEVRONS).map(|step| Meaning::Chevron(trail, step));
        lay("chess/chevron", tint, 5, steps.collect());
    }
    lay("chess/cursor", Color::WHITE, 6, vec![Meaning::Cursor]);
}

/// The squares that the lifted piece can go to: quietly, and by taking something.
fn targets(table: &Table) -> [BitBoard; 2] {
    let (board, mut targets) = (table.board(), [BitBoard::EMPTY; 2]);
    let lifted = table.lifted.filter(|_| !table.is_dark);
    for legal in lifted.map(|square| table.moves_from(square)).unwrap_or_default() {
        let to = legal.to;
        let aslant =
            board.piece_on(legal.from) == Some(Piece::Pawn) && to.file() != legal.from.file();
        targets[usize::from(aslant || board.occupied().has(to))] |= to.bitboard();
    }
    targets
}

/// The two ends of each [`Trail`].
fn trails(table: &Table) -> [Option<[Vec3; 2]>; 3] {
    let ply = table.review.as_ref().map_or(table.game.moves().len(), |review| review.ply);
    let ends = |it: Move| [it.from, landing(&table.game.boards()[ply], it)].map(centre);
    let played = table.game.moves().get(ply).copied();
    let finding = table.review.as_ref().and_then(|review| review.analysis.finding(ply));
    let moves = match (finding, &table.hint) {
        (Some(finding), _) => [Some(finding.better), None, played],
        (None, &Hint::Given(advice)) => [Some(advice), None, None],
        (None, _) => [None, played, None],
    };
    moves.map(|it| it.map(ends))
}

fn show(
    table: Res<Table>,
    time: Res<Time>,
    settings: Res<Settings>,
    mut marks: Query<(&mut Mark, &mut Transform, &mut Visibility)>,
) {
    let ([quiet, captures], trails) = (targets(&table), trails(&table));
    let advice = trails[Trail::Advice as usize];
    let traced = match table.last_move {
        // With the men hidden, nothing else would show which has been lifted.
        _ if table.is_dark => table.lifted.map(|square| [centre(square); 2]),
        _ if table.review.is_some() => trails[Trail::Sound as usize],
        last_move => last_move.map(|ends| ends.map(centre)),
    };
    let throb = if settings.is_calm() {
        1.0
    } else {
        1.0 + 0.04 * (5.0 * time.elapsed_secs_wrapped()).sin()
    };
    for (mut mark, mut place, mut visibility) in &mut marks {
        let wanted = match mark.meaning {
            Meaning::Reach(square) => quiet.has(square).then(|| centre(square)),
            Meaning::Prey(square) => captures.has(square).then(|| centre(square)),
            Meaning::Trace(end) => traced.map(|ends| ends[end]),
            Meaning::Advice(end) => advice.map(|ends| ends[end]),
            Meaning::Chevron(trail, step) => trails[trail as usize].and_then(|[from, to]| {
                let (way, gone) = ((to - from).normalize(), 0.6 + CHEVRON_GAP * f32::from(step));
                place.rotation = Quat::from_rotation_y(-way.xz().to_angle());
                (gone < from.distance(to) + 0.1).then_some(from + way * gone)
            }),
            Meaning::Check => table.checked_king().filter(|_| !table.is_dark).map(centre),
            Meaning::Cursor => (!table.is_over).then(|| centre(table.cursor)),
        };
        match (wanted, mark.meaning) {
            (Some(goal), Meaning::Cursor) if mark.size > 0.0 => {
                ease_point(&mut place.translation, goal, 0.12, &time);
            }
            (Some(goal), _) if goal != place.translation => {
                (place.translation, mark.size) = (goal, 0.0);
            }
            _ => {}
        }
        ease(&mut mark.size, f32::from(wanted.is_some()), 0.18, &time);
        visibility.set_if_neq(shown_if(mark.size > 0.05));
        let size = match mark.meaning {
            Meaning::Check => mark.size * throb * 1.08,
            Meaning::Chevron(..) => mark.size * throb * 0.75,
            _ => mark.size,
        };
        place.scale = vec3(size, 1.0, size);
    }
}
