//! A turn: the play screen under a referee, who comes between the player and the game.

use flipside_core::tournament::{AnyReferee, Call, Stage};
use flipside_shell::games::Tournament;
use flipside_shell::prelude::*;
use flipside_shell::states::Refereed;

use super::{Page, sounds};
use crate::FirstSessionOptions;
use crate::record_book::RecordBook;

/// The flips are the referee's, and nobody has a game's help.
const BARRED: [Action; 3] = [Action::Flip, Action::Assist, Action::Rewind];

/// The turn that is being played, and its referee.
#[derive(Resource)]
pub struct ActiveTurn {
    pub(super) referee: Box<dyn AnyReferee>,
    pub(super) seat: usize,
    tournament: Tournament,
}

pub(super) fn plugin(app: &mut App) {
    let playing = || {
        let turn = resource_exists::<ActiveTurn>;
        turn.and_then(in_state(Screen::Play)).and_then(in_state(Overlay::None))
    };
    // Both before any game has seen this frame's press, and straight after each of its steps.
    app.add_systems(FixedPostUpdate, (tick, review).chain().run_if(playing()))
        .add_systems(
            RunFixedMainLoop,
            (review, intercept)
                .chain()
                .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop)
                .run_if(playing()),
        )
        .add_systems(
            Update,
            amend_hints.after(FrameSet::Observe).before(FrameSet::Present).run_if(playing()),
        )
        .add_systems(OnExit(Screen::Play), end_turn.run_if(resource_exists::<ActiveTurn>));
}

pub fn begin(
    _: On<Activate>,
    page: Res<Page>,
    store: Res<Storage>,
    first: Res<FirstSessionOptions>,
    mut commands: Commands,
) {
    let Page::Card(mut tournament) = page.clone() else { return };
    let Some((turn, draw)) = tournament.turn().zip(tournament.draw()) else { return };
    tournament.save(&store);
    let referee = turn.game.rules.referee(&store, draw, first.0.repeatable);
    commands.insert_resource(ActiveGame { entry: turn.game, session: referee.open() });
    commands.insert_resource(ActiveTurn { referee, seat: turn.seat, tournament });
    commands.insert_resource(Refereed);
    commands.set_state(Screen::Play);
}

fn end_turn(mut commands: Commands) {
    commands.remove_resource::<ActiveTurn>();
}

/// A score is kept as soon as it is shown, so that quitting cannot buy another attempt.
fn tick(
    mut turn: ResMut<ActiveTurn>,
    mut page: ResMut<Page>,
    mut book: ResMut<RecordBook>,
    store: Res<Storage>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let ActiveTurn { referee, tournament, .. } = &mut *turn;
    let was_ending = referee.stage() == Stage::Ending;
    referee.tick();
    if let (true, Stage::Over(score)) = (was_ending, referee.stage()) {
        tournament.finish_turn(&score);
        tournament.save(&store);
        if tournament.turn().is_none() {
            book.record_tournament(tournament);
        }
        *page = Page::after_turn(tournament.clone());
        sounds.write(PlaySound(&sounds::VERDICT));
    }
}

fn review(
    mut turn: ResMut<ActiveTurn>,
    mut active: ResMut<ActiveGame>,
    mut sounds: MessageWriter<PlaySound>,
    mut rumbles: MessageWriter<Rumble>,
    mut notices: MessageWriter<Notice>,
) {
    match turn.referee.review(&mut active.session) {
        Some(Call::Flipped) => {
            sounds.write(PlaySound(&shell::FLIP));
            rumbles.write(Rumble::Tap);
        }
        Some(Call::TakenBack) => {
            let text = "The referee has taken that back.".to_owned();
            notices.write(Notice::bad(text));
        }
        None => {}
    }
}

fn intercept(
    turn: Res<ActiveTurn>,
    mut press: ResMut<Press>,
    mut commands: Commands,
    mut sounds: MessageWriter<PlaySound>,
) {
    let is_let_through = match turn.referee.stage() {
        Stage::Playing | Stage::FlipAhead => !BARRED.iter().any(|&action| press.is(action)),
        Stage::Over(_) if press.is(Action::Confirm) => {
            commands.set_state(Screen::Tournament);
            sounds.write(PlaySound(&shell::CONFIRM));
            false
        }
        Stage::Flipping | Stage::Ending | Stage::Over(_) => press.is(Action::Pause),
    };
    if !is_let_through {
        *press = Press::default();
    }
}

fn amend_hints(turn: Res<ActiveTurn>, mut hints: ResMut<Hints>) {
    let stage = turn.referee.stage();
    hints.withdraw(&BARRED);
    if matches!(stage, Stage::Ending | Stage::Over(_)) {
        *hints = Hints::default();
        hints.offer(&[Action::Pause], "Pause");
    }
    if matches!(stage, Stage::Over(_)) {
        hints.offer(&[Action::Confirm], "Continue");
    }
}
