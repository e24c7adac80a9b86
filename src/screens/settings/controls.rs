//! What presses do in the settings, beyond moving the focus.

use flipside_shell::prelude::*;

use super::capture::{self, Capture, LastRemark, Remark};
use super::pages::{Item, PAGES};
use super::{OpenPage, Stars, Tab};

/// Takes the presses that it uses before they can move the focus.
pub(super) fn steer(
    screen: Res<State<Screen>>,
    stars: Res<Stars>,
    focus: Res<InputFocus>,
    items: Query<&Item>,
    mut press: ResMut<Press>,
    mut page: ResMut<OpenPage>,
    mut remark: ResMut<LastRemark>,
    mut settings: ResMut<Settings>,
    mut commands: Commands,
) {
    let Some(action) = press.action else { return };
    remark.0 = None;
    let mut sound = &shell::MOVE;
    match (action, focus.get().and_then(|focused| items.get(focused).ok())) {
        (Action::Back | Action::Pause, _) => {
            commands.set_state(if *screen == Screen::Play {
                Overlay::Pause
            } else {
                Overlay::None
            });
            sound = &shell::BACK;
        }
        (Action::Previous, _) | (Action::Left, None) => {
            page.0 = (page.0 + PAGES.len() - 1) % PAGES.len();
        }
        (Action::Next, _) | (Action::Right, None) => page.0 = (page.0 + 1) % PAGES.len(),
        (Action::Left | Action::Right, Some(Item::Preference(preference))) => {
            preference.step(
                &mut settings,
                if action == Action::Left { -1.0 } else { 1.0 },
                stars.0,
            );
        }
        // On the tabs, it goes into the page.
        (Action::Confirm, None) => return press.action = Some(Action::Down),
        _ => return,
    }
    *press = Press::default();
    commands.write_message(PlaySound(sound));
}

pub(super) fn activate(
    activated: On<Activate>,
    items: Query<&Item>,
    tabs: Query<&Tab>,
    stars: Res<Stars>,
    mut page: ResMut<OpenPage>,
    mut remark: ResMut<LastRemark>,
    mut settings: ResMut<Settings>,
    mut commands: Commands,
) {
    remark.0 = None;
    if let Ok(tab) = tabs.get(activated.entity) {
        page.0 = tab.0;
    }
    match items.get(activated.entity) {
        Ok(Item::Preference(preference)) => preference.cycle(&mut settings, stars.0),
        Ok(&Item::Binding(kind, action)) => _ = commands.spawn(capture::begin(action, kind)),
        Ok(&Item::Reset(kind)) => {
            settings.bindings.reset(kind);
            remark.0 = Some(Remark::Reset);
        }
        Err(_) => {}
    }
}

pub(super) fn offer_hints(
    focus: Res<InputFocus>,
    items: Query<&Item>,
    capture: Option<Single<&Capture>>,
    mut hints: ResMut<Hints>,
) {
    if let Some(capture) = capture {
        if capture.action != Action::Pause {
            hints.offer_keys("Esc", "Cancel");
        }
        return;
    }
    const SIDEWAYS: &[Action] = &[Action::Left, Action::Right];
    let item = focus.get().and_then(|focused| items.get(focused).ok());
    match item {
        None => hints.offer(SIDEWAYS, "Page"),
        Some(Item::Preference(_)) => hints.offer(SIDEWAYS, "Change"),
        Some(Item::Binding(..)) => hints.offer(&[Action::Confirm], "Change"),
        Some(Item::Reset(_)) => hints.offer(&[Action::Confirm], "Reset"),
    }
    match item {
        Some(Item::Binding(..)) => hints.offer(&Action::DIRECTIONS, "Move"),
        _ => hints.offer(&[Action::Up, Action::Down], "Move"),
    }
    if item.is_some() {
        hints.offer(&[Action::Previous, Action::Next], "Page");
    }
    hints.offer(&[Action::Back], "Done");
}
