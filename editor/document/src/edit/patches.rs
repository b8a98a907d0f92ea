//! Making patches, and changing their grids.

use glam::DVec3;
use jamb_formats::map::MAX_PATCH_SIDE;
use jamb_geometry::{Axis, Brush, CapSide, MaterialName, Patch, PatchShape};

use super::caulk::caulk_material;
use super::materials::{change_material, update_face};
use super::{Edit, Outcome, Swatch, Transfer, new_surface, selected_surfaces};
use crate::objects::{is_origin_brush, texture_size};
use crate::{FaceId, PrimitiveId, Selection};

const MOST_SUBDIVISIONS: u32 = 32;

/// Each selected brush becomes a patch that fills its box. Without an `axis`, round shapes stand
/// upright and a flat patch lies across the box's thinnest way.
pub fn make_patches(edit: &mut Edit<'_>, shape: PatchShape, axis: Option<Axis>) -> Outcome {
    replace_brushes(edit, |edit, _, brush| {
        let thinnest = Axis::ALL[brush.bounds().size().min_position()];
        let axis = axis.unwrap_or(if shape == PatchShape::Flat { thinnest } else { Axis::Z });
        let patch = Patch::of_shape(shape, brush.bounds(), axis, main_material(edit, brush));
        vec![natural(edit, &patch)]
    })
}

/// Each selected brush becomes the head of a round doorway: the underside, and the four corners
/// that carry on the pictures of the brush's two sides. Without an `axis`, the way through is the
/// thinner one.
pub fn make_arches(edit: &mut Edit<'_>, axis: Option<Axis>) -> Outcome {
    if axis == Some(Axis::Z) {
        return Err("the way through an arch is level: use x or y".into());
    }
    replace_brushes(edit, |edit, id, brush| {
        let size = brush.bounds().size();
        let axis = axis.unwrap_or(if size.x < size.y { Axis::X } else { Axis::Y });
        let material = main_material(edit, brush);
        let underside =
            Patch::of_shape(PatchShape::EndCap, brush.bounds(), axis, material).inverted();
        let corner = |(cap, facing): (Patch, DVec3)| {
            let lean = |face: usize| brush.faces()[face].plane().normal.dot(facing);
            let face = (0..brush.faces().len()).max_by(|&a, &b| lean(a).total_cmp(&lean(b)))?;
            let swatch = Swatch::of(&edit.document, edit.game, FaceId { brush: id, face })?;
            Some(swatch.on_patch(edit.game, &cap, Transfer::Projected))
        };
        let corners = underside.caps(None).into_iter().filter_map(corner);
        [natural(edit, &underside)].into_iter().chain(corners).collect()
    })
}

fn replace_brushes(
    edit: &mut Edit<'_>,
    patches_for: impl Fn(&Edit<'_>, PrimitiveId, &Brush) -> Vec<Patch>,
) -> Outcome {
    require_patches(edit)?;
    let mut brushes = edit.selected_brushes().unwrap_or_default();
    brushes.retain(|(_, brush)| !is_origin_brush(edit.game, brush));
    if brushes.is_empty() {
        return Err("draw or select a brush first: the patch takes its place and size".into());
    }
    let mut made = Vec::new();
    for (id, brush) in brushes {
        let (owner, patches) = (edit.document[id].owner(), patches_for(edit, id, &brush));
        made.extend(
            patches.into_iter().map(|patch| edit.document.add_primitive_like(id, owner, patch)),
        );
        edit.document.remove_primitive(id);
    }
    edit.selection = Selection::of(made);
    Ok(())
}

/// That of the largest face which is drawn.
fn main_material(edit: &Edit<'_>, brush: &Brush) -> MaterialName {
    let material = |face: usize| brush.faces()[face].surface.material;
    let drawn_area = |&face: &usize| {
        if edit.game.materials.get(&material(face)).is_tool() { 0.0 } else { brush.face_area(face) }
    };
    let largest = (0..brush.faces().len()).max_by(|a, b| drawn_area(a).total_cmp(&drawn_area(b)));
    material(largest.unwrap_or(0))
}

/// Covers each selected face with flat patches that look the same. The brush stays to seal the
/// map, with those faces caulked.
pub fn patches_from_faces(edit: &mut Edit<'_>) -> Outcome {
    require_patches(edit)?;
    let (game, mut made) = (edit.game, Vec::new());
    for id in selected_surfaces(edit)?.iter().filter_map(|id| id.face()) {
        let (owner, swatch) =
            (edit.document[id.brush].owner(), Swatch::of(&edit.document, game, id));
        let (Some(brush), Some(swatch)) = (edit.document[id.brush].brush(), swatch) else {
            continue;
        };
        if game.materials.get(&swatch.surface.material).is_tool() {
            continue;
        }
        for patch in
            Patch::covering(&Vec::from_iter(brush.corners(id.face)), swatch.surface.material)
        {
            let patch = swatch.on_patch(game, &patch, Transfer::Projected);
            made.push(edit.document.add_primitive_like(id.brush, owner, patch));
        }
        if let Some(caulk) = caulk_material(game) {
            update_face(edit, id, |surface| change_material(game, surface, caulk));
        }
    }
    if made.is_empty() {
        return Err("select a face that the game draws".into());
    }
    edit.selection = Selection::of(made);
    Ok(())
}

fn require_patches(edit: &Edit<'_>) -> Outcome {
    let dialect = edit.document.dialect();
    if dialect.has_patches() {
        Ok(())
    } else {
        Err(format!("{dialect} maps have no patches").into())
    }
}

fn selected_patches(edit: &Edit<'_>) -> Outcome<Vec<(PrimitiveId, Patch)>> {
    let patches =
        edit.selection.primitives().filter_map(|id| Some((id, edit.document[id].patch()?.clone())));
    Some(patches.collect::<Vec<_>>())
        .filter(|patches| !patches.is_empty())
        .ok_or_else(|| "select a patch first".into())
}

/// Replaces each selected patch.
pub fn change_patches(
    edit: &mut Edit<'_>,
    change: impl Fn(&Edit<'_>, &Patch) -> Outcome<Patch>,
) -> Outcome {
    for (id, patch) in selected_patches(edit)? {
        let changed = change(edit, &patch)?;
        edit.document.set_shape(id, changed);
    }
    Ok(())
}

fn natural(edit: &Edit<'_>, patch: &Patch) -> Patch {
    let scale = edit.game.profile.default_texture_scale;
    patch.with_natural_texture(texture_size(edit.game, patch.material) * scale)
}

pub fn texture_patches_naturally(edit: &mut Edit<'_>) -> Outcome {
    change_patches(edit, |edit, patch| Ok(natural(edit, patch)))
}

/// `sides` gives a patch's new numbers of columns and rows from its present ones.
pub fn resize_patches(edit: &mut Edit<'_>, sides: impl Fn([usize; 2]) -> [usize; 2]) -> Outcome {
    let largest =
        edit.game.profile.compiler.limits.patch_side.unwrap_or(MAX_PATCH_SIDE).min(MAX_PATCH_SIDE);
    change_patches(edit, |_, patch| {
        let old = [patch.width(), patch.height()];
        let new = sides(old);
        // One that is already too large may still shrink.
        if (0..2)
            .all(|side| new[side] % 2 == 1 && (3..=largest.max(old[side])).contains(&new[side]))
        {
            Ok(patch.resized(new))
        } else {
            Err(format!("a patch has an odd number of rows and columns, from 3 to {largest}")
                .into())
        }
    })
}

/// `None` lets the game follow the curve.
pub fn set_patch_subdivisions(edit: &mut Edit<'_>, steps: Option<[u32; 2]>) -> Outcome {
    let dialect = edit.document.dialect();
    if steps.is_some() && !dialect.is_idtech4() {
        return Err(format!("{dialect} patches have no fixed subdivisions").into());
    } else if steps.iter().flatten().any(|it| !(1..=MOST_SUBDIVISIONS).contains(it)) {
        return Err(format!("subdivisions run from 1 to {MOST_SUBDIVISIONS}").into());
    }
    change_patches(edit, |_, patch| {
        let mut patch = patch.clone();
        patch.subdivisions = steps;
        Ok(patch)
    })
}

/// The caps join the selection, textured as a new face in their place would be.
pub fn cap_patches(edit: &mut Edit<'_>, side: Option<CapSide>) -> Outcome {
    let added = add_beside_patches(edit, |edit, patch| {
        let textured = |(cap, facing): (Patch, DVec3)| {
            let projection = new_surface(edit, cap.material, facing).projection;
            cap.with_projected_texture(
                &projection.uv_map(facing, texture_size(edit.game, cap.material)),
            )
        };
        patch.caps(side).into_iter().map(textured).collect()
    })?;
    if added == 0 { Err("there is no open, curved end to cap".into()) } else { Ok(()) }
}

/// Adds a back and rims, which join the selection.
pub fn thicken_patches(edit: &mut Edit<'_>, thickness: f64) -> Outcome {
    if thickness <= 0.0 {
        return Err(
            "the thickness must be more than 0; invert the patch to build the other way".into()
        );
    }
    let back_and_rims = |edit: &Edit<'_>, patch: &Patch| {
        let (back, rims) = patch.thickened(thickness);
        [back].into_iter().chain(rims.iter().map(|rim| natural(edit, rim))).collect()
    };
    add_beside_patches(edit, back_and_rims).map(drop)
}

fn add_beside_patches(
    edit: &mut Edit<'_>,
    more_for: impl Fn(&Edit<'_>, &Patch) -> Vec<Patch>,
) -> Outcome<usize> {
    let mut added = Vec::new();
    for (id, patch) in selected_patches(edit)? {
        let (owner, more) = (edit.document[id].owner(), more_for(edit, &patch));
        added.extend(more.into_iter().map(|new| edit.document.add_primitive_like(id, owner, new)));
    }
    edit.selection.extend(added.iter().map(|&id| id.into()));
    Ok(added.len())
}
