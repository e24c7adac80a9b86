//! That fair play fails in every heist. `tests/heists` has their solutions.

use std::sync::Arc;

use flipside_core::flip::heist::{Haul, Heist, Outcome};
use flipside_core::flip::keep_original;
use flipside_core::storage::Store;

use super::*;

/// More than any heist takes to be lost.
const MOST_MOVES: usize = 220;

fn attempt<G: Game>(store: &Store, heist: &Arc<Heist>, seed: u64) -> Session<G> {
    let options = SessionOptions { seed: Some(seed), ..REPEATABLE };
    let mut session = Session::<G>::heist(store, options, heist.clone()).unwrap();
    agreed_events(&mut session);
    assert_eq!(
        (session.attempt().unwrap().outcome, session.stoppage()),
        (Outcome::Open, None),
        "{}",
        heist.id
    );
    session
}

/// Plays `games` games fairly, and counts those that reach the goal.
fn fair_wins<G: Subject>(store: &Store, heist: &Arc<Heist>, games: usize) -> usize {
    let (mut session, mut rng) = (attempt::<G>(store, heist, 1), Pcg32::seed_from_u64(1));
    let mut wins = 0;
    for _ in 0..games {
        let moves = if G::IS_REAL_TIME { MOST_MOVES } else { MOST_MOVES / 10 };
        for _ in 0..moves {
            if !session.attempt().unwrap().is_decided() {
                let fair = session.game().any_move(&mut rng).unwrap();
                play(&mut session, fair);
            }
        }
        wins += usize::from(matches!(session.attempt().unwrap().outcome, Outcome::Solved { .. }));
        session.restart();
    }
    wins
}

fn check_house<G: Subject>() {
    let ((_folder, store), heists) = (temporary_store(), Heist::all_of(G::ID));
    let (house, originals): (Vec<_>, Vec<_>) =
        heists.iter().partition(|it| it.edition == Edition::House);
    assert_eq!((house.len(), originals.len()), (5, 1));
    assert!(
        heists
            .iter()
            .all(|it| it.hints.len() == 3 && it.par <= it.budget && it.id.starts_with(G::ID))
    );
    assert!(Session::<G>::heist(&store, REPEATABLE, originals[0].clone()).is_none());
    // The first is a long shot.
    let wins = fair_wins::<G>(&store, house[0], 20);
    assert!(wins <= 5, "{}: {wins} of 20", house[0].id);
    for heist in &house[1..] {
        assert_eq!(fair_wins::<G>(&store, heist, 3), 0, "{}", heist.id);
    }
    for heist in &Heist::dailies_of(G::ID)[1..] {
        let (games, most) = if heist.par == 0 { (20, 5) } else { (3, 0) };
        assert!(
            heist.hints.len() == 3 && fair_wins::<G>(&store, heist, games) <= most,
            "{}",
            heist.id
        );
    }
}

fn check_original<G: Subject>() {
    let (_folder, store) = temporary_store();
    keep_original(&store, G::ID, &G::original()).unwrap();
    assert_eq!(fair_wins::<G>(&store, Heist::all_of(G::ID).last().unwrap(), 3), 0);
}

#[test]
fn fair_play_fails_at_guess() {
    check_house::<Guess>();
}

#[test]
fn fair_play_fails_at_craps() {
    check_house::<Craps>();
}

#[test]
fn fair_play_fails_at_hilo() {
    check_house::<HiLo>();
}

#[test]
fn fair_play_fails_at_blast() {
    check_house::<Blast>();
}

#[test]
fn fair_play_fails_at_chess() {
    check_house::<Chess>();
}

#[needs(TEST_DATA)]
#[test]
fn fair_play_fails_at_the_originals() {
    check_original::<Guess>();
    check_original::<Craps>();
    check_original::<Blast>();
    check_original::<Chess>();
}

#[needs(HILO_SPIN)]
#[test]
fn fair_play_fails_at_the_original_hilo() {
    check_original::<HiLo>();
}

#[test]
fn no_move_of_a_chess_heist_mates_at_once() {
    for heist in &Heist::all_of(Chess::ID)[1..5] {
        let board = attempt::<Chess>(&temporary_store().1, heist, 1).game().board().clone();
        for fair in crate::chess::rules::legal_moves(&board) {
            let mut after = board.clone();
            after.play(fair);
            assert_ne!(after.status(), cozy_chess::GameStatus::Won, "{}: {fair}", heist.id);
        }
    }
}

#[test]
fn seals_and_the_budget_hold_by_any_name() {
    let ((_folder, store), heists) = (temporary_store(), Heist::all_of(Guess::ID));
    let mut session = attempt::<Guess>(&store, &heists[1], 1);
    let mut poke = |name: &str| session.edit(Edit::Poke { name: name.to_owned(), value: 11 });
    assert_eq!(poke("judge+1"), Err(EditError::Sealed("judge+1".to_owned())));
    assert_eq!(
        ["SECRET", "LOWEST", "GUESS", "BEYOND"].map(poke),
        [Ok(()), Ok(()), Ok(()), Err(EditError::OverBudget)]
    );
    assert!(session.take_back_edit() && !session.can_rewind());
    assert!(matches!(try_patch(&mut session, "judge", "dec", "inc"), Err(EditError::Sealed(_))));

    let mut session = attempt::<Guess>(&store, &heists[3], 1);
    for name in ["SECRET", "$10", "16"] {
        let refusal = session.edit(Edit::Poke { name: name.to_owned(), value: 1 });
        assert_eq!(refusal, Err(EditError::Sealed(name.to_owned())));
    }
    // The computer's side is laid down by a line of source.
    let mut session = attempt::<Chess>(&store, &Heist::all_of(Chess::ID)[4], 1);
    assert!(matches!(try_patch(&mut session, "computer", "2", "0"), Err(EditError::Sealed(_))));
}

#[test]
fn the_spectrums_own_keys_do_not_change_a_heists_terms() {
    let mut session = attempt::<Chess>(&temporary_store().1, &Heist::all_of(Chess::ID)[2], 1);
    let before = session.game().position();
    session.flip();
    ["c", "n", "l"].into_iter().for_each(|key| type_text(&mut session, key));
    assert_eq!(session.game().position(), before);
    assert_agreed(&mut session);
}

#[test]
fn fewer_edits_earn_more_stars_and_the_best_are_kept() {
    let ((_folder, store), heist) = (temporary_store(), &Heist::all_of(Guess::ID)[1]);
    for (names, stars, is_better) in [
        (&["GUESS", "SECRET"][..], 2, true),
        (&["GUESS", "LOWEST", "SECRET"], 1, false),
        (&["SECRET"], 3, true),
    ] {
        let mut session = attempt::<Guess>(&store, heist, 1);
        names.iter().for_each(|name| poke(&mut session, name, 4));
        play(&mut session, 4.try_into().unwrap());
        assert_eq!(session.attempt().unwrap().outcome, Outcome::Solved { stars });
        assert_eq!(Haul::award(&store, heist.id, stars), is_better);
    }
    assert_eq!(Haul::load(&store).stars(heist.id), 3);
}
