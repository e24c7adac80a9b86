//! Renders every sound once, on a thread of its own, beginning with those that are wanted.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use bevy::prelude::Resource;
use kira::sound::static_sound::StaticSoundData;

use super::{Sound, mixer};

#[derive(Default)]
struct Shelves {
    /// Each with the number of its set.
    waiting: VecDeque<(usize, &'static Sound)>,
    ready: HashMap<usize, StaticSoundData>,
}

#[derive(Resource)]
pub(super) struct Bank {
    sets: HashMap<usize, usize>,
    shelves: Arc<Mutex<Shelves>>,
}

/// By address, since two games may give their sounds one name.
fn identity(sound: &'static Sound) -> usize {
    std::ptr::from_ref(sound).addr()
}

impl Bank {
    /// Within a set the effects come first, since music takes longest and can start late.
    pub fn new(sets: &[Vec<&'static Sound>]) -> Self {
        let numbered = sets.iter().enumerate();
        let mut waiting: Vec<_> = numbered
            .flat_map(|(set, sounds)| sounds.iter().map(move |&sound| (set, sound)))
            .collect();
        waiting.sort_by_key(|&(set, sound)| (set, sound.loop_seconds.is_some()));
        Self {
            sets: waiting.iter().map(|&(set, sound)| (identity(sound), set)).collect(),
            shelves: Arc::new(Mutex::new(Shelves {
                waiting: waiting.into(),
                ready: HashMap::new(),
            })),
        }
    }

    /// Not on Bevy's pools, where a screen would wait behind it for its art or its files.
    pub fn start(&self) {
        let shelves = self.shelves.clone();
        std::thread::spawn(move || while render_next(&shelves) {});
    }

    /// If it is not ready, its set goes to the front of the queue.
    pub fn get(&self, sound: &'static Sound) -> Option<StaticSoundData> {
        let mut shelves = self.shelves.lock().unwrap();
        let recording = shelves.ready.get(&identity(sound)).cloned();
        if recording.is_none() {
            let wanted = self.sets.get(&identity(sound));
            shelves.waiting.make_contiguous().sort_by_key(|(set, _)| Some(set) != wanted);
        }
        recording
    }
}

fn render_next(shelves: &Mutex<Shelves>) -> bool {
    let Some((_, sound)) = shelves.lock().unwrap().waiting.pop_front() else { return false };
    let recording = mixer::record(sound);
    shelves.lock().unwrap().ready.insert(identity(sound), recording);
    true
}

#[test]
fn a_sound_that_is_asked_for_brings_its_set_forward() {
    use super::shell::{BACK, KEY, MOVE};
    let bank = Bank::new(&[vec![&BACK], vec![&KEY, &MOVE]]);
    assert!(bank.get(&MOVE).is_none());
    assert!(render_next(&bank.shelves) && render_next(&bank.shelves));
    assert_eq!([&KEY, &MOVE, &BACK].map(|sound| bank.get(sound).is_some()), [true, true, false]);
}
