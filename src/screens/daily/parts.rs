//! A daily's parts, with the next one opened out; and at the end its result.

use flipside_core::daily::{Calendar, Part, Task};
use flipside_core::medals::MEDAL_NAMES;
use flipside_shell::clipboard::Clipboards;
use flipside_shell::prelude::*;

use crate::prizes::{self, MEDALS, picture};
use crate::sitting::{Sitting, Today, open_next_part};

const POSTER_WIDTH: f32 = 136.0;
const BUTTON_WIDTH: f32 = 240.0;
const UNPLAYED: Color = Color::srgb(0.45, 0.45, 0.48);

pub fn lay_out(body: &mut ChildSpawnerCommands, sitting: &Sitting, art: &mut Art) {
    let layout = theme::equal_share(theme::column(12.0)).padded(22, 20);
    body.spawn(theme::panel(layout, 20.0)).with_children(|panel| {
        panel.spawn(Node { align_items: AlignItems::Start, ..theme::spread() }).with_children(
            |row| {
                for (place, part) in sitting.daily.parts.iter().enumerate() {
                    tile(
                        row,
                        part,
                        sitting.day.stars.get(place).copied(),
                        place == sitting.day.stars.len(),
                        art,
                    );
                }
            },
        );
        panel.spawn((Node::default().height(2).rigid(), BackgroundColor(theme::RIM)));
        match sitting.next_part() {
            Some(part) => briefing(panel, sitting, part, art),
            None => result(panel, sitting, art),
        }
    });
}

fn tile(
    row: &mut ChildSpawnerCommands,
    part: &Part<&'static GameEntry>,
    stars: Option<u8>,
    is_next: bool,
    art: &mut Art,
) {
    let tint = if is_next || stars.is_some() { Color::WHITE } else { UNPLAYED };
    let (poster, frame) = picture(art, part.game.poster, POSTER_WIDTH, tint);
    let rim = Outline::new(
        px(if is_next { 3 } else { 1 }),
        px(0),
        if is_next { part.game.accent } else { theme::RIM },
    );
    let name = if matches!(part.task, Task::Heist(_)) { "Heist" } else { part.game.title };
    row.spawn((
        theme::centred(7.0),
        children![
            (poster, frame.rounded(10), rim),
            Type::Key.node(name, part.game.accent),
            prizes::stars(art, stars.unwrap_or(0), 28.0),
        ],
    ));
}

fn briefing(
    panel: &mut ChildSpawnerCommands,
    sitting: &Sitting,
    part: &Part<&'static GameEntry>,
    art: &mut Art,
) {
    let (task, story) = match &part.task {
        Task::Challenge(challenge) => (challenge.task, challenge.story.to_owned()),
        Task::Heist(heist) => {
            (heist.task, format!("{} Flip, and look inside the machine.", heist.story))
        }
    };
    let (place, count) = (sitting.day.stars.len() + 1, sitting.daily.parts.len());
    let heading = format!("PART {place} OF {count}  ·  {}", part.game.title.to_uppercase());
    panel.spawn(theme::row(20.0).grow()).with_children(|body| {
        body.spawn(theme::equal_share(theme::column(8.0))).with_children(|words| {
            words.spawn(Type::Key.node(heading, part.game.accent));
            words.spawn(Type::Title.node(part.title(), theme::INK));
            words.spawn(Type::Label.node(task, theme::AMBER));
            words.spawn(Type::Caption.node(story, theme::INK));
            if let Task::Challenge(challenge) = part.task {
                prizes::marks(words, challenge, art);
            }
        });
        body.spawn(picture(art, part.game.loot, 190.0, Color::WHITE));
    });
    let rank = match sitting.is_ranked {
        true => "All who see this code have the same parts. One try counts.",
        false => "This is practice, and does not count.",
    };
    panel.spawn(theme::row(20.0)).with_children(|foot| {
        foot.spawn((
            button(if place == 1 { "▶  Begin" } else { "▶  Go on" }, BUTTON_WIDTH),
            AutoFocus,
        ))
        .observe(on_choice(|commands| {
            commands.queue(|world: &mut World| _ = open_next_part(world));
            commands.set_state(Screen::Play);
        }));
        foot.spawn((Type::Caption.node(rank, theme::FAINT), theme::equal_share(default())));
    });
}

fn result(
    panel: &mut ChildSpawnerCommands,
    Sitting { daily, day, is_ranked }: &Sitting,
    art: &mut Art,
) {
    let standing = day.standing();
    let medal = MEDAL_NAMES
        .get(usize::from(standing.earned()).wrapping_sub(1))
        .copied()
        .unwrap_or("No medal");
    let stars = format!("{} of {} stars", standing.score.unwrap_or(0), daily.most_stars());
    let remark = if *is_ranked { "There is a new one every day." } else { "This was practice." };
    panel.spawn((
        theme::row(28.0).grow().justify_centre(),
        children![
            picture(art, MEDALS[usize::from(standing.earned())], 128.0, Color::WHITE),
            (
                theme::column(4.0),
                children![
                    Type::Key.node(medal.to_uppercase(), theme::AMBER),
                    Type::Display.node(stars, theme::INK),
                    Type::Label.node(standing.next_medal(), theme::AMBER),
                    Type::Body.node(remark, theme::FAINT),
                ],
            ),
        ],
    ));
    panel.spawn(theme::row(16.0).justify_centre()).with_children(|foot| {
        if *is_ranked {
            foot.spawn((button("Copy the result", BUTTON_WIDTH), AutoFocus)).observe(copy);
        }
        foot.spawn(button("Practise it", BUTTON_WIDTH))
            .insert_if(AutoFocus, || !is_ranked)
            .observe(|_: On<Activate>, mut sitting: ResMut<Sitting>| sitting.practise());
    });
}

fn copy(
    _: On<Activate>,
    sitting: Res<Sitting>,
    today: Res<Today>,
    store: Res<Storage>,
    mut clipboard: Clipboards,
    mut notices: MessageWriter<Notice>,
) {
    clipboard.set(sitting.daily.shared(&sitting.day, Calendar::load(&store).streak(today.date())));
    notices.write(Notice::good("Copied. It gives nothing away."));
}
