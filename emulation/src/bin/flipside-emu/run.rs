//! `flipside-emu run`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use flipside_emulation::machines::lab6502::Pace;
use flipside_emulation::machines::{Halt, Key, Machine, Picture, Stop};
use flipside_emulation::reader::MachineKind;
use serde_json::json;

use crate::Failure;
use crate::files::{print, read, write};
use crate::load::Input;
use crate::media::{encode_png, encode_wav};

/// Sound is kept in memory until the end, at 10 MB a minute.
const MAX_WAV_SECONDS: f64 = 600.0;

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    input: Input,
    /// Decides chance: the lab machine's and M2000's random numbers, and where CNT starts
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Keys to type, each when the program is ready for one; \n is Enter, \b Backspace, and \u \d \l \r the arrows
    #[arg(long = "type", value_name = "TEXT", default_value = "", allow_hyphen_values = true)]
    text: String,
    /// Stop after this much emulated time, if the program has not ended
    #[arg(long, value_name = "S", default_value = "10", value_parser = parse_seconds)]
    seconds: f64,
    /// Slow the lab machine to the web emulator's N instructions a frame; its default there is 97
    #[arg(long, value_name = "N", value_parser = parse_pace)]
    pace: Option<Pace>,
    /// Print these bytes in hex, in place of the screen
    #[arg(long, value_name = "0xADDR:LEN", value_parser = parse_dump)]
    dump: Option<RangeInclusive<u16>>,
    /// Print registers, cycles, why it stopped and the screen, as one line of JSON
    #[arg(long)]
    json: bool,
    /// Save the machine's displays, side by side, as a picture
    #[arg(long, value_name = "OUT")]
    png: Option<PathBuf>,
    /// Save the machine's sound
    #[arg(long, value_name = "OUT")]
    wav: Option<PathBuf>,
    /// An Atari 400/800, Propeller or Spectrum ROM to use in place of ours
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
}

impl Run {
    pub fn execute(self) -> Result<(), Failure> {
        if self.wav.is_some() && self.seconds > MAX_WAV_SECONDS {
            return Err(format!("--wav records at most {MAX_WAV_SECONDS} seconds").into());
        }
        self.wav.iter().chain(&self.png).try_for_each(|path| self.input.check_output(path))?;
        let mut machine = self.boot()?;
        for key in unescape(&self.text) {
            machine.type_key(key).map_err(|cause| match key {
                Key::Char(character) => format!("cannot type {character:?}: {cause}"),
                _ => format!("cannot type {key:?}: {cause}"),
            })?;
        }
        let hz = self.pace.and_then(Pace::hz).unwrap_or(machine.clock_hz());
        let stop = machine.run_for(self.seconds * (f64::from(hz) / f64::from(machine.clock_hz())));
        if let Some(path) = &self.wav {
            write(path, &encode_wav(&machine.take_sound())?)?;
        }
        if let Some(path) = &self.png {
            write(path, &encode_png(&Picture::side_by_side(&machine.pictures(), 1))?)?;
        }
        print(&self.report(&*machine, stop))?;
        match (machine.failure(), stop) {
            (Some(failure), _) => Err(format!("{failure}\n{}", failure.excerpt()).into()),
            (None, Stop::Halted(halt @ Halt::Needs { what, .. })) => {
                let can_be_given = self.rom.is_none() && what.contains("ROM");
                let advice = if can_be_given { "; --rom FILE supplies a ROM" } else { "" };
                Err(format!("{}: the program {halt}{advice}", self.input.file.display()).into())
            }
            (None, Stop::Halted(halt @ Halt::UnknownOpcode(_))) => {
                eprintln!("note: {}: the program stopped at an {halt}", self.input.file.display());
                Ok(())
            }
            (None, _) => {
                if let Some(Halt::Needs { what, at }) = machine.gone_without() {
                    let file = self.input.file.display();
                    eprintln!(
                        "note: {file}: at ${at:04X} the program tried {what}, and ran on without"
                    );
                }
                Ok(())
            }
        }
    }

    fn boot(&self) -> Result<Box<dyn Machine>, Failure> {
        let rom = self.rom.as_deref().map(read).transpose()?;
        let likely = if rom.is_some() { MachineKind::Atari800 } else { MachineKind::Lab6502 };
        let built = self.input.load(likely)?;
        if self.wav.is_some() && !built.machine().info().has_sound {
            return Err(format!("{} has no sound", built.machine()).into());
        }
        if self.pace.is_some() && built.machine().info().has_true_clock {
            return Err(
                format!("--pace is for lab6502; {} has its own clock", built.machine()).into()
            );
        }
        let machine = built.switch_on(rom.as_deref(), self.seed, self.wav.is_some());
        machine.map_err(|cause| match &self.rom {
            Some(rom) => {
                format!("{} with {}: {cause}", self.input.file.display(), rom.display()).into()
            }
            None => self.input.describe_failure(cause),
        })
    }

    fn report(&self, machine: &dyn Machine, stop: Stop) -> String {
        let hex = |address| format!("{:02x}", machine.peek(address));
        let dump: Option<String> = self.dump.clone().map(|range| range.map(hex).collect());
        let lines = if self.json {
            let registers = machine.registers().into_iter();
            let mut report = json!({
                "registers": registers.collect::<serde_json::Value>(),
                "cycles": machine.cycles(),
                "stop": match stop {
                    Stop::Halted(halt) => halt.to_string(),
                    Stop::Deadline | Stop::Watched(_) => "time".to_owned(),
                },
                "text": machine.text(),
            });
            if let Some(dump) = dump {
                report["dump"] = dump.into();
            }
            vec![report.to_string()]
        } else {
            dump.map(|dump| vec![dump]).or_else(|| machine.text()).unwrap_or_default()
        };
        lines.into_iter().map(|line| line + "\n").collect()
    }
}

fn unescape(text: &str) -> impl Iterator<Item = Key> {
    let mut characters = text.chars().peekable();
    std::iter::from_fn(move || {
        let character = characters.next()?;
        let escape = characters.next_if(|next| character == '\\' && "nbudlr\\".contains(*next));
        Some(match escape {
            Some('n') => Key::Enter,
            Some('b') => Key::Backspace,
            Some('u') => Key::Up,
            Some('d') => Key::Down,
            Some('l') => Key::Left,
            Some('r') => Key::Right,
            _ => character.into(),
        })
    })
}

fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0);
    seconds.ok_or("expected a number of seconds, zero or more")
}

fn parse_pace(text: &str) -> Result<Pace, String> {
    let pace = text.parse().ok().and_then(Pace::new);
    pace.ok_or_else(|| format!("expected a number of instructions, from 1 to {}", Pace::MOST))
}

fn parse_dump(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let number = |text: &str| match ["0x", "0X", "$"].iter().find_map(|hex| text.strip_prefix(hex))
    {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    };
    let numbers = text.split_once(':').and_then(|(start, len)| number(start).zip(number(len)));
    let (start, len) = numbers.ok_or("expected an address and a length, such as 0x0200:32")?;
    let last = start.saturating_add(len.checked_sub(1).ok_or("the length is zero")?);
    let last = u16::try_from(last).or(Err("that runs past the end of memory, 0xFFFF"))?;
    Ok(start as u16..=last)
}
