//! The end of an attempt: its stars are kept at once, and a card follows when the remake has had its moment.

use flipside_core::flip::Face;
use flipside_core::flip::heist::{Attempt, Haul, MOST_STARS, Outcome};
use flipside_shell::prelude::*;

use super::{Chosen, Job, sounds, star, terms};

/// Long enough for a door to swing, dice to land, or a king to fall.
const MOMENT_SECONDS: f32 = 2.6;
const BUTTON_WIDTH: f32 = 220.0;
/// The wait for the first star, and between one and the next.
const STAR_SECONDS: f32 = 0.32;

/// Exists while an attempt is decided.
#[derive(Resource)]
struct Ending {
    /// For how long its outcome has been in sight.
    seconds: f32,
    is_best: bool,
}

/// A star that has been won, and the seconds until it has landed.
#[derive(Component)]
struct Landing(f32);

pub(super) fn plugin(app: &mut App) {
    let has_card = in_state(Overlay::Outcome);
    app.add_systems(OnEnter(Overlay::Outcome), spawn)
        .add_systems(OnExit(Screen::Play), |mut commands: Commands| {
            commands.remove_resource::<Ending>()
        })
        .add_systems(
            Update,
            (
                (hurry.before(FrameSet::Control), wait.in_set(FrameSet::Observe))
                    .run_if(in_state(Overlay::None).and_then(resource_exists::<Ending>)),
                watch.in_set(FrameSet::Observe).after(wait),
                (
                    back_out.in_set(FrameSet::Control),
                    offer_hints.in_set(FrameSet::Observe),
                    land.in_set(FrameSet::Present),
                )
                    .run_if(has_card),
            )
                .run_if(in_state(Screen::Play)),
        );
}

fn watch(
    active: Res<ActiveGame>,
    ending: Option<Res<Ending>>,
    store: Res<Storage>,
    mut commands: Commands,
) {
    match (active.session.attempt().filter(Attempt::is_decided), ending) {
        (Some(Attempt { heist, outcome, .. }), None) => {
            let is_best = matches!(outcome, Outcome::Solved { stars } if Haul::award(&store, heist.id, stars));
            commands.insert_resource(Ending { seconds: 0.0, is_best });
        }
        (None, Some(_)) => commands.remove_resource::<Ending>(),
        _ => {}
    }
}

/// Loot is collected on the remake.
fn is_uncollected(active: &ActiveGame) -> bool {
    let is_solved = |attempt: Attempt| matches!(attempt.outcome, Outcome::Solved { .. });
    active.session.leader() == Face::Machine && active.session.attempt().is_some_and(is_solved)
}

fn hurry(mut press: ResMut<Press>, mut ending: ResMut<Ending>, active: Res<ActiveGame>) {
    // A press that was meant for the game must not cut its moment short.
    if press.is(Action::Confirm) {
        *press = Press::default();
        if ending.seconds > MOMENT_SECONDS / 3.0 && !is_uncollected(&active) {
            ending.seconds = MOMENT_SECONDS;
        }
    }
}

fn wait(
    mut ending: ResMut<Ending>,
    active: Res<ActiveGame>,
    time: Res<Time>,
    mut commands: Commands,
) {
    ending.seconds += time.delta_secs() * f32::from(!is_uncollected(&active));
    if ending.seconds >= MOMENT_SECONDS
        && active.session.attempt().is_some_and(|attempt| attempt.is_decided())
    {
        commands.set_state(Overlay::Outcome);
    }
}

fn spawn(active: Res<ActiveGame>, ending: Res<Ending>, mut art: Art, mut commands: Commands) {
    let Some(Attempt { heist, outcome, edits, .. }) = active.session.attempt() else { return };
    let stars = if let Outcome::Solved { stars } = outcome { stars } else { 0 };
    let (title, words, remark) = match stars {
        0 if edits == 0 => (
            "Foiled",
            "The game is rigged. The way in is through its machine.".to_owned(),
            "Flip, and look inside. There are hints there too.".to_owned(),
        ),
        0 => (
            "Foiled",
            "That was not quite it.".to_owned(),
            "There are hints inside the machine.".to_owned(),
        ),
        _ => {
            let remark = if stars < MOST_STARS {
                terms(&heist)
            } else if ending.is_best {
                "A perfect job.".to_owned()
            } else {
                "A perfect job, again.".to_owned()
            };
            ("Cracked!", format!("You make off with {}.", heist.loot), remark)
        }
    };
    commands.write_message(PlaySound(if stars > 0 { &sounds::CRACKED } else { &sounds::FOILED }));
    // It keeps to the foot of the screen, since the remake's own ending is the picture.
    let veil = commands
        .spawn(veil(Overlay::Outcome, 0.4))
        .insert(Node { justify_content: JustifyContent::End, ..theme::whole_window() })
        .id();
    let layout = theme::row(28.0)
        .full_width()
        .justify_centre()
        .padded(0, 18)
        .border(UiRect::top(px(3)))
        .margin(UiRect::bottom(px(theme::STRIP)));
    let edge = BorderColor::all(if stars > 0 { theme::AMBER } else { theme::BAD });
    let band = (
        layout,
        theme::shading(theme::PANEL_TOP, theme::PANEL_BOTTOM),
        edge,
        BoxShadow(vec![ShadowStyle { y_offset: px(-8), ..theme::shadow(14.0) }]),
    );
    commands.spawn((band, ChildOf(veil))).with_children(|card| {
        let (loot, size) = art.node(active.entry.loot);
        card.spawn((loot.with_color(if stars > 0 { Color::WHITE } else { theme::NIGHT }), size));
        card.spawn(theme::row(2.0)).with_children(|row| {
            for place in 0..MOST_STARS {
                let mut socket = row.spawn(star(&mut art, false, 72.0));
                if place < stars {
                    socket.with_child((
                        star(&mut art, true, 72.0),
                        Landing(STAR_SECONDS * f32::from(place + 1)),
                        Visibility::Hidden,
                    ));
                }
            }
        });
        card.spawn((
            theme::column(4.0).width(500),
            children![
                Type::Title.node(title, if stars > 0 { theme::AMBER } else { theme::BAD }),
                Type::Body.node(words, theme::INK),
                Type::Caption.node(remark, theme::FAINT),
            ],
        ));
        card.spawn(theme::column(10.0)).with_children(|buttons| {
            if stars > 0 {
                buttons.spawn((button("Next heist", BUTTON_WIDTH), AutoFocus)).observe(go_on);
            }
            buttons
                .spawn(button("Try again", BUTTON_WIDTH))
                .insert_if(AutoFocus, || stars == 0)
                .observe(try_again);
            if stars == 0 {
                buttons.spawn(button("Other heists", BUTTON_WIDTH)).observe(on_choice(leave));
            }
        });
    });
}

fn leave(commands: &mut Commands) {
    commands.set_state(Overlay::None);
    commands.set_state(Screen::Heists);
}

fn go_on(_: On<Activate>, active: Res<ActiveGame>, store: Res<Storage>, mut commands: Commands) {
    let haul = Haul::load(&store);
    let next = Job::all_of(active.entry).map(|job| job.heist.id).find(|id| haul.stars(id) == 0);
    commands.insert_resource(Chosen(next));
    leave(&mut commands);
}

fn try_again(_: On<Activate>, mut active: ResMut<ActiveGame>, mut commands: Commands) {
    active.session.restart();
    if active.session.leader() == Face::Machine {
        active.session.flip();
    }
    commands.set_state(Overlay::None);
}

fn back_out(press: Res<Press>, mut commands: Commands) {
    if press.backs_out() {
        leave(&mut commands);
        commands.write_message(PlaySound(&shell::BACK));
    }
}

fn offer_hints(mut hints: ResMut<Hints>) {
    hints.offer(&[Action::Up, Action::Down], "Move");
    hints.offer(&[Action::Confirm], "Choose");
    hints.offer(&[Action::Back], "Heists");
}

fn land(
    mut stars: Query<(&mut Landing, &mut UiTransform, &mut Visibility)>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut heard: MessageWriter<PlaySound>,
) {
    for (mut landing, mut place, mut visibility) in &mut stars {
        let was_flying = landing.0 > 0.0;
        landing.0 = (landing.0 - time.delta_secs()).max(0.0);
        let height = landing.0 / STAR_SECONDS;
        place.scale = Vec2::splat(1.0 + 1.4 * settings.motion() * height * height);
        visibility.set_if_neq(shown_if(height < 0.7));
        heard.write_batch((was_flying && landing.0 == 0.0).then_some(PlaySound(&sounds::STAR)));
    }
}
