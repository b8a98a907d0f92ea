//! The pivot that an importer gives a brush entity.

use glam::DVec3;
use jamb_assets::materials::Materials;
use jamb_assets::profile::Pivot;
use jamb_geometry::{Aabb, Brush};

use crate::{Document, EntityId};

/// Unlike a compiler, an importer wants the origin material on every face.
pub fn is_origin_brush(materials: &Materials, brush: &Brush) -> bool {
    brush.faces().iter().all(|face| materials.get(&face.surface.material).is_origin())
}

/// `None` for a rule that is a compiler's.
pub fn of(document: &Document, materials: &Materials, id: EntityId, rule: Pivot) -> Option<DVec3> {
    let brushes = || document.primitives_of(id).filter_map(|(_, primitive)| primitive.brush());
    let mut origins = brushes().filter(|brush| is_origin_brush(materials, brush));
    let key = document[id].vector("origin");
    // Its origin brushes count in its box.
    let whole = || {
        let bounds = Aabb::enclosing(brushes().map(Brush::bounds));
        bounds.unwrap_or(Aabb::from_points([key.unwrap_or_default()]))
    };
    Some(match rule {
        Pivot::OriginBrush | Pivot::WholeOriginBrush | Pivot::OriginKey => return None,
        Pivot::OriginBrushesOrCentre => {
            Aabb::enclosing(origins.map(Brush::bounds)).unwrap_or_else(whole).center()
        }
        Pivot::FirstOriginBrushOrKey => {
            let middle = origins.next().and_then(|brush| mean(brush.vertices().iter().copied()));
            middle.or(key).unwrap_or_default()
        }
        Pivot::KeyOrCentre => key.unwrap_or_else(|| whole().center()),
        Pivot::KeyFromCentre => whole().center() + key.unwrap_or_default(),
        Pivot::Centre => whole().center(),
        Pivot::LowestCorner => whole().min,
        Pivot::HighestCorner => whole().max,
        Pivot::MeanOfCorners => {
            let corners = brushes().flat_map(|brush| {
                brush.visible_faces().flat_map(move |(face, _)| brush.corners(face))
            });
            mean(corners).or(key).unwrap_or_default()
        }
    })
}

fn mean(points: impl Iterator<Item = DVec3>) -> Option<DVec3> {
    let (sum, count) = points.fold((DVec3::ZERO, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
