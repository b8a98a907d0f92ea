//! The lights that an id Tech 4 entity spawns: itself, and what is attached to it.

use glam::DAffine3;
use jamb_assets::Game;
use jamb_assets::profile::read_number;

use crate::Entity;
use crate::attachments::attachments;
use crate::orientation::{Body, Orientation};

pub struct SpawnedLight<'a> {
    /// Its own keys, and beneath them those of its definition.
    pub keys: Keys<'a>,
    pub drawn_from_light: DAffine3,
    /// It moves with the entity, and a run knows nothing else of it.
    pub is_attached: bool,
}

pub type Keys<'a> = &'a dyn Fn(&str) -> Option<&'a str>;

/// What `read` makes of each.
pub fn spawned_lights<T>(
    game: &Game,
    entity: &Entity,
    mut read: impl FnMut(SpawnedLight<'_>) -> Option<T>,
) -> Vec<T> {
    let orientation = || Orientation::of(game, entity, Body::Point);
    let mut lights = Vec::new();
    let keys = &|key: &str| spawn_key(game, entity, key);
    if is_light(game, keys) {
        let (origin, axes) = orientation().light_frame(entity);
        let drawn_from_light = DAffine3::from_mat3_translation(axes, origin);
        lights.extend(read(SpawnedLight { keys, drawn_from_light, is_attached: false }));
    }
    for attachment in attachments(game, entity) {
        let keys = &|key: &str| attachment.get(key);
        if is_light(game, keys) {
            let drawn_from_light =
                DAffine3::from_mat3_translation(orientation().axes(entity), entity.origin())
                    * attachment.entity_from_attachment;
            lights.extend(read(SpawnedLight { keys, drawn_from_light, is_attached: true }));
        }
    }
    lights
}

/// An entity's own value, or else its definition's.
pub fn spawn_key<'a>(game: &'a Game, entity: &'a Entity, key: &str) -> Option<&'a str> {
    entity.get(key).or_else(|| {
        let inherited = game.profile.classes.inherited_keys(entity.class())?;
        Some(inherited.get(&key.to_ascii_lowercase())?.as_str())
    })
}

/// As the game reads a switch.
pub fn is_set(value: Option<&str>) -> bool {
    value.is_some_and(|value| read_number(value).trunc() != 0.0)
}

fn is_light(game: &Game, keys: Keys<'_>) -> bool {
    let base = game.profile.classes.base(keys("classname").unwrap_or_default());
    base.eq_ignore_ascii_case("light") || keys("spawnclass") == Some("idLight")
}
