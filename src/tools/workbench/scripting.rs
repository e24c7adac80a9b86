//! What a script can learn of the workbench.

use bevy::prelude::{AppExit, Messages, Res, ResMut};
use flipside_emulation::machines::Machine;
use serde_json::{Value, json};

use super::Workbench;
use super::problem::Problem;
use super::running::Running;

/// A strange program has no known rest points. It is taken to be at one after this much quiet,
const QUIET_SECONDS: f32 = 0.5;
/// or this long after its start or its last key, if it is never quiet.
const LONGEST_WAIT_SECONDS: f32 = 10.0;

/// How long a machine has left its text alone, with no keys to read.
#[derive(Default)]
pub struct QuietTimer {
    text: Option<Vec<String>>,
    seconds: f32,
}

impl QuietTimer {
    pub fn observe(&mut self, machine: &dyn Machine, keys_idle: f32, seconds: f32) {
        let before = std::mem::replace(&mut self.text, machine.text());
        let is_quiet = before == self.text && machine.keys_waiting() == 0;
        self.seconds = if is_quiet { keys_idle.min(self.seconds + seconds) } else { 0.0 };
    }
}

/// `flipside open` fails if its script ends on a mistake, which has been printed already.
pub(super) fn fail_on_a_mistake(workbench: Res<Workbench>, mut exits: ResMut<Messages<AppExit>>) {
    if !exits.is_empty() && !workbench.problems.is_empty() {
        exits.write(AppExit::error());
    }
}

impl Workbench {
    pub fn is_settled(&self) -> bool {
        let rests = |Running { debugger, quiet, machine_keys, .. }: &Running| {
            debugger.is_paused()
                || quiet.seconds > QUIET_SECONDS
                || machine_keys.idle > LONGEST_WAIT_SECONDS
        };
        self.queued.is_empty() && self.running.as_ref().is_none_or(rests)
    }

    /// Adds to a script's `state`.
    pub fn report(&self, state: &mut Value) {
        let (project, running) = (self.project.as_ref(), self.running.as_ref());
        let file = project.map(|project| &project.files[project.shown]);
        let labels = self.dialog.iter().flat_map(|dialog| &dialog.items).map(|item| &item.label);
        state["text"] = json!(running.and_then(|running| running.debugger.machine().text()));
        state["workbench"] = json!({
            "machine": project.map(|project| project.machine.to_string()),
            "file": file.map(|file| &file.name),
            "line": file.map(|file| file.buffer.caret().row + file.first_line),
            "edited": project.is_some_and(|project| project.is_edited()),
            "status": running.map(Running::status),
            "cycles": running.map(|running| running.debugger.machine().cycles()),
            "errors": self.problems.iter().map(Problem::summary).collect::<Vec<_>>(),
            "error": self.problems.first().map(Problem::summary),
            "notes": project.map(|project| project.notes.join(" ")),
            "news": self.notice.as_ref().map(|notice| &notice.notice.text),
            "menu": self.dialog.as_ref().map(|dialog| &dialog.title),
            "choices": labels.collect::<Vec<_>>(),
        });
    }
}
