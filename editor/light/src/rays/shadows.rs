//! What stops or tints a shadow ray: the hull, drawn faces by their groups, filters and skies.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use jamb_checks::Interior;
use jamb_geometry::{Aabb, MaterialName};

use super::bvh::{Bvh, Cursor, Hit, Ray};
use crate::Options;
use crate::math::{difference, fingerprint};
use crate::shaders::Shader;
use crate::surfaces::{Surface, SurfaceKey};

/// For q3map2, a drawn face this near to a sample does not shadow it.
const SELF_SHADOW_REACH: f32 = 1.5;
/// Hits this close together are one: on the edge between two triangles, or on a light's own wall.
const SAME_HIT: f32 = 0.05;

pub(crate) struct Shadows {
    blockers: Triangles,
    skies: Triangles,
    self_shadow_reach: f32,
    /// Stands in for the hull's faces from this far along a ray, where only nearer ones are given.
    pub distant_hull: Option<(Interior, f32)>,
}

struct Triangles {
    tree: Bvh,
    casters: Vec<Caster>,
}

struct Caster {
    /// Its place among the map's surfaces.
    surface: u32,
    is_hull: bool,
    is_filter: bool,
    group: i32,
    shader: Arc<Shader>,
    uvs: [Vec2; 3],
}

impl Triangles {
    fn new<'a>(surfaces: impl Iterator<Item = (u32, &'a Surface)>) -> Self {
        let mut positions = Vec::new();
        let mut casters = Vec::new();
        for (place, surface) in surfaces {
            for corners in surface.facets.iter().flat_map(|facet| facet.triangles()) {
                positions.push(corners.map(|corner| corner.position.as_vec3()));
                casters.push(Caster {
                    surface: place,
                    is_hull: surface.is_hull,
                    is_filter: surface.shader.filter.is_some(),
                    group: surface.rules.cast_group,
                    shader: surface.shader.clone(),
                    uvs: corners.map(|corner| corner.uv),
                });
            }
        }
        Self { tree: Bvh::new(&positions), casters }
    }
}

fn may_cast(surface: &Surface, options: &Options) -> bool {
    surface.is_drawn
        && surface.rules.cast_group != 0
        && (options.has_patch_shadows || !matches!(surface.key, SurfaceKey::Patch(_)))
        && (!surface.shader.is_translucent() || surface.shader.filter.is_some())
}

fn blocks(surface: &Surface, options: &Options) -> bool {
    surface.is_hull || (may_cast(surface, options) && !surface.shader.is_sky())
}

fn is_sky(surface: &Surface, options: &Options) -> bool {
    may_cast(surface, options) && surface.shader.is_sky()
}

/// Stands for all that rays can meet, when two revisions are compared.
pub(crate) struct Outlines {
    /// Sorted, with the bounds of the surface that each stands for.
    fingerprints: Vec<u64>,
    bounds: Vec<Aabb>,
}

impl Outlines {
    pub fn new(surfaces: &[Surface], options: &Options) -> Self {
        let mut marks = Vec::new();
        for surface in surfaces.iter().filter(|it| blocks(it, options) || is_sky(it, options)) {
            let sky = is_sky(surface, options).then_some(surface.shader.name);
            let filter = surface.shader.filter.as_ref().map(|_| surface.shader.name);
            let corners = surface.facets.iter().flat_map(|facet| facet.corners());
            let numbers = corners.flat_map(|corner| {
                corner.position.as_vec3().to_array().into_iter().chain(corner.uv.to_array())
            });
            let identity = (surface.is_hull, surface.rules.cast_group, sky, filter);
            marks.push((fingerprint(identity, numbers), surface.bounds));
        }
        marks.sort_unstable_by_key(|&(fingerprint, _)| fingerprint);
        let (fingerprints, bounds) = marks.into_iter().unzip();
        Self { fingerprints, bounds }
    }

    /// Boxes outside which a ray meets the same as it did in `earlier`.
    pub fn changes_since(&self, earlier: &Self) -> Vec<Aabb> {
        let [removed, added] = difference(&earlier.fingerprints, &self.fingerprints);
        let removed = removed.into_iter().map(|place| earlier.bounds[place]);
        removed.chain(added.into_iter().map(|place| self.bounds[place])).collect()
    }
}

impl Shadows {
    pub fn new(surfaces: &[Surface], options: &Options) -> Self {
        let numbered = || (0..).zip(surfaces);
        Self {
            blockers: Triangles::new(numbered().filter(|(_, it)| blocks(it, options))),
            skies: Triangles::new(numbered().filter(|(_, it)| is_sky(it, options))),
            self_shadow_reach: if options.compiler.is_classic() { 0.0 } else { SELF_SHADOW_REACH },
            distant_hull: None,
        }
    }

    /// `group` is the receiver's `_receiveShadows`.
    pub fn tracer(&self, group: i32) -> Tracer<'_> {
        Tracer {
            shadows: self,
            group,
            cursor: Cursor::default(),
            sky_cursor: Cursor::default(),
            filters_met: Vec::new(),
        }
    }
}

/// Casts one receiver's rays. It is fastest when one ray is much like the last.
pub(crate) struct Tracer<'a> {
    shadows: &'a Shadows,
    group: i32,
    cursor: Cursor,
    sky_cursor: Cursor,
    /// By distance.
    filters_met: Vec<f32>,
}

impl Tracer<'_> {
    /// The share of each channel that gets along the ray.
    pub fn transmission(&mut self, ray: Ray) -> Vec3 {
        if self.group == 0 {
            return Vec3::ONE;
        }
        let Triangles { tree, casters } = &self.shadows.blockers;
        let ray = Ray { length: ray.length - SAME_HIT, ..ray };
        let mut passed = Vec3::ONE;
        self.filters_met.clear();
        let is_stopped = tree.any_hit(ray, &mut self.cursor, |hit| {
            let caster = &casters[hit.triangle];
            if caster.is_hull {
                return hit.is_front;
            } else if !caster.affects(self.group) || hit.distance <= self.shadows.self_shadow_reach
            {
                return false;
            } else if !caster.is_filter {
                return true;
            }
            if self.filters_met.iter().all(|met| (met - hit.distance).abs() > SAME_HIT) {
                self.filters_met.push(hit.distance);
                let [first, second, third] = caster.uvs;
                let uv = first + (second - first) * hit.weights.x + (third - first) * hit.weights.y;
                passed *= caster.shader.transmission(uv);
            }
            false
        });
        let meets_distant_hull = |&(ref hull, from): &(Interior, f32)| {
            let at = |distance: f32| (ray.origin + ray.direction * distance).as_dvec3();
            ray.length - 1.0 > from && !hull.is_clear(at(from), at(ray.length - 1.0))
        };
        if is_stopped || self.shadows.distant_hull.as_ref().is_some_and(meets_distant_hull) {
            return Vec3::ZERO;
        }
        passed
    }

    /// The place of the first opaque surface whose front the ray meets, and its distance.
    pub fn first_surface(&mut self, ray: Ray) -> Option<(usize, f32)> {
        let Triangles { tree, casters } = &self.shadows.blockers;
        let counts = |hit: Hit| {
            let caster = &casters[hit.triangle];
            hit.is_front && (caster.is_hull || (!caster.is_filter && caster.affects(self.group)))
        };
        let hit = tree.nearest(ray, &mut self.cursor, counts)?;
        Some((casters[hit.triangle].surface as usize, hit.distance))
    }

    /// The same for a sun, which shines through `sky` alone, or through any sky.
    pub fn sun_transmission(&mut self, ray: Ray, sky: Option<MaterialName>) -> Vec3 {
        let Shadows { blockers, skies, self_shadow_reach, .. } = self.shadows;
        let counts = |hit: Hit| {
            skies.casters[hit.triangle].affects(self.group) && hit.distance > *self_shadow_reach
        };
        let Some(hit) = skies.tree.nearest(ray, &mut self.sky_cursor, counts) else {
            return Vec3::ZERO;
        };
        let window = &skies.casters[hit.triangle];
        if self.group == 0 || sky.is_some_and(|sky| sky != window.shader.name) {
            return Vec3::ZERO;
        }
        let mut length = hit.distance;
        if !window.is_hull {
            let is_wall = |it: Hit| it.is_front && blockers.casters[it.triangle].is_hull;
            let wall = blockers.tree.nearest(ray, &mut self.cursor, is_wall);
            length = length.max(wall.map_or(ray.length, |wall| wall.distance));
        }
        self.transmission(Ray { length, ..ray })
    }
}

impl Caster {
    fn affects(&self, receiver: i32) -> bool {
        let is_same_group = self.group.unsigned_abs() == receiver.unsigned_abs();
        match receiver {
            1 => self.group > 0,
            2.. => self.group == 1 || is_same_group,
            _ => is_same_group,
        }
    }
}
