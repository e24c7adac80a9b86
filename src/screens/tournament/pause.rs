//! A turn's own pause menu. It hides the game, since the clock has stopped.

use flipside_shell::prelude::*;

use super::ActiveTurn;
use super::parts::{Rise, token};

const BUTTON_WIDTH: f32 = 400.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Overlay::Pause), spawn.run_if(resource_exists::<ActiveTurn>));
}

fn spawn(mut commands: Commands, turn: Res<ActiveTurn>, active: Res<ActiveGame>, mut art: Art) {
    let veil = (theme::whole_window(), BackgroundColor(theme::NIGHT), layer::OVERLAY);
    let (bench, size) = art.node("shell/bench");
    let bench = (bench, size.absolute());
    let veil = commands.spawn((veil, DespawnOnExit(Overlay::Pause), children![bench])).id();
    let layout = theme::centred(10.0).padded(40, 22);
    commands.spawn((Rise(0.0), theme::dialog(layout), ChildOf(veil))).with_children(|menu| {
        menu.spawn(token(&mut art, turn.seat, 72.0));
        menu.spawn(Type::Title.node("Paused", theme::INK));
        menu.spawn(Type::Body.node(active.entry.rules.briefing().goal, theme::FAINT));
        menu.spawn((button("Resume", BUTTON_WIDTH), AutoFocus)).observe(go_to(Overlay::None));
        menu.spawn(button("End the turn as it stands", BUTTON_WIDTH)).observe(
            |_: On<Activate>, mut turn: ResMut<ActiveTurn>, mut commands: Commands| {
                turn.referee.stop();
                commands.set_state(Overlay::None);
            },
        );
        menu.spawn(button("Settings", BUTTON_WIDTH)).observe(go_to(Overlay::Settings));
        menu.spawn(button("Home", BUTTON_WIDTH)).observe(on_choice(|commands| {
            commands.set_state(Overlay::None);
            commands.set_state(Screen::Home);
        }));
        menu.spawn(button("Quit", BUTTON_WIDTH))
            .observe(on_choice(|commands| _ = commands.write_message(AppExit::Success)));
        menu.spawn(
            Type::Caption.node(
                "The tournament is saved. A turn that you leave is dealt afresh.",
                theme::FAINT,
            ),
        );
    });
}
