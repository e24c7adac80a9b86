//! Finds the files that may not be kept in the repository. Both packages' tests use this.

use std::io::Write;
use std::path::PathBuf;

/// A file in the folder that `FLIPSIDE_TEST_DATA` names, or `None` if that is unset.
pub fn test_data(file: &str) -> Option<PathBuf> {
    let Some(folder) = std::env::var_os("FLIPSIDE_TEST_DATA").filter(|name| !name.is_empty())
    else {
        let thread = std::thread::current();
        let test = thread.name().unwrap_or("a test");
        // Written directly, because the harness hides what a passing test prints.
        _ = writeln!(std::io::stderr(), "skipped: {test} needs {file}; set FLIPSIDE_TEST_DATA");
        return None;
    };
    // Cargo starts each package's tests in its own folder, but the user counts from the root.
    let mut ancestors = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let root = ancestors.find(|folder| folder.join("Cargo.lock").exists()).expect("a workspace");
    let path = root.join(folder).join(file);
    assert!(path.exists(), "FLIPSIDE_TEST_DATA is set, but {} is missing", path.display());
    Some(path)
}
