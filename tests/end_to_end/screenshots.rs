//! Compares screens with the pictures in `tests/screenshots`. `scripts/test --accept` replaces them.

use std::path::{Path, PathBuf};
use std::process::Command;

use flipside_emulation::machines::Machine;
use flipside_emulation::machines::lab6502::{Lab6502, START};
use flipside_emulation::toolchain::{Source, asm6502};
use image::{Rgb, RgbImage, RgbaImage, buffer::ConvertBuffer};
use image_compare::{Algorithm, rgb_similarity_structure};

use crate::player::{Player, SEEDED, outcome};

/// How far a picture may stray from its reference.
#[derive(Clone, Copy)]
struct Tolerance {
    /// A pixel counts as changed when a channel differs by more than this, out of 255.
    level: u8,
    changed_pixels: usize,
}

const EXACT: Tolerance = Tolerance { level: 0, changed_pixels: 0 };
/// Allows for rounding that differs between processors. It counts pixels instead of averaging, since
/// an average over a million of them would hide a wrong digit.
const RENDERED: Tolerance = Tolerance { level: 10, changed_pixels: 6 };

/// On failure, gives the count of changed pixels and a picture with them in magenta.
fn compare(
    expected: &RgbImage,
    actual: &RgbImage,
    tolerance: Tolerance,
) -> Result<(), (usize, RgbImage)> {
    let Ok(similarity) = rgb_similarity_structure(&Algorithm::RootMeanSquared, expected, actual)
    else {
        return Err((actual.pixels().len(), actual.clone()));
    };
    let mut marked = image::imageops::colorops::brighten(actual, -110);
    let mut changed = 0;
    for (pixel, likeness) in
        marked.pixels_mut().zip(similarity.image.to_color_map().to_rgb32f().pixels())
    {
        if likeness
            .0
            .iter()
            .any(|channel| ((1.0 - channel) * 255.0).round() > tolerance.level.into())
        {
            *pixel = Rgb([255, 0, 255]);
            changed += 1;
        }
    }
    if changed > tolerance.changed_pixels { Err((changed, marked)) } else { Ok(()) }
}

fn reference(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/screenshots/{name}.png"))
}

fn check(pictures: Vec<(String, RgbImage)>, tolerance: Tolerance) {
    let mut failures = Vec::new();
    for (name, actual) in pictures {
        let expected =
            image::open(reference(&name)).map_or(RgbImage::new(0, 0), |image| image.into_rgb8());
        let Err((changed, marked)) = compare(&expected, &actual, tolerance) else { continue };
        if std::env::var_os("FLIPSIDE_ACCEPT").is_some() {
            actual.save(reference(&name)).unwrap();
            continue;
        }
        let out = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name);
        std::fs::create_dir_all(out.parent().unwrap()).unwrap();
        actual.save(out.with_extension("actual.png")).unwrap();
        marked.save(out.with_extension("difference.png")).unwrap();
        failures.push(format!("{changed} pixels differ; see {}.difference.png", out.display()));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Runs a script, and gives each of its shots by name.
fn shots(player: &Player, arguments: &str, script: &str) -> Vec<(String, RgbImage)> {
    player.play(arguments, script);
    taken(player, script)
}

fn taken(player: &Player, script: &str) -> Vec<(String, RgbImage)> {
    let files = script.split(';').filter_map(|command| command.trim().strip_prefix("shot "));
    let open = |file: &str| image::open(player.path(file)).unwrap().into_rgb8();
    files.map(|file| (file.replace(".png", ""), open(file))).collect()
}

/// Runs a script, and compares each of its shots with the reference of that name.
pub fn check_shots(player: &Player, arguments: &str, script: &str) {
    check(shots(player, arguments, script), RENDERED);
}

/// The same, for a command that has been made to run the script.
pub fn check_shots_of(player: &Player, command: &mut Command, script: &str) {
    outcome(command.output().unwrap()).unwrap();
    check(taken(player, script), RENDERED);
}

#[test]
fn one_game_on_both_faces() {
    let script =
        "wait 40; shot home.png; key Enter; key Digit6; key KeyC; wait 60; shot remake.png;
                  pad Select; wait 5; shot mid-wipe.png; pad DPadRight; wait 60; shot machine.png;
                  pad South; pad Select; key Digit2; wait 125; shot won.png";
    check_shots(&Player::new(), "--seed 3", script);
}

#[test]
fn the_menus_in_the_smallest_window() {
    let player = Player::returning("format-1");
    player.write("Downloads/blog_files/style.css", "");
    player.write("Downloads/lab.6502", "lda #1\nsta $10\njmp nowhere");
    let script = "wait 30; key Escape; wait 40; shot pause.png; go originals; key Enter;
                  key ArrowUp; wait 40; shot browser.png; key Enter; settle; wait 40; shot originals.png";
    check_shots(&player, "guess --size 960x540", script);
}

#[test]
fn the_alarm_in_an_ultrawide_window() {
    let script = "type 947; wait 80; shot lost.png";
    check_shots(&Player::new(), &format!("{SEEDED} --size 1260x540"), script);
}

#[test]
fn the_remakes_in_the_dark() {
    for (challenge, script) in [
        ("guess-lights-out", "key Digit0; wait 60; shot guess-dark.png"),
        (
            "hilo-fog",
            "type 28; key Tab; settle; key Enter; settle; key Tab; wait 60; shot hilo-fog.png",
        ),
        ("blast-radar", "wait 40; shot blast-dark.png"),
    ] {
        check_shots(&Player::new(), &format!("challenge {challenge} --seed 1"), script);
    }
}

#[test]
fn craps_on_both_faces() {
    let script = "type 25\\n; key Enter; wait 150; shot craps-remake.png;
                  pad Select; settle; wait 40; shot craps-machine.png";
    check_shots(&Player::new(), "craps --seed 1", script);
}

#[test]
fn the_machines_own_pictures_are_exact() {
    let source = Source::new("house", include_str!("../../assets/guess/house.6502"));
    let program = asm6502::assemble(&source, START).unwrap();
    let mut pictures = Vec::new();
    for (ending, keys) in [("won", "397"), ("lost", "555")] {
        let mut lab = Lab6502::new(&program, 0).unwrap();
        lab.steer_random(7);
        keys.chars().for_each(|key| lab.type_key(key.into()).unwrap());
        lab.run(2_000_000, &[]);
        for (display, picture) in ["text", "bitmap"].into_iter().zip(lab.pictures()) {
            let image =
                RgbaImage::from_raw(picture.width, picture.height, picture.pixels.into_flattened());
            pictures.push((format!("lab-{display}-{ending}"), image.unwrap().convert()));
        }
    }
    let mut one_level_off: RgbImage = pictures[0].1.clone();
    one_level_off[(0, 0)][2] -= 1;
    assert!(compare(&pictures[0].1, &one_level_off, EXACT).is_err());
    check(pictures, EXACT);
}

/// An 8 for a 9 is about the smallest wrong digit, and these are the smallest type on each face.
#[test]
fn one_wrong_digit_fails() {
    let faces = |digit: u8| {
        let player = Player::returning("format-1");
        for (file, nine, other) in
            [("saves", "\"guess\":6", "\"guess\":"), ("profiles", "\"played\":9", "\"played\":")]
        {
            let path = format!("data/{file}/guess.json");
            let text = std::fs::read_to_string(player.path(&path)).unwrap();
            player.write(&path, text.replace(nine, &format!("{other}{digit}")));
        }
        shots(&player, "guess", "wait 40; shot machine.png; key Tab; wait 40; shot remake.png")
    };
    let (right, wrong) = (faces(9), faces(8));
    // Only the one digit is carried over: the guess on the text screen, and the count of games played.
    let digit_boxes = [(379, 276, 10, 18), (1186, 317, 14, 20)];
    for (((name, right), (_, wrong)), (x, y, width, height)) in
        right.iter().zip(&wrong).zip(digit_boxes)
    {
        let mut spoiled = right.clone();
        let digit = image::imageops::crop_imm(wrong, x, y, width, height);
        image::imageops::replace(&mut spoiled, &*digit, x.into(), y.into());
        assert!(compare(right, right, RENDERED).is_ok());
        let (changed, _) = compare(right, &spoiled, RENDERED).expect_err(name);
        println!("{name}: {changed} pixels");
    }
}
