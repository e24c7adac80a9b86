//! The addresses at which a run is to stop.

pub(super) struct Watches<'a> {
    addresses: &'a [u16],
    /// Indexed by an address's low byte, to spare most instructions the search.
    likely: [bool; 256],
}

impl<'a> Watches<'a> {
    pub fn new(addresses: &'a [u16]) -> Self {
        let mut likely = [false; _];
        addresses.iter().for_each(|&address| likely[usize::from(address as u8)] = true);
        Self { addresses, likely }
    }

    /// One look-up, which is true for every watched address and a few others.
    #[inline(always)]
    pub fn may_contain(&self, address: u16) -> bool {
        self.likely[usize::from(address as u8)]
    }

    #[inline(always)]
    pub fn contains(&self, address: u16) -> bool {
        self.may_contain(address) && self.addresses.contains(&address)
    }
}
