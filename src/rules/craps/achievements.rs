//! Craps in a tournament, and its achievements.

use super::profile::CrapsProfile;
use super::rules::{Craps, Event, OPENING_BANKROLL, Outcome, Phase, STAKES};
use crate::prelude::*;

const BETS: usize = 3;
const POINTS_FOR_BREAKING_EVEN: i32 = 50;

impl Contest for Craps {
    const BRIEFING: Briefing = Briefing {
        goal: "Win all you can with three bets on the pass line.",
        scoring: "50, and a point for every $3 won or lost. Side bets do not count.",
        seconds: 120,
        tab_x: 0.0,
    };

    /// One or two of the bets are placed on the Atari.
    fn flips(rng: &mut Pcg32) -> Flips {
        let chosen: u8 = rng.random_range(1..(1 << BETS) - 1);
        let on_machine = |bet: &usize| chosen >> bet & 1 == 1;
        let beats = (0..BETS).filter(on_machine).flat_map(|bet| [2 * bet, 2 * bet + 1]);
        Flips {
            first: if on_machine(&0) { Face::Machine } else { Face::Remake },
            beats: beats.filter(|&beat| beat > 0).collect(),
        }
    }

    /// One as a bet is placed, and one as it is settled.
    fn beats(&self) -> usize {
        2 * (self.history().len() - 1) + usize::from(is_riding(self))
    }

    /// The Atari's dice depend on when a key is pressed, so no code could decide them.
    fn allows(event: &Event, leader: Face) -> bool {
        leader == Face::Remake || matches!(event, Event::Bet(_))
    }

    fn is_decided(&self) -> bool {
        self.is_over() || self.history().len() > BETS
    }

    /// A bet that is still riding is lost, or waiting out the clock would save a bad one.
    fn score(&self, _: u32) -> Score {
        let position = self.position();
        let riding = if is_riding(self) { position.bet } else { 0 };
        let gain = i32::from(position.bankroll) - i32::from(riding) - i32::from(OPENING_BANKROLL);
        let words = match gain {
            0 => "Broke even".to_owned(),
            1.. => format!("Up ${gain}"),
            _ => format!("Down ${}", -gain),
        };
        Score::new(POINTS_FOR_BREAKING_EVEN + gain / BETS as i32, words)
    }
}

fn is_riding(game: &Craps) -> bool {
    matches!(game.position().phase, Phase::ComeOut | Phase::Point)
}

impl HasAchievements for Craps {
    const ACHIEVEMENTS: &'static [AchievementRule<Self>] = &[
        AchievementRule {
            achievement: Achievement {
                id: "long-distance",
                badge: "craps/badges/long-distance",
                title: "Long Distance",
                task: "In Craps, set a point on one face, and make it on the other.",
            },
            is_done: made_the_point_on_the_other_face,
        },
        AchievementRule {
            achievement: Achievement {
                id: "no-limits",
                badge: "craps/badges/no-limits",
                title: "No Limits",
                task: "The original Craps asks for a bet of 1 to 50. See whether it checks.",
            },
            is_done: |history| {
                let latest = history.latest_on(Face::Machine);
                matches!(latest, Some(Event::Bet(stake)) if !STAKES.contains(stake))
            },
        },
        AchievementRule {
            achievement: Achievement {
                id: "forth-wall",
                badge: "craps/badges/forth-wall",
                title: "The Forth Wall",
                task: "Bet a word in the original Craps, and drop to the Forth prompt behind it.",
            },
            is_done: |history| {
                history.session.edition() == Edition::Original && history.machine_shows("? MSG #")
            },
        },
    ];

    fn figures(profile: &CrapsProfile) -> [Figure; 2] {
        let dollars = |sum: Option<i32>| or_dash(sum.map(dollars));
        let gain = profile.best_bankroll.map(|best| best.saturating_sub(OPENING_BANKROLL.into()));
        [("Best wallet", dollars(profile.best_bankroll)), ("Most ahead", dollars(gain))]
    }
}

fn made_the_point_on_the_other_face(history: &GameHistory<Craps>) -> bool {
    let rolls = history.events().rev().take_while(|(event, _)| matches!(event, Event::Roll(_)));
    let mut faces = rolls.map(|(_, face)| face);
    history.game().outcome() == Some(Outcome::Win)
        && matches!((faces.next(), faces.last()), (Some(Some(made)), Some(Some(set))) if made != set)
}

#[cfg(test)]
mod tests {
    use super::super::DEFINITION;
    use super::super::rules::Move;
    use super::*;
    use crate::testing::*;
    use flipside_core::flip::Face::{Machine, Remake};

    fn roll(total: u8) -> Event {
        Event::Roll([total / 2, total - total / 2].map(|die| die.try_into().unwrap()))
    }

    #[test]
    fn long_distance_is_a_point_set_on_one_face_and_made_on_the_other() {
        let earned = |rolls: &[(u8, Face)]| {
            let rolls = rolls.iter().map(|&(total, face)| (roll(total), face));
            let events = [(Event::Bet(50), Machine)].into_iter().chain(rolls);
            earned_by::<Craps>(Default::default(), events.collect())
        };
        assert_eq!(earned(&[(6, Remake), (5, Remake), (6, Machine)]), ["Long Distance"]);
        assert!(earned(&[(6, Remake), (5, Machine), (6, Remake)]).is_empty());
        assert!(earned(&[(6, Remake), (7, Machine)]).is_empty());
        assert!(earned(&[(7, Remake)]).is_empty());
    }

    fn earned_by_typing(original: Option<&Source>, typed: &str) -> String {
        let mut tracked = TrackedSession::<Craps>::new(Machine, original);
        tracked.type_text(typed);
        tracked.earned().join(", ")
    }

    #[test]
    fn the_house_edition_has_no_quirks() {
        assert_eq!(["51\n", "ABC\n"].map(|typed| earned_by_typing(None, typed)), ["", ""]);
    }

    #[needs(TEST_DATA)]
    #[test]
    fn the_original_has_the_quirks() {
        let listing = original(&DEFINITION);
        let titles =
            ["51\n", "ABC\n", "50\n", "ABC"].map(|typed| earned_by_typing(Some(&listing), typed));
        assert_eq!(titles, ["No Limits", "The Forth Wall", "", ""]);
    }

    #[test]
    fn a_turn_is_scored_by_its_winnings_and_a_riding_bet_is_lost() {
        let points = |events: &[Event]| played::<Craps>(events.to_vec()).score(0).points;
        assert_eq!(points(&[Event::Bet(50), roll(7)].repeat(BETS)), 100);
        assert_eq!(points(&[Event::Bet(50), roll(2)].repeat(BETS)), 0);
        assert_eq!(points(&[Event::Bet(30), roll(4)]), 40);
    }

    #[test]
    fn the_dice_are_the_same_whatever_is_bet_or_pressed_on_the_atari() {
        let play_out = |stake: i16, extra_keys: &str| {
            let mut trial = Trial::new(&DEFINITION, Draw { round: 1, player: 1 });
            while !matches!(trial.referee.stage(), Stage::Over(_)) {
                let riding = is_riding(trial.of::<Craps>().game());
                trial.of::<Craps>().make_move(if riding { Move::Roll } else { Move::Bet(stake) });
                type_keys(&mut *trial.session, &format!("{stake}\n{extra_keys}"));
                trial.settle();
            }
            let events = trial.of::<Craps>().events().iter().map(|stamped| stamped.event);
            (Vec::from_iter(events.filter(|event| matches!(event, Event::Roll(_)))), trial.calls)
        };
        let ((dice, calls), (same_dice, _)) = (play_out(50, ""), play_out(5, " "));
        assert!(dice.len() >= BETS && calls.contains(&Call::Flipped));
        assert_eq!(dice, same_dice);
    }
}
