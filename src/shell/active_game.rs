//! The game being played, as a resource that is stepped and saved.

use std::any::Any;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_timer;
use flipside_core::flip::{AnySession, FRAMES_PER_SECOND, Face, Game, Session};

use crate::frame::{RunMode, ScriptIsAsked};
use crate::games::GameEntry;
use crate::notice::Notice;
use crate::states::{Overlay, Refereed, Screen};

const SAVE_INTERVAL: Duration = Duration::from_millis(250);

/// Exists for as long as the play screen shows.
#[derive(Resource)]
pub struct ActiveGame {
    pub entry: &'static GameEntry,
    pub session: Box<dyn AnySession>,
}

impl ActiveGame {
    pub fn of<G: Game>(&self) -> Option<&Session<G>> {
        (&*self.session as &dyn Any).downcast_ref()
    }

    pub fn of_mut<G: Game>(&mut self) -> Option<&mut Session<G>> {
        (&mut *self.session as &mut dyn Any).downcast_mut()
    }
}

/// This is the last save, however the app ends. After a crash the session may be half changed.
impl Drop for ActiveGame {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.session.save();
        }
    }
}

/// In `FixedUpdate`: one sixtieth of a second for both faces.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Advance;

/// A run condition: this face is in front, no menu covers it, and the game takes input.
pub fn led_by(face: Face) -> impl Fn(Option<Res<ActiveGame>>, Res<State<Overlay>>) -> bool + Clone {
    move |active, overlay| {
        *overlay == Overlay::None
            && active.is_some_and(|active| {
                active.session.leader() == face && active.session.takes_input()
            })
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<HintGiven>();
    let playing = in_state(Screen::Play);
    app.insert_resource(Time::<Fixed>::from_hz(FRAMES_PER_SECOND.into()))
        .add_systems(
            FixedUpdate,
            (step, report_disagreement).chain().in_set(Advance).run_if(playing.clone()),
        )
        .add_systems(OnEnter(Overlay::Pause), save)
        .add_systems(
            OnExit(Screen::Play),
            (save, |mut commands: Commands| commands.remove_resource::<ActiveGame>()).chain(),
        )
        .add_systems(Last, save.run_if(playing.and_then(on_timer(SAVE_INTERVAL))));
}

/// The player has been shown a hint of a heist's that they had not seen.
#[derive(Message)]
pub struct HintGiven;

/// Where the player goes who says yes to [`Overlay::Question`].
#[derive(Resource)]
pub struct AskedAbout(pub Overlay);

/// The one way to the kit or the inspector. It asks first if looking would cost anything.
pub fn ask_to_look(
    In(view): In<Overlay>,
    active: Res<ActiveGame>,
    turn: Option<Res<Refereed>>,
    mode: Res<RunMode>,
    is_asked: Option<Res<ScriptIsAsked>>,
    mut commands: Commands,
) {
    let says_yes = mode.is_scripted() && is_asked.is_none();
    if turn.is_some() {
        commands.write_message(Notice::bad("No looking inside in a tournament or a challenge."));
    } else if says_yes || active.session.cost_of_inspecting().is_empty() {
        commands.set_state(view);
    } else {
        commands.insert_resource(AskedAbout(view));
        commands.set_state(Overlay::Question);
    }
}

/// A pause takes hold when the program next waits, so that a move under way is finished, not lost.
fn step(mut active: ResMut<ActiveGame>, overlay: Res<State<Overlay>>) {
    if *overlay == Overlay::None {
        active.session.step();
    } else if !active.session.is_settled() {
        active.session.finish_move();
    }
}

/// The session has recovered already, but a script's result would no longer mean anything.
fn report_disagreement(mut active: ResMut<ActiveGame>, mode: Res<RunMode>, mut commands: Commands) {
    let Some(disagreement) = active.bypass_change_detection().session.take_disagreement() else {
        return;
    };
    if mode.is_scripted() {
        eprintln!("error: {disagreement}");
        commands.write_message(AppExit::error());
    } else {
        let text = format!(
            "The machine lost track of this game and was restarted. Your game is safe, and if the \
             machine cannot carry on, the remake will. To report this, send us {}",
            disagreement.replay.display()
        );
        commands.write_message(Notice::bad(text));
    }
}

fn save(mut active: ResMut<ActiveGame>) {
    active.session.save();
}
