//! The original's rules: a pass line on which 12 pushes, with a 16-bit bankroll.

use std::ops::RangeInclusive;

use super::bridge::AtariBridge;
use super::profile::CrapsProfile;
use super::shoe::Shoe;
use crate::prelude::*;

pub const OPENING_BANKROLL: i16 = 1000;
/// What the table takes. The original announces this limit, but never checks it.
pub const STAKES: RangeInclusive<i16> = 1..=50;
/// The bankroll at which the table pays the player off, before more wins overflow 16 bits.
pub const CASH_OUT_AT: i16 = 32_000;

/// How long the remake's dice are in the air.
pub const THROW_FRAMES: u32 = 69;

/// A die, showing 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Die(u8);

impl Die {
    pub fn showing(value: i16) -> Option<Self> {
        u8::try_from(value).ok()?.try_into().ok()
    }

    pub fn value(self) -> u8 {
        self.0
    }
}

impl TryFrom<u8> for Die {
    type Error = IllegalEvent;

    fn try_from(value: u8) -> Result<Self, Self::Error> {
        if (1..=6).contains(&value) {
            Ok(Self(value))
        } else {
            Err(IllegalEvent("a die shows 1 to 6"))
        }
    }
}

pub fn total([first, second]: [Die; 2]) -> u8 {
    first.0 + second.0
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Bet(i16),
    Roll,
    CashOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Bet(i16),
    Roll([Die; 2]),
    /// The player leaves the table, by choice or broke.
    CashOut,
}

impl From<Event> for Move {
    fn from(event: Event) -> Self {
        match event {
            Event::Bet(stake) => Self::Bet(stake),
            Event::Roll(_) => Self::Roll,
            Event::CashOut => Self::CashOut,
        }
    }
}

impl Event {
    /// A roll of these two values, if both are dice.
    pub(super) fn roll([first, second]: [i16; 2]) -> Option<Self> {
        Some(Self::Roll([Die::showing(first)?, Die::showing(second)?]))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Betting,
    ComeOut,
    Point,
    Over,
}

/// What a roll did to the pass line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Win,
    Loss,
    Push,
    PointSet,
    RollAgain,
}

impl Outcome {
    /// `point` is 0 while it is off.
    pub fn of(point: i16, dice: [Die; 2]) -> Self {
        match (point, i16::from(total(dice))) {
            (0, 7 | 11) => Self::Win,
            (0, 2 | 3) | (_, 7) => Self::Loss,
            (0, 12) => Self::Push,
            (0, _) => Self::PointSet,
            (_, total) if total == point => Self::Win,
            _ => Self::RollAgain,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub phase: Phase,
    /// The player's money. The stake stays in it until the round is settled.
    pub bankroll: i16,
    /// The latest stake; 0 before the first.
    pub bet: i16,
    /// The point, or 0 when it is off.
    pub point: i16,
    /// The latest roll; zeros before the first.
    pub dice: [i16; 2],
}

impl Position {
    /// The point as the layout knows it, which is off if a tinkered game's is no total of two dice.
    pub fn marked_point(&self) -> u8 {
        u8::try_from(self.point).ok().filter(|point| matches!(point, 4..=6 | 8..=10)).unwrap_or(0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub position: Position,
    /// Whether the program has thrown the dice, and what it has called the round, if it has said.
    pub has_thrown: bool,
    pub call: Option<Outcome>,
    /// Whether it was given a move from the table, and did not take it.
    pub has_refused: bool,
}

#[derive(Clone, PartialEq)]
pub struct Craps {
    position: Position,
    /// How many rolls there have been, and what the latest did.
    rolls: usize,
    outcome: Option<Outcome>,
    /// The bankroll at the start and after each round.
    history: Vec<i16>,
    within_limits: bool,
    /// How many moves a tinkered program has not taken.
    refusals: usize,
}

impl Craps {
    pub fn rolls(&self) -> usize {
        self.rolls
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn refusals(&self) -> usize {
        self.refusals
    }

    /// The round that the next roll belongs to, counted from 1.
    pub fn round(&self) -> u32 {
        self.history.len() as u32
    }

    pub fn history(&self) -> &[i16] {
        &self.history
    }

    /// Whether the table would have taken every bet so far. If not, the game sets no record.
    pub fn is_within_limits(&self) -> bool {
        self.within_limits
    }

    pub fn takes(&self, stake: i16) -> bool {
        STAKES.contains(&stake) && stake <= self.position.bankroll
    }

    fn can_go_on(&self) -> bool {
        (1..CASH_OUT_AT).contains(&self.position.bankroll)
    }

    fn roll(&mut self, dice: [Die; 2]) {
        let Position { bankroll, bet, point, .. } = self.position;
        let outcome = Outcome::of(point, dice);
        let (phase, bankroll, point) = match outcome {
            Outcome::Win => (Phase::Betting, bankroll.wrapping_add(bet), 0),
            Outcome::Loss => (Phase::Betting, bankroll.wrapping_sub(bet), 0),
            Outcome::Push => (Phase::Betting, bankroll, 0),
            Outcome::PointSet => (Phase::Point, bankroll, total(dice).into()),
            Outcome::RollAgain => (Phase::Point, bankroll, point),
        };
        self.position =
            Position { phase, bankroll, bet, point, dice: dice.map(|die| die.0.into()) };
        self.log_roll(outcome);
    }

    fn log_roll(&mut self, outcome: Outcome) {
        self.rolls += 1;
        self.outcome = Some(outcome);
        if !matches!(outcome, Outcome::PointSet | Outcome::RollAgain) {
            self.history.push(self.position.bankroll);
        }
    }
}

impl Game for Craps {
    const ID: &'static str = "craps";

    type Options = NoOptions;
    type Move = Move;
    type Event = Event;
    type Position = Position;
    type Report = Report;
    type Bridge = AtariBridge;
    type Profile = CrapsProfile;
    type Props = Option<Shoe>;

    fn new(_: &NoOptions) -> Self {
        let bankroll = OPENING_BANKROLL;
        let position = Position { phase: Phase::Betting, bankroll, bet: 0, point: 0, dice: [0; 2] };
        Self {
            position,
            rolls: 0,
            outcome: None,
            history: vec![bankroll],
            within_limits: true,
            refusals: 0,
        }
    }

    fn decide(&self, player_move: Option<Move>, rng: &mut Pcg32) -> Option<Event> {
        match (self.position.phase, player_move) {
            (Phase::Betting, None) if !self.can_go_on() => Some(Event::CashOut),
            (Phase::Betting, Some(Move::CashOut)) => Some(Event::CashOut),
            (Phase::Betting, Some(Move::Bet(stake))) if self.takes(stake) => {
                Some(Event::Bet(stake))
            }
            (Phase::ComeOut | Phase::Point, Some(Move::Roll)) => {
                Some(Event::Roll([(); 2].map(|()| Die(rng.random_range(1..=6)))))
            }
            _ => None,
        }
    }

    fn possible_moves(&self) -> Vec<Move> {
        vec![if self.position.phase == Phase::Betting { Move::Bet(1) } else { Move::Roll }]
    }

    fn suspense(event: &Event) -> u32 {
        if matches!(event, Event::Roll(_)) { THROW_FRAMES } else { 0 }
    }

    fn with_draws(&self, event: Event, dice: Draws) -> Event {
        let loaded = Event::roll(dice.map(|die| die as i16));
        loaded.filter(|_| matches!(event, Event::Roll(_))).unwrap_or(event)
    }

    fn apply(&mut self, event: &Event) -> Result<(), IllegalEvent> {
        match (self.position.phase, *event) {
            (Phase::Betting, Event::Bet(bet)) => {
                self.within_limits &= self.takes(bet);
                self.position = Position { phase: Phase::ComeOut, bet, ..self.position };
            }
            (Phase::Betting, Event::CashOut) => self.position.phase = Phase::Over,
            (Phase::ComeOut | Phase::Point, Event::Roll(dice)) => self.roll(dice),
            (Phase::Betting, _) => return Err(IllegalEvent("there is no bet to roll for")),
            (Phase::Over, _) => return Err(IllegalEvent("the game is over")),
            _ => return Err(IllegalEvent("a round is under way")),
        }
        Ok(())
    }

    fn present(&mut self, &Report { position, has_thrown, call, has_refused }: &Report) {
        let before = std::mem::replace(&mut self.position, position);
        self.refusals += usize::from(has_refused);
        if !has_thrown {
            return;
        }
        // Where the program's word is not known, its money speaks.
        let gain = position.bankroll.wrapping_sub(before.bankroll);
        self.log_roll(call.unwrap_or(match position.phase {
            Phase::ComeOut | Phase::Point if position.point == before.point => Outcome::RollAgain,
            Phase::ComeOut | Phase::Point => Outcome::PointSet,
            _ if gain == 0 => Outcome::Push,
            _ if (gain > 0) == (position.bet > 0) => Outcome::Win,
            _ => Outcome::Loss,
        }));
    }

    fn position(&self) -> Position {
        self.position
    }

    /// Bets and rolls.
    fn turns_taken(&self) -> usize {
        let is_riding = matches!(self.position.phase, Phase::ComeOut | Phase::Point);
        self.history.len() - 1 + usize::from(is_riding) + self.rolls
    }

    /// The table asks before it cashes out, but the programs do not.
    fn is_given_up_by(&self, event: &Event, leader: Face) -> bool {
        *event == Event::CashOut && leader == Face::Machine && self.can_go_on()
    }

    fn headline(&self) -> String {
        match self.position.bankroll {
            ..=0 => "Went broke".to_owned(),
            bankroll => format!("Left with {}", dollars(bankroll)),
        }
    }

    fn is_over(&self) -> bool {
        self.position.phase == Phase::Over
    }
}
