//! Calls to a `.proc` by name, which pass its parameters in registers or in its own variables.

use std::rc::Rc;

use super::data::width_of;
use super::pass::Pass;
use super::text::{Fields, words};
use super::{Outcome, unsupported};

pub(super) enum Parameter {
    /// A register for each byte, the highest first.
    Registers(String),
    /// The mnemonic that moves it, and where to.
    Variable(&'static str, String),
}

/// Reads `(.byte a,x .word yx) .reg`, or the like with `.var`, for the procedure of this full name.
pub(super) fn parameters(procedure: &str, declaration: &str) -> Outcome<Rc<[Parameter]>> {
    let declaration = declaration.to_ascii_lowercase();
    let (list, kind) = declaration.split_once(')').ok_or("expected `)`")?;
    let (mut width, mut parameters) = (0, Vec::new());
    for word in words(list.trim_start_matches('(')) {
        if let Some(named) = width_of(word) {
            width = named;
            continue;
        }
        parameters.push(match (kind.trim(), width) {
            (".reg", _) if word.len() == width && word.chars().all(|c| "axy".contains(c)) => {
                Parameter::Registers(word.to_owned())
            }
            (".var", 1) => Parameter::Variable("mva", format!(":{procedure}.{word}")),
            (".var", 2) => Parameter::Variable("mwa", format!(":{procedure}.{word}")),
            _ => return unsupported("`.proc` with parameters on a stack, or wider than a word,"),
        });
    }
    Ok(parameters.into())
}

impl Pass<'_, '_> {
    pub fn find_procedure(&self, name: &str) -> Option<Rc<[Parameter]>> {
        self.names.candidates(name).find_map(|key| self.lasting.procedures.get(&key).cloned())
    }

    pub fn call_procedure(
        &mut self,
        name: &str,
        parameters: &[Parameter],
        operand: &str,
    ) -> Outcome {
        let arguments = words(operand);
        if !arguments.is_empty() && arguments.len() != parameters.len() {
            return Err(format!("`{name}` has {} parameters", parameters.len()));
        }
        let mut statements = Vec::new();
        for (parameter, argument) in parameters.iter().zip(arguments) {
            match parameter {
                Parameter::Registers(_) if argument == "@" => {}
                Parameter::Registers(registers) => {
                    for (register, byte) in registers.chars().zip((0..registers.len()).rev()) {
                        statements.push(match argument.strip_prefix('#') {
                            _ if registers.len() == 1 => format!("ld{register} {argument}"),
                            Some(value) => format!("ld{register} <[{value}]>>{}", 8 * byte),
                            None => format!("ld{register} {argument}+{byte}"),
                        });
                    }
                }
                Parameter::Variable("mva", to) if argument == "@" => {
                    statements.push(format!("sta {to}"))
                }
                Parameter::Variable(mover, to) => {
                    statements.push(format!("{mover} {argument} {to}"))
                }
            }
        }
        statements.push(format!("jsr {name}"));
        statements.iter().try_for_each(|text| self.statement(&Fields::of_statement(text)))
    }
}
