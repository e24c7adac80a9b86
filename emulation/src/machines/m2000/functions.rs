//! The built-in functions of the machine's state, and the way to all the others.

use std::mem;

use super::arithmetic::{UNSURE_BITS, convert, negate};
use super::containers::as_text_if;
use super::format::{leading_digits, leading_number};
use super::heap::Object;
use super::maths::{arithmetic, keeping_type};
use super::memory::size;
use super::printing::TALL;
use super::value::Value;
use super::{
    CYCLES_PER_MILLISECOND, M2000, Outcome, bits, codings, dates, encodings, enumerations,
    keyboard, strings,
};
use crate::toolchain::m2000::code::{Access, Role};
use crate::toolchain::m2000::kind_letter;
use crate::toolchain::m2000::library::Function;
use crate::toolchain::m2000::{HANDLERS, leading_literal, number};

impl M2000 {
    pub(super) fn call_built_in(&mut self, function: Function, count: usize) -> Outcome {
        let arguments = self.pop_many(count);
        let mut arguments = self.spread(arguments)?;
        function.check(arguments.len())?;
        // Only these need an array itself.
        if !matches!(
            function,
            Function::Each
                | Function::AsKind
                | Function::Copy
                | Function::Stack
                | Function::RowToFill
                | Function::Inner
        ) {
            for argument in arguments.iter_mut().filter(|it| matches!(it, Value::Object(_))) {
                *argument = self.heap.unboxed(argument).clone();
            }
        }
        let is_text = |value: &&Value| matches!(value, Value::Text(_) | Value::Bytes(_));
        self.charge(arguments.iter().filter(is_text).map(size).sum());
        self.wordings.check_arguments(function, &arguments)?;
        let result = self.evaluate(function, &arguments)?;
        self.push_new(result);
        Ok(())
    }

    fn evaluate(&mut self, function: Function, arguments: &[Value]) -> Outcome<Value> {
        use Function::*;
        if let Some(value) = encodings::evaluate(function, arguments)? {
            return Ok(value);
        }
        if let Some(value) = self.of_big(function, arguments)? {
            return Ok(value);
        }
        if let Some(value) = self.of_buffers(function, arguments)? {
            return Ok(value);
        }
        if let Some(value) = self.of_containers(function, arguments)? {
            return Ok(value);
        }
        if let Some(value) = self.of_sequences(function, arguments)? {
            return Ok(value);
        }
        if let Some(value) = self.of_classes(function, arguments)? {
            return Ok(value);
        }
        if function == TypeName && matches!(arguments[0], Value::Array(_)) {
            self.charge(self.script.code.texts.len());
        }
        let top = self.stack.front();
        Ok(match function {
            Random => {
                let last = arguments[arguments.len() - 1].number()?;
                let first = if arguments.len() == 2 { arguments[0].number()? } else { 0.0 };
                Value::finite(self.generator.between(first.min(last), first.max(last)))?
            }
            Rnd => Value::Number(self.generator.fraction()),
            Number => self.take()?.numeric()?.into(),
            Infinity => Value::Number(f64::INFINITY),

            Unset => Value::Unset,
            BlankLike => Value::blank(!arguments[0].is_number()),
            Owned => {
                self.await_removal(&arguments[0]);
                arguments[0].clone()
            }
            Inner => {
                self.note_inner(&arguments[0]);
                arguments[0].clone()
            }
            Asserts => self.asserts.into(),
            Width | Height | Pos | Row if self.console.is_tall => return Err(TALL.into()),
            Cell => self.cell(&arguments[0], &arguments[1])?,
            Within | RowToFill => {
                self.within(&arguments[0], &arguments[1], function == RowToFill)?
            }
            IsBase => (self.frame.role == Some(Role::Base)).into(),
            Columns => Value::finite(self.console.tab as f64 * arguments[0].number()?)?,
            Omitted => Value::Omitted,
            Clipboard => self.clipboard.clone(),
            Copy => self.unshared(arguments[0].clone())?,
            Pointer => self.pointer_to(&arguments[0])?,
            ReturnedPointer => {
                if let Value::Pointer(group) = arguments[0] {
                    self.repointed.insert(group);
                }
                self.pointer_to(&arguments[0])?
            }
            IsNonZero => match arguments[0].text() {
                Ok(text) => (!text.is_empty()).into(),
                Err(_) => (arguments[0].number() != Ok(0.0)).into(),
            },
            IsIterator => matches!(self.heap.get(&arguments[0]), Some(Object::Iterator(_))).into(),
            Pointee => match &arguments[0] {
                &Value::Pointer(group) => Value::Object(group),
                Value::Reference(to) if let &Value::Pointer(group) = self.at(to.0) => {
                    Value::Object(group)
                }
                other => other.clone(),
            },
            Conforms => self.conforms(&arguments[0], &arguments[1])?.into(),
            MemberAt => self.member_at(&arguments[0], arguments[1].count()?)?,
            Stocked => self.stocked(&arguments[0], arguments[1].count()?)?,
            Enumeration => enumerations::Enumeration::members(arguments)?,
            Reseed => {
                self.generator.divert(arguments.first().map(Value::integer).transpose()?)?;
                Value::Number(0.0)
            }
            Finish => {
                if let Some(Object::Group(members)) = self.heap.get_mut(&arguments[0]) {
                    members.retain(|member| member.access != Some(Access::Class));
                }
                arguments[0].clone()
            }
            Top => self.take()?,
            ItemNumber => match self.evaluate(Item, arguments)? {
                Value::Text(text) if leading_digits(&text).parse::<f64>().is_ok() => {
                    Value::Number(leading_number(&text))
                }
                Value::Text(_) => {
                    return Err("not supported: `#val()` of a string that is no number".into());
                }
                item => item,
            },
            ItemText => as_text_if(true, self.evaluate(Item, arguments)?),
            StackType => match self.evaluate(StackItem, arguments)? {
                item if item.is_number() => "Number".into(),
                item => self.type_of(&item).0.as_str().into(),
            },
            TypeName
                if matches!(&arguments[0], Value::Array(array) if array.is_tuple && !array.grows)
                    && !self.expects_one_array_type() =>
            {
                "tuple".into()
            }
            TypeName if arguments[0].numeric().is_ok_and(|it| it.kind() == number::Type::Bits) => {
                return Err(UNSURE_BITS.into());
            }
            TypeName => self.type_of(&arguments[0]).0.as_str().into(),
            Envelope => {
                self.charge(self.stack.len());
                self.stack
                    .iter()
                    .map(|item| self.type_of(item).1)
                    .collect::<String>()
                    .as_str()
                    .into()
            }
            Match => {
                let (wanted, mut items) = (arguments[0].text()?.to_uppercase(), self.stack.iter());
                wanted
                    .chars()
                    .all(|letter| {
                        items.next().is_some_and(|it| self.type_of(it).1 == kind_letter(letter))
                    })
                    .into()
            }
            Val if let [Value::Text(text)] = arguments
                && let Some(literal) = signed_literal(text) =>
            {
                literal?
            }
            AsKind => match self.type_of(&arguments[0]) {
                (_, letter) if arguments[1].text()?.contains(letter) => arguments[0].clone(),
                (name, _) => return Err(format!("the parameter's type is not {name}")),
            },
            Val if arguments.len() > 1 => self.value_of(arguments)?,
            Val if arguments[0].is_number() => Value::Number(arguments[0].number()?),
            Letter => self.take()?.text()?.into(),
            Empty => top.is_none().into(),
            IsNum => top.is_some_and(Value::is_number).into(),
            IsLet => matches!(top, Some(Value::Text(_) | Value::Bytes(_) | Value::Weak(_))).into(),
            StackSize => self.stack.len().into(),
            StackItem => {
                let position = arguments.first().map_or(Ok(1), Value::count)?;
                self.stack[self.stack_index(position)?].clone()
            }
            Keypress => self.keyboard.is_down(arguments[0].integer()?, self.cycles).into(),
            Inkey => self.keyboard.take().map(keyboard::spelling).unwrap_or_default()[..].into(),
            Timecount => {
                let start = self.frame.profiler_start.unwrap_or(self.profiler_start);
                Value::Number((self.cycles - start) as f64 / CYCLES_PER_MILLISECOND)
            }
            Width => self.console.columns.into(),
            Mode => self.console.points.into(),
            Height => self.console.rows.len().into(),
            Pos => self.console.column.into(),
            Row => self.console.row.into(),
            Tab => self.console.tab.into(),
            Pen => Value::Number(self.console.pen.number()),
            Len => arguments[0].text()?.chars().count().into(),
            ErrorNumber => Value::Number(mem::take(&mut self.caught.number)),
            IsDeepError => self.caught.is_deep.into(),
            ErrorText => {
                let message = mem::take(&mut self.caught.message);
                if mem::take(&mut self.caught.is_in_our_words) {
                    self.wordings.note(&message)?;
                }
                message.as_str().into()
            }
            _ if let Some(typed) = keeping_type(function, arguments)? => typed,
            _ if let Some(value) = bits::evaluate(function, arguments)? => value,
            _ if let Some(value) = codings::evaluate(function, arguments)? => value,
            _ if let Some(value) = dates::evaluate(function, arguments)? => value,
            _ if let Some(number) = arithmetic(function, arguments)? => Value::finite(number)?,
            _ => strings::evaluate(function, arguments)?,
        })
    }

    /// Whether the program's strings show that it is from before version 13, which calls some
    /// arrays "tuple" where all were "mArray".
    fn expects_one_array_type(&self) -> bool {
        let has = |name: &str| self.script.code.texts.iter().any(|text| **text == *name);
        has("mArray") && !has("tuple")
    }

    /// The name that `Type$` gives, and the letter that Match takes.
    fn type_of(&self, value: &Value) -> (String, char) {
        let (name, letter) = match (self.heap.get(value), value) {
            (_, Value::Big(_)) => ("BigInteger", 'N'),
            (_, Value::Unset) => ("Empty", 'N'),
            (_, Value::Enumerated(of, _)) => return (of.name.to_string(), 'N'),
            _ if let Ok(number) = value.numeric() => return (number.kind().name(), 'N'),
            (Some(Object::Iterator(cursor)), _) => return self.type_of(&cursor.over),
            _ if matches!(self.heap.unboxed(value), Value::Array(array) if array.grows) => {
                ("RefArray", 'A')
            }
            (Some(Object::Array(_)), _) | (_, Value::Array(_)) => ("mArray", 'A'),
            (Some(Object::Inventory(_)), _) => ("Inventory", 'I'),
            (Some(Object::Stack(_) | Object::Lent), _) => ("mStiva", 'C'),
            (Some(Object::Buffer(_)), _) => ("Buffer", 'B'),
            (Some(Object::Structure(_)), _) => ("Structure", 'I'),
            _ if self.method(&self.script.code, value, HANDLERS).is_some() => ("mEvent", 'E'),
            (Some(Object::Group(_)), _) | (_, Value::Pointer(_)) => ("Group", 'G'),
            (_, Value::Routine(..)) => ("lambda", 'F'),
            (_, Value::Omitted) => ("Empty", '?'),
            // The real interpreter's references are strings.
            _ => ("String", 'S'),
        };
        (name.to_owned(), letter)
    }

    /// `Val(text, point, &end)`, where the point is a character, a locale, or "int" for none.
    fn value_of(&mut self, arguments: &[Value]) -> Outcome<Value> {
        let text = match &arguments[1] {
            Value::Text(point) if point.chars().count() == 1 => {
                let text = arguments[0].text()?;
                if &**point == "." {
                    text.to_owned()
                } else {
                    text.replace('.', "?").replace(&**point, ".")
                }
            }
            Value::Text(point) if !point.is_empty() => {
                arguments[0].text()?.replace(['.', 'e', 'E'], "?")
            }
            Value::Text(_) | Value::Number(0.0 | 1033.0) => arguments[0].text()?.to_owned(),
            _ => return Err("not supported: `val()` with another locale than 1033".into()),
        };
        let digits = leading_digits(&text);
        if digits.parse().is_ok_and(f64::is_infinite) {
            return Err("overflow: the number is too large for the type Double".into());
        }
        match arguments.get(2) {
            Some(Value::Reference(end)) => {
                let after = text.len() - text.trim_start().len() + digits.len() + 1;
                let found = if digits.parse::<f64>().is_ok() { after as f64 } else { -1.0 };
                self.put(
                    end.0,
                    convert(number::Number::Double(found), self.at(end.0).numeric()?.kind())?,
                )?;
            }
            Some(other) => return Err(other.is_not("a variable")),
            None => {}
        }
        Ok(Value::Number(leading_number(digits)))
    }
}

/// The number that a string starts with, if it is written with a prefix or a suffix.
fn signed_literal(text: &str) -> Option<Outcome<Value>> {
    let text = text.trim_start();
    let number = leading_literal(text.strip_prefix('-').unwrap_or(text))?;
    Some(if text.starts_with('-') { negate(number) } else { Ok(number.into()) })
}
