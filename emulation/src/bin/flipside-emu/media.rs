//! A machine's pictures and sound, as files.

use flipside_emulation::machines::{Picture, SAMPLE_RATE};

/// Each picture is enlarged by a whole number towards the height of the tallest, on black.
pub fn side_by_side(pictures: &[Picture]) -> Picture {
    let height = pictures.iter().map(|picture| picture.height).max().unwrap_or(0);
    let mut pixels = Vec::new();
    for y in 0..height {
        for picture in pictures {
            let zoom = height / picture.height;
            pixels.extend((0..picture.width * zoom).map(|x| {
                let index = y / zoom * picture.width + x / zoom;
                picture.pixels.get(index as usize).copied().unwrap_or([0, 0, 0, 0xFF])
            }));
        }
    }
    Picture { width: pixels.len() as u32 / height.max(1), height, pixels }
}

pub fn encode_png(picture: &Picture) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width, picture.height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

pub fn encode_wav(samples: &[f32]) -> Result<Vec<u8>, hound::Error> {
    let sample_format = hound::SampleFormat::Int;
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format,
    };
    let mut file = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec)?;
    samples
        .iter()
        .try_for_each(|sample| writer.write_sample((sample * f32::from(i16::MAX)) as i16))?;
    writer.finalize()?;
    Ok(file.into_inner())
}
