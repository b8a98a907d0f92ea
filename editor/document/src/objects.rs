//! Facts about objects that depend on the game: their size, and where an entity pivots.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3};
use jamb_assets::Game;
use jamb_assets::clip_model::ClipModel;
use jamb_assets::definitions::ClassKind;
use jamb_assets::materials::{Materials, SurfaceFlags};
use jamb_assets::profile::{MoverKind, Pivot, Swing};
use jamb_geometry::tolerance::tidy_point;
use jamb_geometry::{Aabb, Brush, Face, MaterialName, Plane, Projection, Surface, hull};

use crate::{
    Document, Entity, EntityId, ObjectId, PrimitiveId, Selection, Shape, assembly, hierarchy,
    imported_pivot,
};

/// The box of a point entity whose class is unknown.
const DEFAULT_HALF_SIZE: f64 = 8.0;

/// The size that the compiler scales a material by.
pub fn texture_size(game: &Game, material: MaterialName) -> DVec2 {
    game.materials.size(&material).map(f64::from).into()
}

/// A point entity's box, about its origin.
pub fn class_bounds(game: &Game, class: &str) -> Aabb {
    let class = game.definitions.class(class).filter(|class| class.kind == ClassKind::Point);
    let declared = class.map(|class| Aabb::new(class.bounds[0].into(), class.bounds[1].into()));
    declared
        .filter(|it| it.size().min_element() > 0.0)
        .unwrap_or(Aabb::around(DVec3::ZERO, DVec3::splat(DEFAULT_HALF_SIZE)))
}

pub fn point_entity_bounds(game: &Game, entity: &Entity) -> Aabb {
    class_bounds(game, entity.class()).translated(entity.origin())
}

/// `None` for whatever takes no room of its own: brush entities, and broken or absent objects.
pub fn bounds(document: &Document, game: &Game, id: ObjectId) -> Option<Aabb> {
    match id {
        ObjectId::Entity(id) => {
            document.is_point_entity(id).then(|| point_entity_bounds(game, &document[id]))
        }
        ObjectId::Primitive(id) => document.primitive(id)?.bounds(),
    }
}

pub fn selection_bounds(document: &Document, game: &Game, selection: &Selection) -> Option<Aabb> {
    let faces = selection.faces().iter().filter_map(|id| {
        Some(Aabb::from_points(document.primitive(id.brush)?.brush()?.corners(id.face)))
    });
    Aabb::enclosing(
        selection.objects().iter().filter_map(|&id| bounds(document, game, id)).chain(faces),
    )
}

/// What the selection turns about. A point entity counts by its origin, so it turns on the spot.
pub fn selection_center(document: &Document, selection: &Selection) -> Option<DVec3> {
    let origins = selection
        .entities()
        .filter(|&id| document.is_point_entity(id))
        .map(|id| Aabb::from_points([document[id].origin()]));
    let primitives = selection.primitives().filter_map(|id| document.primitive(id)?.bounds());
    // Coarser than a turn's rounding, so that repeated turns find the same centre.
    Some((Aabb::enclosing(origins.chain(primitives))?.center() * 1e6).round() / 1e6)
}

/// Whether the game's compiler or importer would take this brush for a pivot.
pub fn is_origin_brush(game: &Game, brush: &Brush) -> bool {
    if game.profile.pivot.is_importers() {
        return imported_pivot::is_origin_brush(&game.materials, brush);
    }
    let marks_origin = |face: &Face| match (game.profile.origin_contents, face.surface.flags) {
        (Some(bit), Some(flags)) => flags.contents & bit != 0,
        _ => game.materials.get(&face.surface.material).is_origin(),
    };
    game.profile.pivot != Pivot::OriginKey && brush.faces().iter().any(marks_origin)
}

/// Of a door that takes several entities, only a leaf is.
pub fn is_hinged_door(document: &Document, game: &Game, id: EntityId) -> bool {
    game.profile
        .mover(document[id].class())
        .is_some_and(|class| class.kind == MoverKind::HingedDoor)
        || assembly::controller(document, &game.profile, id).is_some()
}

/// In some games a face's own contents win over its material's.
pub fn face_flags(materials: &Materials, faces_have_contents: bool, face: &Face) -> SurfaceFlags {
    let own = face.surface.flags.filter(|_| faces_have_contents).unwrap_or_default();
    let of_material = (own.contents == 0).then(|| materials.get(&face.surface.material).flags);
    of_material.unwrap_or_default() | SurfaceFlags::from_quake2(own.contents, own.flags)
}

/// Those of all its faces together.
pub fn brush_flags(
    materials: &Materials,
    faces_have_contents: bool,
    brush: &Brush,
) -> SurfaceFlags {
    brush.faces().iter().map(|face| face_flags(materials, faces_have_contents, face)).collect()
}

/// Whether it is real matter: no liquid, clip, trigger or other tool's volume.
pub fn is_solid(game: &Game, shape: &Shape) -> bool {
    let flags = match shape {
        Shape::Brush(brush) => {
            brush_flags(&game.materials, game.profile.origin_contents.is_some(), brush)
        }
        Shape::Patch(patch) => game.materials.get(&patch.material).flags,
        Shape::Broken(_) => return false,
    };
    let is_tool_volume = |name: MaterialName| {
        let material = game.materials.get(&name);
        material.is_clip() || material.is_trigger() || material.is_origin()
    };
    !flags.contains(SurfaceFlags::NON_SOLID) && !shape.materials().any(is_tool_volume)
}

/// The one that counts comes last: in file order, or backwards where the game takes the first.
pub fn origin_brushes(document: &Document, game: &Game, id: EntityId) -> Vec<PrimitiveId> {
    let primitives = document.primitives_of(id);
    let mut origins: Vec<_> = primitives
        .filter(|(_, it)| it.brush().is_some_and(|brush| is_origin_brush(game, brush)))
        .map(|(id, _)| id)
        .collect();
    if origins.len() > 1 && pivot_rule(document, game, id) == Pivot::FirstOriginBrushOrKey {
        origins.reverse();
    }
    origins
}

pub fn pivot_rule(document: &Document, game: &Game, id: EntityId) -> Pivot {
    game.profile.pivot_of(document[id].class())
}

/// An entity's sound primitives, without its origin brushes.
pub fn body(document: &Document, game: &Game, id: EntityId) -> Vec<PrimitiveId> {
    let origins = origin_brushes(document, game, id);
    let primitives = document.primitives_of(id);
    primitives
        .filter(|(id, it)| it.broken().is_none() && !origins.contains(id))
        .map(|(id, _)| id)
        .collect()
}

/// The convex shape of a mover that is a model, where it is drawn.
pub fn model_hull(document: &Document, game: &Game, id: EntityId) -> Option<Brush> {
    /// Past this, its box stands in for it, so that a drag stays quick.
    const MOST_CORNERS: usize = 256;
    if !document.is_point_entity(id) {
        return None;
    }
    let entity = &document[id];
    let model = ClipModel::of(game, entity.class(), &entity.keys())?;
    let mut corners: Vec<_> = model.corners().collect();
    corners.sort_by_key(|corner| corner.to_array().map(f64::to_bits));
    corners.dedup();
    if corners.len() > MOST_CORNERS {
        corners = Aabb::from_points(corners).corners().into();
    }
    let corners: Vec<_> = corners.into_iter().map(|it| entity.origin() + model.axes * it).collect();
    let surface = |plane: Plane| Surface {
        material: game.profile.tool_materials.caulk.as_str().into(),
        projection: Projection::world_aligned(
            document.projection_kind(),
            plane.normal,
            1.0,
            DVec2::ONE,
        ),
        flags: None,
    };
    hull::around(&corners, &[], surface).ok()
}

/// The pivot as the mapper placed it among the entity's brushes; `None` when there is none.
pub fn drawn_pivot(document: &Document, game: &Game, id: EntityId) -> Option<DVec3> {
    let rule = pivot_rule(document, game, id);
    let key = document[id].vector("origin");
    if rule == Pivot::OriginKey {
        return key;
    }
    if let Some(pivot) = imported_pivot::of(document, &game.materials, id, rule) {
        let has_brush = || !origin_brushes(document, game, id).is_empty();
        let is_placed = match rule {
            _ if document.is_world_or_group(id) || document.is_point_entity(id) => false,
            Pivot::OriginBrushesOrCentre => has_brush(),
            Pivot::FirstOriginBrushOrKey => has_brush() || key.is_some(),
            Pivot::KeyOrCentre | Pivot::KeyFromCentre => key.is_some(),
            _ => true,
        };
        return is_placed.then_some(pivot);
    }
    if let Some(controller) = assembly::controller(document, &game.profile, id) {
        return Some(document[controller].origin());
    }
    Some(document[*origin_brushes(document, game, id).last()?].bounds()?.center())
}

/// Where the pivot of a door that is a model would be with the model hung the other way round in
/// the same place. `None` for any other entity.
pub fn other_hinge(document: &Document, game: &Game, id: EntityId) -> Option<DVec3> {
    let axis = swing(document, game, id)?.axis;
    let hull = model_hull(document, game, id)?;
    let pivot = document[id].origin();
    let to_centre = (hull.bounds().center() - pivot).reject_from_normalized(axis);
    Some(tidy_point(pivot + 2.0 * to_centre))
}

/// A selection, widened so that a brush entity whose body is selected comes whole, with its hinge.
#[derive(Debug, Default)]
pub struct Extent {
    pub primitives: BTreeSet<PrimitiveId>,
    /// Point entities, and the brush entities that come whole. Never the world or a group.
    pub entities: BTreeSet<EntityId>,
}

impl Extent {
    /// A door that takes several entities comes with all of them.
    pub fn of(document: &Document, game: &Game, selection: &Selection) -> Self {
        let mut extent = Self::of_entities_alone(document, game, selection);
        for part in assembly::parts_around(document, &game.profile, &extent.entities) {
            extent.primitives.extend(document.primitives_of(part).map(|(id, _)| id));
            extent.entities.insert(part);
        }
        extent
    }

    pub(crate) fn of_entities_alone(
        document: &Document,
        game: &Game,
        selection: &Selection,
    ) -> Self {
        let mut extent = Self {
            primitives: selection.primitives().collect(),
            entities: selection.entities().filter(|&id| document.is_point_entity(id)).collect(),
        };
        let owners: BTreeSet<_> = selection.primitives().map(|id| document[id].owner()).collect();
        for owner in owners.into_iter().filter(|&id| !document.is_world_or_group(id)) {
            let body = body(document, game, owner);
            if !body.is_empty() && body.iter().all(|&id| selection.contains(id)) {
                extent.primitives.extend(origin_brushes(document, game, owner));
                extent.entities.insert(owner);
            }
        }
        extent
    }
}

/// The closed groups of which everything is in `extent`, nested ones included.
pub fn whole_groups(document: &Document, extent: &Extent, open: EntityId) -> BTreeSet<EntityId> {
    if hierarchy::containers(document).next().is_none() {
        return BTreeSet::new();
    }
    let of_primitives = extent.primitives.iter().filter_map(|&id| document.owner(id.into()));
    let owners: BTreeSet<_> = of_primitives.chain(extent.entities.iter().copied()).collect();
    let around = |&id: &EntityId| hierarchy::ancestors(document, id.into()).chain([id]);
    let mut groups: BTreeSet<_> = owners.iter().flat_map(around).collect();
    let is_taken = |id: &ObjectId| match *id {
        ObjectId::Entity(id) => extent.entities.contains(&id),
        ObjectId::Primitive(id) => {
            extent.primitives.contains(&id) || document[id].broken().is_some()
        }
    };
    groups.retain(|&id| {
        hierarchy::is_group(document, id)
            && !hierarchy::is_within(document, open.into(), id)
            && hierarchy::contents(document, id).iter().all(is_taken)
    });
    groups
}

/// How a hinged door or a rotating mover turns; `None` for any other entity.
pub fn swing(document: &Document, game: &Game, id: EntityId) -> Option<Swing> {
    let entity = document.entity(assembly::key_holder(document, &game.profile, id))?;
    game.profile.door_class(entity.class())?.swing(&entity.keys())
}
