//! Subtracting and hollowing.

use jamb_geometry::{Brush, SpatialIndex, csg};

use super::{Edit, Outcome, delete};
use crate::objects::is_origin_brush;
use crate::{PrimitiveId, Selection};

/// Carves the selected brushes out of every brush that they cut into, removes them, and selects
/// the pieces. Origin brushes are neither carved nor carved with, since that would move a hinge.
pub fn subtract(edit: &mut Edit<'_>) -> Outcome {
    let cutters = edit.selected_brushes()?;
    let brushes: Vec<Brush> = cutters
        .iter()
        .map(|(_, brush)| brush)
        .filter(|it| !is_origin_brush(edit.game, it))
        .cloned()
        .collect();
    edit.selection = Selection::of(cutters.iter().map(|(id, _)| *id));
    delete(edit)?;
    let index = SpatialIndex::fine(brushes.iter().map(Brush::bounds).enumerate());
    let mut pieces = Vec::new();
    for (id, primitive) in edit.document.clone().primitives() {
        let Some(brush) = primitive.brush() else { continue };
        let mut near = index.touching(brush.bounds());
        if !near.is_empty() && !is_origin_brush(edit.game, brush) && edit.can_pick(id) {
            near.sort_unstable();
            let cutters: Vec<_> = near.into_iter().map(|at| brushes[at].clone()).collect();
            pieces.extend(subtract_from(edit, id, &cutters)?.unwrap_or_default());
        }
    }
    edit.selection = Selection::of(pieces);
    Ok(())
}

/// Carves one brush, and returns its pieces; `None` when no cutter reaches into it.
pub(super) fn subtract_from(
    edit: &mut Edit<'_>,
    id: PrimitiveId,
    cutters: &[Brush],
) -> Outcome<Option<Vec<PrimitiveId>>> {
    let Some(brush) = edit.document[id].brush() else { return Ok(None) };
    Ok(csg::subtract_all(brush, cutters)?.map(|pieces| edit.replace_with_pieces(id, pieces)))
}

/// Turns each selected brush into walls built inward, and selects them.
pub fn hollow(edit: &mut Edit<'_>, thickness: f64) -> Outcome {
    if thickness <= 0.0 {
        return Err("walls need a thickness above 0".into());
    }
    let mut pieces = Vec::new();
    for (id, brush) in edit.selected_brushes()? {
        if !is_origin_brush(edit.game, &brush) {
            let walls = csg::hollow(&brush, thickness)
                .map_err(|_| format!("walls {thickness} thick would leave no room inside"))?;
            pieces.extend(edit.replace_with_pieces(id, walls));
        }
    }
    edit.selection = Selection::of(pieces);
    Ok(())
}

impl Edit<'_> {
    /// The first piece takes the brush's place in the file, and the rest join its entity.
    pub(super) fn replace_with_pieces(
        &mut self,
        id: PrimitiveId,
        pieces: Vec<Brush>,
    ) -> Vec<PrimitiveId> {
        let (owner, mut pieces) = (self.document[id].owner(), pieces.into_iter());
        let Some(first) = pieces.next() else {
            self.document.remove_primitive(id);
            return Vec::new();
        };
        self.document.set_shape(id, first);
        [id].into_iter()
            .chain(pieces.map(|piece| self.document.add_primitive_like(id, owner, piece)))
            .collect()
    }
}
