use std::collections::BTreeMap;
use std::fs;
use std::time::Duration;

use serde_json::json;

use super::replays::{RECENT_A_GAME, Shelf, pack, unpack};
use super::*;

type Body = BTreeMap<String, u8>;

const SLOT: Slot = Slot::Save("game");

fn body() -> Body {
    [("score".to_owned(), 7)].into()
}

fn load(store: &Store) -> Option<Body> {
    store.load(SLOT)
}

fn store_holding(contents: &str) -> (tempfile::TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(folder.path().to_owned());
    fs::create_dir(folder.path().join("saves")).unwrap();
    fs::write(store.path(SLOT), contents).unwrap();
    (folder, store)
}

#[test]
fn a_saved_file_carries_its_format_and_loads_again() {
    let (_folder, store) = store_holding(r#"{"format":1}"#);
    store.save(SLOT, body());
    assert_eq!(load(&store), Some(body()));
    store.flush().unwrap();
    assert_eq!(load(&store), Some(body()));
    assert_eq!(fs::read_to_string(store.path(SLOT)).unwrap(), r#"{"format":1,"score":7}"#);
    assert!(store.take_warnings().is_empty());
}

#[test]
fn each_damaged_file_is_kept_under_a_new_name() {
    let (folder, store) = store_holding("");
    for (number, damaged) in [(1, r#"{"format":1,"sco"#), (2, r#"{"format":1,"score":"x"}"#)] {
        fs::write(store.path(SLOT), damaged).unwrap();
        assert_eq!(load(&store), None);
        let name = format!("game.damaged-{number}.json");
        assert!(store.take_warnings()[0].contains(&name));
        assert_eq!(fs::read_to_string(folder.path().join("saves").join(name)).unwrap(), damaged);
    }
}

#[test]
fn a_newer_file_is_left_untouched() {
    let newer = r#"{"format":99,"score":{"high":1}}"#;
    let (_folder, store) = store_holding(newer);
    assert_eq!(load(&store), None);
    store.save(SLOT, body());
    assert!(store.save_now(SLOT, body()).is_err());
    assert!(store.flush().unwrap_err().to_string().contains("game.json is in the way"));
    assert_eq!(fs::read_to_string(store.path(SLOT)).unwrap(), newer);
    assert!(store.take_warnings()[0].contains("newer Flipside"));
}

#[test]
fn a_file_that_was_never_loaded_is_not_overwritten_unseen() {
    for (unknown, kept_as) in [(r#"{"format":99}"#, "game.json"), ("{", "game.damaged-1.json")] {
        let (folder, store) = store_holding(unknown);
        store.save(SLOT, body());
        assert_eq!(store.flush().is_err(), kept_as == "game.json");
        assert_eq!(fs::read_to_string(folder.path().join("saves").join(kept_as)).unwrap(), unknown);
        assert_eq!(store.take_warnings().len(), 1);
    }
}

#[test]
fn a_disk_that_fails_warns_once_and_is_written_when_it_recovers() {
    let home = tempfile::tempdir().unwrap();
    let obstacle = home.path().join("data");
    fs::write(&obstacle, "").unwrap();
    let store = Store::new(obstacle.clone());
    assert_eq!(load(&store), None);
    store.save(SLOT, body());
    assert!(matches!(&store.flush().unwrap_err().0[..], [WriteError::Failed(..)]));
    store.add_replay("game-1.flipside", pack(Format::First, body()).unwrap());
    assert_eq!(store.replays(unpack).len(), 1);
    assert_eq!(load(&store), Some(body()));
    let warnings = store.take_warnings();
    assert!(matches!(&warnings[..], [only] if only.starts_with("cannot write")), "{warnings:?}");

    fs::remove_file(&obstacle).unwrap();
    let recovers_unasked = (0..600).any(|_| {
        std::thread::sleep(Duration::from_millis(50));
        store.writer.unwritten().is_empty()
    });
    assert!(recovers_unasked);
    let next_run = Store::new(obstacle);
    assert_eq!((load(&next_run), next_run.replays(unpack).len()), (Some(body()), 1));
}

/// Runs `meanwhile` while the file cannot be read, even by root.
fn while_unreadable(store: &Store, meanwhile: impl FnOnce()) {
    let (path, away) = (store.path(SLOT), store.folder().join("away"));
    fs::rename(&path, &away).unwrap();
    fs::create_dir(&path).unwrap();
    meanwhile();
    fs::remove_dir(&path).unwrap();
    fs::rename(&away, &path).unwrap();
}

#[test]
fn a_file_that_could_not_be_loaded_is_kept_and_saving_resumes() {
    let stored = r#"{"format":1,"score":99}"#;
    let (folder, store) = store_holding(stored);
    while_unreadable(&store, || assert_eq!(load(&store), None));
    // Whoever began without it still has none of it, though another reader has had it since.
    assert!(load(&store).is_some());
    for _ in 0..2 {
        store.save(SLOT, body());
        store.flush().unwrap();
    }
    assert_eq!(load(&store), Some(body()));
    let saves = folder.path().join("saves");
    assert_eq!(fs::read_to_string(saves.join("game.unread-1.json")).unwrap(), stored);
    assert_eq!(fs::read_dir(saves).unwrap().count(), 2);
    let warnings = store.take_warnings();
    assert!(warnings[0].contains("cannot be read") && warnings[1].contains("game.unread-1.json"));
}

#[test]
fn a_read_that_fails_before_a_write_only_delays_it() {
    let (folder, store) = store_holding(r#"{"format":1,"score":1}"#);
    assert!(load(&store).is_some());
    while_unreadable(&store, || {
        store.save(SLOT, body());
        assert!(matches!(&store.flush().unwrap_err().0[..], [WriteError::Unread(..)]));
    });
    let recovers_unasked = (0..600).any(|_| {
        std::thread::sleep(Duration::from_millis(50));
        store.writer.unwritten().is_empty()
    });
    assert!(recovers_unasked);
    assert_eq!(load(&store), Some(body()));
    assert_eq!(fs::read_dir(folder.path().join("saves")).unwrap().count(), 1);
}

#[test]
fn what_a_killed_copy_left_is_swept_up() {
    let (folder, store) = store_holding(r#"{"format":1}"#);
    let [stray, foreign] = [".other.json.a1B2c3", ".notes.txt.backup"]
        .map(|name| folder.path().join("saves").join(name));
    for file in [&stray, &foreign] {
        fs::write(file, "{").unwrap();
    }
    store.save(SLOT, body());
    store.flush().unwrap();
    assert!(!stray.exists() && foreign.exists());
}

#[test]
fn originals_that_arrive_together_are_not_swept_up() {
    let (folder, store) = store_holding(r#"{"format":1}"#);
    store.save(SLOT, body());
    store.flush().unwrap();
    // So many strays make the sweep long enough to meet the other writes.
    let originals = folder.path().join("originals");
    fs::create_dir(&originals).unwrap();
    (0..3000)
        .for_each(|stray| fs::write(originals.join(format!(".a.json.{stray:06}")), "").unwrap());
    std::thread::scope(|threads| {
        for game in ["a", "b", "c", "d", "e"] {
            let store = &store;
            threads.spawn(move || store.save_now(Slot::Original(game), body()).unwrap());
        }
    });
    assert_eq!(fs::read_dir(originals).unwrap().count(), 5);
}

#[test]
fn a_second_copy_plays_from_memory_and_says_so() {
    let (folder, first) = store_holding(r#"{"format":1,"score":1}"#);
    let second = Store::new(folder.path().to_owned());
    let stored = load(&first);
    assert_eq!(load(&second), stored);
    assert!(first.is_saving() && !second.is_saving());
    second.save(SLOT, body());
    second.flush().unwrap();
    assert_eq!((load(&first), load(&second)), (stored.clone(), Some(body())));
    assert!(matches!(&second.take_warnings()[..], [only] if only.contains("is not saving")));

    // It does not take over, for its game is not the one that the first copy left.
    drop(first);
    second.flush().unwrap();
    let third = Store::new(folder.path().to_owned());
    assert_eq!((load(&third), third.is_saving()), (stored, true));
}

#[test]
fn an_import_neither_needs_the_lock_nor_takes_it_and_keeps_what_it_replaces() {
    let (folder, playing) = store_holding(r#"{"format":1}"#);
    let (importing, slot) = (Store::new(folder.path().to_owned()), Slot::Original("game"));
    assert_eq!(importing.load::<Body>(slot), None);
    importing.save_now(slot, json!({"score": 1})).unwrap();
    assert!(load(&playing).is_some() && playing.is_saving());
    importing.save_now(slot, body()).unwrap();
    assert_eq!(playing.load(slot), Some(body()));
    let replaced = fs::read_to_string(folder.path().join("originals/game.replaced-1.json"));
    assert_eq!(replaced.unwrap(), r#"{"format":1,"score":1}"#);
}

#[test]
fn only_the_oldest_recent_replays_of_the_same_game_are_deleted() {
    let (folder, store) = store_holding("");
    let name = |game: &str, number: usize| format!("{game}-{number:03}.flipside");
    let add = |name: String| {
        store.add_replay(&name, pack(Format::First, json!({ "name": name })).unwrap());
        store.flush().unwrap();
    };
    [name("one", 1), name("one", 2), name("two", 1)].into_iter().for_each(add);
    store.move_replay(&name("one", 1), Shelf::Recent, Shelf::Kept).unwrap();
    let unknown = folder.path().join("replays/recent").join(name("one", 0));
    fs::write(&unknown, "not ours to delete").unwrap();
    for number in 0..RECENT_A_GAME {
        add(name("one", 10 + number));
    }
    assert!(unknown.exists());

    let names: Vec<_> = store.replays(unpack).into_iter().map(|(file, _)| file.name).collect();
    assert_eq!(names.len(), RECENT_A_GAME + 2);
    assert!(names.contains(&name("one", 1)) && names.contains(&name("two", 1)));
    assert!(store.take_warnings()[0].contains("one-000.damaged-1.flipside"));
}

#[test]
fn an_imported_replay_replaces_none_but_itself() {
    let (_folder, store) = store_holding("");
    let import = |score: u8| {
        store.import_replay("a.flipside", &pack(Format::First, json!({ "score": score })).unwrap())
    };
    assert_eq!(
        [1, 2, 1].map(|score| import(score).unwrap()),
        ["a.flipside", "a-2.flipside", "a.flipside"]
    );
}
