//! Draws the library: a tab for each game, a page of rows, and a card for the chosen replay.

use flipside_core::flip::replay;
use flipside_core::storage::replays::{RECENT_A_GAME, Shelf, Shelved};
use flipside_shell::games::Replay;
use flipside_shell::prelude::*;

use super::{Command, Library, LoadingReplays, words};

const WIDTH: f32 = 1180.0;
const CARD_WIDTH: f32 = 400.0;
const ROWS: usize = 6;
const ROW_HEIGHT: f32 = 74.0;
const ROW_GAP: f32 = 8.0;
const BODY_HEIGHT: f32 = ROWS as f32 * (ROW_HEIGHT + ROW_GAP) - ROW_GAP;

/// The root of the list, which is laid out afresh whenever the library changes.
#[derive(Component, Default)]
struct Page {
    /// The first row on show.
    top: usize,
}

/// The frame round the chosen row, which glides from row to row.
#[derive(Component)]
struct Cursor {
    goal: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Replays), spawn).add_systems(
        Update,
        (fill.run_if(not(resource_exists::<LoadingReplays>)), glide)
            .chain()
            .in_set(FrameSet::Present)
            .run_if(in_state(Screen::Replays)),
    );
}

fn spawn(mut commands: Commands, mut art: Art) {
    let root = spawn_screen(&mut commands, &mut art, Screen::Replays);
    commands.spawn((Page::default(), theme::stage(14.0), ChildOf(root)));
}

fn fill(
    page: Single<(Entity, &mut Page)>,
    library: Res<Library>,
    mut art: Art,
    mut commands: Commands,
) {
    let (entity, mut page) = page.into_inner();
    if !library.is_changed() && !page.is_added() {
        return;
    }
    let (row, rows) = (library.row(), library.under(library.tab).count());
    page.top = page.top.clamp((row + 1).saturating_sub(ROWS), row).min(rows.saturating_sub(ROWS));
    let (top, now) = (page.top, replay::now());
    let across = |gap| theme::row(gap).width(WIDTH);
    commands.entity(entity).despawn_children().with_children(|page| {
        let rule = format!(
            "Each game's last {RECENT_A_GAME} finishes are here,\nand all that you keep or are sent."
        );
        let right = TextLayout::justify(Justify::Right);
        let title = (Type::Display.node("Replays", theme::INK), Node::default().grow());
        page.spawn((across(0.0), children![title, (Type::Body.node(rule, theme::INK), right)]));
        page.spawn(across(10.0)).with_children(|tabs| {
            for index in 0..=library.games.len() {
                tabs.spawn(tab(index, &library));
            }
        });
        let mut body = page.spawn(across(14.0).height(BODY_HEIGHT));
        let Some((file, chosen)) = library.current() else {
            body.with_child(nothing(&mut art));
            return;
        };
        body.with_children(|body| {
            let layout = theme::column(ROW_GAP).grow().full_height();
            body.spawn(layout).with_children(|list| {
                let shown = library.under(library.tab).enumerate().skip(top).take(ROWS);
                for (index, (file, replay)) in shown {
                    list.spawn((Command::Row(index), line(file, replay, index == row, now, &mut art)));
                }
                for _ in rows..ROWS {
                    list.spawn(vacancy());
                }
                list.spawn(cursor(row - top, chosen.game.accent));
            });
            body.spawn(scroll_bar(top, rows));
            body.spawn(card(file, chosen, now, &mut art));
        });
    });
}

fn tab(index: usize, library: &Library) -> impl Bundle {
    let game = index.checked_sub(1).map(|index| library.games[index]);
    let (title, accent) = game.map_or(("All", theme::AMBER), |game| (game.title, game.accent));
    let label = format!("{title}  {}", library.under(index).count());
    (Command::Tab(index), pill(label, accent, index == library.tab, 0.0))
}

/// A round-ended button. A lit one is solid, with dark lettering.
fn pill(label: impl Into<String>, accent: Color, lit: bool, grow: f32) -> impl Bundle {
    let layout = Node {
        flex_grow: grow,
        ..theme::middle().height(42).padded(22, 0).border(UiRect::all(px(1))).round_ended()
    };
    let (shading, rim, ink) = if lit {
        let shading = theme::shading(accent.mix(&theme::INK, 0.3), accent.mix(&theme::NIGHT, 0.12));
        (shading, accent, theme::PANEL_BOTTOM)
    } else {
        (theme::shading(theme::PANEL_TOP, theme::PANEL_BOTTOM), theme::RIM, theme::INK)
    };
    (layout, shading, BorderColor::all(rim), children![Type::Label.node(label, ink)])
}

fn poster(replay: &Replay, size: Vec2, corners: BorderRadius, art: &mut Art) -> impl Bundle {
    let (image, _) = art.image(replay.game.poster);
    // It gives way to enlarged text.
    let layout =
        Node { border_radius: corners, flex_shrink: 1.0, min_height: px(0), ..theme::fixed(size) };
    (ImageNode::new(image).with_mode(NodeImageMode::Stretch), layout)
}

fn line(file: &Shelved, replay: &Replay, chosen: bool, now: u64, art: &mut Art) -> impl Bundle {
    let Replay { game, review, played } = replay;
    let layout = Node {
        padding: UiRect::new(px(6), px(20), px(0), px(0)),
        ..theme::row(18.0).height(ROW_HEIGHT).rigid()
    };
    let history = children![
        Type::Key.node(game.title.to_uppercase(), game.accent),
        Type::Label.node(
            review.headline.clone(),
            if chosen { theme::INK } else { theme::INK.mix(&theme::FAINT, 0.5) }
        ),
    ];
    let facts = children![
        Type::Caption.node(words::when(*played, now), theme::INK),
        Type::Caption.node(words::length(review.seconds), theme::FAINT),
    ];
    let star = Type::Heading.node(if file.shelf == Shelf::Kept { "★" } else { "" }, theme::AMBER);
    let parts = children![
        poster(replay, Vec2::new(97.0, 58.0), BorderRadius::all(px(10)), art),
        (theme::column(1.0).grow(), history),
        star,
        (Node { width: px(170), align_items: AlignItems::End, ..theme::column(3.0) }, facts),
    ];
    (theme::panel(layout, 16.0), parts)
}

/// Where a row will be.
fn vacancy() -> impl Bundle {
    let layout = Node::default().height(ROW_HEIGHT).border(UiRect::all(px(1))).rounded(16);
    (layout, BackgroundColor(theme::NIGHT.with_alpha(0.45)), BorderColor::all(theme::PANEL_TOP))
}

fn cursor(place: usize, accent: Color) -> impl Bundle {
    let layout = theme::whole_window().height(ROW_HEIGHT).border(UiRect::all(px(3))).rounded(16);
    let goal = place as f32 * (ROW_HEIGHT + ROW_GAP);
    (Cursor { goal }, layout, BorderColor::all(accent), BackgroundColor(accent.with_alpha(0.03)))
}

fn glide(cursor: Single<(&Cursor, &mut Node)>, mut top: Local<f32>, time: Res<Time>) {
    let (cursor, node) = cursor.into_inner();
    ease(&mut top, cursor.goal, 0.14, &time);
    node.map_unchanged(|node| &mut node.top).set_if_neq(px(*top));
}

fn scroll_bar(top: usize, rows: usize) -> impl Bundle {
    let bar = |color: Color, layout: Node| {
        let color = if rows > ROWS { color } else { Color::NONE };
        (layout.width(6).round_ended(), BackgroundColor(color))
    };
    let length = (BODY_HEIGHT * ROWS as f32 / rows as f32).clamp(24.0, BODY_HEIGHT);
    let offset = (BODY_HEIGHT - length) * top as f32 / rows.saturating_sub(ROWS).max(1) as f32;
    let thumb = bar(theme::FAINT, Node::default().top(offset).height(length));
    (bar(theme::PANEL_BOTTOM, Node::default().full_height()), children![thumb])
}

fn card(file: &Shelved, replay: &Replay, now: u64, art: &mut Art) -> impl Bundle {
    let Replay { game, review, played } = replay;
    let kept = file.shelf == Shelf::Kept;
    let unranked = match (review.inspected, review.rewound) {
        _ if review.tinkered => "  ·  tinkered",
        (true, _) => "  ·  inspected",
        (false, true) => "  ·  rewound",
        (false, false) => "",
    };
    let facts =
        format!("{}  ·  {}{unranked}", words::when(*played, now), words::length(review.seconds));
    let buttons = children![
        (Command::Keep, pill(if kept { "★  Kept" } else { "☆  Keep" }, game.accent, false, 1.0)),
        (Command::Share, pill("Share", game.accent, false, 1.0)),
    ];
    let details = children![
        Type::Heading.node(review.headline.clone(), theme::INK),
        Type::Caption.node(facts, theme::FAINT),
        (
            Type::Caption.node(format!("On the remake, or the {}", game.cabinet.name), game.accent),
            Node::default().grow()
        ),
        (Command::Watch, pill("▶  Watch", game.accent, true, 0.0)),
        (theme::row(10.0).margin(UiRect::top(px(4))), buttons),
    ];
    let layout = theme::column(0.0).width(CARD_WIDTH).full_height().rigid();
    let parts = children![
        poster(replay, Vec2::new(CARD_WIDTH - 4.0, 236.0), BorderRadius::top(px(20)), art),
        (theme::column(6.0).grow().rigid().padded(22, 18), details),
    ];
    (theme::panel(layout, 22.0), parts)
}

fn nothing(art: &mut Art) -> impl Bundle {
    let (emblem, size) = art.image("shell/emblem");
    let layout = theme::centred(18.0).full_width().full_height().justify_centre();
    let centred = TextLayout::justify(Justify::Center);
    let advice = "Finish a game, and you can watch it here on either face.\n\
                  To watch a friend's, open their file.";
    let parts = children![
        (ImageNode::new(emblem), Node::default().width(size.x).height(size.y)),
        Type::Title.node("Nothing to watch yet", theme::INK),
        (Type::Body.node(advice, theme::FAINT), centred),
        (Command::Browse, pill("Open a file", theme::AMBER, true, 0.0)),
    ];
    (theme::panel(layout, 22.0), parts)
}
