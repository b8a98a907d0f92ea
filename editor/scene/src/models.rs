//! One mesh for each model in use, shared by all the entities that show it.

use std::collections::{BTreeSet, HashMap};

use jamb_assets::Game;
use jamb_document::Entity;
use jamb_geometry::MaterialName;
use jamb_render::{Mesh, MeshBuilder, Renderer};
use rayon::prelude::*;

use crate::materials::MaterialCache;
use crate::shapes;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ModelKey {
    path: String,
    /// The entity's `_remap` keys: an ending of a material's name, or `*`, and what replaces it.
    remaps: Vec<(String, String)>,
}

impl ModelKey {
    pub fn new(path: &str, entity: &Entity) -> Self {
        let remaps =
            entity.properties().iter().filter(|property| property.key().starts_with("_remap"));
        let remaps = remaps.filter_map(|property| property.value().split_once(';'));
        Self {
            path: path.to_owned(),
            remaps: remaps.map(|(from, to)| (from.to_lowercase(), to.to_owned())).collect(),
        }
    }

    fn material(&self, game: &Game, own: &str) -> MaterialName {
        let full_name = format!("{}{own}", game.profile.assets.texture_prefix).to_lowercase();
        let matches =
            self.remaps.iter().filter(|(from, _)| from == "*" || full_name.ends_with(from));
        let best = matches.max_by_key(|(from, _)| (from != "*", from.len()));
        best.map_or(own, |(_, to)| game.materials.name_in_map(to)).into()
    }
}

#[derive(Default)]
pub(crate) struct Models {
    /// `None` for one that cannot be loaded; its entity is shown as a box.
    meshes: HashMap<ModelKey, Option<Mesh>>,
}

impl Models {
    pub fn mesh(&self, key: &ModelKey) -> Option<&Mesh> {
        self.meshes.get(key)?.as_ref()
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
        let models: Vec<_> = keys
            .into_par_iter()
            .map(|key| (key, game.models.get(&key.path).unwrap_or_default()))
            .collect();
        let names = models.iter().flat_map(|(key, model)| {
            model.surfaces.iter().map(|surface| key.material(game, &surface.material))
        });
        materials.load(game, &mut renderer.textures, names.collect());
        for (key, model) in models {
            let mut mesh = MeshBuilder::default();
            for surface in &model.surfaces {
                shapes::add_model_surface(
                    &mut mesh,
                    surface,
                    materials.get(key.material(game, &surface.material)),
                );
            }
            self.meshes.insert(key.clone(), mesh.finish(renderer.gpu()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
        let (key, game) = (ModelKey::new("tree.md3", &entity), Game::built_in("quake3").unwrap());
        let remapped = ["models/tree/oak", "models/bush/oak", "models/tree/elm"]
            .map(|own| key.material(&game, own));
        assert_eq!(remapped.map(|name| name.as_str()), ["long", "short", "any"]);
    }
}
