//! Heists: each one's solution by pad, their ladder, and their stars.

use std::fs;

use flipside_needs::needs;
use serde_json::{Value, json};

use crate::legibility::check_text;
use crate::player::{Player, each, files, outcome, pad, root, states};
use crate::screenshots::check_shots;
use crate::test_data::{path_named_by, test_data};

fn listed(player: &Player) -> Vec<Value> {
    states(&player.run("heist --list").unwrap())
}

/// As commands between semicolons, less its last `state`.
fn solution(id: &str) -> String {
    let script = fs::read_to_string(root().join(format!("tests/heists/{id}.txt"))).unwrap();
    let mut commands: Vec<_> = script.lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(commands.pop(), Some("state"));
    let is_by_pad =
        |command: &&str| ["pad ", "wait ", "settle"].iter().any(|it| command.starts_with(it));
    assert!(commands.iter().all(is_by_pad), "{id}");
    commands.join(";") + ";"
}

/// Solves those of the player's heists that are wanted, and gives how many that was.
fn solve(player: &Player, is_wanted: impl Fn(&Value) -> bool) -> usize {
    for heist in listed(player).iter().filter(|heist| is_wanted(heist)) {
        let id = heist["id"].as_str().unwrap();
        let end = player.finish(&format!("heist {id}"), &solution(id));
        let attempt = &end["heist"];
        assert_eq!(
            [&attempt["id"], &attempt["budget"], &attempt["solved"]],
            [&heist["id"], &heist["budget"], &json!(true)],
            "{end}"
        );
        assert_eq!((&end["face"], &end["edition"]), (&json!("remake"), &heist["edition"]));
    }
    let solved = listed(player).into_iter().filter(is_wanted);
    solved.inspect(|heist| assert_eq!(heist["stars"], 3, "{heist}")).count()
}

#[test]
fn a_pad_solves_every_heist_in_the_house_editions_for_three_stars() {
    let player = Player::new();
    assert_eq!(solve(&player, |_| true), 25);
    assert!(!player.path("data/saves").exists() && player.stored("profiles/guess.json").is_null());
    assert_eq!(files(&root().join("tests/heists")).len(), 30);
}

#[needs(TEST_DATA)]
#[test]
fn each_original_brings_a_heist_of_its_own() {
    let player = Player::new();
    player.import(&test_data("originals"));
    assert_eq!(solve(&player, |heist| heist["edition"] == "original"), 4);
}

#[needs(HILO_SPIN)]
#[test]
fn the_original_hilo_brings_a_heist_too() {
    let player = Player::new();
    player.import(&path_named_by("FLIPSIDE_HILO_SPIN"));
    assert_eq!(solve(&player, |heist| heist["edition"] == "original"), 1);
}

#[test]
fn a_heist_that_is_not_here_is_refused_with_the_reason() {
    for (id, cause) in [("guess-twice-told", "has not been imported"), ("moon", "no heist `moon`")]
    {
        let message = Player::new().run(&format!("heist {id}")).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_seal_and_a_spent_budget_refuse_a_poke_and_nothing_changes() {
    let over_budget = "poke SECRET 1; poke LOWEST 1; poke BEYOND 5; state; poke GUESS 7";
    for (id, script, cause) in [
        ("guess-wrong-key", "state; poke SECRET 3", "SECRET is sealed"),
        ("guess-no-such-digit", over_budget, "budget"),
    ] {
        let output = Player::new()
            .scripted(&format!("heist {id}"), &format!("{script}; state"))
            .output()
            .unwrap();
        let seen = states(&String::from_utf8_lossy(&output.stdout));
        assert_eq!(seen[0], seen[1]);
        assert!(outcome(output).unwrap_err().contains(cause));
    }
}

#[test]
fn a_new_player_is_led_to_the_first_heist_and_on_up_the_ladder() {
    let player = Player::new();
    // The dial starts at 0, which is never the secret.
    let (fail, solve) = ("pad South; wait 200; state;", solution("guess-one-try"));
    let script = [
        &pad("^A?A?"),
        fail,
        &pad("A?"),
        fail,
        &pad("vA?A?"),
        &solve,
        "wait 200; state;",
        &pad("A?>>A?<A?"),
    ];
    let seen = player.play("", &script.concat());
    assert_eq!(
        each(&seen, "screen").join(" "),
        "heists play outcome play outcome heists play outcome heists heists play"
    );
    assert_eq!([2, 4, 7].map(|at| &seen[at]["heist"]["solved"]), [false, false, true]);
    assert_eq!(seen[10]["heist"]["id"], "craps-past-posting");
    assert_eq!(player.stored("profiles/heists.json")["stars"], json!({ "guess-one-try": 3 }));
}

#[test]
fn text_grows_and_fits_in_every_dossier() {
    let row = "pad DPadRight?".repeat(5) + "pad DPadDown;";
    check_text(Player::new, &format!("go heists? {}", row.repeat(5)));
}

#[test]
fn screenshots_of_the_ladder_a_trap_and_a_haul() {
    let script = format!(
        "go heists; wait 40; shot heists.png; pad South; wait 40; shot heist-trap.png; {} wait 230; shot heist-cracked.png",
        solution("craps-lucky-bet")
    );
    check_shots(&Player::new().inheriting("format-2", "profiles/heists.json"), "", &script);
}
