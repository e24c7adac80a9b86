//! The chips wired together, and the clock that the CPU shares with ANTIC.

use std::ops::Range;

use super::LINE_CYCLES;
use super::absent::{Absent, Event};
use super::antic::{Antic, VBLANK_LINE};
use super::gtia::Gtia;
use super::host::Host;
use super::keyboard::Keyboard;
use super::pia::Pia;
use super::pokey::Pokey;
use crate::cpu::mos6502::Bus;
use crate::firmware;
use crate::machines::Memory;

pub(super) const RAM_END: u16 = 0xC000;
pub(super) const ROM_LEN: usize = 0x2800;
pub(super) const CHIPS: Range<u16> = 0xD000..0xD800;
const ROM_START: usize = 0xD800;
/// The OS's byte for the last key. A program that finds it empty is ready for the next.
const CH: u16 = 0x02FC;
const NO_KEY: u8 = 0xFF;
const VKEYBD: u16 = 0x0208;
const VIMIRQ: u16 = 0x0216;
const KBCODE: u16 = 0x09;
const SKSTAT: u16 = 0x0F;
const PORTB: u16 = 0x01;
const CONSOL: u16 = 0x1F;
const WSYNC: u16 = 0x0A;
const DMACTL: u16 = 0x00;
const DLISTL: u16 = 0x02;
/// The lines that a display of the usual height takes.
const PICTURE_LINES: Range<usize> = 32..224;
const HSCROL: u16 = 0x04;
const VSCROL: u16 = 0x05;
/// The last cycle of a line at which VSCROL can decide whether it has an interrupt.
const VSCROL_CYCLE: usize = 5;
/// ANTIC flags an interrupt on this cycle and the next, and pulls NMI a cycle after it finds it enabled.
const NMI_CYCLE: usize = 7;
/// How many of the CPU's cycles find NMI held.
const NMI_CYCLES: u8 = 2;
/// Where in a line ANTIC lets go of a CPU that wrote WSYNC.
const WSYNC_CYCLE: usize = 105;
/// The line on which a frame is looked over: one with no NMI, when most handlers of the last are done.
const REVIEW_LINE: usize = 5;

#[derive(Clone)]
pub(super) struct Board {
    pub memory: Box<Memory>,
    pub antic: Antic,
    pub gtia: Gtia,
    pub pokey: Pokey,
    pub pia: Pia,
    pub keyboard: Keyboard,
    pub host: Host,
    /// Whether the running instruction is the OS's, not the program's.
    pub is_in_rom: bool,
    pub absent: Absent,
    /// Whether `absent` has something to look at, or an NMI came while WSYNC held the CPU.
    pub alert: bool,
    /// The latest byte on the data bus.
    pub data: u8,
    /// The cycle of this line from which GTIA takes the bus for the four players' shapes.
    phantom_players: Option<usize>,
    /// And from which ANTIC takes it for the playfield.
    stray_fetches: Option<usize>,
    line_start: u64,
    /// The next cycle of the line.
    x: usize,
    /// Before this cycle of the line, a CPU cycle has nothing to look out for but DMA.
    quiet_until: usize,
    /// The cycles at which WSYNC takes hold and lets go.
    wsync: Option<(u64, u64)>,
    nmi_due: bool,
    /// The cycle of this line at which NMI falls.
    nmi_at: Option<usize>,
    /// How many more CPU cycles will find NMI held.
    nmi_cycles: u8,
}

impl Board {
    pub fn new(rom: &[u8; ROM_LEN]) -> Self {
        let mut memory = Box::new([0; 0x1_0000]);
        memory[RAM_END.into()..].fill(0xFF);
        memory[ROM_START..].copy_from_slice(rom);
        let driver = &*firmware::HOST_DRIVER;
        memory[driver.origin().into()..][..driver.bytes().len()].copy_from_slice(driver.bytes());
        Self {
            memory,
            antic: Antic::new(),
            gtia: Gtia::new(),
            pokey: Pokey::new(),
            pia: Pia::default(),
            keyboard: Keyboard::default(),
            host: Host::default(),
            is_in_rom: true,
            absent: Absent::default(),
            alert: false,
            data: 0,
            phantom_players: None,
            stray_fetches: None,
            line_start: 0,
            x: 0,
            quiet_until: 0,
            wsync: None,
            nmi_due: false,
            nmi_at: None,
            nmi_cycles: 0,
        }
    }

    /// Two bytes, the low one first, without the side effects of a bus cycle.
    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes(
            [address, address.wrapping_add(1)].map(|at| self.memory[usize::from(at)]),
        )
    }

    pub fn cycles(&self) -> u64 {
        self.line_start + self.x as u64
    }

    /// Lets time pass up to and including the next cycle that is the CPU's. WSYNC cannot hold a write.
    #[inline(always)]
    fn tick(&mut self, is_write: bool) {
        let cycle = self.antic.next_free_cycle(self.x);
        if cycle < self.quiet_until { self.x = cycle + 1 } else { self.tick_carefully(is_write) }
    }

    #[cold]
    fn tick_carefully(&mut self, is_write: bool) {
        self.nmi_cycles = self.nmi_cycles.saturating_sub(1);
        loop {
            if self.phantom_players.or(self.stray_fetches).is_some() {
                self.share_data();
            }
            if self.x == LINE_CYCLES {
                self.next_line();
            }
            if self.nmi_due && self.x >= NMI_CYCLE {
                self.signal_nmi();
            }
            let now = self.cycles();
            self.wsync = self.wsync.filter(|&(_, end)| now < end);
            let held = !is_write && self.wsync.is_some_and(|(start, _)| now >= start);
            self.alert |= held && self.nmi_cycles > 0;
            let free = !held && self.antic.next_free_cycle(self.x) == self.x;
            self.x += 1;
            if free {
                break;
            }
        }
        self.quiet_until = match () {
            () if self.nmi_cycles > 0 || self.wsync.is_some() || self.phantom_players.is_some() => {
                0
            }
            () if self.nmi_due => NMI_CYCLE,
            () => self.stray_fetches.unwrap_or(LINE_CYCLES),
        };
    }

    /// Gives the byte of the cycle just gone to a chip that was reading without stopping the CPU.
    fn share_data(&mut self) {
        let cycle = self.x.saturating_sub(1);
        if let Some(index) = self.phantom_players.and_then(|first| cycle.checked_sub(first)) {
            self.gtia.load_player(index, self.data);
            self.phantom_players.take_if(|_| index == 3);
        }
        if self.stray_fetches.is_some_and(|first| cycle >= first) {
            self.antic.stray_fetch(cycle, self.data);
        }
    }

    /// Whether NMI fell while WSYNC drew out the cycle just gone. The CPU polls all through that.
    pub fn is_nmi_overdue(&self) -> bool {
        self.nmi_cycles == NMI_CYCLES && self.x > NMI_CYCLE + 3
    }

    fn report(&mut self, event: Event) {
        (self.absent.event, self.alert) = (Some(event), true);
    }

    fn signal_nmi(&mut self) {
        self.nmi_due = self.x <= NMI_CYCLE + 1;
        if self.nmi_due && self.antic.interrupt() {
            self.nmi_at.get_or_insert(self.x + 1);
        }
        if self.nmi_at == Some(self.x) {
            self.nmi_cycles = NMI_CYCLES;
        }
    }

    fn next_line(&mut self) {
        self.draw();
        self.line_start += LINE_CYCLES as u64;
        self.x = 0;
        self.absent.watch_line(&self.antic, self.gtia.takes_players(), &self.memory);
        self.antic.begin_line(&self.memory);
        if self.antic.line == REVIEW_LINE {
            (self.absent.is_frame_over, self.alert) = (true, true);
        }
        (self.nmi_due, self.nmi_at) = (self.antic.has_interrupt(), None);
        self.gtia.begin_line(self.antic.line, self.antic.is_blanked());
        let (missiles, players) = self.antic.objects(&self.memory);
        missiles.into_iter().for_each(|bits| self.gtia.load_missiles(bits));
        if let Some(players) = players {
            (0..).zip(players).for_each(|(index, bits)| self.gtia.load_player(index, bits));
        }
        self.phantom_players = self.antic.phantom_players().filter(|_| self.gtia.takes_players());
        self.stray_fetches = self.antic.first_stray_fetch();
        self.keyboard.release_when_due(&mut self.pokey, self.line_start);
        if self.antic.line == VBLANK_LINE && self.has_own_key_handler() {
            self.keyboard.offer_raw(&mut self.pokey, self.line_start);
        }
        self.pokey.poll(self.line_start);
    }

    /// One on VIMIRQ may pass keys on to the OS, and then the last must have been taken.
    fn has_own_key_handler(&self) -> bool {
        let is_hooked = |vector| (1..RAM_END).contains(&self.word(vector));
        let is_taken = self.memory[usize::from(CH)] == NO_KEY;
        self.pokey.interrupts_on_key() && (is_hooked(VKEYBD) || is_hooked(VIMIRQ) && is_taken)
    }

    /// A write that takes no time.
    #[inline(always)]
    pub fn store(&mut self, address: u16, value: u8) {
        if address < RAM_END {
            self.memory[usize::from(address)] = value;
        } else {
            self.write_device(address, value);
        }
    }

    /// Draws up to the beam, so that a change made now shows only to its right.
    fn draw(&mut self) {
        if let Some(stretch) = self.gtia.undrawn(self.x) {
            self.gtia.draw(stretch, self.antic.playfield(&self.memory));
        }
    }

    #[cold]
    #[inline(never)]
    fn offer_key(&mut self) {
        if self.memory[usize::from(CH)] == NO_KEY {
            self.keyboard.offer(&mut self.pokey, self.line_start);
        }
    }

    #[cold]
    fn read_device(&mut self, address: u16) -> u8 {
        let now = self.cycles();
        match address >> 8 {
            0xD0 => {
                self.draw();
                self.gtia.read(address & 0x1F, self.pia.joysticks.map(|stick| stick.fire))
            }
            0xD2 => {
                if matches!(address & 0x0F, KBCODE | SKSTAT) && !self.is_in_rom {
                    self.keyboard.offer_raw(&mut self.pokey, now);
                }
                self.pokey.read(address & 0x0F, now)
            }
            0xD3 => {
                let value = self.pia.read(address & 0x03);
                self.pokey.share_irq(self.pia.irq(), now);
                value
            }
            0xD4 => self.antic.read(address & 0x0F, self.x - 1),
            0xD6 if address & 0xFC == 0 => self.host.read(address & 0x03),
            _ => self.memory[usize::from(address)],
        }
    }

    #[cold]
    #[inline(never)]
    fn review_rom_byte(&mut self, address: u16, ours: u8) -> u8 {
        let value = if self.is_in_rom { ours } else { self.absent.read_rom(address, ours) };
        self.alert |= self.absent.event.is_some();
        value
    }

    fn write_device(&mut self, address: u16, value: u8) {
        let now = self.cycles();
        match address >> 8 {
            0xD0 => {
                self.draw();
                self.gtia.write(address & 0x1F, value, self.x - 1);
                if address & 0x1F == CONSOL {
                    self.pokey.set_speaker(self.gtia.speaker(), now);
                }
            }
            0xD2 => self.pokey.write(address & 0x0F, value, now),
            0xD3 => {
                if address & 0x03 == PORTB && self.pia.ignores_port_b() && !self.is_in_rom {
                    self.report(Event::Portb(value));
                }
                self.pia.write(address & 0x03, value);
                self.pokey.share_irq(self.pia.irq(), now);
            }
            0xD4 if address & 0x0F == WSYNC => {
                // The CPU gets one more cycle, and if that reaches the release, waits a whole line.
                let lines = u64::from(self.x >= WSYNC_CYCLE);
                let end = self.line_start + lines * LINE_CYCLES as u64 + WSYNC_CYCLE as u64;
                let earlier = self.wsync.filter(|(start, end)| start < end);
                self.wsync = Some((earlier.map_or(now + 1, |(start, _)| start), end));
                self.quiet_until = 0;
            }
            0xD4 => {
                self.draw();
                self.antic.write(address & 0x0F, value, self.x - 1);
                if address & 0x0F == DLISTL
                    && self.is_in_rom
                    && PICTURE_LINES.contains(&self.antic.line)
                {
                    self.absent.note_late_list();
                }
                if matches!(address & 0x0F, DMACTL | HSCROL) {
                    self.antic.move_playfield(self.x - 1, &self.memory);
                }
                if address & 0x0F == VSCROL && self.x - 1 <= VSCROL_CYCLE {
                    (self.nmi_due, self.quiet_until) = (self.antic.has_interrupt(), 0);
                }
            }
            0xD6 | 0xD7 if address & 0xE0 == 0x40 && value != 0 => {
                self.report(Event::Vbxe { register: address as u8, value })
            }
            0xD6 if address & 0xFC == 0 => self.host.write(address & 0x03, value),
            _ if !self.is_in_rom && !CHIPS.contains(&address) => {
                self.absent.write_rom(address);
                self.alert |= self.absent.event.is_some();
            }
            _ => {}
        }
    }
}

impl Bus for Board {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.tick(false);
        if address & 0xF800 == 0xD000 {
            self.data = self.read_device(address);
            return self.data;
        }
        let value = self.memory[usize::from(address)];
        self.data = value;
        if address == CH {
            self.offer_key();
        }
        value
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.tick(true);
        self.data = value;
        self.store(address, value);
    }

    #[inline(always)]
    fn review_operand(&mut self, address: u16, value: u8) -> u8 {
        if address >= CHIPS.end { self.review_rom_byte(address, value) } else { value }
    }

    #[inline(always)]
    fn irq(&self) -> bool {
        self.cycles() >= self.pokey.irq_from
    }

    #[inline(always)]
    fn nmi(&self) -> bool {
        self.nmi_cycles > 0
    }
}
