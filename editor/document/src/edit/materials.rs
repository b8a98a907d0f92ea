//! Putting materials on faces.

use glam::{DVec2, DVec3};
use jamb_assets::Game;
use jamb_geometry::{FaceFlags, MaterialName, Patch, Projection, ProjectionKind, Surface};

use super::{Edit, Outcome};
use crate::objects::texture_size;
use crate::surfaces::{self, SurfaceId};
use crate::{FaceId, InvalidText, PrimitiveId};

/// What a new face gets: the map's form of projection, at the game's usual scale.
pub fn new_surface(edit: &Edit<'_>, material: MaterialName, normal: DVec3) -> Surface {
    let (kind, profile) = (edit.document.projection_kind(), &edit.game.profile);
    let size =
        if kind == ProjectionKind::Matrix { texture_size(edit.game, material) } else { DVec2::ONE };
    let projection = Projection::world_aligned(kind, normal, profile.default_texture_scale, size);
    let origin_contents =
        profile.origin_contents.filter(|_| edit.game.materials.get(&material).is_origin());
    Surface {
        material,
        projection,
        flags: origin_contents.map(|contents| FaceFlags { contents, ..FaceFlags::default() }),
    }
}

/// Refuses a name that a map cannot hold, and notes one that the compiler will not take.
pub(super) fn check_material_name(edit: &mut Edit<'_>, material: MaterialName) -> Outcome {
    if material.trim().is_empty() || InvalidText::check(&material).is_err() {
        return Err("a material's name cannot be empty, or hold a quote or a line break".into());
    }
    let (profile, dialect) = (&edit.game.profile, edit.document.dialect());
    let length = profile.assets.texture_prefix.len() + material.len();
    if profile.compiler.limits.material_name_bytes.is_some_and(|most| length > most) {
        edit.note(format!("the name `{material}` is too long for the compiler"));
    } else if material.contains(' ') && !dialect.is_idtech4() {
        edit.note(format!("`{material}` has a space in it, which older compilers cannot read"));
    }
    Ok(())
}

/// To the selected faces, brushes and patches. Alignment and flags stay, and so does a door's
/// hinge when the whole door is painted.
pub fn apply_material(edit: &mut Edit<'_>, material: MaterialName) -> Outcome {
    check_material_name(edit, material)?;
    for id in surfaces::selected(&edit.document, edit.game, &edit.selection) {
        set_material(edit, id, material)?;
    }
    Ok(())
}

/// In the selection, or with none in the whole map, whatever the letter case. Returns how many
/// surfaces changed.
pub fn replace_material(edit: &mut Edit<'_>, old: &str, new: MaterialName) -> Outcome<usize> {
    check_material_name(edit, new)?;
    let found = find_material(edit, old)?;
    found.iter().try_for_each(|&id| set_material(edit, id, new))?;
    Ok(found.len())
}

/// In the selection, or with none in the whole map. Refuses when nothing there has it.
fn find_material(edit: &Edit<'_>, name: &str) -> Outcome<Vec<SurfaceId>> {
    let mut found = selected_or_all_surfaces(edit);
    found.retain(|id| id.material(&edit.document).is_some_and(|it| it.eq_ignore_ascii_case(name)));
    let place = if edit.selection.is_empty() { "that can be edited" } else { "selected" };
    if found.is_empty() { Err(format!("nothing {place} has `{name}`").into()) } else { Ok(found) }
}

/// The whole map leaves out what is hidden or locked.
pub(super) fn selected_or_all_surfaces(edit: &Edit<'_>) -> Vec<SurfaceId> {
    if !edit.selection.is_empty() {
        return surfaces::selected(&edit.document, edit.game, &edit.selection);
    }
    let open = edit.document.primitives().filter(|&(id, _)| edit.can_pick(id));
    open.flat_map(|(id, _)| surfaces::of_primitive(&edit.document, id)).collect()
}

fn set_material(edit: &mut Edit<'_>, id: SurfaceId, material: MaterialName) -> Outcome {
    let game = edit.game;
    match id {
        SurfaceId::Face(id) => {
            update_face(edit, id, |surface| change_material(game, surface, material));
            Ok(())
        }
        SurfaceId::Patch(id) => update_patch(edit, id, |patch| {
            let mut patch = patch.clone();
            patch.material = material;
            Ok(patch)
        }),
    }
}

pub(super) fn update_face(edit: &mut Edit<'_>, id: FaceId, change: impl FnOnce(&mut Surface)) {
    let Some(mut brush) = edit.document[id.brush].brush().cloned() else { return };
    if let Some(surface) = brush.surfaces_mut().nth(id.face) {
        change(surface);
    }
    edit.document.set_shape(id.brush, brush);
}

pub fn update_patch(
    edit: &mut Edit<'_>,
    id: PrimitiveId,
    change: impl FnOnce(&Patch) -> Outcome<Patch>,
) -> Outcome {
    if let Some(patch) = edit.document[id].patch().map(change).transpose()? {
        edit.document.set_shape(id, patch);
    }
    Ok(())
}

/// Keeps the size of a texel, which a matrix would otherwise stretch to the new picture.
pub(super) fn change_material(game: &Game, surface: &mut Surface, material: MaterialName) {
    if let Projection::Matrix([u_row, v_row]) = &mut surface.projection {
        let ratio = texture_size(game, surface.material) / texture_size(game, material);
        (*u_row, *v_row) = (*u_row * ratio.x, *v_row * ratio.y);
    }
    surface.material = material;
}
