//! Keeps art in the finish that the player has chosen, or that its scene calls for.

use bevy::prelude::*;

use crate::art::Art;
use crate::finishes::Paint;
use crate::frame::FrameSet;
use crate::settings::Settings;

/// On a sprite or an image node, whose drawing marks the parts that take a finish.
#[derive(Component)]
pub struct Refinished {
    name: &'static str,
    paint: fn(&Settings) -> Option<Paint>,
    /// Takes the place of the player's choice.
    pub scene: Option<Paint>,
    /// Held so that it is drawn, while the old finish stays on show.
    wanted: Handle<Image>,
}

impl Refinished {
    /// Art that only a scene paints.
    pub fn scenery(name: &'static str) -> Self {
        Self { name, paint: |_| None, scene: None, wanted: default() }
    }

    pub fn table(name: &'static str) -> Self {
        Self { paint: |settings| settings.table_finish.paint(), ..Self::scenery(name) }
    }

    pub fn monitor(name: &'static str) -> Self {
        Self { paint: |settings| settings.monitor_finish.paint(), ..Self::scenery(name) }
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, refinish.after(FrameSet::Present));
}

fn refinish(
    settings: Res<Settings>,
    mut art: Art,
    mut pieces: Query<(&mut Refinished, Option<&mut Sprite>, Option<&mut ImageNode>)>,
) {
    for (mut piece, sprite, node) in &mut pieces {
        let (image, is_drawn) = art.painted(piece.name, piece.scene.or((piece.paint)(&settings)));
        if is_drawn || piece.is_added() {
            if let Some(mut sprite) = sprite.filter(|sprite| sprite.image != image) {
                sprite.image = image.clone();
            }
            if let Some(mut node) = node.filter(|node| node.image != image) {
                node.image = image.clone();
            }
        }
        piece.wanted = image;
    }
}
