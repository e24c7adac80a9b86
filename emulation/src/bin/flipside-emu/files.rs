//! Reading, writing and printing, with failures worded for the user.

use std::io::{self, Write};
use std::path::Path;

use flipside_emulation::toolchain::page::read_stream;

use crate::Failure;

pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    read_stream(path).map_err(|cause| format!("{}: {cause}", path.display()).into())
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    std::fs::write(path, bytes)
        .map_err(|cause| format!("{}: cannot write it: {cause}", path.display()).into())
}

/// A reader that has seen enough, such as `head`, is no failure.
pub fn print(text: &str) -> Result<(), Failure> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cause.into()),
        _ => Ok(()),
    }
}
