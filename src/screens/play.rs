//! The controls that every game has on both faces: flip, pause, and play again.

use flipside_shell::prelude::*;
use flipside_shell::states::Refereed;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(Screen::Play), |mut commands: Commands| {
        commands.remove_resource::<Refereed>()
    });
    app.add_systems(
        Update,
        (control.before(FrameSet::Control), offer_hints.in_set(FrameSet::Observe))
            .run_if(in_state(Screen::Play).and_then(in_state(Overlay::None))),
    );
}

/// A heist or a challenge ends in a card of its own.
fn offers_another(ActiveGame { session, .. }: &ActiveGame) -> bool {
    let is_plain = session.attempt().is_none() && session.scorecard().is_none();
    session.is_over() && session.takes_input() && is_plain
}

/// Takes the presses that it uses, so that the face in front does not act on them too.
fn control(
    mut press: ResMut<Press>,
    mut active: ResMut<ActiveGame>,
    mut overlay: ResMut<NextState<Overlay>>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let sound = match press.action {
        Some(Action::Flip) => {
            active.session.flip();
            &shell::FLIP
        }
        Some(Action::Pause) => {
            overlay.set(Overlay::Pause);
            &shell::BACK
        }
        Some(Action::Confirm) if offers_another(&active) => {
            active.session.restart();
            &shell::CONFIRM
        }
        _ => return,
    };
    sounds.write(PlaySound(sound));
    *press = Press::default();
}

fn offer_hints(active: Res<ActiveGame>, mut hints: ResMut<Hints>) {
    if offers_another(&active) {
        hints.offer(&[Action::Confirm], "Play again");
        if let Some(standing) = active.session.standing() {
            hints.set_task(standing.next_medal(), theme::AMBER);
        }
    }
    hints.offer(&[Action::Flip], "Flip");
    hints.offer(&[Action::Pause], "Pause");
}
