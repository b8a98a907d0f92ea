//! The lights of ericw-tools: entities, the world's suns, and surfaces.

use glam::{DVec3, Vec3};
use jamb_document::{Document, Entity, EntityId};
use jamb_geometry::{Aabb, Plane, polygon};

use super::classic::{Beam, ClassicLight, FAINTEST, Falloff};
use super::emitters::subdivided;
use super::entities::{Targets, compiled_lights, starts_off};
use super::light::{Kind, Light, Source};
use super::suns::{direction, rings, spread_sun};
use crate::LightError;
use crate::error::MAX_LIGHTS;
use crate::keys::{colour_setting, setting, setting_key};
use crate::surfaces::{Solids, Surface};
use crate::tone::Layer;

/// The distance at which the inverse formulas give a light's own value.
const UNIT_DISTANCE: f32 = 128.0;
/// Suns in a penumbra, and rings in a dome.
const SUN_SAMPLES: u32 = 64;
const DOME_RINGS: u32 = 4;
/// `_surface` lights are about this far apart.
pub(super) const TEMPLATE_SPACING: f64 = 128.0;
/// qbsp cuts faces to about this size, and each of Quake II's emits from one point.
const FACE_SIDE: f64 = 240.0;
const QUAKE2_SURFACE_SCALE: f32 = 0.65;

pub(super) struct Ericw<'a> {
    document: &'a Document,
    solids: &'a Solids,
    is_quake2: bool,
    targets: Targets<'a>,
    distance_scale: f32,
    angle_share: f32,
}

impl<'a> Ericw<'a> {
    pub fn new(document: &'a Document, solids: &'a Solids, is_quake2: bool) -> Self {
        let world = &document[document.world()];
        let angle_share = setting(world, &["anglescale", "anglesense"]).unwrap_or(0.5);
        Self {
            document,
            solids,
            is_quake2,
            targets: Targets::of(document),
            distance_scale: setting(world, &["dist"]).unwrap_or(1.0).clamp(1e-3, 100.0),
            angle_share: angle_share.clamp(0.0, 1.0),
        }
    }

    pub fn entity_lights(&self) -> Result<Vec<Light>, LightError> {
        let mut lights = self.world_suns();
        for (id, entity) in compiled_lights(self.document) {
            if entity.get("_surface").is_none() {
                self.add(id, entity, entity.origin().as_vec3(), self.aim(entity), &mut lights)?;
            }
        }
        Ok(lights)
    }

    /// Copies of the lights that name a texture in `_surface`, over the faces that have it.
    pub fn template_lights(&self, emitting: &[&Surface]) -> Result<Vec<Light>, LightError> {
        let mut lights = Vec::new();
        for (id, entity) in compiled_lights(self.document) {
            let Some(name) = entity.get("_surface") else { continue };
            let lift = setting(entity, &["surface_offset"]).filter(|&it| it != 0.0).unwrap_or(2.0);
            let is_spot = setting(entity, &["surface_spotlight"]).is_some_and(|it| it != 0.0);
            for surface in emitting.iter().filter(|it| it.shader.name.eq_ignore_ascii_case(name)) {
                let Some(face) = &surface.face else { continue };
                let normal = face.normal.as_vec3();
                let aim = if is_spot { Some(normal) } else { self.aim(entity) };
                for piece in cut_on_grid(face.outline.clone()) {
                    self.add(id, entity, middle(&piece) + normal * lift, aim, &mut lights)?;
                }
            }
        }
        Ok(lights)
    }

    /// Quake II's faces with the light flag.
    pub fn surface_lights(&self, surface: &Surface) -> Vec<Light> {
        let Some(face) = &surface.face else { return Vec::new() };
        let shader = &surface.shader;
        let world = &self.document[self.document.world()];
        let scale_key = if shader.is_sky() { "surflightskyscale" } else { "surflightscale" };
        let scale = setting(world, &[scale_key]).unwrap_or(QUAKE2_SURFACE_SCALE);
        let normal = face.normal.as_vec3();
        let pieces = subdivided(face.outline.clone(), FACE_SIDE).into_iter();
        let light = |piece: Vec<DVec3>| {
            let area = polygon::area_vector(piece.iter().copied()).length() as f32;
            let power = shader.lighting.emission * scale * area / self.distance_scale.powi(2);
            let mut light = ClassicLight::physical(middle(&piece) + normal, power.max(0.0), 16.0);
            light.cutoff = 0.01;
            if shader.is_sky() {
                light.intensity *= 0.5;
            } else {
                light.angle_share = 0.5;
                light.beam = Some(Beam::ahead(normal, 0.5));
            }
            Light::new(Source::Material(shader.name), shader.emitted_colour(), Kind::Classic(light))
        };
        pieces.map(light).collect()
    }

    fn aim(&self, entity: &Entity) -> Option<Vec3> {
        let to_target = self.targets.of_entity(entity).map(|at| at - entity.origin().as_vec3());
        to_target.map(Vec3::normalize_or_zero).or_else(|| mangle(entity, &["mangle"]))
    }

    fn add(
        &self,
        id: EntityId,
        entity: &Entity,
        origin: Vec3,
        aim: Option<Vec3>,
        lights: &mut Vec<Light>,
    ) -> Result<(), LightError> {
        if starts_off(entity) {
            return Ok(());
        }
        let positive = |names: &[&str]| setting(entity, names).filter(|&value| value > 0.0);
        let value = setting(entity, &["light"]).filter(|&it| it != 0.0).unwrap_or(300.0);
        let colour = colour_setting(entity, &["color"]).unwrap_or(Vec3::ONE) * value.signum();
        let own_share = setting(entity, &["anglescale", "anglesense"]);
        let angle_share =
            own_share.filter(|it| (0.0..=1.0).contains(it)).unwrap_or(self.angle_share);
        let deviance = positive(&["deviance"]);
        let formula = setting(entity, &["delay"]).unwrap_or(0.0) as i32;
        let is_styled = positive(&["style"]).is_some() || entity.get("targetname").is_some();
        let layer = match formula {
            4 => Layer::Floor,
            _ if value < 0.0 || is_styled => Layer::Late,
            _ => Layer::Main,
        };
        let light = |kind| Light { layer, ..Light::new(Source::Entity(id), colour, kind) };
        if positive(&["sun"]).is_some() {
            let towards = -aim.unwrap_or(-origin.normalize_or(Vec3::Z));
            lights.extend(sun(towards, value.abs(), deviance, angle_share).map(light));
            return Ok(());
        }

        let samples =
            deviance.map_or(1, |_| positive(&["samples"]).unwrap_or(16.0).max(1.0) as u32);
        if lights.len() + samples as usize > MAX_LIGHTS {
            return Err(LightError::TooManyLights);
        }
        let value = value.abs();
        let share = value / samples as f32;
        let rate = positive(&["wait"]).unwrap_or(1.0) * self.distance_scale;
        let unit = UNIT_DISTANCE / rate;
        let square =
            |offset| (share * unit * unit, Falloff::InverseSquare { offset, nearest: 0.0 });
        let (intensity, falloff) = match formula {
            1 => (share * unit, Falloff::Inverse),
            2 => square(0.0),
            3 => (share, Falloff::Linear(0.0)),
            4 => (value, Falloff::Linear(0.0)),
            5 => square(unit),
            _ => (value, Falloff::Linear(positive(&["falloff"]).map_or(rate, |it| value / it))),
        };
        let beam = aim.map(|axis| self.cone(entity, axis));
        let mut point =
            ClassicLight { origin, intensity, falloff, angle_share, beam, cutoff: FAINTEST };
        if layer == Layer::Floor {
            point = ClassicLight { angle_share: 0.0, beam: None, ..point };
        }
        let mut random = fastrand::Rng::with_seed(0);
        for _ in 0..samples {
            lights.push(light(Kind::Classic(ClassicLight {
                origin: self.off_walls(point.origin),
                ..point
            })));
            let jitter = Vec3::from([(); 3].map(|()| random.f32() * 2.0 - 1.0));
            point.origin = origin + jitter * deviance.unwrap_or(0.0);
        }
        Ok(())
    }

    fn cone(&self, entity: &Entity, axis: Vec3) -> Beam {
        let positive = |name| setting(entity, &[name]).filter(|&value| value > 0.0);
        let width = positive("cone").map(|half| 2.0 * half).or_else(|| positive("angle"));
        let width = width.unwrap_or(if self.is_quake2 { 20.0 } else { 40.0 });
        let soft_width = positive("softangle").unwrap_or(width).min(width);
        let [inner, outer] = [soft_width, width].map(|it| (it / 2.0).to_radians().cos());
        Beam { axis, inner, outer, angle_share: 0.0 }
    }

    /// A light on a wall is moved 2 units off it.
    fn off_walls(&self, origin: Vec3) -> Vec3 {
        let solids = self.solids.within(Aabb::around(origin.as_dvec3(), DVec3::splat(3.0)));
        let moves = Vec3::AXES.into_iter().flat_map(|axis| [-2.0 * axis, 2.0 * axis]);
        let mut places = [Vec3::ZERO].into_iter().chain(moves).map(|offset| origin + offset);
        places.find(|place| solids.is_free(place.as_dvec3())).unwrap_or(origin)
    }

    fn world_suns(&self) -> Vec<Light> {
        let id = self.document.world();
        let world = &self.document[id];
        let mut lights = Vec::new();
        let mut add = |colour_keys: &[&str], value: f32, kinds: Vec<Kind>| {
            let colour = colour_setting(world, colour_keys).unwrap_or(Vec3::ONE) * value.signum();
            let layer = if value < 0.0 { Layer::Late } else { Layer::Main };
            let light = |kind| Light { layer, ..Light::new(Source::Entity(id), colour, kind) };
            lights.extend(kinds.into_iter().map(light));
        };
        let penumbra = setting(world, &["sunlight_penumbra"]).filter(|&it| it > 0.0);
        let suns: [[&[&str]; 3]; 2] = [
            [
                &["sunlight", "sun_light"],
                &["sunlight_color", "sun_color"],
                &["sunlight_mangle", "sun_mangle", "sun_angle"],
            ],
            [&["sun2"], &["sun2_color"], &["sun2_mangle"]],
        ];
        for [value_keys, colour_keys, mangle_keys] in suns {
            let Some(value) = setting(world, value_keys).filter(|&it| it != 0.0) else { continue };
            let towards = mangle(world, mangle_keys).map_or(Vec3::Z, |aim| -aim);
            add(
                colour_keys,
                value,
                sun(towards, value.abs(), penumbra, self.angle_share).collect(),
            );
        }
        let domes = [
            ("sunlight2", ["sunlight2_color", "sunlight_color2"], 1.0),
            ("sunlight3", ["sunlight3_color", "sunlight_color3"], -1.0),
        ];
        for (value_key, colour_keys, up) in domes {
            let Some(value) = setting(world, &[value_key]).filter(|&it| it > 0.0) else { continue };
            let rise = 90.0 / (DOME_RINGS + 1) as f32;
            let elevations = (0..DOME_RINGS).map(|ring| (ring as f32 + 0.5) * rise);
            let mut dome = rings(elevations.collect(), 4 * DOME_RINGS);
            dome.push(Vec3::Z);
            let intensity = value / dome.len() as f32;
            let suns = dome.into_iter().map(|towards| Kind::Sun {
                towards: towards * Vec3::new(-1.0, -1.0, up),
                intensity,
                sky: None,
                angle_share: self.angle_share,
            });
            add(&colour_keys, value, suns.collect());
        }
        lights
    }
}

fn sun(
    towards: Vec3,
    value: f32,
    penumbra: Option<f32>,
    angle_share: f32,
) -> impl Iterator<Item = Kind> {
    let samples = if penumbra.is_some() { SUN_SAMPLES } else { 1 };
    spread_sun(towards, value, penumbra.unwrap_or(0.0).to_radians(), samples, None, angle_share)
}

/// Yaw and pitch, with a positive pitch upwards.
fn mangle(entity: &Entity, names: &[&str]) -> Option<Vec3> {
    let angles = entity.vector(setting_key(entity, names)?)?.as_vec3();
    Some(direction(angles.x.to_radians(), angles.y.to_radians()))
}

fn middle(corners: &[DVec3]) -> Vec3 {
    (corners.iter().sum::<DVec3>() / corners.len() as f64).as_vec3()
}

/// Cuts a polygon along the world's grid, but never within 8 units of its ends.
fn cut_on_grid(corners: Vec<DVec3>) -> Vec<Vec<DVec3>> {
    let mut pieces = Vec::new();
    let mut pending = vec![corners];
    while let Some(corners) = pending.pop() {
        let bounds = Aabb::from_points(corners.iter().copied());
        let line = (bounds.center() / TEMPLATE_SPACING + 0.5).floor() * TEMPLATE_SPACING;
        let room = (bounds.max - line).min(line - bounds.min);
        let Some(axis) = (0..3).find(|&axis| room[axis] >= 8.0) else {
            pieces.push(corners);
            continue;
        };
        let cut = Plane::through(line, DVec3::AXES[axis]);
        pending.push(polygon::clipped(corners.clone(), &[cut]));
        pending.push(polygon::clipped(corners, &[cut.flipped()]));
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}
