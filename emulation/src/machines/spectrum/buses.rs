//! The Z80's machine cycles. Most touch only the upper 32K, and are done here without the board.

use super::board::{Board, PULLED_UP};
use super::ula::{after_contention, after_idling, is_contended};
use crate::cpu::z80::Bus;

const UPPER_RAM: u16 = 0x8000;

/// It takes the time from the board, so that it can live in a host register.
pub struct Buses<'a> {
    time: u32,
    board: &'a mut Board,
}

impl Buses<'_> {
    #[inline(always)]
    pub fn of<T>(board: &mut Board, work: impl FnOnce(&mut Buses) -> T) -> T {
        let mut buses = Buses { time: board.time, board };
        let result = work(&mut buses);
        buses.board.time = buses.time;
        result
    }

    #[inline(always)]
    pub fn is_at_limit(&self) -> bool {
        self.time >= self.board.limit
    }

    #[inline(always)]
    fn pass(&mut self, t_states: u32) {
        self.time = self.time.wrapping_add(t_states);
    }

    #[inline(always)]
    fn on_board<T>(&mut self, work: impl FnOnce(&mut Board) -> T) -> T {
        std::hint::cold_path();
        self.board.time = self.time;
        let result = work(self.board);
        self.time = self.board.time;
        result
    }
}

impl Bus for Buses<'_> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        if is_contended(address) {
            std::hint::cold_path();
            self.time = after_contention(self.time);
        }
        self.pass(4);
        self.board.memory[usize::from(address)]
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        let byte = match address {
            UPPER_RAM.. => self.board.memory[usize::from(address)],
            _ => self.on_board(|board| board.read_low(address)),
        };
        self.pass(3);
        byte
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        match address {
            UPPER_RAM.. => self.board.memory[usize::from(address)] = value,
            _ => self.on_board(|board| board.write_low(address, value)),
        }
        self.pass(3);
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, t_states: u8) {
        if is_contended(address) {
            std::hint::cold_path();
            self.time = after_idling(self.time, t_states);
        } else {
            self.pass(t_states.into());
        }
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        self.on_board(|board| board.input(port))
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.on_board(|board| board.output(port, value));
    }

    #[inline(always)]
    fn acknowledge(&mut self) -> u8 {
        self.pass(6);
        PULLED_UP
    }
}
