//! A game as the Spectrum program keeps it. `assets/chess/engine/engine.asm` gives the layout.

use cozy_chess::{Board, Color, Move, Piece, Square};
use flipside_emulation::machines::spectrum::Spectrum;

use super::editions::PROGRAM;
use super::rules::{self, Ending, LONGEST_GAME, Phase, Players, Position};
use crate::prelude::*;

/// Each piece's letter, by the byte on a square.
pub const LETTERS: &[u8; 14] = b"..PpRrNnBbQqKk";
/// The piece promoted to, by the top two bits of a move.
const PROMOTIONS: [Piece; 4] = [Piece::Queen, Piece::Rook, Piece::Knight, Piece::Bishop];
/// Each castling right's letter, by its bit.
pub const CASTLINGS: [char; 4] = ['K', 'Q', 'k', 'q'];
/// Each ending, by the program's `result`, which counts them from 1.
pub const ENDINGS: [Ending; 6] = [
    Ending::Checkmate,
    Ending::Stalemate,
    Ending::InsufficientMaterial,
    Ending::FiftyMoves,
    Ending::Repetition,
    Ending::TooLong,
];
const NO_EN_PASSANT: u8 = 0xFF;

/// The engine's public variables. They are at fixed addresses, so an edited program has them too.
pub const LAYOUT: [&str; 8] = [
    "history",
    "start_position",
    "board",
    "position_state",
    "legal_moves",
    "legal_count",
    "result",
    "seed",
];
/// The bytes of `position_state` that make a FEN with the board.
pub const STATE_LEN: u16 = 6;
pub const MOST_MOVES: u16 = 415;

pub fn at(symbol: &str) -> u16 {
    PROGRAM.symbol(symbol).expect("the program has the bridge's symbols")
}

pub fn write(spectrum: &mut Spectrum, start: u16, bytes: &[u8]) {
    for (&byte, address) in bytes.iter().zip(start..) {
        spectrum.poke(address, byte);
    }
}

pub fn read<const LEN: usize>(spectrum: &Spectrum, start: u16) -> [u8; LEN] {
    std::array::from_fn(|offset| spectrum.peek(start.wrapping_add(offset as u16)))
}

/// The program counts from a8, and cozy-chess from a1.
fn index(square: Square) -> u8 {
    square.flip_rank() as u8
}

pub fn encode_move(uci: &str) -> [u8; 2] {
    // Only a stranger's tinkered replay holds a move that is none. The program refuses this one.
    let Ok(Move { from, to, promotion }) = uci.parse() else { return [0, 0] };
    let promotion = PROMOTIONS.iter().position(|&piece| Some(piece) == promotion).unwrap_or(0);
    [index(from), index(to) | (promotion as u8) << 6]
}

/// Writes the start and the history, for the program to replay.
pub fn write_game(spectrum: &mut Spectrum, fen: &str, moves: &[String]) {
    let board = Board::from_fen(fen, false).unwrap_or_default();
    let mut record = vec![0; Square::NUM];
    for square in board.occupied() {
        let letter = board.piece_on(square).map_or(b'.', |piece| char::from(piece) as u8);
        let black = LETTERS.iter().position(|&known| known == letter).unwrap_or(1) as u8;
        record[usize::from(index(square))] =
            black - u8::from(board.colors(Color::White).has(square));
    }
    let fen = rules::fen(&board);
    let fields: Vec<_> = fen.split(' ').collect();
    let rights =
        CASTLINGS.iter().zip(0..).map(|(&right, bit)| u8::from(fields[2].contains(right)) << bit);
    let en_passant = fields[3].parse().map_or(NO_EN_PASSANT, |square: Square| square.file() as u8);
    record.extend([board.side_to_move() as u8, rights.sum(), en_passant, board.halfmove_clock()]);
    record.extend(board.fullmove_number().to_le_bytes());
    write(spectrum, at("start_position"), &record);
    write(
        spectrum,
        at("history"),
        &Vec::from_iter(moves.iter().take(LONGEST_GAME).flat_map(|uci| encode_move(uci))),
    );
}

/// A move's bytes do not say whether it promotes, so the pawns are followed from the start.
pub fn moves(spectrum: &Spectrum) -> Vec<String> {
    let squares: [u8; 64] = read(spectrum, at("start_position"));
    let mut pawns = squares.map(|piece| piece / 2 == 1);
    let (history, plies) = (at("history"), u16::from_le_bytes(read(spectrum, at("ply_count"))));
    let decode = |ply: u16| {
        let bytes: [u8; 2] = read(spectrum, history + 2 * ply);
        let [from, to] = bytes.map(|byte| usize::from(byte) % Square::NUM);
        let pawn = std::mem::take(&mut pawns[from]);
        let promotes = pawn && !(8..56).contains(&to);
        pawns[to] = pawn && !promotes;
        let [from, to] = [from, to].map(|index| Square::index(index).flip_rank());
        let promotion = promotes.then_some(PROMOTIONS[usize::from(bytes[1] >> 6)]);
        Move { from, to, promotion }.to_string()
    };
    (0..plies.min(LONGEST_GAME as u16)).map(decode).collect()
}

/// The moves that the program would take. A pawn that reaches an end rank promotes.
pub fn legal_moves(spectrum: &Spectrum) -> Vec<Move> {
    let (board, list): ([u8; 64], _) = (read(spectrum, at("board")), at("legal_moves"));
    let decode = |index: u16| {
        let [from, to] = read(spectrum, list + 2 * index);
        let promotes = board.get(usize::from(from))? / 2 == 1 && !(8..56).contains(&(to % 64));
        let promotion = promotes.then_some(PROMOTIONS[usize::from(to >> 6)]);
        let [from, to] = [from, to % 64].map(|index| Square::index(index.into()).flip_rank());
        Some(Move { from, to, promotion })
    };
    (0..u16::from_le_bytes(read(spectrum, at("legal_count"))).min(MOST_MOVES))
        .filter_map(decode)
        .collect()
}

pub fn fen(spectrum: &Spectrum, squares: u16, state: u16) -> String {
    let letter = |&piece: &u8| LETTERS.get(usize::from(piece)).map_or('?', |&letter| letter.into());
    let ranks = read::<64>(spectrum, squares);
    let ranks: Vec<String> =
        ranks.chunks(8).map(|rank| rank.iter().map(letter).collect()).collect();
    let count = |text: String, empty: usize| text.replace(&".".repeat(empty), &empty.to_string());
    let placement = (1..=8).rev().fold(ranks.join("/"), count);

    let [black, rights, file, clock, number @ ..] = read::<6>(spectrum, state);
    let (side, rank) = if black == 0 { ('w', 6) } else { ('b', 3) };
    let rights = CASTLINGS.iter().zip(0..).filter(|(_, bit)| rights >> bit & 1 == 1);
    let rights: String = rights.map(|(right, _)| right).collect();
    let rights = if rights.is_empty() { "-" } else { &rights };
    let en_passant = match file {
        0..8 => format!("{}{rank}", char::from(b'a' + file)),
        _ => "-".to_owned(),
    };
    // cozy-chess stops its clock where the game is drawn.
    let (clock, number) = (clock.min(100), u16::from_le_bytes(number));
    format!("{placement} {side} {rights} {en_passant} {clock} {number}")
}

pub fn position(spectrum: &Spectrum, Players { computer, level }: Players) -> Position {
    let ending = usize::from(spectrum.peek(at("result"))).checked_sub(1);
    let ending = ending.and_then(|index| ENDINGS.get(index)).copied();
    let result = match (ending, spectrum.peek(at("side_to_move"))) {
        (None, _) => "*",
        (Some(Ending::Checkmate), 0) => "0-1",
        (Some(Ending::Checkmate), _) => "1-0",
        (Some(_), _) => "1/2-1/2",
    };
    let start = at("start_position");
    Position {
        phase: if ending.is_some() { Phase::Over } else { Phase::Playing },
        fen: fen(spectrum, at("board"), at("position_state")),
        result: result.to_owned(),
        ending,
        start: fen(spectrum, start, start + Square::NUM as u16),
        moves: moves(spectrum),
        computer,
        level,
    }
}
