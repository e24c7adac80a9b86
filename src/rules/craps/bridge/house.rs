//! The house edition, which keeps the whole game in variables and has a word for each moment.

use flipside_emulation::machines::atari800::Atari800;

use super::{CrapsProgram, ROLL_ANSWERS, STAKE_ANSWERS, Throw, Variable, word};
use crate::craps::editions::type_text;
use crate::craps::rules::{Die, Event, Move, Outcome, Phase, Position};
use crate::prelude::*;

#[derive(Clone)]
pub struct House {
    // The code fields of the words that mark its moments.
    resume_point: u16,
    bet_taken: u16,
    dice_thrown: u16,
    cashed_out: u16,
    /// The words that settle a round, those of them that it has.
    calls: [(Option<u16>, Outcome); 3],
    throw: Throw,

    bankroll: Variable,
    stake: Variable,
    point: Variable,
    dice: [Variable; 2],
    rolling: Variable,
    seed: Variable,
    /// A follower turns the table's limits off, since the original has none.
    limits: Variable,

    /// What to put into the variables once the program has set up a fresh game.
    restoring: Option<Position>,
    /// What to put in place of the next throw.
    steered: Option<[Die; 2]>,
}

impl House {
    pub fn find(atari: &Atari800) -> Result<Self, Unplayable> {
        let variable = |name| Variable::find(atari, name);
        Ok(Self {
            resume_point: word(atari, "RESUME-POINT")?,
            bet_taken: word(atari, "BET-TAKEN")?,
            dice_thrown: word(atari, "DICE-THROWN")?,
            cashed_out: word(atari, "CASHED-OUT")?,
            calls: [("WIN", Outcome::Win), ("LOSE", Outcome::Loss), ("PUSH", Outcome::Push)]
                .map(|(name, call)| (atari.forth_word(name), call)),
            throw: Throw::default(),
            bankroll: variable("BANKROLL")?,
            stake: variable("STAKE")?,
            point: variable("POINT")?,
            dice: [variable("DIE1")?, variable("DIE2")?],
            rolling: variable("ROLLING")?,
            seed: variable("SEED")?,
            limits: variable("LIMITS")?,
            restoring: None,
            steered: None,
        })
    }

    fn set_dice(&self, atari: &mut Atari800, values: [i16; 2]) {
        for (die, value) in self.dice.into_iter().zip(values) {
            die.set(atari, value);
        }
    }
}

impl CrapsProgram for House {
    fn boxed(&self) -> Box<dyn CrapsProgram> {
        Box::new(self.clone())
    }

    fn can_restore(&self, _: &Position) -> bool {
        true
    }

    fn restore(&mut self, atari: &mut Atari800, position: &Position) {
        self.limits.set(atari, false);
        self.restoring = Some(*position);
    }

    fn follow(&mut self, atari: &mut Atari800, event: Event) {
        self.limits.set(atari, false);
        if let Event::Roll(dice) = event {
            self.steered = Some(dice);
        }
        self.play(atari, event.into());
    }

    fn play(&mut self, atari: &mut Atari800, player_move: Move) {
        match player_move {
            Move::Bet(stake) => type_text(atari, &format!("{stake}\n")),
            Move::Roll => type_text(atari, " "),
            Move::CashOut => type_text(atari, "Q"),
        }
    }

    fn take_throw(&mut self) -> Throw {
        std::mem::take(&mut self.throw)
    }

    fn reseed(&mut self, atari: &mut Atari800, [seed, _]: [i16; 2]) {
        self.seed.set(atari, seed + 1);
        self.limits.set(atari, true);
    }

    fn enter(&mut self, atari: &mut Atari800, entered: u16) -> Option<Event> {
        if entered == self.resume_point {
            let Position { phase, bankroll, bet, point, dice } = self.restoring.take()?;
            self.rolling.set(atari, phase != Phase::Betting);
            self.bankroll.set(atari, bankroll);
            self.stake.set(atari, bet);
            self.point.set(atari, point);
            self.set_dice(atari, dice);
            None
        } else if entered == self.bet_taken {
            Some(Event::Bet(self.stake.get(atari)))
        } else if entered == self.dice_thrown {
            if let Some(dice) = self.steered.take() {
                self.set_dice(atari, dice.map(|die| die.value().into()));
            }
            self.throw.is_made = true;
            Event::roll(self.position(atari).dice)
        } else if let Some(&(_, call)) = self.calls.iter().find(|(own, _)| *own == Some(entered)) {
            self.throw.call = Some(call);
            None
        } else {
            (entered == self.cashed_out).then_some(Event::CashOut)
        }
    }

    fn position(&self, atari: &Atari800) -> Position {
        let point = self.point.get(atari);
        let phase = match (self.rolling.get(atari), point) {
            (0, _) => Phase::Betting,
            (_, 0) => Phase::ComeOut,
            _ => Phase::Point,
        };
        let dice = self.dice.map(|die| die.get(atari));
        Position {
            phase,
            bankroll: self.bankroll.get(atari),
            bet: self.stake.get(atari),
            point,
            dice,
        }
    }

    fn answers(&self, atari: &Atari800) -> &'static [Answer] {
        if self.rolling.get(atari) == 0 { STAKE_ANSWERS } else { ROLL_ANSWERS }
    }

    /// A key would begin a game that the journal knows nothing of. The shell offers one instead.
    fn takes_keys_after_the_game(&self) -> bool {
        false
    }
}
