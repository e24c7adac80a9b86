//! The heists' screen: a wall of safes, a row for each game, and the dossier of the one in focus.

use flipside_core::flip::Edition;
use flipside_core::flip::heist::Haul;
use flipside_core::medals::MOST_MEDALS;
use flipside_shell::prelude::*;
use flipside_shell::ui::MenuRow;

use crate::dossier::{self, Dossier};
use crate::tasks::{Chosen, Job, terms};
use crate::{Catalogue, prizes};

const DOSSIER_WIDTH: f32 = 470.0;
const SAFE: Vec2 = Vec2::new(88.0, 98.0);
const GAP: f32 = 10.0;
/// How many unsolved heists of a game are open at once, so that one hard one bars nobody.
const OPEN_AT_ONCE: usize = 2;
const LOCKED: &str = "Crack an earlier one in this row first.";

/// The screen's root, which is filled once it is known which originals are here.
#[derive(Component)]
struct Wall;

#[derive(Component, Clone)]
struct Safe {
    job: Job,
    stars: u8,
    is_locked: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Heists), spawn).add_systems(
        Update,
        (
            offer_hints.in_set(FrameSet::Observe).run_if(in_state(Overlay::None)),
            (fill, show_dossier, dossier::keep_column).chain().in_set(FrameSet::Present),
        )
            .run_if(in_state(Screen::Heists)),
    );
}

fn spawn(mut commands: Commands, mut art: Art) {
    let root = spawn_screen(&mut commands, &mut art, Screen::Heists);
    commands.spawn((Wall, theme::stage(12.0), ChildOf(root)));
}

/// An original's heist stands apart from the ladder, and is there only if the original is.
fn safes(game: &'static GameEntry, haul: &Haul, has_original: bool) -> Vec<Safe> {
    let jobs = Job::all_of(game).filter(|job| job.heist.edition == Edition::House || has_original);
    let mut unsolved = 0;
    jobs.map(|job| {
        let stars = haul.stars(job.heist.id);
        unsolved += usize::from(stars == 0);
        let is_locked =
            stars == 0 && unsolved > OPEN_AT_ONCE && job.heist.edition == Edition::House;
        Safe { job, stars, is_locked }
    })
    .collect()
}

fn fill(
    wall: Single<Entity, (With<Wall>, Without<Children>)>,
    catalogue: Res<Catalogue>,
    games: Res<Games>,
    store: Res<Storage>,
    chosen: Res<Chosen>,
    mut art: Art,
    mut commands: Commands,
) {
    if catalogue.is_reading() {
        return;
    }
    let haul = Haul::load(&store);
    let row = |&game| safes(game, &haul, catalogue.has_original(game) == Some(true));
    let rows: Vec<_> = games.iter().map(row).filter(|row| !row.is_empty()).collect();
    let all = || rows.iter().flatten();
    let wanted = all().find(|safe| Some(safe.job.heist.id) == chosen.0 && !safe.is_locked);
    let first = wanted.map(|safe| safe.job.clone()).or_else(|| Job::next(*games, &store));
    let first = first.as_ref().or(all().next().map(|safe| &safe.job)).map(|job| job.heist.id);
    let (won, most) = (
        all().map(|safe| usize::from(safe.stars)).sum::<usize>(),
        all().count() * usize::from(MOST_MEDALS),
    );
    commands.entity(*wall).with_children(|wall| {
        let pitch = "Each game is rigged. Break into its machine, and win.".to_owned();
        wall.spawn(dossier::heading(&mut art, "Heists", pitch, format!("{won} of {most}")));
        dossier::lay_out(wall, DOSSIER_WIDTH, |shelves| {
            rows.iter().for_each(|row| shelf(shelves, row, first, &mut art))
        });
    });
}

fn shelf(shelves: &mut ChildSpawnerCommands, safes: &[Safe], first: Option<&str>, art: &mut Art) {
    let game = safes[0].job.game;
    shelves.spawn(theme::row(GAP)).with_children(|shelf| {
        shelf.spawn((Type::Label.node(game.title, game.accent), Node::default().width(110)));
        shelf.spawn((MenuRow { current: 0 }, theme::row(GAP))).with_children(|row| {
            for safe in safes {
                let layout = theme::centred(3.0).width(SAFE.x).height(SAFE.y).justify_centre();
                let mut item = row.spawn((
                    safe.clone(),
                    MenuItem::new(game.accent),
                    theme::panel(layout, 14.0),
                ));
                item.insert_if(AutoFocus, || Some(safe.job.heist.id) == first).observe(begin);
                item.with_children(|item| door(item, safe, art));
            }
        });
        if safes.iter().all(|safe| safe.job.heist.edition == Edition::House) {
            shelf.spawn(vacancy());
        }
    });
}

/// Where an original's heist will be.
fn vacancy() -> impl Bundle {
    let layout =
        theme::middle().width(SAFE.x).height(SAFE.y).border(UiRect::all(px(1))).rounded(14);
    let words = (
        Type::Small.node("Needs\nthe\noriginal", theme::FAINT.with_alpha(0.6)),
        TextLayout::justify(Justify::Center),
    );
    (
        layout,
        BackgroundColor(theme::NIGHT.with_alpha(0.45)),
        BorderColor::all(theme::PANEL_TOP),
        children![words],
    )
}

fn door(item: &mut ChildSpawnerCommands, Safe { job, stars, is_locked }: &Safe, art: &mut Art) {
    let (image, size) = art.node(if *stars > 0 { "heists/safe-open" } else { "heists/safe" });
    let paint = match job.heist.edition {
        _ if *is_locked => Color::srgb(0.4, 0.38, 0.36),
        _ if *stars > 0 => Color::WHITE,
        Edition::House => Color::WHITE.mix(&job.game.accent, 0.55),
        Edition::Original => Color::srgb(1.0, 0.86, 0.45),
    };
    let mut door = item.spawn((
        image.with_color(paint),
        Node { align_items: AlignItems::Center, ..size.justify_centre() },
    ));
    if *is_locked {
        door.with_child((
            ImageNode::new(art.image("kit/padlock").0),
            theme::fixed(Vec2::new(25.0, 30.0)),
        ));
    }
    item.spawn(prizes::stars(art, *stars, 20.0));
}

fn begin(activated: On<Activate>, safes: Query<&Safe>, mut commands: Commands) -> Result {
    let Safe { job, is_locked, .. } = safes.get(activated.entity)?.clone();
    commands.queue(move |world: &mut World| match is_locked {
        true => _ = world.write_message(Notice::bad(LOCKED)),
        false if job.open(world, None) => world.commands().set_state(Screen::Play),
        false => {
            _ = world.write_message(Notice::bad("The original is no longer in the data folder."))
        }
    });
    Ok(())
}

fn show_dossier(
    dossier: Single<(Entity, &mut Dossier)>,
    focus: Res<InputFocus>,
    safes: Query<&Safe>,
    mut art: Art,
    mut commands: Commands,
) {
    let (entity, mut dossier) = dossier.into_inner();
    let Some(safe) = dossier.turn_to(&focus, &safes) else { return };
    let Job { game, heist } = &safe.job;
    let place = match heist.edition {
        Edition::House => game.title.to_uppercase(),
        Edition::Original => format!("{}, THE ORIGINAL", game.title.to_uppercase()),
    };
    let (standing, ink) = match safe {
        Safe { is_locked: true, .. } => (LOCKED.to_owned(), theme::BAD),
        Safe { stars: 0, .. } => (format!("The loot: {}.", heist.loot), theme::AMBER),
        _ => (format!("✓ You have {}.", heist.loot), theme::GOOD),
    };
    commands.entity(entity).despawn_children().insert(children![
        dossier::window(&mut art, game),
        Type::Key.node(place, game.accent),
        Type::Title.node(heist.title, theme::INK),
        Type::Caption.node(heist.story.clone(), theme::FAINT),
        Type::Label.node(heist.task, theme::INK),
        Type::Caption.node(standing, ink),
        Type::Caption.node(terms(heist), theme::FAINT),
    ]);
}

fn offer_hints(mut hints: ResMut<Hints>) {
    hints.offer(&Action::DIRECTIONS, "Move");
    hints.offer(&[Action::Confirm], "Take the job");
}
