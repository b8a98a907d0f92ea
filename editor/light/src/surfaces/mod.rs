//! The geometry that a light stage is given: a map's surfaces, and its solids.

mod brushes;
mod models;
mod owner;
mod patches;
mod solids;
mod surface;

use std::collections::{BTreeSet, HashMap};

use jamb_assets::Game;
use jamb_checks::Interior;
use jamb_document::{Document, EntityId, PrimitiveId, hierarchy};
use jamb_geometry::SpatialIndex;
use rayon::prelude::*;

use self::brushes::MapBrush;
pub(crate) use self::models::is_baked_model;
use self::owner::Owner;
pub(crate) use self::solids::{LocalSolids, Solids};
pub use self::surface::SurfaceKey;
pub(crate) use self::surface::{Facet, Form, Surface, TexturedFace};
use crate::shaders::{Shader, Shaders};

/// The parts of a map to take.
pub(crate) struct Excerpt {
    pub primitives: Vec<PrimitiveId>,
    /// Chooses among the surfaces of its `misc_model`s.
    pub of_models: Option<fn(&Shader) -> bool>,
}

impl Excerpt {
    /// All that is compiled.
    pub fn whole(document: &Document) -> Self {
        let ids = document.primitives().map(|(id, _)| id);
        let primitives = ids.filter(|&id| !hierarchy::is_omitted(document, id.into())).collect();
        Self { primitives, of_models: Some(Shader::is_drawn) }
    }
}

pub(crate) fn collect(
    document: &Document,
    game: &Game,
    shaders: &Shaders,
    interior: Interior,
    excerpt: &Excerpt,
) -> (Vec<Surface>, Solids) {
    let compiler = shaders.compiler;
    let holders = BTreeSet::from_iter(excerpt.primitives.iter().map(|&id| document[id].owner()));
    let owners: HashMap<EntityId, Owner> =
        holders.into_iter().map(|id| (id, Owner::new(document, game, compiler, id))).collect();
    let primitives = || excerpt.primitives.par_iter().map(|&id| (id, &document[id]));

    let brushes: Vec<MapBrush> = primitives()
        .filter_map(|(id, it)| MapBrush::new(document, game, shaders, id, &owners[&it.owner()]))
        .filter(|brush| !brush.is_origin())
        .collect();
    let mut hiders = SpatialIndex::default();
    for (place, brush) in brushes.iter().enumerate().filter(|(_, brush)| brush.hides_faces()) {
        hiders.insert(place, brush.bounds());
    }
    let faces =
        brushes.par_iter().flat_map_iter(|it| it.surfaces(game, &interior, &brushes, &hiders));
    let mut surfaces: Vec<Surface> = faces.collect();

    surfaces.par_extend(primitives().filter_map(|(id, primitive)| {
        let patch = primitive.patch()?;
        let shader = shaders.get(game, patch.material);
        shader.is_drawn().then(|| patches::surface(id, patch, &owners[&primitive.owner()], shader))
    }));
    if let Some(is_wanted) = excerpt.of_models
        && !compiler.is_classic()
    {
        let placed = document.entities().filter(|&(id, entity)| {
            is_baked_model(entity)
                && document.is_point_entity(id)
                && !hierarchy::is_omitted(document, id.into())
        });
        let placed = Vec::from_iter(placed.map(|(id, _)| id)).into_par_iter();
        surfaces.par_extend(
            placed.flat_map_iter(|id| models::surfaces(document, game, shaders, id, is_wanted)),
        );
    }

    let details = brushes.iter().filter(|it| it.owner.buries && it.is_opaque() && !it.is_hull);
    let details = details.map(|it| (it.bounds(), it.planes().collect()));
    (surfaces, Solids::new(interior, compiler, details))
}
