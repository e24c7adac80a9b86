use std::collections::BTreeMap;

use super::*;

type Body = BTreeMap<String, u8>;

const SLOT: Slot = Slot::Save("game");

fn body() -> Body {
    [("score".to_owned(), 7)].into()
}

fn load(store: &Store) -> Option<Body> {
    store.load(SLOT, Ok)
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
    let (_folder, store) = store_holding("");
    store.save(SLOT, body());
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
    let newer = r#"{"format":2,"score":{"high":1}}"#;
    let (_folder, store) = store_holding(newer);
    assert_eq!(load(&store), None);
    store.save(SLOT, body());
    assert!(store.save_now(SLOT, body()).is_err());
    store.flush();
    assert_eq!(fs::read_to_string(store.path(SLOT)).unwrap(), newer);
    assert!(store.take_warnings()[0].contains("newer Flipside"));
}

#[test]
fn a_folder_that_cannot_be_written_warns_once() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let store = Store::new(file.path().to_owned());
    store.save(SLOT, body());
    store.save(SLOT, body());
    store.flush();
    let warnings = store.take_warnings();
    assert!(matches!(&warnings[..], [only] if only.starts_with("cannot write")), "{warnings:?}");
}
