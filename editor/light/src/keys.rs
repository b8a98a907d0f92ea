//! The keys of the world, groups and brush entities that a light stage reads.

use glam::Vec3;
use jamb_document::{Document, Entity, EntityId};

use crate::Compiler;
use crate::math::fingerprint;
use crate::tone::{Curve, Tone};

/// Keys that change what ericw-tools or sdHLRAD bakes, and that a bake does not follow.
const ERICW_IGNORED: [&str; 7] = [
    "_dirt",
    "_phong",
    "_project_texture",
    "_lightmap_scale",
    "_world_units_per_luxel",
    "_lightignore",
    "_light_channel_mask",
];
const HLRAD_IGNORED: [&str; 4] =
    ["light_origin", "zhlt_customshadow", "zhlt_studioshadow", "_diffuse_light2"];

/// The value of the first of a key's spellings that the entity has.
pub(crate) fn number(entity: &Entity, spellings: &[&str]) -> Option<f32> {
    spellings.iter().find_map(|key| entity.number(key)).map(|value| value as f32)
}

/// The same, for a key where 0 means the default.
pub(crate) fn non_zero(entity: &Entity, spellings: &[&str]) -> Option<f32> {
    number(entity, spellings).filter(|&value| value != 0.0)
}

/// The key by which an entity has one of ericw-tools' settings, whose `_` may be left out.
pub(crate) fn setting_key<'a>(entity: &'a Entity, names: &[&str]) -> Option<&'a str> {
    let mut keys = entity.properties().iter().map(|property| property.key());
    keys.rfind(|key| names.contains(&key.strip_prefix('_').unwrap_or(key)))
}

pub(crate) fn setting(entity: &Entity, names: &[&str]) -> Option<f32> {
    number(entity, &[setting_key(entity, names)?])
}

/// From 0 to 1. ericw-tools takes it from 0 to 255 too.
pub(crate) fn colour_setting(entity: &Entity, names: &[&str]) -> Option<Vec3> {
    let colour = entity.vector(setting_key(entity, names)?)?.as_vec3();
    Some(if colour.max_element() > 1.0 { colour / 255.0 } else { colour })
}

/// Half-Life's `r g b brightness`, or `r g b`, or a grey.
pub(crate) fn hlrad_colour(text: &str) -> Option<Vec3> {
    let numbers = text.split_whitespace().map_while(|word| word.parse::<f32>().ok());
    let colour = match Vec::from_iter(numbers.take(4))[..] {
        [grey] => Vec3::splat(grey),
        [red, green, blue] => Vec3::new(red, green, blue),
        [red, green, blue, scale] => Vec3::new(red, green, blue) * scale / 255.0,
        _ => return None,
    };
    colour.is_finite().then_some(colour)
}

/// The keys in a map that change its light and that a bake does not follow.
pub(crate) fn ignored_keys(document: &Document, compiler: Compiler) -> Vec<&'static str> {
    let keys: &[&str] = match compiler {
        Compiler::Q3map2 => &[],
        Compiler::Ericw | Compiler::EricwQuake2 => &ERICW_IGNORED,
        Compiler::Hlrad => &HLRAD_IGNORED,
    };
    let is_used = |key: &&str| {
        let mut values = document.entities().filter_map(|(_, entity)| entity.get(key));
        values.any(|value| value != "0" && value != "-1")
    };
    keys.iter().copied().filter(is_used).collect()
}

/// How an entity's surfaces take part in the light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct EntityRules {
    /// As q3map2's `_castShadows` and `_receiveShadows`.
    pub cast_group: i32,
    pub receive_group: i32,
    pub tone: Tone,
    pub sample_size: Option<f32>,
    pub lightmap_scale: f32,
}

impl EntityRules {
    /// `parent` is the entity that a model belongs to, or else `entity` itself.
    pub fn q3map2(entity: &Entity, parent: &Entity, world: &Entity, is_in_world: bool) -> Self {
        let group = |spellings: &[&str]| {
            number(entity, spellings).or_else(|| number(parent, spellings)).map(|it| it as i32)
        };
        let ambient_of = |it| tint(it) * number(it, &["_ambient", "ambient"]).unwrap_or(0.0);
        let own_ambient = ambient_of(entity);
        let positive = |spellings: &[&str]| number(entity, spellings).filter(|&value| value > 0.0);
        let max = number(world, &["_maxlight"]).unwrap_or(255.0).clamp(0.0, 255.0);
        Self {
            cast_group: group(&["_castShadows", "_cs"]).unwrap_or(i32::from(is_in_world)),
            receive_group: group(&["_receiveShadows", "_rs"]).unwrap_or(1),
            tone: Tone {
                ambient: if own_ambient == Vec3::ZERO { ambient_of(world) } else { own_ambient },
                floor: (tint(world) * number(world, &["_minlight"]).unwrap_or(0.0)).max(Vec3::ZERO),
                curve: Curve::Q3map2 { brightness: 1.0, max },
            },
            sample_size: positive(&["_lightmapsamplesize", "_samplesize", "_ss"]),
            lightmap_scale: positive(&["lightmapscale", "_lightmapscale", "_ls"]).unwrap_or(1.0),
        }
    }

    pub fn ericw(document: &Document, id: EntityId, is_in_world: bool, is_quake2: bool) -> Self {
        let entity = &document[id];
        let world = &document[document.world()];
        let least = |it, names: &[&str], scale: f32| {
            let colour = colour_setting(it, &["minlight_color", "mincolor"]);
            (setting(it, names).unwrap_or(0.0) * scale, colour.unwrap_or(Vec3::ONE))
        };
        let of_world = least(world, &["light", "minlight"], 1.0);
        let own = least(entity, &["minlight"], if is_quake2 { 128.0 } else { 1.0 });
        let has_own = id != document.world() && own.0 > of_world.0;
        let (level, colour) = if has_own { own } else { of_world };
        let least = (level * colour).max(Vec3::ZERO);
        let is_added = setting(world, &["addmin"]).is_some_and(|it| it != 0.0);
        let scale = setting(world, &["range"]).unwrap_or(if is_quake2 { 1.0 } else { 0.5 });
        let gamma = setting(world, &["gamma"]).unwrap_or(1.0).clamp(0.01, 100.0);
        let tone = Tone {
            ambient: if is_added { least } else { Vec3::ZERO },
            floor: if is_added { Vec3::ZERO } else { least },
            curve: Curve::Ericw { scale: scale.clamp(0.0, 100.0), gamma },
        };

        let is_on = |names: &[&str]| setting(entity, names).is_some_and(|it| it > 0.0);
        let (cast_group, receive_group) = if is_in_world {
            (i32::from(setting(entity, &["shadow"]) != Some(-1.0)), 1)
        } else if is_on(&["shadow"]) || is_on(&["shadowworldonly"]) || is_on(&["switchableshadow"])
        {
            (1, 1)
        } else if is_on(&["shadowself", "selfshadow"]) {
            // A negative group shadows only the receivers of the same number.
            let own_group = 2 + (fingerprint(id, []) >> 34) as i32;
            (-own_group, own_group)
        } else {
            (0, 1)
        };
        Self { cast_group, receive_group, tone, sample_size: None, lightmap_scale: 1.0 }
    }

    pub fn hlrad(entity: &Entity, is_in_world: bool) -> Self {
        const OPAQUE: i32 = 2;
        let is_opaque = number(entity, &["zhlt_lightflags"]).unwrap_or(0.0) as i32 & OPAQUE != 0;
        let least = number(entity, &["_minlight"]).unwrap_or(0.0).clamp(0.0, 1.0) * 255.0;
        Self {
            cast_group: i32::from(is_in_world || is_opaque),
            receive_group: 1,
            tone: Tone { ambient: Vec3::ZERO, floor: Vec3::splat(least), curve: Curve::Hlrad },
            sample_size: None,
            lightmap_scale: 1.0,
        }
    }
}

fn tint(entity: &Entity) -> Vec3 {
    let colour = entity.vector("_color").unwrap_or_default().as_vec3();
    if colour == Vec3::ZERO { Vec3::ONE } else { colour }
}
