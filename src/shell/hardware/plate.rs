//! The plate that names the machine, the program that it is running, and the original's author.
//! Until the original is here, a tag on it offers that.

use bevy::prelude::*;
use bevy::text::TextBounds;
use flipside_core::flip::{Edition, Face};

use super::MachineRoot;
use crate::active_game::{ActiveGame, led_by};
use crate::art::Art;
use crate::audio::{PlaySound, shell};
use crate::documents::GetOriginal;
use crate::frame::FrameSet;
use crate::games::GameEntry;
use crate::input::{Device, Press};
use crate::settings::Settings;
use crate::states::Screen;
use crate::ui::shown_if;
use crate::ui::theme::{self, Type};

const ENGRAVING: Color = Color::srgb_u8(0x2A, 0x1A, 0x06);
/// The tag's place on the plate, whose lower edge it hangs over.
const TAG: Vec3 = Vec3::new(0.0, -76.0, 2.0);
const TAG_SIZE: Vec2 = Vec2::new(264.0, 32.0);

/// A line that depends on the edition.
#[derive(Component)]
struct Line(fn(&GameEntry, Edition) -> String);

#[derive(Component)]
struct Tag;

#[derive(Component)]
struct TagWords;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            click_tag.in_set(FrameSet::Control).run_if(led_by(Face::Machine)),
            (write_lines, show_tag).in_set(FrameSet::Present),
        )
            .run_if(in_state(Screen::Play)),
    );
}

pub(super) fn spawn(
    mut commands: Commands,
    mut art: Art,
    active: Res<ActiveGame>,
    root: Single<Entity, With<MachineRoot>>,
) {
    let cabinet = active.entry.cabinet;
    let at = |y| {
        (
            Transform::from_xyz(0.0, y, 1.0),
            TextBounds::new_horizontal(310.0),
            TextLayout::justify(Justify::Center),
        )
    };
    commands.spawn((
        art.sprite("shell/plate"),
        Transform::from_translation(cabinet.plate.extend(3.0)),
        ChildOf(*root),
        children![
            (Type::Heading.sprite(cabinet.name, ENGRAVING), at(42.0)),
            (Type::Label.sprite("", ENGRAVING), Line(program), at(3.0)),
            (Type::Key.sprite("", ENGRAVING), Line(credit), at(-35.0)),
            (
                Tag,
                art.sprite("shell/plate-tag"),
                Transform::from_translation(TAG),
                children![(TagWords, Type::Key.sprite("", theme::AMBER), at(0.0))],
            ),
        ],
    ));
}

fn program(game: &GameEntry, edition: Edition) -> String {
    match edition {
        Edition::House => format!("{}, house edition", game.title),
        Edition::Original => format!("{}, original edition", game.title),
    }
}

fn credit(game: &GameEntry, edition: Edition) -> String {
    match edition {
        Edition::House => format!("Our program, after the original\nby {}", game.author),
        Edition::Original => game.credit.to_owned(),
    }
}

/// All that the plate says, in one line, for when there is no plate.
pub(super) fn caption() -> impl Bundle {
    let line = Line(|game, edition| {
        let credit = credit(game, edition).replace('\n', " ");
        format!("{}  ·  {}  ·  {credit}", game.cabinet.name, program(game, edition))
    });
    (Type::Caption.sprite("", theme::FAINT), line)
}

fn write_lines(active: Res<ActiveGame>, mut lines: Query<(&Line, &mut Text2d)>) {
    for (Line(wording), mut text) in &mut lines {
        theme::rewrite(&mut text, &wording(active.entry, active.session.edition()));
    }
}

fn show_tag(
    active: Res<ActiveGame>,

    device: Res<Device>,
    settings: Res<Settings>,
    mut tag: Single<&mut Visibility, With<Tag>>,
    mut words: Single<&mut Text2d, With<TagWords>>,
) {
    // Only the player's own game can be carried over to it.
    let is_own = active.session.is_saved() && !active.session.is_tinkered();
    let is_offered = !active.session.has_original() && is_own && !settings.plain_pixels;
    tag.set_if_neq(shown_if(is_offered));
    // Every key and button is the game's, so they go by the pause menu.
    let way = if *device == Device::Mouse { "Click" } else { "Pause" };
    theme::rewrite(&mut words, &format!("{way} to get the original"));
}

fn click_tag(
    press: Res<Press>,
    active: Res<ActiveGame>,
    tag: Single<&Visibility, With<Tag>>,
    mut commands: Commands,
) {
    let area = Rect::from_center_size(active.entry.cabinet.plate + TAG.xy(), TAG_SIZE);
    if **tag != Visibility::Hidden && press.click.is_some_and(|point| area.contains(point)) {
        commands.write_message(GetOriginal(active.entry));
        commands.write_message(PlaySound(&shell::CONFIRM));
    }
}
