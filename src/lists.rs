//! The games, heists and challenges, as the command line lists and finds them.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use flipside_core::flip::Edition;
use flipside_core::flip::challenge::{Kind, Progress};
use flipside_core::flip::heist::Haul;
use flipside_core::storage::Store;
use flipside_screens::{Job, Rung};

use crate::games::GAMES;

pub fn list_games() -> Result<ExitCode, Box<dyn Error>> {
    for game in GAMES {
        let line = serde_json::json!({
            "id": game.id,
            "title": game.title,
            "author": game.author,
            "machine": game.cabinet.name,
            "demo": flipside_assets::text(&format!("{}/demo.txt", game.id)),
        });
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(ExitCode::SUCCESS)
}

fn is_here(store: &Store, Job { game, heist }: &Job) -> bool {
    heist.edition == Edition::House || game.rules.has_original(store)
}

pub fn list_heists(store: &Store) -> Result<ExitCode, Box<dyn Error>> {
    let haul = Haul::load(store);
    for Job { heist, .. } in
        GAMES.iter().flat_map(|game| Job::all_of(game)).filter(|job| is_here(store, job))
    {
        let line = serde_json::json!({
        "id": heist.id,
        "game": heist.game,
        "edition": heist.edition,
        "budget": heist.budget,
        "title": heist.title,
        "stars": haul.stars(heist.id),
        });
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(ExitCode::SUCCESS)
}

pub fn find_heist(store: &Store, id: &str) -> Result<Job, String> {
    match GAMES.iter().flat_map(|game| Job::all_of(game)).find(|job| job.heist.id == id) {
        Some(job) if is_here(store, &job) => Ok(job),
        Some(Job { game, .. }) => Err(format!(
            "the heist {id} is in the original {}, which has not been imported; run `flipside fetch` or `flipside import FILE` first",
            game.title
        )),
        None => Err(format!("there is no heist `{id}`; `flipside heist --list` gives them")),
    }
}

fn rungs() -> impl Iterator<Item = Rung> {
    GAMES.iter().flat_map(|game| Rung::all_of(game, Kind::Rung))
}

pub fn list_challenges(store: &Store) -> Result<ExitCode, Box<dyn Error>> {
    let progress = Progress::load(store);
    for Rung { game, challenge, .. } in rungs() {
        let line = serde_json::json!({
            "id": challenge.id,
            "game": game.id,
            "title": challenge.title,
            "both_faces": challenge.needs_both_faces,
            "stars": progress.stars(challenge),
        });
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(ExitCode::SUCCESS)
}

pub fn find_challenge(id: &str) -> Result<Rung, String> {
    let found = rungs().find(|rung| rung.challenge.id == id);
    found.ok_or(format!("there is no challenge `{id}`; `flipside challenge --list` gives them"))
}
