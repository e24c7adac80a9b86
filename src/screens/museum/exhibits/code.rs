//! A listing in colour, with the stop's lines marked and the running line lit.

use std::ops::Range;
use std::sync::Arc;

use bevy::asset::uuid_handle;
use bevy_egui::egui::FontDefinitions;
use flipside_core::flip::Edition;
use flipside_core::museum::Pace;
use flipside_core::passage::Passage;
use flipside_emulation::reader::Language;
use flipside_shell::input::Mouse;
use flipside_shell::prelude::*;
use flipside_shell::syntax::{self, Token};
use flipside_shell::ui::parts::{DIM, WELL};

use super::edition_name;
use crate::museum::furniture::within;
use crate::museum::machines::Machines;
use crate::museum::visit::{Scene, Visit};

const FONT: Handle<Font> = uuid_handle!("6f1c1f0e-52b7-4a0e-9d41-0f11b51de003");
const FONT_SIZE: f32 = 16.0;
/// A cell's width and height, in font sizes.
const CELL: Vec2 = Vec2::new(0.603, 1.4);
const BAR_HEIGHT: f32 = 46.0;
/// The columns of the line number, and of the indent where a line is carried over.
const GUTTER: usize = 5;
const CARRIED: usize = 6;
/// More than any line needs.
const LONGEST_LINE: usize = 400;
/// The rows left in sight around the stop's first line, or the running one.
const CONTEXT: usize = 2;

/// A line, or the part of one that fits a row.
struct Row {
    line: usize,
    is_carried: bool,
    pieces: Vec<(Token, String)>,
}

#[derive(Component)]
struct Sheet {
    edition: Edition,
    file: Arc<str>,
    marked: Range<usize>,
    accent: Color,
    font_size: f32,
    rows: Vec<Row>,
    /// The first row in sight, how many are, and the first when they were last spawned.
    top: usize,
    height: usize,
    drawn_top: Option<usize>,
    /// Once the visitor has scrolled, it no longer follows the running line.
    is_scrolled: bool,
}

/// A row on show, and how brightly its having run still lights it.
#[derive(Component)]
struct Glow {
    line: usize,
    strength: f32,
}

#[derive(Component)]
struct Status;

pub(super) fn plugin(app: &mut App) {
    // The inspector's and the workbench's own font.
    let font = Font::from_bytes(FontDefinitions::default().font_data["Hack"].font.to_vec());
    let mut fonts = app.world_mut().resource_mut::<Assets<Font>>();
    fonts.insert(&FONT, font).expect("a constant handle is always valid");
    app.add_systems(
        Update,
        (
            (scroll.in_set(FrameSet::Control), offer_hint.in_set(FrameSet::Observe))
                .run_if(in_state(Overlay::None)),
            (draw, light).chain().in_set(FrameSet::Present),
        )
            .run_if(any_with_component::<Sheet>),
    );
}

pub fn lay_out(stage: &mut ChildSpawnerCommands, scene: Scene, area: [f32; 4]) {
    let font_size = FONT_SIZE * scene.text_scale;
    let cells =
        (Vec2::new(area[2] - 36.0, area[3] - BAR_HEIGHT - 20.0) / CELL / font_size).as_uvec2();
    let found = scene.demonstration.and_then(|it| Some((it.language(), it.passage(scene.item())?)));
    let layout = within(area, theme::column(0.0)).padded(6, 6);
    stage.spawn(theme::panel(layout, 18.0)).with_children(|panel| {
        let (edition, accent) = (scene.edition(), scene.game().accent);
        panel.spawn((
            theme::spread().height(BAR_HEIGHT - 6.0).padded(12, 0).rigid(),
            children![
                Type::Key.node(edition_name(edition), accent),
                (Status, Type::Small.node("", theme::FAINT)),
            ],
        ));
        let well = theme::column(0.0).grow().padded(0, 4).rounded(12);
        let mut well = panel.spawn((well, BackgroundColor(WELL)));
        let Some((language, passage)) = found else {
            let words = match scene.demonstration {
                Some(_) => "Your copy of the listing has another name for this part.",
                None => "Switching on…",
            };
            well.with_child((
                Type::Body.node(words, theme::FAINT),
                Node::default().margin(px(20).all()),
            ));
            return;
        };
        let rows = rows(language, passage, cells.x as usize - GUTTER);
        let first = rows.iter().position(|row| row.line == passage.lines.start).unwrap_or(0);
        well.insert(Sheet {
            edition,
            file: passage.file.clone(),
            marked: passage.lines.clone(),
            accent,
            font_size,
            rows,
            top: first.saturating_sub(CONTEXT),
            height: cells.y as usize,
            drawn_top: None,
            is_scrolled: false,
        });
    });
}

fn rows(language: Language, passage: &Passage, columns: usize) -> Vec<Row> {
    let (mut rows, mut depth) = (Vec::new(), 0);
    for (text, line) in passage.text.lines().zip(1..) {
        if text.trim().is_empty() && passage.lines.contains(&line) {
            continue;
        }
        let mut pieces = syntax::coloured(language, text.trim_end(), LONGEST_LINE, &mut depth);
        // There is no room for a column of comments, so each is drawn up to its code.
        if let [.., _, (Token::Plain, gap), (Token::Comment, _)] = &mut pieces[..]
            && gap.trim().is_empty()
        {
            gap.truncate(2);
        }
        let (mut row, mut used) = (Row { line, is_carried: false, pieces: Vec::new() }, 0);
        for (token, piece) in pieces {
            for word in piece.split_inclusive(' ') {
                let word: String = word.chars().take(columns - CARRIED).collect();
                if used + word.trim_end().chars().count() > columns {
                    let pieces = vec![(Token::Plain, " ".repeat(CARRIED))];
                    rows.push(std::mem::replace(&mut row, Row { line, is_carried: true, pieces }));
                    used = CARRIED;
                }
                used += word.chars().count();
                match row.pieces.last_mut() {
                    Some((last, text)) if *last == token || word == " " => *text += &word,
                    _ => row.pieces.push((token, word)),
                }
            }
        }
        rows.push(row);
    }
    rows
}

fn scroll(
    press: Res<Press>,
    mouse: Res<Mouse>,
    mut wheel: Local<f32>,
    mut sheet: Single<&mut Sheet>,
) {
    *wheel = wheel.fract() - 3.0 * mouse.scrolled;
    let stride = match press.action {
        Some(Action::Up) => -3,
        Some(Action::Down) => 3,
        _ => *wheel as isize,
    };
    if stride != 0 {
        (sheet.top, sheet.is_scrolled) = (sheet.top.saturating_add_signed(stride), true);
    }
}

fn offer_hint(mut hints: ResMut<Hints>) {
    hints.offer(&[Action::Up, Action::Down], "Scroll");
}

fn draw(
    sheet: Single<(Entity, &mut Sheet)>,
    machines: Res<Machines>,
    visit: Res<Visit>,
    mut commands: Commands,
) {
    let (entity, mut sheet) = sheet.into_inner();
    let demonstration = machines.demonstration(visit.game, sheet.edition);
    let held = demonstration.filter(|it| matches!(it.pace(), Pace::Held(_)) && !sheet.is_scrolled);
    if let Some(running) = held.and_then(|it| it.line())
        && let Some(row) = sheet.rows.iter().position(|row| row.line == running.line)
    {
        let lowest = (row + CONTEXT + 1).saturating_sub(sheet.height);
        sheet.top = sheet.top.max(lowest).min(row.saturating_sub(CONTEXT));
    }
    let top = sheet.top.min(sheet.rows.len().saturating_sub(sheet.height));
    sheet.top = top;
    if sheet.drawn_top.replace(top) == Some(top) {
        return;
    }
    let font = TextFont { font: FONT.into(), ..TextFont::from_font_size(sheet.font_size) };
    commands.entity(entity).despawn_children().with_children(|well| {
        for row in sheet.rows.iter().skip(top).take(sheet.height) {
            let is_marked = sheet.marked.contains(&row.line);
            let number = if row.is_carried { String::new() } else { row.line.to_string() };
            let layout = theme::row(0.0).height(CELL.y * sheet.font_size).padded(6, 0).rigid();
            let edge = BorderColor::all(if is_marked { sheet.accent } else { Color::NONE });
            let number = Text(format!("{number:>0$}  ", GUTTER - 2));
            let glow = Glow { line: row.line, strength: 0.0 };
            well.spawn((glow, layout.border(UiRect::left(px(4))), edge)).with_children(|cells| {
                let mut text =
                    cells.spawn((number, font.clone(), TextColor(DIM), TextLayout::no_wrap()));
                for (token, piece) in &row.pieces {
                    let ink = token.ink().mix(&WELL, if is_marked { 0.0 } else { 0.4 });
                    text.with_child((TextSpan::new(piece), font.clone(), TextColor(ink)));
                }
            });
        }
    });
}

fn light(
    sheet: Single<&Sheet>,
    machines: Res<Machines>,
    visit: Res<Visit>,
    time: Res<Time>,
    mut rows: Query<(&mut Glow, &mut BackgroundColor)>,
    mut status: Single<&mut Text, With<Status>>,
) {
    let Some(demonstration) = machines.demonstration(visit.game, sheet.edition) else { return };
    let running = demonstration.line().filter(|it| it.file == sheet.file).map(|it| it.line);
    for (mut glow, mut ground) in &mut rows {
        ease(&mut glow.strength, 0.0, 0.4, &time);
        if running == Some(glow.line) {
            glow.strength = 1.0;
        }
        let marked = WELL.mix(&sheet.accent, 0.08 * f32::from(sheet.marked.contains(&glow.line)));
        ground.set_if_neq(BackgroundColor(marked.mix(&sheet.accent, 0.3 * glow.strength)));
    }
    let words = match (demonstration.pace(), running) {
        (Pace::Held(_), Some(line)) => format!("▶  Slowed down, at line {line}"),
        (Pace::Hurrying, _) => "▶▶  Winding on to this stop".to_owned(),
        _ => "▶  Full speed".to_owned(),
    };
    theme::rewrite(&mut status, &words);
}
