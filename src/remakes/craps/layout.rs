//! Where things are on the stage. `craps/table.svg` and `craps/board.svg` are drawn to match.

use bevy::prelude::*;
use flipside_rules::craps::side_bets::SideBet;

pub(super) const BOARD: Vec2 = Vec2::new(490.0, 28.0);
pub(super) const CASH_OUT: Rect = rect(372.0, -274.0, 236.0, 44.0);
/// Where the dice are thrown from and come to rest. A click here is Confirm.
pub(super) const APRON: Rect = rect(-590.0, 186.0, 880.0, 130.0);
/// Where lost chips go, and won ones come from.
pub(super) const DEALER: Vec2 = Vec2::new(-150.0, 335.0);
/// Where the player's chips come from, and go.
pub(super) const PLAYER: Vec2 = Vec2::new(-150.0, -290.0);
/// The stakes that one click chooses.
pub(super) const TRAY: [i16; 5] = [1, 5, 10, 25, 50];

/// Somewhere to bet.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spot {
    Line,
    Side(SideBet),
}

impl Spot {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Line].into_iter().chain(SideBet::ALL.map(Self::Side))
    }

    pub fn under(point: Vec2) -> Option<Self> {
        Self::all().find(|spot| spot.area().contains(point))
    }

    /// The spot this many further up the table, wrapping round.
    pub fn stepped(self, steps: isize) -> Self {
        let all: Vec<_> = Self::all().collect();
        let index = all.iter().position(|&spot| spot == self).unwrap_or(0).cast_signed();
        all[(index + steps).rem_euclid(all.len().cast_signed()).cast_unsigned()]
    }

    pub fn area(self) -> Rect {
        let Self::Side(bet) = self else { return rect(-576.0, -182.0, 628.0, 96.0) };
        let index = bet.index() as f32;
        match bet {
            SideBet::Odds => rect(60.0, -182.0, 216.0, 96.0),
            SideBet::Field => rect(-576.0, -78.0, 412.0, 118.0),
            SideBet::Hard(_) => rect(-156.0 + 108.0 * (index - 2.0), -78.0, 108.0, 118.0),
            SideBet::Place(_) => rect(-504.0 + 130.0 * (index - 6.0), 48.0, 130.0, 112.0),
        }
    }

    /// Where a click takes its chips back, while it has any.
    pub fn cross(self) -> Vec2 {
        Vec2::new(self.area().min.x + 6.0, self.area().max.y - 6.0)
    }

    /// Where its chips stand.
    pub fn seat(self) -> Vec2 {
        self.area().center()
            + match self {
                Self::Line => Vec2::new(150.0, 2.0),
                Self::Side(SideBet::Odds) => Vec2::new(68.0, 8.0),
                Self::Side(SideBet::Field) => Vec2::new(166.0, 26.0),
                Self::Side(SideBet::Hard(_)) => Vec2::new(0.0, 18.0),
                Self::Side(SideBet::Place(_)) => Vec2::new(35.0, 24.0),
            }
    }
}

/// Where the puck lies: on the point's box, or beside the boxes when there is none.
pub(super) fn puck(point: u8) -> Vec2 {
    let marks = |bet: &SideBet| matches!(bet, SideBet::Place(_)) && bet.number() == Some(point);
    let marked = SideBet::ALL.into_iter().find(marks);
    marked.map_or(Vec2::new(-544.0, 104.0), |bet| {
        Spot::Side(bet).area().center() + Vec2::new(-22.0, 68.0)
    })
}

pub(super) fn tray_chip(index: usize) -> Vec2 {
    Vec2::new(-532.0 + 60.0 * index as f32, -224.0)
}

/// A rectangle, from its bottom left corner.
const fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect { min: Vec2::new(x, y), max: Vec2::new(x + width, y + height) }
}
