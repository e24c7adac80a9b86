//! Points out the flip until the player has tried it. Nothing here reads or holds up input.

use flipside_core::flip::{FRAMES_PER_SECOND, Face};
use flipside_core::storage::Slot;
use flipside_shell::input::ControlNames;
use flipside_shell::prelude::*;
use flipside_shell::states::Refereed;
use flipside_shell::wipe::SplitView;
use serde::{Deserialize, Serialize};

/// The prompt lies over the game, so it shows only as one begins.
const REMINDING_FRAMES: u64 = 6 * FRAMES_PER_SECOND as u64;
const SLOT: Slot = Slot::Profile("first-run");

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct FirstRun {
    pub has_flipped: bool,
}

/// The prompt over a game; the number is how far it has grown.
#[derive(Component)]
struct Reminder(f32);

/// Another prompt over a game, which the reminder gives way to.
#[derive(Component)]
pub(super) struct Prompting;

/// The name of the control that flips.
#[derive(Component)]
struct FlipName;

pub(super) fn plugin(app: &mut App) {
    let first_run: FirstRun = app.world().resource::<Storage>().load(SLOT).unwrap_or_default();
    // In a tournament the referee does the flipping.
    let own_flips = || not(resource_exists::<Refereed>);
    app.insert_resource(first_run)
        .add_systems(
            OnEnter(Screen::Play),
            spawn.run_if(|run: Res<FirstRun>| !run.has_flipped).run_if(own_flips()),
        )
        .add_systems(
            Update,
            (
                (notice_flip, remind).chain().run_if(in_state(Screen::Play).and_then(own_flips())),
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

fn spawn(mut commands: Commands, active: Res<ActiveGame>) {
    let words = match active.session.leader() {
        Face::Remake => format!("flips this game to the {}", active.entry.cabinet.name),
        Face::Machine => "flips this game to its remake".to_owned(),
    };
    let layout =
        Node::default().absolute().bottom(theme::STRIP + 2.0).full_width().justify_centre();
    let contents = children![prompt(&words, active.entry.accent)];
    commands.spawn((Reminder(0.0), layout, DespawnOnExit(Screen::Play), contents));
}

fn notice_flip(active: Res<ActiveGame>, store: Res<Storage>, mut first_run: ResMut<FirstRun>) {
    if !first_run.has_flipped && active.session.flips() > 0 {
        first_run.has_flipped = true;
        store.save(SLOT, first_run.clone());
    }
}

fn remind(
    reminder: Single<(&mut Reminder, &mut UiTransform, &mut Visibility)>,
    first_run: Res<FirstRun>,
    overlay: Res<State<Overlay>>,
    view: Res<SplitView>,
    active: Res<ActiveGame>,
    others: Query<(), With<Prompting>>,
    time: Res<Time>,
) {
    let (mut reminder, mut place, mut visibility) = reminder.into_inner();
    let has_room = !view.is_held()
        && others.is_empty()
        && active.session.attempt().is_none()
        && active.session.replay_progress().is_none();
    let is_due = !first_run.has_flipped && active.session.frame() < REMINDING_FRAMES;
    let is_wanted = is_due && *overlay == Overlay::None && has_room;
    ease(&mut reminder.0, f32::from(is_wanted), 0.3, &time);
    place.scale = Vec2::splat(reminder.0);
    visibility.set_if_neq(shown_if(reminder.0 > 0.1));
}

fn name_control(controls: ControlNames, mut names: Query<&mut Text, With<FlipName>>) {
    for mut text in &mut names {
        theme::rewrite(&mut text, &controls.of(Action::Flip).name);
    }
}
