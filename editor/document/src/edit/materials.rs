//! Putting materials on faces.

use glam::{DVec2, DVec3};
use jamb_geometry::{FaceFlags, MaterialName, Projection, ProjectionKind, Surface};

use super::{Edit, Outcome};
use crate::objects::{Extent, origin_brushes, picture_size};
use crate::{InvalidText, Shape};

/// q3map2 stops at a longer name, counted with its `textures/`.
const LONGEST_SHADER_NAME: usize = 63;

/// What a new face gets: the map's form of projection, at the game's usual scale.
pub fn new_surface(edit: &Edit<'_>, material: MaterialName, normal: DVec3) -> Surface {
    let (kind, profile) = (edit.document.projection_kind(), &edit.game.profile);
    let size =
        if kind == ProjectionKind::Matrix { picture_size(edit.game, material) } else { DVec2::ONE };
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
pub fn check_material_name(edit: &mut Edit<'_>, material: MaterialName) -> Outcome {
    if material.trim().is_empty() || InvalidText::check(&material).is_err() {
        return Err("a material's name cannot be empty, or hold a quote or a line break".into());
    }
    let dialect = edit.document.dialect();
    if dialect.is_quake3() && "textures/".len() + material.len() > LONGEST_SHADER_NAME {
        edit.note(format!("q3map2 will stop at `{material}`: the name is too long"));
    } else if material.contains(' ') && !dialect.is_idtech4() {
        edit.note(format!("`{material}` has a space in it, which older compilers cannot read"));
    }
    Ok(())
}

/// To the selected faces, brushes and patches. Alignment and flags stay, and so does a door's
/// hinge when the whole door is painted.
pub fn apply_material(edit: &mut Edit<'_>, material: MaterialName) -> Outcome {
    check_material_name(edit, material)?;
    let selection = edit.selection.clone();
    let extent = Extent::of(&edit.document, edit.game, &selection);
    let hinges: Vec<_> = extent
        .entities
        .iter()
        .flat_map(|&id| origin_brushes(&edit.document, edit.game, id))
        .collect();
    let whole = selection.primitives().filter(|id| !hinges.contains(id)).map(|id| (id, None));
    for (id, only_face) in whole.chain(selection.faces().iter().map(|it| (it.brush, Some(it.face))))
    {
        let mut shape = edit.document[id].shape().clone();
        match &mut shape {
            Shape::Brush(brush) => {
                let chosen = brush
                    .surfaces_mut()
                    .enumerate()
                    .filter(|(face, _)| only_face.is_none_or(|only| only == *face));
                chosen.for_each(|(_, surface)| change_material(edit, surface, material));
            }
            Shape::Patch(patch) => patch.material = material,
            Shape::Broken(_) => {}
        }
        edit.document.set_shape(id, shape);
    }
    Ok(())
}

/// Keeps the size of a texel, which a matrix would otherwise stretch to the new picture.
fn change_material(edit: &Edit<'_>, surface: &mut Surface, material: MaterialName) {
    if let Projection::Matrix([u_row, v_row]) = &mut surface.projection {
        let ratio = picture_size(edit.game, surface.material) / picture_size(edit.game, material);
        (*u_row, *v_row) = (*u_row * ratio.x, *v_row * ratio.y);
    }
    surface.material = material;
}
