//! Moving, turning, mirroring and scaling the selection, and pushing faces.

use glam::DVec2;
use jamb_geometry::tolerance::SAME_TEXELS;
use jamb_geometry::{Brush, BrushError, ProjectionKind, TextureLock, Transform};
use rayon::prelude::*;

use super::{Edit, Outcome, facing, linked};
use crate::{FaceId, Shape};

/// A door takes its hinge along, and every key that holds a place, a direction or a size follows.
pub fn transform(edit: &mut Edit<'_>, transform: &Transform) -> Outcome {
    let extent = edit.selected_extent()?;
    if !transform.is_invertible() {
        return Err("that would squash the selection flat".into());
    } else if transform.is_identity() {
        return Ok(());
    }
    linked::move_placements(edit, &extent, transform)?;
    let before = edit.document.clone();
    let game = edit.game;
    let lock = edit.texture_lock;
    let ids = Vec::from_iter(extent.primitives.iter().copied());
    let may_slip = lock == TextureLock::On
        && !transform.is_translation()
        && edit.document.projection_kind() == ProjectionKind::Legacy;
    let moved = ids.par_iter().with_min_len(64).map(|&id| match before[id].shape() {
        Shape::Brush(old) => {
            let mut new = old.transformed(transform, lock)?;
            let slipped = may_slip && texture_slipped(old, &new, transform);
            let flows_right = facing::turn_currents(game, &mut new, transform);
            Ok((new.into(), slipped, flows_right))
        }
        Shape::Patch(patch) => Ok((patch.transformed(transform).into(), false, true)),
        broken @ Shape::Broken(_) => Ok((broken.clone(), false, true)),
    });
    let moved = moved.collect::<Result<Vec<(Shape, bool, bool)>, BrushError>>()?;
    for (id, (shape, slipped, flows_right)) in ids.into_iter().zip(moved) {
        edit.document.set_shape(id, shape);
        if slipped {
            edit.note(super::texturing::CANNOT_SHEAR);
        }
        if !flows_right {
            edit.note("a current can only flow along an axis, and now takes the nearest");
        }
    }
    facing::transform_keys(edit, &before, &extent, transform)
}

fn texture_slipped(old: &Brush, new: &Brush, transform: &Transform) -> bool {
    old.visible_faces().any(|(index, face)| {
        let (before, after) = (face.uv_map(DVec2::ONE), new.faces()[index].uv_map(DVec2::ONE));
        old.corners(index).any(|corner| {
            before.uv(corner).distance(after.uv(transform.point(corner))) > SAME_TEXELS
        })
    })
}

/// Moves each face outward along its own normal.
pub fn push_faces(edit: &mut Edit<'_>, faces: &[FaceId], distance: f64) -> Outcome {
    for &FaceId { brush: id, face } in faces {
        let Some(brush) = edit.document[id].brush() else { continue };
        let pushed = brush.with_face_pushed(face, distance)?;
        if pushed.visible_faces().count() < brush.visible_faces().count() {
            return Err("the face cannot go farther without the brush losing a side".into());
        }
        edit.document.set_shape(id, pushed);
    }
    Ok(())
}
