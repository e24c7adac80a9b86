//! Under the choice of finishes: what they look like, and how far off the next one is.

use flipside_core::rewards::{Prize, REWARDS};
use flipside_shell::prelude::*;

const HEIGHT: f32 = 196.0;

pub(super) fn spawn(body: &mut ChildSpawnerCommands, art: &mut Art, stars: u32) {
    let pieces: [(_, fn(&'static str) -> Refinished); 3] = [
        ("guess/door", Refinished::table),
        ("craps/table", Refinished::table),
        ("lab6502/cabinet", Refinished::monitor),
    ];
    body.spawn(theme::row(12.0).justify_centre().grow()).with_children(|shelf| {
        for (name, refinished) in pieces {
            let (image, size) = art.image(name);
            let layout = theme::fixed(size * HEIGHT / size.y).rounded(12);
            shelf.spawn((refinished(name), ImageNode::new(image), layout));
        }
    });
    body.spawn((theme::middle(), children![Type::Caption.node(outlook(stars), theme::FAINT)]));
}

fn outlook(stars: u32) -> String {
    match REWARDS.iter().find(|reward| reward.prize != Prize::Exhibit && reward.stars > stars) {
        Some(next) => format!(
            "You have ★ {stars}. Earn {} more in challenges and heists to open {}.",
            next.stars - stars,
            next.words()
        ),
        None => format!("You have ★ {stars}, and every finish is open."),
    }
}
