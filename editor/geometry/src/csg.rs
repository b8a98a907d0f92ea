//! Cutting brushes with planes and with each other. Results reuse the input planes exactly.

use crate::tolerance::THINNEST_PIECE;
use crate::{Axis, Brush, BrushError, Face, FaceFlags};

/// The part of `brush` behind `cut`, which becomes its new face. `None` when nothing is left.
pub fn clip(brush: &Brush, cut: &Face) -> Result<Option<Brush>, BrushError> {
    let (least, most) = brush.reach(cut.plane());
    if most < THINNEST_PIECE {
        return Ok(Some(brush.clone()));
    }
    if least > -THINNEST_PIECE {
        return Ok(None);
    }
    let mut faces = brush.faces().to_vec();
    let mut cut = *cut;
    // Contents belong to the whole brush, so the cutter's must not leak in.
    let own = cut.surface.flags.unwrap_or_default();
    cut.surface.flags = faces[0].surface.flags.map(|it| FaceFlags { contents: it.contents, ..own });
    faces.push(cut);
    Brush::new(faces)?.pruned()?.no_worse_than(brush).map(Some)
}

/// What both hold. New faces look like `other`'s.
pub fn intersect(brush: &Brush, other: &Brush) -> Result<Option<Brush>, BrushError> {
    if !brush.bounds().intersects(other.bounds()) {
        return Ok(None);
    }
    let mut inside = brush.clone();
    for (_, face) in other.visible_faces() {
        let Some(rest) = clip(&inside, face)? else { return Ok(None) };
        inside = rest;
    }
    Ok(Some(inside))
}

/// The pieces of `brush` outside `cutter`, which do not overlap. `None` when the two share no
/// volume, so that a brush which is only touched is left whole.
pub fn subtract(brush: &Brush, cutter: &Brush) -> Result<Option<Vec<Brush>>, BrushError> {
    if intersect(brush, cutter)?.is_none() {
        return Ok(None);
    }
    // Upright axial cuts first: a doorway then leaves two jambs and a lintel, and slanted cuts
    // run through as little as possible.
    let mut cuts: Vec<&Face> = cutter.visible_faces().map(|(_, face)| face).collect();
    cuts.sort_by_key(|face| Axis::along(face.plane().normal).map_or(3, Axis::index));
    let mut pieces = Vec::new();
    let mut inside = brush.clone();
    for cut in cuts {
        if inside.reach(cut.plane()).1 < THINNEST_PIECE {
            continue;
        }
        pieces.extend(clip(&inside, &cut.flipped())?);
        match clip(&inside, cut)? {
            Some(rest) => inside = rest,
            None => break,
        }
    }
    Ok(Some(pieces))
}

/// The pieces of `brush` outside all the cutters. `None` when none of them reaches into it.
pub fn subtract_all<'a>(
    brush: &Brush,
    cutters: impl IntoIterator<Item = &'a Brush>,
) -> Result<Option<Vec<Brush>>, BrushError> {
    let (mut pieces, mut was_cut) = (vec![brush.clone()], false);
    for cutter in cutters {
        for piece in std::mem::take(&mut pieces) {
            let rest = subtract(&piece, cutter)?;
            was_cut |= rest.is_some();
            pieces.extend(rest.unwrap_or_else(|| vec![piece]));
        }
    }
    Ok(was_cut.then_some(pieces))
}

/// Walls of `thickness` built inward, which do not overlap. Fails when they would fill the brush.
pub fn hollow(brush: &Brush, thickness: f64) -> Result<Vec<Brush>, BrushError> {
    let inner = brush.visible_faces().map(|(_, face)| face.pushed(-thickness));
    let walls = subtract(brush, &Brush::new(inner.collect())?)?;
    walls.filter(|walls| !walls.is_empty()).ok_or(BrushError::Empty)
}
