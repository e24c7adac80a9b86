//! The timeline: every machine and game along one wall, over a rail that joins each pair.

use flipside_core::museum::Guide;
use flipside_shell::input::Mouse;
use flipside_shell::prelude::*;

use super::choices::Choice;
use super::furniture::{self, LAMPLIGHT, Lit, centred_text, framed, hung, light, placed, within};
use super::machines::Feed;
use super::monitor;
use super::visit::{Exhibit, Guides, Place, Scene, Visit};

const PIECE: Vec2 = Vec2::new(500.0, 290.0);
const PIECE_TOP: f32 = 62.0;
const PITCH: f32 = 440.0;
const RAIL_ENDS: [f32; 2] = [70.0, 1190.0];
const RAIL_Y: f32 = 612.0;
/// Each stretch of the rail is as long as its years and so many more, which leaves room for labels.
const SPARE_YEARS: f32 = 8.0;
/// The stretch before a game whose year is not known.
const UNKNOWN_YEARS: f32 = 6.0;

#[derive(Clone, Copy, PartialEq)]
struct Milestone {
    year: Option<u16>,
    game: usize,
    is_machine: bool,
}

impl Milestone {
    fn is_at(self, visit: &Visit) -> bool {
        self.game == visit.game && self.is_machine == (visit.exhibit == Exhibit::Machine)
    }

    fn visited(self, visit: Visit) -> Visit {
        let exhibit = if self.is_machine { Exhibit::Machine } else { Exhibit::Story };
        Visit { game: self.game, exhibit, ..visit }
    }
}

/// The milestones in order, and where among them the visitor is on the way to the chosen one.
#[derive(Component)]
struct Wall {
    milestones: Vec<Milestone>,
    rail: Vec<f32>,
    position: f32,
    captioned: Option<usize>,
}

/// A milestone's piece on the wall.
#[derive(Component)]
struct Piece(usize);

/// What takes a click for a milestone.
#[derive(Component)]
#[require(Choice = Choice::Play)]
struct Handle(Milestone);

#[derive(Component)]
struct Caption;

#[derive(Component)]
struct Cursor;

/// Joins a game to its machine.
#[derive(Component)]
struct Bridge(usize);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (control.in_set(FrameSet::Control), offer_hints.in_set(FrameSet::Observe))
                .run_if(in_state(Overlay::None)),
            (glide, caption).in_set(FrameSet::Present),
        )
            .run_if(any_with_component::<Wall>),
    );
}

fn milestones(games: Games, guides: &[Guide]) -> Vec<Milestone> {
    let both = |game: usize| {
        let years = [(Some(guides[game].milestone.year), true), (games[game].year, false)];
        years.map(|(year, is_machine)| Milestone { year, game, is_machine })
    };
    let mut all: Vec<_> = (0..games.len()).flat_map(both).collect();
    all.sort_by_key(|milestone| milestone.year.unwrap_or(u16::MAX));
    all
}

/// Where each milestone is along the rail.
fn rail(milestones: &[Milestone]) -> Vec<f32> {
    let mut along = vec![0.0];
    for pair in milestones.windows(2) {
        let years = pair[1].year.zip(pair[0].year).map(|(later, year)| f32::from(later - year));
        along.push(along[along.len() - 1] + SPARE_YEARS + years.unwrap_or(UNKNOWN_YEARS));
    }
    let length = along[along.len() - 1];
    along.into_iter().map(|at| RAIL_ENDS[0].lerp(RAIL_ENDS[1], at / length)).collect()
}

pub fn lay_out(stage: &mut ChildSpawnerCommands, scene: Scene, art: &mut Art) {
    let milestones = milestones(scene.games, scene.guides);
    let (centre, glow) = (Vec2::new(640.0, 230.0), LAMPLIGHT.with_alpha(0.3));
    stage.spawn(light(art, "shell/glow", glow, centre, Vec2::new(1300.0, 800.0)));
    stage.spawn(light(art, "museum/beam", glow, centre, Vec2::new(900.0, 440.0)));
    stage.spawn(hung(art, "museum/lamp", 612.0, 0.0));
    for (index, &milestone) in milestones.iter().enumerate() {
        let layout = furniture::place(Vec2::new(640.0 - PIECE.x / 2.0, PIECE_TOP), PIECE);
        stage
            .spawn((Piece(index), Handle(milestone), Lit(1.0), layout))
            .with_children(|piece| hang(piece, milestone, scene, art));
    }
    let here = scene.originals.iter().filter(|&&is_here| is_here).count();
    let tally = format!("★  {here} of {} originals on show", scene.games.len());
    stage.spawn((
        furniture::heading().justify_apart(),
        children![Type::Title.node("Museum", theme::INK), theme::tag(tally, theme::AMBER)],
    ));
    stage.spawn((Caption, within([140.0, 356.0, 1000.0, 130.0], theme::centred(4.0))));
    let rail = rail(&milestones);
    lay_rail(stage, &milestones, &rail, scene, art);
    let position = milestones.iter().position(|it| it.is_at(&scene.visit)).unwrap_or(0) as f32;
    stage.spawn((Wall { milestones, rail, position, captioned: None }, Node::default()));
}

fn hang(piece: &mut ChildSpawnerCommands, milestone: Milestone, scene: Scene, art: &mut Art) {
    let (game, has_original) = (scene.games[milestone.game], scene.originals[milestone.game]);
    if milestone.is_machine {
        let feed = Feed::Demonstration(milestone.game, scene.visit.edition(has_original));
        let drawing = (game.cabinet, scene.guides[milestone.game].model);
        piece.spawn(hung(art, "museum/shelf", 0.0, 236.0));
        return monitor::machine(piece, art, drawing, feed, Vec2::new(26.0, 22.0), 448.0);
    }
    let (corner, size) = (Vec2::new(26.0, -4.0), Vec2::new(448.0, 301.0));
    let (inner_corner, inner_size) = framed(corner, size);
    piece.spawn(placed(art, game.poster, inner_corner, inner_size));
    piece.spawn(placed(art, "museum/frame", corner, size));
    if has_original {
        piece.spawn(hung(art, "museum/seal", 418.0, 196.0));
    }
}

fn lay_rail(
    stage: &mut ChildSpawnerCommands,
    milestones: &[Milestone],
    rail: &[f32],
    scene: Scene,
    art: &mut Art,
) {
    let mut spans = Vec::from_iter((0..scene.games.len()).map(|game| {
        let mut ends =
            milestones.iter().zip(rail).filter(|(it, _)| it.game == game).map(|it| *it.1);
        (game, ends.next().unwrap_or_default(), ends.next().unwrap_or_default())
    }));
    // The shortest is the lowest, so that few cross.
    spans.sort_by(|a, b| (a.2 - a.1).total_cmp(&(b.2 - b.1)));
    for (rank, (game, from, to)) in spans.into_iter().enumerate() {
        let height = 28.0 + 48.0 * rank as f32 / scene.games.len() as f32;
        let arch = Node {
            border: UiRect { bottom: px(0), ..UiRect::all(px(3)) },
            border_radius: BorderRadius::top(px(14)),
            ..default()
        };
        let area = [from - 1.5, RAIL_Y - height, to - from + 3.0, height];
        stage.spawn((Bridge(game), within(area, arch)));
    }
    let known = milestones.iter().zip(rail).filter(|(it, _)| it.year.is_some()).map(|it| *it.1);
    let (start, end) = (RAIL_ENDS[0] - 40.0, known.fold(0.0, f32::max) + 40.0);
    stage.spawn(furniture::rod(start..end, RAIL_Y));
    stage
        .spawn((Cursor, light(art, "shell/glow", LAMPLIGHT, Vec2::Y * RAIL_Y, Vec2::splat(130.0))));
    for (&milestone, &x) in milestones.iter().zip(rail) {
        let accent = scene.games[milestone.game].accent;
        // A machine is a chip, and a game a ball.
        let (radius, fill) = if milestone.is_machine { (3, theme::NIGHT) } else { (11, accent) };
        let stud = theme::fixed(Vec2::splat(22.0)).border(UiRect::all(px(3))).rounded(radius);
        // A game whose year is not known goes by its name.
        let title = scene.games[milestone.game].title;
        let year = milestone.year.map_or(title.to_owned(), |year| year.to_string());
        stage.spawn((
            Handle(milestone),
            within([x - 34.0, RAIL_Y - 11.0, 68.0, 54.0], theme::centred(4.0)),
            children![
                (stud, BackgroundColor(fill), BorderColor::all(accent)),
                (Type::Key.node(year, theme::INK), TextLayout::no_wrap()),
            ],
        ));
    }
}

fn entered(visit: Visit) -> Visit {
    visit.at(Place::Room, visit.exhibit)
}

fn control(
    press: Res<Press>,
    mouse: Res<Mouse>,
    wall: Single<&Wall>,
    mut scrolled: Local<f32>,
    mut visit: ResMut<Visit>,
    mut sounds: MessageWriter<PlaySound>,
) {
    *scrolled = scrolled.fract() + mouse.scrolled;
    let stride = match press.action {
        Some(Action::Confirm) => {
            *visit = entered(*visit);
            sounds.write(PlaySound(&shell::CONFIRM));
            return;
        }
        Some(Action::Left | Action::Previous) => -1,
        Some(Action::Right | Action::Next) => 1,
        _ => -*scrolled as isize,
    };
    let Some(now) = wall.milestones.iter().position(|it| it.is_at(&visit)) else { return };
    if stride != 0 {
        let next = (now as isize + stride).rem_euclid(wall.milestones.len() as isize);
        *visit = wall.milestones[next as usize].visited(*visit);
        sounds.write(PlaySound(&shell::MOVE));
    }
}

fn offer_hints(mut hints: ResMut<Hints>) {
    hints.offer(&[Action::Left, Action::Right], "Through the years");
    hints.offer(&[Action::Confirm], "Step inside");
}

fn glide(
    mut wall: Single<&mut Wall>,
    mut pieces: Query<(&Piece, &mut UiTransform, &mut Lit, &mut Visibility), Without<Cursor>>,
    mut cursor: Single<&mut UiTransform, With<Cursor>>,
    visit: Res<Visit>,
    settings: Res<Settings>,
    time: Res<Time>,
) {
    let Some(goal) = wall.milestones.iter().position(|it| it.is_at(&visit)) else { return };
    ease(&mut wall.position, goal as f32, 0.35, &time);
    if settings.reduced_motion {
        wall.position = goal as f32;
    }
    for (piece, mut place, mut lit, mut visibility) in &mut pieces {
        let offset = piece.0 as f32 - wall.position;
        let aside = offset.abs().min(1.0);
        place.translation.x = px(PITCH * offset);
        place.scale = Vec2::splat(1.0.lerp(0.66, aside));
        lit.0 = 1.0.lerp(0.55, aside);
        visibility.set_if_neq(shown_if(offset.abs() < 2.4));
    }
    let [before, after] =
        [wall.position.floor(), wall.position.ceil()].map(|at| wall.rail[at as usize]);
    cursor.translation.x = px(before.lerp(after, wall.position.fract()));
}

fn caption(
    mut wall: Single<&mut Wall>,
    caption: Single<Entity, With<Caption>>,
    mut handles: Query<(&Handle, &mut Choice)>,
    mut bridges: Query<(&Bridge, &mut BorderColor)>,
    visit: Res<Visit>,
    games: Res<Games>,
    guides: Res<Guides>,
    mut commands: Commands,
) {
    let index = wall.milestones.iter().position(|it| it.is_at(&visit));
    let before = std::mem::replace(&mut wall.captioned, index);
    let Some(milestone) = index.filter(|_| before != index).map(|at| wall.milestones[at]) else {
        return;
    };
    for (&Handle(own), mut choice) in &mut handles {
        *choice = Choice::Go(if own == milestone { entered(*visit) } else { own.visited(*visit) });
    }
    for (&Bridge(game), mut color) in &mut bridges {
        let alpha = if game == visit.game { 1.0 } else { 0.1 };
        *color = BorderColor::all(games[game].accent.with_alpha(alpha));
    }
    let (game, guide) = (games[visit.game], &guides[visit.game]);
    let wait = game.year.map(|year| format!(", {} years later", year - guide.milestone.year));
    let (title, text, link) = if milestone.is_machine {
        let note = &guide.milestone.note;
        (note.title, &note.text, format!("Runs {}", game.title))
    } else {
        (game.title, &guide.summary, format!("On the {}", game.cabinet.name))
    };
    let year = milestone.year.map_or(String::new(), |year| format!("{year}  "));
    let title = (
        theme::row(0.0),
        children![Type::Title.node(year, game.accent), Type::Title.node(title, theme::INK)],
    );
    commands.entity(*caption).despawn_children().insert((
        furniture::Arriving::from(Vec2::Y * 12.0),
        children![
            title,
            centred_text(Type::Body, text.clone(), theme::INK),
            Type::Caption.node(link + &wait.unwrap_or_default(), game.accent),
        ],
    ));
}
