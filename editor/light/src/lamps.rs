//! Light entities as plain lamps, for programs that light a scene in their own way.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use glam::{DAffine3, DVec3, Vec3};
use jamb_assets::Game;
use jamb_assets::profile::{read_number, read_vector};
use jamb_checks::Interior;
use jamb_document::spawned_lights::{SpawnedLight, is_set, spawned_lights};
use jamb_document::{Document, EntityId};

use crate::keys::non_zero;
use crate::lights::{Kind, Light, Receiver, Sample, Source, entity_lights, shader_suns};
use crate::shaders::Shaders;
use crate::surfaces::Solids;
use crate::{Compiler, LightError, Options};

/// A lamp matches the game's light at this distance, or at half its reach if that is less.
const MATCHED_AT: f32 = 256.0;

pub struct Lamp {
    pub entity: EntityId,
    /// As it is seen, with its largest channel at 1.
    pub colour: Vec3,
    pub shape: LampShape,
}

pub enum LampShape {
    Point {
        origin: Vec3,
        /// Where a lamp that falls off as the inverse square would show a texture as painted.
        plain_distance: f32,
        reach: f32,
        /// A spotlight's axis, and the half angles within which it is full and outside which it is dark.
        cone: Option<(Vec3, [f32; 2])>,
    },
    /// With a `strength` of 1 it shows a texture as painted.
    Sun { direction: Vec3, strength: f32 },
}

/// One for each light entity or attached light, and one on the world for all of the sky's suns together. A game
/// with no compiler has its lights read as Quake's.
pub fn lamps(document: &Document, game: &Game) -> Result<Vec<Lamp>, LightError> {
    if game.profile.has_scripts() {
        let lamps = |(id, entity)| spawned_lights(game, entity, |light| of_volume(id, light));
        return Ok(document.entities().flat_map(lamps).collect());
    }
    let compiler = Options::of_game(&game.profile, None).map_or(Compiler::Ericw, |it| it.compiler);
    let interior =
        Interior::new(document, game, &AtomicBool::new(false)).ok_or(LightError::Cancelled)?;
    let solids = Solids::new(interior, compiler, std::iter::empty());
    let mut lights = entity_lights(document, game, compiler, &solids)?;
    let has_suns = non_zero(&document[document.world()], &["_noshadersun"]).is_none();
    let shaders = Shaders::new(compiler);
    let materials = document.primitives().flat_map(|(_, primitive)| primitive.shape().materials());
    for shader in BTreeSet::from_iter(materials).into_iter().map(|name| shaders.get(game, name)) {
        if shader.is_sky() {
            lights.extend(shader_suns(&shader, has_suns));
        }
    }
    let owner = |light: &Light| match light.source {
        Source::Entity(id) => id,
        Source::Material(_) | Source::Bounce => document.world(),
    };
    lights.retain(|light| light.colour.max_element() > 0.0 && !matches!(light.kind, Kind::Dome));
    lights.sort_by_key(owner);
    let lamps = lights.chunk_by(|a, b| owner(a) == owner(b));
    Ok(lamps.filter_map(|parts| merged(owner(&parts[0]), parts, plain_amount(compiler))).collect())
}

/// How much light shows a texture as painted.
fn plain_amount(compiler: Compiler) -> f32 {
    match compiler {
        Compiler::Q3map2 => 64.0,
        Compiler::Ericw => 256.0,
        Compiler::EricwQuake2 => 128.0,
        Compiler::Hlrad => 36.3,
    }
}

/// A soft light or a sky is baked as many lights.
fn merged(entity: EntityId, parts: &[Light], plain: f32) -> Option<Lamp> {
    let (origin, reach, cone) = match parts[0].kind {
        Kind::Point(point) => {
            let cone =
                point.cone.map(|(axis, spread)| (axis, [0.8, 1.0].map(|it| it * spread.atan())));
            (point.origin, point.reach(), cone)
        }
        Kind::Classic(light) => {
            let cone = light.beam.map(|it| (it.axis, [it.inner, it.outer].map(f32::acos)));
            (light.origin, light.reach(), cone)
        }
        _ => return merged_suns(entity, parts, plain),
    };
    let distance = MATCHED_AT.min(reach / 2.0);
    let ahead = cone.map_or(Vec3::X, |(axis, _)| axis);
    let sample = Sample { position: origin + ahead * distance, normal: -ahead };
    let receiver = Receiver { group: 1, is_two_sided: false, normal: None };
    let (amount, _) = match parts[0].kind {
        Kind::Point(point) => point.amount(sample, &receiver)?,
        Kind::Classic(light) => light.amount(sample, &receiver)?,
        _ => return None,
    };
    let light = parts[0].colour * amount * parts.len() as f32 / plain;
    let plain_distance = distance * light.max_element().sqrt();
    let shape = LampShape::Point { origin, plain_distance, reach, cone };
    (plain_distance.is_normal() && origin.is_finite()).then(|| Lamp {
        entity,
        colour: light / light.max_element(),
        shape,
    })
}

fn merged_suns(entity: EntityId, parts: &[Light], plain: f32) -> Option<Lamp> {
    let mut colour = Vec3::ZERO;
    let mut sum = Vec3::ZERO;
    for part in parts {
        if let Kind::Sun { towards, intensity, .. } = part.kind {
            colour += part.colour * intensity;
            sum += towards * intensity * part.colour.max_element();
        }
    }
    let shape = LampShape::Sun { direction: -sum.try_normalize()?, strength: sum.length() / plain };
    Some(Lamp { entity, colour: colour / colour.max_element(), shape })
}

/// id Tech 4 doubles a light's colour, and its usual images have faded to a half mid-way to its rim.
fn of_volume(id: EntityId, light: SpawnedLight) -> Option<Lamp> {
    let DAffine3 { matrix3: axes, translation: origin } = light.drawn_from_light;
    let keys = light.keys;
    let vector = |key| keys(key).map(read_vector);
    let colour = vector("_color").unwrap_or(DVec3::ONE).as_vec3();
    let (reach, cone) = match vector("light_target") {
        Some(target) => {
            let aside = vector("light_right").unwrap_or_default().length();
            let angle = aside.atan2(target.length()) as f32;
            (target.length(), Some(((axes * target).as_vec3(), [0.0, angle])))
        }
        None => {
            let radius = vector("light_radius").map(DVec3::max_element);
            (radius.or(keys("light").map(read_number)).unwrap_or(300.0), None)
        }
    };
    let reach = reach as f32;
    let plain_distance = reach / 2.0 * colour.max_element().sqrt();
    let shape = LampShape::Point { origin: origin.as_vec3(), plain_distance, reach, cone };
    let is_lit = reach > 0.0 && plain_distance.is_normal() && !is_set(keys("start_off"));
    is_lit.then(|| Lamp { entity: id, colour: colour / colour.max_element(), shape })
}
