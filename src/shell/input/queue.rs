//! Lets events through to leafwing and picking in order, and at most one press a frame.

use std::collections::VecDeque;

use bevy::prelude::*;
use leafwing_input_manager::buttonlike::ButtonValue;
use leafwing_input_manager::prelude::updating::CentralInputStore;
use leafwing_input_manager::prelude::{Buttonlike, InputMap};

use super::{Mouse, Press};
use crate::controls::{Action, Control, ControlKind};
use crate::states::Transitions;

pub(super) enum InputEvent {
    /// A press, whose control goes down if it has one.
    Press(Press),
    /// A control goes down, and is no press.
    Hold(Control),
    Release(Control),
    ReleasePad,
    /// The mouse has moved here, in physical pixels.
    MouseAt(Vec2),
    MouseDown,
    MouseUp,
}

/// Input that has yet to have its frame.
#[derive(Resource, Default)]
pub struct InputQueue {
    waiting: VecDeque<InputEvent>,
    /// The controls that leafwing is told are down.
    held: Vec<Control>,
    /// Whether this frame could have had a press, and has had none.
    has_room: bool,
}

impl InputQueue {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Presses an action for a click that closes a menu, once the menu has gone. It is held for as
    /// long as the mouse's button is.
    pub fn press_for_click(&mut self, action: Action, mouse: &mut Mouse) {
        self.waiting.push_front(InputEvent::Press(Press::of(action)));
        mouse.holds = Some(action);
    }

    pub(super) fn push(&mut self, event: InputEvent) {
        self.waiting.push_back(event);
    }

    /// Makes `late` this frame's press if it has none, and otherwise has it wait.
    pub(super) fn add_late(&mut self, late: Press, press: &mut Press) {
        if std::mem::take(&mut self.has_room) {
            *press = late;
        } else {
            self.push(InputEvent::Press(late));
        }
    }

    pub(super) fn forget_held(&mut self) {
        self.held.clear();
    }
}

pub(super) fn let_through(
    queue: ResMut<InputQueue>,
    transitions: Transitions,
    map: Single<&InputMap<Action>>,
    mut press: ResMut<Press>,
    mut mouse: ResMut<Mouse>,
    mut store: ResMut<CentralInputStore>,
) {
    let InputQueue { waiting, held, has_room } = queue.into_inner();
    *press = Press::default();
    (mouse.moved, mouse.clicked, mouse.released) = (false, false, false);
    // A screen gets no press in its first frame, when it has yet to be laid out.
    *has_room = !transitions.is_pending();
    let was_held = held.clone();
    let share_an_action = |controls: [Control; 2]| {
        let controls = controls.map(|control| Box::new(control) as Box<dyn Buttonlike>);
        map.iter_buttonlike().any(|(_, inputs)| controls.iter().all(|one| inputs.contains(one)))
    };
    while let Some(event) = waiting.pop_front_if(|event| match *event {
        // leafwing must see an action let go for a frame before it can see it begin again.
        InputEvent::Press(Press { control: Some(next), .. }) => {
            let mut let_go = was_held.iter().filter(|control| !held.contains(control));
            *has_room && !let_go.any(|&control| share_an_action([control, next]))
        }
        InputEvent::Press(_) | InputEvent::MouseDown => *has_room,
        _ => true,
    }) {
        match event {
            InputEvent::Hold(control) => held.push(control),
            InputEvent::Release(control) => held.retain(|&down| down != control),
            InputEvent::ReleasePad => held.retain(|down| down.kind() != ControlKind::Pad),
            InputEvent::MouseAt(position) => (mouse.position, mouse.moved) = (position, true),
            InputEvent::Press(next) => {
                held.extend(next.control);
                (*press, *has_room) = (next, false);
                break;
            }
            InputEvent::MouseDown => {
                (mouse.is_down, mouse.clicked, *has_room) = (true, true, false);
                break;
            }
            InputEvent::MouseUp => {
                (mouse.is_down, mouse.released, mouse.holds) = (false, true, None);
                break;
            }
        }
    }
    *has_room &= waiting.is_empty();
    for &control in held.iter() {
        store.update_buttonlike(control, ButtonValue::from_pressed(true));
    }
}
