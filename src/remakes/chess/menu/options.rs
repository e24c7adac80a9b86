//! The menu's main page: who plays and how well, games in and out, the clock and the view.

use flipside_rules::chess::clock::TimeControl;
use flipside_rules::chess::rules::{Chess, Event, Level, Players, Side};

use super::{Page, close_button, ending, lists};
use crate::chess::exchange::{self, Format};
use crate::chess::{DRAW, ENTRY, Table, camera, words};
use crate::prelude::*;

const WIDTH: f32 = 820.0;
const GAP: f32 = 10.0;

/// The players and the clock as chosen so far. They take over when the menu closes, so that the computer does
/// not move for a side that the player is only passing over.
#[derive(Resource)]
struct Draft {
    players: Players,
    clock: Option<TimeControl>,
    /// Until it is touched, the choice for later games stands, whatever clock this one has.
    has_chosen_clock: bool,
}

/// A button that says how it is set.
#[derive(Component)]
enum Switch {
    Clock,
    View,
}

#[derive(Component, Clone, Copy)]
enum Choice {
    Computer(Option<Side>),
    Level(Level),
}

impl Choice {
    fn label(self) -> &'static str {
        match self {
            Self::Computer(Some(Side::Black)) => "You play White",
            Self::Computer(Some(Side::White)) => "You play Black",
            Self::Computer(None) => "Two players",
            Self::Level(level) => words::level(level),
        }
    }

    fn applied_to(self, players: Players) -> Players {
        match self {
            Self::Computer(computer) => Players { computer, ..players },
            Self::Level(level) => Players { level, ..players },
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let drafting = resource_exists::<Draft>;
    app.add_systems(OnEnter(Overlay::Game), begin.run_if(resource_exists::<Table>))
        .add_systems(OnExit(Overlay::Game), adopt.run_if(drafting))
        .add_systems(
            Update,
            (tick, name_switches).in_set(DRAW).after(super::lay_out).run_if(drafting),
        );
}

fn begin(table: Res<Table>, mut commands: Commands) {
    let Table { game, scorebook, .. } = &*table;
    commands.insert_resource(Draft {
        players: if game.termination().is_some() { scorebook.players } else { game.players() },
        clock: if table.is_over { scorebook.clock } else { game.time_control() },
        has_chosen_clock: false,
    });
}

/// What a finished game cannot take is kept for the next.
fn adopt(draft: Res<Draft>, mut active: ResMut<ActiveGame>, mut commands: Commands) {
    commands.remove_resource::<Draft>();
    let Some(session) = active.of_mut::<Chess>() else { return };
    if session.game().players() != draft.players {
        session.make_menu_move(Event::Players(draft.players));
    }
    if session.game().termination().is_some() {
        session.profile_mut().players = draft.players;
    }
    if draft.has_chosen_clock {
        session.profile_mut().clock = draft.clock;
        if session.game().time_control() != draft.clock && !session.is_tinkered() {
            session.make_menu_move(Event::Clock(draft.clock));
        }
    }
}

fn next_clock(_: On<Activate>, mut draft: ResMut<Draft>) {
    let place = TimeControl::OFFERED.iter().position(|&control| Some(control) == draft.clock);
    draft.clock = TimeControl::OFFERED.get(place.map_or(0, |place| place + 1)).copied();
    draft.has_chosen_clock = true;
}

/// The width of each of so many buttons in a row.
fn share(buttons: usize) -> f32 {
    (WIDTH + GAP) / buttons as f32 - GAP
}

pub(super) fn lay_out(panel: &mut ChildSpawnerCommands, table: &Table) {
    let heading = |words: &'static str| {
        let layout = Node::default().width(WIDTH).margin(UiRect::top(px(6)));
        (Type::Key.node(words, theme::FAINT), layout)
    };
    panel.spawn(Type::Title.node(ENTRY.title, ENTRY.accent));
    let sides = [Some(Side::Black), Some(Side::White), None].map(Choice::Computer);
    let levels = Level::ALL.map(Choice::Level);
    for (title, choices) in [("PLAYERS", &sides[..]), ("THE COMPUTER'S LEVEL", &levels[..])] {
        panel.spawn(heading(title));
        panel.spawn(theme::row(GAP)).with_children(|row| {
            for &choice in choices {
                row.spawn((choice, button(choice.label(), share(choices.len())))).observe(
                    move |_: On<Activate>, mut draft: ResMut<Draft>| {
                        draft.players = choice.applied_to(draft.players)
                    },
                );
            }
        });
    }

    panel.spawn(heading("POSITIONS (FEN) AND GAMES (PGN)"));
    panel.spawn(theme::row(GAP)).with_children(|row| {
        let item = |label| button(label, share(4));
        for (label, format) in [("Export FEN", Format::Fen), ("Export PGN", Format::Pgn)] {
            row.spawn(item(label)).observe(on_choice(move |commands| {
                commands.run_system_cached_with(exchange::export, format)
            }));
        }
        row.spawn(item("Paste"))
            .observe(on_choice(|commands| commands.run_system_cached(exchange::paste)));
        row.spawn(item("Open a file")).observe(go_to(Overlay::Browser));
    });

    panel.spawn(theme::row(GAP).margin(UiRect::top(px(30)))).with_children(|row| {
        close_button(row, "Back to the board", share(3)).insert(AutoFocus);
        row.spawn(button("All the moves", share(3))).observe(
            |_: On<Activate>, table: Res<Table>, mut page: ResMut<Page>| {
                *page = Page::Moves(lists::leaves_of_moves(&table) - 1);
            },
        );
        close_button(row, "New game", share(3))
            .observe(|_: On<Activate>, mut active: ResMut<ActiveGame>| active.session.restart());
    });
    panel.spawn(theme::row(GAP)).with_children(|row| {
        row.spawn((Switch::Clock, button("", share(3)))).observe(next_clock);
        let width = (WIDTH - share(3)) / 3.0 - GAP;
        row.spawn((Switch::View, button("", width)))
            .observe(on_choice(|commands| commands.run_system_cached(camera::change_view)));
        let ink =
            theme::INK.with_alpha(if ending::objection(table).is_some() { 0.25 } else { 1.0 });
        let item = |label| {
            let panel = theme::panel(theme::middle().width(width).height(52), 14.0);
            (MenuItem::new(theme::AMBER), panel, children![Type::Label.node(label, ink)])
        };
        row.spawn(item("Offer a draw")).observe(ending::offer_draw);
        row.spawn(item("Resign")).observe(ending::ask_to_resign);
    });
}

fn name_switches(
    draft: Res<Draft>,
    table: Res<Table>,
    switches: Query<(&Switch, &Children)>,
    mut labels: Query<&mut Text>,
) {
    for (switch, children) in &switches {
        let Ok(mut text) = labels.get_mut(children[0]) else { continue };
        let wording = match (switch, draft.clock) {
            (Switch::View, _) => format!("View: {}", if table.is_flat { "flat" } else { "3D" }),
            (Switch::Clock, None) => "Clock: off".to_owned(),
            (Switch::Clock, Some(TimeControl { minutes, increment_seconds: 0 })) => {
                format!("Clock: {minutes} min")
            }
            (Switch::Clock, Some(TimeControl { minutes, increment_seconds })) => {
                format!("Clock: {minutes} min + {increment_seconds} s")
            }
        };
        theme::rewrite(&mut text, &wording);
    }
}

fn tick(
    draft: Res<Draft>,
    choices: Query<(&Choice, &Children)>,
    mut labels: Query<(&mut Text, &mut TextColor)>,
) {
    for (&choice, children) in &choices {
        let Ok((mut text, mut color)) = labels.get_mut(children[0]) else { continue };
        let holds = choice.applied_to(draft.players) == draft.players;
        text.set_if_neq(Text(format!("{}{}", if holds { "✓ " } else { "" }, choice.label())));
        color.set_if_neq(TextColor(if holds { ENTRY.accent } else { theme::FAINT }));
    }
}
