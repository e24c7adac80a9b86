//! The Originals screen: which are imported, where to find the rest, and what an import found.

use bevy::prelude::*;

use super::imports::ImportsDone;
use super::{Overlay, Screen, backdrop};
use crate::app::Step;
use crate::art::Art;
use crate::audio::{PlaySound, shell};
use crate::games::{Entry, GAMES};
use crate::input::{Action, Press};
use crate::storage::Store;
use crate::ui::theme::{self, Type};
use crate::ui::{Chosen, FirstFocus, Hints, Notice, button};

const WIDTH: f32 = 960.0;
const RESULTS_SHOWN: usize = 2;
const INTRODUCTION: &str = "The original programs belong to their authors, so Flipside does not come \
    with them. Import one, and its machine runs the author's own code, unedited.";

/// Holds the part of the screen that an import changes.
#[derive(Component)]
struct Shelf;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Originals), spawn).add_systems(
        Update,
        (
            (back_out.in_set(Step::Control), offer_hints.in_set(Step::Observe))
                .run_if(in_state(Overlay::None)),
            fill_shelf.in_set(Step::Observe),
        )
            .run_if(in_state(Screen::Originals)),
    );
}

fn spawn(mut commands: Commands, mut art: Art) {
    commands.spawn(backdrop(&mut art, Screen::Originals));
    let root = commands.spawn((theme::whole_window(), DespawnOnExit(Screen::Originals))).id();
    commands.spawn((theme::stage(16.0), ChildOf(root))).with_children(|stage| {
        let wide = |gap| Node { width: px(WIDTH), ..theme::column(gap) };
        stage.spawn((
            wide(4.0),
            children![
                Type::Display.node("Originals", theme::INK),
                Type::Body.node(INTRODUCTION, theme::INK)
            ],
        ));
        stage.spawn((Shelf, wide(12.0)));
        stage.spawn(Node { width: px(WIDTH), ..theme::row(20.0) }).with_children(|row| {
            row.spawn((button("Choose a file", 240.0), FirstFocus)).observe(
                |_: On<Chosen>, mut commands: Commands| commands.set_state(Overlay::Browser),
            );
            row.spawn(button("Back", 160.0))
                .observe(|_: On<Chosen>, mut commands: Commands| commands.set_state(Screen::Home));
            row.spawn(
                Type::Body.node("Or drop a file on this window (not on Wayland).", theme::INK),
            );
        });
    });
}

fn fill_shelf(
    shelf: Single<(Entity, Ref<Shelf>)>,
    mut done: MessageReader<ImportsDone>,
    store: Res<Store>,
    mut art: Art,
    mut commands: Commands,
    mut sounds: MessageWriter<PlaySound>,
) {
    let (shelf, marker) = shelf.into_inner();
    let news: &[Notice] = match done.read().last() {
        Some(ImportsDone(news)) => news,
        None if marker.is_added() => &[],
        None => return,
    };
    sounds.write_batch(news.first().map(|first| PlaySound(shell::news(first.good))));
    commands.entity(shelf).despawn_children().with_children(|shelf| {
        for game in GAMES {
            shelf.spawn(entry(game, (game.play.summary)(&store).has_original, &mut art));
        }
        for notice in news.iter().take(RESULTS_SHOWN) {
            let layout = Node { padding: UiRect::axes(px(24), px(12)), ..theme::row(16.0) };
            shelf.spawn((theme::panel(layout, 16.0), notice.contents()));
        }
    });
}

fn entry(game: &Entry, imported: bool, art: &mut Art) -> impl Bundle {
    let (poster, size) = art.image(game.poster);
    let thumbnail = Node {
        width: px(104.0 * size.x / size.y),
        height: px(104),
        flex_shrink: 0.0,
        border_radius: BorderRadius::all(px(12)),
        ..default()
    };
    let (status, color) =
        if imported { ("✓  Imported", theme::GOOD) } else { ("Not imported", theme::FAINT) };
    let heading = children![Type::Heading.node(game.title, theme::INK), theme::tag(status, color)];
    let details = children![
        (theme::row(16.0), heading),
        Type::Label.node(format!("By {}, for the {}", game.author, game.cabinet.name), game.accent),
        Type::Caption.node(game.whereabouts, theme::FAINT),
    ];
    (
        theme::panel(Node { padding: UiRect::axes(px(16), px(10)), ..theme::row(26.0) }, 20.0),
        children![(ImageNode::new(poster), thumbnail), (theme::column(3.0), details)],
    )
}

fn back_out(
    press: Res<Press>,
    mut screen: ResMut<NextState<Screen>>,
    mut sounds: MessageWriter<PlaySound>,
) {
    if press.backs_out() {
        screen.set(Screen::Home);
        sounds.write(PlaySound(&shell::BACK));
    }
}

fn offer_hints(mut hints: ResMut<Hints>) {
    hints.offer(&[Action::Left, Action::Right], "Move");
    hints.offer(&[Action::Confirm], "Choose");
    hints.offer(&[Action::Back], "Back");
}
