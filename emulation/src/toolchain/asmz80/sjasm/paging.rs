//! DEVICE, and its paging. A 48K has only the pages that a device starts with.

use crate::toolchain::Mistake;
use crate::toolchain::asmz80::parser::Parser;

const SLOTS: u16 = 4;
const SLOT_SIZE: u16 = 0x4000;

#[derive(Clone, Copy)]
pub(in crate::toolchain::asmz80) struct Paging {
    pages: [u16; SLOTS as usize],
    slot: u16,
}

impl Default for Paging {
    fn default() -> Self {
        Self { pages: [0, 1, 2, 3], slot: SLOTS - 1 }
    }
}

impl Parser<'_> {
    pub(super) fn device(&mut self) -> Result<(), Mistake> {
        let device = self.cursor.name()?;
        let name = device.text.to_ascii_lowercase();
        let pages = match name.strip_prefix("zxspectrum").map(str::parse::<u16>) {
            Some(Ok(48)) => Paging::default().pages,
            Some(Ok(_)) => [7, 5, 2, 0],
            _ if name == "none" => return Ok(()),
            _ => {
                let cause = format!("SjASMPlus's device {} is not a 48K Spectrum", device.text);
                return Mistake::at(&device.span, cause);
            }
        };
        self.layout.paging.set(Paging { pages, ..Paging::default() });
        Ok(())
    }

    pub(super) fn choose_slot(&mut self) -> Result<(), Mistake> {
        self.layout.paging.set(Paging { slot: self.slot()?, ..self.layout.paging.get() });
        Ok(())
    }

    /// PAGE's operand, or ORG's second.
    pub(in crate::toolchain::asmz80) fn page(&mut self) -> Result<(), Mistake> {
        self.page_in(self.layout.paging.get().slot)
    }

    /// `MMU slot,page`.
    pub(super) fn map_page(&mut self) -> Result<(), Mistake> {
        let slot = self.slot()?;
        self.cursor.expect(",")?;
        self.page_in(slot)
    }

    /// Its number, or its address.
    fn slot(&mut self) -> Result<u16, Mistake> {
        let slot = self.number_now()?;
        Ok(if slot < SLOTS { slot } else { slot / SLOT_SIZE })
    }

    fn page_in(&mut self, slot: u16) -> Result<(), Mistake> {
        let span = self.cursor.span();
        match self.number_now()? == self.layout.paging.get().pages[usize::from(slot)] {
            true => Ok(()),
            false => Mistake::at(&span, "this page needs a 128K Spectrum's paging"),
        }
    }
}
