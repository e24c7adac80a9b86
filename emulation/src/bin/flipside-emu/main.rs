//! `flipside-emu`: builds and runs programs for Flipside's machines, without a window.

mod build;
mod files;
mod load;
mod media;
mod run;

use std::process::ExitCode;

use clap::Parser;

/// Whatever stopped a command, already worded for the user.
type Failure = Box<dyn std::error::Error>;

/// Builds and runs programs for Flipside's machines.
#[derive(Parser)]
#[command(name = "flipside-emu", version)]
enum Command {
    /// Assemble or compile a program and write it out
    Build(build::Build),
    /// Run a program and print its screen
    Run(run::Run),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Build(build) => build.execute(),
        Command::Run(run) => run.execute(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("error: {failure}");
            ExitCode::FAILURE
        }
    }
}
