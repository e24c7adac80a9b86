//! A folder in which to run Flipside, and the timings that it leaves there.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub struct Rig(TempDir);

/// A line of `--timings`.
pub struct Frame {
    pub start_ms: f64,
    pub update_ms: f64,
    pub face: String,
    pub listening: bool,
    pub events: usize,
}

impl Rig {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With this game's original imported, if the test data has it.
    pub fn with_original(game: &str) -> Option<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let file = match game {
            "hilo" => root.join(std::env::var_os("FLIPSIDE_HILO_SPIN")?),
            _ => root
                .join(std::env::var_os("FLIPSIDE_TEST_DATA")?)
                .join(format!("originals/{game}.txt")),
        };
        let rig = Self::new();
        assert!(rig.command("import").arg(file).stdout(Stdio::null()).status().unwrap().success());
        Some(rig)
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, contents: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), contents).unwrap();
    }

    /// Flipside, with the software renderer even where there is a GPU.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_flipside"));
        command.args(arguments.split_whitespace()).args(["--data-dir", "data"]);
        command.current_dir(&self.0).env("XDG_RUNTIME_DIR", self.0.path());
        command.env_remove("WAYLAND_DISPLAY").env("WGPU_ADAPTER_NAME", "llvmpipe");
        command
    }

    /// The same under a script whose commands are split by semicolons.
    pub fn scripted(&self, arguments: &str, script: &str) -> Command {
        self.write("script.txt", &script.replace(';', "\n"));
        self.command(&format!("{arguments} --headless --script script.txt"))
    }

    /// Those written to `frames.csv` so far.
    pub fn frames(&self) -> Vec<Frame> {
        let frame = |line: &str| {
            let [start, update, _, face, listening, events] =
                line.split(',').collect::<Vec<_>>().try_into().ok()?;
            Some(Frame {
                start_ms: start.parse().ok()?,
                update_ms: update.parse().ok()?,
                face: face.to_owned(),
                listening: listening == "true",
                events: events.parse().unwrap_or(0),
            })
        };
        let text = fs::read_to_string(self.path("frames.csv")).unwrap_or_default();
        text.lines().filter_map(frame).collect()
    }
}

/// The least value that this share of them does not exceed.
pub fn percentile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[((values.len() as f64 * share).ceil() as usize).max(1) - 1]
}
