//! The lights of sdHLRAD: entities, the sky, and textures.

use glam::{DVec3, Vec3};
use jamb_document::{Document, Entity};
use jamb_geometry::polygon;

use super::area::{AreaLight, Emission};
use super::classic::{Beam, ClassicLight, FAINTEST};
use super::emitters::subdivided;
use super::entities::{Targets, compiled_lights, starts_off};
use super::light::{Kind, Light, Source};
use super::suns::{direction, spread_sun};
use crate::keys::{hlrad_colour, non_zero};
use crate::surfaces::{Solids, Surface};

/// Classes that start with `light` and are none.
const NOT_LIGHTS: [&str; 3] = ["light_surface", "light_shadow", "light_bounce"];
/// The longest side of a piece of a texture light.
pub(super) const PIECE_SIDE: f64 = 64.0;
/// Suns in a `_spread`.
const SUN_SAMPLES: u32 = 16;
/// What an open sky gives a floor, as a share of its `_diffuse_light`.
const DOME_SHARE: f32 = 0.125;

pub(super) fn entity_lights(document: &Document) -> Vec<Light> {
    let targets = Targets::of(document);
    let mut lights = Vec::new();
    for (id, entity) in compiled_lights(document) {
        let Some(colour) = entity.get("_light").and_then(hlrad_colour) else { continue };
        if NOT_LIGHTS.contains(&entity.class()) || starts_off(entity) {
            continue;
        }
        let source = Source::Entity(id);
        let origin = entity.origin().as_vec3();
        let is_aimed = entity.get("target").is_some()
            || ["light_spot", "light_environment"].contains(&entity.class());
        let to_target = targets.of_entity(entity).map(|at| (at - origin).normalize_or_zero());
        let axis = to_target.unwrap_or_else(|| aim(entity));
        if entity.class() == "light_environment"
            || (is_aimed && non_zero(entity, &["_sky"]).is_some())
        {
            let spread = non_zero(entity, &["_spread"]).unwrap_or(0.0).clamp(0.0, 180.0);
            let samples = if spread > 0.0 { SUN_SAMPLES } else { 1 };
            let suns = spread_sun(-axis, 1.0, spread.to_radians(), samples, None, 1.0);
            lights.extend(suns.map(|kind| Light::new(source, colour, kind)));
            let diffuse = entity.get("_diffuse_light").and_then(hlrad_colour).unwrap_or(colour);
            lights.push(Light::new(source, diffuse * DOME_SHARE, Kind::Dome));
            continue;
        }
        let largest = colour.max_element();
        let fade = non_zero(entity, &["_fade"]).unwrap_or(1.0);
        let intensity = largest.powi(3) / 10.0 / fade;
        if intensity > 0.0 && largest > 0.0 {
            let mut light = ClassicLight::physical(origin, intensity, 1.0);
            if is_aimed {
                let inner = non_zero(entity, &["_cone"]).unwrap_or(10.0);
                let outer = non_zero(entity, &["_cone2"]).unwrap_or(inner).max(inner);
                let [inner, outer] = [inner, outer].map(|angle| angle.to_radians().cos());
                light.beam = Some(Beam { axis, inner, outer, angle_share: 1.0 });
            }
            lights.push(Light::new(source, colour / largest, Kind::Classic(light)));
        }
    }
    lights
}

/// A positive pitch is upwards. An `angle` of up or down only takes the yaw away.
fn aim(entity: &Entity) -> Vec3 {
    let angles = entity.vector("angles").unwrap_or_default().as_vec3();
    let yaw = non_zero(entity, &["angle"]).unwrap_or(angles.y);
    let pitch = non_zero(entity, &["pitch"]).unwrap_or(angles.x).to_radians();
    let aim = direction(yaw.to_radians(), pitch);
    if yaw == -1.0 || yaw == -2.0 { (Vec3::Z * aim.z).normalize_or_zero() } else { aim }
}

/// The light is tinted by the texture, as a bounce is.
pub(super) fn surface_lights(surface: &Surface, solids: &Solids) -> Vec<Light> {
    let Some(face) = &surface.face else { return Vec::new() };
    let shader = &surface.shader;
    let power = shader.lighting.emission;
    let emission = Emission { power, is_two_sided: false, cutoff: FAINTEST, nearest: 0.0 };
    let colour = shader.emitted_colour() * shader.reflectivity();
    let pieces = subdivided(face.outline.clone(), PIECE_SIDE).into_iter();
    let areas = pieces.filter_map(|piece| {
        let normal = polygon::area_vector(piece.iter().copied()).normalize();
        let origin = piece.iter().sum::<DVec3>() / piece.len() as f64 + 0.5 * normal;
        AreaLight::new(&piece, origin, emission, solids)
    });
    areas.map(|area| Light::new(Source::Material(shader.name), colour, Kind::Area(area))).collect()
}
