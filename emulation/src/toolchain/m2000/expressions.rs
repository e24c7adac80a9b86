//! Expressions, by precedence climbing.

use super::code::{Fragment, Op, Operator};
use super::compiler::{Compiler, Parse};
use super::greek;
use super::lexer::Kind;
use super::library::Function;
use super::number::Type;

pub(super) const COMPARISON: u8 = 2;
const POWER: u8 = 6;

/// An operator and how tightly it binds.
pub(super) fn operator(spelling: &str) -> Option<(Operator, u8)> {
    Some(match spelling {
        "or" => (Operator::Or, 1),
        "xor" => (Operator::Xor, 1),
        "and" => (Operator::And, 1),
        "=" => (Operator::Equal, COMPARISON),
        "==" => (Operator::NearlyEqual, COMPARISON),
        "<>" => (Operator::Unequal, COMPARISON),
        "<" => (Operator::Less, COMPARISON),
        "<=" => (Operator::AtMost, COMPARISON),
        ">" => (Operator::Greater, COMPARISON),
        ">=" => (Operator::AtLeast, COMPARISON),
        "<=>" => (Operator::Order, COMPARISON),
        "is" => (Operator::Is, COMPARISON),
        "~" => (Operator::Like, COMPARISON),
        "div#" => (Operator::EuclidQuotient, 4),
        "mod#" => (Operator::EuclidRemainder, 4),
        "+" => (Operator::Add, 3),
        "-" => (Operator::Subtract, 3),
        "*" => (Operator::Multiply, 5),
        "/" => (Operator::Divide, 5),
        "div" => (Operator::Quotient, 4),
        "mod" => (Operator::Remainder, 4),
        "^" | "**" => (Operator::Power, POWER),
        _ => return None,
    })
}

impl Compiler {
    pub fn expression(&mut self) -> Parse {
        self.binding_at_least(0)
    }

    /// The values in brackets, of which the opening one has been taken.
    pub fn arguments(&mut self) -> Parse<usize> {
        let count = if self.peek() == ")" { 0 } else { self.list(Self::call_argument)? };
        self.expect(")")?;
        Ok(count)
    }

    /// The values up to the end of a statement.
    pub fn bare_arguments(&mut self) -> Parse<usize> {
        if self.at_statement_end() { Ok(0) } else { self.list(Self::argument) }
    }

    /// The same, for a module.
    pub fn call_arguments(&mut self) -> Parse<usize> {
        if self.at_statement_end() { Ok(0) } else { self.list(Self::call_argument) }
    }

    /// A routine is given an array itself, and copies it if its parameter has brackets.
    pub fn call_argument(&mut self) -> Parse {
        if !self.eat("%") {
            self.sharing(Self::argument)?;
            return match self.at_binding() {
                true => self.fail("not supported: an argument that is named with `:=`"),
                false => Ok(()),
            };
        }
        let word = self.word()?;
        self.expect("=")?;
        self.shared_expression()?;
        let name = self.define(&word);
        self.emit(Op::Label(name));
        Ok(())
    }

    pub fn argument(&mut self) -> Parse {
        // The lexer takes `?` for Print.
        if matches!(self.peek(), "," | ")") || self.eat("print") {
            self.emit(Op::BuiltIn(Function::Omitted, 0));
            return Ok(());
        }
        if self.eat("!") {
            self.expression()?;
            self.emit(Op::BuiltIn(Function::Spread, 1));
            return Ok(());
        }
        if !self.eat("&") {
            return self.expression();
        }
        let (token, reference) = (self.at, self.reference()?);
        self.emit_at(token, reference);
        Ok(())
    }

    /// Takes `a` or `a()`.
    pub fn variable_or_array(&mut self) -> Parse<String> {
        let word = self.word()?;
        let is_array = self.at_touching_bracket() && self.eat_pair("(", ")");
        Ok(if is_array { word + "()" } else { word })
    }

    fn binding_at_least(&mut self, least: u8) -> Parse {
        self.nested(|this| this.operand().and_then(|()| this.array_functions()))?;
        while self.peek() == "with" {
            self.share_group();
            self.at += 1;
            self.nested(Self::operand)?;
            self.share_group();
            self.emit(Op::BuiltIn(Function::Merged, 2));
        }
        while let Some((operator, binds)) = operator(self.peek()).filter(|pair| pair.1 >= least) {
            let token = self.at;
            self.at += 1;
            if operator == Operator::Is {
                self.share_group();
                self.share_array();
                let is_negated = self.eat("not");
                self.identity(token)?;
                self.emit_all(is_negated.then_some(Op::Not));
                continue;
            }
            self.binding_at_least(binds + 1)?;
            self.emit_at(token, Op::Binary(operator));
        }
        Ok(())
    }

    /// What follows a minus sign.
    fn negation(&mut self) -> Parse<Op> {
        // Published programs rely on both readings.
        let is_number = matches!(self.token().kind, Kind::Number(_) | Kind::Typed(_));
        if is_number && matches!(self.ahead(1).spelling(), "^" | "**") {
            self.raise("not supported: `-2^n`, which versions read differently; add brackets");
        }
        self.binding_at_least(POWER).map(|()| Op::Negate)
    }

    /// What follows Is: another object, or Type and the name of a class.
    fn identity(&mut self, token: usize) -> Parse {
        if matches!(self.ahead(1).kind, Kind::Word(_)) && self.eat("type") {
            let class = self.word()?;
            self.constant_text(&class);
            self.emit_at(token, Op::BuiltIn(Function::HasType, 2));
            return Ok(());
        }
        self.binding_at_least(COMPARISON + 1)?;
        self.share_group();
        self.share_array();
        self.emit_at(token, Op::Binary(Operator::Is));
        Ok(())
    }

    /// If the value just compiled is a variable, makes it a group itself and not its Value.
    pub fn share_group(&mut self) {
        if let Some(op) = self.code.ops.last_mut()
            && let Op::Load(group) = *op
            && self.code.names[group].built_in.is_none()
        {
            *op = Op::Share(group);
        }
    }

    fn operand(&mut self) -> Parse {
        let (token, kind) = (self.at, self.token().kind.clone());
        self.at += 1;
        let op = match kind {
            Kind::Number(_) if self.at_touching("!") && self.ahead(1).kind == Kind::Newline => {
                return self.fail("not supported: the suffix `!`; a Single's is `~`");
            }
            Kind::Number(number) => Op::Number(number),
            Kind::Typed(number) => Op::Typed(number),
            Kind::Big(digits) => {
                self.constant_text(&digits);
                Op::BuiltIn(Function::Big, 1)
            }
            Kind::Text(text) => {
                // The lines of a string in braces end as they do on Windows.
                self.code.texts.push(text.replace('\n', "\r\n").into());
                Op::Text(self.code.texts.len() - 1)
            }
            Kind::Symbol("+") => return self.binding_at_least(POWER),
            Kind::Symbol("-") => self.negation()?,
            Kind::Symbol("(") => return self.brackets(),
            Kind::Symbol("[]") => Op::BuiltIn(Function::TakeStack, 0),
            Kind::Symbol("&") => self.reference()?,
            // It asks for the language's own value, where a variable has taken its name.
            Kind::Symbol("@")
                if let Some(function) = Function::named(self.peek()).filter(|_| {
                    self.ahead(1).spelling() != "("
                        && matches!(self.token().kind, Kind::Word(_))
                        && self.peek() != "key$"
                }) =>
            {
                self.at += 1;
                Op::BuiltIn(function, 0)
            }
            Kind::Symbol("@")
                if !self.has_static_function(self.peek())
                    && let Some(function) = Function::named(&format!("{}()", self.peek())) =>
            {
                self.at += 1;
                self.expect("(")?;
                Op::BuiltIn(function, self.arguments()?)
            }
            Kind::Symbol("@") => {
                let spelling = format!("sub {}", self.word()?);
                self.expect("(")?;
                let name = self.refer(&spelling, token + 1);
                Op::Apply { name, arguments: self.arguments()?, shared: true }
            }
            Kind::Word(word) => match self.in_english(&word) {
                // An array may have the operator's name.
                "not" if self.is_defined("not()") && self.eat_touching_bracket() => {
                    self.application(&word, token)?
                }
                // There are empty pieces after the last.
                "piece$" if self.at_indexed_call() => self.indexed_piece()?,
                "not" => self.binding_at_least(COMPARISON).map(|()| Op::Not)?,
                "if" | "if$" => return self.choice(),
                "lambda" | "lambda$" if self.is_recursion() => {
                    self.expect("(")?;
                    Op::Recurse(self.arguments()?)
                }
                "lambda" | "lambda$" => return self.lambda(word.ends_with('$')),
                "each" if self.eat_touching_bracket() => self.each()?,
                "pointer" if self.eat_touching_bracket() => {
                    if self.peek() == ")" {
                        self.emit_all([Op::Number(0.0), Op::BuiltIn(Function::Pointer, 1)])
                    } else {
                        self.pointer()?
                    }
                    return self.expect(")");
                }
                "group" | "group$" if self.eat_touching_bracket() => {
                    self.pointer_that(false)?;
                    self.expect(")")?;
                    Op::BuiltIn(Function::Eval, 1)
                }
                "module" if self.eat_touching_bracket() => {
                    let spelling = format!("module {}", self.word()?);
                    self.expect(")")?;
                    Op::Exists(self.define(&spelling))
                }
                _ if self.superclasses.contains(&word) => Op::Share(self.refer(&word, token)),
                "valid" if self.eat_touching_bracket() => return self.validity(),
                "lazy$" if self.eat_touching_bracket() => self.lazy()?,
                "weak$" if self.eat_touching_bracket() => {
                    self.reference().and_then(|reference| self.expect(")").map(|()| reference))?
                }
                "function" | "function$" if self.eat_touching_bracket() => {
                    let Some(count) = self.arguments()?.checked_sub(1) else {
                        return self.fail_at(token, "`function()` needs a name or a body");
                    };
                    Op::Run(Fragment::Function, count)
                }
                "param" | "param$"
                    if !self.is_defined(&format!("{word}()"))
                        && !self.is_defined(&word)
                        && self.eat_touching_bracket() =>
                {
                    self.expression()?;
                    self.expect(")")?;
                    Op::Run(Fragment::List, 0)
                }
                "random" if self.at_touching_bracket() && self.eat_pair("(", "!") => {
                    Op::BuiltIn(Function::Reseed, self.arguments()?)
                }
                "stack"
                    if matches!(self.ahead(1).kind, Kind::Word(_))
                        && (self.eat("up") || self.eat("down")) =>
                {
                    let is_down = self.previous() == "down";
                    self.expression()?;
                    self.expect(",")?;
                    self.expression()?;
                    self.emit_all(is_down.then_some(Op::Negate));
                    Op::BuiltIn(Function::TakeItems, 2)
                }
                "list" if self.eat_binding() => self.new_inventory(Function::Inventory)?,
                "queue" if self.eat_binding() => self.new_inventory(Function::Queue)?,
                "stack" if self.eat_binding() => {
                    Op::BuiltIn(Function::Stack, self.list(Self::argument)?)
                }
                _ if self.is_position(&word) && self.eat("^") => {
                    let name = self.refer(&word, token);
                    self.emit_at(token, Op::Load(name));
                    Op::BuiltIn(Function::Position, 1)
                }
                _ => {
                    self.at = token;
                    let word = self.path()?;
                    match self.eat_touching_bracket() {
                        true => self.application(&word, token)?,
                        false if self.at_cell() => self
                            .cell(&word, token, false)
                            .map(|_| Op::BuiltIn(Function::Cell, 2))?,
                        false => Op::Load(self.refer(&word, token)),
                    }
                }
            },
            _ => {
                self.at = token;
                return self.expected("a value");
            }
        };
        self.emit_at(token, op);
        Ok(())
    }

    /// After `lambda`, brackets with no arrow behind them are a call and not parameters.
    fn is_recursion(&self) -> bool {
        let end = self.past_brackets();
        let is_broken =
            self.ahead(end).kind == Kind::Newline && self.ahead(end + 2).spelling() == "{";
        self.peek() == "(" && self.ahead(end + usize::from(is_broken)).spelling() != "->"
    }

    /// A bracketed value, or a tuple: `(,)`, `(1,)`, `(1, 2)`.
    fn brackets(&mut self) -> Parse {
        let mut count = 0;
        while !(self.eat_pair(",", ")") || count == 0 && self.eat(")")) {
            if count > 0 && !self.eat(",") {
                self.expect(")")?;
                if count == 1 && !matches!(self.code.ops.last(), Some(Op::Run(Fragment::List, _))) {
                    return Ok(());
                }
                break;
            }
            self.expression()?;
            if count > 0 || self.peek() == "," {
                self.inner_array();
            }
            count += 1;
        }
        self.emit(Op::Tuple(count));
        Ok(())
    }

    /// `If(condition -> this, that)` works out only the value that it picks. With more than two
    /// values, the condition is a place in the list, from 1.
    fn choice(&mut self) -> Parse {
        let values = self.values_of_choice();
        self.expect("(")?;
        self.expression()?;
        self.expect("->")?;
        if values > 2 {
            return self.numbered_choice();
        }
        if self.eat(",") {
            return self.fallback();
        }
        let otherwise = self.emit(Op::JumpUnless(0));
        self.expression()?;
        self.expect(",")?;
        let done = self.emit(Op::Jump(0));
        self.land([otherwise]);
        self.expression()?;
        self.land([done]);
        self.expect(")")
    }

    /// `If(this ->, that)` is `this`, unless that is zero.
    fn fallback(&mut self) -> Parse {
        self.emit_all([Op::Duplicate(1), Op::BuiltIn(Function::IsNonZero, 1), Op::Not]);
        let done = self.emit(Op::JumpUnless(0));
        self.emit(Op::Discard);
        self.expression()?;
        self.land([done]);
        self.expect(")")
    }

    /// Counts the parts of the brackets that open here.
    fn values_of_choice(&self) -> usize {
        let (mut at, end, mut values) = (self.at + 1, self.at + self.past_brackets(), 1);
        while at < end {
            // A lambda's captures have commas too.
            match self.tokens[at].spelling() {
                "lambda" | "lambda$" if self.tokens[at + 1].spelling() != "(" => return 2,
                spelling => values += usize::from(spelling == ","),
            }
            at = self.bracket_ends.get(&at).copied().unwrap_or(at + 1);
        }
        values
    }

    fn numbered_choice(&mut self) -> Parse {
        let (place, mut ends) = (self.temporaries(1), Vec::new());
        self.emit_all([Op::Convert(Type::Long), Op::Set(place)]);
        self.list(|this| {
            let number = Op::Number(ends.len() as f64 + 1.0);
            this.emit_all([Op::Get(place), number, Op::Binary(Operator::Equal)]);
            let skip = this.emit(Op::JumpUnless(0));
            this.expression()?;
            ends.push(this.emit(Op::Jump(0)));
            this.land([skip]);
            Ok(())
        })?;
        self.raise("not supported: `if()` with a number that is not in its list");
        self.land(ends);
        self.expect(")")
    }

    /// Whether a `^` after this name would ask for its position, and not be a power.
    fn is_position(&self, word: &str) -> bool {
        let next = self.ahead(1);
        self.iterators.contains(word)
            || matches!(next.kind, Kind::Newline | Kind::End)
            || matches!(next.spelling(), ")" | "]" | "," | ";" | ":" | "}" | "=" | "<" | ">" | "<>")
    }

    /// The English for the word just taken, if it is a built-in value's or function's in Greek.
    fn in_english<'a>(&self, word: &'a str) -> &'a str {
        let is_applied = self.at_touching_bracket();
        let is_own =
            is_applied && (self.functions.contains(word) || self.is_defined(&format!("{word}()")));
        if is_own { word } else { greek::value(word, is_applied) }
    }
}
