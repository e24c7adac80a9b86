//! Statements, and the blocks that indentation makes of them.

use super::Parsed;
use super::code::{Code, Label};
use super::lexer::Token;
use super::method::Method;
use super::opcodes::{self, CASE_DONE, JUMP, JUMP_IF_FALSE, JUMP_IF_TRUE, modify};
use super::variable::Access;
use super::variable::Context::Statement;

/// A `CASE` keeps its end's address and its value on the stack.
const CASE_STACK_BYTES: u32 = 8;

/// Where `NEXT` and `QUIT` go.
#[derive(Clone, Copy)]
pub struct Loop {
    next: Label,
    quit: Label,
    /// Whether it keeps a count on the stack.
    counted: bool,
    /// The `CASE`s open inside it.
    cases: u32,
}

impl Method<'_> {
    /// Compiles the statements that stand to the right of `column`.
    pub fn block(&mut self, column: usize) -> Parsed {
        self.cursor.descend()?;
        while self.cursor.peek().column > column {
            let (start, first, loops) = (self.cursor, self.cursor.peek(), self.loops.len());
            self.code.line(first.line);
            let outcome = match first.text {
                "if" | "ifnot" => self.conditional(first),
                "case" => self.case(first),
                "repeat" => self.repeat(first),
                _ => self.simple_statement(first).and_then(|()| self.cursor.end_line()),
            };
            if let Err(mistake) = outcome {
                self.cursor = start.recover(mistake)?;
                self.check_remains(first)?;
                self.loops.truncate(loops);
            }
        }
        self.cursor.ascend();
        Ok(())
    }

    /// Looks for further mistakes in the blocks of a statement that has had one.
    fn check_remains(&mut self, opener: Token) -> Parsed {
        match opener.text {
            "if" | "ifnot" => {
                self.block(opener.column)?;
                while self.sequel(opener, &["elseif", "elseifnot", "else"]).is_some() {
                    self.cursor.skip_line();
                    self.block(opener.column)?;
                }
            }
            "repeat" => {
                let label = self.label();
                self.body(opener, Loop { next: label, quit: label, counted: false, cases: 0 })?;
                if self.sequel(opener, &["while", "until"]).is_some() {
                    self.cursor.skip_line();
                }
            }
            "case" => {
                while self.cursor.peek().column > opener.column {
                    let arm = self.cursor.peek();
                    self.cursor.skip_line();
                    self.block(arm.column)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn simple_statement(&mut self, first: Token) -> Parsed {
        match first.text {
            "next" | "quit" => self.leave(first),
            "return" => self.exit(opcodes::RETURN),
            "abort" => self.exit(opcodes::ABORT),
            "else" | "elseif" | "elseifnot" => first.mistake("no IF above starts in this column"),
            "while" | "until" => first.mistake("no plain REPEAT above starts in this column"),
            _ if self.try_action(Statement)? => Ok(()),
            _ => self.unexpected("a statement"),
        }
    }

    fn exit(&mut self, opcode: u8) -> Parsed {
        self.cursor.take();
        let has_value = !self.cursor.at_line_end();
        if has_value {
            self.expression()?;
        }
        self.code.bytes(&[opcode + u8::from(has_value)]);
        Ok(())
    }

    fn leave(&mut self, word: Token) -> Parsed {
        self.cursor.take();
        let Some(&Loop { next, quit, counted, cases }) = self.loops.last() else {
            return word.mistake(format!("{} must be inside a REPEAT", word.text.to_uppercase()));
        };
        if cases > 0 {
            self.code.push_constant(cases * CASE_STACK_BYTES);
            self.code.bytes(&[opcodes::POP]);
        }
        match word.text {
            "next" => self.code.jump(JUMP, next),
            // The count is never zero here, so this always jumps, and pops it on the way.
            _ if counted => self.code.jump(JUMP_IF_TRUE, quit),
            _ => self.code.jump(JUMP, quit),
        }
        Ok(())
    }

    /// Takes the next word if it is one of `words` and stands in the same column as `opener`.
    fn sequel(&mut self, opener: Token, words: &[&'static str]) -> Option<&'static str> {
        let token = self.cursor.peek();
        let word =
            words.iter().find(|&&word| word == token.text && token.column == opener.column)?;
        self.code.line(self.cursor.take().line);
        Some(word)
    }

    /// Compiles the rest of a line as a condition, and a jump for when it is `sense`.
    fn branch(&mut self, sense: bool, target: Label) -> Parsed {
        self.expression()?;
        self.code.jump(if sense { JUMP_IF_TRUE } else { JUMP_IF_FALSE }, target);
        self.cursor.end_line()
    }

    fn conditional(&mut self, opener: Token) -> Parsed {
        let end = self.label();
        let mut word = self.cursor.take().text;
        while word != "else" {
            let otherwise = self.label();
            self.branch(word.ends_with("not"), otherwise)?;
            self.block(opener.column)?;
            let sequel = self.sequel(opener, &["elseif", "elseifnot", "else"]);
            if sequel.is_some() {
                self.code.jump(JUMP, end);
            }
            self.code.place(otherwise);
            match sequel {
                Some(sequel) => word = sequel,
                None => break,
            }
        }
        if word == "else" {
            self.cursor.end_line()?;
            self.block(opener.column)?;
        }
        self.code.place(end);
        Ok(())
    }

    /// All the tests come first, then the arm for `OTHER`, then the rest.
    fn case(&mut self, opener: Token) -> Parsed {
        self.cursor.take();
        let end = self.label();
        self.code.push_offset(end);
        self.expression()?;
        self.cursor.end_line()?;

        let (mut arms, mut other, mut matches) = (Code::default(), None, 0);
        while self.cursor.peek().column > opener.column {
            let first = self.cursor.peek();
            if other.is_some() {
                return first.mistake("nothing can follow OTHER in its CASE");
            }
            if self.cursor.eat("other") {
                other = Some(self.arm(first)?);
                continue;
            }
            let arm = self.label();
            self.code.line(first.line);
            loop {
                let opcode = self.value_or_range(opcodes::CASE_VALUE, opcodes::CASE_RANGE)?;
                self.code.jump(opcode, arm);
                if !self.cursor.eat(",") {
                    break;
                }
            }
            arms.place(arm);
            arms.append(self.arm(first)?);
            matches += 1;
        }
        if matches == 0 {
            return opener.mistake("this CASE has no value to match, indented below it");
        }
        match other {
            Some(arm) => self.code.append(arm),
            None => self.code.bytes(&[CASE_DONE]),
        }
        self.code.append(arms);
        self.code.place(end);
        Ok(())
    }

    /// The statements after the colon of the line that starts with `first`.
    fn arm(&mut self, first: Token) -> Parsed<Code> {
        self.cursor.expect(":")?;
        self.cursor.eat_line_end();
        if let Some(around) = self.loops.last_mut() {
            around.cases += 1;
        }
        let mut arm = self.aside(|method| method.block(first.column))?;
        if let Some(around) = self.loops.last_mut() {
            around.cases -= 1;
        }
        arm.line(first.line);
        arm.bytes(&[CASE_DONE]);
        Ok(arm)
    }

    fn repeat(&mut self, opener: Token) -> Parsed {
        self.cursor.take();
        let top = self.label();
        let exits = Loop { next: self.label(), quit: self.label(), counted: false, cases: 0 };
        if self.cursor.eat_line_end() {
            self.repeat_plain(opener, top, exits)?;
        } else if self.cursor.sees("while") || self.cursor.sees("until") {
            let until = self.cursor.take().text == "until";
            self.code.place(exits.next);
            self.branch(until, exits.quit)?;
            self.body(opener, exits)?;
            self.code.jump(JUMP, exits.next);
        } else if self.cursor.line_has("from") {
            self.repeat_from(opener, top, exits)?;
        } else {
            self.expression()?;
            self.cursor.end_line()?;
            self.code.jump(opcodes::TJZ, exits.quit);
            self.code.place(top);
            self.body(opener, Loop { counted: true, ..exits })?;
            self.code.place(exits.next);
            self.code.jump(opcodes::DJNZ, top);
        }
        self.code.place(exits.quit);
        Ok(())
    }

    /// A loop that is endless, unless a `WHILE` or an `UNTIL` follows it.
    fn repeat_plain(&mut self, opener: Token, top: Label, exits: Loop) -> Parsed {
        let body = self.aside(|method| method.body(opener, exits))?;
        let after = self.cursor.peek();
        let tested = matches!(after.text, "while" | "until") && after.column == opener.column;
        self.code.place(top);
        if tested {
            self.code.append(body);
            self.code.place(exits.next);
            self.code.line(self.cursor.take().line);
            return self.branch(after.text == "while", top);
        }
        self.code.place(exits.next);
        self.code.append(body);
        self.code.jump(JUMP, top);
        Ok(())
    }

    /// The variable's index, the limits and the step are all worked out anew on every pass.
    fn repeat_from(&mut self, opener: Token, top: Label, exits: Loop) -> Parsed {
        // The variable and the first limit are needed twice, and labels cannot be copied.
        let start = self.cursor;
        let variable = self.variable()?;
        self.cursor.expect("from")?;
        self.expression()?;
        variable.access(&mut self.code, Access::Write);

        self.cursor = start;
        let variable = self.variable()?;
        let limits = self.aside(|method| {
            method.cursor.expect("from")?;
            method.expression()?;
            method.cursor.expect("to")?;
            method.expression()
        })?;
        let stepped = self.cursor.eat("step");
        let step = if stepped { self.aside(Self::expression)? } else { Code::default() };
        self.cursor.end_line()?;

        self.code.place(top);
        self.body(opener, exits)?;
        self.code.place(exits.next);
        self.code.append(step);
        self.code.append(limits);
        variable.access(&mut self.code, Access::Modify);
        self.code.jump(if stepped { modify::LOOP_BY_STEP } else { modify::LOOP }, top);
        Ok(())
    }

    /// A loop's statements. What comes after them belongs to the `REPEAT` line again.
    fn body(&mut self, opener: Token, exits: Loop) -> Parsed {
        self.loops.push(exits);
        self.block(opener.column)?;
        self.loops.pop();
        self.code.line(opener.line);
        Ok(())
    }
}
