//! The embedded SVG art, rasterised in the background at the window's resolution.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use resvg::{tiny_skia, usvg};

use crate::finishes::Paint;
use crate::viewport::{Output, Viewport};

/// Only backdrops reach this, and they are soft enough to be stretched.
const LONGEST_SIDE: f32 = 3600.0;
/// In square units. A larger piece is let go once nothing shows it, since it takes megabytes.
const LARGEST_KEPT: f32 = 200_000.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Gallery>()
        .add_systems(PostUpdate, rasterise.run_if(not(resource_equals(Output::Nothing))));
}

struct Drawing {
    svg: Arc<usvg::Tree>,
    image: Handle<Image>,
    /// The pixels to a unit that it has been, or is being, rasterised at.
    density: Option<f32>,
    task: Option<Task<Image>>,
}

impl Drawing {
    fn is_ready(&self) -> bool {
        self.density.is_some() && self.task.is_none()
    }

    fn is_worth_keeping(&self) -> bool {
        let is_shown = matches!(&self.image, Handle::Strong(image) if Arc::strong_count(image) > 1);
        is_shown || size(&self.svg).element_product() <= LARGEST_KEPT
    }
}

/// The art that is on show, and all the small pieces asked for so far.
#[derive(Resource, Default)]
pub struct Gallery {
    /// By name, and the name of the paint on it.
    drawings: HashMap<(&'static str, Option<&'static str>), Drawing>,
}

impl Gallery {
    pub fn is_ready(&self) -> bool {
        self.drawings.values().all(Drawing::is_ready)
    }
}

/// Hands out art by its path under `assets/`, without the extension. One SVG unit is one stage unit.
#[derive(SystemParam)]
pub struct Art<'w> {
    gallery: ResMut<'w, Gallery>,
    images: Res<'w, Assets<Image>>,
}

impl Art<'_> {
    fn drawing(&mut self, name: &'static str, paint: Option<Paint>) -> &Drawing {
        let key = (name, paint.map(|paint| paint.name));
        self.gallery.drawings.entry(key).or_insert_with(|| {
            let source = flipside_assets::text(&format!("{name}.svg"));
            let painted = paint.map(|paint| paint.apply(source));
            let svg = parse_source(painted.as_deref().unwrap_or(source)).expect("the art is SVG");
            Drawing {
                svg: svg.into(),
                image: self.images.reserve_handle(),
                density: None,
                task: None,
            }
        })
    }

    pub fn image(&mut self, name: &'static str) -> (Handle<Image>, Vec2) {
        let drawing = self.drawing(name, None);
        (drawing.image.clone(), size(&drawing.svg))
    }

    /// The image in a finish, and whether it has been rasterised yet.
    pub(crate) fn painted(
        &mut self,
        name: &'static str,
        paint: Option<Paint>,
    ) -> (Handle<Image>, bool) {
        let drawing = self.drawing(name, paint);
        (drawing.image.clone(), drawing.is_ready())
    }

    pub fn sprite(&mut self, name: &'static str) -> Sprite {
        let (image, size) = self.image(name);
        Sprite { image, custom_size: Some(size), ..default() }
    }

    pub fn tinted(&mut self, name: &'static str, color: Color, size: Vec2) -> Sprite {
        Sprite { color, custom_size: Some(size), ..self.sprite(name) }
    }

    /// A soft round light.
    pub fn glow(&mut self, color: Color, size: Vec2) -> Sprite {
        self.tinted("shell/glow", color, size)
    }

    /// For a menu, at its own size.
    pub fn node(&mut self, name: &'static str) -> (ImageNode, Node) {
        let (image, size) = self.image(name);
        (
            ImageNode::new(image),
            Node { width: px(size.x), height: px(size.y), flex_shrink: 0.0, ..default() },
        )
    }
}

/// Puts a shader behind a handle, from its path under `assets/`.
pub fn add_shader(app: &mut App, handle: &Handle<Shader>, path: &str) {
    let shader = Shader::from_wgsl(flipside_assets::text(path), path);
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    shaders.insert(handle, shader).expect("a constant handle is always valid");
}

/// An image from sRGB pixels with straight alpha.
pub fn image_from_rgba(width: u32, height: u32, pixels: Vec<u8>) -> Image {
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    let format = TextureFormat::Rgba8UnormSrgb;
    Image::new(size, TextureDimension::D2, pixels, format, RenderAssetUsages::RENDER_WORLD)
}

fn parse(path: &str) -> Option<usvg::Tree> {
    parse_source(flipside_assets::find(path)?)
}

fn parse_source(source: &str) -> Option<usvg::Tree> {
    let mut resolvers = usvg::Resolvers { font: &Inter, ..default() };
    // One drawing may place others, by their paths under `assets/`.
    resolvers.image_href.resolve_string =
        Box::new(|path, _, _| parse(path).map(usvg::ImageKind::SVG));
    usvg::Tree::from_data(source.as_bytes(), &default(), &resolvers).ok()
}

/// All lettering is in the one family, and never in a font of the player's system.
struct Inter;

impl usvg::FontResolver for Inter {
    fn select_font(&self, _: &usvg::Font) -> Option<usvg::FontKey> {
        Some(usvg::FontKey(0))
    }

    fn select_fallback(
        &self,
        _: char,
        _: &usvg::Font,
        _: &[usvg::FontKey],
    ) -> Option<usvg::FontKey> {
        None
    }

    fn load(&self, _: usvg::FontKey) -> Option<usvg::FontData> {
        Some(usvg::FontData::new(ttf_inter::REGULAR, 0))
    }
}

fn size(drawing: &usvg::Tree) -> Vec2 {
    Vec2::new(drawing.size().width(), drawing.size().height())
}

fn rasterise(
    mut gallery: ResMut<Gallery>,
    viewport: Res<Viewport>,
    mut images: ResMut<Assets<Image>>,
) {
    // Half steps, so that dragging a window's edge does not redraw everything on every frame.
    let density = (viewport.scale() * 2.0).ceil().max(2.0) / 2.0;
    gallery.drawings.retain(|_, drawing| drawing.is_worth_keeping());
    for drawing in gallery.drawings.values_mut() {
        if drawing.density.replace(density) != Some(density) {
            let svg = drawing.svg.clone();
            drawing.task =
                Some(AsyncComputeTaskPool::get().spawn(async move { draw(&svg, density) }));
        }
        if let Some(image) = drawing.task.as_mut().and_then(check_ready) {
            drawing.task = None;
            images.insert(&drawing.image, image).expect("the gallery keeps its handles alive");
        }
    }
}

/// A drawing that is not for a screen, with its longer side so many pixels.
pub fn draw_now(name: &str, side: f32) -> Image {
    let drawing = parse(&format!("{name}.svg")).expect("the art is embedded, and is SVG");
    draw(&drawing, side / size(&drawing).max_element())
}

fn draw(drawing: &usvg::Tree, density: f32) -> Image {
    let units = size(drawing);
    let pixels = (units * density.min(LONGEST_SIDE / units.max_element())).round();
    let (width, height) = pixels.as_uvec2().into();
    let mut pixmap = tiny_skia::Pixmap::new(width, height).expect("art has a size");
    let zoom = pixels / units;
    resvg::render(drawing, tiny_skia::Transform::from_scale(zoom.x, zoom.y), &mut pixmap.as_mut());
    image_from_rgba(width, height, pixmap.take_demultiplied())
}
