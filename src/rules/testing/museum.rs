//! A game's guide to the museum, judged from its machine.

use std::collections::BTreeSet;

use flipside_core::museum::{Guide, Pace, Performance, Quirk};
use flipside_emulation::machines::SAMPLE_RATE;
use serde_json::Value;

use super::*;

/// How far a pitch that is heard may be from the one that is named.
const PITCH_TOLERANCE: f32 = 0.02;

/// Checks the tour and the quirks of the original with this listing, or of the house edition.
pub fn check_museum(game: &GameDefinition, original: Option<&Source>) {
    let (guide, (folder, store)) = (Guide::of(game.id), temporary_store());
    let edition = original.map_or(Edition::House, |_| Edition::Original);
    original.inspect(|listing| keep_original(&store, game.id, listing).unwrap());
    let mut faults = tour_faults(game, &guide, &store, edition);
    let quirks = guide.quirks.iter().filter(|quirk| original.is_some() || !quirk.needs_original);
    assert!(quirks.clone().count() > 0, "every edition has something to try");
    faults.extend(quirks.flat_map(|quirk| quirk_faults(game, quirk, &store, edition)));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    store.flush().unwrap();
    for kept in ["saves", "profiles", "replays"] {
        assert!(!folder.path().join(kept).exists(), "the museum has written to {kept}");
    }
}

/// Each stop's symbol is in the listing, and the demonstration comes to stand at its lines.
fn tour_faults(
    game: &GameDefinition,
    guide: &Guide,
    store: &Store,
    edition: Edition,
) -> Vec<String> {
    let tour = guide.tour(edition);
    assert!((6..=10).contains(&tour.stops.len()), "a tour has six to ten stops");
    let mut demonstration = game.rules.demonstration(store, edition).unwrap();
    let mut faults = Vec::new();
    for (index, stop) in tour.stops.iter().enumerate() {
        let Some(passage) = demonstration.passage(index).cloned() else {
            faults.push(format!("{} is not in the listing", stop.symbol));
            continue;
        };
        demonstration.attend(Some(index));
        let is_reached = (0..tour.keys.frames).any(|_| {
            demonstration.step();
            matches!(demonstration.pace(), Pace::Held(_))
        });
        let lit = demonstration.line().filter(|line| is_reached && line.file == passage.file);
        if !lit.is_some_and(|lit| passage.lines.contains(&lit.line)) {
            faults.push(format!("the demonstration never runs {}", stop.symbol));
        }
    }
    faults
}

/// What a machine has done so far.
struct Evidence {
    session: Box<dyn AnySession>,
    /// In hertz, from each frame that held one steady note.
    pitches: Vec<f32>,
}

fn quirk_faults(
    game: &GameDefinition,
    quirk: &Quirk,
    store: &Store,
    edition: Edition,
) -> Vec<String> {
    let fresh = Quirk { events: Vec::new(), keys: Default::default(), ..quirk.clone() };
    let [before, mut after] = [&fresh, quirk].map(|quirk| {
        let session = game.rules.try_quirk(store, quirk, edition).unwrap();
        let mut evidence = Evidence { session, pitches: Vec::new() };
        let mut performance = Performance::new(quirk.keys.clone());
        let is_over = (0..PATIENCE).any(|_| {
            performance.step(&mut *evidence.session);
            evidence.session.step();
            evidence.pitches.extend(pitch(&evidence.session.take_sound()));
            performance.frames_over().is_some()
        });
        assert!(is_over && evidence.session.edition() == edition, "{}", quirk.note.title);
        evidence
    });
    assert_no_disagreement(&mut *after.session);
    assert!(!after.session.is_ranked());
    after.session.save();
    let failed = quirk.proofs.iter().filter(|proof| !after.bears_out(proof));
    let mut faults: Vec<_> =
        failed.map(|it| format!("not {it}: {}", after.session.report())).collect();
    if quirk.proofs.iter().all(|proof| before.bears_out(proof)) {
        faults.push("its proofs hold without it".to_owned());
    }
    faults.iter().map(|fault| format!("{}: {fault}", quirk.note.title)).collect()
}

impl Evidence {
    fn bears_out(&self, proof: &str) -> bool {
        let machine = self.session.machine();
        let text = machine.text().unwrap_or_default().join("\n");
        let field = |name: &str| self.session.report()["machine"][name].clone();
        let number = |word: &str| word.parse::<usize>().unwrap();
        match proof.splitn(3, ' ').collect::<Vec<_>>()[..] {
            ["shows", ..] => text.contains(&proof["shows ".len()..]),
            ["lacks", words] => !text.contains(words),
            ["blank", display] => {
                BTreeSet::from_iter(&machine.pictures()[number(display)].pixels).len() == 1
            }
            ["sounds", hertz] => {
                let is_near =
                    |pitch: &f32| (pitch / number(hertz) as f32 - 1.0).abs() < PITCH_TOLERANCE;
                self.pitches.iter().any(is_near)
            }
            ["dots", place, dots] => {
                let (picture, (x, y)) =
                    (machine.pictures().remove(0), place.split_once(',').unwrap());
                let row = &picture.pixels[number(y) * picture.width as usize + number(x)..];
                let seen = row.iter().map(|pixel| if pixel[..3] == [0; 3] { '#' } else { '.' });
                seen.take(dots.len()).eq(dots.chars())
            }
            [name, "=", value] => field(name) == value.parse::<Value>().unwrap(),
            [name, ">", least] => field(name).as_i64() > least.parse().ok(),
            _ => panic!("`{proof}` is not a proof"),
        }
    }
}

/// The pitch of a frame's sound, if its waves are all of a length.
fn pitch(sound: &[f32]) -> Option<f32> {
    let middle = sound.iter().sum::<f32>() / sound.len() as f32;
    let rises = (1..sound.len()).filter(|&at| sound[at - 1] < middle && sound[at] >= middle);
    let rises: Vec<_> = rises.collect();
    let lengths: BTreeSet<_> = rises.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let is_steady = rises.len() > 4 && lengths.last()? - lengths.first()? <= 2;
    is_steady.then(|| {
        SAMPLE_RATE as f32 * (rises.len() - 1) as f32 / (rises[rises.len() - 1] - rises[0]) as f32
    })
}
