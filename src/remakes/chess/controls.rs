//! Input to the board. A piece is lifted and then placed, by two presses or by one drag.

use std::f32::consts::PI;

use cozy_chess::Square;
use flipside_rules::chess::engine;
use flipside_rules::chess::rules::{Chess, Event};

use super::menu::{self, Page};
use super::table::Hint;
use super::view::centre;
use super::{Table, finale, review, scoresheet, sounds};
use crate::prelude::*;

/// A hand that moves fewer stage units than this is clicking, not dragging.
const SLOP: f32 = 10.0;
const RADIANS_TO_A_UNIT: f32 = 0.006;
const NOT_NOW: &str = "Wait for the computer's move.";
const HINT_COSTS: &str = "A hint forfeits Best win and Giant Killer. Ask again to take it.";

/// What a press asks for, whichever device it came from.
#[derive(Clone, Copy)]
pub enum Intent {
    MoveCursor(Vec2),
    Touch(Square),
    PutBack,
    Undo,
    Hint,
    Turn(f32),
    Menu,
}

/// What the left button took hold of, while it is down.
#[derive(Clone, Copy)]
enum Grip {
    /// The lifted piece, at this point of the stage.
    Piece(Vec2),
    View,
}

/// What the mouse is dragging, and where it was in the last frame.
#[derive(Resource, Default)]
struct Dragging {
    grip: Option<Grip>,
    was_at: Vec2,
    /// The square where a dragged piece has just been let go.
    dropped_on: Option<Square>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dragging>();
    let controls = (finale::control, review::control, point, control).chain();
    add_controls::<Table, _, _>(app, controls, offer_hints);
}

/// Of the squares under a point, the nearest that a click could do something with.
fn pick(table: &Table, point: Vec2) -> Option<Square> {
    if scoresheet::AREA.contains(point) {
        return None;
    }
    let squares = table.squares_under(point);
    let is_useful = |square: &&Square| {
        let liftable = table.lifted != Some(**square) && !table.moves_from(**square).is_empty();
        liftable || table.move_to(**square).is_some()
    };
    squares.iter().find(is_useful).or(squares.first()).copied()
}

fn point(
    pointer: StagePointer,
    buttons: Res<ButtonInput<MouseButton>>,
    mut drag: ResMut<Dragging>,
    mut table: ResMut<Table>,
) {
    let at = pointer.position();
    let moved = at - std::mem::replace(&mut drag.was_at, at);
    let holding = pointer.is_down();
    let is_carried = table.carried.is_some();
    // In slow frames a whole drag may come between the press and the release.
    let is_pulled = |from: Vec2| (holding || pointer.was_released()) && from.distance(at) > SLOP;
    let swing = if table.is_flat { Vec2::ZERO } else { -moved * RADIANS_TO_A_UNIT };
    match drag.grip {
        _ if buttons.any_pressed([MouseButton::Right, MouseButton::Middle]) => {
            table.orbit.swing(swing);
        }
        Some(Grip::View) if holding => table.orbit.swing(swing),
        Some(Grip::Piece(from)) if is_carried || is_pulled(from) => {
            let under = table.squares_under(at);
            table.cursor = under.last().copied().unwrap_or(table.cursor);
            if holding {
                let edge = Vec3::splat(4.2);
                table.carried = table.seen_from.ground(at).map(|point| point.clamp(-edge, edge));
            } else {
                table.carried = None;
                drag.dropped_on = table.move_to(table.cursor).map(|_| table.cursor);
            }
        }
        _ if pointer.moved_to().is_some() => {
            table.cursor = pick(&table, at).unwrap_or(table.cursor)
        }
        _ => {}
    }
    if !holding {
        drag.grip = None;
    }
}

fn control(
    press: Res<Press>,
    mut drag: ResMut<Dragging>,
    mut active: ResMut<ActiveGame>,
    mut table: ResMut<Table>,
    mut commands: Commands,
    mut sounds: MessageWriter<PlayRemakeSound>,
) {
    let Some(session) = active.of_mut::<Chess>() else { return };
    let clicked = press
        .click
        .and_then(|at| scoresheet::button_at(at).or(pick(&table, at).map(Intent::Touch)));
    let dropped = drag.dropped_on.take().map(Intent::Touch);
    // The computer may have moved since the table was last set.
    let intent = clicked.or(dropped).or(pressed(&press, &table)).filter(|intent| {
        let is_current = table.game == *session.game()
            && (!table.is_tinkered || session.is_settled() || !table.awaits_a_person());
        is_current || !matches!(intent, Intent::Touch(_) | Intent::Hint)
    });
    if let Some(intent) = intent {
        let outcome = perform(intent, session, &mut table, &mut commands);
        table.refusal = outcome.err();
        sounds.write_batch(outcome.unwrap_or(Some(&sounds::REFUSED)).map(PlayRemakeSound));
    }
    if let Some(at) = press.click.filter(|&at| !scoresheet::AREA.contains(at)) {
        let lifts = matches!(intent, Some(Intent::Touch(square)) if table.lifted == Some(square));
        drag.grip =
            if lifts { Some(Grip::Piece(at)) } else { intent.is_none().then_some(Grip::View) };
    }
}

fn pressed(press: &Press, table: &Table) -> Option<Intent> {
    Some(match press.action? {
        Action::Confirm => Intent::Touch(table.cursor),
        Action::Back if table.lifted.is_some() => Intent::PutBack,
        Action::Back => Intent::Undo,
        Action::Assist => Intent::Hint,
        Action::Previous => Intent::Turn(-1.0),
        Action::Next => Intent::Turn(1.0),
        Action::Zoom => Intent::Menu,
        other => Intent::MoveCursor(other.direction()?),
    })
}

/// A sound to play at once, or why nothing can be done.
type Outcome = Result<Option<&'static Sound>, &'static str>;

pub(super) fn perform(
    intent: Intent,
    session: &mut Session<Chess>,
    table: &mut Table,
    commands: &mut Commands,
) -> Outcome {
    Ok(Some(match intent {
        Intent::Undo | Intent::Hint | Intent::Menu if let Some(bar) = table.bar => return Err(bar),
        Intent::Hint if table.is_tinkered => {
            return Err("No hint can know the rules of a tinkered game.");
        }
        Intent::MoveCursor(_) if table.is_over => return Ok(None),
        Intent::MoveCursor(way) => {
            let Some(next) = table.orbit.step(table.cursor, way) else { return Ok(None) };
            table.cursor = next;
            &sounds::STEP
        }
        Intent::Turn(way) if table.is_flat => {
            table.orbit.yaw += way * PI;
            &sounds::TURN
        }
        Intent::Turn(way) => {
            table.orbit.turn(way);
            &sounds::TURN
        }
        Intent::Menu => {
            menu::open(commands, Page::Main);
            &sounds::LIFT
        }
        Intent::Undo => {
            session.make_move(session.game().take_back().ok_or("There is no move to take back.")?);
            &sounds::UNDO
        }
        Intent::PutBack => {
            table.cursor = table.lifted.unwrap_or(table.cursor);
            table.put_down();
            &sounds::PUT_BACK
        }
        Intent::Touch(_) | Intent::Hint if table.is_over => return Ok(None),
        Intent::Touch(_) | Intent::Hint if !table.awaits_a_person() => return Err(NOT_NOW),
        Intent::Hint if is_hint_costly(session) && table.refusal != Some(HINT_COSTS) => {
            return Err(HINT_COSTS);
        }
        Intent::Hint => {
            session.note_hint();
            if matches!(table.hint, Hint::None) {
                table.hint = Hint::Sought(session.start_search(engine::advise(session.game())));
            }
            &sounds::STEP
        }
        Intent::Touch(square) => return touch(square, session, table, commands),
    }))
}

fn is_hint_costly(session: &Session<Chess>) -> bool {
    session.is_ranked()
        && !session.is_hinted()
        && session.profile().has_feat_at_stake(session.game())
}

fn touch(
    square: Square,
    session: &mut Session<Chess>,
    table: &mut Table,
    commands: &mut Commands,
) -> Outcome {
    table.cursor = square;
    let board = table.board();
    let is_own = board.colors(board.turn).has(square);
    let in_check = table.checked_king().is_some();
    match table.move_to(square) {
        Some(legal) if legal.promotion.is_some() => {
            table.carried = Some(centre(square).lerp(centre(legal.from), 0.45));
            menu::open(commands, Page::Promotion(legal));
            Ok(Some(&sounds::LIFT))
        }
        Some(legal) => {
            session.make_move(Event::Move(legal.to_string()));
            // A challenge may have refused it.
            table.put_down();
            Ok(None)
        }
        None if table.lifted == Some(square) => perform(Intent::PutBack, session, table, commands),
        None if !table.moves_from(square).is_empty() => {
            table.lifted = Some(square);
            Ok(Some(&sounds::LIFT))
        }
        None if in_check && (is_own || table.lifted.is_some()) => {
            Err("That would leave the king in check.")
        }
        None if is_own => Err("That piece has no legal move."),
        None if table.lifted.is_some() && table.is_dark => Err("It cannot go there."),
        None if table.lifted.is_some() => Err("It can go only to a square that glows."),
        None => Err("Choose one of your own pieces."),
    }
}

/// The strip has no room for everything, so the arrows make way once there is a move to undo.
fn offer_hints(table: Res<Table>, mut hints: ResMut<Hints>) {
    if table.review.is_some() {
        return review::offer_hints(&mut hints);
    } else if review::is_offered(&table) {
        hints.offer(&[Action::Assist], "Review");
    }
    if finale::is_shown(&table) {
        return hints.offer(&Action::DIRECTIONS, "See the board");
    }
    let can_undo = table.game.take_back().is_some() && table.bar.is_none();
    let back = if table.lifted.is_some() { Some("Put back") } else { can_undo.then_some("Undo") };
    if let Some(label) = back {
        hints.offer(&[Action::Back], label);
    }
    if table.lifted.is_some() || back.is_none() && !table.is_over {
        hints.offer(&Action::DIRECTIONS, "Move");
    }
    hints.offer(&[Action::Previous, Action::Next], "Turn");
    if table.lifted.is_some() {
        return hints.offer(&[Action::Confirm], "Place");
    }
    if table.bar.is_none() {
        hints.offer(&[Action::Zoom], "Menu");
    }
    if table.awaits_a_person() {
        hints.offer(&[Action::Confirm], "Lift");
        if table.bar.is_none() && !table.is_tinkered {
            hints.offer(&[Action::Assist], "Hint");
        }
    }
}
