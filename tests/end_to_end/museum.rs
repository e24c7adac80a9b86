//! The front of house: the home screen, the museum and the first run.

use flipside_needs::needs;
use serde_json::Value;

use crate::legibility::check_text;
use crate::player::{Player, SEEDED, files, pad, shows};
use crate::screenshots::check_shots;
use crate::test_data::test_data;

const TO_MUSEUM: &str = "pad DPadDown; pad DPadRight; pad DPadRight; pad DPadRight; pad South";
const FIRST_RUN: &str = "profiles/first-run.json";
const NEXT: &str = "pad RightTrigger; ";
/// From Home, where the first game is featured, into the second game's room at its machine.
const TO_CRAPS: &str = "go museum; pad DPadRight; pad DPadRight; pad South; ";

/// Where each `state` finds the player: the game if one is played, the part of the museum, or the screen.
fn places(states: &[Value]) -> Vec<String> {
    let place = |state: &Value| {
        let visit = ["place", "game", "exhibit"].map(|field| &state["museum"][field]);
        let names = match state["screen"].as_str().unwrap() {
            "play" => &[&state["game"]][..],
            "museum" => &visit,
            _ => &[&state["screen"]],
        };
        Vec::from_iter(names.iter().map(|name| name.as_str().unwrap())).join(" ")
    };
    states.iter().map(place).collect()
}

fn collector() -> Player {
    let player = Player::new();
    for game in ["guess", "craps", "chess", "blast"] {
        player.import(&test_data(&format!("originals/{game}.txt")));
    }
    player
}

/// Every milestone, every room and every item of every exhibit, with a `?` at each.
fn grand_tour(player: &Player) -> String {
    let games = player.run("games").unwrap().lines().count();
    let walk = |at_exhibit: &mut dyn FnMut() -> String| {
        let room = |_| {
            let exhibits: String = (0..5).map(|_| at_exhibit() + NEXT).collect();
            format!("pad South; {exhibits}pad East; {NEXT}")
        };
        format!("go museum; pad DPadRight; pad South; {}", String::from_iter((0..games).map(room)))
    };
    let mut exhibits = player.play("", &walk(&mut || "state; ".to_owned())).into_iter();
    let items = &mut || exhibits.next().unwrap()["museum"]["items"].as_u64().unwrap() as usize;
    let rooms = format!("{}{NEXT}", "pad DPadRight?".repeat(6)).repeat(games);
    let timeline = "pad DPadRight?".repeat(2 * games);
    format!("{}{rooms}pad East; {timeline}", walk(&mut || "pad DPadRight?".repeat(items())))
}

#[test]
fn the_timeline_has_every_machine_and_game_in_order() {
    let states = Player::new().play("", &format!("{TO_MUSEUM}; {}", pad(&">?".repeat(10))));
    let order = places(&states).join(", ").replace("timeline ", "").replace(" story", "");
    assert_eq!(
        order,
        "guess machine, craps machine, chess machine, blast machine, hilo machine, \
         hilo, craps, blast, chess, guess"
    );
}

#[test]
fn a_pad_goes_into_an_exhibit_back_out_and_on_to_a_game() {
    let script = format!("{TO_CRAPS}{}{NEXT}{}", pad("?>>A?"), pad("?B?B?B?"));
    let script = format!("{script} go museum; {}", pad("AvA?A?"));
    let expected = [
        "room craps machine",
        "exhibit craps listing",
        "exhibit craps quirks",
        "room craps quirks",
        "timeline craps story",
        "home",
    ];
    let places = places(&Player::new().play("", &script));
    assert_eq!(places, [&expected[..], &["name", "craps"]].concat());
}

#[test]
fn a_mouse_goes_from_the_timeline_to_a_quirk() {
    let script =
        "click 560 614; click 180 612; wait 40; state; click 640 200; wait 30; state; click 820 320;
        wait 30; state; click 1050 447; state";
    assert_eq!(
        places(&Player::new().play("", script)),
        ["timeline craps machine", "room craps machine", "exhibit craps quirks", "craps"]
    );
}

#[test]
fn the_pause_menu_opens_the_games_room_and_back_returns_even_after_a_quirk() {
    let script = format!("type 25\\n; state; {}", pad("S^^^^A? >>>A A? S? B B? S^^^^A vA?"));
    let states = Player::returning("format-1").play("craps", &script);
    assert_eq!(
        places(&states),
        ["craps", "room craps machine", "craps", "exhibit craps quirks", "craps", "craps"]
    );
    assert_ne!(states[2]["remake"], states[0]["remake"]);
    assert_eq!([&states[4]["remake"], &states[5]["remake"]], [&states[0]["remake"]; 2]);
}

#[test]
fn the_tour_lights_the_lines_of_its_stop_one_after_another() {
    let script = format!("{TO_CRAPS}{}{}", pad(">>A>>"), "wait 10; state; ".repeat(16));
    let states = Player::new().play("", &script);
    let mut lit =
        Vec::from_iter(states.iter().filter_map(|state| state["museum"]["line"].as_u64()));
    lit.dedup();
    let listing = include_str!("../../assets/craps/house.4th");
    let first = listing.lines().position(|line| line.starts_with(": TUMBLE")).unwrap() as u64 + 2;
    assert_eq!(lit[..2], [first, first + 1]);
}

#[test]
fn a_quirk_is_the_players_to_finish_and_leaves_their_folder_as_it_was() {
    let player = Player::new().inheriting("format-1", "saves profiles replays");
    // Or Home would note, on the way, that it has made its offer.
    player.write("data/profiles/first-offer.json", r#"{"format":1,"was_made":true}"#);
    let kept = || {
        let all =
            ["saves", "profiles", "replays"].map(|it| files(&player.path(&format!("data/{it}"))));
        let read = |file| (std::fs::read(&file).unwrap().trim_ascii_end().to_vec(), file);
        Vec::from_iter(all.concat().into_iter().map(read))
    };
    let before = kept();
    let script =
        format!("go museum; {} key Tab; type 7; state; wait 400; {}", pad("A>>A A?"), pad("S?"));
    let states = player.play("", &script);
    assert_eq!(
        (&states[0]["machine"]["tries_left"], &states[0]["ranked"]),
        (&1.into(), &false.into())
    );
    assert_eq!([&states[1]["face"], &states[1]["machine"]["phase"]], ["machine", "won"]);
    assert_eq!(places(&states)[2], "exhibit guess quirks");
    assert!(kept() == before);
}

#[test]
fn what_needs_the_original_offers_to_get_it() {
    let script = format!("{TO_CRAPS}{}", pad("<A?B <<A>A?B?"));
    let places = places(&Player::new().play("", &script));
    assert_eq!(places, ["offer", "offer", "exhibit craps quirks"]);
}

#[test]
fn the_story_opens_its_authors_page() {
    let state = Player::new().finish("", &format!("{TO_CRAPS}{} go originals", pad(">AA")));
    assert_eq!(state["visited"], "https://www.retrobits.com/2014/07/");
}

#[needs(TEST_DATA)]
#[test]
fn an_original_that_arrives_adds_its_tour_and_its_quirks() {
    let article = test_data("originals/craps.txt").display().to_string();
    let script =
        format!("{TO_CRAPS}{} drop {article}; {}{NEXT}{}", pad(">>A?"), pad("?A?"), pad("<A?"));
    let states = Player::new().play("", &script);
    let editions = Vec::from_iter(states[..3].iter().map(|state| &state["museum"]["edition"]));
    assert_eq!(editions, ["house", "original", "house"]);
    assert!(states[3]["edition"] == "original" && shows(&states[3], "42"), "{}", states[3]);
}

#[test]
fn text_grows_and_fits_in_every_exhibit() {
    check_text(Player::new, &grand_tour(&Player::new()));
}

#[needs(TEST_DATA)]
#[test]
fn text_grows_and_fits_with_the_originals_too() {
    check_text(collector, &grand_tour(&collector()));
}

#[test]
fn the_focus_at_home_is_where_the_player_left_it() {
    let script = format!("{TO_MUSEUM}; pad East; state; pad South; state");
    assert_eq!(places(&Player::new().play("", &script)), ["home", "timeline guess story"]);
    let script = "key Escape; key ArrowUp; key ArrowUp; key Enter; state;
                  key ArrowDown; key ArrowRight; key ArrowUp; key Enter; state";
    assert_eq!(places(&Player::new().play("chess", script)), ["home", "chess"]);
}

#[test]
fn the_demonstration_takes_no_input_and_ends_with_the_first_flip_of_a_game() {
    let player = Player::new();
    let script = "wait 100; state; key Tab; state; key Enter; key Digit6; state";
    let states = player.play("--seed 3", script);
    assert_eq!([0, 1, 2].map(|index| &states[index]["screen"]), ["home", "home", "play"]);
    assert_eq!(states[2]["events"], 2);
    assert!(player.stored(FIRST_RUN).is_null());
    player.play(SEEDED, "pad Select");
    assert_eq!(player.stored(FIRST_RUN)["has_flipped"], true);
}

#[test]
fn screenshots_of_home_for_one_who_has_flipped() {
    let player = Player::returning("format-1").inheriting("format-1", FIRST_RUN);
    check_shots(&player, "--size 960x540", "pad DPadRight; wait 150; shot home-returning.png");
}

#[test]
fn screenshots_of_the_museum() {
    let shot = |name: &str, frames: u32| format!("wait {frames}; shot museum-{name}.png; ");
    let script = [
        "go museum; pad DPadRight; pad DPadRight; ".to_owned() + &shot("timeline", 90),
        pad("A") + &shot("room", 60),
        pad("A") + &shot("machine", 200),
        NEXT.to_owned() + &shot("story", 40),
        NEXT.to_owned() + &pad(">>") + &shot("listing", 200),
        NEXT.to_owned() + &shot("quirks", 120),
        pad("A") + &shot("try-it", 150),
        pad("S") + NEXT + &shot("undone", 60),
    ];
    check_shots(&Player::new(), "--size 960x540", &script.concat());
}

#[test]
fn screenshot_of_the_museum_at_4k() {
    let script = format!("go museum; {}wait 60; shot museum-4k.png", pad("<<<<<AA"));
    check_shots(&Player::new(), "--size 3840x2160", &script);
}

#[test]
fn screenshots_of_the_split_view() {
    let script = "key Digit6; key F4; wait 90; shot split-view.png";
    check_shots(&Player::new(), &format!("{SEEDED} --size 960x540"), script);
}

#[test]
fn screenshots_of_a_strongbox_shut_and_opened_by_stars() {
    let script = |name| format!("go museum; {} wait 40; shot {name}.png", pad("Av<A"));
    check_shots(&Player::new(), "", &script("museum-strongbox-shut"));
    let stars = r#"{"format":1,"stars":{"a":3,"b":3,"c":3,"d":3}}"#;
    let player = Player::new().with("data/profiles/challenges.json", stars);
    check_shots(&player, "", &script("museum-strongbox"));
}
