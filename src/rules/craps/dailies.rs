//! Craps's parts of a daily.

use flipside_core::level::Level::{Easy, Hard, Medium};

use super::challenges::THREE;
use super::hands::{blind, by_wire, exact, field, hardway, natural, odds, place, spread, sweep};
use super::rules::Craps;
use crate::prelude::*;

pub(super) const DAILIES: &[Course<Craps>] = &[
    Course {
        challenge: Challenge {
            id: "craps-daily-tips",
            title: "Hot Tips",
            task: "Win three hands whose dice you know.",
            story: "The line takes up to $50, and each side bet up to $100. The Field is a bet on the next roll, and the Odds on the point.",
            ..THREE.daily(Easy, 45)
        },
        deal: |deal| [natural, field, odds][deal.round as usize](deal),
    },
    Course {
        challenge: Challenge {
            id: "craps-daily-field",
            title: "Field Day",
            task: "Profit from three hands that the line will lose.",
            story: "Keep the line at $1, and put $100 on the Field whenever one of its numbers is next.",
            ..THREE.daily(Easy, 55)
        },
        deal: field,
    },
    Course {
        challenge: Challenge {
            id: "craps-daily-odds",
            title: "Sure Things",
            task: "Win three hands whose dice you know.",
            story: "Bet $50 on a line that will win and $1 on one that will not. Once there is a point, put $100 on the Odds.",
            ..THREE.daily(Easy, 30)
        },
        deal: |deal| [natural, natural, odds][deal.round as usize](deal),
    },
    Course {
        challenge: Challenge {
            id: "craps-daily-dark",
            title: "After Hours",
            task: "Bet on three points that the table does not show.",
            story: "Only the Atari knows the point, and it will come as a pair. Flip to read it, and put $100 on that Hard number.",
            needs_both_faces: true,
            ..THREE.daily(Medium, 35)
        },
        deal: blind,
    },
    Course {
        challenge: Challenge {
            id: "craps-daily-pairs",
            title: "Snake Oil",
            task: "Win three hands whose dice you know.",
            story: "A Hard number wins as a pair and loses any other way. A number in the top row pays until a 7. Take each bet back in time.",
            ..THREE.daily(Medium, 60)
        },
        deal: |deal| [hardway, place, hardway][deal.round as usize](deal),
    },
    Course {
        challenge: Challenge {
            id: "craps-daily-wire",
            title: "Long Distance",
            task: "Win three hands whose dice you know.",
            story: "The line is bet on the Atari, and all else on the table. The Field is a bet on the next roll, and the Odds on the point.",
            needs_both_faces: true,
            ..THREE.daily(Medium, 60)
        },
        deal: |deal| by_wire([natural, odds, spread][deal.round as usize](deal)),
    },
    Course {
        challenge: Challenge {
            id: "craps-daily-sums",
            title: "The Count",
            task: "Win three sums exactly.",
            story: "The line pays evens, up to $50. The Odds pay 2 to 1 on 4 or 10, 3 to 2 on 5 or 9, and 6 to 5 on 6 or 8.",
            ..THREE.daily(Hard, 70)
        },
        deal: exact,
    },
    Course {
        challenge: Challenge {
            id: "craps-daily-sweep",
            title: "Clean Sweep",
            task: "Win all that three hands can pay.",
            story: "Before each roll, put $100 on every spot that it will pay, and nothing on one that it will lose.",
            ..THREE.daily(Hard, 95)
        },
        deal: |deal| [odds, sweep, sweep][deal.round as usize](deal),
    },
    Course {
        challenge: Challenge {
            id: "craps-daily-medley",
            title: "The Long Night",
            task: "Win three hands whose dice you know.",
            story: "A hidden point that only the Atari shows, a pair to catch, and last a sum to win exactly from the line and the Odds.",
            needs_both_faces: true,
            ..THREE.daily(Hard, 60)
        },
        deal: |deal| [blind, hardway, exact][deal.round as usize](deal),
    },
];
