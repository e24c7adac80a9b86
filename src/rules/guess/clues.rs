//! Vaults that are opened by reasoning alone: there is one try, and clues that leave one digit.

use rand::seq::{IndexedRandom, SliceRandom};

use super::rules::Guess;
use super::vaults::Vault;
use crate::prelude::*;

/// What the player is told, and the digits from 1 to 9 that it is true of.
type Clue = (&'static str, &'static [u8]);

const CLUES: &[Clue] = &[
    ("It is odd.", &[1, 3, 5, 7, 9]),
    ("It is even.", &[2, 4, 6, 8]),
    ("It is over 3.", &[4, 5, 6, 7, 8, 9]),
    ("It is over 5.", &[6, 7, 8, 9]),
    ("It is under 5.", &[1, 2, 3, 4]),
    ("It is under 8.", &[1, 2, 3, 4, 5, 6, 7]),
    ("It is a prime.", &[2, 3, 5, 7]),
    ("It is no prime.", &[1, 4, 6, 8, 9]),
    ("It is a square.", &[1, 4, 9]),
    ("It is no square.", &[2, 3, 5, 6, 7, 8]),
    ("It divides 12.", &[1, 2, 3, 4, 6]),
    ("It divides 40.", &[1, 2, 4, 5, 8]),
    ("3 divides it.", &[3, 6, 9]),
    ("It has three letters.", &[1, 2, 6]),
    ("It has four letters.", &[4, 5, 9]),
    ("It has five letters.", &[3, 7, 8]),
    ("It is spelt with an “e”.", &[1, 3, 5, 7, 8, 9]),
    ("It is spelt with an “i”.", &[5, 6, 8, 9]),
    ("It is spelt with no “o”.", &[3, 5, 6, 7, 8, 9]),
];
const ONE_LIES: &str = "One of these is a lie.";

/// The digits of which exactly so many clues are false.
fn fitting(clues: &[Clue], lies: usize) -> Vec<u8> {
    let fits = |digit: &u8| clues.iter().filter(|clue| !clue.1.contains(digit)).count() == lies;
    (1..=9).filter(fits).collect()
}

/// So many true clues, none of which could be left out.
pub(super) fn truthful(count: usize, deal: &mut Deal) -> Round<Guess> {
    let is_lean = |clues: &[Clue]| {
        let without = |place| [&clues[..place], &clues[place + 1..]].concat();
        (0..count).all(|place| fitting(&without(place), 0).len() > 1)
    };
    compose(count, 0, is_lean, deal)
}

/// Four clues, of which one is false.
pub(super) fn with_a_lie(deal: &mut Deal) -> Round<Guess> {
    compose(4, 1, |_| true, deal)
}

fn compose(
    count: usize,
    lies: usize,
    is_good: impl Fn(&[Clue]) -> bool,
    deal: &mut Deal,
) -> Round<Guess> {
    // No two vaults of an attempt have the same digit.
    let mut secrets = [1, 2, 3, 4, 5, 6, 7, 8, 9];
    secrets.shuffle(&mut deal.shared);
    let (secret, rng) = (secrets[deal.round as usize % secrets.len()], &mut deal.rng);
    loop {
        let mut draw = || *CLUES.choose(rng).expect("there are clues");
        let clues = Vec::from_iter((0..count).map(|_| draw()));
        let is_repeated = (1..count).any(|place| clues[..place].contains(&clues[place]));
        if fitting(&clues, lies) == [secret] && !is_repeated && is_good(&clues) {
            let words =
                (lies > 0).then_some(ONE_LIES).into_iter().chain(clues.iter().map(|it| it.0));
            return Vault::with_one_try(secret)
                .round(1, rng)
                .with_tip(Vec::from_iter(words).join(" "));
        }
    }
}

/// The digits that a tip's clues leave, if it has any.
#[cfg(test)]
pub(super) fn solve(tip: &str) -> Option<Vec<u8>> {
    let given = Vec::from_iter(CLUES.iter().copied().filter(|clue| tip.contains(clue.0)));
    (!given.is_empty()).then(|| fitting(&given, tip.contains(ONE_LIES).into()))
}

#[test]
fn every_digit_has_a_vault_of_every_sort() {
    for round in 0..9 {
        let deal = || Deal::new(1, round);
        for vault in [truthful(2, &mut deal()), truthful(3, &mut deal()), with_a_lie(&mut deal())] {
            assert_eq!(solve(&vault.brief.tip).unwrap().len(), 1, "{}", vault.brief.tip);
        }
    }
}

#[test]
fn each_clue_is_true_of_its_digits_and_no_others() {
    const NAMES: [&str; 10] =
        ["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let is_prime = |n: u8| n > 1 && (2..n).all(|factor| !n.is_multiple_of(factor));
    let is_square = |n: u8| n.isqrt().pow(2) == n;
    for digit in 1..=9_u8 {
        let name = NAMES[usize::from(digit)];
        let truths = [
            digit % 2 == 1,
            digit % 2 == 0,
            digit > 3,
            digit > 5,
            digit < 5,
            digit < 8,
            is_prime(digit),
            !is_prime(digit),
            is_square(digit),
            !is_square(digit),
            12 % digit == 0,
            40 % digit == 0,
            digit % 3 == 0,
            name.len() == 3,
            name.len() == 4,
            name.len() == 5,
            name.contains('e'),
            name.contains('i'),
            !name.contains('o'),
        ];
        assert_eq!(Vec::from_iter(CLUES.iter().map(|it| it.1.contains(&digit))), truths, "{name}");
    }
}
