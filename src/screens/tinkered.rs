//! The line under a tinkered game: a program that has stopped, or what the machine holds that the
//! remake has no picture for.

use flipside_core::flip::AnySession;
use flipside_shell::input::ControlNames;
use flipside_shell::prelude::*;
use flipside_shell::ui::cap;
use flipside_shell::wipe::SplitView;

use super::first_run::Prompting;

/// More figures than these are counted, not given.
const MOST_FIGURES: usize = 3;

#[derive(Clone, PartialEq)]
struct Line {
    words: String,
    /// What Confirm does about a program that has stopped.
    remedy: Option<&'static str>,
}

#[derive(Component, Default)]
struct Bar(Option<Line>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Play), spawn).add_systems(
        Update,
        (
            recover.before(FrameSet::Control).run_if(in_state(Overlay::None)),
            amend_hints
                .after(FrameSet::Observe)
                .before(FrameSet::Present)
                .run_if(in_state(Overlay::None)),
            show.in_set(FrameSet::Present),
        )
            .run_if(in_state(Screen::Play)),
    );
}

fn spawn(mut commands: Commands) {
    let layout =
        Node::default().absolute().bottom(theme::STRIP + 3.0).full_width().justify_centre();
    commands.spawn((Bar::default(), layout, DespawnOnExit(Screen::Play)));
}

fn is_stopped(session: &dyn AnySession) -> bool {
    session.stoppage().is_some()
        && session.takes_input()
        && !session.attempt().is_some_and(|attempt| attempt.is_decided())
}

/// One press mends a stopped program. If no edit of the player's stopped it, only a new game can.
fn recover(
    mut press: ResMut<Press>,
    mut active: ResMut<ActiveGame>,
    mut sounds: MessageWriter<PlaySound>,
) {
    if press.is(Action::Confirm) && is_stopped(&*active.session) {
        *press = Press::default();
        if !active.session.take_back_edit() {
            active.session.restart();
        }
        sounds.write(PlaySound(&shell::BACK));
    }
}

/// The line says what Confirm does, which is no longer what the game says.
fn amend_hints(active: Res<ActiveGame>, mut hints: ResMut<Hints>) {
    if is_stopped(&*active.session) {
        hints.withdraw(&[Action::Confirm]);
    }
}

fn line(session: &dyn AnySession) -> Option<Line> {
    if let Some(stoppage) = session.stoppage().filter(|_| is_stopped(session)) {
        let remedy =
            if session.edits().is_empty() { "New game" } else { "Take back the last edit" };
        return Some(Line { words: stoppage.to_string(), remedy: Some(remedy) });
    }
    let figures = session.figures();
    let mut listed = figures[..figures.len().min(MOST_FIGURES)].join(", ");
    if figures.len() > MOST_FIGURES {
        listed += &format!(" and {} more", figures.len() - MOST_FIGURES);
    }
    (!figures.is_empty())
        .then(|| Line { words: format!("The machine has {listed}."), remedy: None })
}

fn show(
    bar: Single<(Entity, &mut Bar)>,
    active: Res<ActiveGame>,
    overlay: Res<State<Overlay>>,
    view: Res<SplitView>,
    names: ControlNames,
    mut commands: Commands,
) {
    let (entity, mut bar) = bar.into_inner();
    // The split view's labels and a replay's track lie where it would.
    let has_room =
        *overlay == Overlay::None && !view.is_held() && active.session.replay_progress().is_none();
    let line = line(&*active.session).filter(|_| has_room);
    if bar.0 == line && !names.is_changed() {
        return;
    }
    bar.0.clone_from(&line);
    let mut bar = commands.entity(entity);
    bar.despawn_children();
    let Some(Line { words, remedy }) = line else { return };
    let accent = if remedy.is_some() { theme::BAD } else { active.entry.accent };
    let layout = Node { max_width: percent(96), ..theme::row(12.0).padded(18, 0).rounded(18) };
    bar.with_children(|bar| {
        let mut pill = bar.spawn((
            Prompting,
            layout,
            BackgroundColor(theme::NIGHT),
            Outline::new(px(2), px(0), accent),
        ));
        pill.with_child((
            Type::Label.node(words, theme::INK),
            Node::default().margin(UiRect::vertical(px(4))),
        ));
        if let Some(words) = remedy {
            pill.with_child(cap(names.of(Action::Confirm)));
            pill.with_child((
                Type::Label.node(words, accent),
                TextLayout::no_wrap(),
                Node::default().rigid(),
            ));
        }
    });
}
