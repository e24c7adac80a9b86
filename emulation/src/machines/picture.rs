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

    /// Several displays in a row, on black. Its height is the first multiple of the tallest that
    /// reaches `least_height`, and each is enlarged by a whole number towards that.
    pub fn side_by_side(pictures: &[Self], least_height: u32) -> Self {
        let tallest = pictures.iter().map(|picture| picture.height).fold(1, u32::max);
        let height = least_height.max(1).next_multiple_of(tallest);
        let mut pixels = Vec::new();
        for y in 0..height {
            for picture in pictures.iter().filter(|picture| picture.height > 0) {
                let zoom = height / picture.height;
                pixels.extend((0..picture.width * zoom).map(|x| {
                    let index = y / zoom * picture.width + x / zoom;
                    picture.pixels.get(index as usize).copied().unwrap_or([0, 0, 0, 0xFF])
                }));
            }
        }
        Self { width: pixels.len() as u32 / height, height, pixels }
    }
}
