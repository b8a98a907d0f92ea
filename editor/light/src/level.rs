//! One revision of a map, made ready to be lit, and how its light carries over to the next.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use glam::DVec3;
use jamb_assets::Game;
use jamb_checks::Interior;
use jamb_document::{Document, EntityId, hierarchy};
use jamb_formats::material::Shading;
use jamb_geometry::{Aabb, SpatialIndex};
use rayon::prelude::*;

use crate::error::stop_if;
use crate::lightmaps::{self, Layout, Lightmap, LightmapId, Mapping, Plan, SurfaceLight};
use crate::lights::{self, Light, LightSet, Sample, SunCache};
use crate::rays::{Outlines, Shadows};
use crate::shaders::Shaders;
use crate::surfaces::{self, Excerpt, Solids, Surface};
use crate::texture_lights::TextureLights;
use crate::{Compiler, LightError, Options};

/// More changed surfaces than this are merged into this many boxes.
const MAX_CHANGED_BOXES: usize = 16;

/// What is worked out once for a game, whatever the map.
pub(crate) struct Caches {
    pub shaders: Shaders,
    pub suns: SunCache,
}

impl Caches {
    pub fn new(compiler: Compiler) -> Self {
        Self { shaders: Shaders::new(compiler), suns: SunCache::new() }
    }
}

pub(crate) struct Level {
    pub document: Document,
    pub surfaces: Vec<Surface>,
    pub solids: Solids,
    pub shadows: Shadows,
    outlines: Outlines,
    pub lights: Arc<LightSet>,
    pub lightmaps: Vec<Lightmap>,
    pub layout: Arc<Layout>,
    /// How many bounces are whole, and the lights of the next once they are known.
    pub bounces: u32,
    pub bounce_lights: Option<LightSet>,
    pub compiler: Compiler,
    pub texture_lights: TextureLights,
    surface_lights: Vec<Arc<Light>>,
    flat_surfaces: OnceLock<SpatialIndex<[usize; 2]>>,
}

impl Level {
    /// Takes the samples of `earlier` where no edit since can have moved them.
    pub fn new(
        earlier: Option<&Self>,
        document: &Document,
        game: &Game,
        options: &Options,
        caches: &mut Caches,
        cancel: &AtomicBool,
    ) -> Result<Self, LightError> {
        let interior = Interior::new(document, game, cancel).ok_or(LightError::Cancelled)?;
        let whole = Excerpt::whole(document);
        let (surfaces, solids) =
            surfaces::collect(document, game, &caches.shaders, interior, &whole);
        stop_if(cancel)?;
        let plans = lightmaps::plan(&surfaces, |_| true);
        lightmaps::check_size(&plans, options.supersampling)?;
        let surface_lights =
            lights::surface_lights(document, &surfaces, &solids, options, &mut caches.suns)?;
        let lights =
            lights::all_lights(document, game, options.compiler, &solids, &surface_lights)?;
        let outlines = Outlines::new(&surfaces, options);
        let unmoved = earlier.map(|earlier| Unmoved::new(earlier, document, &outlines));
        let lightmaps = plans.into_par_iter().map(|plan| {
            stop_if(cancel)?;
            Ok(match unmoved.as_ref().and_then(|it| it.samples_of(&plan, &surfaces)) {
                Some(placed) => Lightmap::with_samples(plan, options, &surfaces, &placed),
                None => Lightmap::new(plan, options, &surfaces, &solids),
            })
        });
        let (lightmaps, shadows) = rayon::join(
            || lightmaps.collect::<Result<Vec<_>, LightError>>(),
            || Shadows::new(&surfaces, options),
        );
        let lightmaps = lightmaps?;
        Ok(Self {
            document: document.clone(),
            layout: Arc::new(layout(&surfaces, &lightmaps)),
            surfaces,
            solids,
            shadows,
            outlines,
            lights: Arc::new(lights),
            lightmaps,
            bounces: 0,
            bounce_lights: None,
            compiler: options.compiler,
            texture_lights: caches.shaders.texture_lights.clone(),
            surface_lights,
            flat_surfaces: OnceLock::new(),
        })
    }

    /// The flat surfaces within a step of a point, as places of a lightmap and of the surface.
    pub fn flat_surfaces_near(&self, point: DVec3) -> Vec<[usize; 2]> {
        let index = self.flat_surfaces.get_or_init(|| {
            let mut index = SpatialIndex::default();
            for (place, lightmap) in self.lightmaps.iter().enumerate() {
                let Mapping::Planar(grid) = lightmap.chart.mapping else { continue };
                for &surface in &lightmap.surfaces {
                    index.insert(
                        [place, surface],
                        self.surfaces[surface].bounds.grown(grid.spacing()),
                    );
                }
            }
            index
        });
        index.touching(Aabb::from_points([point]))
    }

    /// Whether `document` differs in nothing but point entities that add no surfaces.
    pub fn has_geometry_of(&self, document: &Document, game: &Game) -> bool {
        let changes = document.changes_since(&self.document);
        let is_plain_point = |revision: &Document, id: EntityId| {
            revision.entity(id).is_none_or(|entity| {
                revision.is_point_entity(id)
                    && !surfaces::is_baked_model(entity)
                    && entity.get("_surface").is_none()
                    && !hierarchy::is_container(revision, id)
            })
        };
        let mut entities = changes.entities.iter();
        changes.primitives.is_empty()
            && entities
                .all(|&id| is_plain_point(document, id) && is_plain_point(&self.document, id))
            && self.solids.interior.holds_for(document, game)
    }

    /// Catches up with a revision that [has the same geometry](Self::has_geometry_of).
    pub fn follow_lights(&mut self, document: &Document, game: &Game) -> Result<(), LightError> {
        let lights =
            lights::all_lights(document, game, self.compiler, &self.solids, &self.surface_lights)?;
        self.document = document.clone();
        if lights.changes_since(&self.lights).iter().any(|changed| changed.len() > 0) {
            self.lights = Arc::new(lights);
            self.bounces = 0;
            self.bounce_lights = None;
            for tile in self.lightmaps.iter_mut().flat_map(|lightmap| &mut lightmap.tiles) {
                tile.bounces = 0;
            }
        }
        Ok(())
    }

    /// Keeps the light of every tile whose samples and shadow rays are as they were in `earlier`.
    pub fn inherit(&mut self, earlier: Self) {
        let changed = merged(self.outlines.changes_since(&earlier.outlines));
        let mut by_id: HashMap<_, _> =
            earlier.lightmaps.into_iter().map(|it| (it.chart.lightmap, it)).collect();
        let pairs = self.lightmaps.iter_mut();
        let pairs =
            Vec::from_iter(pairs.filter_map(|it| Some((by_id.remove(&it.chart.lightmap)?, it))));
        pairs.into_par_iter().for_each(|(earlier, lightmap)| {
            lightmap.inherit(earlier);
            if !changed.is_empty() {
                for tile in &mut lightmap.tiles {
                    tile.outdate_behind(&changed, &lightmap.receiver);
                }
            }
        });
    }
}

/// The lightmaps of an earlier revision, and where the solids may have changed since.
struct Unmoved<'a> {
    lightmaps: HashMap<LightmapId, &'a Lightmap>,
    changed: SpatialIndex<()>,
}

impl<'a> Unmoved<'a> {
    fn new(earlier: &'a Level, document: &Document, outlines: &Outlines) -> Self {
        let mut changed = changed_geometry(&earlier.document, document);
        // An edit can seal or open a room far from it.
        for bounds in outlines.changes_since(&earlier.outlines) {
            changed.insert((), bounds);
        }
        let lightmaps = earlier.lightmaps.iter().map(|it| (it.chart.lightmap, it)).collect();
        Self { lightmaps, changed }
    }

    fn samples_of(&self, plan: &Plan, surfaces: &[Surface]) -> Option<Vec<Option<Sample>>> {
        let Mapping::Planar(grid) = plan.chart.mapping else { return None };
        let earlier = self.lightmaps.get(&plan.chart.lightmap)?;
        let members = plan.surfaces.iter().map(|&place| &surfaces[place]);
        let first = members.clone().next()?;
        let reach = 3.0 * grid.spacing() + f64::from(first.shader.lighting.sample_offset).abs();
        let region = Aabb::enclosing(members.map(|it| it.bounds))?.grown(reach);
        let is_unmoved = first.displacement == DVec3::ZERO
            && first.face.as_ref().is_none_or(|face| face.fallback.is_none())
            && earlier.surfaces.len() == plan.surfaces.len()
            && self.changed.search(&|bounds| bounds.intersects(region)).next().is_none();
        is_unmoved.then(|| earlier.by_cell(|tile, index| tile.samples[index]))
    }
}

/// The bounds, before and after, of the primitives that changed or whose entity has other keys.
pub(crate) fn changed_geometry(old: &Document, new: &Document) -> SpatialIndex<()> {
    let changes = new.changes_since(old);
    let has_other_keys = |&&id: &&EntityId| {
        old.entity(id).zip(new.entity(id)).is_some_and(|(old, new)| !old.has_same_keys(new))
    };
    let mut changed = SpatialIndex::default();
    for revision in [old, new] {
        let owners = changes.entities.iter().filter(has_other_keys);
        let primitives = changes.primitives.iter().filter_map(|&id| revision.primitive(id));
        let boxes = owners.filter_map(|&id| revision.primitive_bounds(id));
        for bounds in boxes.chain(primitives.filter_map(|it| it.bounds())) {
            changed.insert((), bounds);
        }
    }
    changed
}

/// Fewer boxes that hold all of these.
fn merged(mut boxes: Vec<Aabb>) -> Vec<Aabb> {
    let Some(all) = Aabb::enclosing(boxes.iter().copied()) else { return boxes };
    let axis = all.size().max_position();
    boxes.sort_by(|a, b| a.center()[axis].total_cmp(&b.center()[axis]));
    let runs = boxes.chunks(boxes.len().div_ceil(MAX_CHANGED_BOXES));
    runs.filter_map(|run| Aabb::enclosing(run.iter().copied())).collect()
}

fn layout(surfaces: &[Surface], lightmaps: &[Lightmap]) -> Layout {
    let drawn = surfaces.iter().filter(|surface| surface.is_drawn);
    let mut layout = Layout {
        surfaces: drawn.map(|surface| (surface.key, SurfaceLight::FullBright)).collect(),
        lightmaps: lightmaps.iter().map(|it| (it.chart.lightmap, it.chart.size)).collect(),
    };
    for lightmap in lightmaps {
        let members = lightmap.surfaces.iter().map(|&place| &surfaces[place]);
        for surface in members.filter(|it| it.shader.lighting.shading != Shading::FullBright) {
            let mut chart = lightmap.chart;
            if let Mapping::Planar(grid) = &mut chart.mapping {
                grid.origin -= grid.flatten(surface.displacement);
            }
            layout.surfaces.insert(surface.key, SurfaceLight::Baked(chart));
        }
    }
    layout
}
