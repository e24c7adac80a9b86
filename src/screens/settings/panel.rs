//! Lays out the settings: the tabs, the page's rows, and the ways that the focus goes among them.

use bevy::input_focus::FocusCause;
use bevy::input_focus::directional_navigation::DirectionalNavigationMap;
use bevy::math::CompassOctant::{East, South};
use bevy::ui_widgets::{ActivateOnPress, Button};
use flipside_shell::controls::{Bindings, ControlKind};
use flipside_shell::input::ControlNames;
use flipside_shell::prelude::*;
use flipside_shell::ui::{Focusable, cap};

use super::capture::{Advice, Capture, noun};
use super::pages::{Contents, Item, PAGES, Preference};
use super::{OpenPage, Stars, Tab, Tabs, showroom, widgets};

/// Small enough to grow to the largest interface scale.
const SIZE: Vec2 = Vec2::new(980.0, 536.0);

/// Holds the open page's rows.
#[derive(Component)]
pub(super) struct Body;

/// The end of a binding's row, which shows the action's control.
#[derive(Component)]
pub(super) struct ShownBinding(ControlKind, Action);

/// How much of the focus's light is on a tab or a row, from 0 to 1.
#[derive(Component)]
pub(super) struct Lit(f32);

pub(super) fn spawn(mut commands: Commands) {
    // Lighter than the pause menu's, so that a change to the picture can be seen behind it.
    let veil = commands.spawn(veil(Overlay::Settings, 0.85)).id();
    let layout = theme::column(16.0).width(SIZE.x).height(SIZE.y).padded(28, 22);
    commands.spawn((theme::dialog(layout), ChildOf(veil))).with_children(|panel| {
        panel.spawn((Tabs, Focusable, AutoFocus, theme::row(8.0))).with_children(|header| {
            let spread = Node::default().grow().margin(UiRect::left(px(6)));
            header.spawn((Type::Title.node("Settings", theme::INK), spread));
            for (index, page) in PAGES.iter().enumerate() {
                let layout = theme::row(0.0).height(46);
                let title = Type::Label.node(page.title, theme::INK);
                header.spawn((Tab(index), Button, plate(layout, 23.0), children![title]));
            }
        });
        panel.spawn((Body, theme::column(8.0).grow()));
    });
}

/// A sunken surface that lights up under the focus.
fn plate(layout: Node, radius: f32) -> impl Bundle {
    let layout = layout.padded(20, 0).border(UiRect::all(px(2))).rounded(radius).justify_apart();
    let paint = (Lit(0.0), BackgroundGradient::default(), BoxShadow(Vec::new()));
    (layout, paint, Pickable::default(), ActivateOnPress)
}

fn row(item: Item, height: f32) -> impl Bundle {
    let layout = theme::row(16.0).height(height).rigid();
    (item, Focusable, plate(layout, 13.0))
}

/// Lays a page out when it is turned to.
pub(super) fn fill(
    page: Res<OpenPage>,
    stars: Res<Stars>,
    mut art: Art,
    tabs: Single<Entity, With<Tabs>>,
    body: Single<Entity, With<Body>>,
    mut focus: ResMut<InputFocus>,
    mut ways: ResMut<DirectionalNavigationMap>,
    mut commands: Commands,
) {
    if !page.is_changed() {
        return;
    }
    focus.set(*tabs, FocusCause::Navigated);
    ways.clear();
    commands.entity(*body).despawn_children().with_children(|body| match PAGES[page.0].contents {
        Contents::Preferences(all) => preferences(body, all, stars.0, *tabs, &mut ways),
        Contents::Finishes(all) => {
            preferences(body, all, stars.0, *tabs, &mut ways);
            showroom::spawn(body, &mut art, stars.0);
        }
        Contents::Controls(kind) => bindings(body, kind, *tabs, &mut ways),
    });
}

fn preferences(
    body: &mut ChildSpawnerCommands,
    all: &'static [Preference],
    stars: u32,
    tabs: Entity,
    ways: &mut DirectionalNavigationMap,
) {
    let mut column = vec![tabs];
    for preference in all {
        let words = children![
            Type::Label.node(preference.label, theme::INK),
            Type::Caption.node(preference.help, theme::FAINT),
        ];
        let mut row = body.spawn(row(Item::Preference(preference), 78.0));
        row.with_child((theme::column(2.0), words));
        widgets::add_to(&mut row, preference, stars);
        column.push(row.id());
    }
    ways.add_looping_edges(&column, South);
}

/// Two columns of actions, above their reset.
fn bindings(
    body: &mut ChildSpawnerCommands,
    kind: ControlKind,
    tabs: Entity,
    ways: &mut DirectionalNavigationMap,
) {
    let spread = || theme::equal_share(theme::column(4.0));
    let actions = Bindings::actions();
    let (mut columns, mut reset) = ([vec![tabs], vec![tabs]], Entity::PLACEHOLDER);
    body.spawn(theme::row(12.0)).with_children(|grid| {
        for (rows, actions) in columns.iter_mut().zip(actions.chunks(actions.len().div_ceil(2))) {
            grid.spawn(spread()).with_children(|column| {
                for &action in actions {
                    let parts = children![
                        Type::Label.node(action.title(), theme::INK),
                        (ShownBinding(kind, action), theme::row(16.0)),
                    ];
                    rows.push(
                        column.spawn((row(Item::Binding(kind, action), 46.0), Button, parts)).id(),
                    );
                }
            });
        }
    });
    body.spawn(theme::row(20.0).grow()).with_children(|footer| {
        let label = children![Type::Label.node("Reset these", theme::INK)];
        reset = footer.spawn((row(Item::Reset(kind), 46.0), Button, label)).id();
        footer.spawn((Advice(kind), Type::Caption.node("", theme::FAINT), spread()));
    });

    let [left, right] = columns;
    for (&left, &right) in left.iter().zip(&right).skip(1) {
        ways.add_looping_edges(&[left, right], East);
    }
    // Down from the tabs leads to the left column, and up from the reset to the right one.
    ways.add_looping_edges(&[&right[..], &[reset]].concat(), South);
    ways.add_edges(&left, South);
    ways.add_edge(left[left.len() - 1], reset, South);
    ways.block_symmetrical_edge(reset, reset, East);
}

pub(super) fn show_bindings(
    names: ControlNames,
    capture: Option<Single<&Capture>>,
    ends: Query<(Entity, Ref<ShownBinding>)>,
    mut shown: Local<[Option<Action>; 2]>,
    mut commands: Commands,
) {
    let awaited = capture.as_ref().map(|capture| capture.action);
    let rival = capture.and_then(|capture| capture.clash.as_ref()?.rival());
    let is_stale = std::mem::replace(&mut *shown, [awaited, rival]) != *shown || names.is_changed();
    for (entity, end) in ends.iter().filter(|(_, end)| is_stale || end.is_added()) {
        let ShownBinding(kind, action) = *end;
        let mut end = commands.entity(entity);
        end.despawn_children();
        if rival == Some(action) {
            end.with_child(theme::tag("! In use", theme::BAD));
        }
        if awaited == Some(action) {
            end.with_child(theme::tag(format!("Press a {}…", noun(kind)), theme::AMBER));
        } else {
            end.with_child(cap(names.on(kind, action)));
        }
    }
}

pub(super) fn light(
    page: Res<OpenPage>,
    focus: Res<InputFocus>,
    tabs: Single<Entity, With<Tabs>>,
    time: Res<Time>,
    mut plates: Query<(
        (Entity, Option<&Tab>),
        &mut Lit,
        &mut BorderColor,
        &mut BackgroundGradient,
        &mut BoxShadow,
    )>,
) {
    for ((entity, tab), mut lit, mut border, mut shading, mut halo) in &mut plates {
        let goal = match tab {
            Some(tab) if tab.0 == page.0 && focus.get() == Some(*tabs) => 1.0,
            // The open page's tab keeps a little light while the focus is below it.
            Some(tab) if tab.0 == page.0 => 0.45,
            _ => f32::from(focus.get() == Some(entity)),
        };
        ease(&mut lit.0, goal, 0.14, &time);
        let (sunken, lit) = (theme::NIGHT.mix(&theme::PANEL_BOTTOM, 0.6), lit.0);
        let warmed = |color: Color, warmth: f32| color.mix(&theme::AMBER, warmth * lit);
        *border = BorderColor::all(warmed(theme::PANEL_TOP, 1.0));
        *shading = theme::shading(warmed(sunken, 0.26), warmed(theme::PANEL_BOTTOM, 0.1));
        let color = theme::AMBER.with_alpha(0.22 * lit * lit);
        halo.0 = vec![ShadowStyle { color, y_offset: px(0), ..theme::shadow(7.0) }];
    }
}
