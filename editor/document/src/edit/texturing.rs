//! Aligning pictures, and pasting them from one face to others.

use glam::{DVec2, DVec3};
use jamb_assets::Game;
use jamb_geometry::tolerance::{SAME_TEXELS, tidy};
use jamb_geometry::{
    Adjustment, AdjustmentError, Brush, Face, FaceFlags, FaceUvFrame, Patch, Projection,
    ProjectionKind, Surface,
};

use super::materials::{change_material, update_face, update_patch};
use super::{Edit, Outcome, Refusal};
use crate::objects::texture_size;
use crate::surfaces::{self, SurfaceId, effective_flags};
use crate::{Document, FaceId};

pub(super) const CANNOT_SHEAR: &str =
    "this map's face format cannot shear a texture, so some follow only roughly";

impl From<AdjustmentError> for Refusal {
    fn from(cause: AdjustmentError) -> Self {
        Self(cause.to_string())
    }
}

/// Tells the mapper when `new` looks otherwise than it would had `change` been free to shear.
pub(super) fn note_lost_shear(
    edit: &mut Edit<'_>,
    old: &Brush,
    new: &Brush,
    change: impl FnOnce(Brush) -> Option<Brush>,
) {
    if edit.document.projection_kind() != ProjectionKind::Legacy {
        return;
    }
    let mut free = old.clone();
    for ((index, face), surface) in old.faces().iter().enumerate().zip(free.surfaces_mut()) {
        let center = old.face_center(index);
        surface.projection =
            surface.projection.converted(ProjectionKind::Valve, face.plane(), center, DVec2::ONE);
    }
    let Some(free) = change(free) else { return };
    let differs = |(index, (stored, wanted)): (usize, (&Face, &Face))| {
        let [stored, wanted] = [stored, wanted].map(|face| face.uv_map(DVec2::ONE));
        new.corners(index).any(|corner| stored.uv(corner).distance(wanted.uv(corner)) > SAME_TEXELS)
    };
    if new.faces().iter().zip(free.faces()).enumerate().any(differs) {
        edit.note(CANNOT_SHEAR);
    }
}

/// Refuses when there are none.
pub fn selected_surfaces(edit: &Edit<'_>) -> Outcome<Vec<SurfaceId>> {
    Some(surfaces::selected(&edit.document, edit.game, &edit.selection))
        .filter(|selected| !selected.is_empty())
        .ok_or_else(|| "select a face, a brush or a patch first".into())
}

/// To each selected surface by itself.
pub fn adjust_textures(edit: &mut Edit<'_>, adjustment: Adjustment) -> Outcome {
    let selected = selected_surfaces(edit)?;
    let has_faces = selected.iter().any(|id| id.face().is_some());
    let needs_face = adjustment == Adjustment::AlignToEdge;
    let mut able =
        selected.into_iter().filter(|id| !(needs_face && has_faces) || id.face().is_some());
    able.try_for_each(|id| adjust_texture(edit, id, adjustment))
}

/// Fits or justifies one picture across all the selected faces.
pub fn adjust_textures_as_one(edit: &mut Edit<'_>, adjustment: Adjustment) -> Outcome {
    let selected = selected_surfaces(edit)?;
    let faces =
        selected.iter().filter_map(|id| surfaces::uv_frame(&edit.document, edit.game, id.face()?));
    let extent: Vec<_> = faces.flat_map(|uv_frame| uv_frame.corners).collect();
    selected.into_iter().try_for_each(|id| adjust_within(edit, id, adjustment, Some(&extent)))
}

pub fn adjust_texture(edit: &mut Edit<'_>, id: SurfaceId, adjustment: Adjustment) -> Outcome {
    adjust_within(edit, id, adjustment, None)
}

fn adjust_within(
    edit: &mut Edit<'_>,
    id: SurfaceId,
    adjustment: Adjustment,
    extent: Option<&[DVec3]>,
) -> Outcome {
    let game = edit.game;
    match id {
        SurfaceId::Patch(id) => update_patch(edit, id, |patch| {
            Ok(patch.adjusted(adjustment, texture_size(game, patch.material))?)
        }),
        SurfaceId::Face(id) => {
            let uv_frame = surfaces::uv_frame(&edit.document, game, id);
            let Some(uv_frame) = uv_frame.filter(|it| !it.corners.is_empty()) else {
                return Ok(());
            };
            let projection = uv_frame.adjusted(adjustment, extent.unwrap_or(&uv_frame.corners))?;
            update_face(edit, id, |surface| match adjustment {
                Adjustment::Set(..) | Adjustment::Step(..) => surface.projection = projection,
                _ => set_projection(game, surface, projection),
            });
            Ok(())
        }
    }
}

/// Takes whole repeats off a shift that changed, so that the numbers stay small. That needs the
/// picture's true size, and a matrix keeps them for the sake of materials that do not repeat.
fn set_projection(game: &Game, surface: &mut Surface, mut projection: Projection) {
    let size = texture_size(game, surface.material);
    let old = surface.projection.alignment(size).shift;
    if let Projection::Legacy { offset, .. }
    | Projection::Valve { offset, .. }
    | Projection::Quark { offset, .. } = &mut projection
        && !game.materials.get(&surface.material).is_missing()
    {
        *offset = DVec2::select(offset.cmpeq(old), old, (*offset % size).map(tidy));
    }
    surface.projection = projection;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    /// As if the source's picture were shone onto the target.
    Projected,
    /// As if it were folded round the edge between them.
    Wrapped,
    /// The material, with the target's own alignment.
    NameOnly,
}

/// A face's look, picked up for pasting. It outlives the face.
#[derive(Clone, Debug)]
pub struct Swatch {
    pub surface: Surface,
    uv_frame: FaceUvFrame,
}

impl Swatch {
    pub fn of(document: &Document, game: &Game, id: FaceId) -> Option<Self> {
        let uv_frame = surfaces::uv_frame(document, game, id)?;
        Some(Self { surface: surfaces::surface(document, id)?, uv_frame })
    }

    /// The patch with this picture on it.
    pub(super) fn on_patch(&self, game: &Game, patch: &Patch, transfer: Transfer) -> Patch {
        let FaceUvFrame { plane, center, projection, .. } = self.uv_frame;
        let map = projection.uv_map(plane.normal, texture_size(game, self.surface.material));
        let mut patch = match transfer {
            Transfer::Projected => patch.with_projected_texture(&map),
            Transfer::Wrapped => patch.with_wrapped_texture(&map, plane, center),
            Transfer::NameOnly => patch.clone(),
        };
        patch.material = self.surface.material;
        patch
    }
}

/// The target keeps its content flags, which belong to its whole brush.
pub fn paste_texture(
    edit: &mut Edit<'_>,
    swatch: &Swatch,
    target: SurfaceId,
    transfer: Transfer,
) -> Outcome {
    let game = edit.game;
    let id = match target {
        SurfaceId::Face(id) => id,
        SurfaceId::Patch(id) => {
            return update_patch(edit, id, |patch| Ok(swatch.on_patch(game, patch, transfer)));
        }
    };
    let Some(uv_frame) = surfaces::uv_frame(&edit.document, game, id) else { return Ok(()) };
    if transfer == Transfer::NameOnly {
        update_face(edit, id, |surface| change_material(game, surface, swatch.surface.material));
        return Ok(());
    }
    let mut source = swatch.uv_frame.clone();
    let (kind, size) = (uv_frame.projection.kind(), source.texture_size);
    source.projection = source.projection.converted(kind, source.plane, source.center, size);
    let projected = source.projected_onto(&uv_frame).filter(|_| transfer == Transfer::Projected);
    let projection = projected.unwrap_or_else(|| {
        let wanted = source.wrapped_onto(&uv_frame);
        let shown = source.projection.showing(&wanted, uv_frame.plane, uv_frame.center, size);
        let map = shown.uv_map(uv_frame.plane.normal, size);
        let slips =
            |&corner: &DVec3| ((map.uv(corner) - wanted.uv(corner)) * size).length() > SAME_TEXELS;
        if kind == ProjectionKind::Legacy && uv_frame.corners.iter().any(slips) {
            edit.note(CANNOT_SHEAR);
        }
        shown
    });
    update_face(edit, id, |surface| {
        let contents = effective_flags(game, surface).contents;
        if surface.flags.is_some() || swatch.surface.flags.is_some() {
            surface.flags = Some(FaceFlags { contents, ..effective_flags(game, &swatch.surface) });
        }
        (surface.material, surface.projection) = (swatch.surface.material, source.projection);
        set_projection(game, surface, projection);
    });
    Ok(())
}

/// Each face of the run takes the picture from the one before it, so it flows round every corner.
pub fn paste_texture_along(
    edit: &mut Edit<'_>,
    swatch: &Swatch,
    run: &[SurfaceId],
    transfer: Transfer,
) -> Outcome {
    let mut swatch = swatch.clone();
    for &target in run {
        paste_texture(edit, &swatch, target, transfer)?;
        let pasted = target.face().and_then(|id| Swatch::of(&edit.document, edit.game, id));
        swatch = pasted.unwrap_or(swatch);
    }
    Ok(())
}
