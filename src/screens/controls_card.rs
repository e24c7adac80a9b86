//! Beside the pause menu, the game's controls that its strip has no room for. A click on one goes
//! back to the game and presses it.

use bevy::picking::events;
use flipside_shell::input::{ControlNames, InputQueue, Mouse};
use flipside_shell::prelude::*;
use flipside_shell::ui::{MoreHints, cap};
use flipside_shell::viewport::STAGE;

/// What the pause menu leaves at its side.
const WIDTH: f32 = 152.0;

#[derive(Component)]
struct Card;

#[derive(Component)]
#[require(Pickable)]
struct Shortcut(Action);

pub(super) fn plugin(app: &mut App) {
    let has_more = |more: Res<MoreHints>| !more.0.is_empty();
    app.add_observer(click)
        .add_systems(OnEnter(Overlay::Pause), spawn.run_if(has_more))
        .add_systems(Update, fill.in_set(FrameSet::Present));
}

fn spawn(mut commands: Commands) {
    let stage = Node {
        justify_content: JustifyContent::End,
        padding: UiRect::new(px(0), px(6), px(0), px(theme::STRIP)),
        ..theme::row(0.0).width(STAGE.x).height(STAGE.y).rigid()
    };
    let card = theme::panel(theme::centred(8.0).width(WIDTH).padded(5, 16), 20.0);
    commands.spawn((
        theme::whole_window(),
        (layer::OVERLAY, ZIndex(1)),
        DespawnOnExit(Overlay::Pause),
        children![(stage, children![(Card, card)])],
    ));
}

fn fill(
    card: Single<(Entity, Ref<Card>)>,
    more: Res<MoreHints>,
    names: ControlNames,
    mut commands: Commands,
) {
    let (card, marker) = card.into_inner();
    if !marker.is_added() && !names.is_changed() {
        return;
    }
    commands.entity(card).despawn_children().with_children(|card| {
        card.spawn(Type::Key.node("CONTROLS", theme::AMBER));
        for hint in &more.0 {
            let caps = hint.caps(&names);
            let mut entry = card.spawn((
                theme::centred(3.0).full_width().padded(0, 6).rounded(12),
                BackgroundColor(theme::NIGHT.with_alpha(0.6)),
            ));
            if let Some(&(_, Some(action))) = caps.last() {
                entry.insert(Shortcut(action));
            }
            entry.with_children(|entry| {
                entry.spawn(theme::row(3.0)).with_children(|row| {
                    for (legend, action) in caps {
                        let mut cap = row.spawn(cap(legend));
                        if let Some(action) = action {
                            cap.insert(Shortcut(action));
                        }
                    }
                });
                let centred = TextLayout::justify(Justify::Center);
                entry.spawn((Type::Caption.node(hint.label, theme::INK), centred));
            });
        }
    });
}

fn click(
    mut click: On<Pointer<events::Press>>,
    shortcuts: Query<&Shortcut>,
    mut queue: ResMut<InputQueue>,
    mut mouse: ResMut<Mouse>,
    mut overlay: ResMut<NextState<Overlay>>,
) {
    if let Ok(&Shortcut(action)) = shortcuts.get(click.entity) {
        // A cap lies inside its entry, and is the more exact of the two.
        click.propagate(false);
        overlay.set(Overlay::None);
        queue.press_for_click(action, &mut mouse);
    }
}
