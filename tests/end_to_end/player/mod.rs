//! What the tests have a player do, and how they read the result.

mod home;

use std::fs;
use std::path::Path;
use std::process::Output;

pub use home::Player;
use serde_json::Value;

/// With this seed the first game's secret is 2, if the remake draws it.
pub const SEEDED: &str = "guess --seed 3";

impl Player {
    /// One who has the data folder in `tests/data`.
    pub fn returning(data: &str) -> Self {
        let player = Self::new();
        for file in [
            "saves/guess.json",
            "profiles/guess.json",
            "saves/craps.json",
            "profiles/craps.json",
            "profiles/player.json",
        ] {
            let kept =
                Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(data).join(file);
            player.write(&format!("data/{file}"), fs::read(kept).unwrap());
        }
        player
    }

    /// Takes one whole folder from the data in `tests/data`, or with "", all of it.
    pub fn inherit(&self, data: &str, folder: &str) {
        let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(data).join(folder);
        for entry in fs::read_dir(kept).unwrap().map(Result::unwrap) {
            let name = Path::new(folder).join(entry.file_name()).display().to_string();
            if entry.path().is_dir() {
                self.inherit(data, &name);
            } else {
                self.write(&format!("data/{name}"), fs::read(entry.path()).unwrap());
            }
        }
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
        let printed = printed.unwrap_or_else(|errors| panic!("{errors}"));
        let states: Vec<Value> =
            printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        states.iter().for_each(|state| assert_eq!(state["remake"], state["machine"], "{state}"));
        states
    }

    /// The state at the end of a script.
    pub fn finish(&self, arguments: &str, script: &str) -> Value {
        self.play(arguments, &format!("{script}; state")).pop().unwrap()
    }
}

/// Script commands from signs: `^ v < >` for the D-pad, `A B X Y` for the face buttons, `F` to flip,
/// `S` for Start and `?` for a state.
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

/// A state in a few words, such as "play remake house playing 3".
pub fn brief(state: &Value) -> String {
    let position = &state["remake"];
    let fields = [
        &state["screen"],
        &state["face"],
        &state["edition"],
        &position["phase"],
        &position["tries_left"],
    ];
    let words = fields
        .into_iter()
        .filter(|field| !field.is_null())
        .map(|field| field.to_string().replace('"', ""));
    words.collect::<Vec<_>>().join(" ")
}

pub fn shows(state: &Value, words: &str) -> bool {
    state["text"].as_array().unwrap().iter().any(|row| row.as_str().unwrap().contains(words))
}
