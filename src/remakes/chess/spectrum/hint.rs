//! The button that gives a hint on the remake gives one here too. The program's own C key changes
//! sides, which would hand the game to the computer and cost it its record.

use flipside_rules::chess::rules::Chess;

use crate::chess::controls::{Intent, perform};
use crate::chess::{Table, review, sounds};
use crate::prelude::*;

/// The button is the program's only until the first move or flip, while sides are still to be chosen.
pub(super) fn has_the_button(active: &ActiveGame, table: &Table) -> bool {
    table.game.turns_taken() > 0 || table.is_over || active.session.flips() > 0
}

pub(super) fn control(
    mut press: ResMut<Press>,
    mut active: ResMut<ActiveGame>,
    mut table: ResMut<Table>,
    mut commands: Commands,
) {
    if !press.is(Action::Assist) || press.is_shifted || !has_the_button(&active, &table) {
        return;
    }
    *press = Press::default();
    let Some(session) = active.of_mut::<Chess>() else { return };
    if review::is_offered(&table) {
        if table.review.is_none() {
            review::open(&mut table);
        }
        session.flip();
        commands.write_message(PlaySound(&shell::FLIP));
        return;
    }
    table.refusal = perform(Intent::Hint, session, &mut table, &mut commands).err();
    table.since_refusal = 0.0;
    commands.write_message(PlaySound(table.refusal.map_or(&sounds::STEP, |_| &sounds::REFUSED)));
}

pub(super) fn offer(active: Res<ActiveGame>, table: Res<Table>, mut hints: ResMut<Hints>) {
    let can_hint = table.awaits_a_person() && table.bar.is_none() && !table.is_tinkered;
    if review::is_offered(&table) {
        hints.offer(&[Action::Assist], "Review");
    } else if can_hint && has_the_button(&active, &table) {
        hints.offer(&[Action::Assist], "Hint");
    }
}
