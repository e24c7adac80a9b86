//! Between the rounds of a run with stakes: bank the pot, or risk it on what comes next.

use flipside_core::flip::Order;
use flipside_core::flip::challenge::Stage;
use flipside_core::medals::dollars;
use flipside_shell::prelude::*;
use flipside_shell::ui::MenuRow;

use crate::outcome::sounds;

const CHOICE_WIDTH: f32 = 330.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Overlay::Stakes), spawn).add_systems(
        Update,
        (
            ask.in_set(FrameSet::Observe)
                .run_if(in_state(Screen::Play).and_then(in_state(Overlay::None))),
            (pause.in_set(FrameSet::Control), offer_hints.in_set(FrameSet::Observe))
                .run_if(in_state(Overlay::Stakes)),
        ),
    );
}

fn ask(active: Res<ActiveGame>, mut commands: Commands) {
    if active.session.scorecard().is_some_and(|card| card.tally.stage == Stage::Choosing) {
        commands.set_state(Overlay::Stakes);
    }
}

fn spawn(active: Res<ActiveGame>, mut art: Art, mut commands: Commands) {
    let Some(card) = active.session.scorecard() else { return };
    let (pot, round) = (dollars(card.tally.pot), card.challenge.round_name.to_lowercase());
    let veil = commands.spawn(veil(Overlay::Stakes, 0.86)).id();
    let layout = theme::centred(10.0).padded(40, 26);
    commands.spawn((theme::dialog(layout), ChildOf(veil))).with_children(|dialog| {
        dialog.spawn(art.node(active.entry.loot));
        dialog.spawn(Type::Title.node(format!("{pot} in the bag"), theme::AMBER));
        let next =
            format!("Next, {round} {}. {}.", card.tally.round.saturating_add(1), card.brief.title);
        dialog.spawn(Type::Label.node(next, theme::INK));
        dialog.spawn(Type::Body.node(card.brief.outlook.clone(), theme::FAINT));
        let row = theme::row(18.0).margin(UiRect::top(px(14)));
        dialog.spawn((MenuRow { current: 0 }, row)).with_children(|row| {
            let times = card.tally.streak.saturating_add(1);
            let choices = [
                (Order::Bank, "Bank it", format!("{pot} is yours to keep.")),
                (
                    Order::Risk,
                    "Risk it",
                    format!("The next pays {times} times over,\nor you lose {pot}."),
                ),
            ];
            for (order, label, terms) in choices {
                let ink = if order == Order::Bank { theme::GOOD } else { theme::AMBER };
                let layout = theme::centred(4.0).width(CHOICE_WIDTH).height(124).justify_centre();
                let terms =
                    (Type::Caption.node(terms, theme::INK), TextLayout::justify(Justify::Center));
                row.spawn((
                    MenuItem::new(ink),
                    theme::panel(layout, 16.0),
                    children![Type::Heading.node(label, ink), terms],
                ))
                .insert_if(AutoFocus, || order == Order::Bank)
                .observe(
                    move |_: On<Activate>,
                          mut active: ResMut<ActiveGame>,
                          mut commands: Commands| {
                        active.session.give_order(order);
                        commands.set_state(Overlay::None);
                        if order == Order::Bank {
                            commands.write_message(PlaySound(&sounds::CRACKED));
                        }
                    },
                );
            }
        });
    });
}

fn pause(press: Res<Press>, mut commands: Commands) {
    if press.is(Action::Pause) {
        commands.set_state(Overlay::Pause);
    }
}

fn offer_hints(mut hints: ResMut<Hints>) {
    hints.offer(&[Action::Left, Action::Right], "Move");
    hints.offer(&[Action::Confirm], "Choose");
    hints.offer(&[Action::Pause], "Pause");
}
