//! The reader: every language, however it was saved, and whatever is wrong with it.

mod binaries;
mod damage;
mod encodings;
mod folders;
mod limits;
mod mistakes;
mod mutation;
mod saving;
mod tables;
mod text;

use std::fs;
use std::path::{Path, PathBuf};

use flipside_emulation::reader::{Built, Contents, Language, Listing, Reader};
use flipside_emulation::toolchain::{forth, m2000};

/// A clean source, and where its includes are.
struct Sample {
    path: PathBuf,
    language: Language,
    text: String,
}

/// The cases and the house editions.
fn samples() -> Vec<Sample> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let cases =
        ["cases", "forth_cases", "spin/cases"].map(|name| root.join("tests/emulation").join(name));
    let is_top = |path: &PathBuf| {
        let name = path.file_stem().unwrap();
        name == "house" || path.parent().unwrap().ends_with(name)
    };
    let games = files(root.join("../assets")).filter(|path| path.is_dir()).flat_map(files);
    let sample = |path: PathBuf| {
        let extension = path.extension()?;
        let language = Language::ALL.into_iter().find(|one| extension == one.info().extension)?;
        let text = fs::read_to_string(&path).unwrap();
        Some(Sample { path: path.with_file_name("SAVED"), language, text })
    };
    let mut paths: Vec<_> = cases.into_iter().flat_map(files).chain(games.filter(is_top)).collect();
    paths.sort();
    let samples: Vec<_> = paths.into_iter().filter_map(sample).collect();
    assert!(samples.len() > 40);
    samples
}

fn listings(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Vec<Listing>, String> {
    match Reader::new(path.as_ref(), None).read_bytes(bytes).map_err(|why| why.to_string())? {
        Contents::Listings(listings) => Ok(listings),
        Contents::Built(_) => Err("it is already built".to_owned()),
    }
}

/// What a listing means: its bytes, or its tokens if it runs from source.
fn meaning(path: impl AsRef<Path>, listing: &Listing) -> Result<Vec<u8>, String> {
    Ok(match Reader::new(path.as_ref(), None).build(listing).map_err(|why| why.to_string())? {
        Built::Forth(source) => forth::tokens(&source).join(" ").into_bytes(),
        Built::M2000(_) => m2000::tokens(&listing.source).join(" ").into_bytes(),
        built => built.program().unwrap().bytes().to_vec(),
    })
}

/// The meaning of the one listing that the bytes hold.
fn program(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Vec<u8>, String> {
    match &listings(&path, bytes)?[..] {
        [only] => meaning(path, only),
        several => {
            let places = several.iter().map(|one| (one.language, one.source.line_numbers()));
            Err(format!("several listings: {:?}", places.collect::<Vec<_>>()))
        }
    }
}
