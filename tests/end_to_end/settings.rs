//! The settings: changed by pad, keyboard or mouse, stored at once, and obeyed.

use serde_json::{Value, json};

use crate::player::{Player, SEEDED, brief, each, pad};
use crate::screenshots::check_shots;

/// From a game, by way of the pause menu.
const OPEN: &str =
    "pad Start; pad DPadUp; pad DPadUp; pad DPadUp; pad DPadUp; pad DPadUp; pad South";
const CLOSE: &str = "pad East; pad East";
/// From the first tab of the settings, to Flip on the keyboard's page or the pad's.
const FLIP_KEY: &str = "key PageUp; key PageUp; key ArrowDown; key ArrowRight; key Enter";
const FLIP_BUTTON: &str = "pad LeftTrigger; pad DPadDown; pad DPadRight; pad South";

fn with_settings(settings: Value) -> Player {
    Player::new().with("data/settings.json", settings.to_string())
}

#[test]
fn a_pad_alone_changes_every_preference_and_returns_to_the_pause_menu() {
    let player = Player::new();
    let (lower, flick) = ("pad DPadDown; pad DPadLeft", "pad DPadDown; pad South");
    let script = [
        OPEN,
        "state",
        &format!("{lower}; {lower}; pad DPadLeft; {lower} 120; {lower}; {flick}; pad South"),
        &format!(
            "pad RightTrigger; {flick}; pad DPadDown; stick 1 0 90; {lower}; {flick}; {flick}"
        ),
        &format!("pad RightTrigger; {flick}; {flick}; {flick}"),
        "pad East; state; pad East; state",
    ];
    let states = player.play(SEEDED, &script.join(";"));
    assert_eq!(each(&states, "screen"), ["settings", "pause", "play"]);
    assert_eq!(brief(&states[2]), "play remake house playing 3");
    let mut stored = player.stored("settings.json");
    stored.as_object_mut().unwrap().remove("bindings");
    let expected = json!({
        "format": 1,
        "volumes": { "master": 0.9, "music": 0.8, "effects": 0.0, "machine": 0.9 },
        "sound": "machine",
        "full_screen": true,
        "interface_scale": 1.2,
        "crt": 0.4,
        "plain_pixels": true,
        "low_graphics": true,
        "reduced_motion": true,
        "no_flashing": true,
        "rumble": false,
    });
    assert_eq!(stored, expected);
}

#[test]
fn from_the_home_screen_they_take_all_input_and_return_there() {
    let script = "pad DPadDown; pad DPadLeft; pad DPadLeft; pad South; state; \
                  pad DPadRight; pad South; pad East; state; pad South; state";
    let states = Player::new().play("--seed 3", script);
    assert_eq!(each(&states, "screen"), ["settings", "home", "settings"]);
}

#[test]
fn a_mouse_alone_sets_a_slider_a_choice_and_a_switch() {
    let player = Player::new();
    let clicks = "wait 20; click 830 188; click 880 532; click 660 110; wait 2; click 600 274";
    player.play(SEEDED, &format!("{OPEN}; {clicks}"));
    let stored = player.stored("settings.json");
    assert_eq!(
        [&stored["volumes"]["master"], &stored["sound"], &stored["no_flashing"]],
        [&json!(0.5), &json!("remake"), &json!(true)]
    );
}

/// A player with 21 stars, which open the first finish of each kind.
fn collector() -> Player {
    let stars: serde_json::Map<_, _> =
        (0..7).map(|rung| (format!("rung-{rung}"), json!(3))).collect();
    Player::new()
        .with("data/profiles/challenges.json", json!({ "format": 1, "stars": stars }).to_string())
}

#[test]
fn only_the_finishes_that_stars_have_opened_can_be_chosen() {
    let choose = format!("{OPEN}; {}", pad("RRR v>>> v>>>"));
    for (player, expected) in
        [(Player::new(), json!([null, null])), (collector(), json!(["midnight", "charcoal"]))]
    {
        player.play(SEEDED, &choose);
        let stored = player.stored("settings.json");
        assert_eq!(json!([stored["table_finish"], stored["monitor_finish"]]), expected);
    }
}

#[test]
fn screenshots_of_the_finishes() {
    let script = format!(
        "{OPEN}; {} wait 40; shot settings-finishes.png; {CLOSE}; key F4; wait 60; shot finishes.png",
        pad("RRR v> v>")
    );
    check_shots(&collector(), SEEDED, &script);
}

#[test]
fn a_new_key_replaces_the_old_one_from_then_on() {
    let player = Player::new();
    player.play(
        SEEDED,
        &format!("{OPEN}; {FLIP_KEY}; key Digit5; key ShiftLeft; key KeyG; key KeyG"),
    );
    let states = player.play(SEEDED, "key Tab; state; key KeyG; state; key F1; state");
    assert_eq!(each(&states, "face"), ["remake", "machine", "remake"]);
    assert_eq!(states[2]["remake"]["tries_left"], 3);
}

#[test]
fn a_button_in_use_is_swapped_only_if_pressed_again_and_can_be_reset() {
    let player = Player::new();
    player.play(SEEDED, &format!("{OPEN}; {FLIP_BUTTON}; pad South; wait 310; pad DPadDown"));
    assert_eq!(player.stored("settings.json"), Value::Null);

    let swap = format!("{OPEN}; {FLIP_BUTTON}; pad South; pad South; {CLOSE}; pad South");
    assert_eq!(brief(&player.finish(SEEDED, &swap)), "play machine house playing 3");
    let open = OPEN.replace("South", "Select");
    let reset = format!("{open}; pad LeftTrigger; pad DPadUp; pad Select; {CLOSE}; pad Select");
    assert_eq!(brief(&player.finish(SEEDED, &reset)), "play remake house playing 3");
}

#[test]
fn a_key_with_any_other_job_is_bound_only_if_pressed_again() {
    let split = FLIP_KEY.replace("key Enter", "key ArrowDown; key Enter");
    let bound = |keys: &str| {
        let player = Player::new();
        player.play(SEEDED, &format!("{OPEN}; {split}; {keys}"));
        !player.stored("settings.json").is_null()
    };
    for key in ["F1", "NumpadEnter", "KeyW", "F5", "F12", "Space", "KeyN"] {
        assert!(!bound(&format!("key {key}")) && bound(&format!("key {key}; key {key}")), "{key}");
    }
    assert!(bound("key F7") && !bound("key KeyN; key KeyM"));
}

#[test]
fn a_spare_button_is_in_use_too() {
    let player = with_settings(
        json!({ "format": 1, "bindings": { "pad": { "confirm": { "button": "LeftThumb" } } } }),
    );
    let flip = || player.stored("settings.json")["bindings"]["pad"]["flip"].clone();
    player.play(SEEDED, &format!("{OPEN}; {FLIP_BUTTON}; pad South"));
    assert_eq!(flip(), Value::Null);
    player.play(SEEDED, &format!("{OPEN}; {FLIP_BUTTON}; pad South; pad South"));
    assert_eq!(flip(), json!({ "button": "South" }));
}

#[test]
fn a_clash_in_an_edited_file_is_reported() {
    let said = |pad: Value| {
        let player = with_settings(json!({ "format": 1, "bindings": { "pad": pad } }));
        String::from_utf8(player.scripted("", "wait 1").output().unwrap().stderr).unwrap()
    };
    let [north, select] = ["North", "Select"].map(|button| json!({ "button": button }));
    let clash = said(json!({ "flip": north, "zoom": north }));
    assert!(clash.contains("Zoom and Flip are both on Y. Zoom is on "), "{clash}");
    assert!(!said(json!({ "flip": north, "zoom": select })).contains("settings.json"));
}

#[test]
fn unplugging_the_pad_in_use_or_losing_the_focus_pauses() {
    let script = "key ArrowUp; unplug; state; plug 054c; pad DPadUp; unplug; state; \
                  plug 054c; pad East; state; blur; state";
    let states = Player::new().play(SEEDED, script);
    assert_eq!(each(&states, "screen"), ["play", "pause", "play", "pause"]);
}

#[test]
fn format_1_opens_whole() {
    let fixture: Value =
        serde_json::from_str(include_str!("../data/format-1/settings.json")).unwrap();
    let player = with_settings(fixture.clone());
    let resave = format!("{OPEN}; pad DPadDown; pad DPadLeft; pad DPadRight");
    let states = player.play(SEEDED, &format!("key Space; state; pad North; state; {resave}"));
    assert_eq!(each(&states, "face"), ["machine", "remake"]);
    let mut stored = player.stored("settings.json");
    assert_eq!(stored["bindings"]["keyboard"]["assist"], json!({ "character": "h" }));
    assert_eq!(stored["bindings"]["keyboard"]["up"], json!({ "key": "ArrowUp" }));
    stored["bindings"] = fixture["bindings"].clone();
    assert_eq!(stored, fixture);
}

#[test]
fn an_edited_file_is_brought_within_range_and_cannot_lock_the_player_out() {
    let start = json!({ "button": "Start" });
    let player = with_settings(json!({
        "format": 1,
        "volumes": { "master": 40, "music": -1 },
        "interface_scale": 0,
        "crt": 1e30,
        "bindings": {
            "keyboard": { "flip": { "character": "7" }, "tilt": { "key": "Escape" } },
            "pad": { "zoom": start, "pause": start },
        },
    }));
    player.play(SEEDED, &format!("{OPEN}; pad DPadDown; pad DPadLeft"));
    let stored = player.stored("settings.json");
    let volumes = &stored["volumes"];
    assert_eq!(
        [&volumes["master"], &volumes["music"], &stored["interface_scale"], &stored["crt"]],
        [0.9, 0.0, 0.8, 1.0]
    );
    assert_eq!(stored["bindings"]["keyboard"]["flip"], json!({ "key": "Tab" }));
}

#[test]
fn screenshots_of_the_settings() {
    let script = format!(
        "plug 054c; {OPEN}; pad DPadDown; pad DPadDown; pad DPadLeft 40; wait 40; \
         shot settings-sound.png; pad RightTrigger; pad DPadDown; pad DPadDown; pad DPadRight 40; \
         pad RightTrigger; pad RightTrigger; pad RightTrigger; pad RightTrigger; pad DPadDown; pad DPadRight; \
         pad South; pad North; wait 40; shot settings-conflict.png"
    );
    check_shots(&Player::new(), &format!("{SEEDED} --size 960x540"), &script);
}

#[test]
fn screenshots_of_a_lost_vault_hold_still_with_no_flashing() {
    let player = with_settings(json!({ "format": 1, "no_flashing": true }));
    let script = "type 666; wait 200; shot first.png; wait 20; shot second.png";
    player.play(&format!("{SEEDED} --size 320x180"), script);
    let [first, second] = ["first.png", "second.png"].map(|file| std::fs::read(player.path(file)));
    assert!(first.unwrap() == second.unwrap());
}
