//! Our ROMs and our Forth, assembled from their embedded source when first needed.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use crate::toolchain::{IncludeError, Program, Source, asm6502, asmz80};

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/firmware");

pub static LAB_ROM: LazyLock<Program> = LazyLock::new(|| assemble("lab6502", "rom.6502"));
pub static ATARI_OS: LazyLock<Program> = LazyLock::new(|| assemble("atari800/os", "os.6502"));
pub static HOST_DRIVER: LazyLock<Program> = LazyLock::new(|| assemble("atari800", "host.6502"));
pub static FORTH: LazyLock<Program> = LazyLock::new(|| assemble("forth", "forth.6502"));
pub static SPECTRUM_ROM: LazyLock<Program> = LazyLock::new(|| {
    let read = |name: &str| read("spectrum", name);
    let source = Source::new("rom.asm", read("rom.asm").expect("the firmware is embedded"));
    asmz80::assemble_with(&source, &read).unwrap_or_else(|mistakes| panic!("{mistakes}"))
});

fn read(folder: &str, name: &str) -> Result<String, IncludeError> {
    let text = SOURCES.get_file(format!("{folder}/{name}")).and_then(|file| file.contents_utf8());
    text.map(str::to_owned).ok_or(IncludeError::NoSuchFile)
}

/// Each program sets its own origin.
fn assemble(folder: &str, main: &str) -> Program {
    let read = |name: &str| read(folder, name);
    let source = Source::new(main, read(main).expect("the firmware is embedded"));
    asm6502::assemble_with(&source, 0, &read).unwrap_or_else(|mistakes| panic!("{mistakes}"))
}
