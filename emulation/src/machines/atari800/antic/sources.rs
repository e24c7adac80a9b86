//! Where in memory a line's picture came from.

use super::{Antic, SCAN_BLOCK, dmactl};
use crate::machines::atari800::board::RAM_END;

const FIRST_PAGE_ABOVE_RAM: u8 = (RAM_END >> 8) as u8;
const OS_FONT_PAGE: u8 = 0xE0;

impl Antic {
    /// A quick test, which leaves out the OS's font.
    #[inline]
    pub fn may_read_above_ram(&self) -> bool {
        self.list.max(self.scan) >= RAM_END
            || self.pmbase >= FIRST_PAGE_ABOVE_RAM
            || self.chbase >= FIRST_PAGE_ABOVE_RAM && self.chbase & 0xFC != OS_FONT_PAGE
    }

    /// Whether the list has ended, as one does that was meant, with a jump back to its start.
    pub fn has_closed_its_list(&self) -> bool {
        self.waiting_for_vblank && self.list == self.frame_list
    }

    /// Asks about each address that this line read, and says whether it is in the character set.
    pub fn find_source<T>(
        &self,
        shows_objects: bool,
        ask: impl Fn(u16, bool) -> Option<T>,
    ) -> Option<T> {
        if !self.is_displaying() {
            return None;
        }
        let list = (self.dmactl & dmactl::LIST != 0).then_some(self.list);
        let has_players = shows_objects && self.dmactl & dmactl::PLAYERS != 0;
        let players = (4..8).filter(|_| has_players).map(|strip| self.object_address(strip));
        list.into_iter().chain(players).find_map(|address| ask(address, false)).or_else(|| {
            let fetch = self.fetch?;
            let in_row = |start: u16| {
                let block = start & !(SCAN_BLOCK - 1);
                (0..fetch.bytes as u16).map(move |at| block + (start - block + at) % SCAN_BLOCK)
            };
            let names = self.buffer[..fetch.bytes].iter().filter(|_| fetch.mode.is_text());
            let (first, codes) = self.first_glyph_row(fetch.mode);
            let mut glyphs = names.map(|name| first | u16::from(name & codes) << 3);
            let row = self.row_scan.and_then(|start| in_row(start).find_map(|at| ask(at, false)));
            row.or_else(|| glyphs.find_map(|address| ask(address, true)))
        })
    }
}
