//! A finished game, gone through move by move. The board stands as it did before the move in hand.

use cozy_chess::Color as Army;
use cozy_chess::util::display_san_move;
use flipside_core::flip::BackgroundSearch;
use flipside_rules::chess::engine::Appraisal;
use flipside_rules::chess::review::{Analysis, Fault};
use flipside_rules::chess::rules::Chess;

use super::controls::Intent;
use super::lineup::landing;
use super::{ENTRY, Table, marks, scoresheet, sounds, words};
use crate::prelude::*;

/// The two lines of a player's card.
pub const TALLIED: [&[Fault]; 2] = [&[Fault::Blunder, Fault::Mistake], &[Fault::Inaccuracy]];
/// The chart of who stood better, on the scoresheet.
const CHART: Vec2 = vec2(scoresheet::PANEL.x, scoresheet::PANEL.y - 222.0);
const CHART_SIZE: Vec2 = vec2(248.0, 54.0);
const BARS: usize = 124;

pub struct Review {
    pub analysis: Analysis,
    search: Option<BackgroundSearch<Vec<Appraisal>>>,
    /// The plies before the move in hand. After the last there is none.
    pub ply: usize,
    /// Until the player steps for themselves, it goes to the first fault that is found.
    is_seeking: bool,
}

pub fn is_offered(table: &Table) -> bool {
    let is_own = table.bar.is_none() && !table.is_watched && !table.is_tinkered;
    table.is_over && is_own && !table.san.is_empty()
}

pub fn open(table: &mut Table) {
    let analysis = Analysis::new(&table.game);
    table.review = Some(Review { analysis, search: None, ply: 0, is_seeking: true });
    table.is_card_dismissed = true;
    table.show(0);
}

fn go_to_ply(table: &mut Table, ply: usize) {
    if let Some(review) = &mut table.review {
        (review.ply, review.is_seeking) = (ply, false);
        table.show(ply);
    }
}

/// The plies before each faulty move that a person made, in order.
pub fn peoples_faults(table: &Table) -> Vec<(usize, Fault)> {
    let Some(review) = &table.review else { return Vec::new() };
    let computer = table.game.players().computer.map(Army::from);
    let people = Army::ALL.into_iter().filter(|&army| Some(army) != computer);
    let mut faults: Vec<_> = people.flat_map(|army| review.analysis.faults(army)).collect();
    faults.sort_by_key(|&(ply, _)| ply);
    faults
}

pub(super) fn analyse(active: Res<ActiveGame>, time: Res<Time>, mut table: ResMut<Table>) {
    let (Some(session), Some(review)) = (active.of::<Chess>(), &mut table.review) else { return };
    if review.search.is_none() {
        review.search = review.analysis.next_job().map(|job| session.start_search(job));
    }
    // A script's shots stop the clock for as many frames as they happen to need.
    let search = review.search.as_mut().filter(|_| !time.delta().is_zero());
    let Some(appraisals) = search.and_then(BackgroundSearch::poll) else { return };
    review.search = None;
    review.analysis.take(appraisals);
    if review.is_seeking
        && let Some(&(first, _)) = peoples_faults(&table).first()
    {
        go_to_ply(&mut table, first);
    }
}

/// What one of the scoresheet's buttons says, by what it does in play.
pub fn label(button: Intent) -> &'static str {
    match button {
        Intent::Undo => "←",
        Intent::Menu => "→",
        _ => "Done",
    }
}

fn action_of(button: Intent) -> Action {
    match button {
        Intent::Undo => Action::Left,
        Intent::Menu => Action::Right,
        _ => Action::Assist,
    }
}

/// Takes the presses that it uses, so that the board does not act on them too.
pub(super) fn control(
    mut press: ResMut<Press>,
    mut table: ResMut<Table>,
    mut sounds: MessageWriter<PlayRemakeSound>,
) {
    let action = press.click.and_then(scoresheet::button_at).map(action_of).or(press.action);
    let Some(&Review { ply, .. }) = table.review.as_ref() else {
        if action == Some(Action::Assist) && is_offered(&table) {
            open(&mut table);
            sounds.write(PlayRemakeSound(&sounds::HINT));
            *press = Press::default();
        }
        return;
    };
    let last = table.san.len();
    let faults = || peoples_faults(&table).into_iter().map(|(ply, _)| ply);
    let clicked = press.click.and_then(|at| scoresheet::ply_at(&table, at).or(charted(at, last)));
    let next = match action {
        _ if clicked.is_some() => clicked,
        Some(Action::Left) => ply.checked_sub(1),
        Some(Action::Right) => (ply < last).then_some(ply + 1),
        Some(Action::Up) => faults().rfind(|&fault| fault < ply),
        Some(Action::Down) => faults().find(|&fault| fault > ply),
        Some(Action::Assist | Action::Back) => {
            table.review = None;
            Some(last)
        }
        _ => return,
    };
    match (next, &table.review) {
        (Some(ply), Some(_)) => go_to_ply(&mut table, ply),
        (Some(ply), None) => table.show(ply),
        (None, _) => {}
    }
    sounds.write(PlayRemakeSound(next.map_or(&sounds::STEP, |_| &sounds::PUT_BACK)));
    *press = Press::default();
}

pub fn offer_hints(hints: &mut Hints) {
    const OFFERS: [(&[Action], &str); 3] = [
        (&[Action::Up, Action::Down], "Mistakes"),
        (&[Action::Left, Action::Right], "Step"),
        (&[Action::Back], "Done"),
    ];
    for (actions, label) in OFFERS {
        hints.offer(actions, label);
        hints.favour(actions);
    }
}

fn ink(fault: Fault) -> Color {
    match fault {
        Fault::Inaccuracy => Color::srgb_u8(0xF0, 0xE0, 0x78),
        Fault::Mistake => Color::srgb_u8(0xFF, 0xA8, 0x48),
        Fault::Blunder => Color::srgb_u8(0xFF, 0x70, 0x5C),
    }
}

/// A move, with its sign if it has one.
pub fn marked(table: &Table, review: &Review, ply: usize) -> Wording {
    let fault = review.analysis.finding(ply).map(|finding| finding.fault);
    (format!("{}{}", table.san[ply], fault.map_or("", Fault::sign)), fault.map_or(theme::INK, ink))
}

pub fn headline(table: &Table, review: &Review) -> Wording {
    if review.ply == table.san.len() {
        return words::reason(table);
    }
    let (board, (written, ink)) = (table.board(), marked(table, review, review.ply));
    let dots = if board.turn == Army::White { "." } else { "…" };
    let judgement = match review.analysis.finding(review.ply).map(|finding| finding.fault) {
        Some(Fault::Inaccuracy) => " is an inaccuracy",
        Some(Fault::Mistake) => " is a mistake",
        Some(Fault::Blunder) => " is a blunder",
        None => "",
    };
    (format!("{}{dots} {written}{judgement}", board.move_number), ink)
}

pub fn remark(table: &Table, &Review { ref analysis, ply, .. }: &Review) -> Wording {
    let plain = match (analysis.finding(ply), analysis.percent_done()) {
        (Some(finding), _) => {
            let (board, better) = (&table.game.boards()[ply], finding.better);
            let (written, to) = (display_san_move(board, better), landing(board, better));
            return (format!("Better was {written}, from {} to {to}.", better.from), marks::ADVICE);
        }
        (None, percent @ ..100) => format!("Looking for mistakes… {percent}%"),
        _ if peoples_faults(table).is_empty() => "No mistakes found. Well played.".to_owned(),
        _ if analysis.is_best(ply) => "The computer would have played this too.".to_owned(),
        _ if analysis.is_hopeless(ply) => "By now the game was all but lost.".to_owned(),
        _ if analysis.has_judged(ply) => "A sound move.".to_owned(),
        _ => String::new(),
    };
    (plain, theme::FAINT)
}

/// How many of each of these faults one side made, in the ink of the worst.
pub fn tally(table: &Table, army: Army, faults: &[Fault]) -> Wording {
    let Some(review) = &table.review else { return Wording::default() };
    let count = |fault| review.analysis.faults(army).filter(|&(_, made)| made == fault).count();
    let counted = |&fault: &Fault| {
        let [one, several] = names(fault);
        format!("{} {}", count(fault), if count(fault) == 1 { one } else { several })
    };
    let worst = faults.iter().copied().find(|&fault| count(fault) > 0);
    let ink = worst.map_or(theme::FAINT.with_alpha(0.5), ink);
    (Vec::from_iter(faults.iter().map(counted)).join(", "), ink)
}

fn names(fault: Fault) -> [&'static str; 2] {
    match fault {
        Fault::Inaccuracy => ["inaccuracy", "inaccuracies"],
        Fault::Mistake => ["mistake", "mistakes"],
        Fault::Blunder => ["blunder", "blunders"],
    }
}

/// The plies that a point of the chart stands for.
fn charted(point: Vec2, last: usize) -> Option<usize> {
    let area = Rect::from_center_size(CHART, CHART_SIZE);
    let along = (point.x - area.min.x) / area.width();
    area.contains(point).then(|| (along * last as f32).round() as usize)
}

/// The chart is pale up to White's prospects, and dark above.
pub(super) fn spawn(mut commands: Commands) {
    let show = |table: &Table, chart: &mut AnimatedSprite| chart.show_if(table.review.is_some());
    let well = Sprite::from_color(Color::srgb_u8(0x3A, 0x22, 0x1A), CHART_SIZE);
    commands.spawn((animated(show), well, staged(CHART, 4.2))).with_children(|chart| {
        let width = CHART_SIZE.x / BARS as f32;
        for index in 0..BARS {
            let along = (index as f32 + 0.5) / BARS as f32;
            let bar =
                Sprite::from_color(Color::srgb_u8(0xE6, 0xD2, 0xA8), vec2(width, CHART_SIZE.y));
            let foot = CHART_SIZE * vec2(along - 0.5, -0.5);
            let place = Transform::from_translation(foot.extend(0.1));
            chart.spawn((grow(along), bar, Anchor::BOTTOM_CENTER, place));
        }
        let level = Sprite::from_color(Color::srgb_u8(0x8A, 0x70, 0x52), vec2(CHART_SIZE.x, 1.0));
        chart.spawn((level, at_depth(0.2)));
        let needle = Sprite::from_color(ENTRY.accent, vec2(3.0, CHART_SIZE.y + 8.0));
        chart.spawn((animated(point_at_ply), needle, at_depth(0.3)));
    });
}

fn grow(along: f32) -> impl Bundle {
    animated(move |table: &Table, bar| {
        let plies = along * table.san.len() as f32;
        let share = table.review.as_ref().and_then(|Review { analysis, .. }| {
            let [before, after] = [0, 1].map(|on| analysis.prospects(plies as usize + on));
            Some(0.5 + 0.48 * before?.lerp(after?, plies.fract()))
        });
        ease(&mut bar.place.scale.y, share.unwrap_or(0.0), 0.3, bar.time);
    })
}

fn point_at_ply(table: &Table, needle: &mut AnimatedSprite) {
    if let Some(review) = &table.review {
        let along = review.ply as f32 / table.san.len() as f32;
        ease(&mut needle.place.translation.x, CHART_SIZE.x * (along - 0.5), 0.15, needle.time);
    }
}
