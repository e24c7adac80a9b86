//! What the ladders of heists and challenges share: a heading, and a panel on the task in focus.

use flipside_shell::prelude::*;
use flipside_shell::ui::MenuRow;

use crate::prizes::star;

pub const WIDTH: f32 = 1216.0;
const HEIGHT: f32 = 562.0;

/// Holds the dossier, and knows whose it is.
#[derive(Component, Default)]
pub struct Dossier(Option<Entity>);

impl Dossier {
    /// The item in focus, if it is not the one that the dossier is on.
    pub fn turn_to<'a, T: Component>(
        &mut self,
        focus: &InputFocus,
        items: &'a Query<&T>,
    ) -> Option<&'a T> {
        let item = items.get(focus.get().filter(|&it| self.0 != Some(it))?).ok()?;
        self.0 = focus.get();
        Some(item)
    }
}

/// Has up and down keep to the column in focus, in every row that is long enough.
pub fn keep_column(focus: Res<InputFocus>, mut rows: Query<(&mut MenuRow, &Children)>) {
    let place = |(_, items): (_, &Children)| items.iter().position(|it| Some(it) == focus.get());
    let Some(column) = rows.iter().find_map(place) else { return };
    for (mut row, items) in &mut rows {
        row.current = column.min(items.len() - 1);
    }
}

pub fn heading(
    art: &mut Art,
    title: &'static str,
    pitch: String,
    tally: String,
) -> impl Bundle + use<> {
    let title =
        (Type::Display.node(title, theme::INK), Node::default().margin(UiRect::right(px(14))));
    let pitch = (Type::Body.node(pitch, theme::INK), Node::default().grow());
    let tally = (Type::Heading.node(tally, theme::AMBER), TextLayout::no_wrap());
    (theme::row(12.0).width(WIDTH), children![title, pitch, star(art, true, 36.0), tally])
}

/// Spawns a panel of rows, which `fill` fills, beside an empty dossier.
pub fn lay_out(
    stage: &mut ChildSpawnerCommands,
    dossier_width: f32,
    fill: impl FnOnce(&mut ChildSpawnerCommands),
) {
    let body = Node {
        align_items: AlignItems::Stretch,
        ..theme::spread().width(WIDTH).height(HEIGHT).rigid()
    };
    stage.spawn(body).with_children(|body| {
        let rows = theme::column(10.0).padded(16, 12).justify_centre();
        body.spawn(theme::panel(rows, 20.0)).with_children(fill);
        let dossier = theme::column(8.0).width(dossier_width).padded(22, 18);
        body.spawn((Dossier::default(), theme::panel(dossier, 20.0)));
    });
}

/// The game's poster. It gives way to a long story, or to enlarged text.
pub fn window(art: &mut Art, game: &GameEntry) -> impl Bundle + use<> {
    let (poster, size) = art.image(game.poster);
    let window = Node {
        overflow: Overflow::clip(),
        flex_basis: px(0),
        min_height: px(0),
        ..theme::middle().grow().border(UiRect::all(px(2)))
    };
    let picture = (ImageNode::new(poster), theme::fixed(size * 528.0 / size.x));
    (window, BorderColor::all(theme::RIM), children![picture])
}
