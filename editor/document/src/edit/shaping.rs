//! Making and reshaping brushes: ready-made forms, hulls, clips, extrusions and vertex edits.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use jamb_geometry::shapes::{ShapeKind, ShapeParams};
use jamb_geometry::tolerance::tidy_point;
use jamb_geometry::{
    Aabb, Brush, BrushError, Face, FaceFlags, MaterialName, Plane, Surface, TextureLock, csg, hull,
};

use super::materials::check_material_name;
use super::{Edit, Outcome, new_surface};
use crate::objects::is_origin_brush;
use crate::{FaceId, PrimitiveId, Selection};

/// Adds a shape's brushes, and selects them.
pub fn add_shape(
    edit: &mut Edit<'_>,
    kind: ShapeKind,
    bounds: Aabb,
    params: ShapeParams,
    material: MaterialName,
) -> Outcome {
    check_material_name(edit, material)?;
    let made = kind.brushes(bounds, params, |normal| new_surface(edit, material, normal));
    let brushes = made.map_err(|cause| match (kind, cause) {
        (ShapeKind::Pipe | ShapeKind::Arch, BrushError::Empty) => {
            format!("that is too small for a thickness of {}", params.thickness).into()
        }
        (ShapeKind::Stairs, BrushError::TooComplex) => "that would be too many steps".into(),
        _ => super::Refusal::from(cause),
    })?;
    let container = edit.container;
    edit.selection =
        Selection::of(brushes.into_iter().map(|it| edit.document.add_primitive(container, it)));
    Ok(())
}

/// Adds the smallest brush around the points, and selects it.
pub fn add_hull(edit: &mut Edit<'_>, points: &[DVec3], material: MaterialName) -> Outcome {
    check_material_name(edit, material)?;
    let brush = match hull::around(points, &[], |it| new_surface(edit, material, it.normal)) {
        Err(BrushError::Empty) => return Err("a brush needs four points not in one plane".into()),
        made => made?,
    };
    edit.selection = Selection::of([edit.document.add_primitive(edit.container, brush)]);
    Ok(())
}

/// A door's hinge is no part of its shape.
fn selected_solids(edit: &Edit<'_>) -> Outcome<Vec<(PrimitiveId, Brush)>> {
    let mut brushes = edit.selected_brushes()?;
    if brushes.iter().any(|(_, brush)| !is_origin_brush(edit.game, brush)) {
        brushes.retain(|(_, brush)| !is_origin_brush(edit.game, brush));
    }
    Ok(brushes)
}

/// What a new face of `brush` gets. Contents belong to the whole brush, so it shares them.
fn surface_in(edit: &Edit<'_>, brush: &Brush, material: MaterialName, normal: DVec3) -> Surface {
    let flags = brush.faces()[0].surface.flags;
    let flags = flags.map(|it| FaceFlags { contents: it.contents, ..FaceFlags::default() });
    Surface { flags, ..new_surface(edit, material, normal) }
}

/// Puts one brush in place of several.
fn replace_all(edit: &mut Edit<'_>, old: &[(PrimitiveId, Brush)], brush: Brush) {
    old[1..].iter().for_each(|(id, _)| edit.document.remove_primitive(*id));
    edit.document.set_shape(old[0].0, brush);
    edit.selection = Selection::of([old[0].0]);
}

/// The material that every one of these has; of several, the one that covers the most.
fn common_material(parts: &[Vec<(MaterialName, f64)>]) -> Option<MaterialName> {
    let mut totals = BTreeMap::<MaterialName, (usize, f64)>::new();
    for part in parts {
        for material in part.iter().map(|&(material, _)| material).collect::<BTreeSet<_>>() {
            totals.entry(material).or_default().0 += 1;
        }
        for &(material, area) in part {
            totals.entry(material).or_default().1 += area;
        }
    }
    let common = totals.into_iter().filter(|&(_, (users, _))| users == parts.len());
    common.max_by(|(_, (_, one)), (_, (_, other))| one.total_cmp(other)).map(|(name, _)| name)
}

fn material_and_area(brush: &Brush, face: usize) -> (MaterialName, f64) {
    (brush.faces()[face].surface.material, brush.face_area(face))
}

/// Adds the hull of the selected faces. It joins their entity, if they all have the same one.
fn bridge(edit: &mut Edit<'_>, material: MaterialName) -> Outcome {
    let document = edit.document.clone();
    let selected = edit.selection.faces().iter();
    let faces: Vec<_> =
        selected.filter_map(|&id| Some((id, document[id.brush].brush()?))).collect();
    let &(first, first_brush) = faces.first().ok_or("select some faces")?;
    let parts: Vec<_> =
        faces.iter().map(|(id, brush)| vec![material_and_area(brush, id.face)]).collect();
    let material = common_material(&parts).unwrap_or(material);
    check_material_name(edit, material)?;
    let points: Vec<_> = faces.iter().flat_map(|(id, brush)| brush.corners(id.face)).collect();
    let brush =
        match hull::around(&points, &[], |it| surface_in(edit, first_brush, material, it.normal)) {
            Err(BrushError::Empty) => return Err("those faces all lie in one plane".into()),
            made => made?,
        };
    let owner = document[first.brush].owner();
    let is_shared = faces.iter().all(|(id, _)| document[id.brush].owner() == owner);
    let owner = if is_shared { owner } else { edit.container };
    edit.selection = Selection::of([edit.document.add_primitive_like(first.brush, owner, brush)]);
    Ok(())
}

/// Replaces the selected brushes with their hull, or adds the hull of the selected faces. New faces
/// get the material that those have in common, and `material` if there is none.
pub fn merge(edit: &mut Edit<'_>, material: MaterialName) -> Outcome {
    if !edit.selection.faces().is_empty() {
        return bridge(edit, material);
    }
    let old = selected_solids(edit)?;
    if old.len() < 2 {
        return Err("select two or more brushes, or some faces".into());
    }
    let points: Vec<_> = old.iter().flat_map(|(_, brush)| brush.vertices()).copied().collect();
    let faces: Vec<_> = old.iter().flat_map(|(_, brush)| brush.faces()).copied().collect();
    let painted = |(_, brush): &(PrimitiveId, Brush)| {
        brush.visible_faces().map(|(index, _)| material_and_area(brush, index)).collect()
    };
    let material = common_material(&Vec::from_iter(old.iter().map(painted))).unwrap_or(material);
    let mut merged =
        hull::around(&points, &faces, |it| surface_in(edit, &old[0].1, material, it.normal))?;
    let contents = old[0].1.faces()[0].surface.flags.unwrap_or_default().contents;
    merged.surfaces_mut().filter_map(|it| it.flags.as_mut()).for_each(|it| it.contents = contents);
    replace_all(edit, &old, merged);
    Ok(())
}

/// Replaces the selected brushes with what they all share.
pub fn intersect(edit: &mut Edit<'_>) -> Outcome {
    let old = selected_solids(edit)?;
    if old.len() < 2 {
        return Err("select two or more brushes".into());
    }
    let mut shared = old[0].1.clone();
    for (_, brush) in &old[1..] {
        shared = csg::intersect(&shared, brush)?.ok_or("the selected brushes share no space")?;
    }
    replace_all(edit, &old, shared);
    Ok(())
}

/// What a clip leaves. The front is where the plane's normal points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keep {
    #[default]
    Back,
    Both,
    Front,
}

/// Cuts the selected brushes with the plane through three points, clockwise seen from its front.
pub fn clip(
    edit: &mut Edit<'_>,
    points: [DVec3; 3],
    keep: Keep,
    material: MaterialName,
) -> Outcome {
    let plane = Plane::from_points(points).ok_or("the clip points are in line")?;
    let mut selection = edit.selection.clone();
    let solids = selected_solids(edit)?;
    let twin = solids.iter().flat_map(|(_, brush)| brush.faces()).find(|face| {
        face.plane().coincides_with(plane) || face.plane().coincides_with(plane.flipped())
    });
    let twin = twin.map(|face| face.surface);
    for (id, brush) in solids {
        let surface = twin.unwrap_or_else(|| surface_in(edit, &brush, material, plane.normal));
        let cut = Face::from_points(points, surface).ok_or(BrushError::DegenerateFace)?;
        let mut pieces = Vec::new();
        for (cut, unwanted) in [(cut, Keep::Front), (cut.flipped(), Keep::Back)] {
            if keep != unwanted {
                pieces.extend(csg::clip(&brush, &cut)?);
            }
        }
        selection.extend(edit.replace_with_pieces(id, pieces).into_iter().map(Into::into));
    }
    edit.selection = selection;
    Ok(())
}

/// Outward, each face grows a new brush that goes on along the old one's sides. Inward, a slice is
/// split off. What is new is selected.
pub fn extrude(edit: &mut Edit<'_>, faces: &[FaceId], distance: f64) -> Outcome {
    add_from_faces(edit, faces, |brush, index| {
        let face = brush.faces()[index];
        if distance > 0.0 {
            let grown = brush.with_face_pushed(index, distance)?;
            let slice = csg::clip(&grown, &face.flipped())?.ok_or(BrushError::Empty)?;
            return Ok((None, slice));
        }
        let cut = face.pushed(distance);
        let halves = csg::clip(brush, &cut)?.zip(csg::clip(brush, &cut.flipped())?);
        let (rest, slice) = halves.ok_or("the split must lie inside the brush")?;
        Ok((Some(rest), slice))
    })
}

/// Each face grows a straight prism, whichever way the old brush's sides lean.
pub fn stamp(edit: &mut Edit<'_>, faces: &[FaceId], distance: f64) -> Outcome {
    add_from_faces(edit, faces, |brush, index| {
        let face = brush.faces()[index];
        let ends = |corner| [corner, tidy_point(corner + face.plane().normal * distance)];
        let points: Vec<_> = brush.corners(index).flat_map(ends).collect();
        let known = [brush.faces(), &[face.flipped(), face.pushed(distance)]].concat();
        Ok((None, hull::around(&points, &known, |plane| face.surface.facing(plane.normal))?))
    })
}

/// `make` gives what is left of the old brush if that changes, and the new one.
fn add_from_faces(
    edit: &mut Edit<'_>,
    faces: &[FaceId],
    make: impl Fn(&Brush, usize) -> Outcome<(Option<Brush>, Brush)>,
) -> Outcome {
    let before = edit.document.clone();
    let mut added = Vec::new();
    for &FaceId { brush: id, face } in faces {
        let Some(brush) = before[id].brush() else { continue };
        let (rest, new) = make(brush, face)?;
        if rest.is_some() && edit.document[id].brush() != Some(brush) {
            return Err("a brush can be split from one face at a time".into());
        }
        if let Some(rest) = rest {
            edit.document.set_shape(id, rest);
        }
        added.push(edit.document.add_primitive_like(id, before[id].owner(), new));
    }
    edit.selection = Selection::of(added);
    Ok(())
}

/// Gives the vertices of the selected brushes new places; `None` removes one.
pub fn reshape(
    edit: &mut Edit<'_>,
    destination: impl Fn(DVec3) -> Option<DVec3>,
    uv_lock: TextureLock,
) -> Outcome {
    for (id, brush) in edit.selected_brushes()? {
        let reshaped = brush.reshaped(&destination, &[], uv_lock)?;
        if uv_lock == TextureLock::On {
            let stretched = |free: Brush| free.reshaped(&destination, &[], uv_lock).ok();
            super::texturing::note_lost_shear(edit, &brush, &reshaped, stretched);
        }
        edit.document.set_shape(id, reshaped);
    }
    Ok(())
}

/// Adds a vertex at `place` to each selected brush that has the point `from` on it.
pub fn add_vertex(edit: &mut Edit<'_>, from: DVec3, place: DVec3) -> Outcome {
    for (id, brush) in edit.selected_brushes()? {
        if brush.contains_point(from) {
            edit.document
                .set_shape(id, brush.reshaped(Some, &[tidy_point(place)], TextureLock::Off)?);
        }
    }
    Ok(())
}
