//! Finds the mistakes in a game. The search counts nodes, so a game is marked alike on every computer.

use cozy_chess::{Board, Color, Move};

use super::engine::{self, Appraisal};
use super::rules::Chess;
use crate::prelude::*;

const NODES: u32 = 60_000;
/// The boards that one job appraises. The first marks can then be seen while the rest are sought.
const BATCH: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fault {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Fault {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// How much of the mover's prospects such a move throws away, at least.
    fn cost(self) -> f32 {
        [0.13, 0.25, 0.4][self as usize]
    }

    pub fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    pub fault: Fault,
    pub better: Move,
}

/// A game, and the appraisals of its boards so far.
pub struct Analysis {
    boards: Vec<Board>,
    moves: Vec<Move>,
    /// A draw by rule is worth nothing to either side, however the men stand.
    is_drawn_by_rule: bool,
    appraisals: Vec<Appraisal>,
}

impl Analysis {
    pub fn new(game: &Chess) -> Self {
        Self {
            boards: game.boards().to_vec(),
            moves: game.moves().to_vec(),
            is_drawn_by_rule: game.ending().is_some() && game.winner().is_none(),
            appraisals: Vec::new(),
        }
    }

    /// The search for the next few appraisals, until all are made.
    pub fn next_job(&self) -> Option<Job<Vec<Appraisal>>> {
        let wanted = self.appraisals.len()..self.boards.len().min(self.appraisals.len() + BATCH);
        if wanted.is_empty() {
            return None;
        }
        let boards = self.boards[..wanted.end].to_vec();
        Some(Box::new(move |called_off| {
            wanted.map(|ply| engine::appraise(&boards[..=ply], NODES, called_off)).collect()
        }))
    }

    pub fn take(&mut self, appraisals: Vec<Appraisal>) {
        self.appraisals.extend(appraisals);
    }

    pub fn percent_done(&self) -> usize {
        100 * self.appraisals.len() / self.boards.len()
    }

    /// White's prospects after so many plies, from -1 for lost to 1 for won. A pawn matters less to
    /// them the more one side is ahead.
    pub fn prospects(&self, ply: usize) -> Option<f32> {
        let score = self.appraisals.get(ply)?.score;
        let is_drawn = self.is_drawn_by_rule && ply == self.moves.len();
        Some(if is_drawn { 0.0 } else { self.sign(ply) * (score as f32 / 500.0).tanh() })
    }

    fn sign(&self, ply: usize) -> f32 {
        if self.boards[ply].side_to_move() == Color::White { 1.0 } else { -1.0 }
    }

    /// Whether the move that follows so many plies has been judged.
    pub fn has_judged(&self, ply: usize) -> bool {
        ply + 1 < self.appraisals.len()
    }

    /// Whether the mover is so far behind that giving a man away would cost too little to be marked.
    pub fn is_hopeless(&self, ply: usize) -> bool {
        self.prospects(ply)
            .is_some_and(|white| white * self.sign(ply) < Fault::Mistake.cost() - 1.0)
    }

    pub fn is_best(&self, ply: usize) -> bool {
        self.has_judged(ply) && self.appraisals[ply].best == Some(self.moves[ply])
    }

    /// What is wrong with the move that follows so many plies.
    pub fn finding(&self, ply: usize) -> Option<Finding> {
        let lost = (self.prospects(ply)? - self.prospects(ply + 1)?) * self.sign(ply);
        let fault = Fault::ALL.into_iter().rfind(|fault| lost >= fault.cost())?;
        let better = self.appraisals[ply].best.filter(|_| !self.is_best(ply))?;
        Some(Finding { fault, better })
    }

    /// The plies before each faulty move of one side's.
    pub fn faults(&self, side: Color) -> impl Iterator<Item = (usize, Fault)> {
        let own = (0..self.moves.len()).filter(move |&ply| self.boards[ply].side_to_move() == side);
        own.filter_map(|ply| Some((ply, self.finding(ply)?.fault)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation;
    use crate::testing::played;

    fn analysed(pgn: &str) -> Analysis {
        let game: Chess = played(notation::read(pgn).unwrap().remove(0).set_up);
        let mut analysis = Analysis::new(&game);
        while let Some(job) = analysis.next_job() {
            analysis.take(job(&false.into()));
        }
        assert_eq!(analysis.percent_done(), 100);
        analysis
    }

    #[test]
    fn taking_legals_queen_is_the_blunder_and_offering_her_is_none() {
        let legal = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5#";
        let analysis = analysed(legal);
        let Finding { fault, better } = analysis.finding(9).unwrap();
        assert_eq!(fault, Fault::Blunder);
        assert!(["d6e5", "g4e6"].contains(&better.to_string().as_str()), "{better}");
        assert!(analysis.faults(Color::White).all(|(_, fault)| fault == Fault::Inaccuracy));
        assert!(analysis.is_best(12) && analysis.prospects(13) == Some(1.0));
    }

    #[test]
    fn a_sound_opening_has_no_marks() {
        let analysis = analysed("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5");
        assert_eq!(Color::ALL.map(|side| analysis.faults(side).count()), [0, 0]);
    }

    #[test]
    fn a_move_is_not_called_sound_only_because_all_is_lost() {
        let analysis = analysed("1. e4 e5 2. Qh5 Nf6 3. Bc4 Nxh5 4. Bxf7+ Kxf7");
        assert!(analysis.is_hopeless(6) && !analysis.is_hopeless(2) && !analysis.is_hopeless(7));
    }

    #[test]
    fn throwing_a_win_away_for_a_draw_by_rule_is_a_blunder() {
        for (fen, last) in
            [("7k/8/5K2/6Q1/8/8/8/8 w - - 0 1", "Qg6"), ("7k/P7/8/8/8/8/8/K7 w - - 0 1", "a8=N")]
        {
            let analysis = analysed(&format!("[FEN \"{fen}\"]\n{last}"));
            assert_eq!(Vec::from_iter(analysis.faults(Color::White)), [(0, Fault::Blunder)]);
        }
    }
}
