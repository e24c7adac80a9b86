//! Sprites that follow the game, each by a function that it is given as it is spawned.

use flipside_shell::finishes::Paint;
use flipside_shell::prelude::*;

/// The sprite that an animation moves, and what it may consult besides the game.
pub struct AnimatedSprite<'a> {
    pub place: Mut<'a, Transform>,
    pub sprite: Mut<'a, Sprite>,
    pub visibility: Mut<'a, Visibility>,
    pub settings: &'a Settings,
    pub time: &'a Time,
}

impl AnimatedSprite<'_> {
    /// Keeps its depth.
    pub fn move_to(&mut self, at: Vec2) {
        self.place.translation = at.extend(self.place.translation.z);
    }

    pub fn show_if(&mut self, condition: bool) {
        self.visibility.set_if_neq(shown_if(condition));
    }

    /// At 0 it is not drawn at all.
    pub fn set_opacity(&mut self, opacity: f32) {
        self.sprite.color.set_alpha(opacity);
        self.show_if(opacity > 0.0);
    }
}

#[derive(Component)]
pub(super) struct Animation<R: Resource>(Box<dyn FnMut(&R, &mut AnimatedSprite) + Send + Sync>);

/// Has `draw` move a sprite in every frame. A sprite can have one animation.
pub fn animated<R: Resource>(
    draw: impl FnMut(&R, &mut AnimatedSprite) + Send + Sync + 'static,
) -> impl Bundle {
    Animation(Box::new(draw))
}

/// An animation whose `draw` is given a level that eases from 0 to 1 while `is_on` holds, and back.
pub fn eased<R: Resource>(
    seconds: f32,
    is_on: impl Fn(&R) -> bool + Send + Sync + 'static,
    draw: impl Fn(f32, &mut AnimatedSprite) + Send + Sync + 'static,
) -> impl Bundle {
    let mut level = 0.0;
    animated(move |remake: &R, sprite| {
        ease(&mut level, f32::from(is_on(remake)), seconds, sprite.time);
        draw(level, sprite);
    })
}

/// An animation for a steady light, which is so many times brighter than white.
pub fn shining<R: Resource>(color: Color, brightness: f32) -> impl Bundle {
    animated(move |_: &R, light| light.sprite.color = light.settings.lit(color, brightness))
}

/// On a [`Refinished`] sprite, what its scene paints it with.
#[derive(Component)]
pub struct ScenePaint<R: Resource>(pub fn(&R) -> Option<Paint>);

pub(super) fn paint<R: Resource>(
    remake: Res<R>,
    mut pieces: Query<(&ScenePaint<R>, &mut Refinished)>,
) {
    for (ScenePaint(paint), mut piece) in &mut pieces {
        piece.scene = paint(&remake);
    }
}

pub(super) fn animate<R: Resource>(
    remake: Res<R>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut sprites: Query<(&mut Animation<R>, &mut Transform, &mut Sprite, &mut Visibility)>,
) {
    let (settings, time) = (&*settings, &*time);
    for (mut animation, place, sprite, visibility) in &mut sprites {
        (animation.0)(&remake, &mut AnimatedSprite { place, sprite, visibility, settings, time });
    }
}
