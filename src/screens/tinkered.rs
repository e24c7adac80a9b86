//! What the strip says of a tinkered game: a program that has stopped, or what the machine holds that the
//! remake has no picture for.

use flipside_core::flip::AnySession;
use flipside_shell::prelude::*;

/// More figures than these are counted, not given.
const MOST_FIGURES: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (recover.before(FrameSet::Control), report.in_set(FrameSet::Present))
            .run_if(in_state(Screen::Play).and_then(in_state(Overlay::None))),
    );
}

fn is_stopped(session: &dyn AnySession) -> bool {
    session.stoppage().is_some()
        && session.takes_input()
        && !session.attempt().is_some_and(|attempt| attempt.is_decided())
}

/// One press mends a stopped program. If no edit of the player's stopped it, only a new game can.
fn recover(
    mut press: ResMut<Press>,
    mut active: ResMut<ActiveGame>,
    mut sounds: MessageWriter<PlaySound>,
) {
    if press.is(Action::Confirm) && is_stopped(&*active.session) {
        *press = Press::default();
        if !active.session.take_back_edit() {
            active.session.restart();
        }
        sounds.write(PlaySound(&shell::BACK));
    }
}

fn report(active: Res<ActiveGame>, mut hints: ResMut<Hints>) {
    let session = &*active.session;
    if let Some(stoppage) = session.stoppage().filter(|_| is_stopped(session)) {
        let remedy =
            if session.edits().is_empty() { "New game" } else { "Take back the last edit" };
        hints.say(StripMessage::new(Topic::Stoppage, stoppage.to_string(), theme::BAD));
        return hints.urge(&[Action::Confirm], remedy, theme::BAD);
    }
    let figures = session.figures();
    let mut listed = figures[..figures.len().min(MOST_FIGURES)].join(", ");
    if figures.len() > MOST_FIGURES {
        listed += &format!(" and {} more", figures.len() - MOST_FIGURES);
    }
    if !figures.is_empty() {
        let words = format!("The machine has {listed}.");
        hints.say(StripMessage::new(Topic::Figures, words, active.entry.accent));
    }
}
