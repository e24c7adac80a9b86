//! The game's own menu. It has several pages, of which one shows at a time.

mod ending;
mod lists;
mod options;

use std::sync::Arc;

use cozy_chess::{Move, Piece};
use flipside_rules::chess::notation::NotatedGame;
use flipside_rules::chess::rules::{Chess, Event};

use super::{DRAW, Table, scoresheet, set, words};
use crate::chess::ENTRY;
use crate::prelude::*;

#[derive(Resource, Clone, Default)]
pub enum Page {
    #[default]
    Main,
    Promotion(Move),
    Resignation,
    /// An offer that the other person must answer, or the computer's reason for declining.
    DrawOffer(Option<&'static str>),
    /// A leaf of the whole game's moves.
    Moves(usize),
    /// A leaf of the games in a file.
    Games(Arc<[NotatedGame]>, usize),
}

/// The node that the menu's page is laid out in.
#[derive(Component)]
struct PageRoot;

pub(super) fn plugin(app: &mut App) {
    let open = || resource_exists::<Table>.and_then(in_state(Overlay::Game));
    app.init_resource::<Page>()
        .add_plugins(options::plugin)
        .add_systems(OnEnter(Overlay::Game), spawn_root.run_if(resource_exists::<Table>))
        .add_systems(OnExit(Overlay::Game), reset.run_if(resource_exists::<Table>))
        .add_systems(
            Update,
            (
                back_out.in_set(FrameSet::Control),
                offer_hints.in_set(FrameSet::Observe),
                lay_out.in_set(DRAW),
            )
                .run_if(open()),
        );
}

pub fn open(commands: &mut Commands, page: Page) {
    commands.insert_resource(page);
    commands.queue(|world: &mut World| {
        if *world.resource::<State<Overlay>>() != Overlay::Game {
            world.resource_mut::<NextState<Overlay>>().set(Overlay::Game);
        }
    });
}

/// Makes an event, whichever face leads.
pub fn make_event(active: &mut ActiveGame, event: Event) {
    if let Some(session) = active.of_mut::<Chess>() {
        session.make_menu_move(event);
    }
}

fn spawn_root(mut commands: Commands) {
    commands.spawn((PageRoot, veil(Overlay::Game, 0.86)));
}

fn reset(mut page: ResMut<Page>, mut table: ResMut<Table>) {
    *page = Page::Main;
    table.carried = None;
}

fn lay_out(
    page: Res<Page>,
    root: Single<(Entity, Ref<PageRoot>)>,
    table: Res<Table>,
    mut art: Art,
    mut commands: Commands,
) {
    if !page.is_changed() && !root.1.is_added() {
        return;
    }
    let layout = theme::centred(12.0).padded(36, 26);
    commands.entity(root.0).despawn_children();
    commands.spawn((theme::dialog(layout), ChildOf(root.0))).with_children(|panel| match &*page {
        Page::Main => options::lay_out(panel, &table),
        &Page::Promotion(pawn_move) => promotion(panel, pawn_move, &table, &mut art),
        Page::Resignation => ending::resignation(panel, &table),
        &Page::DrawOffer(refusal) => ending::draw_offer(panel, refusal, &table),
        &Page::Moves(leaf) => lists::moves(panel, &table, leaf),
        Page::Games(games, leaf) => lists::games(panel, games, *leaf),
    });
}

fn promotion(panel: &mut ChildSpawnerCommands, pawn_move: Move, table: &Table, art: &mut Art) {
    panel.spawn(Type::Title.node("Promote the pawn", theme::INK));
    panel.spawn(theme::row(14.0)).with_children(|row| {
        for piece in [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight] {
            let (image, size) = art.image(set::art(piece));
            let color = scoresheet::tint(table.board().turn);
            let layout = theme::centred(8.0).width(128).padded(0, 12);
            let mut card = row.spawn((
                MenuItem::new(ENTRY.accent),
                theme::panel(layout, 14.0),
                children![
                    (
                        ImageNode { color, ..ImageNode::new(image) },
                        Node::default().width(size.x).height(size.y),
                    ),
                    Type::Label.node(words::piece(piece), theme::INK),
                ],
            ));
            let event = Event::Move(Move { promotion: Some(piece), ..pawn_move }.to_string());
            card.insert_if(AutoFocus, || piece == Piece::Queen).observe(
                move |_: On<Activate>, mut active: ResMut<ActiveGame>, mut commands: Commands| {
                    make_event(&mut active, event.clone());
                    commands.set_state(Overlay::None);
                },
            );
        }
    });
}

fn close_button<'a>(
    row: &'a mut ChildSpawnerCommands,
    label: &str,
    width: f32,
) -> EntityCommands<'a> {
    let mut item = row.spawn(button(label, width));
    item.observe(go_to(Overlay::None));
    item
}

fn back_out(press: Res<Press>, mut commands: Commands, mut sounds: MessageWriter<PlaySound>) {
    if press.backs_out() || press.is(Action::Zoom) {
        commands.set_state(Overlay::None);
        sounds.write(PlaySound(&shell::BACK));
    }
}

fn offer_hints(mut hints: ResMut<Hints>) {
    hints.offer(&Action::DIRECTIONS, "Move");
    hints.offer(&[Action::Confirm], "Choose");
    hints.offer(&[Action::Back], "Back to the board");
}
