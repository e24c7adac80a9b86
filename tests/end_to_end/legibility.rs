//! The interface scale: on every menu screen the text grows, keeps to its panel, and meets no other.

use serde::Deserialize;
use serde_json::json;

use crate::player::Player;
use crate::screenshots::check_shots;

const WINDOWS: [&str; 2] = ["960x540", "3840x2160"];
/// The least that text must grow at 120%, given that lines are a whole number of pixels.
const LEAST_GROWTH: f32 = 1.12;
/// The height in the window's own of a screen's title, which is as large as it needs to be.
const TITLE: f32 = 0.08;

#[derive(Debug, Deserialize)]
struct DrawnText {
    words: String,
    line_height: f32,
    place: [f32; 4],
    room: [f32; 4],
}

impl DrawnText {
    /// Its box, less the space above and below its letters and a pixel of rounding.
    fn ink(&self) -> [f32; 4] {
        let ([left, top, right, bottom], lead) = (self.place, 0.15 * self.line_height);
        [left + 1.5, top + lead, right - 1.5, bottom - lead]
    }

    fn fits(&self) -> bool {
        let (ink, room) = (self.ink(), self.room);
        ink[0] >= room[0] && ink[1] >= room[1] && ink[2] <= room[2] && ink[3] <= room[3]
    }

    fn meets(&self, other: &Self) -> bool {
        let (a, b) = (self.ink(), other.ink());
        a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
    }
}

/// Reduced motion spares waiting for things to slide into place.
fn at_scale(player: Player, scale: f32) -> Player {
    let settings = json!({ "format": 1, "interface_scale": scale, "reduced_motion": true });
    player.with("data/settings.json", settings.to_string())
}

/// Runs a script at 100% and at 120% in each window, and checks the text wherever it has a `?`.
pub fn check_text(player: impl Fn() -> Player, script: &str) {
    let script = script.replace('?', "; wait 2; measure;");
    let mut faults = Vec::new();
    for window in WINDOWS {
        let [usual, large] = [1.0, 1.2].map(|scale| {
            let arguments = format!("--seed 3 --size {window}");
            let pages = at_scale(player(), scale).play(&arguments, &script).into_iter();
            Vec::from_iter(pages.map(|page| Vec::<DrawnText>::deserialize(page).unwrap()))
        });
        let height: f32 = window.split_once('x').unwrap().1.parse().unwrap();
        assert_eq!(large.len(), script.matches("measure").count());
        for (page, (usual, large)) in usual.iter().zip(&large).enumerate() {
            let found = [misfits(usual), misfits(large), stunted(usual, large, height)].concat();
            faults.extend(found.iter().map(|fault| format!("{window}, page {page}: {fault}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn misfits(page: &[DrawnText]) -> Vec<String> {
    let mut faults = Vec::new();
    for (index, text) in page.iter().enumerate() {
        faults.extend((!text.fits()).then(|| format!("overflows: {text:?}")));
        let met = page[..index].iter().filter(|other| text.meets(other));
        faults.extend(met.map(|other| format!("{text:?} meets {:?}", other.words)));
    }
    faults
}

fn stunted(usual: &[DrawnText], large: &[DrawnText], window_height: f32) -> Vec<String> {
    let smallest = |page: &[DrawnText], words: &str| {
        let same = page.iter().filter(|text| text.words == words);
        same.map(|text| text.line_height).reduce(f32::min)
    };
    let sizes = |text: &DrawnText| smallest(usual, &text.words).zip(smallest(large, &text.words));
    // A sign by itself is an icon.
    let worded = usual.iter().filter(|text| text.words.contains(char::is_alphanumeric));
    let compared: Vec<_> = worded.filter_map(|text| Some((text, sizes(text)?))).collect();
    assert!(compared.len() >= 4, "too little text to judge by: {usual:?}");
    let small = compared.into_iter().filter(|(_, (usual, large))| {
        *usual < TITLE * window_height && *large < LEAST_GROWTH * usual
    });
    small.map(|(text, sizes)| format!("{:?} has not grown: {sizes:?}", text.words)).collect()
}

fn veteran() -> Player {
    Player::new().inheriting("format-1", "saves profiles replays")
}

#[test]
fn text_grows_and_fits_on_every_screen() {
    let cards = format!("?{}", "pad DPadRight; wait 30?".repeat(4));
    let badges = ("pad DPadRight?".repeat(8) + "pad DPadDown?").repeat(4);
    let replays = "pad DPadDown?".repeat(4);
    check_text(
        veteran,
        &format!(
            "{cards} go originals? go records? {badges} go replays? {replays}
            go tournament? pad South? pad South; pad Start; pad DPadDown; pad South; wait 80;
            pad South; wait 70?"
        ),
    );
}

#[test]
fn text_grows_and_fits_for_a_new_player_and_in_the_file_browser() {
    let player = || Player::new().with("Downloads/lab.6502", "").with("Downloads/old/a.txt", "");
    check_text(player, "? go records? go replays? pad South? go tournament? pad South?");
}

#[test]
fn screenshot_of_home_at_120_percent() {
    let player = at_scale(Player::returning("format-1"), 1.2);
    check_shots(&player, "--size 960x540", "pad DPadRight; wait 60; shot home-120.png");
}
