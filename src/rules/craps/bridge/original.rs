//! The original, which has no variable for the dice or for where it is. The dice are read from
//! Forth's stack as they are thrown, and the rest follows from the question that it last asked.

use flipside_emulation::machines::atari800::Atari800;

use super::generator::Generator;
use super::{CrapsProgram, ROLL_ANSWERS, STAKE_ANSWERS, Throw, Variable, word};
use crate::craps::editions::type_text;
use crate::craps::rules::{Event, Move, Phase, Position};
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Question {
    Bet,
    Roll,
    PlayAgain,
}

#[derive(Clone)]
pub struct Original {
    // The code fields of the words that are watched.
    ask_bet: u16,
    ask_yes_no: u16,
    roll: u16,
    draw_die: u16,
    check_win: u16,
    /// Only the farewell prints the player's name.
    print_name: u16,
    quit: u16,

    bankroll: Variable,
    bet: Variable,
    point: Variable,
    seed: Variable,
    kick: Variable,

    question: Question,
    /// The top of the stack at the latest draw. At the second of a throw, that is the first die.
    first_drawn: i16,
    dice: [i16; 2],
    throw: Throw,
    /// What to put into POINT once the program has taken a bet and cleared it.
    restored_point: Option<i16>,
    /// Whether it has been steered to Forth's prompt, as a way to leave the table.
    is_leaving: bool,
    /// Whether the player's latest key was the Y that asks for another round.
    has_just_said_yes: bool,
}

impl Original {
    pub fn find(atari: &Atari800) -> Result<Self, Unplayable> {
        let variable = |name| Variable::find(atari, name);
        Ok(Self {
            ask_bet: word(atari, "ASK-BET")?,
            ask_yes_no: word(atari, "ASK-YN")?,
            roll: word(atari, "ROLL")?,
            draw_die: word(atari, "GET-RN")?,
            check_win: word(atari, "CHECK-WIN")?,
            print_name: word(atari, "PRINT")?,
            quit: word(atari, "QUIT")?,
            bankroll: variable("BANKROLL")?,
            bet: variable("BET")?,
            point: variable("POINT")?,
            seed: variable("RANDOMSEED")?,
            kick: variable("RANDOMKICK")?,
            question: Question::Bet,
            first_drawn: 0,
            dice: [0; 2],
            throw: Throw::default(),
            restored_point: None,
            is_leaving: false,
            has_just_said_yes: false,
        })
    }
}

/// The top of Forth's data stack as a word is entered, when X indexes that stack in page zero.
fn top_of_stack(atari: &Atari800) -> i16 {
    let x = atari.registers().into_iter().find(|&(name, _)| name == "x");
    atari.peek_word(x.expect("a 6502 has an X register").1 as u16).cast_signed()
}

impl CrapsProgram for Original {
    fn boxed(&self) -> Box<dyn CrapsProgram> {
        Box::new(self.clone())
    }

    /// There is nowhere to put the latest dice, so it begins only where it is about to throw more.
    fn can_restore(&self, position: &Position) -> bool {
        matches!(position.phase, Phase::ComeOut | Phase::Point)
    }

    fn restore(&mut self, atari: &mut Atari800, position: &Position) {
        self.bankroll.set(atari, position.bankroll);
        self.restored_point = Some(position.point);
        self.follow(atari, Event::Bet(position.bet));
    }

    fn follow(&mut self, atari: &mut Atari800, event: Event) {
        if let Event::Roll(dice) = event {
            let Generator { seed, kick } = Generator::yielding(dice);
            self.reseed(atari, [seed, kick]);
        }
        self.play(atari, event.into());
    }

    fn play(&mut self, atari: &mut Atari800, player_move: Move) {
        match (player_move, self.question) {
            (Move::Bet(stake), Question::PlayAgain) => type_text(atari, &format!("Y{stake}\n")),
            (Move::Bet(stake), _) => type_text(atari, &format!("{stake}\n")),
            (Move::Roll, _) => type_text(atari, " "),
            (Move::CashOut, Question::PlayAgain) => type_text(atari, "N"),
            // Until a round has been played, its only way out is to abort on an empty bet.
            (Move::CashOut, _) => {
                self.is_leaving = true;
                type_text(atari, "\n");
            }
        }
    }

    fn take_throw(&mut self) -> Throw {
        std::mem::take(&mut self.throw)
    }

    fn reseed(&mut self, atari: &mut Atari800, [seed, kick]: [i16; 2]) {
        self.seed.set(atari, seed);
        self.kick.set(atari, kick);
    }

    fn enter(&mut self, atari: &mut Atari800, entered: u16) -> Option<Event> {
        if entered == self.ask_bet {
            self.question = Question::Bet;
        } else if entered == self.ask_yes_no {
            self.question = Question::PlayAgain;
        } else if entered == self.roll && self.question != Question::Roll {
            self.question = Question::Roll;
            if let Some(point) = self.restored_point.take() {
                self.point.set(atari, point);
            }
            return Some(Event::Bet(self.bet.get(atari)));
        } else if entered == self.draw_die {
            self.first_drawn = top_of_stack(atari);
        } else if entered == self.check_win {
            // It is given the total, and has printed the second die first.
            let second_drawn = top_of_stack(atari).wrapping_sub(self.first_drawn);
            self.dice = [second_drawn, self.first_drawn];
            self.throw.is_made = true;
            return Event::roll(self.dice);
        } else if entered == self.print_name || entered == self.quit && self.is_leaving {
            return Some(Event::CashOut);
        }
        None
    }

    fn position(&self, atari: &Atari800) -> Position {
        let (phase, point) = match (self.question, self.point.get(atari)) {
            (Question::Roll, 0) => (Phase::ComeOut, 0),
            (Question::Roll, point) => (Phase::Point, point),
            // It leaves the last point standing until the next bet.
            _ => (Phase::Betting, 0),
        };
        let (bankroll, bet) = (self.bankroll.get(atari), self.bet.get(atari));
        Position { phase, bankroll, bet, point, dice: self.dice }
    }

    fn answers(&self, _: &Atari800) -> &'static [Answer] {
        match self.question {
            Question::Bet => &STAKE_ANSWERS[..4],
            Question::Roll => ROLL_ANSWERS,
            Question::PlayAgain => &[("Yes", "Y"), ("No", "N")],
        }
    }

    /// The program takes any key but Y for no, and aborts on an empty bet. So it is not given an Enter
    /// that was meant to roll or to follow the Y, or a digit that was meant to bet.
    fn admits(&mut self, key: Key) -> bool {
        let is_answer = match self.question {
            Question::PlayAgain => matches!(key, Key::Char('y' | 'Y' | 'n' | 'N')),
            Question::Bet => {
                !self.has_just_said_yes || !matches!(key, Key::Enter | Key::Char('y' | 'Y'))
            }
            Question::Roll => true,
        };
        if is_answer {
            self.has_just_said_yes = self.question == Question::PlayAgain;
        }
        is_answer
    }

    fn takes_keys_after_the_game(&self) -> bool {
        true
    }
}
