//! Replay files: gzipped JSON, on one of two shelves. The file that is kept is the file that is shared.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use flate2::{Compression, GzBuilder};
use serde::Serialize;

use super::disk::{Disk, file_name};
use super::writer::{Contents, Pending};
use super::{Format, NEWEST_FORMAT, Store, WriteError, format_of, to_json};

pub const EXTENSION: &str = "flipside";
/// How many of each game's replays stay on the recent shelf.
pub const RECENT_A_GAME: usize = 20;
/// The limit on a replay, packed or unpacked, which is room for about 150,000 events.
const LARGEST_MIB: u64 = 8;
/// The name in the gzip header, by which a replay is known whatever its file is called.
const INNER_NAME: &str = "flipside-replay.json";
const INNER_NAME_AT: usize = 10;
const LONGEST_CAUSE: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shelf {
    /// Where the oldest make way for new ones.
    Recent,
    /// Where nothing is ever deleted.
    Kept,
}

/// A replay's file, and where it lies.
#[derive(Clone)]
pub struct Shelved {
    pub shelf: Shelf,
    /// `GAME-TIME-SEED.flipside`, so that one game's replays sort by age.
    pub name: String,
    pub packed: Vec<u8>,
}

/// Why a replay cannot be opened.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    /// The replay's format, or its game, is unknown to this version.
    #[error("it is a replay from a newer Flipside")]
    Newer,
    #[error("it is a damaged replay ({0})")]
    Damaged(String),
}

impl ReplayError {
    /// The cause is cut short and made printable, since it may quote a file that holds anything.
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        let cause = cause.to_string();
        Self::Damaged(cause.chars().filter(|it| !it.is_control()).take(LONGEST_CAUSE).collect())
    }
}

pub(crate) fn pack(format: Format, body: impl Serialize) -> io::Result<Vec<u8>> {
    let mut packer =
        GzBuilder::new().filename(INNER_NAME).write(Vec::new(), Compression::default());
    packer.write_all(&to_json(format, body)?)?;
    packer.finish()
}

/// The JSON inside a replay's file.
pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, ReplayError> {
    let json = read_bounded(GzDecoder::new(packed)).map_err(ReplayError::damaged)?;
    let format = format_of(&json).map_err(ReplayError::damaged)?;
    if format > NEWEST_FORMAT { Err(ReplayError::Newer) } else { Ok(json) }
}

/// Whether a file of the user's is meant as a replay, by its extension or its first bytes.
pub fn is_replay(path: &Path) -> bool {
    let is_signed = || {
        let mut start = [0; INNER_NAME_AT + INNER_NAME.len()];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start.ends_with(INNER_NAME.as_bytes())
    };
    path.is_file() && (path.extension().is_some_and(|found| found == EXTENSION) || is_signed())
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_bounded(File::open(path)?)
}

fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    let (limit, mut bytes) = (LARGEST_MIB << 20, Vec::new());
    if source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(io::Error::other(format!("it holds more than {LARGEST_MIB} MiB")));
    }
    Ok(bytes)
}

impl Store {
    /// Puts a game that has just ended on the recent shelf, in the background.
    pub(crate) fn add_replay(&self, name: &str, packed: Vec<u8>) -> PathBuf {
        self.queue_replay(self.shelf(Shelf::Recent).join(name), packed)
    }

    /// Puts a game beside the log, in the background. As on the recent shelf, the oldest make way.
    pub(crate) fn log_replay(&self, name: &str, packed: Vec<u8>) -> PathBuf {
        self.queue_replay(self.folder().join("logs").join(name), packed)
    }

    fn queue_replay(&self, path: PathBuf, packed: Vec<u8>) -> PathBuf {
        self.writer.queue(Pending { path: path.clone(), contents: Contents::Replay(packed) });
        path
    }

    /// Puts someone else's replay on the kept shelf. It replaces none that differs from it.
    pub(crate) fn import_replay(&self, name: &str, packed: &[u8]) -> Result<String, WriteError> {
        if read(&self.shelf(Shelf::Recent).join(name)).is_ok_and(|held| held == packed) {
            return self.move_replay(name, Shelf::Recent, Shelf::Kept);
        }
        self.write_beside(&self.shelf(Shelf::Kept), name, packed).map(|path| file_name(&path))
    }

    /// Moves a replay, and gives its name on the new shelf.
    pub fn move_replay(&self, name: &str, from: Shelf, to: Shelf) -> Result<String, WriteError> {
        let (old, folder) = (self.shelf(from).join(name), self.shelf(to));
        let moved = read(&old).and_then(|packed| {
            let new = place_for(&folder, name, &packed);
            fs::create_dir_all(&folder)?;
            fs::rename(&old, &new).map(|()| file_name(&new))
        });
        moved.map_err(|cause| WriteError::NotMoved(old, cause))
    }

    /// Writes a copy for the player to pass on.
    pub fn share_replay(&self, name: &str, packed: &[u8]) -> Result<PathBuf, WriteError> {
        self.write_beside(&self.folder().join("exports"), name, packed)
    }

    /// Every replay that `understand` takes. This waits for the disk, so it is not for a frame.
    pub fn replays<U>(
        &self,
        understand: impl Fn(&[u8]) -> Result<U, ReplayError>,
    ) -> Vec<(Shelved, U)> {
        // Whatever could not be written is taken from memory.
        _ = self.flush();
        let mut files = Vec::new();
        for shelf in [Shelf::Recent, Shelf::Kept] {
            let paths = replay_files(&self.shelf(shelf));
            files.extend(paths.into_iter().map(|path| (shelf, read(&path), path)));
        }
        for file in self.writer.unwritten() {
            if let Contents::Replay(packed) = &file.contents
                && file.path.starts_with(self.shelf(Shelf::Recent))
            {
                files.retain(|(.., path)| *path != file.path);
                files.push((Shelf::Recent, Ok(packed.clone()), file.path.clone()));
            }
        }
        let open = |(shelf, packed, path): (Shelf, io::Result<Vec<u8>>, PathBuf)| {
            let reason = match packed.map(|packed| (understand(&packed), packed)) {
                Ok((Ok(meaning), packed)) => {
                    return Some((Shelved { shelf, name: file_name(&path), packed }, meaning));
                }
                Ok((Err(ReplayError::Damaged(cause)), _)) => {
                    _ = self.disk.set_aside(&path, &cause);
                    return None;
                }
                Ok((Err(ReplayError::Newer), _)) => "comes from a newer Flipside".to_owned(),
                Err(cause) => format!("cannot be read ({cause})"),
            };
            self.disk.warnings.raise(format!("{} {reason}, and is left alone", path.display()));
            None
        };
        files.into_iter().filter_map(open).collect()
    }

    fn shelf(&self, shelf: Shelf) -> PathBuf {
        self.folder().join("replays").join(if shelf == Shelf::Kept { "kept" } else { "recent" })
    }

    fn write_beside(
        &self,
        folder: &Path,
        name: &str,
        packed: &[u8],
    ) -> Result<PathBuf, WriteError> {
        let path = place_for(folder, name, packed);
        self.disk.write(&path, packed)?;
        Ok(path)
    }
}

/// The name itself or a numbered one: the first that is free, or already holds this very file.
fn place_for(folder: &Path, name: &str, packed: &[u8]) -> PathBuf {
    let stem = name.split('.').next().unwrap_or(name);
    let numbered = (2..).map(|number| format!("{stem}-{number}.{EXTENSION}"));
    let mut paths = std::iter::once(name.to_owned()).chain(numbered).map(|name| folder.join(name));
    let fits = |path: &PathBuf| !path.exists() || read(path).is_ok_and(|held| held == packed);
    paths.find(fits).expect("a folder holds fewer files than there are numbers")
}

/// The replays in a folder, but for temporary files and those set aside, whose names have a second full stop.
fn replay_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_named = |path: &Path| file_name(path).split('.').skip(1).eq([EXTENSION]);
    paths.filter(|path| is_named(path) && path.is_file()).collect()
}

/// Writes a recent replay, and deletes its game's oldest. One that this version cannot open stays.
pub(super) fn write(disk: &Disk, path: &Path, packed: &[u8]) -> Result<(), WriteError> {
    disk.write(path, packed)?;
    let game = |path: &Path| file_name(path).split('-').next().map(str::to_owned);
    let mut others = replay_files(path.parent().unwrap_or(path));
    others.retain(|other| other != path && game(other) == game(path));
    others.sort();
    for old in others.iter().rev().skip(RECENT_A_GAME - 1) {
        if read(old).is_ok_and(|packed| unpack(&packed).is_ok()) {
            _ = fs::remove_file(old);
        }
    }
    Ok(())
}
