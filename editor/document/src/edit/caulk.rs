//! Finding the faces that no player can see, and giving them the game's invisible solid material.

use glam::DVec3;
use jamb_assets::Game;
use jamb_assets::materials::{Blend, Material, SurfaceFlags};
use jamb_geometry::tolerance::THINNEST_PIECE;
use jamb_geometry::{Aabb, Brush, Face, MaterialName, Plane, SpatialIndex, polygon};
use rayon::prelude::*;

use super::link_ids::linked_among;
use super::materials::{change_material, selected_or_all_surfaces, update_face};
use super::{Edit, Outcome};
use crate::surfaces::{self, effective_flags};
use crate::{Document, FaceId, PrimitiveId, hierarchy};

/// What is left of a face counts as nothing below this many square units.
const SMALLEST_VISIBLE_AREA: f64 = 0.01;

/// In the selection, or with none in the whole map. Returns how many faces changed. A door hides
/// nothing of the world, nor the world of a door, since the door moves.
pub fn caulk_hidden_faces(edit: &mut Edit<'_>) -> Outcome<usize> {
    let (game, document) = (edit.game, edit.document.clone());
    let caulk = caulk_material(game).ok_or_else(|| {
        format!("{} has no invisible material that is still solid", game.profile.title)
    })?;
    let candidates: Vec<FaceId> =
        selected_or_all_surfaces(edit).iter().filter_map(|id| id.face()).collect();
    // What covers a face of one linked copy need not cover it in the others.
    let linked = linked_among(&document, hierarchy::containers(&document));
    let index = covers_near(&document, game, &candidates);
    let is_hidden = |id: &FaceId| {
        let material = surfaces::surface(&document, *id).map(|it| game.materials.get(&it.material));
        // A material that makes its brush detail matters even where it is not seen.
        material.is_some_and(|it| !it.is_tool() && !it.is_detail())
            && !hierarchy::ancestors(&document, id.brush.into()).any(|it| linked.contains(&it))
            && is_covered(&document, game, &index, *id)
    };
    let hidden: Vec<FaceId> = candidates.into_par_iter().filter(is_hidden).collect();
    for &id in &hidden {
        update_face(edit, id, |surface| change_material(game, surface, caulk));
    }
    Ok(hidden.len())
}

/// `None` when the game's would turn a wall into something else.
pub(super) fn caulk_material(game: &Game) -> Option<MaterialName> {
    let name = &game.profile.tool_materials.caulk;
    (!name.is_empty() && is_solid(game.materials.get(name).flags)).then(|| name.as_str().into())
}

fn is_solid(flags: SurfaceFlags) -> bool {
    !flags.intersects(SurfaceFlags::OPEN | SurfaceFlags::HINT | SurfaceFlags::CLIP)
}

/// Solid, not to be seen through, and drawn somewhere.
fn is_opaque(game: &Game, brush: &Brush) -> bool {
    let hides = |material: &Material| {
        material.is_tool() || (material.blend == Blend::Opaque && material.cutout.is_none())
    };
    let is_closed = |face: &Face| {
        let (material, own) =
            (game.materials.get(&face.surface.material), effective_flags(game, &face.surface));
        is_solid(material.flags | SurfaceFlags::from_quake2(own.contents, own.flags))
            && !material.is_origin()
            && !material.is_sky()
            && hides(&material)
    };
    brush.faces().iter().all(is_closed)
        && brush.faces().iter().any(|face| !game.materials.get(&face.surface.material).is_tool())
}

/// The opaque brushes that may hide any of these faces.
fn covers_near(document: &Document, game: &Game, faces: &[FaceId]) -> SpatialIndex<PrimitiveId> {
    let region = Aabb::enclosing(faces.iter().filter_map(|id| document[id.brush].bounds()));
    let region = region.map_or(Aabb::EMPTY, |it| it.grown(THINNEST_PIECE));
    SpatialIndex::fine(document.primitives().filter_map(|(id, primitive)| {
        let brush = primitive.brush()?;
        let can_cover = brush.bounds().intersects(region)
            && !hierarchy::is_omitted(document, id.into())
            && is_opaque(game, brush);
        can_cover.then_some((id, brush.bounds()))
    }))
}

fn is_covered(
    document: &Document,
    game: &Game,
    index: &SpatialIndex<PrimitiveId>,
    id: FaceId,
) -> bool {
    let Some(brush) = document[id.brush].brush().filter(|it| is_opaque(game, it)) else {
        return false;
    };
    let body_of =
        |id: PrimitiveId| Some(document[id].owner()).filter(|&it| !document.is_world_or_group(it));
    let mut uncovered = vec![brush.corners(id.face).collect::<Vec<_>>()];
    if uncovered[0].is_empty() {
        return false;
    }
    let region = Aabb::from_points(brush.corners(id.face)).grown(THINNEST_PIECE);
    for other in index.search(&|bounds| bounds.intersects(region)) {
        if other != id.brush
            && body_of(other) == body_of(id.brush)
            && let Some(cover) = document[other].brush()
            && cover.reach(brush.faces()[id.face].plane()).1 > THINNEST_PIECE
        {
            uncovered = uncovered.into_iter().flat_map(|piece| outside(piece, cover)).collect();
            if uncovered.is_empty() {
                return true;
            }
        }
    }
    false
}

/// The parts of a polygon that are neither in `cover` nor on its surface.
fn outside(whole: Vec<DVec3>, cover: &Brush) -> Vec<Vec<DVec3>> {
    let is_visible = |piece: &[DVec3]| {
        polygon::area_vector(piece.iter().copied()).length() > SMALLEST_VISIBLE_AREA
    };
    let part_behind = |corners: &[DVec3], plane: Plane| {
        let mut part = Vec::new();
        polygon::clip(corners, plane, &mut part);
        part
    };
    let (mut pieces, mut within) = (Vec::new(), whole.clone());
    for (_, face) in cover.visible_faces() {
        if within.iter().any(|&corner| face.plane().distance_to(corner) > THINNEST_PIECE) {
            pieces.push(part_behind(&within, face.plane().flipped()));
            within = part_behind(&within, face.plane());
        }
    }
    pieces.retain(|piece| is_visible(piece));
    if is_visible(&within) { pieces } else { vec![whole] }
}
