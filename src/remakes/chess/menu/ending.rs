//! The menu's pages that end a game off the board: resigning, and offering a draw.

use flipside_rules::chess::engine::{DrawAnswer, answer_draw};
use flipside_rules::chess::rules::{Event, Termination};

use super::{Page, close_button, make_event};
use crate::chess::{Table, words};
use crate::prelude::*;

const BUTTON_WIDTH: f32 = 240.0;

/// Why the game cannot be ended so, if it cannot.
pub(super) fn objection(table: &Table) -> Option<&'static str> {
    if table.is_watched {
        Some("A replay or a rewind has the board.")
    } else if table.is_over {
        Some("This game is over.")
    } else {
        table.is_tinkered.then_some("Only the machine can end a tinkered game.")
    }
}

pub(super) fn ask_to_resign(_: On<Activate>, table: Res<Table>, mut commands: Commands) {
    match objection(&table) {
        Some(objection) => _ = commands.write_message(Notice::bad(objection)),
        None => commands.insert_resource(Page::Resignation),
    }
}

pub(super) fn offer_draw(
    _: On<Activate>,
    table: Res<Table>,
    mut active: ResMut<ActiveGame>,
    mut commands: Commands,
) {
    if let Some(objection) = objection(&table) {
        commands.write_message(Notice::bad(objection));
        return;
    }
    let refusal = match answer_draw(&table.game) {
        None => None,
        Some(DrawAnswer::TooEarly) => Some("It says that there is plenty of play left."),
        Some(DrawAnswer::StandsBetter) => Some("It thinks that it stands better."),
        Some(DrawAnswer::Accepts) => {
            make_event(&mut active, Event::End(Termination::DrawAgreed));
            return commands.set_state(Overlay::None);
        }
    };
    commands.insert_resource(Page::DrawOffer(refusal));
}

pub(super) fn resignation(panel: &mut ChildSpawnerCommands, table: &Table) {
    let side = table.game.person();
    let (title, cost) = match table.game.players().computer {
        Some(_) => ("Resign this game?".to_owned(), "The computer wins it.".to_owned()),
        None => {
            let [loser, winner] = [side, !side].map(|side| words::army(side.into()));
            (format!("Does {loser} resign?"), format!("{winner} wins the game."))
        }
    };
    question(panel, title, &cost, Some(("Resign", Termination::Resigned(side))));
}

pub(super) fn draw_offer(panel: &mut ChildSpawnerCommands, refusal: Option<&str>, table: &Table) {
    if let Some(reason) = refusal {
        return question(panel, "The computer declines".to_owned(), reason, None);
    }
    let side = table.game.person();
    let [offerer, other] = [side, !side].map(|side| words::army(side.into()));
    let (title, asking) = (format!("{offerer} offers a draw"), format!("{other}, do you accept?"));
    question(panel, title, &asking, Some(("Accept", Termination::DrawAgreed)));
}

/// Playing on has the focus, so that one press too many ends nothing.
fn question(
    panel: &mut ChildSpawnerCommands,
    title: String,
    line: &str,
    ending: Option<(&str, Termination)>,
) {
    panel.spawn(Type::Title.node(title, theme::INK));
    panel.spawn(Type::Body.node(line, theme::FAINT));
    panel.spawn(theme::row(14.0).margin(UiRect::top(px(16)))).with_children(|row| {
        close_button(row, "Play on", BUTTON_WIDTH).insert(AutoFocus);
        if let Some((label, termination)) = ending {
            close_button(row, label, BUTTON_WIDTH).observe(
                move |_: On<Activate>, mut active: ResMut<ActiveGame>| {
                    make_event(&mut active, Event::End(termination));
                },
            );
        }
    });
}
