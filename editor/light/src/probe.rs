//! Reads single luxels, and says which lights made them.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};
use jamb_document::EntityId;
use jamb_geometry::Aabb;

use crate::level::Level;
use crate::lightmaps::{Grid, Lightmap, Mapping, nearest_point};
use crate::lights::{Sample, Source};
use crate::surfaces::{Form, Surface};
use crate::tone::Gathered;

/// A point this near to a face's plane is on it.
const ON_FACE: f64 = 0.25;
/// A point this near to a luxel's centre, in steps, stands for that luxel.
const ON_GRID: f64 = 0.005;

#[derive(Clone, Debug, PartialEq)]
pub struct Luxel {
    /// As the compiler stores them.
    pub bytes: [u8; 3],
    pub ambient: Vec3,
    /// What each light adds before the compiler scales the sum, the strongest first.
    pub lights: Vec<(Source, Vec3)>,
    /// No free place was found for it or its neighbours, so it has only the ambient.
    pub is_buried: bool,
    /// False when it was sampled at a point that is no luxel's centre.
    pub is_on_grid: bool,
}

/// Reads the luxels of flat faces and patches. It casts its own rays, so it needs a bake only for bounce.
pub struct Probe<'a> {
    level: &'a Level,
}

struct Found<'a> {
    lightmap: &'a Lightmap,
    surface: &'a Surface,
    grid: Grid,
    normal: DVec3,
}

impl<'a> Probe<'a> {
    pub(crate) fn new(level: &'a Level) -> Self {
        Self { level }
    }

    /// The luxel nearest to a point on one of an entity's faces, where the editor draws that face.
    pub fn nearest(&self, entity: EntityId, point: DVec3, normal: DVec3) -> Option<Luxel> {
        let point = point + self.level.surfaces.iter().find(|it| it.entity == entity)?.displacement;
        let Found { lightmap, grid, .. } = self.find(entity, point, normal)?;
        Some(self.luxel(lightmap, lightmap.nearest_luxel(grid.luxel_at(point))))
    }

    /// The luxel whose centre the point is, or else what a luxel there would hold.
    pub fn at(&self, entity: EntityId, point: DVec3, normal: DVec3) -> Option<Luxel> {
        let Found { lightmap, surface, grid, normal } = self.find(entity, point, normal)?;
        let at = grid.luxel_at(point);
        let nearest = self.luxel(lightmap, lightmap.nearest_luxel(at));
        if at.abs_diff_eq(at.round(), ON_GRID) {
            return Some(nearest);
        }
        let depth = grid.depth_axis();
        let along_axis = DVec3::AXES[depth] * normal[depth].signum();
        let outwards = if surface.face.is_some() { normal } else { along_axis };
        let position = point + outwards * f64::from(surface.shader.lighting.sample_offset);
        let is_free = self.level.solids.within(Aabb::from_points([position])).is_free(position);
        let mut luxel = nearest;
        if is_free {
            let sample = Sample { position: position.as_vec3(), normal: normal.as_vec3() };
            let bounce = luxel.lights.iter().find(|(source, _)| *source == Source::Bounce);
            let bounced = bounce.map_or(Vec3::ZERO, |&(_, light)| light);
            let (gathered, lights) = self.lights_on(lightmap, sample, bounced);
            let bytes = lightmap.tone.to_bytes(Some(lightmap.tone.of_sample(gathered)));
            luxel = Luxel::new(lightmap, bytes, lights, false);
        }
        Some(Luxel { is_on_grid: false, ..luxel })
    }

    fn find(&self, entity: EntityId, point: DVec3, normal: DVec3) -> Option<Found<'a>> {
        let world = self.level.document.world();
        let near = self.level.flat_surfaces_near(point).into_iter();
        let candidates = near.filter_map(|[lightmap, surface]| {
            let lightmap = &self.level.lightmaps[lightmap];
            let surface = &self.level.surfaces[surface];
            let (Form::Flat(plane), Mapping::Planar(grid)) =
                (&surface.form, lightmap.chart.mapping)
            else {
                return None;
            };
            let is_on_plane = plane.normal.dot(normal.normalize_or_zero()) > 0.999
                && plane.distance_to(point).abs() < ON_FACE;
            let found = Found { lightmap, surface, grid, normal: plane.normal };
            let is_in_world = surface.face.as_ref().is_some_and(|face| face.is_in_world);
            let is_its = surface.entity == entity || (is_in_world && entity == world);
            (is_its && is_on_plane).then_some(found)
        });
        candidates.min_by_key(|Found { surface, grid, .. }| {
            let flat = grid.flatten(point);
            let distances = surface.facets.iter().map(|facet| {
                let outline = Vec::from_iter(facet.positions().map(|it| grid.flatten(it)));
                (nearest_point(&outline, flat).distance(flat) * 1000.0) as u64
            });
            distances.min()
        })
    }

    fn luxel(&self, lightmap: &Lightmap, luxel: usize) -> Luxel {
        let mut by_cell = BTreeMap::new();
        for cell in lightmap.cells_around(luxel) {
            let Some((tile, index)) = lightmap.sample_in(cell) else { continue };
            by_cell
                .insert(cell, self.lights_on(lightmap, tile.samples[index], tile.bounced(index)));
        }
        let mut lights = BTreeMap::new();
        for &source in by_cell.values().flat_map(|(_, lights)| lights.keys()) {
            let share =
                |cell| Some(by_cell.get(&cell)?.1.get(&source).copied().unwrap_or_default());
            lights
                .entry(source)
                .or_insert_with(|| lightmap.blend(luxel, share).unwrap_or_default());
        }
        let bytes = lightmap.bytes(luxel, |cell| Some(by_cell.get(&cell)?.0));
        Luxel::new(lightmap, bytes, lights, by_cell.is_empty())
    }

    /// All together, and by source.
    fn lights_on(
        &self,
        lightmap: &Lightmap,
        sample: Sample,
        bounced: Vec3,
    ) -> (Gathered, BTreeMap<Source, Vec3>) {
        let receiver = &lightmap.receiver;
        let mut tracer = self.level.shadows.tracer(receiver.group);
        let mut gathered = Gathered { main: bounced, ..Gathered::default() };
        let mut lights = BTreeMap::from([(Source::Bounce, bounced)]);
        let region = Aabb::from_points([sample.position.as_dvec3()]);
        for light in self.level.lights.reaching(region, receiver) {
            let arriving = light.shine_on(sample, receiver, &mut tracer);
            gathered.add(light.layer, arriving);
            *lights.entry(light.source).or_default() += arriving;
        }
        (gathered, lights)
    }
}

impl Luxel {
    fn new(
        lightmap: &Lightmap,
        bytes: [u8; 3],
        lights: BTreeMap<Source, Vec3>,
        is_buried: bool,
    ) -> Self {
        let mut lights = Vec::from_iter(lights.into_iter().filter(|(_, it)| *it != Vec3::ZERO));
        lights.sort_by(|(_, a), (_, b)| b.abs().max_element().total_cmp(&a.abs().max_element()));
        Self { bytes, ambient: lightmap.tone.ambient, lights, is_buried, is_on_grid: true }
    }
}
