//! Holding a button runs the game backwards, like a tape: the edges darken and bands drift up.

use flipside_shell::audio::{self, Voice, note};
use flipside_shell::input::Actions;
use flipside_shell::prelude::*;
use flipside_shell::states::Refereed;

/// Each band's height in stage units, its opacity, and the screens that it crosses in a second.
const BANDS: [(f32, f32, f32); 3] = [(110.0, 0.035, 0.45), (26.0, 0.05, 0.8), (5.0, 0.1, 1.15)];
const NOTE_SECONDS: f32 = 4.0;
/// The time between turns of the spool: a little less than its sound, so that they run together.
const SPOOL_SECONDS: f32 = 0.2;

static CATCH: Sound = Sound::effect("rewind", 0.16, 0.15, || {
    vec![
        Voice::noise(2600.0, 0.02),
        Voice::sine(170.0, 0.07).glide(110.0).gain(0.8),
        Voice::triangle(note(74), 0.2).glide(note(55)).swell(0.03).gain(0.35),
    ]
});

/// Notes that swell and stop short, as they do on a tape played backwards.
static SPOOL: Sound = Sound::effect("spool", 0.07, 0.2, || {
    vec![
        Voice::noise(2200.0, 0.14).glide(3400.0).swell(0.14).gain(0.7),
        Voice::triangle(note(81), 0.03).glide(note(86)).swell(0.08).pan(0.4).gain(0.4),
        Voice::triangle(note(76), 0.03).glide(note(79)).swell(0.08).at(0.1).pan(-0.4).gain(0.4),
    ]
});

#[derive(Component, Default)]
struct Tape {
    /// How far the effect has faded in.
    presence: f32,
    /// Seconds for which it has run.
    wound: f32,
}

#[derive(Component)]
struct Band(usize);

/// The note in the strip, which stays a while after the button is let go.
#[derive(Component)]
struct Note {
    seconds_left: f32,
}

pub(super) fn plugin(app: &mut App) {
    audio::prepare(app, &[&CATCH, &SPOOL]);
    let allowed = in_state(Overlay::None).and_then(not(resource_exists::<Refereed>));
    app.add_systems(OnEnter(Screen::Play), spawn).add_systems(
        Update,
        (
            control.before(FrameSet::Control),
            offer_hint.in_set(FrameSet::Observe).run_if(allowed),
            (show_tape, show_note.run_if(in_state(Overlay::None))).in_set(FrameSet::Present),
        )
            .run_if(in_state(Screen::Play)),
    );
}

fn spawn(mut commands: Commands, active: Res<ActiveGame>) {
    let root =
        commands.spawn((theme::whole_window(), layer::OVER_PLAY, DespawnOnExit(Screen::Play))).id();
    let tape = (Tape::default(), BackgroundGradient::default(), Visibility::Hidden);
    commands.spawn((tape, theme::whole_window(), ChildOf(root))).with_children(|tape| {
        for (index, (height, ..)) in BANDS.into_iter().enumerate() {
            let layout = theme::whole_window().height(height);
            tape.spawn((Band(index), layout, BackgroundGradient::default()));
        }
    });

    // A game that was rewound or inspected before it was last left says so again.
    let session = &active.session;
    let reminds = session.is_saved() && !session.is_ranked() && session.scorecard().is_none();
    commands.entity(root).insert(Note { seconds_left: if reminds { NOTE_SECONDS } else { 0.0 } });
}

fn control(
    mut press: ResMut<Press>,
    actions: Actions,
    overlay: Res<State<Overlay>>,
    forbidden: Option<Res<Refereed>>,
    mut active: ResMut<ActiveGame>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let allowed =
        *overlay == Overlay::None && forbidden.is_none() && active.session.attempt().is_none();
    let was_rewinding = active.session.is_rewinding();
    if allowed && press.is(Action::Rewind) {
        *press = Press::default();
        // Each press is worth an event, however close it comes to the last.
        active.session.set_rewinding(false);
        active.session.set_rewinding(true);
        if active.session.is_rewinding() {
            sounds.write(PlaySound(&CATCH));
        }
    } else if was_rewinding && !(allowed && actions.is_held(Action::Rewind)) {
        active.session.set_rewinding(false);
    }
}

fn offer_hint(mut hints: ResMut<Hints>) {
    hints.offer(&[Action::Rewind], "Rewind");
}

fn show_tape(
    tape: Single<(&mut Tape, &mut BackgroundGradient, &mut Visibility)>,
    mut bands: Query<(&Band, &mut Node, &mut BackgroundGradient), Without<Tape>>,
    active: Res<ActiveGame>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let (mut tape, mut vignette, mut visibility) = tape.into_inner();
    ease(&mut tape.presence, active.session.is_rewinding().into(), 0.2, &time);
    visibility.set_if_neq(shown_if(tape.presence > 0.0));
    if tape.presence == 0.0 {
        return;
    }
    if active.session.is_rewinding() && active.session.can_rewind() {
        let turns = |tape: &Tape| (tape.wound / SPOOL_SECONDS) as u32;
        let before = turns(&tape);
        tape.wound += time.delta_secs();
        if turns(&tape) > before {
            sounds.write(PlaySound(&SPOOL));
        }
    }

    let dusk = theme::NIGHT.mix(&active.entry.accent, 0.08);
    let stop = |alpha: f32, at: f32| ColorStop::percent(dusk.with_alpha(alpha * tape.presence), at);
    let stops = vec![stop(0.1, 35.0), stop(0.55, 72.0), stop(0.94, 100.0)];
    *vignette =
        RadialGradient::new(UiPosition::CENTER, RadialGradientShape::FarthestCorner, stops).into();

    for (&Band(index), mut node, mut shading) in &mut bands {
        let (_, opacity, speed) = BANDS[index];
        let risen = (tape.wound * speed + index as f32 / BANDS.len() as f32).fract();
        node.top = percent(100.0 - 115.0 * risen);
        let light = theme::INK.mix(&active.entry.accent, 0.4);
        let peak = if settings.is_calm() { 0.0 } else { opacity * tape.presence };
        let stops = [0.0, peak, 0.0].map(|alpha| light.with_alpha(alpha).into());
        *shading = LinearGradient::to_bottom(stops.into()).into();
    }
}

fn show_note(
    mut note: Single<&mut Note>,
    active: Res<ActiveGame>,
    time: Res<Time>,
    mut hints: ResMut<Hints>,
) {
    let session = &active.session;
    note.seconds_left = match session.is_rewinding() {
        // A replay has its own bar, and no record to lose.
        _ if session.is_ranked() || session.replay_progress().is_some() => 0.0,
        true => NOTE_SECONDS,
        false => note.seconds_left - time.delta_secs(),
    };
    if note.seconds_left <= 0.0 {
        return;
    }
    let title = match (session.is_rewinding(), session.can_rewind()) {
        (true, true) => "◀◀  Rewinding",
        (true, false) => "◀◀  At the start",
        (false, _) if session.is_tinkered() => "Tinkered",
        (false, _) if session.is_inspected() => "Inspected",
        (false, _) => "Rewound",
    };
    let remedy = if session.slip().is_some() { "\nA slip? Pause, and undo it." } else { "" };
    let words = format!("{title}. This game sets no record.{remedy}");
    hints.say(StripMessage::new(Topic::Rewind, words, theme::INK));
}

#[test]
fn the_sounds_are_clean() {
    [&CATCH, &SPOOL].into_iter().for_each(Sound::assert_clean);
}
