//! What the table says.

use flipside_core::flip::challenge::Stage;
use flipside_core::medals::dollars;
use flipside_rules::craps::rules::{CASH_OUT_AT, Outcome, Phase};
use flipside_rules::craps::side_bets::{MOST_STAKE, Refusal, SideBet, line_edge};
use flipside_shell::ui::readout::Wording;
use flipside_shell::ui::theme::{AMBER, BAD, FAINT, GOOD, INK};

use super::layout::Spot;
use super::shoe;
use super::table::{Remark, Table};
use crate::prelude::LONG_AGO;

/// A gain or a loss with its sign, so that colour is not the only signal.
pub(super) fn gain(amount: i32) -> Wording {
    match amount {
        1.. => (format!("+{}", dollars(amount)), GOOD),
        0 => ("Even".into(), FAINT),
        _ => (dollars(amount), BAD),
    }
}

pub(super) fn refusal(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::NoPoint => "Odds can be taken once there is a point.",
        Refusal::AtLimit => "That is the most this spot takes.",
        Refusal::Closed => "That spot is closed at this table.",
        Refusal::TooMany => "No more side bets. Take one back.",
        Refusal::WalletShort => "All your money is on the table.",
        Refusal::NothingThere => "You have no chips on that spot.",
    }
}

/// The latest roll, as the stickman would call it.
pub(super) fn call(table: &Table) -> Wording {
    let position = table.position();
    let total: i32 = position.dice.map(i32::from).iter().sum();
    match (position.phase, table.game.outcome()) {
        _ if table.is_rolling() => ("Dice are out".into(), INK),
        (Phase::Point, _) if table.is_dark => ("Only the Atari knows".into(), AMBER),
        // What a roll paid is not known once its table has been resumed.
        _ if table.shoe.is_some() && table.since_throw < LONG_AGO => takings(table, total),
        // The line may have won in a hand whose goal was missed.
        _ if table.stage == Stage::Lost => (format!("{total}, and the goal is missed"), BAD),
        (Phase::ComeOut, _) => ("Coming out".into(), INK),
        (Phase::Point, None) => (format!("The point is {}", position.point), AMBER),
        (_, None) if table.is_watched => ("Waiting for a bet".into(), INK),
        (_, None) => ("Place your bet".into(), INK),
        (_, Some(Outcome::Win)) => (format!("{total}, a winner!"), GOOD),
        (_, Some(Outcome::Loss)) if total == 7 => ("7 out, the line loses".into(), BAD),
        (_, Some(Outcome::Loss)) if matches!(total, 2 | 3) => (format!("{total}, craps"), BAD),
        (_, Some(Outcome::Loss)) => (format!("{total}, the line loses"), BAD),
        (_, Some(Outcome::Push)) => (format!("{total}, a push"), INK),
        (_, Some(Outcome::PointSet)) => (format!("The point is {}", position.point), AMBER),
        (_, Some(Outcome::RollAgain)) => (format!("{total}, roll again"), INK),
    }
}

/// At a night's table the side bets are the game, so a roll is called by all that it has paid.
fn takings(table: &Table, total: i32) -> Wording {
    let [first, second] = table.position().dice;
    let hard = if first == second && (4..=10).contains(&total) { "Hard " } else { "" };
    match table.settled.iter().map(|chips| chips.1).sum() {
        0 if table.game.outcome() == Some(Outcome::PointSet) => {
            (format!("The point is {total}"), AMBER)
        }
        0 => (format!("{hard}{total} changes nothing"), INK),
        won @ 1.. => (format!("{hard}{total} pays {}!", dollars(won)), GOOD),
        lost => (format!("{hard}{total} takes {}", dollars(-lost)), BAD),
    }
}

/// What to do next, or why that could not be done.
pub(super) fn prompt(table: &Table) -> Wording {
    let position = table.position();
    let advice = match (table.remark, position.phase) {
        (Some(Remark::Refused(reason)), _) => return (reason.into(), AMBER),
        (Some(Remark::ConfirmCashOut), _) => {
            return ("Cash out once more to end the game.".into(), AMBER);
        }
        _ if table.is_watched || table.is_beaten().is_some() => String::new(),
        (_, Phase::Betting) if table.is_by_wire => "Flip, and bet the line on the Atari.".into(),
        (_, Phase::Betting) => format!("{} is ready for the pass line.", dollars(table.stake)),
        (_, Phase::ComeOut) => "7 or 11 wins, 2 or 3 loses, 12 is a push.".into(),
        (_, Phase::Point) if table.is_dark => "Flip to read the point.".into(),
        (_, Phase::Point) if !shoe::may_pay(table, Spot::Line) => {
            format!("The point is {}, and the shoe has no more.", position.point)
        }
        (_, Phase::Point) => format!("Roll {} again before a 7.", position.point),
        (_, Phase::Over) => String::new(),
    };
    (advice, INK)
}

pub(super) fn payout(spot: Spot, point: u8) -> String {
    let (pays, per) = match spot {
        Spot::Side(SideBet::Odds) if point == 0 => return "true odds".into(),
        Spot::Side(bet) => bet.payout(point),
        Spot::Line => (1, 1),
    };
    format!("{pays} to {per}")
}

fn edge(spot: Spot) -> String {
    let edge = match spot {
        Spot::Line => line_edge(),
        Spot::Side(bet) => bet.house_edge(),
    };
    match 100.0 * edge {
        percent if percent < 0.0 => format!("Your edge is {:.2}%.", -percent),
        percent => format!("The house’s edge is {percent:.2}%."),
    }
}

pub(super) fn name(spot: Spot) -> String {
    let Spot::Side(bet) = spot else { return "Pass line".into() };
    let number = bet.number().unwrap_or_default();
    match bet {
        SideBet::Odds => "Odds".into(),
        SideBet::Field => "Field".into(),
        SideBet::Hard(_) => format!("Hard {number}"),
        SideBet::Place(_) => format!("Place {number}"),
    }
}

/// The rule of the chosen spot.
pub(super) fn rule(table: &Table) -> Wording {
    // A challenge's dice are not fair.
    let edge = if table.is_challenge { String::new() } else { edge(table.focus) };
    let Spot::Side(bet) = table.focus else {
        if table.is_tinkered {
            return ("Pass line: the machine decides what it takes.".into(), INK);
        }
        if table.shoe.is_some() {
            return ("Pass line: $1 to $50. To be made, a point must\nbe in the shoe twice. A bet left open comes back.".into(), INK);
        }
        return (format!("Pass line: $1 to $50 on every round.\n{edge}"), INK);
    };
    let number = bet.number().unwrap_or_default();
    let rule = match bet {
        SideBet::Odds => "the point before a 7, paid at its true chance".into(),
        SideBet::Field => "the very next roll is one of its numbers".into(),
        SideBet::Hard(_) => format!("a pair of {}s before a 7 or any other {number}", number / 2),
        SideBet::Place(_) => format!("{number} before a 7, while the puck is ON"),
    };
    let terms = match table.shoe.as_ref().map_or(MOST_STAKE, |shoe| shoe.limit(bet)) {
        0 => "This table does not take it.".to_owned(),
        most => format!(
            "${} a press, up to ${most}. {edge}",
            most.min(table.chip().unsigned_abs().into())
        ),
    };
    (format!("{}: {rule}.\n{terms}", name(table.focus)), INK)
}

pub(super) fn record(table: &Table) -> Wording {
    match table.ledger.best_bankroll {
        _ if table.is_challenge => (table.tip.replace(". ", ".\n"), AMBER),
        _ if table.is_tinkered => ("This game sets no record.".into(), FAINT),
        _ if !table.game.is_within_limits() => (
            "The machine took a bet outside the limits, so this game sets no record.".into(),
            AMBER,
        ),
        Some(best) => (format!("Best wallet {}", dollars(best)), FAINT),
        None => ("Your fullest wallet in a finished game is your record.".into(), FAINT),
    }
}

/// Why the machine's figure is not the wallet's, when it is not.
pub(super) fn side_winnings(table: &Table) -> Wording {
    match table.ledger.side_winnings(&table.game) {
        0 => (String::new(), FAINT),
        won => (format!("Side bets {}. The Atari counts only the line.", gain(won).0), FAINT),
    }
}

pub(super) fn wallet(wallet: i32, side_winnings: i32) -> String {
    format!("Wallet {}, with {} from side bets.", dollars(wallet), gain(side_winnings).0)
}

pub(super) fn ending(table: &Table) -> Wording {
    match table.position().bankroll {
        _ if table.wallet() <= 0 => ("Broke".into(), BAD),
        ..=0 => ("The line is closed to you".into(), AMBER),
        CASH_OUT_AT.. => ("You broke the bank".into(), AMBER),
        _ => ("Cashed out".into(), AMBER),
    }
}

pub(super) fn standing(table: &Table) -> Wording {
    let (amount, color) = gain(table.won());
    match table.game.history().len() - 1 {
        0 => ("No rounds yet".into(), FAINT),
        1 => (format!("{amount} after 1 round"), color),
        rounds => (format!("{amount} after {rounds} rounds"), color),
    }
}
