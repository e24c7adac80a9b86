//! The script language. `docs/machines/command-line.md` describes it.

use std::path::PathBuf;
use std::str::FromStr;

use bevy::prelude::*;
use bevy::reflect::enums::{DynamicEnum, DynamicVariant, VariantInfo};
use bevy::reflect::{TypeInfo, Typed};
use flipside_shell::states::Screen;

use super::LineError;
use super::keys::Stroke;
use super::places::Place;

/// How long a key, a button or the stick is held unless a script says, and how long it then rests.
pub(super) const TAP_FRAMES: u32 = 2;

/// One thing for the runner to do. A script's command becomes a few of them.
#[derive(Debug, PartialEq)]
pub(super) enum Op {
    Wait(u32),
    Key(Stroke, bool),
    Pad(GamepadButton, bool),
    Stick(Vec2),
    /// Connects the pad as one from this USB vendor.
    Plug(u16),
    Unplug,
    Focus(bool),
    PointAt(Vec2),
    MouseButton(bool),
    Drop(PathBuf),
    /// Puts a file's text on the clipboard.
    Copy(PathBuf),
    Poke {
        name: String,
        value: i64,
    },
    Settle,
    Shot(PathBuf),
    PrintState,
    Measure,
    Go(Place),
    Soak,
    Ask,
}

pub(super) fn parse_line(line: &str) -> Result<Vec<Op>, LineError> {
    let line = line.trim_start();
    let (command, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    let words: Vec<&str> = rest.split_whitespace().collect();
    let frames = |word: Option<&&str>| {
        word.map_or(Ok(TAP_FRAMES), |word| number(word, "a number of frames"))
    };
    let hold = |down: Op, length: Option<&&str>, up: Op| {
        Ok(vec![down, Op::Wait(frames(length)?), up, Op::Wait(TAP_FRAMES)])
    };
    match (command, &words[..]) {
        _ if command.is_empty() || command.starts_with('#') => Ok(Vec::new()),
        ("wait", [frames]) => Ok(vec![Op::Wait(number(frames, "a number of frames")?)]),
        ("key", [name] | [name, _]) => {
            let key = |name| variant(name, "a key, such as Tab, Enter, Digit7 or ArrowUp");
            let chord: Vec<_> = name.split('+').map(key).collect::<Result<_, _>>()?;
            let all = |down| chord.iter().map(move |&code| Op::Key(Stroke::of_key(code), down));
            let held = [Op::Wait(frames(words.get(1))?)];
            Ok(all(true)
                .chain(held)
                .chain(all(false).rev())
                .chain([Op::Wait(TAP_FRAMES)])
                .collect())
        }
        ("pad", [name] | [name, _]) => {
            let button = variant(name, "a gamepad button, such as South, Select or DPadUp")?;
            hold(Op::Pad(button, true), words.get(1), Op::Pad(button, false))
        }
        ("type", _) if !rest.is_empty() => {
            let mut ops = Vec::new();
            for stroke in rest.replace("\\n", "\n").chars().map(Stroke::of_character) {
                ops.push(Op::Settle);
                ops.extend(hold(Op::Key(stroke, true), None, Op::Key(stroke, false))?);
            }
            Ok(ops)
        }
        ("stick", [x, y] | [x, y, _]) => {
            let tilt = point(x, y, -1.0..=1.0, "a tilt from -1 to 1")?;
            hold(Op::Stick(tilt), words.get(2), Op::Stick(Vec2::ZERO))
        }
        ("click", [x, y]) => {
            let mut ops = vec![Op::PointAt(point(x, y, 0.0..=f32::MAX, "a pixel")?), Op::Wait(1)];
            ops.extend(hold(Op::MouseButton(true), None, Op::MouseButton(false))?);
            Ok(ops)
        }
        ("drop", [_, ..]) => {
            Ok(vec![Op::Drop(rest.trim().into()), Op::Wait(TAP_FRAMES), Op::Settle])
        }
        ("plug", [vendor]) => {
            let vendor = u16::from_str_radix(vendor, 16)
                .map_err(|_| LineError::wrong_word(vendor, "a USB vendor in hex, such as 054c"))?;
            Ok(vec![Op::Plug(vendor), Op::Wait(TAP_FRAMES)])
        }
        ("unplug", []) => Ok(vec![Op::Unplug, Op::Wait(TAP_FRAMES)]),
        ("blur", []) => {
            Ok(vec![Op::Focus(true), Op::Focus(false), Op::Wait(TAP_FRAMES), Op::Focus(true)])
        }
        ("paste", [_, ..]) => {
            let chord = parse_line("key ControlLeft+KeyV")?;
            Ok([Op::Copy(rest.trim().into())].into_iter().chain(chord).collect())
        }
        ("shot", [_, ..]) => Ok(vec![Op::Shot(rest.trim().into())]),
        ("go", [name]) => {
            // As a player would: a game's menu closes before the game, and one game before the next.
            let places = [Place::Beneath, Place::Screen(Screen::Home), Place::named(name)?];
            Ok(places.into_iter().flat_map(|place| [Op::Go(place), Op::Wait(TAP_FRAMES)]).collect())
        }
        ("poke", [name @ .., value]) if !name.is_empty() => {
            let wrong = || LineError::wrong_word(value, "a whole number, such as 42, -7 or $2A");
            Ok(vec![
                Op::Settle,
                Op::Poke { name: name.join(" "), value: whole_number(value).ok_or_else(wrong)? },
                Op::Settle,
                Op::Wait(1),
            ])
        }
        ("ask", []) => Ok(vec![Op::Ask]),
        ("soak", []) => Ok(vec![Op::Soak]),
        ("measure", []) => Ok(vec![Op::Measure]),
        ("settle", []) => Ok(vec![Op::Settle]),
        ("state", []) => Ok(vec![Op::Settle, Op::PrintState]),
        _ => Err(usage(command)),
    }
}

fn usage(command: &str) -> LineError {
    const FORMS: &[&str] = &[
        "wait N",
        "key NAME [N]",
        "pad NAME [N]",
        "type TEXT",
        "stick X Y [N]",
        "click X Y",
        "drop FILE",
        "paste FILE",
        "plug VENDOR",
        "unplug",
        "blur",
        "poke NAME VALUE",
        "settle",
        "shot FILE",
        "state",
        "measure",
        "go PLACE",
        "ask",
        "soak",
    ];
    match FORMS.iter().find(|form| form.split(' ').next() == Some(command)) {
        Some(form) => LineError::WrongForm(form),
        None => LineError::UnknownCommand { command: command.to_owned(), forms: FORMS },
    }
}

fn number<T: FromStr>(word: &str, what: &'static str) -> Result<T, LineError> {
    word.parse().map_err(|_| LineError::wrong_word(word, what))
}

/// In decimal, or in hex after `$` or `0x`.
fn whole_number(word: &str) -> Option<i64> {
    match word.strip_prefix('$').or(word.strip_prefix("0x")) {
        Some(hex) => i64::from_str_radix(hex, 16).ok(),
        None => word.parse().ok(),
    }
}

fn point(
    x: &str,
    y: &str,
    range: std::ops::RangeInclusive<f32>,
    what: &'static str,
) -> Result<Vec2, LineError> {
    let axis = |word| match number(word, what)? {
        value if range.contains(&value) => Ok(value),
        _ => Err(LineError::wrong_word(word, what)),
    };
    Ok(Vec2::new(axis(x)?, axis(y)?))
}

/// One of Bevy's own names for a key or a button.
pub(super) fn variant<T: FromReflect + Typed>(
    name: &str,
    what: &'static str,
) -> Result<T, LineError> {
    // `from_reflect` panics at a name that the enum lacks.
    let known = matches!(
        T::type_info(),
        TypeInfo::Enum(info) if matches!(info.variant(name), Some(VariantInfo::Unit(_)))
    );
    let value = known.then(|| T::from_reflect(&DynamicEnum::new(name, DynamicVariant::Unit)));
    value.flatten().ok_or_else(|| LineError::wrong_word(name, what))
}
