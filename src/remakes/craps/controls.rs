//! Input to the table. Confirm always bets or rolls; the other controls act on the chosen spot.

use flipside_emulation::machines::Key;
use flipside_rules::craps::rules::{Craps, Move, Phase, STAKES};
use flipside_rules::craps::side_bets::{MOST_STAKE, SideBet, SideBets};
use flipside_shell::active_game::led_by;

use super::layout::{self, Spot};
use super::table::{Remark, Table, WILDEST_STAKE};
use super::{sounds, words};
use crate::prelude::*;

/// What a press asks for, whichever device it came from.
#[derive(Clone, Copy)]
enum Intent {
    BetOrRoll,
    CashOut,
    Choose(Spot),
    Raise(Spot),
    Lower(Spot),
    Clear(SideBet),
    /// A night's table has no use for other chips, and gives their buttons to these.
    ClearAll,
    SameAgain,
    Stake(i16),
    /// Picks a chip from the tray for every spot, or for the side bets alone.
    Chip(i16),
    SideChip(i16),
    Digit(i16),
    Erase,
}

pub(super) fn plugin(app: &mut App) {
    add_controls::<Table, _, _>(app, (point, control), offer_hints);
    let on_atari = resource_exists::<Table>.and_then(led_by(Face::Machine));
    app.add_systems(Update, tell_wallet.in_set(FrameSet::Observe).run_if(on_atari));
}

/// The Atari's bankroll leaves out the side bets, and would otherwise look wrong.
fn tell_wallet(active: Res<ActiveGame>, mut hints: ResMut<Hints>) {
    let Some(session) = active.of::<Craps>() else { return };
    let (game, ledger) = (session.game(), session.profile());
    if ledger.side_winnings(game) != 0 {
        let words = words::wallet(ledger.wallet(game), ledger.side_winnings(game));
        hints.say(StripMessage::new(Topic::Figures, words, theme::INK));
    }
}

/// In a challenge the mouse can ask about a spot, without betting on it.
fn point(pointer: StagePointer, mut table: ResMut<Table>) {
    if let Some(spot) = pointer.moved_to().and_then(Spot::under).filter(|_| table.is_challenge) {
        table.focus = spot;
    }
}

fn control(
    press: Res<Press>,
    mut active: ResMut<ActiveGame>,
    mut table: ResMut<Table>,
    mut sounds: MessageWriter<PlayRemakeSound>,
) {
    let Some(session) = active.of_mut::<Craps>().filter(|session| !session.game().is_over()) else {
        return;
    };
    let Some(intent) =
        press.click.and_then(|point| clicked(point, &table)).or(pressed(&press, &table))
    else {
        return;
    };
    let sound = perform(intent, session, &mut table).unwrap_or_else(|reason| {
        table.say(Remark::Refused(reason));
        Some(&sounds::REFUSED)
    });
    sounds.write_batch(sound.map(PlayRemakeSound));
}

fn clicked(point: Vec2, table: &Table) -> Option<Intent> {
    let is_crossed = |&bet: &SideBet| {
        table.ledger.side_bets.stake(bet) > 0 && Spot::Side(bet).cross().distance(point) < 18.0
    };
    if let Some(bet) = SideBet::ALL.into_iter().find(is_crossed) {
        return Some(Intent::Clear(bet));
    }
    let tray = (0..layout::TRAY.len()).find(|&chip| layout::tray_chip(chip).distance(point) < 28.0);
    match (Spot::under(point), tray) {
        (Some(Spot::Line), _) => Some(Intent::BetOrRoll),
        (Some(spot), _) => Some(Intent::Raise(spot)),
        (_, Some(chip)) if table.is_betting() => Some(Intent::Chip(layout::TRAY[chip])),
        // The line is down, and its next stake must not change unseen.
        (_, Some(chip)) => Some(Intent::SideChip(layout::TRAY[chip])),
        _ if layout::APRON.contains(point) => Some(Intent::BetOrRoll),
        _ => layout::CASH_OUT.contains(point).then_some(Intent::CashOut),
    }
}

fn pressed(press: &Press, table: &Table) -> Option<Intent> {
    let (&Table { focus, stake, .. }, mut tray) = (table, layout::TRAY.into_iter());
    let is_by_chips = focus == Spot::Line && table.is_challenge;
    Some(match (press.action, press.key) {
        (_, Some(Key::Char(digit @ '0'..='9'))) => Intent::Digit(i16::from(digit as u8 - b'0')),
        (_, Some(Key::Backspace)) if focus == Spot::Line => Intent::Erase,
        (Some(Action::Confirm), _) => Intent::BetOrRoll,
        (Some(Action::Assist), _) => Intent::CashOut,
        (Some(Action::Up), _) => Intent::Choose(table.spot_beside(1)),
        (Some(Action::Down), _) => Intent::Choose(table.spot_beside(-1)),
        (Some(Action::Next), _) if table.shoe.is_some() => Intent::SameAgain,
        (Some(Action::Previous), _) if table.shoe.is_some() => Intent::ClearAll,
        (Some(Action::Next), _) if focus == Spot::Line => Intent::Stake(stake + 10),
        (Some(Action::Previous), _) if focus == Spot::Line => Intent::Stake(stake - 10),
        (Some(Action::Next), _) => Intent::SideChip(tray.find(|&chip| chip > table.chip())?),
        (Some(Action::Previous), _) => Intent::SideChip(tray.rfind(|&chip| chip < table.chip())?),
        // A challenge that wants an odd sum on the line takes it on the Atari.
        (Some(Action::Right), _) if is_by_chips => Intent::Stake(tray.find(|&chip| chip > stake)?),
        (Some(Action::Left), _) if is_by_chips => Intent::Stake(tray.rfind(|&chip| chip < stake)?),
        (Some(Action::Right), _) => Intent::Raise(focus),
        (Some(Action::Left | Action::Back), _) => Intent::Lower(focus),
        _ => return None,
    })
}

fn raise(
    bet: SideBet,
    chip: u32,
    session: &mut Session<Craps>,
    table: &Table,
) -> Result<(), &'static str> {
    let (game, ledger) = (session.game(), session.profile());
    let (to_spare, point) = (ledger.to_spare(game), game.position().marked_point());
    let room = table
        .shoe
        .as_ref()
        .map_or(Ok(MOST_STAKE), |shoe| shoe.room(bet, &ledger.side_bets))
        .map_err(words::refusal)?;
    session
        .profile_mut()
        .side_bets
        .raise(bet, chip.min(room), to_spare, point)
        .map_err(words::refusal)
}

/// The spots that had chips for the latest throw, and now have none. The Odds went with their point.
fn gone(table: &Table, bets: &SideBets) -> impl Iterator<Item = SideBet> {
    let is_gone = |&bet: &SideBet| {
        bet != SideBet::Odds && table.last_bets.stake(bet) > 0 && bets.stake(bet) == 0
    };
    SideBet::ALL.into_iter().filter(is_gone)
}

/// Returns the sound to make, unless the game's own event will make one. An error says why not.
fn perform(
    intent: Intent,
    session: &mut Session<Craps>,
    table: &mut Table,
) -> Result<Option<&'static Sound>, &'static str> {
    let position = session.game().position();
    let (betting, stake) = (position.phase == Phase::Betting, table.stake);
    let to_spare = session.profile().to_spare(session.game());
    let asked_already = table.remark.take() == Some(Remark::ConfirmCashOut);
    table.focus = match intent {
        Intent::Choose(spot) | Intent::Raise(spot) | Intent::Lower(spot) => spot,
        Intent::Clear(bet) => Spot::Side(bet),
        Intent::Stake(_) | Intent::Digit(_) | Intent::Erase => Spot::Line,
        _ => table.focus,
    };
    match intent {
        Intent::Choose(_) => return Ok(Some(&sounds::BRUSH)),
        Intent::Raise(Spot::Side(bet)) => {
            raise(bet, table.chip().unsigned_abs().into(), session, table)?;
            return Ok(Some(&sounds::CHIP_DOWN));
        }
        Intent::Lower(Spot::Side(bet)) => {
            session
                .profile_mut()
                .side_bets
                .lower(bet, table.chip().unsigned_abs().into())
                .map_err(words::refusal)?;
            return Ok(Some(&sounds::CHIP_UP));
        }
        Intent::Clear(bet) => {
            session.profile_mut().side_bets.lower(bet, MOST_STAKE).map_err(words::refusal)?;
            return Ok(Some(&sounds::CHIP_UP));
        }
        Intent::ClearAll => {
            for bet in SideBet::ALL {
                _ = session.profile_mut().side_bets.lower(bet, MOST_STAKE);
            }
            return Ok(Some(&sounds::CHIP_UP));
        }
        Intent::SameAgain => {
            let gone = Vec::from_iter(gone(table, &session.profile().side_bets));
            if gone.is_empty() {
                return Err("There is no side bet to put back.");
            }
            for bet in gone {
                raise(bet, table.last_bets.stake(bet), session, table)?;
            }
            return Ok(Some(&sounds::CHIP_DOWN));
        }
        Intent::Chip(chip) => {
            table.choose_stake(chip);
            table.side_chip.take_if(|_| !table.is_challenge);
        }
        Intent::SideChip(chip) => table.side_chip = Some(chip),
        Intent::CashOut if table.is_challenge => return Err("There is no cashing out of this."),
        Intent::BetOrRoll if !betting => session.make_move(Move::Roll),
        Intent::CashOut if !betting => return Err("Finish the round before you cash out."),
        _ if !betting => return Err("The line bet stays until the round is over."),
        Intent::CashOut if asked_already => session.make_move(Move::CashOut),
        Intent::CashOut => {
            table.say(Remark::ConfirmCashOut);
            return Ok(Some(&sounds::CALL));
        }
        Intent::BetOrRoll => {
            table.choose_stake(stake);
            if !table.is_tinkered && !STAKES.contains(&stake) {
                return Err("The table takes $1 to $50.");
            } else if !table.is_tinkered && to_spare <= 0 {
                return Err("You have nothing left to bet. Take a chip back, or cash out.");
            } else if !table.is_tinkered
                && (i32::from(stake) > to_spare || !session.game().takes(stake))
            {
                return Err("That is more than you have to spare.");
            }
            session.make_move(Move::Bet(stake));
        }
        Intent::Raise(Spot::Line) => table.choose_stake(stake + 1),
        Intent::Lower(Spot::Line) => table.choose_stake(stake - 1),
        Intent::Stake(stake) => table.choose_stake(stake),
        Intent::Digit(digit) => {
            // Three digits are already too many for the table to take by mistake.
            let most = if table.is_tinkered { WILDEST_STAKE } else { 999 };
            let kept = if table.typing { stake } else { 0 };
            (table.stake, table.typing) =
                (if kept.abs() <= most / 10 { kept * 10 + digit } else { kept }, true);
        }
        Intent::Erase => (table.stake, table.typing) = (stake / 10, true),
    }
    let sound = if table.stake < stake { &sounds::CHIP_UP } else { &sounds::CHIP_DOWN };
    Ok((!matches!(intent, Intent::BetOrRoll | Intent::CashOut)).then_some(sound))
}

fn offer_hints(table: Res<Table>, mut hints: ResMut<Hints>) {
    let phase = table.live.position().phase;
    if phase == Phase::Over {
        return;
    }
    // A roll changes no entry's place, or the strip would give it away, and would shift under a mouse
    // that is clicking it.
    if table.shoe.is_some() {
        hints.offer(&Action::DIRECTIONS, "Spot, stake");
        hints.offer(&[Action::Next], "Same bets");
        hints.offer(&[Action::Previous], "Clear side bets");
    } else if table.focus != Spot::Line {
        hints.offer(&Action::DIRECTIONS, "Spot, stake");
        hints.offer(&[Action::Previous, Action::Next], "Chip");
    } else {
        hints.offer(&[Action::Left, Action::Right], "Stake");
        match table.is_tinkered {
            true => hints.offer(&[Action::Previous, Action::Next], "−$10, +$10"),
            false => hints.offer(&[Action::Up, Action::Down], "Side bets"),
        }
    }
    let betting = table.position().phase == Phase::Betting;
    hints.offer(&[Action::Confirm], if betting { "Bet" } else { "Roll" });
    if table.focus == Spot::Line {
        hints.offer(&[Action::Assist], "Cash out");
    }
}
