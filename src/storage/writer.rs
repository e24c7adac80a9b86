//! The thread that writes files, so that a slow disk never holds up a frame.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};

use atomic_write_file::AtomicWriteFile;
use serde::Serialize;

use super::Warnings;

type Job = Box<dyn FnOnce() -> Result<(), String> + Send>;

#[derive(Clone)]
pub(super) struct Writer(Sender<Job>);

impl Writer {
    pub fn spawn(warnings: Warnings) -> Self {
        let (sender, jobs) = mpsc::channel::<Job>();
        std::thread::spawn(move || {
            jobs.into_iter()
                .filter_map(|job| job().err())
                .for_each(|failure| warnings.raise(failure));
        });
        Self(sender)
    }

    pub fn queue(&self, path: PathBuf, contents: impl Serialize + Send + 'static) {
        _ = self.0.send(Box::new(move || write(&path, &contents)));
    }

    pub fn flush(&self) {
        let (done, wait) = mpsc::channel();
        _ = self.0.send(Box::new(move || done.send(()).map_err(|cause| cause.to_string())));
        _ = wait.recv();
    }
}

pub(super) fn write(path: &Path, contents: &impl Serialize) -> Result<(), String> {
    let attempt = || -> io::Result<()> {
        std::fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(&serde_json::to_vec(contents)?)?;
        file.commit()
    };
    attempt().map_err(|cause| format!("cannot write {}: {cause}", path.display()))
}
