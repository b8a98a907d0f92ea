//! sdHLRAD's bounces and sky light.
//!
//! The compiler works out what every patch sends to every other. Here each patch casts a fixed
//! number of rays, and the patches that they meet stand for all. So few rays would make blotches of
//! the bright spot beside a light, so such patches shine as lights instead, but for nearby.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::patches::{Patch, Patches};
use crate::level::Level;
use crate::lightmaps::Mapping;
use crate::lights::{Beam, ClassicLight, ENDLESS, Falloff, Kind, Light, Sample, Source};
use crate::rays::{Ray, Tracer};

const RAYS: usize = 128;
/// A patch shines as a light if it reflects this many times the mean, and is among the brightest.
const BRIGHT: f32 = 4.0;
const MOST_BRIGHT_PATCHES: usize = 2048;
const GOLDEN_TURN: f32 = 0.618_034;

pub(super) struct Radiosity<'a> {
    level: &'a Level,
    grids: &'a [Patches],
    /// For each surface, the place of its lightmap.
    lightmap_of: Vec<Option<usize>>,
    /// For each lightmap, the number of its first patch among all.
    firsts: Vec<usize>,
    /// By patch.
    reflectivities: Vec<Vec3>,
    /// The direct light that each patch reflects, but for those in `lights`.
    reflected: Vec<Vec3>,
    /// For those, the patch and what it reflects.
    bright: Vec<Option<(&'a Patch, Vec3)>>,
    pub lights: Vec<Light>,
}

/// What the rays of one patch met.
#[derive(Default)]
pub(super) struct View {
    patches: Vec<u32>,
    /// The share of them that reached the sky.
    pub sky: f32,
    /// From bright patches that are too near to count as lights.
    pub near: Vec3,
}

impl<'a> Radiosity<'a> {
    pub fn new(level: &'a Level, grids: &'a [Patches], bounces: u32) -> Self {
        let mut lightmap_of = vec![None; level.surfaces.len()];
        let mut firsts = Vec::new();
        let mut reflectivities = Vec::new();
        for (place, (lightmap, grid)) in level.lightmaps.iter().zip(grids).enumerate() {
            let surface = &level.surfaces[lightmap.surfaces[0]];
            lightmap_of[lightmap.surfaces[0]] = Some(place);
            firsts.push(reflectivities.len());
            let reflects = bounces > 0 && surface.rules.cast_group == 1;
            let reflectivity = if reflects { surface.shader.reflectivity() } else { Vec3::ZERO };
            reflectivities.resize(reflectivities.len() + grid.all.len(), reflectivity);
        }

        let patches = Vec::from_iter(grids.iter().flat_map(|grid| &grid.all));
        let mut reflected = Vec::from_iter(
            patches.iter().zip(&reflectivities).map(|(it, share)| it.direct * share),
        );
        let power = |place: usize| reflected[place].max_element() * patches[place].area;
        let area: f32 = patches.iter().map(|patch| patch.area).sum();
        let mean = (0..patches.len()).map(power).sum::<f32>() / area;
        let is_bright = |&place: &usize| reflected[place].max_element() > BRIGHT * mean;
        let mut brightest = Vec::from_iter((0..patches.len()).filter(is_bright));
        brightest.sort_by(|&a, &b| power(b).total_cmp(&power(a)));
        brightest.truncate(MOST_BRIGHT_PATCHES);
        let mut bright = vec![None; patches.len()];
        for place in brightest {
            bright[place] = Some((patches[place], std::mem::take(&mut reflected[place])));
        }
        let lights = bright.iter().flatten().map(|&(patch, it)| light(patch, it)).collect();
        Self { level, grids, lightmap_of, firsts, reflectivities, reflected, bright, lights }
    }

    /// The rays are spread as the cosine weights them.
    pub fn view(&self, sample: Sample, tracer: &mut Tracer) -> View {
        let (right, up) = sample.normal.any_orthonormal_pair();
        let first_turn = (sample.position.dot(Vec3::new(0.137, 0.291, 0.453))).fract();
        let mut view = View::default();
        for index in 0..RAYS {
            let share = (index as f32 + 0.5) / RAYS as f32;
            let turn = (first_turn + index as f32 * GOLDEN_TURN).fract();
            let aside = Vec2::from_angle(turn * TAU) * share.sqrt();
            let direction = right * aside.x + up * aside.y + sample.normal * (1.0 - share).sqrt();
            let ray = Ray { origin: sample.position, direction, length: ENDLESS };
            let Some((surface, distance)) = tracer.first_surface(ray) else { continue };
            if self.level.surfaces[surface].shader.is_sky() {
                view.sky += 1.0 / RAYS as f32;
            }
            let Some(place) = self.patch_at(surface, ray.origin + direction * distance) else {
                continue;
            };
            view.patches.push(place);
            if let Some((patch, reflected)) = self.bright[place as usize]
                && patch.center.distance(sample.position) < near(patch)
            {
                view.near += reflected / RAYS as f32;
            }
        }
        view
    }

    fn patch_at(&self, surface: usize, point: Vec3) -> Option<u32> {
        let place = self.lightmap_of[surface]?;
        let lightmap = &self.level.lightmaps[place];
        let Mapping::Planar(grid) = lightmap.chart.mapping else { return None };
        let cell = (grid.luxel_at(point.as_dvec3()) + 0.5) * lightmap.fineness as f64 - 0.5;
        Some((self.firsts[place] + self.grids[place].at(cell.as_vec2())?) as u32)
    }

    /// One bounce for the patch with this view. `outgoing` is what each patch reflects.
    pub fn gather(view: &View, outgoing: &[Vec3]) -> Vec3 {
        view.patches.iter().map(|&place| outgoing[place as usize]).sum::<Vec3>() / RAYS as f32
    }

    /// What each patch reflects, when it has this much indirect light.
    pub fn outgoing(&self, indirect: impl Iterator<Item = Vec3>) -> Vec<Vec3> {
        let patches = self.reflected.iter().zip(&self.reflectivities).zip(indirect);
        patches.map(|((reflected, share), indirect)| reflected + indirect * share).collect()
    }
}

/// Within this distance, a point cannot stand for the patch.
fn near(patch: &Patch) -> f32 {
    2.0 * patch.area.sqrt()
}

fn light(patch: &Patch, reflected: Vec3) -> Light {
    let largest = reflected.max_element();
    let point = ClassicLight::physical(patch.center, largest * patch.area / PI, 0.0);
    let point = ClassicLight { falloff: Falloff::Beyond(near(patch)), ..point };
    let point = ClassicLight { beam: Some(Beam::ahead(patch.sample.normal, 1.0)), ..point };
    Light::new(Source::Bounce, reflected / largest, Kind::Classic(point))
}
