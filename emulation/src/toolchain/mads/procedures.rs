//! Calls to a `.proc` by name, which pass its parameters in registers or in its own variables.

use std::rc::Rc;

use super::data::width_of;
use super::pass::Pass;
use super::text::{Fields, arguments, quoted, words};
use super::{Outcome, unsupported};

pub(super) enum Parameter {
    /// A register for each byte, the highest first.
    Registers(String),
    /// A label of the procedure with this full name, or of a scope around it.
    Variable { width: usize, procedure: String, name: String },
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
        parameters.push(match kind.trim() {
            ".reg" if word.len() == width && word.chars().all(|c| "axy".contains(c)) => {
                Parameter::Registers(word.to_owned())
            }
            ".reg" => return Err(format!("expected one of A, X and Y for each byte of `{word}`")),
            ".var" if width > 0 => Parameter::Variable {
                width,
                procedure: procedure.to_owned(),
                name: word.to_owned(),
            },
            _ => return unsupported("`.proc` with parameters on a stack"),
        });
    }
    Ok(parameters.into())
}

/// The operand for `len` bytes of an argument, from its byte `first` up.
fn part(argument: &str, first: usize, len: usize) -> String {
    let (address, index) = argument.split_at(argument.find(',').unwrap_or(argument.len()));
    match argument.strip_prefix('#') {
        Some(value) => format!("#[[{value}]>>{}]&{}", 8 * first, (1 << (8 * len)) - 1),
        None => format!("{address}+{first}{index}"),
    }
}

impl Pass<'_, '_> {
    pub fn find_procedure(&self, name: &str) -> Option<Rc<[Parameter]>> {
        self.names.candidates(name).find_map(|key| self.lasting.procedures.get(&key).cloned())
    }

    /// A parameter that is given no argument keeps what it has.
    pub fn call_procedure(
        &mut self,
        name: &str,
        parameters: &[Parameter],
        operand: &str,
    ) -> Outcome {
        let arguments = words(arguments(operand));
        if !parameters.is_empty() && arguments.len() > parameters.len() {
            return Err(format!("`{name}` has only {} parameters", parameters.len()));
        }
        let mut statements = Vec::new();
        for (parameter, argument) in parameters.iter().zip(arguments) {
            let inside = quoted(argument).filter(|_| argument.starts_with('"'));
            let argument = inside.as_ref().map_or(argument, |(inside, _)| inside);
            match parameter {
                Parameter::Registers(register) if argument == "@" => {
                    statements.extend((register != "a").then(|| format!("ta{register}")));
                }
                Parameter::Registers(register) if register.len() == 1 => {
                    statements.push(format!("ld{register} {argument}"));
                }
                Parameter::Registers(registers) => {
                    let bytes = registers.chars().zip((0..registers.len()).rev());
                    statements
                        .extend(bytes.map(|(it, at)| format!("ld{it} {}", part(argument, at, 1))));
                }
                Parameter::Variable { width, procedure, name } => {
                    let to = self.names.seen_from(procedure, name);
                    match width {
                        1 if argument == "@" => statements.push(format!("sta {to}")),
                        1 => statements.push(format!("mva {argument} {to}")),
                        2 => statements.push(format!("mwa {argument} {to}")),
                        _ => {
                            let upper = if *width == 3 { "mva" } else { "mwa" };
                            statements.push(format!("mwa {} {to}", part(argument, 0, 2)));
                            statements
                                .push(format!("{upper} {} {to}+2", part(argument, 2, width - 2)));
                        }
                    }
                }
            }
        }
        statements.push(format!("jsr {name}"));
        statements.iter().try_for_each(|text| self.statement(&Fields::of_statement(text)))
    }
}
