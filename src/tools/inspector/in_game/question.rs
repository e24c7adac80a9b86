//! Says what a look inside the machine would cost, and lets the player decline.

use flipside_shell::active_game::AskedAbout;
use flipside_shell::prelude::*;

const BUTTON_WIDTH: f32 = 270.0;
const WHY: &str = "You will see all that the program knows. You would give up:";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Overlay::Question), spawn).add_systems(
        Update,
        (control.in_set(FrameSet::Control), offer_hints.in_set(FrameSet::Observe))
            .run_if(in_state(Overlay::Question)),
    );
}

fn spawn(mut commands: Commands, active: Res<ActiveGame>, view: Res<AskedAbout>) {
    let veil = commands.spawn(veil(Overlay::Question, 0.9)).id();
    let layout = theme::centred(18.0).padded(44, 34);
    commands.spawn((theme::dialog(layout), ChildOf(veil))).with_children(|panel| {
        panel.spawn(Type::Title.node("Look inside the machine?", theme::INK));
        panel.spawn(Type::Body.node(WHY, theme::INK));
        panel.spawn(theme::column(8.0)).with_children(|list| {
            for cost in active.session.cost_of_inspecting() {
                list.spawn(Type::Label.node(format!("•  {cost}"), theme::AMBER));
            }
        });
        panel.spawn(Type::Caption.node("The next game counts again.", theme::FAINT));
        panel.spawn(theme::row(14.0)).with_children(|row| {
            row.spawn((button("Keep playing", BUTTON_WIDTH), AutoFocus))
                .observe(go_to(Overlay::None));
            row.spawn(button("Look anyway", BUTTON_WIDTH)).observe(go_to(view.0));
        });
    });
}

/// The button that asked for the kit also insists on it.
fn control(
    press: Res<Press>,
    view: Res<AskedAbout>,
    mut commands: Commands,
    mut sounds: MessageWriter<PlaySound>,
) {
    if press.backs_out() {
        commands.set_state(Overlay::None);
        sounds.write(PlaySound(&shell::BACK));
    } else if press.is(Action::Next) && view.0 == Overlay::Kit {
        commands.set_state(view.0);
        sounds.write(PlaySound(&shell::CONFIRM));
    }
}

fn offer_hints(view: Res<AskedAbout>, mut hints: ResMut<Hints>) {
    if view.0 == Overlay::Kit {
        hints.offer(&[Action::Next], "Look anyway");
    }
    hints.offer(&[Action::Left, Action::Right], "Move");
    hints.offer(&[Action::Confirm], "Choose");
    hints.offer(&[Action::Back], "Keep playing");
}
