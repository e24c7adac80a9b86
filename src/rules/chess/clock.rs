//! The chess clock. It is read from the frames at which the journal's moves were made, so a save, a
//! replay and a rewind all have it.

use cozy_chess::Color;
use flipside_core::flip::{Session, Tinker};

use super::rules::{Chess, Diagram, Event, Termination};
use crate::prelude::*;

/// Each side's time, and what each of its moves adds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimeControl {
    pub minutes: u8,
    pub increment_seconds: u8,
}

impl TimeControl {
    pub const OFFERED: [Self; 4] =
        [Self::new(3, 2), Self::new(5, 0), Self::new(10, 5), Self::new(30, 0)];

    pub const fn new(minutes: u8, increment_seconds: u8) -> Self {
        Self { minutes, increment_seconds }
    }
}

fn frames(seconds: u64) -> u64 {
    seconds * u64::from(FRAMES_PER_SECOND)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    /// The frames that each side has left.
    left: [u64; Color::NUM],
    pub running: Option<Color>,
}

impl Clock {
    /// The clock as it stands, if the game has one.
    pub fn read(session: &Session<Chess>) -> Option<Self> {
        let control = session.game().time_control().filter(|_| !session.is_tinkered())?;
        let full = Self { left: [frames(60 * u64::from(control.minutes)); _], running: None };
        let (mut clock, mut turn, mut since) = (full, Color::White, 0);
        let after = |turn: Color, plies: usize| if plies % 2 == 1 { !turn } else { turn };
        for stamped in session.events() {
            let spent = stamped.frame.saturating_sub(std::mem::replace(&mut since, stamped.frame));
            match &stamped.event {
                Event::Move(_) => {
                    clock.charge(spent);
                    if clock.running.is_some() {
                        clock.left[turn as usize] += frames(control.increment_seconds.into());
                    }
                    turn = !turn;
                    clock.running = Some(turn);
                }
                Event::End(_) => clock.charge(spent),
                // The game may have been over meanwhile, so the time before these two is free.
                Event::Players(_) => {}
                Event::Undo(plies) => {
                    turn = after(turn, usize::from(*plies));
                    clock.running = clock.running.and(Some(turn));
                }
                Event::SetUp { fen, moves } => {
                    (clock, turn) = (full, after(Diagram::from_fen(fen).turn, moves.len()));
                }
                Event::Clock(_) => clock = full,
            }
        }
        if session.is_over() {
            clock.running = None;
        }
        clock.charge(session.frame().saturating_sub(since));
        Some(clock)
    }

    fn charge(&mut self, frames: u64) {
        if let Some(side) = self.running {
            self.left[side as usize] = self.left[side as usize].saturating_sub(frames);
        }
    }

    /// Rounded up, so that it reads 0 only when the flag falls.
    pub fn seconds(&self, side: Color) -> u64 {
        self.left[side as usize].div_ceil(frames(1))
    }
}

/// Call after each frame of play. Ends a game whose flag has fallen, and gives a new game of the
/// player's own the clock that they last chose.
pub fn keep_time(session: &mut Session<Chess>) {
    let (game, wanted) = (session.game(), session.profile().clock);
    let is_new = game.turns_taken() == 0 && session.is_ranked() && !game.is_over();
    if is_new && wanted.is_some() && game.time_control().is_none() {
        return session.make_menu_move(Event::Clock(wanted));
    }
    let Some(clock) = Clock::read(session) else { return };
    if let Some(side) = clock.running.filter(|&side| clock.seconds(side) == 0) {
        session.make_menu_move(Event::End(Termination::OutOfTime(side.into())));
    }
}
