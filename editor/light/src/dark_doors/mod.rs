//! Finds doors that open to show black, since they are lit once, shut.
//!
//! It bakes no map. A few luxels of each door are lit, shadowed by the hull and by what is near the
//! door, and a door is lit again only when an edit can have changed its light.

mod side;
mod verdict;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use glam::{DVec3, Vec3};
use jamb_assets::profile::MoverKind;
use jamb_checks::{Context, ExtraCheck, Interior, Problem};
use jamb_document::orientation::{Body, Orientation};
use jamb_document::{Document, EntityId, ObjectId, PrimitiveId, objects};
use jamb_formats::material::Shading;
use jamb_geometry::Aabb;
use rayon::prelude::*;

use self::side::Side;
use self::verdict::{Door, judge};
use crate::baker::THREADS;
use crate::level::{Caches, changed_geometry};
use crate::lightmaps::{self, Lightmap, Plan};
use crate::lights::{self, LightSet, Receiver};
use crate::rays::Shadows;
use crate::shaders::Shader;
use crate::surfaces::{self, Excerpt, Surface};
use crate::texture_lights::texture_lights;
use crate::{Compiler, Options, indirect};

/// Brushes and patches this near to a door shadow it. Beyond, only the hull does.
const NEAR: f64 = 64.0;
/// Doors that are lit together. It bounds the memory that the check takes.
const BATCH: usize = 16;
const ANY_SIDE: Receiver = Receiver { group: 1, is_two_sided: true, normal: None };

/// The check, for the light of a build with these options.
pub fn dark_door_check(options: Options) -> ExtraCheck {
    let caches = Caches::new(options.compiler);
    let state = Mutex::new(DarkDoors { options, caches, last: None });
    Arc::new(move |context, problems| {
        let state = &mut *state.lock().unwrap_or_else(PoisonError::into_inner);
        problems.extend(THREADS.install(|| state.check(context)).unwrap_or_default());
    })
}

struct DarkDoors {
    options: Options,
    caches: Caches,
    last: Option<Checked>,
}

struct Checked {
    document: Document,
    lights: LightSet,
    doors: BTreeMap<EntityId, CheckedDoor>,
}

#[derive(Clone)]
struct CheckedDoor {
    /// Holds every shadow ray that was cast for it.
    reach: Aabb,
    problems: Vec<Problem>,
}

/// What the doors of one revision are lit with.
struct Lighting<'a> {
    context: &'a Context<'a>,
    interior: Interior,
    lights: LightSet,
    skies: Vec<PrimitiveId>,
}

impl DarkDoors {
    /// `None` when it was cancelled, or the map has more lights than can be baked.
    fn check(&mut self, context: &Context) -> Option<Vec<Problem>> {
        let document = context.document;
        let doors = Vec::from_iter(document.entities().filter_map(|(id, _)| door(context, id)));
        if doors.is_empty() {
            return None;
        }
        let lighting = self.lighting(context)?;
        let mut checked = self.still_valid(&lighting, &doors);
        let due = Vec::from_iter(doors.iter().filter(|(it, _)| !checked.contains_key(&it.entity)));
        checked
            .par_extend(due.par_chunks(BATCH).flat_map_iter(|doors| self.light(&lighting, doors)));
        if context.is_cancelled() {
            return None;
        }
        let problems = checked.values().flat_map(|door| door.problems.clone()).collect();
        let lights = lighting.lights;
        self.last = Some(Checked { document: document.clone(), lights, doors: checked });
        Some(problems)
    }

    fn lighting<'a>(&mut self, context: &'a Context) -> Option<Lighting<'a>> {
        let Context { document, game, .. } = *context;
        let Caches { shaders, suns } = &mut self.caches;
        shaders.set_texture_lights(texture_lights(document, &self.options));
        let materials = |id: PrimitiveId, test: fn(&Shader) -> bool| match document[id].brush() {
            Some(brush) => brush.faces().iter().any(|it| test(&shaders.of_face(game, &it.surface))),
            None => document[id].patch().is_some_and(|it| test(&shaders.get(game, it.material))),
        };
        let is_source: fn(&Shader) -> bool = |shader| shader.emits() || shader.is_sky();
        let all = Vec::from_iter(document.primitives().map(|(id, _)| id));
        let primitives: Vec<_> =
            all.into_par_iter().filter(|&id| materials(id, is_source)).collect();
        let skies =
            primitives.iter().copied().filter(|&id| materials(id, Shader::is_sky)).collect();

        let interior = context.interior();
        let sources = Excerpt { primitives, of_models: Some(Shader::emits) };
        let (surfaces, solids) = surfaces::collect(document, game, shaders, interior, &sources);
        let emitted =
            lights::surface_lights(document, &surfaces, &solids, &self.options, suns).ok()?;
        let lights =
            lights::all_lights(document, game, self.options.compiler, &solids, &emitted).ok()?;
        Some(Lighting { context, interior: solids.interior, lights, skies })
    }

    /// The last run's verdicts on those of the doors that no edit since can have changed.
    fn still_valid(
        &self,
        lighting: &Lighting,
        doors: &[(Door, Aabb)],
    ) -> BTreeMap<EntityId, CheckedDoor> {
        let document = lighting.context.document;
        let Some(last) = &self.last else { return BTreeMap::new() };
        let changed = changed_geometry(&last.document, document);
        let changed_lights = lighting.lights.changes_since(&last.lights);
        let valid = doors.iter().filter_map(|&(door, bounds)| {
            let checked = last.doors.get(&door.entity)?;
            let near = bounds.grown(NEAR);
            let is_valid = checked.reach.contains(near)
                && changed.search(&|it| it.intersects(checked.reach)).next().is_none()
                && changed_lights.iter().all(|set| set.reaching(near, &ANY_SIDE).is_empty());
            is_valid.then(|| (door.entity, checked.clone()))
        });
        valid.collect()
    }

    fn light(&self, lighting: &Lighting, doors: &[&(Door, Aabb)]) -> Vec<(EntityId, CheckedDoor)> {
        let Lighting { context, interior, lights, skies } = lighting;
        let Context { document, game, .. } = **context;
        if context.is_cancelled() {
            return Vec::new();
        }
        let mut primitives = BTreeSet::from_iter(skies.iter().copied());
        for &&(door, bounds) in doors {
            primitives.extend(document.primitives_of(door.entity).map(|(id, _)| id));
            for object in context.index.near(bounds.grown(NEAR)) {
                if let ObjectId::Primitive(id) = object {
                    primitives.insert(id);
                }
            }
        }
        let near = Excerpt { primitives: primitives.into_iter().collect(), of_models: None };
        let (surfaces, solids) =
            surfaces::collect(document, game, &self.caches.shaders, interior.clone(), &near);
        let mut shadows = Shadows::new(&surfaces, &self.options);
        shadows.distant_hull = Some((interior.clone(), NEAR as f32 / 2.0));
        let compiler = self.options.compiler;
        let has_bounce = indirect::is_on(&document[document.world()], &self.options)
            || (compiler == Compiler::Hlrad && lights.dome() != Vec3::ZERO);

        let check = |&&(door, bounds): &&(Door, Aabb)| {
            let is_shown = |it: &Surface| {
                it.entity == door.entity && it.shader.lighting.shading != Shading::FullBright
            };
            let mut plans = lightmaps::plan(&surfaces, is_shown);
            if lightmaps::check_size(&plans, self.options.supersampling).is_err() {
                plans.clear();
            }
            let side = |plan: Plan| {
                let lightmap = Lightmap::new(plan, &self.options, &surfaces, &solids);
                Side::of(&lightmap, &surfaces, lights, &shadows)
            };
            let problems =
                judge(door, plans.into_iter().filter_map(side).collect(), compiler, has_bounce);
            let near = bounds.grown(NEAR);
            let ends =
                lights.reaching(near, &ANY_SIDE).into_iter().map(|it| it.ray_end(near.center()));
            let reach = Aabb::from_points(ends.chain(near.corners()));
            (door.entity, CheckedDoor { reach, problems })
        };
        doors.iter().map(check).collect()
    }
}

/// With its bounds, as it is drawn and as its `origin` may move it.
fn door(context: &Context, id: EntityId) -> Option<(Door, Aabb)> {
    let Context { document, game, .. } = *context;
    let entity = &document[id];
    if document.is_point_entity(id) || document.is_world_or_group(id) {
        return None;
    }
    let mut slide = None;
    if !objects::is_hinged_door(document, game, id) {
        let is_sliding = game.profile.mover(entity.class())?.kind == MoverKind::SlidingDoor;
        if !is_sliding {
            return None;
        }
        let orientation = Orientation::of(game, entity, Body::of(document, game, id));
        slide = Some(orientation.forward(entity).unwrap_or(DVec3::X));
    }
    let drawn = document.primitive_bounds(id)?;
    Some((Door { entity: id, slide }, drawn.union(drawn.translated(entity.origin()))))
}
