//! How long a frame's update takes in each game: with both faces showing, and at a flip.

use crate::games::{Game, games};
use crate::originals::with_original;
use crate::player::Player;
use crate::row;
use crate::timings::{Frame, percentile};

const FLIPS: usize = 20;
/// The first frames build the scene, behind the curtain.
const OPENING: usize = 5;

pub fn measure() {
    for Game { id: game, demo } in games() {
        let editions = [("house", Some(Player::new())), ("original", with_original(&game))];
        for (edition, player) in
            editions.into_iter().filter_map(|(name, player)| Some((name, player?)))
        {
            // The split view shows both faces, and each flip ends it.
            let script = format!("key F4; {demo}; settle; key Tab; wait 20;").repeat(FLIPS);
            let arguments = format!("{game} --seed 1 --timings frames.csv");
            assert!(player.scripted(&arguments, &script).status().unwrap().success());
            report(&format!("{game}, {edition}"), &player.frames()[OPENING..]);
        }
    }
}

/// Each round pokes a variable in the kit, and then plays on with each face leading.
pub fn measure_tinkering() {
    for Game { id: game, demo } in games() {
        let poke = "key PageDown; wait 20; key ArrowRight; key ArrowUp; wait 20; key Tab";
        let script = format!("settle; {poke}; {demo}; settle; key Tab; {demo};").repeat(FLIPS / 2);
        let (player, arguments) =
            (Player::new(), format!("{game} --face machine --seed 1 --timings frames.csv"));
        assert!(player.scripted(&arguments, &script).status().unwrap().success());
        report_updates(&format!("{game}, tinkered"), &player.frames()[OPENING..]);
    }
}

fn report_updates(name: &str, frames: &[Frame]) {
    for face in ["remake", "machine"] {
        let moved = |pair: &&[Frame]| pair[1].face == face && pair[1].events > pair[0].events;
        assert!(frames.windows(2).filter(moved).count() >= FLIPS / 4, "{name}: the {face} idled");
    }
    let update = |share| percentile(frames.iter().map(|frame| frame.update_ms), share);
    let (median, most, worst) = (update(0.5), update(0.99), update(1.0));
    row(
        &format!("{name}: a frame's update"),
        &format!("median {median:.1} ms, 99% {most:.1}, worst {worst:.1}"),
        Some(("99% under 4 ms", most < 4.0)),
    );
}

fn report(name: &str, frames: &[Frame]) {
    report_updates(name, frames);

    let flips = (1..frames.len()).filter(|&at| frames[at].face != frames[at - 1].face);
    let (mut slowest, mut latest) = (0.0_f64, 0);
    for at in flips {
        slowest = slowest.max(frames[at].update_ms).max(frames[at + 1].update_ms);
        let deaf = frames[at + 1..].iter().take_while(|frame| !frame.listening).count();
        latest = latest.max(1 + deaf);
    }
    row(
        &format!("{name}: the worst of {FLIPS} flips"),
        &format!(
            "{slowest:.1} ms, input after {latest} frame{}",
            if latest > 1 { "s" } else { "" }
        ),
        Some(("8 ms, 1 frame", slowest < 8.0 && latest == 1)),
    );
}
