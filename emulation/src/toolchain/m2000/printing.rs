//! Print and Pen, which compile to several commands each.

use super::code::{Op, Target, Temporary};
use super::compiler::{Compiler, Parse};
use super::library::{CONSOLE_CHANNEL, Command};

impl Compiler {
    pub fn print(&mut self) -> Parse {
        if self.eat("#") {
            return self.print_to_channel();
        }
        let over = self.eat("over");
        let under = !over && !self.is_defined("under") && self.eat("under");
        self.emit_all(under.then_some(Op::Command(Command::Underline, 0)));
        let passing = over || under || self.eat("part");
        let mut saved = passing.then(|| self.save_style());
        if over {
            self.emit(Op::Command(Command::ClearRow, 0));
        }
        // Print with nothing but `$()` or `@()` only sets things up.
        let mut ends_line = self.at_statement_end();
        let mut joined = false;
        while !self.at_statement_end() {
            let token = self.at;
            let setting = [("$", Command::Style), ("@", Command::At), ("~", Command::Pen)]
                .into_iter()
                .find(|(sign, _)| self.eat_pair(sign, "("));
            if let Some((_, command)) = setting {
                if command == Command::Pen && saved.is_none() {
                    saved = Some(self.save_style());
                }
                let count = self.arguments()?;
                if command == Command::Pen && count > 1 {
                    return self
                        .fail_at(token, "not supported: `~()` with a background or an outline");
                }
                self.checked_command(command, count, token)?;
            } else if self.peek() == "," {
                let command =
                    if self.previous() == "," { Command::NewLine } else { Command::Column };
                self.emit(Op::Command(command, 0));
            } else if self.peek() != ";" {
                self.expression()?;
                let joins = joined || self.peek() == ";";
                let command = if joins { Command::Join } else { Command::Column };
                self.emit_at(token, Op::Command(command, 1));
                // A joined item has filled no column, so its comma has to find the next.
                self.emit_all(
                    (joins && self.peek() == ",").then_some(Op::Command(Command::TabStop, 0)),
                );
                ends_line = true;
            }
            joined = self.eat(";");
            if !joined && !self.eat(",") {
                break;
            }
            ends_line = false;
        }
        if let Some(saved) = saved {
            self.restore_style(saved, passing);
        }
        if ends_line && !passing {
            self.emit(Op::Command(Command::NewLine, 0));
        }
        Ok(())
    }

    /// Compiles `Print #`, which prints as to a file, and so with no columns.
    fn print_to_channel(&mut self) -> Parse {
        self.expression()?;
        self.emit(Op::Command(Command::Channel, 1));
        while (self.eat(",") || self.eat(";")) && !self.at_statement_end() {
            self.expression()?;
            self.emit(Op::Command(Command::Join, 1));
        }
        if !matches!(self.previous(), "," | ";") {
            self.emit(Op::Command(Command::NewLine, 0));
        }
        Ok(())
    }

    /// `Pen colour`, or `Pen colour { ... }` for the length of a block.
    pub fn pen(&mut self) -> Parse {
        self.expression()?;
        let saved = (self.peek() == "{").then(|| self.save_style());
        self.emit(Op::Command(Command::Pen, 1));
        if let Some(saved) = saved {
            self.bare_block()?;
            self.restore_style(saved, false);
        }
        Ok(())
    }

    /// Keeps the pen, the style and the column width in three temporaries.
    fn save_style(&mut self) -> Temporary {
        let first = self.temporaries(3);
        self.emit(Op::Command(Command::GetStyle, 0));
        for temporary in (first..first + 3).rev() {
            self.emit(Op::Set(temporary));
        }
        first
    }

    fn restore_style(&mut self, first: Temporary, columns_too: bool) {
        self.emit(Op::Get(first));
        self.emit(Op::Command(Command::Pen, 1));
        if columns_too {
            self.emit(Op::Get(first + 1));
            self.emit(Op::Get(first + 2));
            self.emit(Op::Command(Command::RestoreStyle, 2));
        }
    }

    /// `Open "" For Output As #f` makes `f` the number of the console.
    pub fn open(&mut self) -> Parse {
        let token = self.at - 1;
        self.expression()?;
        self.expect("for")?;
        self.eat("wide");
        if !self.eat("output") {
            return self.fail_at(token, "not supported: `open`, which needs files");
        }
        self.eat("exclusive");
        self.expect("as")?;
        self.eat("#");
        let location = self.location()?;
        self.emit_at(token, Op::Command(Command::Open, 1));
        self.emit(Op::Number(CONSOLE_CHANNEL as f64));
        self.store(location, Target::Nearest, token);
        Ok(())
    }

    /// Only the console can be open, and it stays so.
    pub fn close(&mut self) -> Parse {
        if self.at_statement_end() {
            return Ok(());
        }
        let each = |this: &mut Self| {
            this.eat("#");
            this.expression().map(|()| _ = this.emit(Op::Discard))
        };
        self.list(each).map(drop)
    }

    /// List and Modules usually come last, so all before them is left to run.
    pub fn listing(&mut self, word: &str) {
        self.raise(&format!(
            "not supported: `{word}`, which shows the real interpreter's own tables"
        ));
        while !self.at_statement_end() {
            self.at += 1;
        }
    }
}
