//! The achievements that belong to no one game.

use super::Achievement;

pub const PANCAKE_FLIPS: u32 = 10;
pub const CHAMPION_POINTS_A_ROUND: u32 = 70;
pub const INSIDE_JOB_HEISTS: usize = 5;

pub static GENERAL: [&Achievement; 9] = [
    &PANCAKE,
    &GRAND_TOUR,
    &ARCHIVIST,
    &FULL_CARD,
    &CHAMPION,
    &INSIDE_JOB,
    &TOP_RUNG,
    &SILVERWARE,
    &CROWNED,
];

pub static PANCAKE: Achievement = Achievement {
    id: "pancake",
    badge: "tournament/badges/pancake",
    title: "Pancake",
    task: "Flip ten times in one game, and finish it.",
};

pub static GRAND_TOUR: Achievement = Achievement {
    id: "grand-tour",
    badge: "tournament/badges/grand-tour",
    title: "Grand Tour",
    task: "Finish every game with its machine in front.",
};

pub static ARCHIVIST: Achievement = Achievement {
    id: "archivist",
    badge: "tournament/badges/archivist",
    title: "Archivist",
    task: "Import an original, and finish a game on the machine that runs its author's own code.",
};

pub static FULL_CARD: Achievement = Achievement {
    id: "full-card",
    badge: "tournament/badges/full-card",
    title: "Full Card",
    task: "Play a tournament to its end, alone or with friends.",
};

pub static CHAMPION: Achievement = Achievement {
    id: "champion",
    badge: "tournament/badges/champion",
    title: "Champion",
    task: "Average 70 points a round in one tournament.",
};

pub static INSIDE_JOB: Achievement = Achievement {
    id: "inside-job",
    badge: "challenges/badges/inside-job",
    title: "Inside Job",
    task: "Crack five heists.",
};

pub static TOP_RUNG: Achievement = Achievement {
    id: "top-rung",
    badge: "challenges/badges/top-rung",
    title: "Top Rung",
    task: "Win every star in one game's challenges.",
};

pub static SILVERWARE: Achievement = Achievement {
    id: "silverware",
    badge: "challenges/badges/silverware",
    title: "Silverware",
    task: "Win a cup in a long game.",
};

pub static CROWNED: Achievement = Achievement {
    id: "crowned",
    badge: "challenges/badges/crowned",
    title: "Crowned",
    task: "Win every star of a daily, within par.",
};
