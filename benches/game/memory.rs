//! Resident memory through an hour of play, which goes round the games and draws each on both faces.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::player::Player;
use crate::plays::PLAYS;
use crate::row;

const HOUR_FRAMES: usize = 60 * 60 * 60;
/// More than an hour holds. The run is stopped when the hour is up.
const ROUNDS: usize = 40;
const PLAYS_A_FACE: usize = 8;

pub fn measure() {
    let visit = |&(game, play): &(&str, &str)| {
        let face = format!("{play};").repeat(PLAYS_A_FACE) + "shot face.png; key Tab;";
        format!("go {game}; {face} {face}")
    };
    let round = PLAYS.iter().map(visit).collect::<String>() + "go home; shot home.png; state;";
    let player = Player::new();
    let mut command = player.scripted("--seed 1 --timings frames.csv", &round.repeat(ROUNDS));
    let mut game = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut states = BufReader::new(game.stdout.take().unwrap()).lines();
    let (mut resident, mut peak, mut frames) = (Vec::new(), 0.0, 0);
    while frames < HOUR_FRAMES {
        states.next().expect("the script outlasts the hour").unwrap();
        resident.push(megabytes(game.id(), "VmRSS:"));
        (peak, frames) = (megabytes(game.id(), "VmHWM:"), player.frames().len());
    }
    game.kill().unwrap();
    game.wait().unwrap();

    let what = format!("memory at its peak in {} minutes of play", frames / 3600);
    row(&what, &format!("{peak:.0} MB"), Some(("600 MB", peak < 600.0)));
    // The first round loads everything.
    let (early, late) = resident[1..].split_at((resident.len() - 1) / 2);
    let mean = |rounds: &[f64]| rounds.iter().sum::<f64>() / rounds.len() as f64;
    let all: Vec<_> = resident.iter().map(|size| format!("{size:.0}")).collect();
    row(
        "memory after each round of the five games",
        &format!("{} MB", all.join(", ")),
        Some(("flat, within 2%", mean(late) < 1.02 * mean(early))),
    );
}

pub fn megabytes(process: u32, field: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    line.trim().trim_end_matches(" kB").parse::<f64>().unwrap() * 1024.0 / 1e6
}
