//! "Try it": a quirk set up on the game's own machine, which is then the player's. The session is
//! not saved and sets no record, and Pause returns to the exhibit.

use flipside_core::museum::Performance;
use flipside_shell::prelude::*;

use super::visit::{Guides, Visit, is_here};
use crate::Catalogue;
use crate::trail::Detour;

/// They would lead away from the moment.
const BARRED: [Action; 4] = [Action::Flip, Action::Next, Action::Split, Action::Rewind];
/// These work, but give up their places in the hint strip.
const UNLISTED: [Action; 3] = [Action::Back, Action::Assist, Action::Pause];

/// Exists while the play screen shows a quirk.
#[derive(Resource)]
pub struct Trial {
    performance: Performance,
    title: &'static str,
    cue: &'static str,
}

impl Trial {
    pub fn is_set_up(&self) -> bool {
        self.performance.frames_over().is_some()
    }
}

pub(super) fn plugin(app: &mut App) {
    let trying = || resource_exists::<Trial>.and_then(in_state(Screen::Play));
    let playing = || trying().and_then(in_state(Overlay::None));
    app.add_systems(OnExit(Screen::Play), |mut commands: Commands| {
        commands.remove_resource::<Trial>();
        commands.remove_resource::<Detour>();
    })
    .add_systems(FixedPreUpdate, perform.run_if(playing()))
    .add_systems(
        RunFixedMainLoop,
        intercept.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop).run_if(playing()),
    )
    .add_systems(
        Update,
        amend_hints.after(FrameSet::Observe).before(FrameSet::Present).run_if(playing()),
    );
}

pub fn begin(
    In(quirk): In<usize>,
    visit: Res<Visit>,
    games: Res<Games>,
    guides: Res<Guides>,
    catalogue: Res<Catalogue>,
    store: Res<Storage>,
    mut commands: Commands,
) {
    let (entry, quirk) = (games[visit.game], &guides[visit.game].quirks[quirk]);
    let edition = visit.edition(is_here(&catalogue, entry));
    let Some(session) = entry.rules.try_quirk(&store, quirk, edition) else {
        commands.write_message(Notice::bad("The original is no longer in the data folder."));
        return;
    };
    let performance = Performance::new(quirk.keys.clone());
    commands.insert_resource(ActiveGame { entry, session });
    commands.insert_resource(Trial { performance, title: quirk.note.title, cue: quirk.cue });
    commands.insert_resource(Detour);
    commands.set_state(Screen::Play);
}

fn perform(mut trial: ResMut<Trial>, mut active: ResMut<ActiveGame>) {
    trial.performance.step(&mut *active.session);
}

fn intercept(trial: Res<Trial>, mut press: ResMut<Press>, mut commands: Commands) {
    let is_leaving = press.is(Action::Pause);
    if is_leaving {
        commands.set_state(Screen::Museum);
        commands.write_message(PlaySound(&shell::BACK));
    }
    let is_early = !trial.is_set_up() && !press.is(Action::Zoom);
    if is_leaving || is_early || BARRED.iter().any(|&action| press.is(action)) {
        *press = Press::default();
    }
}

fn amend_hints(trial: Res<Trial>, mut hints: ResMut<Hints>) {
    if !trial.is_set_up() {
        *hints = Hints::default();
    }
    hints.withdraw(&[&BARRED[..], &UNLISTED].concat());
    hints.offer(&[Action::Pause], "Museum");
    let cue = if trial.is_set_up() { trial.cue } else { "Watch…" };
    hints.set_task(format!("{}\n{cue}", trial.title), theme::INK);
}
