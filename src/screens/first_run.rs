//! Points out the flip until the player has tried it. Nothing here reads or holds up input.

use flipside_core::flip::Face;
use flipside_core::storage::Slot;
use flipside_shell::input::ControlNames;
use flipside_shell::prelude::*;
use flipside_shell::states::Refereed;
use serde::{Deserialize, Serialize};

const SLOT: Slot = Slot::Profile("first-run");

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct FirstRun {
    pub has_flipped: bool,
}

/// The name of the control that flips.
#[derive(Component)]
struct FlipName;

pub(super) fn plugin(app: &mut App) {
    let first_run: FirstRun = app.world().resource::<Storage>().load(SLOT).unwrap_or_default();
    // In a tournament the referee does the flipping.
    let own_flips = not(resource_exists::<Refereed>);
    app.insert_resource(first_run).add_systems(
        Update,
        (
            (notice_flip, remind).chain().run_if(in_state(Screen::Play).and_then(own_flips)),
            name_control,
        )
            .in_set(FrameSet::Present),
    );
}

/// The control that flips, as a key cap, and then these words.
pub(super) fn prompt(words: &str, accent: Color) -> impl Bundle + use<> {
    let cap = Node::default().padded(10, 2).rounded(7);
    let pill = Node {
        padding: UiRect::new(px(14), px(18), px(2), px(2)),
        ..theme::row(10.0).round_ended().rigid()
    };
    let name = (FlipName, Type::Key.node("", theme::PANEL_BOTTOM));
    (
        pill,
        BackgroundColor(theme::NIGHT),
        Outline::new(px(2), px(0), accent),
        children![
            (cap, BackgroundColor(accent), children![name]),
            (Type::Label.node(words.to_owned(), theme::INK), TextLayout::no_wrap()),
        ],
    )
}

fn notice_flip(active: Res<ActiveGame>, store: Res<Storage>, mut first_run: ResMut<FirstRun>) {
    if !first_run.has_flipped && active.session.flips() > 0 {
        first_run.has_flipped = true;
        store.save(SLOT, first_run.clone());
    }
}

fn remind(
    first_run: Res<FirstRun>,
    overlay: Res<State<Overlay>>,
    active: Res<ActiveGame>,
    mut hints: ResMut<Hints>,
) {
    if first_run.has_flipped || *overlay != Overlay::None {
        return;
    }
    let words = match active.session.leader() {
        Face::Remake => format!("flips this game to the {}", active.entry.cabinet.name),
        Face::Machine => "flips this game to its remake".to_owned(),
    };
    hints.say(
        StripMessage::new(Topic::Reminder, words, active.entry.accent).after_cap(Action::Flip),
    );
}

fn name_control(controls: ControlNames, mut names: Query<&mut Text, With<FlipName>>) {
    for mut text in &mut names {
        theme::rewrite(&mut text, &controls.of(Action::Flip).name);
    }
}
