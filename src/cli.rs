//! The command line.

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::games::GAMES;
use bevy::math::UVec2;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use flipside_core::daily::Date;
use flipside_core::flip::challenge::Kind;
use flipside_core::flip::{Edition, Face, SessionOptions};
use flipside_core::import::{import, import_address};
use flipside_core::storage::Store;
use flipside_core::web::Address;
use flipside_emulation::reader::MachineKind;
use flipside_screens::{Rung, Start};
use flipside_shell::games::{GameEntry, Games};
use flipside_shell::viewport::Output;
use flipside_tools::workbench::FoundPrograms;

use crate::app::{self, Launch, RunError};
use crate::lists::{find_challenge, find_heist, list_challenges, list_games, list_heists};
use crate::script::Script;
use crate::timings::Timings;
use crate::{fetching, logging};

/// From a thumbnail to the largest texture that every graphics adapter takes.
const SIDES: std::ops::RangeInclusive<u32> = 180..=8192;

/// Hobby games remade, each one button away from the emulated machine it was written for.
#[derive(Parser)]
#[command(name = "flipside", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: PlayArgs,
    /// Keep saves and originals here, not in the system's folder for them
    #[arg(long, value_name = "DIR", global = true)]
    data_dir: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// List the games, a line of JSON each, with a script that plays a few moves of it
    Games,
    /// Start a heist: a rigged game, to be won by breaking into its machine
    Heist {
        /// [`--list` gives them]
        #[arg(required_unless_present = "list")]
        id: Option<String>,
        /// List the heists, a line of JSON each. An original's is there once the original is
        #[arg(long, conflicts_with = "id")]
        list: bool,
        #[command(flatten)]
        session: SessionArgs,
    },
    /// Start a challenge from the ladder: a short task, for up to three stars
    Challenge {
        /// [`--list` gives them]
        #[arg(required_unless_present = "list")]
        id: Option<String>,
        /// List the challenges, a line of JSON each
        #[arg(long, conflicts_with = "id")]
        list: bool,
        #[command(flatten)]
        session: SessionArgs,
    },
    /// Start a game's long run, or go on with it
    Run {
        #[arg(value_parser = game_parser())]
        game: &'static GameEntry,
        #[command(flatten)]
        session: SessionArgs,
    },
    /// Start the daily, or go on with it
    Daily {
        /// Take this for today's date
        #[arg(long, value_name = "YYYY-MM-DD", value_parser = parse_date)]
        date: Option<Date>,
        #[command(flatten)]
        session: SessionArgs,
    },
    /// Download originals from their authors' sites, or failing that from the Wayback Machine
    Fetch {
        /// [default: all whose address is known]
        #[arg(value_name = "GAME", value_parser = game_parser())]
        games: Vec<&'static GameEntry>,
        /// Ask BASE/GAME and nothing else [default: $FLIPSIDE_ORIGINALS_FROM, if it is set]
        #[arg(long, value_name = "BASE")]
        from: Option<Address>,
    },
    /// Take in originals, from saved articles or source files, and replays; say what each held
    Import {
        /// Files, folders of them, or web addresses
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
    },
    /// Run any program on the workbench, beside its source
    Open {
        /// Source, a saved page (text, HTML, MHTML or Markdown), a machine's own format, or a web address
        file: PathBuf,
        /// The machine that it is for [default: worked out from the file, or asked]
        #[arg(long, value_enum)]
        machine: Option<MachineKind>,
        #[command(flatten)]
        session: SessionArgs,
    },
}

#[derive(Args)]
struct PlayArgs {
    /// Start this game at once, resuming its save if there is one
    #[arg(value_parser = game_parser())]
    game: Option<&'static GameEntry>,
    /// The face to start on
    #[arg(long)]
    face: Option<Face>,
    /// The program for the machine to run [default: the original, once imported]
    #[arg(long)]
    edition: Option<Edition>,
    #[command(flatten)]
    session: SessionArgs,
}

#[derive(Args)]
struct SessionArgs {
    /// Decides chance in a new game, and in those that follow it
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Take input from this script, then save and exit
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Run the script with no window and no sound
    #[arg(long, requires = "script")]
    headless: bool,
    /// The window's size in pixels
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<UVec2>,
    /// Write how long each frame's update takes to this file, as CSV
    #[arg(long, value_name = "FILE")]
    timings: Option<PathBuf>,
}

/// Runs Flipside as the process's arguments say.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    // Started from an icon, it has no terminal to say anything in.
    let is_unheard = cli.is_played_in_a_window() && !io::stderr().is_terminal();
    dispatch(cli).unwrap_or_else(|failure| {
        tracing::error!("{failure}");
        eprintln!("error: {failure}");
        if is_unheard && failure.is::<RunError>() {
            rfd::MessageDialog::new()
                .set_level(rfd::MessageLevel::Error)
                .set_title("Flipside")
                .set_description(format!("Sorry: {failure}"))
                .show();
        }
        ExitCode::FAILURE
    })
}

impl Cli {
    fn is_played_in_a_window(&self) -> bool {
        match &self.command {
            None => self.play.session.script.is_none(),
            Some(
                Command::Open { session, .. }
                | Command::Heist { list: false, session, .. }
                | Command::Challenge { list: false, session, .. }
                | Command::Run { session, .. }
                | Command::Daily { session, .. },
            ) => session.script.is_none(),
            Some(_) => false,
        }
    }
}

fn dispatch(Cli { command, play, data_dir }: Cli) -> Result<ExitCode, Box<dyn Error>> {
    match command {
        Some(Command::Games) => list_games(),
        Some(Command::Heist { id: None, .. }) => list_heists(&open_store(data_dir)?),
        Some(Command::Heist { id: Some(id), session, .. }) => {
            let store = open_store(data_dir)?;
            let job = find_heist(&store, &id)?;
            launch(store, PlayArgs { session, ..play }, Start::Heist(job), None)
        }
        Some(Command::Challenge { id: None, .. }) => list_challenges(&open_store(data_dir)?),
        Some(Command::Challenge { id: Some(id), session, .. }) => {
            let start = Start::Challenge(find_challenge(&id)?);
            launch(open_store(data_dir)?, PlayArgs { session, ..play }, start, None)
        }
        Some(Command::Run { game, session }) => {
            let run = Rung::all_of(game, Kind::Run).next().ok_or("that game has no long run")?;
            launch(open_store(data_dir)?, PlayArgs { session, ..play }, Start::Challenge(run), None)
        }
        Some(Command::Daily { date, session }) => {
            launch(open_store(data_dir)?, PlayArgs { session, ..play }, Start::Daily(date), None)
        }
        Some(Command::Fetch { games, from }) => {
            Ok(fetching::fetch(&open_store(data_dir)?, &fetching::fetcher(from)?, &games))
        }
        Some(Command::Import { paths }) => Ok(import_all(&open_store(data_dir)?, &paths)),
        Some(Command::Open { file, machine, session }) => {
            let store = open_store(data_dir)?;
            let programs = match as_address(&file) {
                Some(address) => FoundPrograms::of_address(address, machine, Games(GAMES)),
                None => FoundPrograms::of_file(&file, machine, Games(GAMES)),
            };
            let programs = programs.map_err(|cause| cause.to_string())?;
            launch(store, PlayArgs { session, ..play }, Start::Workbench, Some(programs))
        }
        None => {
            let start = play.game.map_or(Start::Home, Start::Game);
            launch(open_store(data_dir)?, play, start, None)
        }
    }
}

fn open_store(data_dir: Option<PathBuf>) -> Result<Store, Box<dyn Error>> {
    let usual = || Some(directories::ProjectDirs::from("", "", "Flipside")?.data_dir().to_owned());
    let folder = data_dir.or_else(usual).ok_or("there is no home folder; give --data-dir")?;
    logging::start(&folder);
    Ok(Store::new(folder))
}

fn as_address(argument: &Path) -> Option<&str> {
    argument.to_str().filter(|text| Address::is_meant_by(text))
}

fn import_all(store: &Store, paths: &[PathBuf]) -> ExitCode {
    let (mut code, games) = (ExitCode::SUCCESS, Games(GAMES).definitions());
    let take_in = |path: &PathBuf| match as_address(path) {
        Some(address) => vec![import_address(store, &games, address)],
        None => import(store, &games, path),
    };
    for report in paths.iter().flat_map(take_in) {
        let path = report.path.display();
        match report.result {
            // A closed pipe, as under `| head`, is no reason to stop importing.
            Ok(_) => _ = writeln!(io::stdout(), "{path}: {report}"),
            Err(_) if !report.was_named => _ = writeln!(io::stdout(), "{path}: skipped: {report}"),
            Err(_) => {
                eprintln!("error: {path}: {report}");
                code = ExitCode::FAILURE;
            }
        }
    }
    code
}

fn launch(
    store: Store,
    args: PlayArgs,
    start: Start,
    programs: Option<FoundPrograms>,
) -> Result<ExitCode, Box<dyn Error>> {
    let PlayArgs { game, face, edition, session } = args;
    let SessionArgs { seed, script, headless, size, timings } = session;
    let candidates = game.as_ref().map_or(GAMES, std::slice::from_ref);
    let imported = |game: &&GameEntry| game.rules.has_original(&store);
    if edition == Some(Edition::Original) && !candidates.iter().any(imported) {
        return Err("the original has not been imported; run `flipside fetch` or `flipside import FILE` first".into());
    }
    // A frame that waited for a search would be timed as no frame of play is.
    let repeatable = script.is_some() && timings.is_none();
    let session_options = SessionOptions { face, edition, seed, repeatable };
    let fetcher = Some(fetching::fetcher(None)?);
    let script = script.as_deref().map(Script::read).transpose()?;
    let output = match (headless, script.as_ref().is_some_and(Script::takes_shots)) {
        (false, _) => Output::Window,
        (true, true) => Output::Shots,
        (true, false) => Output::Nothing,
    };
    let timings = timings.as_deref().map(Timings::create).transpose()?;
    let launch = Launch { store, fetcher, start, programs, session_options, script, output, size };
    Ok(app::run(launch, timings)?)
}

fn game_parser() -> impl TypedValueParser<Value = &'static GameEntry> {
    PossibleValuesParser::new(GAMES.iter().map(|game| game.id))
        .try_map(|id| GAMES.iter().copied().find(|game| game.id == id).ok_or("no such game"))
}

fn parse_date(text: &str) -> Result<Date, String> {
    Date::strptime("%Y-%m-%d", text)
        .map_err(|cause| format!("expected a date such as 2027-01-31: {cause}"))
}

fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.parse().ok().filter(|side| SIDES.contains(side));
    let size =
        text.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
    size.map(UVec2::from).ok_or_else(|| {
        format!("expected a size such as 1280x720, each side {} to {}", SIDES.start(), SIDES.end())
    })
}
