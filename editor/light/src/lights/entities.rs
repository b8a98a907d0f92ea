//! Light entities, and what q3map2 makes of them.

use std::collections::HashMap;

use glam::Vec3;
use jamb_assets::profile::{LightFalloff, Profile};
use jamb_document::{Document, Entity, EntityId, hierarchy};

use super::light::{Kind, Light, Source};
use super::point::{PointLight, unburied};
use super::suns::spread_sun;
use crate::LightError;
use crate::error::MAX_LIGHTS;
use crate::keys::{non_zero, number};
use crate::math::normalise;
use crate::surfaces::Solids;

/// Switches between linear and inverse-square falloff.
const OTHER_FALLOFF: u32 = 1;
/// Switches the angle term off, or on where lights are linear by default.
const OTHER_ANGLE: u32 = 2;
const UNNORMALISED: u32 = 32;

/// Where each named entity is.
pub(super) struct Targets<'a>(HashMap<&'a str, Vec3>);

impl<'a> Targets<'a> {
    pub fn of(document: &'a Document) -> Self {
        let mut targets = HashMap::new();
        for (_, entity) in compiled(document) {
            if let Some(name) = entity.get("targetname") {
                targets.entry(name).or_insert(entity.origin().as_vec3());
            }
        }
        Self(targets)
    }

    pub fn of_entity(&self, entity: &Entity) -> Option<Vec3> {
        self.0.get(entity.get("target")?).copied()
    }
}

fn compiled(document: &Document) -> impl Iterator<Item = (EntityId, &Entity)> {
    document.entities().filter(|&(id, _)| !hierarchy::is_omitted(document, id.into()))
}

pub(super) fn compiled_lights(document: &Document) -> impl Iterator<Item = (EntityId, &Entity)> {
    compiled(document).filter(|(_, entity)| entity.is_light())
}

/// Whether Quake, Quake II or Half-Life switches this light off as the map starts.
pub(super) fn starts_off(entity: &Entity) -> bool {
    entity.get("targetname").is_some() && entity.spawnflags() & 1 != 0
}

pub(super) fn q3map2_lights(
    document: &Document,
    profile: &Profile,
    solids: &Solids,
) -> Result<Vec<Light>, LightError> {
    let targets = Targets::of(document);
    let mut lights = Vec::new();
    for (id, entity) in compiled_lights(document).filter(|(_, entity)| lights_surfaces(entity)) {
        let samples = (number(entity, &["_samples"]).unwrap_or(1.0) as u32).max(1);
        if lights.len() + samples as usize > MAX_LIGHTS {
            return Err(LightError::TooManyLights);
        }
        let intensity = non_zero(entity, &["_light", "light"]).unwrap_or(300.0)
            * non_zero(entity, &["scale"]).unwrap_or(1.0)
            / samples as f32;
        let target = targets.of_entity(entity);
        let deviance =
            number(entity, &["_deviance", "_deviation", "_jitter"]).unwrap_or(0.0).max(0.0);
        let colour = colour(entity) * intensity.signum();
        let light = |kind| Light::new(Source::Entity(id), colour, kind);
        let point = point_light(entity, profile, intensity.abs(), samples, target);
        if let Some((axis, _)) = point.cone
            && non_zero(entity, &["_sun"]).is_some()
        {
            let suns =
                spread_sun(-axis, point.intensity, deviance.to_radians(), samples, None, 1.0);
            lights.extend(suns.map(light));
            continue;
        }
        let mut random = fastrand::Rng::with_seed(0);
        let mut jitter = Vec3::ZERO;
        for _ in 0..samples {
            let origin = unburied(point.origin + jitter, solids);
            lights.extend(origin.map(|origin| light(Kind::Point(PointLight { origin, ..point }))));
            jitter = Vec3::from([(); 3].map(|()| random.f32() * 2.0 - 1.0)) * deviance;
        }
    }
    Ok(lights)
}

/// A `lightJunior` lights only players, and a styled light has a lightmap of its own.
fn lights_surfaces(entity: &Entity) -> bool {
    !entity.class().eq_ignore_ascii_case("lightJunior")
        && non_zero(entity, &["_style", "style"]).is_none()
}

fn colour(entity: &Entity) -> Vec3 {
    let colour = entity.vector("_color").map_or(Vec3::ONE, |colour| colour.as_vec3());
    if entity.spawnflags() & UNNORMALISED == 0 { normalise(colour) } else { colour }
}

fn point_light(
    entity: &Entity,
    profile: &Profile,
    intensity: f32,
    samples: u32,
    target: Option<Vec3>,
) -> PointLight {
    let origin = entity.origin().as_vec3();
    let has_flag = |flag: u32| entity.spawnflags() & flag != 0;
    let is_linear_by_default = profile.light_falloff == LightFalloff::Linear;
    let is_linear = target.is_none() && is_linear_by_default != has_flag(OTHER_FALLOFF);
    let has_angle =
        target.is_some() || is_linear_by_default == has_flag(OTHER_FALLOFF | OTHER_ANGLE);
    let cone = target.map(|target| {
        let radius = non_zero(entity, &["radius"]).unwrap_or(64.0) + 16.0;
        let distance = origin.distance(target);
        (
            (target - origin).normalize_or_zero(),
            radius / if distance > 0.0 { distance } else { 64.0 },
        )
    });
    PointLight {
        origin,
        intensity,
        fade: is_linear.then(|| non_zero(entity, &["fade"]).unwrap_or(1.0)),
        angle_scale: non_zero(entity, &["_anglescale"]).or(has_angle.then_some(1.0)),
        extra_distance: number(entity, &["_extradist"]).unwrap_or(0.0),
        cutoff: 1.0 / samples as f32,
        cone,
    }
}
