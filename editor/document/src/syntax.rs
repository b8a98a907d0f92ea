//! Between the file's plain numbers and world-space geometry, both ways.

use glam::{DVec2, DVec3};
use jamb_formats::map::{self, FacePlane, FaceTail, FaceTexture};
use jamb_geometry::tolerance::{UNBOUNDED, tidy};
use jamb_geometry::{
    Brush, BrushError, ControlPoint, Face, FaceFlags, MaterialName, Patch, Plane, Projection,
    Surface,
};

use crate::Shape;

/// `origin` is what the file's brush planes are relative to. A failure says why there is no shape.
pub(crate) fn to_shape(primitive: &map::Primitive<'_>, origin: DVec3) -> Result<Shape, String> {
    match primitive {
        map::Primitive::Brush(faces) => to_brush(faces, origin)
            .map(Shape::Brush)
            .map_err(|cause| format!("this brush is invalid: {cause}")),
        map::Primitive::Patch(patch) => to_patch(patch).map(Shape::Patch).ok_or_else(|| {
            "this patch is invalid: it reaches past the edge of any world".to_owned()
        }),
    }
}

fn to_brush(written: &[map::Face<'_>], origin: DVec3) -> Result<Brush, BrushError> {
    let mut faces = Vec::<Face>::with_capacity(written.len());
    for face in written {
        // Interning takes a lock, and a brush seldom has more than two materials.
        let known = faces
            .iter()
            .rev()
            .take(8)
            .map(|it| it.surface.material)
            .find(|it| it.as_str() == face.material);
        let surface = Surface {
            material: known.unwrap_or_else(|| MaterialName::from(face.material)),
            projection: to_projection(face.texture),
            flags: face.tail.map(|FaceTail { contents, flags, value }| FaceFlags {
                contents,
                flags,
                value,
            }),
        };
        let face = match face.plane {
            FacePlane::Points(points) => Face::from_points(points.map(DVec3::from), surface),
            FacePlane::Equation([x, y, z, negated_distance]) => {
                let normal = DVec3::new(x, y, z);
                Plane::from_equation(normal, normal.dot(origin) - negated_distance)
                    .map(|plane| Face::from_plane(plane, surface))
            }
        };
        faces.push(face.ok_or(BrushError::DegenerateFace)?);
    }
    Brush::new(faces)
}

fn to_projection(texture: FaceTexture) -> Projection {
    match texture {
        FaceTexture::Legacy { offset, rotation, scale } => {
            Projection::Legacy { offset: offset.into(), rotation, scale: scale.into() }
        }
        FaceTexture::Valve { axes, offset, rotation, scale } => Projection::Valve {
            axes: axes.map(DVec3::from),
            offset: offset.into(),
            rotation,
            scale: scale.into(),
        },
        FaceTexture::Matrix(rows) => Projection::Matrix(rows.map(DVec3::from)),
    }
}

fn to_patch(written: &map::Patch<'_>) -> Option<Patch> {
    let point = |&[x, y, z, u, v]: &[f64; 5]| ControlPoint {
        position: DVec3::new(x, y, z),
        uv: DVec2::new(u, v),
    };
    let mut patch = Patch::new(
        written.material.into(),
        written.width,
        written.points.iter().map(point).collect(),
    )?;
    patch.subdivisions = written.subdivisions;
    patch.points().iter().all(|it| it.position.abs().max_element() < UNBOUNDED).then_some(patch)
}

/// With `equations_from`, planes are written as equations relative to that point; otherwise as
/// three points. `None` for a broken shape, which has only its old text.
pub(crate) fn from_shape(
    shape: &Shape,
    equations_from: Option<DVec3>,
) -> Option<map::Primitive<'static>> {
    match shape {
        Shape::Brush(brush) => {
            let faces =
                (0..brush.faces().len()).map(|index| from_face(brush, index, equations_from));
            Some(map::Primitive::Brush(faces.collect()))
        }
        Shape::Patch(patch) => {
            let point = |ControlPoint { position, uv }: &ControlPoint| {
                [position.x, position.y, position.z, uv.x, uv.y]
            };
            Some(map::Primitive::Patch(map::Patch {
                material: patch.material.as_str(),
                width: patch.width(),
                height: patch.height(),
                subdivisions: patch.subdivisions,
                points: patch.points().iter().map(point).collect(),
            }))
        }
        Shape::Broken(_) => None,
    }
}

fn from_face(brush: &Brush, index: usize, equations_from: Option<DVec3>) -> map::Face<'static> {
    let face = &brush.faces()[index];
    // Equations go only with matrices; a stray Quake brush in a Doom 3 map keeps its points.
    let is_matrix = matches!(face.surface.projection, Projection::Matrix(_));
    let plane = match equations_from.filter(|_| is_matrix) {
        Some(origin) => FacePlane::Equation(
            face.plane().normal.extend(tidy(face.plane().distance_to(origin))).into(),
        ),
        None => FacePlane::Points(brush.plane_points(index).map(DVec3::into)),
    };
    let texture = match face.surface.projection {
        Projection::Legacy { offset, rotation, scale } => {
            FaceTexture::Legacy { offset: offset.into(), rotation, scale: scale.into() }
        }
        Projection::Valve { axes, offset, rotation, scale } => FaceTexture::Valve {
            axes: axes.map(DVec3::into),
            offset: offset.into(),
            rotation,
            scale: scale.into(),
        },
        Projection::Matrix(rows) => FaceTexture::Matrix(rows.map(DVec3::into)),
    };
    let tail = face.surface.flags.map(|FaceFlags { contents, flags, value }| FaceTail {
        contents,
        flags,
        value,
    });
    map::Face { plane, material: face.surface.material.as_str(), texture, tail }
}
