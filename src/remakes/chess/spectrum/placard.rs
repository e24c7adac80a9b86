//! Words beside the television, for what the Spectrum's program does not know.

use bevy::app::Propagate;
use cozy_chess::util::display_san_move;
use flipside_shell::wipe::MACHINE_LAYER;

use super::hint;
use crate::chess::lineup::landing;
use crate::chess::table::Hint;
use crate::chess::{Table, marks, words};
use crate::prelude::*;

/// Both lie on the cabinet's card of keys.
const PLACARD: Vec2 = vec2(402.0, 95.0);
const STICKER: Vec2 = vec2(500.0, 66.0);
const REFUSAL_SECONDS: f32 = 5.0;

#[derive(Component)]
pub(super) struct Sticker;

/// A title and a line under it.
fn wording(table: &Table) -> Option<[Wording; 2]> {
    Some(match table.hint {
        _ if table.is_over && table.bar.is_none() => [words::result(table), words::reason(table)],
        Hint::None => {
            let refusal = table.refusal.filter(|_| table.since_refusal < REFUSAL_SECONDS)?;
            [("Hint".to_owned(), theme::INK), (refusal.to_owned(), theme::AMBER)]
        }
        Hint::Sought(_) => [("Hint".to_owned(), theme::INK), words::prompt(table)],
        Hint::Given(advice) => {
            let board = table.game.board();
            let squares = format!("From {} to {}", advice.from, landing(board, advice));
            let title = format!("Try {}", display_san_move(board, advice));
            [(title, marks::ADVICE), (squares, theme::INK)]
        }
    })
}

pub fn spawn(mut commands: Commands, mut art: Art) {
    let line = |index: usize| {
        move |table: &Table| wording(table).map(|lines| lines[index].clone()).unwrap_or_default()
    };
    let mut laid = 0.0;
    let lay = move |table: &Table, placard: &mut AnimatedSprite| {
        let is_due = wording(table).is_some();
        ease(&mut laid, f32::from(is_due), 0.25, placard.time);
        placard.show_if(is_due);
        placard.move_to(PLACARD + Vec2::X * 460.0 * placard.settings.motion() * (1.0 - laid));
    };
    commands.spawn((
        animated(lay),
        art.sprite("chess/placard"),
        staged(PLACARD, 2.4),
        Propagate(MACHINE_LAYER),
        children![
            (readout(Type::Title, line(0)), at(0.0, 22.0)),
            (readout(Type::Caption, line(1)), paragraph(-28.0, 360.0)),
        ],
    ));
    commands.spawn((Sticker, art.sprite("chess/sticker"), staged(STICKER, 2.2), MACHINE_LAYER));
}

pub(super) fn show_sticker(
    active: Res<ActiveGame>,
    table: Res<Table>,
    settings: Res<Settings>,
    mut sticker: Single<&mut Visibility, With<Sticker>>,
) {
    sticker.set_if_neq(shown_if(hint::has_the_button(&active, &table) && !settings.plain_pixels));
}
