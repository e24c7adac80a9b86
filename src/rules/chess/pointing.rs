//! Turns a click on the Spectrum's picture into the keys that a player would press.
//! `assets/chess/scene.asm` gives the measurements.

use super::memory;
use crate::prelude::*;

/// The whole picture, and the border before the screen's first pixel.
const PICTURE: [f32; 2] = [320.0, 240.0];
const BORDER: [f32; 2] = [32.0, 24.0];
/// The far left corner of the board. Each line lower begins half a pixel further left.
const CORNER: [f32; 2] = [64.0, 40.0];
const SQUARE: [f32; 2] = [24.0, 16.0];
/// How far above its square's lower edge a piece stands, and how far it reaches to each side.
const FOOT: f32 = 4.0;
const GIRTH: f32 = 6.0;
/// By the program's kinds: pawn, rook, knight, bishop, queen and king.
const HEIGHTS: [f32; 6] = [20.0, 27.0, 28.0, 31.0, 34.0, 37.0];
/// The line of words under the board, and where each begins.
const MENU_TOP: f32 = 184.0;
const MENU: [(f32, char); 5] = [(0.0, 'u'), (32.0, 'v'), (72.0, 'n'), (112.0, 'l'), (160.0, 'c')];

/// The keys for a click at these fractions of the picture, when the program is waiting for a key.
pub fn keys_for_click(machine: &dyn Machine, program: &Program, at: [f32; 2]) -> Vec<Key> {
    let [x, y] = [0, 1].map(|axis| at[axis] * PICTURE[axis] - BORDER[axis]);
    if (MENU_TOP..MENU_TOP + 12.0).contains(&y) && x < 256.0 {
        let word = MENU.into_iter().rfind(|&(start, _)| x >= start);
        return Vec::from_iter(word.map(|(_, key)| Key::Char(key)));
    }
    Hand::read(machine, program).and_then(|hand| hand.keys(x, y)).unwrap_or_default()
}

/// What the program shows. Squares are given as places on the screen, counted from the far left.
struct Hand {
    board: [u8; 64],
    cursor: usize,
    lifted: Option<usize>,
    is_promoting: bool,
    legal: Vec<[usize; 2]>,
}

impl Hand {
    fn read(machine: &dyn Machine, program: &Program) -> Option<Self> {
        let read = |name| program.symbol(name).map(|address| machine.peek(address));
        let view = read("view")?;
        let place = |square: u8| usize::from((square ^ view) % 64);
        let (board, list) = (memory::at("board"), memory::at("legal_moves"));
        let count = memory::at("legal_count");
        let count = u16::from_le_bytes([count, count + 1].map(|address| machine.peek(address)));
        let ends = |index: u16| [0, 1].map(|end| place(machine.peek(list + 2 * index + end)));
        Some(Self {
            board: std::array::from_fn(|shown| machine.peek(board + place(shown as u8) as u16)),
            cursor: place(read("cursor")?),
            lifted: Some(read("lifted")?).filter(|&square| square < 64).map(place),
            is_promoting: u16::from(read("promotion")?) != program.symbol("NOT_PROMOTING")?,
            legal: (0..count.min(memory::MOST_MOVES)).map(ends).collect(),
        })
    }

    fn keys(&self, x: f32, y: f32) -> Option<Vec<Key>> {
        if self.is_promoting {
            let is_on_offer =
                floor_at(x, y) == Some(self.cursor) || covers(self.cursor, HEIGHTS[5], x, y);
            let turn = if x < foot(self.cursor)[0] { Key::Left } else { Key::Right };
            return Some(vec![if is_on_offer { Key::Enter } else { turn }]);
        }
        let (here, there) = (self.cursor, self.pick(x, y)?);
        let steps = [
            (Key::Right, (there % 8).saturating_sub(here % 8)),
            (Key::Left, (here % 8).saturating_sub(there % 8)),
            (Key::Down, (there / 8).saturating_sub(here / 8)),
            (Key::Up, (here / 8).saturating_sub(there / 8)),
            (Key::Enter, 1),
        ];
        Some(steps.into_iter().flat_map(|(key, count)| vec![key; count]).collect())
    }

    /// Of the pieces under a point, nearest first, and the square under them, the one that is meant.
    fn pick(&self, x: f32, y: f32) -> Option<usize> {
        let is_hit = |&place: &usize| {
            let kind = usize::from(self.board[place] / 2).checked_sub(1);
            kind.and_then(|kind| HEIGHTS.get(kind)).is_some_and(|&tall| covers(place, tall, x, y))
        };
        let under: Vec<_> = (0..64).rev().filter(is_hit).chain(floor_at(x, y)).collect();
        let is_target =
            |&&place: &&usize| self.lifted.is_some_and(|from| self.legal.contains(&[from, place]));
        let can_move = |&&place: &&usize| self.legal.iter().any(|&[from, _]| from == place);
        under.iter().find(is_target).or(under.iter().find(can_move)).or(under.first()).copied()
    }
}

/// The middle of a piece's base.
fn foot(place: usize) -> [f32; 2] {
    let (file, rank) = ((place % 8) as f32, (place / 8) as f32);
    [CORNER[0] + 8.0 + SQUARE[0] * file - 8.0 * rank, CORNER[1] + SQUARE[1] * (rank + 1.0) - FOOT]
}

fn covers(place: usize, height: f32, x: f32, y: f32) -> bool {
    let [middle, base] = foot(place);
    (x - middle).abs() <= GIRTH && (base - height..=base).contains(&y)
}

fn floor_at(x: f32, y: f32) -> Option<usize> {
    let down = y - CORNER[1];
    let [file, rank] = [(x - CORNER[0] + down / 2.0) / SQUARE[0], down / SQUARE[1]];
    let is_on_board = [file, rank].iter().all(|index| (0.0..8.0).contains(index));
    is_on_board.then_some(8 * rank as usize + file as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::editions::PROGRAM;
    use crate::chess::rules::{Chess, Event, Level, Players};
    use crate::testing::*;

    fn two_players() -> TestSession<Chess> {
        let mut session = begin::<Chess>(Face::Machine, None);
        session.make_menu_move(Event::Players(Players { computer: None, level: Level::Casual }));
        settle(&mut session);
        session
    }

    /// Clicks on pixels of the screen.
    fn click(session: &mut Session<Chess>, pixels: &[[f32; 2]]) {
        for pixel in pixels {
            let at = [0, 1].map(|axis| (pixel[axis] + BORDER[axis]) / PICTURE[axis]);
            for key in keys_for_click(session.machine(), &PROGRAM, at) {
                session.type_key(key);
            }
            settle(session);
        }
    }

    #[test]
    fn squares_heads_and_words_are_clicked_from_either_side() {
        let mut session = two_players();
        let (e2, e4, head_of_g8, f6) = ([122., 142.], [136., 112.], [216., 30.], [176., 80.]);
        click(&mut session, &[e2, e4, head_of_g8, [5.0, 5.0], f6]);
        assert_eq!(session.game().position().moves, ["e2e4", "g8f6"]);
        // With the board turned, the far row is White's.
        let (undo, view, d7, d5) = ([10.0, 188.0], [50.0, 188.0], e2, e4);
        click(&mut session, &[undo, view, d7, d5]);
        assert_eq!(session.game().position().moves, ["e2e4", "d7d5"]);
    }

    #[test]
    fn a_promotion_is_turned_from_beside_the_piece_and_taken_on_it() {
        let mut session = two_players();
        let fen = "8/4P3/8/8/7p/8/k7/4K3 w - - 0 1".to_owned();
        session.make_menu_move(Event::SetUp { fen, moves: Vec::new() });
        settle(&mut session);
        let (e7, e8, beside) = ([158.0, 66.0], [172.0, 44.0], [230.0, 44.0]);
        click(&mut session, &[e7, e8, beside, beside, e8]);
        assert_eq!(session.game().position().moves, ["e7e8n"]);
    }
}
