//! One mesh for each model in use, shared by all the entities that show it.

use std::collections::{BTreeSet, HashMap};

use glam::{DAffine3, DMat3, DVec3, Vec3};
use jamb_assets::Game;
use jamb_assets::models::{Format, ModelRequest, SpriteFacing};
use jamb_document::models::{Remaps, is_drawn};
use jamb_document::{Entity, EntityId};
use jamb_geometry::{Aabb, MaterialName};
use jamb_light::SurfaceKey;
use jamb_render::{Gpu, Light, Mesh, MeshBuilder, Renderer, Shadow};
use jamb_view::camera::Camera;
use rayon::prelude::*;

use crate::baked_light::BakedLight;
use crate::materials::MaterialCache;
use crate::shapes;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ModelKey {
    request: ModelRequest,
    remaps: Remaps,
}

impl ModelKey {
    pub fn new(request: ModelRequest, entity: &Entity) -> Self {
        Self { request, remaps: Remaps::of(entity) }
    }

    fn material(&self, game: &Game, own: &str) -> MaterialName {
        self.remaps.material(game, own)
    }

    /// A mesh for one entity alone, with the light that is baked at its vertices.
    pub fn lit_mesh(
        &self,
        id: EntityId,
        game: &Game,
        materials: &MaterialCache,
        gpu: &Gpu,
        light: &BakedLight,
    ) -> Option<Mesh> {
        let model = game.models.load(&self.request).ok()?;
        let mut mesh = MeshBuilder::default();
        for (index, surface) in model.surfaces.iter().enumerate() {
            let key = SurfaceKey::Model(id, index);
            if light.has(key) {
                let corners = surface.vertices.iter().map(|it| Vec3::from(it.position).as_dvec3());
                let material = materials.get(self.material(game, &surface.material));
                let light = light.of(key, corners, None);
                shapes::add_model_surface(&mut mesh, surface, material, light.get());
            }
        }
        mesh.finish(gpu)
    }
}

pub(crate) struct ModelMesh {
    pub mesh: Mesh,
    /// [`SpriteFacing::Fixed`] for whatever is not a sprite.
    facing: SpriteFacing,
}

impl ModelMesh {
    /// Where it is drawn, given where its entity puts it: a sprite turns with the view.
    pub fn as_seen(&self, world_from_model: DAffine3, camera: &Camera) -> DAffine3 {
        turned_to_view(self.facing, world_from_model, camera)
    }

    /// The box that it may fill, however it is seen.
    pub fn bounds(&self, world_from_model: &DAffine3) -> Aabb {
        let [min, max] = self.mesh.bounds();
        if self.facing == SpriteFacing::Fixed {
            return Aabb { min, max }.transformed(world_from_model);
        }
        let reach = world_from_model.transform_vector3(min.abs().max(max.abs())).length();
        Aabb::around(world_from_model.translation, DVec3::splat(reach))
    }
}

fn turned_to_view(facing: SpriteFacing, world_from_model: DAffine3, camera: &Camera) -> DAffine3 {
    let DAffine3 { matrix3: axes, translation } = world_from_model;
    let upright = |forward: DVec3| DMat3::from_cols(forward, DVec3::Z.cross(forward), DVec3::Z);
    let parallel = DMat3::from_cols(camera.forward(), -camera.right(), camera.up());
    let turn = match facing {
        SpriteFacing::Fixed => return world_from_model,
        SpriteFacing::Parallel => parallel,
        SpriteFacing::ParallelRolled => {
            let roll = axes.y_axis.normalize_or_zero().z.atan2(axes.z_axis.normalize_or_zero().z);
            parallel * DMat3::from_rotation_x(-roll)
        }
        // From above, an upright one would be a line.
        _ if camera.flat_axis().is_some() => parallel,
        SpriteFacing::Upright => upright(camera.level_forward()),
        SpriteFacing::UprightToEye => {
            let from_eye = (translation - camera.position).with_z(0.0);
            upright(from_eye.normalize_or(camera.level_forward()))
        }
    };
    let scale = DVec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
    DAffine3::from_mat3_translation(turn * DMat3::from_diagonal(scale), translation)
}

#[derive(Default)]
pub(crate) struct Models {
    /// `None` for one that cannot be loaded; its entity is shown as a box.
    meshes: HashMap<ModelKey, Option<ModelMesh>>,
}

impl Models {
    pub fn mesh(&self, key: &ModelKey) -> Option<&ModelMesh> {
        self.meshes.get(key)?.as_ref()
    }

    /// Builds every mesh again, as the materials are now.
    pub fn reload(&mut self, game: &Game, renderer: &mut Renderer, materials: &mut MaterialCache) {
        let old = std::mem::take(&mut self.meshes);
        self.load(game, renderer, materials, old.keys().collect());
    }

    pub fn load(
        &mut self,
        game: &Game,
        renderer: &mut Renderer,
        materials: &mut MaterialCache,
        keys: BTreeSet<&ModelKey>,
    ) {
        let keys: Vec<&ModelKey> =
            keys.into_iter().filter(|key| !self.meshes.contains_key(key)).collect();
        let models: Vec<_> =
            keys.into_par_iter().map(|key| (key, game.models.load(&key.request).ok())).collect();
        for (key, model) in models {
            let mesh = model.and_then(|model| {
                let surfaces =
                    model.surfaces.iter().map(|it| (it, key.material(game, &it.material)));
                let drawn = Vec::from_iter(
                    surfaces.filter(|(_, name)| is_drawn(game, name) || is_shadow_hull(game, name)),
                );
                let names = drawn.iter().map(|&(_, name)| name).collect();
                materials.load(game, renderer, names);
                let mut mesh = MeshBuilder::default();
                for (surface, name) in drawn {
                    let mut material = materials.get(name);
                    if is_shadow_hull(game, &name) {
                        material.paint.shadow = Shadow::Only;
                    }
                    shapes::add_model_surface(&mut mesh, surface, material, Light::Shaded);
                }
                let facing = match model.format {
                    Format::Sprite(facing) => facing,
                    _ => SpriteFacing::Fixed,
                };
                Some(ModelMesh { mesh: mesh.finish(renderer.gpu())?, facing })
            });
            self.meshes.insert(key.clone(), mesh);
        }
    }
}

fn is_shadow_hull(game: &Game, name: &str) -> bool {
    let material = game.materials.get(name);
    material.is_tool() && material.casts_shadows == Some(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_sprite_turns_as_the_game_turns_it() {
        // The eye looks north and 45° down, at a sprite that stands to its north-east.
        let camera = Camera::perspective(DVec3::ZERO, 90.0, 45.0);
        let rolled = DMat3::from_rotation_x(90_f64.to_radians()) * 2.0;
        let placed = DAffine3::from_mat3_translation(rolled, DVec3::new(64.0, 64.0, 0.0));
        let diagonal = DVec3::new(1.0, -1.0, 0.0).normalize();
        for (facing, right, up) in [
            (SpriteFacing::Fixed, DVec3::NEG_Z, DVec3::NEG_Y),
            (SpriteFacing::Upright, DVec3::X, DVec3::Z),
            (SpriteFacing::UprightToEye, diagonal, DVec3::Z),
            (SpriteFacing::Parallel, DVec3::X, camera.up()),
            (SpriteFacing::ParallelRolled, camera.up(), DVec3::NEG_X),
        ] {
            let seen = turned_to_view(facing, placed, &camera);
            assert!(seen.matrix3.y_axis.abs_diff_eq(right * -2.0, 1e-9), "{facing:?}: {seen}");
            assert!(seen.matrix3.z_axis.abs_diff_eq(up * 2.0, 1e-9), "{facing:?}: {seen}");
            assert_eq!(seen.translation, placed.translation);
        }
    }

    #[test]
    fn the_longest_remap_wins_and_a_star_takes_the_rest() {
        let mut entity = Entity::new("misc_model").unwrap();
        for (key, value) in [
            ("_remap", "*;textures/any"),
            ("_remap2", "oak;textures/short"),
            ("_remap3", "tree/OAK;textures/long"),
        ] {
            entity.set(key, value).unwrap();
        }
        let key = ModelKey::new(ModelRequest::new("tree.md3"), &entity);
        let game = Game::built_in("quake3").unwrap();
        let remapped = ["models/tree/oak", "models/bush/oak", "models/tree/elm"]
            .map(|own| key.material(&game, own));
        assert_eq!(remapped.map(|name| name.as_str()), ["long", "short", "any"]);
    }
}
