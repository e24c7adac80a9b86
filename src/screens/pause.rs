//! The pause menu.

use flipside_core::flip::{Edition, Slip};
use flipside_shell::active_game::ask_to_look;
use flipside_shell::documents::EditGame;
use flipside_shell::input::{Interrupted, ReadInput};
use flipside_shell::prelude::*;
use flipside_shell::states::{TournamentTurn, Transitions};

use super::originals::open_offer;
use super::trail;

const BUTTON_WIDTH: f32 = 380.0;
const POSTER_WIDTH: f32 = 400.0;
const MARGIN: f32 = 36.0;
/// A long menu's buttons shrink to fit this.
const TALLEST_MENU: f32 = 560.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Overlay::Pause), spawn.run_if(not(resource_exists::<TournamentTurn>)))
        .add_systems(
            PreUpdate,
            pause_if_interrupted.after(ReadInput).run_if(on_message::<Interrupted>),
        )
        .add_systems(
            Update,
            (
                (back_out.in_set(FrameSet::Control), offer_hints.in_set(FrameSet::Observe))
                    .run_if(in_state(Overlay::Pause)),
                point_out_the_way_back.in_set(FrameSet::Observe),
            )
                .run_if(resource_exists::<ActiveGame>),
        );
}

fn point_out_the_way_back(mut active: ResMut<ActiveGame>, mut notices: MessageWriter<Notice>) {
    if active.bypass_change_detection().session.take_giving_up() {
        notices.write(Notice::bad("Given up. If you did not mean to, pause and undo it."));
    }
}

/// Pauses only a game that is running, and is not about to be left.
fn pause_if_interrupted(
    screen: Res<State<Screen>>,
    overlay: Res<State<Overlay>>,
    transitions: Transitions,
    mut commands: Commands,
) {
    if (**screen, **overlay) == (Screen::Play, Overlay::None) && !transitions.is_pending() {
        commands.set_state(Overlay::Pause);
    }
}

fn spawn(mut commands: Commands, mut art: Art, active: Res<ActiveGame>) {
    let veil = commands.spawn(veil(Overlay::Pause, 0.9)).id();
    let layout =
        theme::spread().width(POSTER_WIDTH + BUTTON_WIDTH + 3.0 * MARGIN).padded(MARGIN, 28);
    let panel = commands.spawn((theme::dialog(layout), ChildOf(veil))).id();
    let about = commands.spawn((about(&active, &mut art), ChildOf(panel))).id();
    // It stands beside the list, whose items so keep their places.
    if let Some(slip) = active.session.slip() {
        let label = if slip == Slip::Rewound { "Undo the rewind" } else { "Undo giving up" };
        let undo = commands.spawn(button(label, POSTER_WIDTH)).observe(undo_slip).id();
        commands.entity(about).insert_child(1, undo);
    }
    let list = Node { max_height: px(TALLEST_MENU), ..theme::column(10.0) };
    commands.spawn((list, ChildOf(panel))).with_children(|menu| {
        let mut item = |label: &str, act: fn(&mut ActiveGame, &mut Commands)| {
            let mut item = menu.spawn(button(label, BUTTON_WIDTH));
            item.observe(
                move |_: On<Activate>, mut active: ResMut<ActiveGame>, mut commands: Commands| {
                    commands.set_state(Overlay::None);
                    act(&mut active, &mut commands);
                },
            );
            item.id()
        };
        let resume = item("Resume", |active, _| active.session.return_to_rest());
        let is_heist = active.session.attempt().is_some();
        if let Some(label) = active.entry.menu.filter(|_| !is_heist) {
            item(label, |_, commands| commands.set_state(Overlay::Game));
        }
        match (active.session.has_original(), active.session.edition()) {
            // An edit means something only to the program that it was made in.
            _ if active.session.is_tinkered() => resume,
            (false, _) => {
                item("Get the original", |active, commands| open_offer(commands, active.entry))
            }
            (true, Edition::House) => {
                item("Switch to the original", |active, _| active.session.switch_edition())
            }
            (true, Edition::Original) => {
                item("Switch to the house edition", |active, _| active.session.switch_edition())
            }
        };
        if active.session.can_watch_load() {
            item("Watch the machine load it", |active, _| active.session.watch_load());
        }
        let restart = match active.session.is_over() {
            _ if is_heist => "Start the heist again",
            true => "New game",
            false => "Give up and start again",
        };
        item(restart, |active, _| active.session.restart());
        match is_heist {
            true => item("Other heists", |_, commands| commands.set_state(Screen::Heists)),
            false => item("Edit this game", |active, commands| {
                commands.write_message(EditGame(active.entry, active.session.edition()));
                commands.set_state(Screen::Workbench);
            }),
        };
        item("Inspect the machine", |_, commands| {
            commands.run_system_cached_with(ask_to_look, Overlay::Inspector)
        });
        item("Museum", |_, commands| trail::visit(commands, Screen::Museum));
        item("Settings", |_, commands| commands.set_state(Overlay::Settings));
        item("Home", |_, commands| commands.set_state(Screen::Home));
        menu.spawn(button("Quit", BUTTON_WIDTH))
            .observe(on_choice(|commands| _ = commands.write_message(AppExit::Success)));
        menu.commands().entity(resume).insert(AutoFocus);
    });
}

fn undo_slip(_: On<Activate>, mut active: ResMut<ActiveGame>, mut commands: Commands) {
    active.session.undo_slip();
    commands.set_state(Overlay::None);
}

/// The poster and title of the game that waits under the menu.
fn about(active: &ActiveGame, art: &mut Art) -> impl Bundle {
    let game = active.entry;
    let (poster, size) = art.image(game.poster);
    let frame =
        theme::fixed(size * POSTER_WIDTH / size.x).rounded(16).margin(UiRect::vertical(px(10)));
    let (title, pitch, note) = match active.session.attempt().map(|attempt| attempt.heist) {
        Some(heist) => (heist.title, heist.task, heist.story.clone()),
        None if active.session.is_saved() => {
            (game.title, game.pitch, "Your game is saved as you play.".to_owned())
        }
        None => (game.title, game.pitch, "This game is not saved.".to_owned()),
    };
    let full_width = || Node::default().width(POSTER_WIDTH);
    (
        theme::column(6.0).width(POSTER_WIDTH).rigid(),
        children![
            Type::Title.node("Paused", theme::INK),
            (ImageNode::new(poster), frame, Outline::new(px(2), px(0), theme::RIM)),
            Type::Heading.node(title, game.accent),
            (Type::Body.node(pitch, theme::INK), full_width()),
            (Type::Caption.node(note, theme::FAINT), full_width()),
        ],
    )
}

fn back_out(
    press: Res<Press>,
    mut active: ResMut<ActiveGame>,
    mut overlay: ResMut<NextState<Overlay>>,
    mut sounds: MessageWriter<PlaySound>,
) {
    if press.backs_out() {
        active.session.return_to_rest();
        overlay.set(Overlay::None);
        sounds.write(PlaySound(&shell::BACK));
    }
}

fn offer_hints(active: Res<ActiveGame>, mut hints: ResMut<Hints>) {
    if active.session.slip().is_some() {
        hints.offer(&[Action::Left], "To undo");
    }
    hints.offer(&[Action::Up, Action::Down], "Move");
    hints.offer(&[Action::Confirm], "Choose");
    hints.offer(&[Action::Back], "Resume");
}
