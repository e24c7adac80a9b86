//! Guess's ladder, and its run of vaults.

use rand::seq::SliceRandom;

use super::rules::Guess;
use super::vaults::{
    EIGHTS, NINES, NO_TIP, RIDDLES, SEVENS, THREES, Tip, Vault, in_the_dark, stiff, two_handed,
};
use crate::prelude::*;

pub(super) const VAULTS: Measure = Measure::Most("vault", "vaults");
pub(super) const FIVE: Challenge = Challenge {
    rounds: 5,
    round_name: "Vault",
    medals: Medals::new(VAULTS, [3, 4, 5]),
    ..Challenge::PLAIN
};

impl HasChallenges for Guess {
    const COURSES: &'static [Course<Self>] = &[
        Course {
            challenge: Challenge {
                id: "guess-down-the-middle",
                title: "Down the Middle",
                emblem: "challenges/emblems/halve",
                task: "Open five vaults.",
                story: "A tip leaves seven digits. Try the middle one of those that are left, and three tries are always enough.",
                ..FIVE
            },
            deal: |deal| tipped(SEVENS, deal),
        },
        Course {
            challenge: Challenge {
                id: "guess-lights-out",
                title: "Lights Out",
                emblem: "challenges/emblems/dark",
                task: "Open four vaults in the dark.",
                story: "The vault no longer says high or low, but its machine does. Guess on the dial, and flip to read the answer.",
                needs_both_faces: true,
                rounds: 4,
                medals: Medals::new(VAULTS, [2, 3, 4]),
                ..FIVE
            },
            deal: |deal| in_the_dark(tipped(SEVENS, deal)),
        },
        Course {
            challenge: Challenge {
                id: "guess-second-shift",
                title: "Second Shift",
                emblem: "challenges/emblems/guard",
                task: "Finish five vaults that the guard began.",
                story: "He has wasted a try or two on each. What he was told is all that you need.",
                ..FIVE
            },
            deal: after_the_guard,
        },
        Course {
            challenge: Challenge {
                id: "guess-two-hands",
                title: "Two Hands",
                emblem: "challenges/emblems/swap",
                task: "Open five vaults, changing face with each guess.",
                story: "This lock wants the first guess on the dial, the second on the machine, and the third on the dial again.",
                needs_both_faces: true,
                ..FIVE
            },
            deal: |deal| two_handed(tipped(SEVENS, deal)),
        },
        Course {
            challenge: Challenge {
                id: "guess-word-of-mouth",
                title: "Word of Mouth",
                emblem: "challenges/emblems/riddle",
                task: "Open five vaults from riddles.",
                story: "Your informant likes puzzles. Work out which digits are left, and halve those.",
                ..FIVE
            },
            deal: |deal| tipped(RIDDLES, deal),
        },
        Course {
            challenge: Challenge {
                id: "guess-overheard",
                title: "Overheard",
                emblem: "challenges/emblems/ear",
                task: "Open five vaults, with one try each.",
                story: "The guard guessed twice in the dark. Only the machine's screen remembers what he was told.",
                needs_both_faces: true,
                ..FIVE
            },
            deal: overheard,
        },
        Course {
            challenge: Challenge {
                id: "guess-time-lock",
                title: "Time Lock",
                emblem: "challenges/emblems/clock",
                task: "Open five vaults fast, with no alarm.",
                story: "The clock runs only while a vault is shut. Know your next guess before you hear the answer.",
                medals: Medals::new(Measure::Seconds, [60, 35, 22]),
                ..FIVE
            },
            deal: |deal| tipped(SEVENS, deal),
        },
        Course {
            challenge: Challenge {
                id: "guess-stiff-dial",
                title: "Stiff Dial",
                emblem: "challenges/emblems/lock",
                task: "Open five vaults from riddles, in 25 seconds each.",
                story: "The dial turns only to odd digits, and the machine has only even keys.",
                needs_both_faces: true,
                ..FIVE
            },
            deal: |deal| stiff(tipped(RIDDLES, deal)).within_seconds(25),
        },
        Course {
            challenge: Challenge {
                id: "guess-run",
                kind: Kind::Run,
                title: "Ten Vaults",
                task: "Get away with all the loot that you can.",
                story: "Each vault has a new twist. Bank your loot, or risk it to multiply the next. An alarm takes what is not banked, and the third ends the night.",
                rounds: 10,
                lives: Some(3),
                has_stakes: true,
                medals: Medals::new(Measure::Dollars, [1000, 3000, 6000]),
                ..FIVE
            },
            deal: next_vault,
        },
    ];
    const DAILIES: &'static [Course<Self>] = super::dailies::DAILIES;
}

/// No tip comes again until all have.
fn next_tip(tips: &[Tip], deal: &mut Deal) -> Tip {
    let mut tips = tips.to_vec();
    tips.shuffle(&mut deal.shared);
    tips[deal.round as usize % tips.len()]
}

pub(super) fn tipped(tips: &[Tip], deal: &mut Deal) -> Round<Guess> {
    Vault::tipped(&[next_tip(tips, deal)], &mut deal.rng).round(1, &mut deal.rng)
}

pub(super) fn overheard(deal: &mut Deal) -> Round<Guess> {
    let tip = next_tip(THREES, deal);
    in_the_dark(Vault::overheard(&[tip], &mut deal.rng).round(1, &mut deal.rng))
}

pub(super) fn after_the_guard(Deal { round, rng, .. }: &mut Deal) -> Round<Guess> {
    let vault =
        if *round == 0 { Vault::after_two_misses(1, rng) } else { Vault::after_one_miss(3, rng) };
    vault.round(1, rng)
}

fn next_vault(Deal { round, rng, .. }: &mut Deal) -> Round<Guess> {
    let plain = |round| round;
    let (title, prize, vault, twist): (_, _, _, fn(Round<Guess>) -> Round<Guess>) = match round {
        0 => ("A tip-off", 100, Vault::tipped(SEVENS, rng), plain),
        1 => ("A riddle", 150, Vault::tipped(RIDDLES, rng), plain),
        2 => ("A try is spent", 200, Vault::after_one_miss(4, rng), plain),
        3 => ("Lights out: flip to read", 250, Vault::tipped(EIGHTS, rng), in_the_dark),
        4 => ("A 12-second time lock", 300, Vault::tipped(NINES, rng), |it| it.within_seconds(12)),
        5 => ("Flip after each guess", 400, Vault::tipped(EIGHTS, rng), two_handed),
        6 => ("Overheard: flip to read", 500, Vault::overheard(THREES, rng), in_the_dark),
        7 => ("Even digits on the machine", 600, Vault::tipped(NINES, rng), stiff),
        8 => ("One try, two digits", 800, Vault::after_two_misses(2, rng), plain),
        _ => ("Dark, in 25 seconds", 1000, Vault::tipped(NO_TIP, rng), |it| {
            in_the_dark(it).within_seconds(25)
        }),
    };
    twist(vault.round(prize, rng)).titled(title)
}
