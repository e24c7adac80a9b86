//! What is always on show: the controls, why it stopped, the line being run, and the registers.

use bevy_egui::egui::{Align2, Painter, Pos2, Rect, Ui, pos2, vec2};
use flipside_emulation::inspect::{Debugger, Pause, Processor, Register};
use flipside_shell::prelude::*;
use flipside_shell::ui::panels::color;

use super::paint::{self, BOLD, DIM, GAP, PLAIN, ROW, SKY, take_top};
use super::{BUTTON_HEIGHT, Command, Inspector, SourceOf};

const PADDING: f32 = 12.0;

pub fn status(debugger: &Debugger) -> (String, Color) {
    match debugger.why_paused() {
        None if debugger.is_stepping() => ("Stepping…".to_owned(), theme::GOOD),
        None => ("Running".to_owned(), theme::GOOD),
        Some(Pause::Asked) => ("Paused".to_owned(), theme::AMBER),
        Some(Pause::Breakpoint) => ("Breakpoint".to_owned(), theme::BAD),
        Some(Pause::Watchpoint(name)) => (format!("{name} changed"), theme::BAD),
        Some(Pause::Ended(halt)) => (format!("Ended: {halt}"), theme::FAINT),
        Some(Pause::Earliest) => ("No earlier step is kept".to_owned(), theme::AMBER),
    }
}

/// A number with commas between its thousands.
pub fn grouped(number: impl Into<i128>) -> String {
    let number = number.into();
    let digits = number.unsigned_abs().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{}{}", if number < 0 { "−" } else { "" }, groups.join(","))
}

fn speed(slowdown: u32) -> String {
    match slowdown {
        1 => "1×".to_owned(),
        1_000_000.. => format!("1/{}M", slowdown / 1_000_000),
        1000.. => format!("1/{}k", slowdown / 1000),
        _ => format!("1/{slowdown}"),
    }
}

fn written(Register { name, value, .. }: &Register) -> String {
    let flags = |letters: &str| -> String {
        let bits = letters.chars().zip((0..8).rev());
        bits.map(|(letter, bit)| if value >> bit & 1 == 1 { letter } else { '·' }).collect()
    };
    match *name {
        "p" => flags("NV··DIZC"),
        "af" => format!("{value:04X} {}", flags("SZ5H3PNC")),
        "line" | "stack" | "im" | "iff1" | "iff2" | "Z" | "C" => value.to_string(),
        "a" | "x" | "y" | "s" | "i" | "r" => format!("{value:02X}"),
        "CNT" | "INA" | "DIRA" => format!("{value:08X}"),
        _ => format!("{value:04X}"),
    }
}

impl Inspector {
    pub(super) fn header(
        &mut self,
        ui: &mut Ui,
        room: &mut Rect,
        debugger: &Debugger,
        source_of: SourceOf,
    ) {
        let mut toolbar = take_top(room, BUTTON_HEIGHT);
        let run = if debugger.is_paused() { "Run" } else { "Pause" };
        let keyed = |label, key: usize| format!("{label}\t{}", self.keys[key]);
        let controls = [
            (keyed(run, 0), Command::RunOrPause, 0.2),
            (keyed("Step", 1), Command::Step, 0.19),
            (keyed("Over", 2), Command::Over, 0.2),
            (keyed("Back", 3), Command::Back, 0.23),
            (speed(debugger.slowdown()), Command::Slower, 0.18),
        ];
        for (label, command, share) in controls {
            let rect = toolbar.with_max_x(toolbar.left() + (room.width() + GAP) * share - GAP);
            let is_slow = command == Command::Slower && debugger.slowdown() > 1;
            self.buttons.one(ui, rect, &label, &command, command == Command::RunOrPause || is_slow);
            toolbar.min.x = rect.right() + GAP;
        }
        self.status_row(ui, take_top(room, 24.0), debugger);

        let cores = debugger.cores();
        if cores.len() > 1 {
            let chip = |&(core, processor): &(usize, Processor)| match processor {
                Processor::Spin | Processor::Pasm if cores.len() > 4 => core.to_string(),
                Processor::Spin | Processor::Pasm => format!("Cog {core}: {processor}"),
                _ => processor.to_string(),
            };
            let chips: Vec<_> =
                cores.iter().map(|core| (chip(core), Command::Core(core.0))).collect();
            let chosen = Command::Core(debugger.core());
            self.buttons.row(ui, take_top(room, 24.0), &chips, |does| *does == chosen);
        }

        let painter = ui.painter();
        let (registers, rows) = lay_out(painter, debugger, room.width() - 2.0 * PADDING);
        let well = take_top(room, ROW * (rows + 1.0) + 3.0 * GAP);
        paint::well(painter, well);
        let mut inside = well.shrink2(vec2(PADDING, GAP));
        next_line(painter, take_top(&mut inside, ROW), debugger, source_of);
        for (register, place) in registers {
            let at = place + inside.min.to_vec2();
            let name = format!("{} ", register.name.to_uppercase());
            let name = paint::mono(painter, at, Align2::LEFT_CENTER, &name, DIM);
            let has_changed = register.has_changed && debugger.is_paused();
            let value = written(&register);
            paint::value(painter, name.right_center(), &value, theme::INK, has_changed);
        }
    }

    fn status_row(&mut self, ui: &mut Ui, room: Rect, debugger: &Debugger) {
        let (painter, (status, tint)) = (&ui.painter().clone(), status(debugger));
        let mark = room.with_min_x(room.right() - 58.0);
        self.buttons.one(ui, mark, "Mark", &Command::Mark, false);
        let cycles = format!("{} cycles", grouped(debugger.cycles_since_mark()));
        let end = mark.left_center() - vec2(10.0, 0.0);
        let cycles = paint::mono(painter, end, Align2::RIGHT_CENTER, &cycles, SKY);
        painter.circle_filled(room.left_center() + vec2(8.0, 0.0), 5.0, color(tint));
        let room = room.with_min_x(room.left() + 20.0).with_max_x(cycles.left() - GAP);
        BOLD.put(painter, room, Align2::LEFT_CENTER, &status, tint);
    }
}

/// The source line being run or, outside the program, the instruction.
fn next_line(painter: &Painter, room: Rect, debugger: &Debugger, source_of: SourceOf) {
    let line = debugger.line();
    let text = line.as_ref().and_then(|line| {
        let text = source_of(&line.file)?;
        let words = text.lines().nth(line.line.checked_sub(1)?)?.split_whitespace();
        Some(words.take(40).collect::<Vec<_>>().join(" "))
    });
    let text = text.or_else(|| Some(debugger.disassemble(debugger.pc(), 0, 1).pop()?.text));
    let place = line.map_or("no source".to_owned(), |line| format!("line {}", line.line));
    let place = PLAIN.put(painter, room, Align2::RIGHT_CENTER, &place, DIM);
    let clipped = painter.with_clip_rect(room.with_max_x(place.left() - PADDING));
    let text = text.unwrap_or_else(|| "stopped".to_owned());
    paint::mono(&clipped, room.left_center(), Align2::LEFT_CENTER, &text, theme::AMBER);
    painter.hline(room.x_range(), room.bottom() + GAP / 2.0, (1.0, color(theme::PANEL_TOP)));
}

/// Each register's place, on columns so that rows line up, and how many rows they take.
fn lay_out(painter: &Painter, debugger: &Debugger, width: f32) -> (Vec<(Register, Pos2)>, f32) {
    let column = paint::column(painter);
    let stop = if debugger.processor() == Some(Processor::Z80) { 9 } else { 1 };
    let (mut at, mut row) = (0, 0.0);
    let place = |register: Register| {
        let len = register.name.len() + 1 + written(&register).chars().count();
        if (at + len) as f32 * column > width {
            (at, row) = (0, row + 1.0);
        }
        let place = pos2(at as f32 * column, ROW * (row + 0.5));
        at = (at + len + if stop == 1 { 2 } else { 1 }).next_multiple_of(stop);
        (register, place)
    };
    (debugger.registers().into_iter().map(place).collect(), row + 1.0)
}
