//! The player's input, and the clock that turns it into ticks. Input is read just before the fixed
//! steps, and all timing is counted in them, so the frame rate makes no difference to a game.

use flipside_core::flip::FRAMES_PER_SECOND;
use flipside_rules::blast::rules::{Blast, Move, Pace, Phase, Way};
use flipside_rules::blast::steering::Steering;
use flipside_shell::active_game::{Advance, led_by};
use flipside_shell::frame::{RunMode, ScriptIsAsked};
use flipside_shell::input::{Actions, Origin};

use super::{layout, sounds};
use crate::prelude::*;

const COUNTDOWN_BEATS: u32 = 3;
/// The frames that a game waits after a pause, a rewind or a resumed save.
const BREATHER: u32 = FRAMES_PER_SECOND;
/// The least tilt at which the stick's angle is steady enough to aim with.
const AIMING_TILT: f32 = 0.6;

#[derive(Resource, Default)]
pub(super) struct Pilot {
    pub steering: Steering,
    /// Frames until the game goes on.
    pub wait: u32,
    /// A heist's clock, and a challenge's first wave, wait for the player's first press.
    is_held: bool,
    /// So does the countdown, while the card that explains the game is up.
    pub is_briefed: bool,
    seed: u64,
    frames_since_tick: u32,
    aims_by_stick: bool,
}

/// Whether the player has put away the card that explains the game.
#[derive(Resource)]
struct HasRead(bool);

/// The frames in each beat of a countdown. A challenge has one before every wave, so it is brisk.
pub(super) fn beat(session: &Session<Blast>) -> u32 {
    if session.scorecard().is_some() { FRAMES_PER_SECOND / 2 } else { FRAMES_PER_SECOND }
}

impl Pilot {
    fn new(session: &Session<Blast>) -> Self {
        let is_first_wave = session.scorecard().is_some_and(|card| card.tally.round == 0);
        let is_held = session.attempt().is_some_and(|attempt| attempt.turns == 0)
            || is_first_wave && super::scene::is_wave_ahead(session.game());
        let wait =
            if session.game().has_ticked() { BREATHER } else { COUNTDOWN_BEATS * beat(session) };
        Self { wait: if is_held { 0 } else { wait }, is_held, seed: session.seed(), ..default() }
    }
}

pub(super) fn plugin(app: &mut App) {
    let flying = resource_exists::<Pilot>;
    let leading = || flying.and_then(led_by(Face::Remake));
    app.add_systems(
        RunFixedMainLoop,
        ((reset_pilot, brief).chain().run_if(flying), (steer, aim).chain().run_if(leading()))
            .chain()
            .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    )
    .add_systems(
        FixedUpdate,
        (tick.run_if(leading()).before(Advance), count_down.run_if(flying).after(Advance)),
    )
    .add_systems(OnExit(Screen::Play), |mut commands: Commands| commands.remove_resource::<Pilot>())
    .configure_sets(FixedUpdate, Advance.run_if(not(is_taking_a_breather)))
    .add_systems(
        Update,
        (choose_pace.in_set(FrameSet::Control), offer_hints.in_set(FrameSet::Observe))
            .run_if(leading()),
    );
}

pub(super) fn enter(mut commands: Commands, active: Res<ActiveGame>) {
    let Some(session) = active.of::<Blast>() else { return };
    commands.insert_resource(Pilot::new(session));
    let profile = session.profile();
    commands.insert_resource(HasRead(!profile.records.is_empty() || profile.given_up > 0));
}

/// A newcomer is told how to play before any clock runs. A script is, only if it asks.
fn brief(
    active: Res<ActiveGame>,
    mode: Res<RunMode>,
    is_asked: Option<Res<ScriptIsAsked>>,
    has_read: Res<HasRead>,
    mut pilot: ResMut<Pilot>,
) {
    let Some(session) = active.of::<Blast>() else { return };
    let is_fresh = session.is_ranked() && !session.game().has_ticked() && !session.is_over();
    let is_wanted = !has_read.0 && (!mode.is_scripted() || is_asked.is_some());
    pilot.is_briefed = is_wanted && is_fresh && session.leader() == Face::Remake;
}

/// Holds a leading machine still too, once it has caught up.
fn is_taking_a_breather(pilot: Option<Res<Pilot>>, active: Option<Res<ActiveGame>>) -> bool {
    let session = active.as_ref().and_then(|active| active.of::<Blast>());
    pilot.is_some_and(|pilot| pilot.wait > 0)
        && session.is_some_and(|session| session.takes_input() && session.is_settled())
}

/// Lets go of the steering whenever the player does not have it.
fn reset_pilot(active: Res<ActiveGame>, overlay: Res<State<Overlay>>, mut pilot: ResMut<Pilot>) {
    let Some(session) = active.of::<Blast>() else { return };
    if pilot.seed != session.seed() || *overlay != Overlay::None || !session.takes_input() {
        *pilot = Pilot::new(session);
    }
    if session.leader() == Face::Machine {
        // The programs have no countdown, and a key ends a breather. In its first frame the
        // machine may still be taking over.
        let rests = session.game().has_ticked() && (session.is_settled() || pilot.wait == BREATHER);
        *pilot = Pilot { wait: if rests { pilot.wait } else { 0 }, ..Pilot::new(session) };
    }
}

fn steer(press: Res<Press>, mut has_read: ResMut<HasRead>, mut pilot: ResMut<Pilot>) {
    if pilot.is_briefed {
        let is_clicked = press.click.is_some_and(|point| layout::pace_under(point).is_none());
        has_read.0 = press.is(Action::Confirm) || is_clicked;
        return;
    } else if press.origin != Origin::Button {
        return;
    }
    match press.action {
        Some(Action::Up) => pilot.steering.press(Way::Up),
        Some(Action::Down) => pilot.steering.press(Way::Down),
        Some(Action::Confirm) => {}
        _ => return,
    }
    (pilot.wait, pilot.is_held) = (0, false);
}

/// The mouse aims only once it has been clicked, so that a knock to the desk does not steer.
fn aim(
    press: Res<Press>,
    actions: Actions,
    pointer: StagePointer,
    device: Res<Device>,
    mut pilot: ResMut<Pilot>,
) {
    let tilt = actions.stick(Action::Tilt);
    let is_tilted = tilt.length() > AIMING_TILT;
    if std::mem::replace(&mut pilot.aims_by_stick, is_tilted) || is_tilted {
        pilot.steering.aim = is_tilted.then(|| layout::lane_pointed_at(tilt));
    }
    let hovered = if *device == Device::Mouse { pointer.moved_to() } else { None };
    if let Some(point) = press.click.or(hovered) {
        pilot.steering.aim = Some(layout::nearest_lane(point.y));
    }
    pilot.is_held &= !is_tilted && press.click.is_none();
}

fn tick(actions: Actions, mut active: ResMut<ActiveGame>, mut pilot: ResMut<Pilot>) {
    let Some(session) = active.of_mut::<Blast>() else { return };
    // A tinkered machine sets the pace if it is the slower, or ticks would pile up before it.
    let is_ready = !session.is_tinkered() || session.is_settled();
    // This is at the start of the countdown, so that the ship has its lane.
    if is_ready && session.game().position().phase == Phase::Ready {
        session.make_move(Move::Start);
    }
    if pilot.wait > 0 || pilot.is_held {
        return;
    }
    pilot
        .steering
        .pass_frame(|way| actions.is_held(if way == Way::Up { Action::Up } else { Action::Down }));
    pilot.frames_since_tick += 1;
    let (lane, pace) = (session.game().position().player, session.game().pace);
    if is_ready && pilot.frames_since_tick >= pace.frames_a_tick() {
        pilot.frames_since_tick = 0;
        session.make_move(Move::Tick(pilot.steering.steer(lane, pace)));
    }
}

fn count_down(active: Res<ActiveGame>, overlay: Res<State<Overlay>>, mut pilot: ResMut<Pilot>) {
    if *overlay == Overlay::None && active.session.takes_input() && !pilot.is_briefed {
        pilot.wait = pilot.wait.saturating_sub(1);
    }
}

/// A game's pace is fixed, so a change during the countdown begins another.
fn choose_pace(
    press: Res<Press>,
    mut active: ResMut<ActiveGame>,
    mut sounds: MessageWriter<PlayRemakeSound>,
) {
    let Some(session) = active.of_mut::<Blast>() else { return };
    if !super::scene::offers_paces(session) {
        return;
    }
    let now = if session.is_over() { session.profile().pace } else { session.game().pace };
    let beside = |step| Pace::ALL.get((now as usize).checked_add_signed(step)?).copied();
    let wanted = match press.action {
        _ if press.origin == Origin::Repeat => None,
        Some(Action::Left) => beside(-1),
        Some(Action::Right) => beside(1),
        _ => press.click.and_then(layout::pace_under),
    };
    let Some(pace) = wanted.filter(|&pace| pace != now) else { return };
    session.profile_mut().pace = pace;
    if !session.is_over() {
        session.restart();
    }
    sounds.write(PlayRemakeSound(&sounds::CHOOSE));
}

fn offer_hints(active: Res<ActiveGame>, pilot: Res<Pilot>, mut hints: ResMut<Hints>) {
    let Some(session) = active.of::<Blast>() else { return };
    if super::scene::offers_paces(session) {
        hints.offer(&[Action::Left, Action::Right], "Pace");
    }
    let is_flying = session.game().has_ticked() || session.scorecard().is_some();
    if session.is_dark() {
        hints.favour(&[Action::Split]);
    }
    if pilot.is_briefed || pilot.is_held && session.scorecard().is_some() {
        hints.offer(&[Action::Up, Action::Down], "Change lane");
        hints.urge(&[Action::Confirm], "Start", super::ENTRY.accent);
    } else if pilot.is_held && session.is_inspected() {
        hints.urge(&[Action::Confirm], "Start", super::ENTRY.accent);
    } else if is_flying && !session.is_over() && !pilot.is_held {
        hints.offer(&[Action::Up, Action::Down], "Change lane");
    } else if !session.is_over() {
        hints.offer(&[Action::Confirm], "Go");
    }
}
