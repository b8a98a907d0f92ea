//! How an entity places and repaints its model.

use glam::{DAffine3, DMat3, DVec3};
use jamb_assets::Game;
use jamb_geometry::MaterialName;

use crate::Entity;
use crate::orientation::Orientation;

pub fn world_from_model(entity: &Entity, orientation: &Orientation<'_>, scale: DVec3) -> DAffine3 {
    DAffine3::from_mat3_translation(
        orientation.axes(entity) * DMat3::from_diagonal(scale),
        entity.origin(),
    )
}

/// An entity's `_remap` keys: an ending of a material's name, or `*`, and what replaces it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Remaps(Vec<(String, String)>);

impl Remaps {
    pub fn of(entity: &Entity) -> Self {
        let remaps =
            entity.properties().iter().filter(|property| property.key().starts_with("_remap"));
        let remaps = remaps.filter_map(|property| property.value().split_once(';'));
        Self(remaps.map(|(from, to)| (from.to_lowercase(), to.to_owned())).collect())
    }

    /// What takes the place of one of the model's own materials.
    pub fn material(&self, game: &Game, own: &str) -> MaterialName {
        let full_name = format!("{}{own}", game.profile.assets.texture_prefix).to_lowercase();
        let matches = self.0.iter().filter(|(from, _)| from == "*" || full_name.ends_with(from));
        let best = matches.max_by_key(|(from, _)| (from != "*", from.len()));
        best.map_or(own, |(_, to)| game.materials.name_in_map(to)).into()
    }
}
