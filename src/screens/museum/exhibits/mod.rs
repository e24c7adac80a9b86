//! An exhibit close up: something to look at, and a placard that turns from item to item.

mod code;
mod listing;
mod machine;
mod quirks;
mod story;
mod strongbox;
mod undone;

use flipside_core::flip::Edition;
use flipside_core::museum::Note;
use flipside_shell::prelude::*;

use super::choices::{Choice, stepped};
use super::furniture::{self, Arriving, LAMPLIGHT, MARGIN, light, within};
use super::visit::{Exhibit, Guides, Place, Scene, Visit, is_here};
use crate::Catalogue;

const TOP: f32 = 84.0;
/// The middle of the wall beside the usual placard.
const WALL_MIDDLE: f32 = 430.0;

/// The exhibit's one button, and what the hint strip calls it.
#[derive(Component)]
struct Offer(&'static str);

/// A button's words, and what it does.
type Deed = (&'static str, Choice);

const GET: Deed = ("Get the original", Choice::GetOriginal);
const PLAY: Deed = ("Play the game", Choice::Play);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(code::plugin).add_systems(
        Update,
        (control.in_set(FrameSet::Control), offer_hints.in_set(FrameSet::Observe))
            .run_if(any_with_component::<Offer>.and_then(in_state(Overlay::None))),
    );
}

pub fn lay_out(stage: &mut ChildSpawnerCommands, scene: Scene, art: &mut Art) {
    let (game, visit) = (scene.game(), scene.visit);
    let wash = game.accent.with_alpha(0.14);
    stage.spawn(light(art, "shell/glow", wash, Vec2::new(640.0, 300.0), Vec2::new(2000.0, 900.0)));
    match visit.exhibit {
        Exhibit::Machine => machine::lay_out(stage, scene, art),
        Exhibit::Story => story::lay_out(stage, scene, art),
        Exhibit::Listing => listing::lay_out(stage, scene),
        Exhibit::Quirks => quirks::lay_out(stage, scene, art),
        Exhibit::Undone => undone::lay_out(stage, scene, art),
        Exhibit::Strongbox => strongbox::lay_out(stage, scene, art),
    }
    let stock = furniture::Stock::of(art, scene.guide().drawing);
    stage.spawn((furniture::heading(), stock)).with_children(|heading| {
        heading.spawn(Type::Title.node(game.title, game.accent));
        heading.spawn((Type::Body.node(game.cabinet.name, theme::INK), Node::default().grow()));
        heading.spawn(theme::row(6.0)).with_children(|tabs| {
            for exhibit in Exhibit::ALL {
                let (is_lit, choice) =
                    (exhibit == visit.exhibit, Choice::Go(visit.at(Place::Exhibit, exhibit)));
                tabs.spawn(furniture::pill(exhibit.title(), game.accent, is_lit, choice));
            }
        });
    });
}

fn spotlight(stage: &mut ChildSpawnerCommands, art: &mut Art, x: f32) {
    let color = LAMPLIGHT.with_alpha(0.32);
    stage.spawn(light(art, "shell/glow", color, Vec2::new(x, 280.0), Vec2::new(1300.0, 900.0)));
}

fn edition_name(edition: Edition) -> &'static str {
    match edition {
        Edition::House => "House edition",
        Edition::Original => "★  The original",
    }
}

/// Where the usual placard hangs, and the style of its text, which it is tall enough for.
fn at_the_right(scene: Scene) -> ([f32; 4], Type) {
    let (left, height) = (856.0, 410.0 + 600.0 * (scene.text_scale - 1.0));
    ([left, TOP, 1280.0 - left - MARGIN, height], Type::Body)
}

/// `kind` names the item, as in "PART 2 OF 6". `style` is that of its text.
fn placard(
    stage: &mut ChildSpawnerCommands,
    scene: Scene,
    (area, style): ([f32; 4], Type),
    (kind, note): (&str, &Note),
    deed: Deed,
) {
    let (accent, is_roomy) = (scene.game().accent, matches!(style, Type::Body));
    let (gap, title) = if is_roomy { (14.0, Type::Heading) } else { (6.0, Type::Label) };
    let layout = within(area, theme::column(gap)).padded(gap + 12.0, gap + 6.0);
    stage.spawn(theme::panel(layout, 18.0)).with_children(|placard| {
        placard.spawn(theme::spread()).with_children(|row| pager(row, scene, kind));
        let rule = theme::fixed(Vec2::new(56.0, 3.0)).round_ended();
        placard.spawn((
            Arriving::from(Vec2::X * 14.0),
            theme::column(gap).grow(),
            children![
                title.node(note.title, theme::INK),
                (rule, BackgroundColor(accent)),
                style.node(note.text.clone(), theme::INK),
            ],
        ));
        offer(placard, scene, deed);
    });
}

/// Says which item this is, beside buttons for its neighbours.
fn pager(row: &mut ChildSpawnerCommands, scene: Scene, kind: &str) {
    let (item, items, accent) = (scene.item(), scene.items(), scene.game().accent);
    row.spawn(Type::Key.node(format!("{kind} {} OF {items}", item + 1), accent));
    row.spawn(theme::row(6.0)).with_children(|arrows| {
        for (arrow, stride) in [("←", items - 1), ("→", 1)] {
            let choice = Choice::Go(scene.visit.with_item((item + stride) % items));
            arrows.spawn(furniture::pill(arrow, accent, false, choice));
        }
    });
}

fn offer(parent: &mut ChildSpawnerCommands, scene: Scene, (label, choice): Deed) {
    parent.spawn((Offer(label), furniture::item(label, scene.game().accent, choice), AutoFocus));
}

fn control(
    press: Res<Press>,
    games: Res<Games>,
    guides: Res<Guides>,
    catalogue: Res<Catalogue>,
    mut visit: ResMut<Visit>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let edition = visit.edition(is_here(&catalogue, games[visit.game]));
    let items = visit.exhibit.items(&guides[visit.game], edition);
    visit.item = visit.item.min(items - 1);
    let item = stepped(&press, [Action::Left, Action::Right], visit.item, items);
    let (shoulders, count) = ([Action::Previous, Action::Next], Exhibit::ALL.len());
    let exhibit = stepped(&press, shoulders, visit.exhibit as usize, count);
    *visit = match (item, exhibit) {
        (Some(item), _) => visit.with_item(item),
        (_, Some(exhibit)) => visit.at(Place::Exhibit, Exhibit::ALL[exhibit]),
        _ => return,
    };
    sounds.write(PlaySound(&shell::MOVE));
}

fn offer_hints(offer: Single<&Offer>, mut hints: ResMut<Hints>) {
    hints.offer(&[Action::Left, Action::Right], "Turn");
    hints.offer(&[Action::Confirm], offer.0);
    hints.offer(&[Action::Previous, Action::Next], "Exhibit");
}
