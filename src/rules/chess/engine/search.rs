//! Iterative deepening alpha-beta, with a transposition table, null moves and quiescence.

use std::sync::atomic::{AtomicBool, Ordering};

use cozy_chess::{Board, Move, Piece, Square};

use super::evaluation::{evaluate, worth};

const MATE: i32 = 30_000;
/// Scores beyond this are mates, less the plies that they take.
const WINNING: i32 = MATE - 1000;
const DEEPEST_PLY: i32 = 64;
const TABLE_SIZE: usize = 1 << 16;

pub struct Effort {
    pub depth: i32,
    pub nodes: u32,
    /// How far it may misjudge a position, in hundredths of a pawn. This makes a weak level err
    /// as people do, and every level vary its play.
    pub blur: u32,
    /// Whether it follows an exchange to its end.
    pub sees_recaptures: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appraisal {
    /// For the side to move, in hundredths of a pawn.
    pub score: i32,
    pub best: Option<Move>,
}

/// What an earlier visit to a position found.
#[derive(Clone, Copy)]
struct Memo {
    hash: u64,
    best: Move,
    depth: i32,
    at_least: i32,
    at_most: i32,
}

pub struct Search<'a> {
    root: &'a Board,
    effort: Effort,
    seed: u64,
    called_off: &'a AtomicBool,
    nodes: u32,
    /// The positions that led here, in the game and in the search.
    line: Vec<u64>,
    table: Vec<Option<Memo>>,
    /// How often each quiet move, by its two squares, has refuted something.
    refutations: Vec<[i32; Square::NUM]>,
    best: Option<Move>,
}

impl<'a> Search<'a> {
    pub fn new(boards: &'a [Board], effort: Effort, seed: u64, called_off: &'a AtomicBool) -> Self {
        let (root, earlier) = boards.split_last().expect("a game has a board");
        Self {
            root,
            effort,
            seed,
            called_off,
            nodes: 0,
            line: earlier.iter().map(Board::hash).collect(),
            table: vec![None; TABLE_SIZE],
            refutations: vec![[0; Square::NUM]; Square::NUM],
            best: None,
        }
    }

    pub fn best_move(self) -> Move {
        self.appraise().best.expect("a game that is not over has a legal move")
    }

    pub fn appraise(mut self) -> Appraisal {
        let mut score = self.judge(self.root);
        for depth in 1..=self.effort.depth {
            let Some(deeper) = self.visit(self.root, depth, 0, -MATE, MATE) else { break };
            score = deeper;
            if MATE - score.abs() <= depth {
                break;
            }
        }
        let any = || self.ordered(self.root, None, false).first().copied();
        Appraisal { score, best: self.best.or_else(any) }
    }

    /// A position's score, or `None` once the effort is spent.
    fn visit(&mut self, board: &Board, depth: i32, ply: i32, alpha: i32, beta: i32) -> Option<i32> {
        self.nodes += 1;
        if self.nodes > self.effort.nodes || self.called_off.load(Ordering::Relaxed) {
            return None;
        }
        let in_check = !board.checkers().is_empty();
        let mut recent = self.line.iter().rev().take(board.halfmove_clock().into());
        let out_of_moves = board.halfmove_clock() >= 100 && !in_check;
        if ply > 0 && (out_of_moves || recent.any(|&hash| hash == board.hash())) {
            return Some(0);
        }
        if ply >= DEEPEST_PLY {
            return Some(self.judge(board));
        }
        let depth = depth.max(0) + i32::from(in_check && ply > 0);
        if depth == 0 {
            return self.settle(board, ply, alpha, beta);
        }
        self.line.push(board.hash());
        let score = self.branch(board, depth, ply, alpha, beta);
        self.line.pop();
        score
    }

    fn branch(
        &mut self,
        board: &Board,
        depth: i32,
        ply: i32,
        floor: i32,
        beta: i32,
    ) -> Option<i32> {
        let slot = board.hash() as usize % TABLE_SIZE;
        let memo = self.table[slot].filter(|memo| memo.hash == board.hash());
        let calm = board.checkers().is_empty();
        if beta - floor == 1 && beta.abs() < WINNING {
            match memo.filter(|memo| memo.depth >= depth) {
                Some(memo) if memo.at_least >= beta => return Some(beta),
                Some(memo) if memo.at_most <= floor => return Some(floor),
                _ if calm && self.is_too_good(board, depth, ply, beta)? => return Some(beta),
                _ => {}
            }
        }

        let moves = self.ordered(board, memo.map(|memo| memo.best), false);
        let Some(mut best) = moves.first().copied() else {
            return Some(if calm { 0 } else { ply - MATE });
        };
        let mut alpha = floor;
        for (tried, played) in moves.into_iter().enumerate() {
            let mut next = board.clone();
            next.play_unchecked(played);
            let quiet = gain(board, played) == 0;
            let unpromising = quiet && calm && next.checkers().is_empty() && depth > 2;
            let reduction = i32::from(unpromising) * (i32::from(tried > 3) + i32::from(tried > 11));
            // Most moves only need to be shown no better than the best so far.
            let worth_a_look = tried == 0
                || -self.visit(&next, depth - 1 - reduction, ply + 1, -alpha - 1, -alpha)? > alpha;
            if !worth_a_look {
                continue;
            }
            let score = -self.visit(&next, depth - 1, ply + 1, -beta, -alpha)?;
            if score > alpha {
                (alpha, best) = (score, played);
                if ply == 0 {
                    self.best = Some(played);
                }
            }
            if alpha >= beta {
                self.refutations[played.from as usize][played.to as usize] +=
                    i32::from(quiet) * depth * depth;
                break;
            }
        }
        let at_least = if alpha > floor { alpha } else { -MATE };
        let at_most = if alpha < beta { alpha } else { MATE };
        self.table[slot] = Some(Memo { hash: board.hash(), best, depth, at_least, at_most });
        Some(alpha)
    }

    /// Whether the side to move stays above `beta` by a wide margin, or even after passing.
    fn is_too_good(&mut self, board: &Board, depth: i32, ply: i32, beta: i32) -> Option<bool> {
        let margin = self.judge(board) - beta;
        if depth < 3 || margin < 0 {
            return Some(margin > 110 * depth);
        }
        // With pawns alone, having to move can be what loses.
        let officers = board.colors(board.side_to_move()) - board.pieces(Piece::Pawn);
        let Some(passed) = board.null_move().filter(|_| officers.len() > 1) else {
            return Some(false);
        };
        Some(-self.visit(&passed, depth - 3 - depth / 4, ply + 1, -beta, 1 - beta)? >= beta)
    }

    /// Plays out the captures, so that no position is judged in the middle of an exchange.
    fn settle(&mut self, board: &Board, ply: i32, alpha: i32, beta: i32) -> Option<i32> {
        let standing = self.judge(board);
        let mut alpha = alpha.max(standing);
        if alpha >= beta || !self.effort.sees_recaptures {
            return Some(alpha);
        }
        for played in self.ordered(board, None, true) {
            if standing + gain(board, played) + 200 > alpha {
                let mut next = board.clone();
                next.play_unchecked(played);
                alpha = alpha.max(-self.visit(&next, 0, ply + 1, -beta, -alpha)?);
            }
            if alpha >= beta {
                break;
            }
        }
        Some(alpha)
    }

    fn judge(&self, board: &Board) -> i32 {
        // An odd multiplier with well-mixed bits spreads the seed over the top of the word.
        let noise = ((board.hash() ^ self.seed).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32;
        evaluate(board) + (noise % (2 * self.effort.blur + 1)) as i32 - self.effort.blur as i32
    }

    /// The move that was best before, then captures of the most by the least, then the rest.
    fn ordered(&self, board: &Board, first: Option<Move>, captures_only: bool) -> Vec<Move> {
        let mut moves = Vec::with_capacity(48);
        board.generate_moves(|mut from_one| {
            if captures_only && from_one.piece != Piece::Pawn {
                from_one.to &= board.colors(!board.side_to_move());
            }
            moves.extend(from_one.into_iter().filter_map(|played| {
                let promise = match gain(board, played) {
                    _ if Some(played) == first => i32::MAX,
                    0 if captures_only => return None,
                    0 => self.refutations[played.from as usize][played.to as usize],
                    gain => (1 << 28) + 16 * gain - worth(from_one.piece),
                };
                Some((-promise, played))
            }));
            false
        });
        moves.sort_by_key(|&(promise, _)| promise);
        moves.into_iter().map(|(_, played)| played).collect()
    }
}

/// The material that a move takes or promotes to. Castling lands on the mover's own rook.
fn gain(board: &Board, played: Move) -> i32 {
    let theirs = board.colors(!board.side_to_move()).has(played.to);
    let taken = if theirs { board.piece_on(played.to).map_or(0, worth) } else { 0 };
    taken + played.promotion.map_or(0, worth)
}
