//! The Records screen: a cabinet of cups, medals and badges, and a plaque on the one in focus.

use flipside_shell::prelude::*;
use flipside_shell::ui::Focusable;

use super::RecordBook;
use super::trophies::{self, Trophy};
use crate::dossier::{Dossier, WIDTH};
use crate::prizes::picture;

/// Where things stand on each shelf of `challenges/cabinet`, from its foot.
const SHELVES: [f32; 4] = [392.0, 230.0, 124.0, 17.0];
const LOCKED: Color = Color::srgb(0.3, 0.3, 0.33);

/// The light behind a trophy.
#[derive(Component)]
struct Halo;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Records), spawn).add_systems(
        Update,
        (offer_hints.in_set(FrameSet::Observe), (describe, light_up).in_set(FrameSet::Present))
            .run_if(in_state(Screen::Records).and_then(in_state(Overlay::None))),
    );
}

pub(super) fn spawn(
    mut commands: Commands,
    mut art: Art,
    games: Res<Games>,
    book: Res<RecordBook>,
    store: Res<Storage>,
) {
    let root = spawn_screen(&mut commands, &mut art, Screen::Records);
    let shelves = trophies::shelves(*games, &book, &store);
    commands.spawn((theme::stage(6.0), ChildOf(root))).with_children(|stage| {
        stage.spawn((Type::Display.node("Records", theme::INK), Node::default().width(WIDTH)));
        let body =
            Node { align_items: AlignItems::Stretch, ..theme::row(14.0).width(WIDTH).rigid() };
        stage.spawn(body).with_children(|body| {
            body.spawn(picture(&mut art, "challenges/cabinet", 850.0, Color::WHITE)).with_children(
                |cabinet| {
                    for (level, (trophies, foot)) in shelves.iter().zip(SHELVES).enumerate() {
                        let row = Node {
                            align_items: AlignItems::End,
                            ..Node::default().absolute().bottom(foot).full_width().padded(18, 0)
                        };
                        cabinet.spawn(row).with_children(|row| {
                            for (place, trophy) in trophies.iter().enumerate() {
                                stand(row, trophy, level + place == 0, &mut art);
                            }
                        });
                    }
                },
            );
            let plaque = theme::equal_share(theme::centred(8.0)).padded(22, 22);
            body.spawn((Dossier::default(), theme::panel(plaque, 18.0)));
        });
    });
}

fn stand(row: &mut ChildSpawnerCommands, trophy: &Trophy, has_focus: bool, art: &mut Art) {
    let place = (
        trophy.clone(),
        Focusable,
        Pickable::default(),
        theme::equal_share(theme::centred(2.0)).min_width(0),
    );
    row.spawn(place).insert_if(AutoFocus, || has_focus).with_children(|place| {
        let (glow, size) = picture(art, "shell/glow", 250.0, Color::NONE);
        place.spawn((Halo, glow, size.absolute().bottom(-70)));
        if !trophy.label.is_empty() {
            place.spawn((Type::Key.node(trophy.label.clone(), trophy.ink), TextLayout::no_wrap()));
        }
        place.spawn(Node { align_items: AlignItems::End, ..default() }).with_children(|group| {
            if let Some(companion) = trophy.companion {
                let (image, size) = picture(art, companion, 96.0, Color::WHITE);
                group.spawn((image, size.margin(UiRect::right(px(-24)))));
            }
            group.spawn(likeness(trophy, trophy.width, art));
        });
    });
}

fn likeness(trophy: &Trophy, width: f32, art: &mut Art) -> (ImageNode, Node) {
    picture(art, trophy.art, width, if trophy.is_dim { LOCKED } else { Color::WHITE })
}

fn light_up(
    focus: Res<InputFocus>,
    time: Res<Time>,
    mut halos: Query<(&ChildOf, &mut ImageNode), With<Halo>>,
    mut places: Query<&mut UiTransform, With<Trophy>>,
) {
    for (&ChildOf(trophy), mut halo) in &mut halos {
        let (mut lit, goal) = (halo.color.alpha(), f32::from(focus.get() == Some(trophy)));
        if lit != goal
            && let Ok(mut place) = places.get_mut(trophy)
        {
            ease(&mut lit, goal, 0.16, &time);
            halo.color = theme::AMBER.with_alpha(lit);
            (place.scale, place.translation.y) = (Vec2::splat(1.0 + 0.1 * lit), px(-6.0 * lit));
        }
    }
}

fn describe(
    focus: Res<InputFocus>,
    trophies: Query<&Trophy>,
    plaque: Single<(Entity, &mut Dossier)>,
    mut art: Art,
    mut commands: Commands,
) {
    let (entity, mut plaque) = plaque.into_inner();
    let Some(trophy) = plaque.turn_to(&focus, &trophies) else { return };
    let centred = TextLayout::justify(Justify::Center);
    commands.entity(entity).despawn_children().with_children(|plaque| {
        let width = if trophy.figures.len() > 2 { 1.1 } else { 1.9 } * trophy.width;
        plaque.spawn((theme::middle().grow(), children![likeness(trophy, width, &mut art)]));
        plaque.spawn(Type::Key.node(trophy.status.clone(), trophy.ink));
        plaque.spawn((Type::Heading.node(trophy.title, theme::INK), centred));
        plaque.spawn((Type::Caption.node(trophy.words.clone(), theme::INK), centred));
        plaque
            .spawn(theme::column(5.0).full_width().grow().margin(UiRect::top(px(10))))
            .with_children(|list| {
                for (name, value) in trophy.figures.clone() {
                    let line = children![
                        Type::Caption.node(name, theme::FAINT),
                        Type::Caption.node(value, theme::INK)
                    ];
                    list.spawn((theme::spread(), line));
                }
            });
    });
}

fn offer_hints(mut hints: ResMut<Hints>) {
    hints.offer(&Action::DIRECTIONS, "Look");
}
