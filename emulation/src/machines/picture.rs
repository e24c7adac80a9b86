//! What a machine shows.

/// One display's pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// Red, green, blue and alpha, row by row from the top left.
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub(super) fn from_fn(width: u32, height: u32, rgb_at: impl Fn(usize, usize) -> u32) -> Self {
        let mut pixels = Vec::with_capacity((width * height) as usize);
        for y in 0..height as usize {
            pixels.extend((0..width as usize).map(|x| (rgb_at(x, y) << 8 | 0xFF).to_be_bytes()));
        }
        Self { width, height, pixels }
    }
}
