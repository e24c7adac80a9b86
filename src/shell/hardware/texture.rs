//! From a machine's pictures to textures, for the machine face and for egui's panels alike.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Assets, Handle, Image, Res, ResMut};
use bevy_egui::egui::{Color32, Painter, Rect, pos2, vec2};
use bevy_egui::{EguiTextureHandle, EguiUserTextures};
use flipside_emulation::machines::Picture;

use super::displays::zoomed_window;
use crate::art::image_from_rgba;
use crate::cabinets::Glass;
use crate::viewport::Output;

/// Bounds the work of enlarging a picture that changes in every frame.
const MOST_TEXELS: f32 = 1.5e6;

/// The texture of one of a machine's displays. It is freed when this is dropped.
#[derive(Default)]
pub struct PictureTexture {
    image: Handle<Image>,
    /// The picture that the image holds, and how many times it was enlarged.
    shown: Option<(Picture, u32)>,
}

impl PictureTexture {
    /// Touches the image only if the picture has changed, since every touch uploads it.
    pub(super) fn fill(
        &mut self,
        images: &mut Assets<Image>,
        picture: Picture,
        times: u32,
    ) -> &Handle<Image> {
        let wanted = (picture, times);
        if self.shown.is_none() {
            self.image = images.reserve_handle();
        }
        if self.shown.as_ref() != Some(&wanted) {
            images.insert(&self.image, enlarge(&wanted.0, times)).expect("the handle is held");
            self.shown = Some(wanted);
        }
        &self.image
    }

    /// For a picture drawn so many pixels high. A texture is smoothed as it is stretched, so the
    /// picture is first enlarged by a whole number, which leaves just its pixels' edges to smooth.
    pub fn fill_sharp(
        &mut self,
        images: &mut Assets<Image>,
        picture: Picture,
        height: f32,
    ) -> &Handle<Image> {
        let most = (MOST_TEXELS / picture.pixels.len() as f32).sqrt();
        let times = ((height / picture.height as f32 - 0.01).ceil().min(most) as u32).max(1);
        self.fill(images, picture, times)
    }
}

fn enlarge(Picture { width, height, pixels }: &Picture, times: u32) -> Image {
    let mut texels = Vec::with_capacity(pixels.len() * (times * times) as usize);
    for row in pixels.chunks(*width as usize) {
        let start = texels.len();
        match times {
            1 => texels.extend_from_slice(row),
            _ => {
                texels.extend(row.iter().flat_map(|&one| std::iter::repeat_n(one, times as usize)))
            }
        }
        let first = start..texels.len();
        for _ in 1..times {
            texels.extend_from_within(first.clone());
        }
    }
    image_from_rgba(width * times, height * times, texels.into_flattened())
}

/// Shows machines' pictures in egui's panels.
#[derive(SystemParam)]
pub struct PicturePainter<'w> {
    images: ResMut<'w, Assets<Image>>,
    egui_textures: ResMut<'w, EguiUserTextures>,
    output: Res<'w, Output>,
}

impl PicturePainter<'_> {
    /// Whether there is a renderer. Without one, a machine need not be asked for its pictures.
    pub fn is_seen(&self) -> bool {
        *self.output != Output::Nothing
    }

    /// Fills `place` with a piece of art, which the caller must keep.
    pub fn paint_art(
        &mut self,
        painter: &Painter,
        place: Rect,
        art: &Handle<Image>,
        tint: Color32,
    ) {
        let id = self.egui_textures.add_image(EguiTextureHandle::Weak(art.id()));
        painter.image(id, place, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), tint);
    }

    /// Fills `place` with the part of a tube's picture that is in use.
    pub fn paint_zoomed(
        &mut self,
        painter: &Painter,
        place: Rect,
        texture: &mut PictureTexture,
        picture: Picture,
        glass: &Glass,
    ) {
        let [left, top, width, height] = zoomed_window(&picture, glass).to_array();
        let size = place.size() / vec2(width, height);
        let whole = Rect::from_min_size(place.min - size * vec2(left, top), size);
        self.paint(&painter.with_clip_rect(place), whole, texture, picture);
    }

    /// Fills `place` with a picture, sharp at any size.
    pub fn paint(
        &mut self,
        painter: &Painter,
        place: Rect,
        texture: &mut PictureTexture,
        picture: Picture,
    ) {
        let height = place.height() * painter.pixels_per_point();
        let image = texture.fill_sharp(&mut self.images, picture, height).clone();
        self.paint_art(painter, place, &image, Color32::WHITE);
    }
}
