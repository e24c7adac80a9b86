//! What the museum's buttons do, and the way back out.

use bevy::ui_widgets::{ActivateOnPress, Button};
use flipside_shell::documents::GetOriginal;
use flipside_shell::prelude::*;

use super::trial;
use super::visit::{Exhibit, Place, Visit};
use crate::{choose_game, originals, trail};

/// What choosing a node does. It takes clicks, and Confirm too if it can have the focus.
#[derive(Component, Clone, Copy)]
#[require(Pickable, Button, ActivateOnPress)]
pub enum Choice {
    Go(Visit),
    Play,
    GetOriginal,
    Challenges,
    OpenPage(&'static str),
    /// By its place among the game's quirks.
    Try(usize),
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(choose).add_systems(
        Update,
        (
            step_back.before(FrameSet::Control),
            amend_hints.after(FrameSet::Observe).before(FrameSet::Present),
        )
            .run_if(in_state(Screen::Museum).and_then(in_state(Overlay::None))),
    );
}

fn choose(
    chosen: On<Activate>,
    choices: Query<&Choice>,
    games: Res<Games>,
    store: Res<Storage>,
    mut visit: ResMut<Visit>,
    mut commands: Commands,
) {
    let (Ok(&choice), game) = (choices.get(chosen.entity), games[visit.game]) else { return };
    match choice {
        Choice::Go(next) => *visit = next,
        Choice::Play => choose_game(&mut commands, &store, game),
        Choice::GetOriginal => _ = commands.write_message(GetOriginal(game)),
        Choice::Challenges => trail::visit(&mut commands, Screen::Challenges),
        Choice::OpenPage(address) => {
            let page = address.parse().expect("a game's own address is sound");
            commands.run_system_cached_with(originals::visit, page);
        }
        Choice::Try(quirk) => commands.run_system_cached_with(trial::begin, quirk),
    }
}

/// Where Back leads and what it is called, unless it leaves the museum.
fn way_back(visit: Visit) -> Option<(Visit, &'static str)> {
    match visit.place {
        Place::Exhibit => Some((visit.at(Place::Room, visit.exhibit), "Room")),
        Place::Room if visit.entrance == Place::Timeline => {
            Some((visit.at(Place::Timeline, Exhibit::Story), "Timeline"))
        }
        Place::Room | Place::Timeline => None,
    }
}

/// Takes the press that would otherwise leave.
fn step_back(
    mut press: ResMut<Press>,
    mut visit: ResMut<Visit>,
    mut sounds: MessageWriter<PlaySound>,
) {
    if let Some((back, _)) = way_back(*visit).filter(|_| press.backs_out()) {
        (*visit, *press) = (back, Press::default());
        sounds.write(PlaySound(&shell::BACK));
    }
}

fn amend_hints(visit: Res<Visit>, mut hints: ResMut<Hints>) {
    if let Some((_, label)) = way_back(*visit) {
        hints.withdraw(&[Action::Back]);
        hints.offer(&[Action::Back], label);
    }
}

/// One place on from `index` or one back, if the press is either, going round at the ends.
pub fn stepped(
    press: &Press,
    [back, on]: [Action; 2],
    index: usize,
    count: usize,
) -> Option<usize> {
    let stride = if press.is(back) { count - 1 } else { 1 };
    (press.is(back) || press.is(on)).then_some((index + stride) % count)
}
