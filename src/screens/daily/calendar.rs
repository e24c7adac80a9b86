//! A month of dailies, each with its medal. Any that has come can be opened.

use flipside_core::daily::{Calendar, Date};
use flipside_shell::prelude::*;
use jiff::ToSpan;

use crate::prizes::{of_day, picture};
use crate::sitting::{Sitting, Today};

const CELL: Vec2 = Vec2::new(54.0, 66.0);
const GAP: f32 = 5.0;
const WEEK: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

pub fn lay_out(
    body: &mut ChildSpawnerCommands,
    record: &Calendar,
    shown: Date,
    today: Date,
    art: &mut Art,
) {
    let layout = theme::centred(GAP).padded(18, 18).rigid();
    body.spawn(theme::panel(layout, 20.0)).with_children(|panel| {
        panel.spawn(Type::Heading.node(shown.strftime("%B %Y").to_string(), theme::INK));
        let sheet = Node {
            flex_wrap: FlexWrap::Wrap,
            row_gap: px(GAP),
            ..theme::row(GAP).width(7.0 * (CELL.x + GAP))
        };
        panel.spawn(sheet).with_children(|sheet| {
            for name in WEEK {
                sheet.spawn((
                    theme::middle().width(CELL.x).height(30),
                    children![Type::Small.node(name, theme::FAINT)],
                ));
            }
            let first = shown.first_of_month();
            for _ in 0..first.weekday().to_monday_zero_offset() {
                sheet.spawn(theme::fixed(CELL));
            }
            for date in (0..first.days_in_month()).map(|days| first.saturating_add(days.days())) {
                cell(sheet, record, date, shown, today, art);
            }
        });
        let note = "Monday is easy, and the weekend hard.";
        panel.spawn((
            Type::Small.node(note, theme::FAINT),
            Node::default().margin(UiRect::top(Val::Auto)),
        ));
    });
}

fn cell(
    sheet: &mut ChildSpawnerCommands,
    record: &Calendar,
    date: Date,
    shown: Date,
    today: Date,
    art: &mut Art,
) {
    let (day, layout) =
        (record.day(date), theme::centred(0.0).width(CELL.x).height(CELL.y).padded(0, 3));
    let ink = match date {
        _ if date == today => theme::AMBER,
        _ if date > today => theme::FAINT.with_alpha(0.45),
        _ => theme::INK,
    };
    let number = Type::Key.node(date.day().to_string(), ink);
    if date > today && day.stars.is_empty() {
        sheet.spawn((layout.border(UiRect::all(px(2))), children![number]));
        return;
    }
    let mut cell =
        sheet.spawn((MenuItem::new(theme::AMBER), theme::panel(layout, 10.0), children![number]));
    if day.is_finished {
        cell.with_child(picture(
            art,
            of_day(&day).0,
            if day.is_crowned { 38.0 } else { 26.0 },
            Color::WHITE,
        ));
    } else if record.is_open(date, today) {
        cell.with_child(Type::Label.node("▶", theme::AMBER));
    }
    cell.insert_if(Outline::new(px(2), px(0), theme::INK), || date == shown).observe(
        move |_: On<Activate>,
              mut sitting: ResMut<Sitting>,
              games: Res<Games>,
              store: Res<Storage>| {
            *sitting = Sitting::of(date, today, *games, &store);
        },
    );
}

pub fn turn_month(
    press: Res<Press>,
    today: Res<Today>,
    games: Res<Games>,
    store: Res<Storage>,
    mut sitting: ResMut<Sitting>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let months = match press.action {
        Some(Action::Previous) => -1,
        Some(Action::Next) => 1,
        _ => return,
    };
    let date = sitting.daily.date.saturating_add(months.months()).min(today.date());
    *sitting = Sitting::of(date, today.date(), *games, &store);
    sounds.write(PlaySound(&shell::MOVE));
}
