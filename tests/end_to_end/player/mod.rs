//! What the tests have a player do, and how they read the result.

mod home;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;

pub use home::{Player, Running};
use serde_json::Value;

/// With this seed the first game's secret is 2, if the remake draws it.
pub const SEEDED: &str = "guess --seed 3";

impl Player {
    /// One who has played Guess and Craps, by the data folder in `tests/data`.
    pub fn returning(data: &str) -> Self {
        let saves = Self::new().inheriting(data, "saves/guess.json saves/craps.json");
        saves.inheriting(data, "profiles/guess.json profiles/craps.json profiles/player.json")
    }

    /// Takes files or whole folders from the data in `tests/data`, or with "", all of it.
    pub fn inheriting(self, data: &str, names: &str) -> Self {
        let kept = root().join("tests/data").join(data);
        for path in names.split(' ').map(|name| kept.join(name)) {
            for file in if path.is_file() { vec![path] } else { files(&path) } {
                let name = file.strip_prefix(&kept).unwrap().display();
                self.write(&format!("data/{name}"), fs::read(&file).unwrap());
            }
        }
        self
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// A file in the data folder, or null if there is none.
    pub fn stored(&self, file: &str) -> Value {
        let bytes = fs::read(self.path(&format!("data/{file}")));
        bytes.map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap())
    }

    /// Standard output if it succeeds, standard error if it fails.
    pub fn run(&self, arguments: &str) -> Result<String, String> {
        outcome(self.command(arguments).output().unwrap())
    }

    /// Runs a script whose commands are split by semicolons, and gives the states that it prints.
    /// In each, the two faces must agree.
    pub fn play(&self, arguments: &str, script: &str) -> Vec<Value> {
        let printed = outcome(self.scripted(arguments, script).output().unwrap());
        let states = states(&printed.unwrap_or_else(|errors| panic!("{errors}")));
        states.iter().for_each(|state| assert_eq!(state["remake"], state["machine"], "{state}"));
        states
    }

    /// The state at the end of a script.
    pub fn finish(&self, arguments: &str, script: &str) -> Value {
        self.play(arguments, &format!("{script}; state")).pop().unwrap()
    }
}

/// The repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Every file in a folder or under it, in order.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let within = |path: PathBuf| if path.is_dir() { files(&path) } else { vec![path] };
    let mut found: Vec<_> = paths.flat_map(within).collect();
    found.sort();
    found
}

/// Script commands from signs: `^ v < >` for the D-pad, `A B X Y` for the face buttons, `F` to flip,
/// `S` for Start, `R` for the right bumper and `?` for a state.
pub fn pad(signs: &str) -> String {
    let command = |sign| match sign {
        '^' => "pad DPadUp; ",
        'v' => "pad DPadDown; ",
        '<' => "pad DPadLeft; ",
        '>' => "pad DPadRight; ",
        'A' => "pad South; ",
        'B' => "pad East; ",
        'X' => "pad West; ",
        'Y' => "pad North; ",
        'F' => "pad Select; ",
        'S' => "pad Start; ",
        'R' => "pad RightTrigger; ",
        'H' => "pad RightTrigger2; ",
        '?' => "state; wait 2; ",
        _ => "",
    };
    signs.chars().map(command).collect()
}

pub fn outcome(output: Output) -> Result<String, String> {
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!errors.contains("panicked"), "{errors}");
    if output.status.success() { Ok(out) } else { Err(errors) }
}

pub fn states(printed: &str) -> Vec<Value> {
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A field of each state, or "-" where there is none.
pub fn each<'a>(states: &'a [Value], field: &str) -> Vec<&'a str> {
    states.iter().map(|state| state[field].as_str().unwrap_or("-")).collect()
}

pub fn briefs(states: &[Value]) -> Vec<String> {
    states.iter().map(brief).collect()
}

/// A state in a few words, such as "play remake house playing 3".
pub fn brief(state: &Value) -> String {
    let position = &state["remake"];
    let of_session = ["screen", "face", "edition"].map(|field| &state[field]);
    let fields = of_session.into_iter().chain([&position["phase"], &position["tries_left"]]);
    let words = fields.filter(|it| !it.is_null()).map(|it| it.to_string().replace('"', ""));
    words.collect::<Vec<_>>().join(" ")
}

pub fn shows(state: &Value, words: &str) -> bool {
    state["text"].as_array().unwrap().iter().any(|row| row.as_str().unwrap().contains(words))
}
