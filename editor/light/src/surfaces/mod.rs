//! The geometry that q3map2's light stage is given: a map's surfaces, and its solids.

mod brushes;
mod models;
mod owner;
mod patches;
mod solids;
mod surface;

use std::collections::HashMap;

use jamb_assets::Game;
use jamb_checks::Interior;
use jamb_document::{Document, EntityId, hierarchy};
use jamb_geometry::SpatialIndex;
use rayon::prelude::*;

use self::brushes::MapBrush;
pub(crate) use self::models::is_baked_model;
use self::owner::Owner;
pub(crate) use self::solids::{LocalSolids, Solids};
pub use self::surface::SurfaceKey;
pub(crate) use self::surface::{Facet, Form, Surface};
use crate::shaders::Shaders;

pub(crate) fn collect(
    document: &Document,
    game: &Game,
    shaders: &Shaders,
    interior: Interior,
) -> (Vec<Surface>, Solids) {
    let ids = document.entities().map(|(id, _)| id);
    let (points, holders): (Vec<_>, Vec<_>) = ids.partition(|&id| document.is_point_entity(id));
    let owners: HashMap<EntityId, Owner> =
        holders.into_iter().map(|id| (id, Owner::new(document, id))).collect();
    let primitives = Vec::from_iter(
        document.primitives().filter(|&(id, _)| !hierarchy::is_omitted(document, id.into())),
    );

    let brushes: Vec<MapBrush> = primitives
        .par_iter()
        .filter_map(|&(id, it)| {
            Some(MapBrush::new(game, shaders, id, it.brush()?, &owners[&it.owner()]))
        })
        .filter(|brush| !brush.is_origin())
        .collect();
    let mut hiders = SpatialIndex::default();
    for (place, brush) in brushes.iter().enumerate().filter(|(_, brush)| brush.hides_faces()) {
        hiders.insert(place, brush.bounds());
    }
    let faces =
        brushes.par_iter().flat_map_iter(|it| it.surfaces(game, &interior, &brushes, &hiders));
    let mut surfaces: Vec<Surface> = faces.collect();

    surfaces.par_extend(primitives.par_iter().filter_map(|&(id, primitive)| {
        let patch = primitive.patch()?;
        let shader = shaders.get(game, patch.material);
        shader.is_drawn().then(|| patches::surface(id, patch, &owners[&primitive.owner()], shader))
    }));
    let placed_models = points.par_iter().filter(|&&id| {
        is_baked_model(&document[id]) && !hierarchy::is_omitted(document, id.into())
    });
    surfaces.par_extend(
        placed_models.flat_map_iter(|&id| models::surfaces(document, game, shaders, id)),
    );

    let details =
        brushes.iter().filter(|it| it.owner.is_in_world && it.is_opaque() && !it.is_hull());
    let solids = Solids::new(interior, details.map(|it| (it.bounds(), it.planes().collect())));
    (surfaces, solids)
}
