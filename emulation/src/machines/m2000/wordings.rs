//! Keeps a program from deciding anything by the words of an error, which are ours and not the real
//! interpreter's. It may still print them, join them to other text, and ask whether there are any.

use super::Outcome;
use super::value::Value;
use crate::toolchain::m2000::code::Operator;
use crate::toolchain::m2000::library::Function;

/// Each string that is compared is searched for each of them.
const MAX_MESSAGES: usize = 64;

/// The messages in our words that `Error$` has given.
#[derive(Clone, Default)]
pub(super) struct Wordings(Vec<String>);

impl Wordings {
    pub fn note(&mut self, message: &str) -> Outcome {
        if !self.0.iter().any(|old| old == message) {
            if self.0.len() == MAX_MESSAGES {
                return Err(format!("`error$` gives at most {MAX_MESSAGES} different messages"));
            }
            self.0.push(message.to_owned());
        }
        Ok(())
    }

    #[inline]
    pub fn check_operands(&self, operator: Operator, left: &Value, right: &Value) -> Outcome {
        let is_blank = |value: &Value| matches!(value, Value::Text(text) if text.is_empty());
        if self.0.is_empty() || operator == Operator::Add || is_blank(left) || is_blank(right) {
            return Ok(());
        }
        self.check(left).and_then(|()| self.check(right))
    }

    pub fn check_arguments(&self, function: Function, arguments: &[Value]) -> Outcome {
        use Function::*;
        // These pass the words on whole.
        if self.0.is_empty()
            || matches!(function, Format | Trim | TrimLeft | TypeName | Copy | Stack)
        {
            return Ok(());
        }
        arguments.iter().try_for_each(|argument| self.check(argument))
    }

    fn check(&self, value: &Value) -> Outcome {
        match value {
            Value::Text(text) if self.0.iter().any(|words| text.contains(words.trim())) => {
                Err("not supported: examining the words of this `error$`, which are not the real interpreter's".into())
            }
            _ => Ok(()),
        }
    }
}
