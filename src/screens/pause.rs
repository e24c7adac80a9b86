//! The pause menu.

use flipside_core::flip::challenge::Kind;
use flipside_core::flip::{Edition, Order, Slip};
use flipside_shell::active_game::ask_to_look;
use flipside_shell::documents::EditGame;
use flipside_shell::input::{Interrupted, ReadInput};
use flipside_shell::prelude::*;
use flipside_shell::states::Transitions;

use super::originals::open_offer;
use super::sitting::InDaily;
use super::tournament::ActiveTurn;
use super::{outcome, trail};

const BUTTON_WIDTH: f32 = 380.0;
const POSTER_WIDTH: f32 = 400.0;
const MARGIN: f32 = 36.0;
/// A long menu's buttons shrink to fit this.
const TALLEST_MENU: f32 = 560.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Overlay::Pause), spawn.run_if(not(resource_exists::<ActiveTurn>)))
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

fn spawn(
    mut commands: Commands,
    mut art: Art,
    active: Res<ActiveGame>,
    part: Option<Res<InDaily>>,
) {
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
        for (place, (label, act)) in items(&active, part.is_some()).into_iter().enumerate() {
            menu.spawn(button(label, BUTTON_WIDTH)).insert_if(AutoFocus, || place == 0).observe(
                move |_: On<Activate>, mut active: ResMut<ActiveGame>, mut commands: Commands| {
                    commands.set_state(Overlay::None);
                    act(&mut active, &mut commands);
                },
            );
        }
    });
}

/// A label, and what choosing it does.
type Item = (&'static str, fn(&mut ActiveGame, &mut Commands));

const SETTINGS: Item = ("Settings", |_, commands| commands.set_state(Overlay::Settings));
const MUSEUM: Item = ("Museum", |_, commands| trail::visit(commands, Screen::Museum));
const INSPECT: Item = ("Inspect the machine", |_, commands| {
    commands.run_system_cached_with(ask_to_look, Overlay::Inspector)
});

fn items(active: &ActiveGame, is_in_daily: bool) -> Vec<Item> {
    let restart = |label| -> Item { (label, |active, _| active.session.restart()) };
    let stop = |label| -> Item { (label, |active, _| active.session.give_order(Order::Stop)) };
    let leave = |label| -> Item { (label, |_, commands| outcome::leave(commands)) };
    let own: Vec<Item> = match active.session.scorecard().map(|card| card.challenge.kind) {
        Some(Kind::Rung) => vec![restart("Start again"), leave("Other challenges"), SETTINGS],
        Some(Kind::Run) => vec![stop("End the run here"), leave("Challenges"), SETTINGS],
        Some(Kind::Daily) => vec![stop("Give up this part"), SETTINGS],
        None if is_in_daily => {
            vec![
                ("Give up this heist", |_, commands| outcome::give_up_part(commands)),
                SETTINGS,
                INSPECT,
            ]
        }
        None if active.session.attempt().is_some() => {
            vec![restart("Start the heist again"), leave("Other heists"), SETTINGS, MUSEUM, INSPECT]
        }
        None => items_of_game(active),
    };
    let resume: Item = ("Resume", |active, _| active.session.return_to_rest());
    let ways_out: [Item; 2] = [
        ("Home", |_, commands| commands.set_state(Screen::Home)),
        ("Quit", |_, commands| _ = commands.write_message(AppExit::Success)),
    ];
    [resume].into_iter().chain(own).chain(ways_out).collect()
}

fn items_of_game(ActiveGame { entry, session }: &ActiveGame) -> Vec<Item> {
    let mut items = Vec::<Item>::new();
    if session.replay_progress().is_some() {
        items.push(("Other replays", |_, commands| commands.set_state(Screen::Replays)));
    }
    if let Some(label) = entry.menu {
        items.push((label, |_, commands| commands.set_state(Overlay::Game)));
    }
    let switch = |label| -> Item { (label, |active, _| active.session.switch_edition()) };
    match (session.has_original(), session.edition()) {
        // An edit means something only to the program that it was made in.
        _ if session.is_tinkered() => {}
        (false, _) => {
            items.push(("Get the original", |active, commands| open_offer(commands, active.entry)))
        }
        (true, Edition::House) => items.push(switch("Switch to the original")),
        (true, Edition::Original) => items.push(switch("Switch to the house edition")),
    }
    if session.can_watch_load() {
        items.push(("Watch the machine load it", |active, _| active.session.watch_load()));
    }
    let restart = if session.is_over() { "New game" } else { "Give up and start again" };
    items.push((restart, |active, _| active.session.restart()));
    items.push(("Edit this game", |active, commands| {
        commands.write_message(EditGame(active.entry, active.session.edition()));
        commands.set_state(Screen::Workbench);
    }));
    items.extend([SETTINGS, MUSEUM, INSPECT]);
    items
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
    let challenge = active.session.scorecard().map(|card| card.challenge);
    let (title, pitch, note) = match (active.session.attempt(), challenge) {
        (Some(attempt), _) => {
            (attempt.heist.title, attempt.heist.task, attempt.heist.story.clone())
        }
        (_, Some(challenge)) => (challenge.title, challenge.task, challenge.story.to_owned()),
        _ if active.session.is_saved() => {
            (game.title, game.pitch, "Your game is saved as you play.".to_owned())
        }
        _ => (game.title, game.pitch, "This game is not saved.".to_owned()),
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
