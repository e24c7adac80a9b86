//! What the strip at the bottom is to show in this frame: the buttons that work now, and one message.

use bevy::prelude::*;

use crate::controls::{Action, spell};
use crate::input::{ControlNames, Legend};

/// How many hints the strip holds during play. The rest go to [`MoreHints`].
pub const MOST_HINTS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Controls {
    Typing(&'static str),
    Actions(&'static [Action]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hint {
    controls: Controls,
    pub label: &'static str,
}

impl Hint {
    fn is_for(&self, actions: &'static [Action]) -> bool {
        self.controls == Controls::Actions(actions)
    }

    /// Its caps, each with the action that a click on it presses. A D-pad's arms share one.
    pub fn caps(&self, names: &ControlNames) -> Vec<(Legend, Option<Action>)> {
        let actions = match self.controls {
            Controls::Typing(keys) => return vec![(Legend::plain(spell(keys)), None)],
            Controls::Actions(actions) => actions,
        };
        let mut caps = Vec::from_iter(actions.iter().map(|&it| (names.of(it), Some(it))));
        caps.dedup_by(|(next, _), (kept, _)| {
            let is_shared = !next.arms.is_empty() && !kept.arms.is_empty();
            if is_shared {
                kept.arms.append(&mut next.arms);
            }
            is_shared
        });
        caps
    }

    /// The lower it is, the more a player needs it.
    fn rank(&self) -> u8 {
        use Action::*;
        match self.controls {
            Controls::Actions([Flip | Pause]) => 1,
            Controls::Actions([Confirm]) => 3,
            Controls::Actions([Up | Down | Left | Right, ..]) => 4,
            Controls::Typing(_) => 5,
            Controls::Actions([Next]) => 6,
            Controls::Actions([Back]) => 7,
            Controls::Actions([Assist]) => 8,
            Controls::Actions([Split]) => 10,
            Controls::Actions([Rewind]) => 11,
            Controls::Actions(_) => 9,
        }
    }
}

/// What a message is about. The strip shows the one that comes last here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Reminder,
    /// What a tinkered machine holds. This alone may stand under a task.
    Figures,
    Task,
    Offer,
    Rewind,
    Stoppage,
    News,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StripMessage {
    pub topic: Topic,
    pub words: String,
    pub ink: Color,
    /// The action whose cap begins the sentence.
    pub control: Option<Action>,
    pub picture: Option<Handle<Image>>,
}

impl StripMessage {
    pub fn new(topic: Topic, words: impl Into<String>, ink: Color) -> Self {
        Self { topic, words: words.into(), ink, control: None, picture: None }
    }

    pub fn after_cap(self, action: Action) -> Self {
        Self { control: Some(action), ..self }
    }
}

/// This frame's hints. Whoever handles a control offers it, in `FrameSet::Observe`.
#[derive(Resource, Default)]
pub struct Hints {
    offered: Vec<Hint>,
    /// The control to press next, and the colour that it stands out in.
    urged: Option<(Hint, Color)>,
    favoured: Vec<&'static [Action]>,
    messages: Vec<StripMessage>,
}

/// The hints of the game in play that its strip had no room for.
#[derive(Resource, Default, PartialEq)]
pub struct MoreHints(pub Vec<Hint>);

impl Hints {
    pub fn offer(&mut self, actions: &'static [Action], label: &'static str) {
        self.offered.push(Hint { controls: Controls::Actions(actions), label });
    }

    /// Keys to type, which a pad has no way to press.
    pub fn offer_keys(&mut self, keys: &'static str, label: &'static str) {
        self.offered.push(Hint { controls: Controls::Typing(keys), label });
    }

    /// Keeps a place in the strip for whatever is offered for these actions.
    pub fn favour(&mut self, actions: &'static [Action]) {
        self.favoured.push(actions);
    }

    /// Makes a hint stand out, in place of whatever is offered for its actions.
    pub fn urge(&mut self, actions: &'static [Action], label: &'static str, color: Color) {
        self.urged = Some((Hint { controls: Controls::Actions(actions), label }, color));
    }

    /// Takes back what has been offered for actions that will not get through.
    pub fn withdraw(&mut self, barred: &[Action]) {
        let is_barred = |hint: &Hint| matches!(hint.controls, Controls::Actions(all) if all.iter().all(|it| barred.contains(it)));
        self.offered.retain(|hint| !is_barred(hint));
        self.urged.take_if(|(hint, _)| is_barred(hint));
    }

    /// Takes back all that would make a move on the face in front.
    pub fn withdraw_play(&mut self) {
        self.offered.retain(|hint| matches!(hint.controls, Controls::Actions(_)));
        self.withdraw(&[&Action::DIRECTIONS[..], &[Action::Confirm]].concat());
    }

    /// During play the strip is the one place that covers nothing, so all prompts go there.
    pub fn say(&mut self, message: StripMessage) {
        self.messages.push(message);
    }

    /// What the player is to do.
    pub fn set_task(&mut self, task: impl Into<String>, ink: Color) {
        self.say(StripMessage::new(Topic::Task, task, ink));
    }

    pub(super) fn urged(&self) -> Option<(Hint, Color)> {
        self.urged
    }

    /// The hints that matter most, and the rest, each in the order of their actions.
    pub(super) fn divide(&self, room: usize, can_type: bool) -> (Vec<Hint>, Vec<Hint>) {
        let urged = self.urged.map(|(hint, _)| hint);
        let mut all = self.offered.clone();
        all.retain(|hint| can_type || matches!(hint.controls, Controls::Actions(_)));
        all.retain(|hint| urged.is_none_or(|urged| urged.controls != hint.controls));
        all.extend(urged);
        all.sort_by_key(|&hint| {
            let is_favoured = self.favoured.iter().any(|&actions| hint.is_for(actions));
            let rank = if is_favoured { hint.rank().min(2) } else { hint.rank() };
            (urged != Some(hint), rank, hint)
        });
        let mut rest = all.split_off(room.min(all.len()));
        all.sort();
        rest.sort();
        (all, rest)
    }

    pub(super) fn message(&self) -> Option<StripMessage> {
        let mut first = self.messages.iter().max_by_key(|message| message.topic)?.clone();
        let figures = self.messages.iter().find(|message| message.topic == Topic::Figures);
        if let (Topic::Task, Some(figures)) = (first.topic, figures) {
            first.words = format!("{}\n{}", first.words, figures.words);
        }
        Some(first)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Action::*;

    fn crowded() -> Hints {
        let mut hints = Hints::default();
        hints.offer_keys("0–9", "Guess");
        hints.offer(&[Left, Right], "Turn");
        hints.offer(&[Confirm], "Try it");
        hints.offer(&[Assist], "Coach");
        hints.offer(&[Rewind], "Rewind");
        hints.offer(&[Split], "Split");
        hints.offer(&[Flip], "Flip");
        hints.offer(&[Pause], "Pause");
        hints
    }

    fn labels(hints: &Hints, can_type: bool) -> [String; 2] {
        let (shown, rest) = hints.divide(MOST_HINTS, can_type);
        [shown, rest].map(|hints| Vec::from_iter(hints.iter().map(|hint| hint.label)).join(", "))
    }

    #[test]
    fn the_five_that_matter_most_stay_and_none_is_lost() {
        let mut hints = crowded();
        assert_eq!(
            labels(&hints, true),
            ["Guess, Turn, Try it, Flip, Pause", "Coach, Rewind, Split"]
        );
        assert_eq!(labels(&hints, false), ["Turn, Try it, Coach, Flip, Pause", "Rewind, Split"]);
        hints.favour(&[Split]);
        hints.urge(&[Rewind], "Go back", Color::WHITE);
        assert_eq!(labels(&hints, false), ["Try it, Go back, Split, Flip, Pause", "Turn, Coach"]);
    }

    #[test]
    fn one_message_shows_at_a_time() {
        let mut hints = Hints::default();
        let mut say = |topic, words: &str| {
            hints.say(StripMessage::new(topic, words, Color::WHITE));
            hints.message().unwrap().words
        };
        assert_eq!(say(Topic::Task, "Open it."), "Open it.");
        assert_eq!(say(Topic::Reminder, "Flip."), "Open it.");
        assert_eq!(say(Topic::Figures, "Twelve tries."), "Open it.\nTwelve tries.");
        assert_eq!(say(Topic::News, "Saved."), "Saved.");
    }
}
