//! The keys of the world, groups and brush entities that q3map2's light stage reads.

use glam::Vec3;
use jamb_document::Entity;

/// The value of the first of a key's spellings that the entity has.
pub(crate) fn number(entity: &Entity, spellings: &[&str]) -> Option<f32> {
    spellings.iter().find_map(|key| entity.number(key)).map(|value| value as f32)
}

/// The same, for a key where 0 means the default.
pub(crate) fn non_zero(entity: &Entity, spellings: &[&str]) -> Option<f32> {
    number(entity, spellings).filter(|&value| value != 0.0)
}

/// How an entity's surfaces take part in the light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct EntityRules {
    pub cast_group: i32,
    pub receive_group: i32,
    pub ambient: Vec3,
    pub sample_size: Option<f32>,
    pub lightmap_scale: f32,
}

impl EntityRules {
    /// `parent` is the entity that a model belongs to, or else `entity` itself.
    pub fn of(entity: &Entity, parent: &Entity, world: &Entity, is_in_world: bool) -> Self {
        let group = |spellings: &[&str]| {
            number(entity, spellings).or_else(|| number(parent, spellings)).map(|it| it as i32)
        };
        let ambient_of = |it| tint(it) * number(it, &["_ambient", "ambient"]).unwrap_or(0.0);
        let own_ambient = ambient_of(entity);
        let positive = |spellings: &[&str]| number(entity, spellings).filter(|&value| value > 0.0);
        Self {
            cast_group: group(&["_castShadows", "_cs"]).unwrap_or(i32::from(is_in_world)),
            receive_group: group(&["_receiveShadows", "_rs"]).unwrap_or(1),
            ambient: if own_ambient == Vec3::ZERO { ambient_of(world) } else { own_ambient },
            sample_size: positive(&["_lightmapsamplesize", "_samplesize", "_ss"]),
            lightmap_scale: positive(&["lightmapscale", "_lightmapscale", "_ls"]).unwrap_or(1.0),
        }
    }
}

/// The world's limits on a luxel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LightRange {
    pub min: Vec3,
    max: f32,
}

impl LightRange {
    pub fn of(world: &Entity) -> Self {
        Self {
            min: (tint(world) * number(world, &["_minlight"]).unwrap_or(0.0)).max(Vec3::ZERO),
            max: number(world, &["_maxlight"]).unwrap_or(255.0).clamp(0.0, 255.0),
        }
    }

    pub fn to_bytes(self, light: Vec3, brightness: f32) -> [u8; 3] {
        let mut light = light.max(self.min) * brightness;
        let largest = light.max_element();
        if largest > self.max {
            light *= self.max / largest;
        }
        light.to_array().map(|channel| channel as u8)
    }
}

fn tint(entity: &Entity) -> Vec3 {
    let colour = entity.vector("_color").unwrap_or_default().as_vec3();
    if colour == Vec3::ZERO { Vec3::ONE } else { colour }
}
