//! A game's room: a row of exhibits on plinths, each under a lamp, and a dome for the original.

use flipside_core::flip::Edition;
use flipside_shell::prelude::*;
use flipside_shell::ui::{Focusable, MenuRow};

use super::choices::{Choice, stepped};
use super::furniture::{
    self, ENGRAVING, LAMPLIGHT, Lit, MARGIN, Stock, centred_text, framed, hung, light, placed,
    within,
};
use super::machines::Feed;
use super::monitor;
use super::visit::{Exhibit, Place, Scene, Visit};
use crate::catalogue::Fact;

/// The width of each exhibit's bay, and then of the dome's.
const BAYS: [f32; 6] = [322.0, 222.0, 178.0, 178.0, 178.0, 178.0];
const BAY_TOP: f32 = 70.0;
const BAY_HEIGHT: f32 = 504.0;
/// In a bay: the top of its plinth, and of a piece of the usual size that stands on it.
const PLINTH_TOP: f32 = 334.0;
const PIECE_TOP: f32 = 114.0;

/// An exhibit or the dome, with what is said of it under the focus.
#[derive(Component)]
struct Bay {
    exhibit: Option<Exhibit>,
    about: String,
    lit: f32,
}

/// The light on a bay, and the piece that stands in it.
#[derive(Component)]
struct Beam;

#[derive(Component)]
struct Piece;

#[derive(Component)]
struct About;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (control.in_set(FrameSet::Control), offer_hints.in_set(FrameSet::Observe))
                .run_if(in_state(Overlay::None)),
            light_up.in_set(FrameSet::Present),
        )
            .run_if(any_with_component::<About>),
    );
}

pub fn lay_out(stage: &mut ChildSpawnerCommands, scene: Scene, art: &mut Art) {
    let (game, visit) = (scene.game(), scene.visit);
    let wash = game.accent.with_alpha(0.16);
    stage.spawn(light(art, "shell/glow", wash, Vec2::new(640.0, 300.0), Vec2::new(2000.0, 900.0)));
    stage.spawn(furniture::rod(MARGIN..1280.0 - MARGIN, BAY_TOP + 1.0));
    let row = within([12.0, BAY_TOP, BAYS.iter().sum(), BAY_HEIGHT], default());
    let stock = Stock::of(art, scene.guide().drawing);
    stage.spawn((MenuRow { current: visit.exhibit as usize }, row, stock)).with_children(|row| {
        // The strongbox has no bay, and the dome stands in its place.
        let exhibits = Exhibit::ALL
            .map(|exhibit| (exhibit != Exhibit::Strongbox).then_some(exhibit))
            .into_iter();
        for (exhibit, width) in exhibits.zip(BAYS) {
            bay(row, exhibit, width, scene, art);
        }
    });
    stage.spawn(furniture::heading()).with_children(|heading| {
        let year = game.year.map(|year| format!(", {year}")).unwrap_or_default();
        heading.spawn(Type::Title.node(game.title, game.accent));
        let credit = Type::Body.node(format!("by {}{year}", game.author), theme::INK);
        heading.spawn((credit, Node::default().grow()));
        heading.spawn(theme::row(6.0)).with_children(|doors| {
            for (index, other) in scene.games.iter().enumerate() {
                let choice = Choice::Go(Visit { game: index, ..visit });
                doors.spawn(furniture::pill(
                    other.title,
                    other.accent,
                    index == visit.game,
                    choice,
                ));
            }
        });
    });
    let foot = within([MARGIN, 584.0, 1280.0 - 2.0 * MARGIN, 70.0], theme::row(24.0));
    stage.spawn(foot).with_children(|foot| {
        foot.spawn((About, Type::Body.node("", theme::INK), theme::equal_share(default())));
        foot.spawn((MenuRow { current: 0 }, theme::row(12.0))).with_children(|buttons| {
            buttons
                .spawn(furniture::item("", game.accent, Choice::Play))
                .with_child((Type::Label.node("", theme::INK), Fact::call(game)));
            let timeline = Choice::Go(visit.at(Place::Timeline, Exhibit::Story));
            buttons.spawn(furniture::item("Timeline", theme::AMBER, timeline));
            let label =
                if scene.stars_to_strongbox() > 0 { "☆  Strongbox" } else { "★  Strongbox" };
            let strongbox = Choice::Go(visit.at(Place::Exhibit, Exhibit::Strongbox));
            buttons
                .spawn(furniture::item(label, theme::AMBER, strongbox))
                .insert_if(AutoFocus, || visit.exhibit == Exhibit::Strongbox);
        });
    });
}

/// The line under a bay's name, and what is said of it under the focus.
fn words(exhibit: Option<Exhibit>, scene: Scene) -> (String, String) {
    let (game, guide, is_here) = (scene.game(), scene.guide(), scene.has_original());
    let (author, machine) = (game.author, game.cabinet.name);
    let to_try = guide.quirks.iter().filter(|quirk| is_here || !quirk.needs_original).count();
    match exhibit {
        Some(Exhibit::Machine) => {
            (machine.to_owned(), format!("The {machine}, switched on, with its parts explained."))
        }
        Some(Exhibit::Story) => {
            (author.to_owned(), "Who wrote it and why, and how it is played.".to_owned())
        }
        Some(Exhibit::Listing) if is_here => (
            "2 tours".to_owned(),
            "Walk through the author's own code, or ours, and watch each line run.".to_owned(),
        ),
        Some(Exhibit::Listing) => (
            format!("{} stops", guide.tour(Edition::House).stops.len()),
            "Watch each line run in the house edition, our own program for this machine."
                .to_owned(),
        ),
        Some(Exhibit::Quirks) => (
            format!("{to_try} of {} to try", guide.quirks.len()),
            "The odd corners of the game. One press sets each up on the machine.".to_owned(),
        ),
        Some(Exhibit::Undone) => (
            format!("{} loose ends", guide.undone.len()),
            "What the original leaves out, beside what our house edition makes of it.".to_owned(),
        ),
        _ if is_here => {
            ("On show".to_owned(), format!("The code of {author} is here, and runs unedited."))
        }
        _ => (
            "Get it".to_owned(),
            "The author's own code is not here yet. Get it, and this room gains a tour.".to_owned(),
        ),
    }
}

fn bay(
    row: &mut ChildSpawnerCommands,
    exhibit: Option<Exhibit>,
    width: f32,
    scene: Scene,
    art: &mut Art,
) {
    let ((detail, about), is_here) = (words(exhibit, scene), scene.has_original());
    let choice = match exhibit {
        None if !is_here => Choice::GetOriginal,
        _ => Choice::Go(scene.visit.at(Place::Exhibit, exhibit.unwrap_or(Exhibit::Listing))),
    };
    let (size, middle) = (Vec2::new(width, BAY_HEIGHT), width / 2.0);
    let mut bay =
        row.spawn((Bay { exhibit, about, lit: 0.0 }, choice, Focusable, theme::fixed(size)));
    bay.insert_if(AutoFocus, || exhibit == Some(scene.visit.exhibit)).with_children(|bay| {
        let cone = Vec2::new(1.5 * width, 380.0);
        bay.spawn((Beam, light(art, "museum/beam", LAMPLIGHT, Vec2::new(middle, 208.0), cone)));
        bay.spawn(hung(art, "museum/lamp", middle - 28.0, 0.0));
        if exhibit.is_none() && is_here {
            let centre = Vec2::new(middle, 246.0);
            bay.spawn(light(art, "shell/glow", theme::AMBER, centre, Vec2::splat(420.0)));
        }
        bay.spawn((Piece, Lit(1.0), furniture::place(Vec2::ZERO, size))).with_children(|piece| {
            piece.spawn(placed(
                art,
                "museum/plinth",
                Vec2::Y * PLINTH_TOP,
                Vec2::new(width, 170.0),
            ));
            stand(piece, exhibit, width, scene, art);
        });
        let face = within(
            [16.0, PLINTH_TOP + 36.0, width - 32.0, 108.0],
            theme::centred(7.0).justify_centre(),
        );
        let name = exhibit.map_or("Original", Exhibit::title);
        let name = (Type::Key.node(name, ENGRAVING), TextLayout::no_wrap());
        bay.spawn((
            face,
            children![
                (furniture::brass(theme::middle().padded(12, 5)), children![name]),
                centred_text(Type::Small, detail, theme::INK),
            ],
        ));
    });
}

fn stand(
    bay: &mut ChildSpawnerCommands,
    exhibit: Option<Exhibit>,
    width: f32,
    scene: Scene,
    art: &mut Art,
) {
    let (game, left) = (scene.game(), width / 2.0 - 80.0);
    let mut set_out = |name| _ = bay.spawn(hung(art, name, left, PIECE_TOP));
    match exhibit {
        Some(Exhibit::Machine) => {
            let feed = Feed::Demonstration(scene.visit.game, scene.edition());
            let (drawing, corner) = ((game.cabinet, scene.guide().model), Vec2::new(15.0, 201.0));
            monitor::machine(bay, art, drawing, feed, corner, width - 30.0);
        }
        Some(Exhibit::Story) => {
            set_out("museum/easel");
            let (corner, size) = (Vec2::new(-1.0, 142.0), Vec2::new(224.0, 150.0));
            let (inner_corner, inner_size) = framed(corner, size);
            bay.spawn(placed(art, game.poster, inner_corner, inner_size));
            bay.spawn(placed(art, "museum/small-frame", corner, size));
        }
        Some(Exhibit::Listing) => set_out("museum/printout"),
        Some(Exhibit::Quirks) => set_out("museum/button"),
        Some(Exhibit::Undone) => set_out("museum/clipboard"),
        _ => {
            let held = if scene.has_original() { "museum/disk" } else { "museum/vacancy" };
            bay.spawn(hung(art, held, left + 28.0, PIECE_TOP + 80.0));
            bay.spawn(hung(art, "museum/dome", left, PIECE_TOP));
        }
    }
    let has_gained = match exhibit {
        Some(Exhibit::Machine | Exhibit::Listing | Exhibit::Undone) => true,
        Some(Exhibit::Quirks) => scene.guide().quirks.iter().any(|quirk| quirk.needs_original),
        _ => false,
    };
    if has_gained && scene.has_original() {
        bay.spawn(hung(art, "museum/seal", width - 62.0, PLINTH_TOP - 34.0));
    }
}

fn control(
    press: Res<Press>,
    games: Res<Games>,
    mut visit: ResMut<Visit>,
    mut sounds: MessageWriter<PlaySound>,
) {
    if let Some(game) = stepped(&press, [Action::Previous, Action::Next], visit.game, games.len()) {
        visit.game = game;
        sounds.write(PlaySound(&shell::MOVE));
    }
}

fn offer_hints(mut hints: ResMut<Hints>) {
    hints.offer(&Action::DIRECTIONS, "Move");
    hints.offer(&[Action::Confirm], "Choose");
    hints.offer(&[Action::Previous, Action::Next], "Another game");
}

fn light_up(
    focus: Res<InputFocus>,
    time: Res<Time>,
    mut visit: ResMut<Visit>,
    mut bays: Query<(Entity, &mut Bay, &Children)>,
    mut beams: Query<&mut ImageNode, With<Beam>>,
    mut pieces: Query<(&mut Lit, &mut UiTransform), With<Piece>>,
    mut about: Single<&mut Text, With<About>>,
) {
    for (entity, mut bay, parts) in &mut bays {
        let is_focused = focus.get() == Some(entity);
        if is_focused {
            theme::rewrite(&mut about, &bay.about);
            visit.exhibit = bay.exhibit.unwrap_or(visit.exhibit);
        }
        ease(&mut bay.lit, f32::from(is_focused), 0.2, &time);
        for &part in parts {
            if let Ok(mut beam) = beams.get_mut(part) {
                beam.color.set_alpha(0.06.lerp(0.75, bay.lit));
            } else if let Ok((mut lit, mut place)) = pieces.get_mut(part) {
                lit.0 = 0.68.lerp(1.0, bay.lit);
                place.scale = Vec2::splat(1.0.lerp(1.04, bay.lit));
            }
        }
    }
}
