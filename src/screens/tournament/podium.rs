//! The podium, under spotlights and confetti.

use flipside_core::tournament::{MOST_PLAYERS, Standing, medals};
use flipside_shell::frame::keep_decorating;
use flipside_shell::games::Tournament;
use flipside_shell::prelude::*;

use super::parts::{Rise, SEATS, code_tag, picture, token};
use super::{Page, Setup};

const STEPS: [&str; MOST_PLAYERS] =
    ["tournament/step-1", "tournament/step-2", "tournament/step-3", "tournament/step-4"];
/// The line of the standings that stands on each step, from left to right.
const ORDER: [usize; MOST_PLAYERS] = [3, 1, 0, 2];
const STEP_WIDTH: f32 = 200.0;
const CONFETTI: usize = 90;

#[derive(Component)]
struct Confetto {
    index: usize,
    age: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, keep_decorating.run_if(any_with_component::<Confetto>));
    app.add_systems(Update, flutter.in_set(FrameSet::Present));
}

pub fn lay_out(root: &mut ChildSpawnerCommands, tournament: &Tournament, art: &mut Art) {
    root.spawn(picture(art, "tournament/festival", 1760.0, Color::WHITE));
    for index in 0..CONFETTI {
        let color = SEATS.get(index % (MOST_PLAYERS + 1)).map_or(theme::AMBER, |seat| seat.color);
        let scrap = Node::default().absolute().width(8).height(14);
        root.spawn((Confetto { index, age: 0.0 }, scrap, BackgroundColor(color)));
    }
    let standings = tournament.standings();
    root.spawn(theme::stage(0.0)).with_children(|stage| {
        stage.spawn(Type::Display.node(headline(&standings), theme::INK));
        let best = standings.first().map(|standing| standing.total.cast_signed());
        let next = medals(tournament.games().count()).at(best).next_medal();
        stage.spawn((
            theme::row(12.0),
            children![code_tag(tournament), theme::tag(next, theme::INK)],
        ));
        let floor = Node {
            align_items: AlignItems::End,
            ..theme::row(2.0).height(452).margin(UiRect::bottom(px(22)))
        };
        stage.spawn(floor).with_children(|floor| {
            for &standing in ORDER.iter().filter_map(|&line| standings.get(line)) {
                floor
                    .spawn((Rise(0.3 / standing.place as f32), theme::centred(0.0)))
                    .with_children(|column| step(column, standing, art));
            }
            floor.spawn(picture(art, "tournament/trophy", STEP_WIDTH, Color::WHITE));
        });
        stage.spawn(theme::row(16.0)).with_children(|row| {
            row.spawn((button("Standings", 220.0), AutoFocus))
                .observe(turn_to(Page::Standings(tournament.clone())));
            row.spawn(button("New tournament", 240.0))
                .observe(turn_to(Page::Setup(Setup::after(tournament))));
            row.spawn(button("Home", 220.0)).observe(go_to(Screen::Home));
        });
    });
}

fn headline(standings: &[Standing]) -> String {
    let winners = standings.iter().filter(|standing| standing.place == 1);
    match (standings, &Vec::from_iter(winners.map(|winner| SEATS[winner.seat].name))[..]) {
        ([alone], _) => format!("{} points!", alone.total),
        (_, [winner]) => format!("{winner} wins!"),
        (_, [first, second]) => format!("{first} and {second} tie!"),
        _ => "A dead heat!".to_owned(),
    }
}

fn step(column: &mut ChildSpawnerCommands, standing: Standing, art: &mut Art) {
    let (seat, has_won) = (&SEATS[standing.seat], standing.place == 1);
    // Each stands a little way into what is under it, and so in front of it.
    let resting =
        |depth: i32, order| (Node::default().margin(UiRect::bottom(px(-depth))), ZIndex(order));
    if has_won {
        let crown = picture(art, "tournament/crown", 96.0, Color::WHITE);
        column.spawn(resting(16, 2)).with_child(crown);
    }
    let width = if has_won { 160.0 } else { 128.0 };
    column.spawn(resting(12, 1)).with_child(token(art, standing.seat, width));
    let plate = theme::centred(-3.0).absolute().top(58).bottom(16).full_width().justify_centre();
    let size = [Type::Display, Type::Title, Type::Title, Type::Heading][standing.place - 1];
    let lettering = children![
        size.node(standing.total.to_string(), theme::INK),
        Type::Label.node(seat.name, seat.color),
    ];
    column
        .spawn(picture(art, STEPS[standing.place - 1], STEP_WIDTH, Color::WHITE))
        .with_child((plate, lettering));
}

/// Moves the confetti. With reduced motion it hangs in the air.
fn flutter(
    mut confetti: Query<(&mut Confetto, &mut UiTransform)>,
    settings: Res<Settings>,
    time: Res<Time>,
) {
    const FIELD: Vec2 = Vec2::new(1700.0, 860.0);
    for (mut confetto, mut place) in &mut confetti {
        confetto.age += if settings.reduced_motion { 0.0 } else { time.delta_secs() };
        let [across, down, pace, phase] = [0, 1, 2, 3].map(|kind| scatter(confetto.index, kind));
        let turn = confetto.age * (1.5 + 2.0 * pace) + 40.0 * phase;
        let fall = (down + confetto.age * (0.07 + 0.08 * pace)).fract();
        let at = (Vec2::new(across, fall) - 0.5) * FIELD + Vec2::X * 18.0 * turn.sin();
        *place = UiTransform {
            translation: Val2::px(at.x, at.y),
            scale: Vec2::new(1.0, 0.65 + 0.35 * (2.0 * turn).cos()) * (0.7 + 0.6 * pace),
            rotation: Rot2::radians(turn),
        };
    }
}
