//! Calls the engine's routines on an emulated Spectrum, and reads its variables.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use flipside_emulation::machines::spectrum::Spectrum;

use crate::chess::editions;
use crate::chess::memory::{self, CASTLINGS, LETTERS};
use crate::testing::*;

const DRIVER: &str = r#"
        org $8000
guard:  dw $A55A
        ds 32
enter:  di
        ld sp,enter
calling:
        call 0
returned:
        jr returned
while_thinking:
        ld a,$FF
        add a,a
        ret
engine_start:
        include "engine/engine.asm"
engine_end:
"#;

/// Emulated seconds after which a routine is taken to have hung.
const PATIENCE: u64 = 200;

static PROGRAM: LazyLock<Program> = LazyLock::new(|| {
    let mut sources = editions::sources(None);
    sources[0] = ("driver.asm".to_owned(), DRIVER.to_owned());
    editions::assemble(&sources).unwrap()
});

pub fn symbol(name: &str) -> u16 {
    PROGRAM.symbol(name).unwrap_or_else(|| panic!("the engine has no {name}"))
}

pub struct Engine {
    spectrum: Spectrum,
    /// How long the last call took, in emulated seconds.
    pub seconds: f64,
}

impl Engine {
    /// A new game, in memory that starts as rubbish.
    pub fn new() -> Self {
        let mut spectrum = Spectrum::new(&PROGRAM, None).unwrap();
        for address in (0x6000..0x8000).chain(0xE000..=0xFFFF_u16) {
            spectrum.poke(address, (address.wrapping_mul(40_503) >> 7) as u8);
        }
        let mut engine = Self { spectrum, seconds: 0.0 };
        engine.call("new_game", 0, [0; 2]);
        engine
    }

    pub fn at(fen: &str) -> Self {
        let fields: Vec<_> = fen.split(' ').collect();
        let mut record = Vec::new();
        for letter in fields[0].bytes().filter(|&letter| letter != b'/') {
            match LETTERS.iter().position(|&piece| piece == letter) {
                Some(code) => record.push(code as u8),
                None => record.resize(record.len() + usize::from(letter - b'0'), 0),
            }
        }
        record.push(u8::from(fields[1] == "b"));
        record.push((0..4).map(|bit| u8::from(fields[2].contains(CASTLINGS[bit])) << bit).sum());
        record.push(fields[3].as_bytes()[0].checked_sub(b'a').unwrap_or(0xFF));
        record.push(fields[4].parse().unwrap());
        record.extend(fields[5].parse::<u16>().unwrap().to_le_bytes());
        let mut engine = Self::new();
        engine.write("start_position", &record);
        engine.replay(&[]);
        engine
    }

    /// Calls a routine with `a` in A and `pair` in both DE and HL, and returns its carry.
    fn call(&mut self, routine: &str, a: u8, pair: [u8; 2]) -> bool {
        memory::write(&mut self.spectrum, symbol("calling") + 1, &symbol(routine).to_le_bytes());
        let cpu = self.spectrum.cpu_mut();
        (cpu.pc, cpu.a, cpu.ix, cpu.iy) = (symbol("enter"), a, 0, 0);
        ([cpu.e, cpu.d], [cpu.l, cpu.h]) = (pair, pair);
        let (start, hz) = (self.spectrum.cycles(), self.spectrum.clock_hz());
        let stop = self.spectrum.run(start + PATIENCE * u64::from(hz), &[symbol("returned")]);
        assert_eq!(stop, Stop::Watched(symbol("returned")), "in {routine}");
        assert_eq!(self.word("guard"), 0xA55A, "{routine} took more than 32 bytes of stack");
        self.seconds = (self.spectrum.cycles() - start) as f64 / f64::from(hz);
        self.spectrum.cpu().f & 1 != 0
    }

    pub fn write(&mut self, name: &str, bytes: &[u8]) {
        memory::write(&mut self.spectrum, symbol(name), bytes);
    }

    fn read<const N: usize>(&self, name: &str, offset: u16) -> [u8; N] {
        memory::read(&self.spectrum, symbol(name) + offset)
    }

    pub fn byte(&self, name: &str) -> u8 {
        self.read::<1>(name, 0)[0]
    }

    pub fn word(&self, name: &str) -> u16 {
        u16::from_le_bytes(self.read(name, 0))
    }

    pub fn replay(&mut self, moves: &[[u8; 2]]) {
        self.write("history", moves.as_flattened());
        self.call("replay", 0, (moves.len() as u16).to_le_bytes());
    }

    /// Whether the engine accepted the move.
    pub fn play(&mut self, chosen: [u8; 2]) -> bool {
        !self.call("play_move", 0, chosen)
    }

    pub fn undo(&mut self, plies: u16) {
        self.call("undo", 0, plies.to_le_bytes());
    }

    pub fn find_move(&mut self, squares: [u8; 2]) -> u16 {
        self.call("find_move", 0, squares);
        self.spectrum.cpu().a.into()
    }

    pub fn think(&mut self, level: u8, seed: u16) -> Option<[u8; 2]> {
        self.write("seed", &seed.to_le_bytes());
        let is_over = self.call("think", level, [0; 2]);
        let cpu = self.spectrum.cpu();
        (!is_over).then_some([cpu.e, cpu.d])
    }

    pub fn perft(&mut self, depth: u8) -> Option<u32> {
        (!self.call("perft", depth, [0; 2]))
            .then(|| u32::from_le_bytes(self.read("perft_count", 0)))
    }

    pub fn legal_moves(&self) -> BTreeSet<[u8; 2]> {
        (0..self.word("legal_count")).map(|index| self.read("legal_moves", 2 * index)).collect()
    }

    /// The name of the constant in `result`, without its prefix.
    pub fn result(&self) -> &'static str {
        let value = u16::from(self.byte("result"));
        let mut names = PROGRAM.symbols().filter(|symbol| symbol.1 == value);
        names.find_map(|(name, _)| name.strip_prefix("RESULT_")).unwrap()
    }

    pub fn fen(&self) -> String {
        memory::fen(&self.spectrum, symbol("board"), symbol("position_state"))
    }
}
