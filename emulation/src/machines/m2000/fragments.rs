//! Running a string as code, and routines that see the variables of the one that made them.

use std::ops::Range;
use std::sync::Arc;

use super::calls::Home;
use super::value::Value;
use super::{Flow, M2000, Outcome};
use crate::toolchain::m2000::code::{Code, Fragment, Name};
use crate::toolchain::m2000::library::Function;

/// About what copying an instruction or a name, or compiling a character, costs.
const COMPILING_BYTES: usize = 64;
/// Each string is kept with its code.
const MAX_SOURCE_BYTES: usize = 1_000_000;

impl M2000 {
    /// Calls what is under `count` arguments among the operands.
    pub(super) fn run_fragment(
        &mut self,
        code: &Code,
        kind: Fragment,
        count: usize,
    ) -> Outcome<Flow> {
        let (site, place) = (self.next - 1, self.operands.len() - count - 1);
        let is_call = kind == Fragment::Function;
        let routine = match &self.operands[place] {
            Value::Text(text) => {
                let key = (code.places[site].span.start, kind, text.clone());
                let Some(&routine) = self.fragments.get(&key) else {
                    self.charge(
                        COMPILING_BYTES * (code.ops.len() + code.names.len() + key.2.len()),
                    );
                    if self.fragments.keys().chain([&key]).map(|key| key.2.len()).sum::<usize>()
                        > MAX_SOURCE_BYTES
                    {
                        return Err(format!(
                            "not supported: running over {MAX_SOURCE_BYTES} bytes of strings as code"
                        ));
                    }
                    let (script, routine) = self.script.extended(kind, &key.2, site)?;
                    self.variables.allow_names(script.code.names.len());
                    self.script = script;
                    self.fragments.insert(key, routine);
                    return Ok(Flow::Extended);
                };
                self.charge(key.2.len());
                Value::Routine(routine, Arc::default())
            }
            Value::Reference(to) | Value::Weak(to) if is_call => {
                self.at(self.referent(to)?).clone()
            }
            routine @ Value::Routine(..) if is_call => routine.clone(),
            other => return Err(other.is_not("a string")),
        };
        self.operands.remove(place);
        self.enter(code, routine, Home::Nowhere, count, !is_call)?;
        Ok(Flow::Go)
    }

    /// Whether this calls Eval with a string. `Eval$` takes that for a weak reference.
    #[inline]
    pub(super) fn is_evaluation(&self, code: &Code, name: Name) -> bool {
        code.names[name].built_in == Some(Function::Eval)
            && matches!(self.operands.last(), Some(Value::Text(_)))
            && self.callee(code, name).is_none()
    }

    /// A machine that has run a string has a copy of the code to itself.
    pub(super) fn own_code_bytes(&self) -> usize {
        let code = &self.script.code;
        let bytes = size_of_val(&code.ops[..])
            + size_of_val(&code.places[..])
            + size_of_val(&code.names[..]);
        if self.fragments.is_empty() { 0 } else { bytes }
    }

    /// What a lazy routine keeps, to find the running one again.
    pub(super) fn running_frame(&self) -> Vec<Value> {
        [self.callers.len(), self.frame.routine, self.frame.first_variable].map(Value::from).into()
    }

    /// The scope of the frame that made a lazy routine, and the variables of the calls since.
    pub(super) fn scope_of(&self, maker: &[Value]) -> Outcome<(usize, Range<usize>)> {
        let mut frames = self.callers.iter().chain([&self.frame]).skip(maker[0].count()?);
        let identity = (maker[1].count()?, maker[2].count()?);
        let frame = frames.next().filter(|it| (it.routine, it.first_variable) == identity);
        let frame = frame.filter(|frame| frame.hidden.is_empty()).ok_or(
            "not supported: a `lazy$()` or an event that outlasts its routine, or is made in another",
        )?;
        let end = self.variables.len();
        Ok((frame.scope, frames.next().map_or(end, |next| next.first_variable)..end))
    }
}
