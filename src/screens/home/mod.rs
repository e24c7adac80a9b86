//! The home screen: what to do next, a card for each game, and a row of doors to everything else.

mod card;
mod next;

use flipside_shell::prelude::*;

use crate::prizes::picture;
use flipside_shell::ui::MenuRow;

use super::first_offer::{self, FirstOffer};
use super::sitting::Today;
use super::{Featured, choose_game};

const WIDTH: f32 = 1232.0;
const GAP: f32 = 10.0;
const TAGLINE: &str = "Hobby games, remade.\nOne button flips to the real machine.";

/// A label, its icon, and what choosing it does.
type Door = (&'static str, &'static str, fn(&mut Commands));

const DOORS: &[Door] = &[
    ("Tournament", "shell/icons/tournament", |go| go.set_state(Screen::Tournament)),
    ("Replays", "shell/icons/replays", |go| go.set_state(Screen::Replays)),
    ("Records", "shell/icons/records", |go| go.set_state(Screen::Records)),
    ("Museum", "shell/icons/museum", |go| go.set_state(Screen::Museum)),
    ("Originals", "shell/icons/originals", |go| go.set_state(Screen::Originals)),
    ("Workbench", "shell/icons/workbench", |go| go.set_state(Screen::Workbench)),
    ("Settings", "shell/icons/settings", |go| go.set_state(Overlay::Settings)),
    ("Quit", "shell/icons/quit", |go| _ = go.write_message(AppExit::Success)),
];

/// What the player chose last, by its place in its row.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
enum LeftBy {
    #[default]
    Card,
    Suggestion(usize),
    Door(usize),
}

impl LeftBy {
    /// Has an item take the focus if the player left by it, and note when they do.
    fn mark(self, item: &mut EntityCommands, last: Self) {
        item.insert_if(AutoFocus, || self == last);
        item.observe(on_choice(move |commands| commands.insert_resource(self)));
    }
}

#[derive(Component)]
struct Shelf;

/// The featured game's colour on the wall.
#[derive(Component)]
struct Lamp;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LeftBy>()
        .add_plugins((card::plugin, next::plugin))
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
    today: Res<Today>,
    store: Res<Storage>,
) {
    let root = spawn_screen(&mut commands, &mut art, Screen::Home);
    let glow = ImageNode::new(art.image("shell/glow").0).with_color(lamplight(*games, &featured));
    commands.spawn((Lamp, glow, theme::fixed(Vec2::new(1700.0, 900.0)), ChildOf(root)));
    let stage = commands.spawn((theme::stage(12.0), ChildOf(root))).id();
    let mut head = commands.spawn((wordmark(&mut art), ChildOf(stage)));
    match first_offer {
        Some(_) => head.with_child(first_offer::offer()),
        None => head.with_child((
            Type::Body.node(TAGLINE, theme::FAINT),
            TextLayout::justify(Justify::Right),
        )),
    };

    let row = |current| (MenuRow { current }, theme::row(GAP).width(WIDTH));
    let suggestions = next::suggestions(*games, &today, &store);
    let (suggestion, door_place) = match *left_by {
        LeftBy::Card => (next::foremost(&suggestions, &store), 0),
        LeftBy::Suggestion(place) => (place, 0),
        LeftBy::Door(place) => (0, place),
    };
    commands.spawn((row(suggestion), ChildOf(stage))).with_children(|row| {
        for (place, suggestion) in suggestions.into_iter().enumerate() {
            let featured = (place == 0).then(|| games[featured.0]);
            LeftBy::Suggestion(place)
                .mark(&mut next::spawn_tile(row, suggestion, featured, &mut art), *left_by);
        }
    });
    commands.spawn((Shelf, row(featured.0), ChildOf(stage))).with_children(|shelf| {
        for (index, &game) in games.iter().enumerate() {
            let is_featured = index == featured.0;
            shelf
                .spawn(card::card(*games, index, is_featured))
                .insert_if(AutoFocus, || is_featured && *left_by == LeftBy::Card)
                .observe(move |_: On<Activate>, store: Res<Storage>, mut commands: Commands| {
                    commands.insert_resource(LeftBy::Card);
                    choose_game(&mut commands, &store, game);
                });
        }
    });
    commands.spawn((row(door_place), ChildOf(stage))).with_children(|doors| {
        for (index, &(label, icon, open)) in DOORS.iter().enumerate() {
            let mut door = doors.spawn(door(label, picture(&mut art, icon, 28.0, theme::AMBER)));
            LeftBy::Door(index).mark(door.observe(on_choice(open)), *left_by);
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

fn door(label: &str, sign: impl Bundle) -> impl Bundle {
    let layout = theme::equal_share(theme::centred(4.0)).height(68).justify_centre();
    (
        MenuItem::new(theme::AMBER),
        theme::panel(layout, 14.0),
        children![sign, Type::Caption.node(label, theme::INK)],
    )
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
