//! Sliders, switches and rows of choices: Bevy's widgets, drawn in the theme and tied to [`Settings`].

use bevy::ui::Checked;
use bevy::ui_widgets::{
    ActivateOnPress, Button, Checkbox, RadioButton, RadioGroup, Slider, SliderRange, SliderValue,
    TrackClick, ValueChange, observe,
};
use flipside_shell::prelude::*;

use super::Stars;
use super::pages::{Preference, Widget, finishes};

const KNOB: f32 = 26.0;
const SLIDER_WIDTH: f32 = 340.0;
const CHOICE_WIDTH: f32 = 136.0;

/// The preference that a widget sets, and what a value of 1 or `true` from the widget is worth.
#[derive(Component)]
struct Sets(&'static Preference, f32);

/// The lit part of a groove, which carries the knob at its end.
#[derive(Component)]
struct Fill {
    preference: &'static Preference,
    /// How far along it is drawn, once it has been.
    shown: Option<f32>,
}

/// A preference's value in words or figures.
#[derive(Component)]
struct Readout(&'static Preference);

/// How far a choice is drawn as the chosen one, once it has been drawn.
#[derive(Component)]
struct Choice(Option<f32>);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(apply::<f32>).add_observer(apply::<bool>).add_systems(
        Update,
        (follow_settings, (slide, mark_choices, read_out))
            .chain()
            .in_set(FrameSet::Present)
            .run_if(in_state(Overlay::Settings)),
    );
}

/// Puts a preference's widget at the end of its row. A switch is the whole row.
pub(super) fn add_to(row: &mut EntityCommands, preference: &'static Preference, stars: u32) {
    let readout = (
        Readout(preference),
        Type::Label.node("", theme::INK),
        TextLayout::justify(Justify::Right),
        Node::default().width(64),
    );
    match &preference.widget {
        Widget::Slider(range) => {
            let grip = (
                theme::row(0.0).height(48),
                Pickable::default(),
                observe(|mut drag: On<Pointer<Drag>>, places: Query<&UiGlobalTransform>| {
                    let excess = drag_excess(drag.entity, &places);
                    drag.event_mut().event.distance /= excess;
                }),
                observe(|mut end: On<Pointer<DragEnd>>, places: Query<&UiGlobalTransform>| {
                    let excess = drag_excess(end.entity, &places);
                    end.event_mut().event.distance /= excess;
                }),
                children![groove(preference, SLIDER_WIDTH, 12.0)],
            );
            let slider = (
                Sets(preference, 1.0),
                Slider { track_click: TrackClick::Snap, ..default() },
                SliderRange::from_range(range.clone()),
                Node::default(),
                children![grip],
            );
            row.insert(Button).with_child((theme::row(14.0), children![slider, readout]));
        }
        Widget::Switch => {
            row.insert((Checkbox, Sets(preference, 1.0)))
                .with_child((theme::row(0.0), children![groove(preference, 68.0, 34.0), readout]));
        }
        Widget::Choice(names) => {
            add_choices(row, preference, names.iter().map(|&name| (name, None)))
        }
        Widget::Finish(prize) => {
            let earned = finishes(*prize)
                .map(|reward| (reward.name, (reward.stars > stars).then_some(reward.stars)));
            add_choices(row, preference, [("Classic", None)].into_iter().chain(earned));
        }
    }
}

/// Each choice has a name and, if it is locked, the stars that open it.
fn add_choices(
    row: &mut EntityCommands,
    preference: &'static Preference,
    choices: impl Iterator<Item = (&'static str, Option<u32>)>,
) {
    row.insert(Button).with_children(|row| {
        let mut group = row.spawn((RadioGroup, well(theme::row(0.0))));
        for ((name, needed), index) in choices.zip(0_u8..) {
            let layout =
                theme::row(6.0).justify_centre().width(CHOICE_WIDTH).height(38).round_ended();
            match needed {
                Some(stars) => group.with_child((
                    (layout, Pickable::default(), Button),
                    children![
                        Type::Small.node(name, theme::FAINT.darker(0.22)),
                        Type::Key.node(format!("★{stars}"), theme::AMBER),
                    ],
                )),
                None => group.with_child((
                    (RadioButton, ActivateOnPress, Pickable::default()),
                    (Sets(preference, index.into()), Choice(None)),
                    (layout, BackgroundGradient::default()),
                    children![Type::Key.node(name, theme::FAINT)],
                )),
            };
        }
    });
}

/// How many times too far Bevy's slider goes when the interface is scaled. It multiplies a drag by
/// the node's scale, where it should divide.
fn drag_excess(slider: Entity, places: &Query<&UiGlobalTransform>) -> f32 {
    places.get(slider).map_or(1.0, |place| place.matrix2.determinant())
}

fn apply<T: Copy + Into<f32> + Send + Sync + 'static>(
    change: On<ValueChange<T>>,
    widgets: Query<&Sets>,
    stars: Res<Stars>,
    mut settings: ResMut<Settings>,
    mut sounds: MessageWriter<PlaySound>,
) {
    if let Ok(&Sets(preference, value)) = widgets.get(change.source)
        && preference.set_nearest(&mut settings, value * change.value.into(), stars.0)
    {
        sounds.write(PlaySound(&shell::MOVE));
    }
}

/// Bevy's widgets keep no value of their own: they are told it.
fn follow_settings(
    settings: Res<Settings>,
    widgets: Query<(Entity, Ref<Sets>, Has<Slider>)>,
    mut commands: Commands,
) {
    for (entity, sets, is_slider) in &widgets {
        if settings.is_changed() || sets.is_added() {
            let (value, mut widget) = ((sets.0.get)(&settings), commands.entity(entity));
            if is_slider {
                widget.insert(SliderValue(value));
            } else if value == sets.1 {
                widget.insert(Checked);
            } else {
                widget.remove::<Checked>();
            }
        }
    }
}

fn well(layout: Node) -> impl Bundle {
    (layout.round_ended(), BackgroundColor(theme::NIGHT), Outline::new(px(1), px(0), theme::RIM))
}

/// A switch is a short, thick slider, whose knob runs inside the groove instead of over it.
fn groove(preference: &'static Preference, width: f32, thickness: f32) -> impl Bundle {
    let inset = (thickness - KNOB) / 2.0;
    let knob =
        theme::row(0.0).round_ended().absolute().right(inset).top(inset).width(KNOB).height(KNOB);
    let knob =
        (knob, theme::shading(Color::WHITE, theme::FAINT), BoxShadow(vec![theme::shadow(2.0)]));
    let fill = theme::row(0.0).round_ended().height(thickness);
    let fill =
        (Fill { preference, shown: None }, fill, BackgroundGradient::default(), children![knob]);
    (well(Node::default().width(width)), children![fill])
}

/// Brass, faded by this much into the groove.
fn brass(strength: f32) -> BackgroundGradient {
    let faded = |color: Color| theme::NIGHT.mix(&color, strength);
    theme::shading(
        faded(theme::AMBER.mix(&theme::INK, 0.3)),
        faded(theme::AMBER.mix(&theme::NIGHT, 0.2)),
    )
}

fn slide(
    settings: Res<Settings>,
    time: Res<Time>,
    grooves: Query<&Node, Without<Fill>>,
    mut fills: Query<(&mut Fill, &mut Node, &mut BackgroundGradient, &ChildOf)>,
) -> Result {
    for (mut fill, mut node, mut shading, groove) in &mut fills {
        let goal = fill.preference.fraction(&settings);
        let is_switch = matches!(fill.preference.widget, Widget::Switch);
        let shown = fill.shown.get_or_insert(goal);
        ease(shown, goal, 0.14, &time);
        if let (Val::Px(thickness), Val::Px(length)) = (node.height, grooves.get(groove.0)?.width) {
            node.width = px(thickness.lerp(length, *shown));
        }
        *shading = brass(if is_switch { *shown } else { 1.0 });
    }
    Ok(())
}

fn mark_choices(
    time: Res<Time>,
    mut choices: Query<(&mut Choice, Has<Checked>, &mut BackgroundGradient, &Children)>,
    mut labels: Query<&mut TextColor>,
) -> Result {
    for (mut choice, is_checked, mut shading, children) in &mut choices {
        let goal = f32::from(is_checked);
        let chosen = choice.0.get_or_insert(goal);
        ease(chosen, goal, 0.14, &time);
        *shading = brass(*chosen);
        labels.get_mut(children[0])?.0 = theme::FAINT.mix(&theme::PANEL_BOTTOM, *chosen);
    }
    Ok(())
}

fn read_out(settings: Res<Settings>, mut readouts: Query<(&Readout, &mut Text)>) {
    for (Readout(preference), mut text) in &mut readouts {
        let value = (preference.get)(&settings);
        text.set_if_neq(Text(match preference.widget {
            Widget::Slider(_) => format!("{:.0}%", 100.0 * value),
            _ => if value > 0.0 { "On" } else { "Off" }.to_owned(),
        }));
    }
}
