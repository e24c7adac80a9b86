//! Counts entities and assets, so that a long run can show that none of them pile up.

use bevy::ecs::resource::IsResource;
use bevy::ecs::system::SystemIdMarker;
use bevy::prelude::*;
use flipside_shell::ui::notices::HoldsNews;
use serde_json::{Value, json};

pub fn take(world: &World) -> Value {
    let registry = world.resource::<AppTypeRegistry>().read();
    let kinds = registry.iter_with_data::<bevy::asset::ReflectAsset>();
    let reflected: usize = kinds.map(|(_, kind)| kind.len(world)).sum();
    let ours = flipside_shell::asset_counts::total(world);
    // A resource or a cached system becomes an entity when it is first used, which is not growth.
    let is_made_once =
        |entity: &EntityRef| entity.contains::<IsResource>() || entity.contains::<SystemIdMarker>();
    let entities = world.iter_entities().filter(|entity| !is_made_once(entity));
    let (notices, lasting): (Vec<_>, Vec<_>) =
        entities.partition(|entity| is_in_a_notice(world, entity));
    json!({ "entities": lasting.len(), "in_notices": notices.len(), "assets": reflected + ours })
}

/// Notices queue, so one may be showing at any time.
fn is_in_a_notice(world: &World, entity: &EntityRef) -> bool {
    let parent = entity.get::<ChildOf>().map(|child| world.entity(child.parent()));
    entity.contains::<HoldsNews>() || parent.is_some_and(|parent| is_in_a_notice(world, &parent))
}
