//! An id Tech 4 map's lights, as volumes for one moment of one view.

mod appearance;
mod shape;

use std::collections::{BTreeMap, BTreeSet};

use glam::{DAffine3, DVec3, Vec3};
use jamb_assets::Game;
use jamb_assets::materials::expression::{Inputs, PARAMETER_COUNT};
use jamb_assets::materials::light::LightKind;
use jamb_assets::profile::{AmbientLight, read_number, read_vector};
use jamb_document::spawned_lights::{SpawnedLight, is_set, spawn_key, spawned_lights};
use jamb_document::{Document, EntityId};
use jamb_geometry::Aabb;
use jamb_render::{LightLayer, LightSource, LightVolume};

use self::appearance::Appearance;
use self::shape::Shape;
use crate::cache::GameAssets;
use crate::view_params::ViewParams;

/// The game's `r_lightScale`.
const LIGHT_SCALE: f32 = 2.0;
/// The cosine between a flat face's normal and the fixed direction of Doom 3's ambient lights.
const AMBIENT_COSINE: f32 = 0.785;

pub(crate) struct Volumes {
    document: Document,
    lights: BTreeMap<EntityId, Vec<MapLight>>,
    /// Entities with `noshadows`.
    unshadowed: BTreeSet<EntityId>,
}

struct MapLight {
    shape: Shape,
    drawn_from_light: DAffine3,
    appearance: Appearance,
    casts_shadows: bool,
    /// It moves with its entity, and a run knows nothing else of it.
    is_attached: bool,
    /// As the map gives them. The colour is black for one that starts off.
    parameters: [f32; PARAMETER_COUNT],
}

impl Volumes {
    pub fn new(document: &Document, game: &Game, assets: &mut GameAssets) -> Self {
        let mut volumes = Self {
            document: document.clone(),
            lights: BTreeMap::new(),
            unshadowed: BTreeSet::new(),
        };
        volumes.reconsider(document.entities().map(|(id, _)| id), game, assets);
        volumes
    }

    pub fn follow(&mut self, document: &Document, game: &Game, assets: &mut GameAssets) {
        if !document.is_same_revision(&self.document) {
            let changed = document.changes_since(&self.document).entities;
            self.document = document.clone();
            self.reconsider(changed, game, assets);
        }
    }

    fn reconsider(
        &mut self,
        ids: impl IntoIterator<Item = EntityId>,
        game: &Game,
        assets: &mut GameAssets,
    ) {
        for id in ids {
            self.lights.remove(&id);
            self.unshadowed.remove(&id);
            let Some(entity) = self.document.entity(id) else { continue };
            if is_set(spawn_key(game, entity, "noshadows")) {
                self.unshadowed.insert(id);
            }
            let lights = spawned_lights(game, entity, |light| MapLight::new(game, light, assets));
            if !lights.is_empty() {
                self.lights.insert(id, lights);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lights.is_empty()
    }

    pub fn casts_shadows(&self, entity: EntityId) -> bool {
        !self.unshadowed.contains(&entity)
    }

    /// Those that are on and in view.
    pub fn seen(
        &self,
        game: &Game,
        params: &ViewParams,
        selected: &BTreeSet<EntityId>,
    ) -> Vec<LightVolume> {
        let projector = params.projector();
        let mut seen = Vec::new();
        let shown = self.lights.iter().filter(|&(&id, _)| !params.hides(id));
        for (id, light) in shown.flat_map(|(&id, lights)| lights.iter().map(move |it| (id, it))) {
            let world_from_light =
                params.world_from_drawn(Some(id), selected.contains(&id)) * light.drawn_from_light;
            let bounds = light.shape.bounds(&world_from_light);
            if !projector.sees_box(bounds.center(), bounds.size() / 2.0) {
                continue;
            }
            let moment = if light.is_attached { None } else { params.moment };
            let in_run = moment.and_then(|moment| moment.light_parameters.get(&id));
            let layers = light.layers(Inputs {
                seconds: params.options.seconds as f32,
                parameters: in_run.unwrap_or(&light.parameters),
                tables: game.materials.tables(),
            });
            if layers.is_empty() {
                continue;
            }
            let source = match (light.appearance.material.kind, game.profile.ambient_light) {
                (LightKind::Ambient, AmbientLight::Even) => {
                    LightSource::Ambient { even: AMBIENT_COSINE, from_above: 0.0 }
                }
                (LightKind::Ambient, AmbientLight::FromAbove) => {
                    LightSource::Ambient { even: 0.5, from_above: 0.5 }
                }
                _ => light.shape.source(&world_from_light),
            };
            seen.push(LightVolume {
                planes: light.shape.planes(&world_from_light),
                min: bounds.min,
                max: bounds.max,
                source,
                casts_shadows: light.casts_shadows,
                falloff: light.appearance.falloff,
                layers,
            });
        }
        seen
    }
}

/// Whether something in that box may cast a shadow from one of the lights, in view or not.
pub(crate) fn may_cast_shadow(lights: &[LightVolume], bounds: Aabb) -> bool {
    lights.iter().any(|it| it.casts_shadows && bounds.intersects(Aabb { min: it.min, max: it.max }))
}

impl MapLight {
    fn new(game: &Game, light: SpawnedLight, assets: &mut GameAssets) -> Option<Self> {
        let SpawnedLight { keys, drawn_from_light, is_attached } = light;
        let shape = Shape::of(&keys)?;
        let GameAssets { materials, renderer, .. } = assets;
        let texture = keys("texture");
        let appearance =
            Appearance::new(game, texture, shape.is_projector(), materials, &mut renderer.textures);
        let is_flat = drawn_from_light.matrix3.determinant() == 0.0;
        if appearance.material.kind == LightKind::Painted || is_flat {
            return None;
        }
        let mut parameters = std::array::from_fn(|index| {
            let unset = if index == 3 { 1.0 } else { 0.0 };
            keys(&format!("shaderParm{index}")).map_or(unset, read_number) as f32
        });
        let colour = keys("_color").map_or(DVec3::ONE, read_vector).as_vec3();
        let colour = if is_set(keys("start_off")) { Vec3::ZERO } else { colour };
        colour.write_to_slice(&mut parameters);
        let casts_shadows = appearance.casts_shadows && !is_set(keys("noshadows"));
        Some(Self { shape, drawn_from_light, appearance, casts_shadows, is_attached, parameters })
    }

    /// Those that are not black.
    fn layers(&self, inputs: Inputs) -> Vec<LightLayer> {
        let stages = self.appearance.material.stages.iter().zip(&self.appearance.images);
        let layers = stages.map(|(stage, &image)| LightLayer {
            colour: stage.colour(inputs).max(Vec3::ZERO) * LIGHT_SCALE,
            image,
            transform: stage.transform(inputs),
            wrap: stage.wrap,
        });
        layers.filter(|layer| layer.colour != Vec3::ZERO).collect()
    }
}
