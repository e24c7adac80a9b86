//! The home screen: a card for each game, and a row of doors to everything else.

mod card;

use flipside_core::flip::heist::Haul;
use flipside_shell::prelude::*;
use flipside_shell::ui::MenuRow;

use super::first_offer::{self, FirstOffer};
use super::{Featured, choose_game};

const WIDTH: f32 = 1232.0;
const GAP: f32 = 10.0;
const TAGLINE: &str = "Hobby games, remade.\nOne button flips to the real machine.";

/// A label, its icon, and what choosing it does.
type Door = (&'static str, &'static str, fn(&mut Commands));

const DOORS: &[Door] = &[
    ("Heists", "shell/icons/heists", |go| go.set_state(Screen::Heists)),
    ("Tournament", "shell/icons/tournament", |go| go.set_state(Screen::Tournament)),
    ("Replays", "shell/icons/replays", |go| go.set_state(Screen::Replays)),
    ("Records", "shell/icons/records", |go| go.set_state(Screen::Records)),
    ("Museum", "shell/icons/museum", |go| go.set_state(Screen::Museum)),
    ("Originals", "shell/icons/originals", |go| go.set_state(Screen::Originals)),
    ("Workbench", "shell/icons/workbench", |go| go.set_state(Screen::Workbench)),
    ("Settings", "shell/icons/settings", |go| go.set_state(Overlay::Settings)),
    ("Quit", "shell/icons/quit", |go| _ = go.write_message(AppExit::Success)),
];

/// The door that the player left by, unless they chose a game.
#[derive(Resource, Default)]
struct LeftBy(Option<usize>);

#[derive(Component)]
struct Shelf;

/// The featured game's colour on the wall.
#[derive(Component)]
struct Lamp;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LeftBy>()
        .add_plugins(card::plugin)
        .add_systems(OnEnter(Screen::Home), spawn)
        .add_systems(
            Update,
            (
                (feature, offer_hints.run_if(in_state(Overlay::None))).in_set(FrameSet::Observe),
                tint_lamp.in_set(FrameSet::Present),
            )
                .run_if(in_state(Screen::Home)),
        );
}

fn spawn(
    mut commands: Commands,
    mut art: Art,
    games: Res<Games>,
    featured: Res<Featured>,
    left_by: Res<LeftBy>,
    first_offer: Option<Res<FirstOffer>>,
    store: Res<Storage>,
) {
    let root = spawn_screen(&mut commands, &mut art, Screen::Home);
    let glow = ImageNode::new(art.image("shell/glow").0).with_color(lamplight(*games, &featured));
    commands.spawn((Lamp, glow, theme::fixed(Vec2::new(1700.0, 900.0)), ChildOf(root)));
    let stage = commands.spawn((theme::stage(16.0), ChildOf(root))).id();
    let mut head = commands.spawn((wordmark(&mut art), ChildOf(stage)));
    match first_offer {
        Some(_) => head.with_child(first_offer::offer()),
        None => head.with_child((
            Type::Body.node(TAGLINE, theme::FAINT),
            TextLayout::justify(Justify::Right),
        )),
    };

    let row = |current| (MenuRow { current }, theme::row(GAP).width(WIDTH));
    commands.spawn((Shelf, row(featured.0), ChildOf(stage))).with_children(|shelf| {
        for (index, &game) in games.iter().enumerate() {
            let is_featured = index == featured.0;
            shelf
                .spawn(card::card(*games, index, is_featured))
                .insert_if(AutoFocus, || is_featured && left_by.0.is_none())
                .observe(move |_: On<Activate>, store: Res<Storage>, mut commands: Commands| {
                    commands.insert_resource(LeftBy(None));
                    choose_game(&mut commands, &store, game);
                });
        }
    });
    commands.spawn((row(left_by.0.unwrap_or(0)), ChildOf(stage))).with_children(|doors| {
        for (index, &(label, icon, open)) in DOORS.iter().enumerate() {
            let mut door = match index == 0 && Haul::load(&store).is_empty() {
                true => doors.spawn(door(label, start_here())),
                false => doors.spawn(door(label, tinted(art.node(icon)))),
            };
            door.insert_if(AutoFocus, || left_by.0 == Some(index)).observe(
                move |_: On<Activate>, mut commands: Commands| {
                    commands.insert_resource(LeftBy(Some(index)));
                    open(&mut commands);
                },
            );
        }
    });
}

fn wordmark(art: &mut Art) -> impl Bundle {
    (
        theme::row(16.0).width(WIDTH),
        children![
            art.node("shell/emblem"),
            (Type::Display.node("Flipside", theme::INK), Node::default().grow()),
        ],
    )
}

fn tinted((icon, size): (ImageNode, Node)) -> impl Bundle {
    (icon.with_color(theme::AMBER), size)
}

fn door(label: &str, sign: impl Bundle) -> impl Bundle {
    let layout = theme::equal_share(theme::centred(4.0)).height(72).justify_centre();
    (
        MenuItem::new(theme::AMBER),
        theme::panel(layout, 14.0),
        children![sign, Type::Caption.node(label, theme::INK)],
    )
}

/// Leads a player who has solved no heist to the first.
fn start_here() -> impl Bundle {
    let layout = theme::middle().height(28).padded(10, 0).round_ended();
    let words = (Type::Key.node("Start here", theme::PANEL_BOTTOM), TextLayout::no_wrap());
    (layout, theme::shading(theme::INK, theme::AMBER), children![words])
}

fn feature(shelf: Single<&MenuRow, With<Shelf>>, mut featured: ResMut<Featured>) {
    featured.0 = shelf.current;
}

fn offer_hints(mut hints: ResMut<Hints>) {
    hints.offer(&Action::DIRECTIONS, "Move");
    hints.offer(&[Action::Confirm], "Choose");
    hints.offer(&[Action::Flip], "Flip the card");
}

fn lamplight(games: Games, featured: &Featured) -> Color {
    games[featured.0].accent.with_alpha(0.22)
}

fn tint_lamp(
    games: Res<Games>,
    featured: Res<Featured>,
    time: Res<Time>,
    mut lamp: Single<&mut ImageNode, With<Lamp>>,
) {
    let mut color = lamp.color.to_srgba().to_f32_array();
    for (channel, goal) in
        color.iter_mut().zip(lamplight(*games, &featured).to_srgba().to_f32_array())
    {
        ease(channel, goal, 0.4, &time);
    }
    lamp.color = Srgba::from_f32_array(color).into();
}
