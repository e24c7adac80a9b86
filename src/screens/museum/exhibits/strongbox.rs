//! How the game is really beaten, in pages that stars open.

use flipside_core::museum::{Note, Secret};
use flipside_shell::prelude::*;

use super::{PLAY, WALL_MIDDLE, at_the_right, placard, spotlight};
use crate::museum::choices::Choice;
use crate::museum::furniture::{Arriving, MARGIN, within};
use crate::museum::visit::Scene;
use crate::prizes::{count_of_stars, picture};

const WALL: [f32; 4] = [MARGIN + 20.0, 96.0, 2.0 * (WALL_MIDDLE - MARGIN) - 40.0, 520.0];
const TALLEST_BAR: f32 = 300.0;

pub fn lay_out(stage: &mut ChildSpawnerCommands, scene: Scene, art: &mut Art) {
    spotlight(stage, art, WALL_MIDDLE);
    let lacking = scene.stars_to_strongbox();
    if lacking > 0 {
        let safe = picture(art, "museum/strongbox", 360.0, Color::WHITE);
        stage.spawn((within(WALL, theme::middle()), children![safe]));
        let text = format!(
            "Inside is how this game is really beaten. It takes {} more to open, from any challenge or heist.",
            count_of_stars(lacking)
        );
        let deed = ("To the challenges", Choice::Challenges);
        return placard(
            stage,
            scene,
            at_the_right(scene),
            ("PAGE", &Note { title: "Locked", text }),
            deed,
        );
    }
    let secret = &scene.guide().strongbox[scene.item()];
    let board = theme::panel(within(WALL, theme::centred(14.0)).padded(26, 22), 20.0);
    stage
        .spawn((Arriving::from(Vec2::Y * 14.0), board))
        .with_children(|board| chart(board, secret, scene));
    placard(stage, scene, at_the_right(scene), ("PAGE", &secret.note), PLAY);
}

fn chart(board: &mut ChildSpawnerCommands, secret: &Secret, scene: Scene) {
    let (accent, most) =
        (scene.game().accent, secret.bars.iter().map(|bar| bar.value).fold(1.0, f32::max));
    board.spawn(Type::Heading.node(secret.caption, theme::INK));
    let row = Node { align_items: AlignItems::End, ..theme::row(10.0).full_width().grow() };
    board.spawn(row).with_children(|row| {
        for bar in &secret.bars {
            let column = Node {
                max_width: px(90),
                ..Node::default().full_width().height(3.0 + TALLEST_BAR * bar.value / most)
            };
            let label = (
                Type::Caption.node(bar.label.clone(), theme::FAINT),
                TextLayout::justify(Justify::Center),
            );
            row.spawn((
                theme::equal_share(theme::centred(6.0)).min_width(0),
                children![
                    Type::Label.node(bar.value.to_string(), theme::INK),
                    (
                        column.rounded(6),
                        theme::shading(
                            accent.mix(&theme::INK, 0.35),
                            accent.mix(&theme::NIGHT, 0.45)
                        )
                    ),
                    (theme::centred(0.0).height(50), children![label]),
                ],
            ));
        }
    });
}
