//! The 256 colours, as an NTSC television decodes them.

use std::sync::LazyLock;

/// Hue 1 has the phase of the colour burst, turned a little towards orange as sets usually were,
/// and each further hue is one step of the chip's delay line later.
const FIRST_HUE_DEGREES: f64 = -42.0;
const HUE_STEP_DEGREES: f64 = 25.7;
const SATURATION: f64 = 0.2;

pub(super) static RGBA: LazyLock<[[u8; 4]; 256]> = LazyLock::new(|| {
    std::array::from_fn(|code| {
        let (hue, y) = ((code >> 4) as f64, (code & 15) as f64 / 15.0);
        let saturation = if code < 16 { 0.0 } else { SATURATION };
        let (q, i) = (FIRST_HUE_DEGREES + HUE_STEP_DEGREES * (hue - 1.0)).to_radians().sin_cos();
        let channel =
            |of_i: f64, of_q: f64| ((y + saturation * (of_i * i + of_q * q)) * 255.0).round() as u8;
        [channel(0.956, 0.619), channel(-0.272, -0.647), channel(-1.106, 1.703), 0xFF]
    })
});
