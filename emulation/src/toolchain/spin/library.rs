//! Our own versions of the common Spin objects.

use std::path::Path;

use include_dir::{Dir, include_dir};

static OBJECTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/firmware/propeller/library");

/// As on Windows, the name's letter case does not count.
pub fn own_object(name: &str) -> Option<&'static [u8]> {
    let is_named = |path: &Path| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
    OBJECTS.files().find(|file| is_named(file.path())).map(|file| file.contents())
}
