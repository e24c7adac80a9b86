//! Input at random, across menus, games, flips and rewinds.

use std::collections::{BTreeMap, BTreeSet};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::Value;

use crate::games::games;
use crate::player::Player;

const SCREENS: [&str; 9] = [
    "replays",
    "heists",
    "challenges",
    "daily",
    "home",
    "tournament",
    "museum",
    "records",
    "workbench",
];
const INPUTS_A_VISIT: usize = 100;
const INPUTS_A_STATE: usize = 10;
/// Confirm and the directions come up more often, since it is they that make moves.
const KEYS: &str = "Enter Enter Enter Enter ArrowUp ArrowUp ArrowDown ArrowDown ArrowLeft ArrowRight \
    Tab Tab F1 F2 F3 F4 Escape Backspace Space PageUp PageDown KeyC KeyY KeyN Digit0 Digit2 Digit5 Digit7";
const BUTTONS: &str = "South South South South DPadUp DPadUp DPadDown DPadDown DPadLeft DPadRight \
    Select Select East West North Start LeftTrigger RightTrigger LeftTrigger2 RightTrigger2";

fn input(rng: &mut Pcg32) -> String {
    let frames = *[1, 1, 1, 1, 1, 2, 2, 2, 2, 24].choose(rng).unwrap();
    let mut any =
        |names: &'static str| *names.split_whitespace().collect::<Vec<_>>().choose(rng).unwrap();
    let (key, button) = (any(KEYS), any(BUTTONS));
    let [x, y] = [(); 2].map(|()| rng.random_range(0.0..1.0_f32));
    match rng.random_range(0..10) {
        0..=3 => format!("key {key} {frames}"),
        4..=7 => format!("pad {button} {frames}"),
        8 => format!("stick {:.2} {:.2} {frames}", 2.0 * x - 1.0, 2.0 * y - 1.0),
        _ => format!("click {:.0} {:.0}", 1280.0 * x, 720.0 * y),
    }
}

/// Each round starts from each place in turn, and ends with a count on a screen that play does not change.
#[test]
fn random_input_brings_no_panic_no_disagreement_and_no_growth() {
    let inputs: usize = if std::env::var_os("FLIPSIDE_GAMES").is_some() { 100_000 } else { 3000 };
    let seed = std::env::var("FLIPSIDE_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut rng = Pcg32::seed_from_u64(seed);
    let games = games();
    let places: Vec<_> = games.iter().map(|game| &*game.id).chain(SCREENS).collect();
    let mut script = vec!["soak".to_owned()];
    // Whatever is made once and kept is made now.
    script.extend(places.iter().map(|place| format!("go {place}; wait 10")));
    let rounds = inputs.div_ceil(INPUTS_A_VISIT * places.len());
    for _ in 0..rounds {
        for place in &places {
            script.push(format!("go {place}"));
            for _ in 0..INPUTS_A_VISIT / INPUTS_A_STATE {
                script.extend((0..INPUTS_A_STATE).map(|_| input(&mut rng)));
                script.push("state".to_owned());
            }
        }
        // The same device, so the same hints; and time for dropped assets to be freed.
        script.push("go originals; pad DPadLeft; wait 30; state".to_owned());
    }
    let states = Player::new().play(&format!("--seed {seed}"), &script.join(";"));
    let states_a_round = 1 + places.len() * INPUTS_A_VISIT / INPUTS_A_STATE;
    assert_eq!(states.len(), rounds * states_a_round, "the run ended early");

    let mut seen = BTreeMap::<_, usize>::new();
    for state in &states {
        let words = ["screen", "game", "face"].map(|field| state[field].as_str().unwrap_or("-"));
        *seen.entry(words).or_default() += 1;
    }
    let faces: BTreeSet<_> = seen.keys().filter(|[screen, ..]| *screen == "play").collect();
    assert_eq!(faces.len(), 2 * games.len(), "{seen:?}");
    assert!(states.iter().any(|state| state["ranked"] == false && state["replay"].is_null()));

    let counts: Vec<&Value> =
        states.chunks(states_a_round).map(|round| &round[states_a_round - 1]["census"]).collect();
    println!("{inputs} inputs; states seen: {seen:?}\n{}", serde_json::json!(counts));
    for kind in ["entities", "assets"] {
        assert!(counts.iter().all(|census| census[kind] == counts[0][kind]), "{kind}: {counts:?}");
    }
    // One piece of news shows at a time.
    assert!(counts.iter().all(|census| census["in_notices"].as_u64().unwrap() <= 10), "{counts:?}");
}
