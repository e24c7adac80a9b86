//! The home screen: a card for each game.

use bevy::prelude::*;

use super::imports::ImportsDone;
use super::name::Asking;
use super::{Overlay, Screen, backdrop, start_game};
use crate::app::Step;
use crate::art::{Art, image_from_rgba};
use crate::flip::{Summary, load_name};
use crate::games::{Entry, GAMES};
use crate::input::Action;
use crate::storage::Store;
use crate::ui::theme::{self, Type};
use crate::ui::{Chosen, FirstFocus, Hints, MenuItem, Split, button};

const SHELF_WIDTH: f32 = 1200.0;
const CARD_GAP: f32 = 20.0;
const PICTURE_HEIGHT: f32 = 290.0;
const RADIUS: f32 = 22.0;

#[derive(Component)]
struct HomeMenu;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Home), (spawn_backdrop, spawn_menu)).add_systems(
        Update,
        (offer_hints.run_if(in_state(Overlay::None)), spawn_menu.run_if(on_message::<ImportsDone>))
            .in_set(Step::Observe)
            .run_if(in_state(Screen::Home)),
    );
}

fn spawn_backdrop(mut commands: Commands, mut art: Art) {
    commands.spawn(backdrop(&mut art, Screen::Home));
}

fn spawn_menu(
    mut commands: Commands,
    mut art: Art,
    store: Res<Store>,
    server: Res<AssetServer>,
    mut splits: ResMut<Assets<Split>>,
    old: Query<Entity, With<HomeMenu>>,
) {
    old.iter().for_each(|menu| commands.entity(menu).despawn());
    let root = commands.spawn((HomeMenu, theme::whole_window(), DespawnOnExit(Screen::Home))).id();
    let stage = commands.spawn((theme::stage(24.0), ChildOf(root))).id();
    commands.spawn((wordmark(&mut art), ChildOf(stage)));

    let shelf = commands.spawn((theme::row(CARD_GAP), ChildOf(stage))).id();
    let width = (SHELF_WIDTH + CARD_GAP) / GAMES.len() as f32 - CARD_GAP;
    for (index, &game) in GAMES.iter().enumerate() {
        let picture = splits.add(picture(game, width, &mut art, &server));
        let mut card = commands
            .spawn((card(game, &(game.play.summary)(&store), width, picture), ChildOf(shelf)));
        card.insert_if(FirstFocus, || index == 0).observe(
            move |_: On<Chosen>, store: Res<Store>, mut commands: Commands| {
                if game.asks_name && load_name(&store).is_none() {
                    commands.insert_resource(Asking(game));
                    commands.set_state(Overlay::Name);
                } else {
                    start_game(&mut commands, game);
                }
            },
        );
    }

    commands.spawn((theme::row(CARD_GAP), ChildOf(stage))).with_children(|row| {
        row.spawn(button("Originals", 220.0))
            .observe(|_: On<Chosen>, mut commands: Commands| commands.set_state(Screen::Originals));
        row.spawn(button("Quit", 220.0)).observe(quit);
    });
}

pub(super) fn quit(_: On<Chosen>, mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}

fn wordmark(art: &mut Art) -> impl Bundle {
    let (emblem, size) = art.image("shell/emblem");
    (
        Node { width: px(SHELF_WIDTH), ..theme::row(16.0) },
        children![
            (ImageNode::new(emblem), Node { width: px(size.x), height: px(size.y), ..default() }),
            (Type::Display.node("Flipside", theme::INK), Node { flex_grow: 1.0, ..default() }),
            (
                Type::Body.node(
                    "Hobby games, remade.\nOne button flips to the real machine.",
                    theme::FAINT
                ),
                TextLayout { justify: Justify::Right, ..default() },
            ),
        ],
    )
}

/// The remake's poster on the left; on the right, what the machine really shows.
fn picture(game: &Entry, width: f32, art: &mut Art, server: &AssetServer) -> Split {
    let frame = Vec2::new(width, PICTURE_HEIGHT);
    let place = |x: f32, size: Vec2| Rect::from_center_size(Vec2::new(x, 0.5), size / frame);
    let (poster, poster_size) = art.image(game.poster);
    let shown = (game.play.preview)().pop().expect("a machine has a display");
    let dots = Vec2::new(shown.width as f32, shown.height as f32);
    // Only a coarse picture has room to show its pixels as dots.
    let zoom = (frame * Vec2::new(0.48, 0.8) / dots).min_element();
    let is_coarse = zoom >= 4.0;
    let dots_size = dots * if is_coarse { zoom.floor() } else { zoom };
    let pixels =
        server.add(image_from_rgba(shown.width, shown.height, shown.pixels.into_flattened()));
    Split::card(
        game.accent,
        (poster, place(0.28, poster_size)),
        (pixels, place(0.77, dots_size)),
        is_coarse,
    )
}

fn card(game: &Entry, summary: &Summary, width: f32, picture: Handle<Split>) -> impl Bundle {
    let frame = Node {
        height: px(PICTURE_HEIGHT),
        border_radius: BorderRadius::top(px(RADIUS - 2.0)),
        ..default()
    };
    let credit = format!("{}  ·  by {}  ·  {}", game.cabinet.name, game.author, game.year);
    let best = summary.best.clone().unwrap_or_else(|| "No win yet".to_owned());
    let edition = if summary.has_original { "Original imported" } else { "House edition" };
    let call =
        (
            Node {
                padding: UiRect::axes(px(22), px(8)),
                border_radius: BorderRadius::MAX,
                ..default()
            },
            theme::shading(game.accent.mix(&theme::INK, 0.3), game.accent.mix(&theme::NIGHT, 0.12)),
            children![Type::Heading.node(
                if summary.under_way { "▶  Continue" } else { "▶  Play" },
                theme::PANEL_BOTTOM
            )],
        );
    let wrapping = |gap: f32| Node { flex_wrap: FlexWrap::Wrap, row_gap: px(8), ..theme::row(gap) };
    let tags = (
        wrapping(10.0),
        children![theme::tag(best, game.accent), theme::tag(edition, theme::FAINT)],
    );
    let spread = Node { justify_content: JustifyContent::SpaceBetween, ..wrapping(12.0) };
    let caption = (
        Node { padding: UiRect::axes(px(24), px(16)), ..theme::column(8.0) },
        children![
            (spread, children![Type::Title.node(game.title, theme::INK), call]),
            Type::Body.node(credit, theme::FAINT),
            tags,
        ],
    );
    (
        MenuItem::new(game.accent),
        theme::panel(Node { width: px(width), ..theme::column(0.0) }, RADIUS),
        children![(frame, MaterialNode(picture)), caption],
    )
}

fn offer_hints(mut hints: ResMut<Hints>) {
    hints.offer(&Action::DIRECTIONS, "Move");
    hints.offer(&[Action::Confirm], "Choose");
}
