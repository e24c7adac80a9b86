//! The built-in commands: the stack, errors, time and Input.

use super::containers::tuple;
use super::format::leading_number;
use super::jumps::Caught;
use super::memory::{VALUE_BYTES, size};
use super::printing::shown;
use super::value::Value;
use super::{CYCLES_PER_MILLISECOND, Flow, M2000, Outcome};
use crate::machines::Key;

use crate::toolchain::m2000::code::{Ending, ItemType};
use crate::toolchain::m2000::library::{Command, Function};

const MAX_STACK_ITEMS: usize = 1_000_000;
const MAX_TYPED_KEYS: usize = 100_000;
const MAX_INPUT_BYTES: usize = 4096;
/// The longest message that Error gives.
const MAX_MESSAGE_CHARACTERS: usize = 500;

impl M2000 {
    pub(super) fn command(&mut self, command: Command, count: usize) -> Outcome<Flow> {
        if command == Command::Wait {
            return self.wait();
        }
        let arguments = self.pop_many(count);
        let count_or =
            |index: usize, default| arguments.get(index).map_or(Ok(default), Value::count);
        match command {
            Command::Push | Command::Data => {
                let arguments = self.spread(arguments)?;
                self.make_room(arguments.len())?;
                for value in arguments {
                    let value = self.unshared(value)?;
                    if command == Command::Push {
                        self.stack.push_front(value)
                    } else {
                        self.stack.push_back(value)
                    }
                }
            }
            Command::Over => {
                let (index, copies) = (self.stack_index(count_or(0, 1)?)?, count_or(1, 1)?);
                self.make_room(copies)?;
                (0..copies).for_each(|_| self.stack.push_front(self.stack[index].clone()));
            }
            Command::Drop => match count_or(0, 1)? {
                0 => {}
                items => _ = self.stack.drain(..=self.stack_index(items)?),
            },
            Command::Shift | Command::ShiftBack => {
                // A negative number of items are moved and reversed.
                let items = arguments.get(1).map_or(Ok(1), Value::integer)?;
                let (index, moved) = (
                    self.stack_index(count_or(0, self.stack.len())?)?,
                    items.unsigned_abs() as usize,
                );
                // The help has the items start at the position, and a published sort has them end there.
                if command == Command::ShiftBack && index > 0 && moved > 1 {
                    return Err(
                        "not supported: `shiftback` of several items to another place".into()
                    );
                }
                let end = self.stack_index(index.saturating_add(moved))? + 1;
                self.charge(VALUE_BYTES * (end - 1));
                let mut top: Vec<Value> = self.stack.drain(..end).collect();
                let first = if command == Command::Shift { index } else { 0 };
                if items < 0 {
                    top[first..first + moved].reverse();
                }
                top.rotate_left(if command == Command::Shift { index } else { moved });
                top.into_iter().rev().for_each(|item| self.stack.push_front(item));
            }
            Command::Clipboard => self.clipboard = arguments[0].clone().fitted(ItemType::Text)?,
            Command::Keyboard => self.type_ahead(&arguments)?,
            Command::ShowStack => {
                if !self.stack.iter().all(|item| item.is_number() || item.text().is_ok()) {
                    return Err(
                        "not supported: `stack` to show anything but numbers and strings".into()
                    );
                }
                let quoted = |item: &Value| {
                    item.text().map_or(item.clone(), |text| format!("\"{text}\"").as_str().into())
                };
                let items = self.stack.iter().map(quoted).collect();
                let line = self.of_sequences(Function::Joined, &[tuple(items)?])?;
                self.console_command(Command::Join, line.as_slice())?;
                self.console_command(Command::NewLine, &[])?;
                let work = self.console.take_work();
                self.spend(work);
            }
            Command::StockIn | Command::StockKeep | Command::StockSweep => {
                self.stock(command, &arguments[0], &arguments[1..])?;
            }
            Command::Column if let [Value::Spread(list)] = &arguments[..] => {
                self.operands.push(Value::Array(list.clone()));
                return self.command(command, count);
            }
            Command::BasicFor => self.has_basic_for = arguments[0].number()? != 0.0,
            Command::Flush => self.stack.clear(),
            Command::Escape => self.asserts = arguments[0].number()? != 0.0,
            Command::Profiler if self.frame.profiler_start.is_none() => {
                self.profiler_start = self.cycles
            }
            Command::Profiler | Command::OwnProfiler => {
                self.frame.profiler_start = Some(self.cycles)
            }
            Command::SetCell => self.fill_cells(&arguments[0], &arguments[1], &arguments[2..])?,
            Command::Error if count == 0 => return Err("the program raised an error".into()),
            Command::Error if arguments[0].number() == Ok(0.0) => {
                return Err("not supported: `error 0`, which closes the interpreter".into());
            }
            Command::Error | Command::Fail => {
                return Err(shown(&arguments[0])?.chars().take(MAX_MESSAGE_CHARACTERS).collect());
            }
            Command::FlushError => self.caught = Caught::default(),
            Command::Append
            | Command::Replace
            | Command::Delete
            | Command::Clear
            | Command::DropLast
            | Command::Sort => {
                if let [Value::Reference(to), entry @ ..] = &arguments[..] {
                    self.change(command, to.0, entry)?;
                }
            }
            Command::Column if matches!(arguments[..], [Value::Object(_)]) => {
                let items = tuple(self.items_of(&arguments[0])?)?;
                self.operands.push(items);
                return self.command(command, count);
            }
            Command::GetStyle => {
                let console = &self.console;
                let (style, tab) = (console.style.number().into(), console.tab.into());
                self.operands.extend([Value::Number(console.pen.number()), style, tab]);
            }
            _ => {
                self.charge(arguments.iter().map(size).sum());
                self.console_command(command, &arguments)?;
                let work = self.console.take_work();
                self.spend(work);
            }
        }
        Ok(Flow::Go)
    }

    /// Keyboard types strings, and the characters whose codes it is given.
    fn type_ahead(&mut self, arguments: &[Value]) -> Outcome {
        for argument in arguments {
            let code = || argument.count().ok().and_then(|code| char::from_u32(code as u32));
            let text = code().map_or_else(|| shown(argument), |code| Ok(code.into()))?;
            if self.keyboard.typed.len() + text.len() > MAX_TYPED_KEYS {
                return Err(format!("at most {MAX_TYPED_KEYS} keys can wait"));
            }
            self.charge(text.len());
            self.keyboard.typed.extend(text.replace('\r', "\n").chars().map(Key::from));
        }
        Ok(())
    }

    fn wait(&mut self) -> Outcome<Flow> {
        let wakes_at = match self.wakes_at {
            Some(cycle) => cycle,
            None => {
                let cycles = self.pop().number()? * CYCLES_PER_MILLISECOND;
                self.cycles.saturating_add(cycles as u64)
            }
        };
        self.wakes_at = (self.cycles < wakes_at).then_some(wakes_at);
        Ok(self.wakes_at.map_or(Flow::Go, Flow::Sleep))
    }

    /// Takes one key of a line. A number's field refuses what is no part of a number.
    pub(super) fn input(&mut self, is_text: bool, ending: Ending) -> Flow {
        let Some(key) = self.keyboard.take() else { return Flow::Sleep(u64::MAX) };
        let line = &mut self.keyboard.line;
        let fits =
            |key: char| if is_text { !key.is_control() } else { "0123456789+-.eE".contains(key) };
        match key {
            _ if key == Key::Enter || key == Key::Char(',') && ending == Ending::Comma => {
                let line = std::mem::take(line);
                match ending {
                    Ending::Line => self.console.new_line(),
                    Ending::Comma => self.console.write_cells(","),
                    Ending::Nothing => {}
                }
                let number = Value::Number(leading_number(&line));
                self.push_new(if is_text { line.as_str().into() } else { number });
                return Flow::Go;
            }
            Key::Backspace if line.pop().is_some() => self.console.rub_out(),
            Key::Char(key) if line.len() < MAX_INPUT_BYTES && fits(key) => {
                line.push(key);
                self.console.write_cells(&key.to_string());
            }
            _ => {}
        }
        Flow::Sleep(self.cycles)
    }

    /// Pays for more items on the stack, if they fit.
    pub(super) fn make_room(&mut self, items: usize) -> Outcome {
        if self.stack.len().saturating_add(items) > MAX_STACK_ITEMS {
            return Err(format!("a stack holds at most {MAX_STACK_ITEMS} items"));
        }
        self.charge(VALUE_BYTES * items);
        Ok(())
    }

    pub(super) fn take(&mut self) -> Outcome<Value> {
        self.stack.pop_front().ok_or_else(|| "the stack is empty".into())
    }

    /// The index of the item at a position in the stack, whose top is 1.
    pub(super) fn stack_index(&self, position: usize) -> Outcome<usize> {
        let index = position.checked_sub(1).filter(|&index| index < self.stack.len());
        index.ok_or_else(|| format!("the stack has no item {position}"))
    }
}
