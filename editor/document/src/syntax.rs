//! Between the file's plain numbers and world-space geometry, both ways.

use glam::{DVec2, DVec3};
use jamb_formats::map::{self, FacePlane, FaceTail, FaceTexture, QuarkMark};
use jamb_geometry::tolerance::{UNBOUNDED, tidy};
use jamb_geometry::{
    Brush, BrushError, ControlPoint, Face, FaceFlags, MaterialName, Patch, Plane, Projection,
    ProjectionKind, Surface,
};

use crate::{Flaw, Shape};

/// Why sound text gives no shape.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ShapeError {
    #[error("this brush is invalid: {0}")]
    Brush(#[from] BrushError),
    #[error("this patch is invalid: it reaches past the edge of any world")]
    Patch,
}

/// `origin` is what the file's brush planes are relative to.
pub(crate) fn to_shape(
    primitive: &map::Primitive<'_>,
    origin: DVec3,
) -> Result<(Shape, Option<Flaw>), ShapeError> {
    let mut builder = Builder { origin, flaw: None };
    let shape = match primitive {
        map::Primitive::Brush(faces) => builder.brush(faces)?.into(),
        map::Primitive::Patch(patch) => builder.patch(patch).ok_or(ShapeError::Patch)?.into(),
    };
    Ok((shape, builder.flaw))
}

/// Builds a shape past the flaws that compilers build it past, and remembers one of them.
struct Builder {
    origin: DVec3,
    flaw: Option<Flaw>,
}

impl Builder {
    fn number(&mut self, written: f64) -> f64 {
        if written.is_nan() {
            self.flaw = Some(Flaw::NotANumber);
            return 0.0;
        }
        written
    }

    fn pair(&mut self, written: [f64; 2]) -> DVec2 {
        written.map(|it| self.number(it)).into()
    }

    fn rows(&mut self, written: [[f64; 3]; 2]) -> [DVec3; 2] {
        written.map(|row| row.map(|it| self.number(it)).into())
    }

    fn brush(&mut self, written: &[map::Face<'_>]) -> Result<Brush, BrushError> {
        let mut faces = Vec::<Face>::with_capacity(written.len());
        for face in written {
            // Interning takes a lock, and a brush seldom has more than two materials.
            let mut recent = faces.iter().rev().take(8).map(|it| it.surface.material);
            let known = recent.find(|it| it.as_str() == face.material);
            faces.extend(self.face(face, known.unwrap_or_else(|| face.material.into())));
        }
        if faces.len() == written.len() {
            return Brush::new(faces);
        }
        self.flaw = Some(Flaw::DegenerateFace);
        Brush::new(faces).map_err(|_| BrushError::DegenerateFace)
    }

    /// `None` when it has no plane.
    fn face(&mut self, written: &map::Face<'_>, material: MaterialName) -> Option<Face> {
        let flags = written.tail.map(|FaceTail { contents, flags, value }| FaceFlags {
            contents,
            flags,
            value: self.number(value.into()) as f32,
        });
        let projection = match (written.quark_mark, written.plane) {
            (Some(mark), FacePlane::Points(points)) => {
                Projection::from_quark_points(mark.reorder(points.map(DVec3::from)))?
            }
            _ => self.projection(written.texture),
        };
        let surface = Surface { material, projection, flags };
        match written.plane {
            FacePlane::Points(points) => Face::from_points(points.map(DVec3::from), surface),
            FacePlane::Equation([x, y, z, negated_distance]) => {
                let normal = DVec3::new(x, y, z);
                Plane::from_equation(normal, normal.dot(self.origin) - negated_distance)
                    .map(|plane| Face::from_plane(plane, surface))
            }
        }
    }

    fn projection(&mut self, texture: FaceTexture) -> Projection {
        match texture {
            FaceTexture::Legacy { offset, rotation, scale } => Projection::Legacy {
                offset: self.pair(offset),
                rotation: self.number(rotation),
                scale: self.pair(scale),
            },
            FaceTexture::Valve { axes, offset, rotation, scale } => Projection::Valve {
                axes: self.rows(axes),
                offset: self.pair(offset),
                rotation: self.number(rotation),
                scale: self.pair(scale),
            },
            FaceTexture::Matrix(rows) => Projection::Matrix(self.rows(rows)),
        }
    }

    fn patch(&mut self, written: &map::Patch<'_>) -> Option<Patch> {
        let point = |&[x, y, z, u, v]: &[f64; 5]| ControlPoint {
            position: DVec3::new(x, y, z),
            uv: self.pair([u, v]),
        };
        let points = written.points.iter().map(point).collect();
        let mut patch = Patch::new(written.material.into(), written.width, points)?;
        patch.subdivisions = written.subdivisions;
        patch.points().iter().all(|it| it.position.abs().max_element() < UNBOUNDED).then_some(patch)
    }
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
    let quark = quark_points(face);
    let plane = match (quark, equations_from) {
        (Some((_, points)), _) => FacePlane::Points(points.map(DVec3::into)),
        (None, Some(origin)) if is_matrix => FacePlane::Equation(
            face.plane().normal.extend(tidy(face.plane().distance_to(origin))).into(),
        ),
        _ => FacePlane::Points(brush.plane_points(index).map(DVec3::into)),
    };
    let texture = from_projection(face.surface.projection, brush, index);
    let tail = face.surface.flags.map(|FaceFlags { contents, flags, value }| FaceTail {
        contents,
        flags,
        value,
    });
    map::Face {
        plane,
        material: face.surface.material.as_str(),
        texture,
        tail,
        quark_mark: quark.map(|(mark, _)| mark),
    }
}

fn from_projection(projection: Projection, brush: &Brush, index: usize) -> FaceTexture {
    match projection {
        Projection::Legacy { offset, rotation, scale } => {
            FaceTexture::Legacy { offset: offset.into(), rotation, scale: scale.into() }
        }
        Projection::Valve { axes, offset, rotation, scale } => FaceTexture::Valve {
            axes: axes.map(DVec3::into),
            offset: offset.into(),
            rotation,
            scale: scale.into(),
        },
        // The nearest five numbers, for programs that ignore the mark.
        Projection::Quark { .. } => {
            let plane = brush.faces()[index].plane();
            let free = projection.without_quark();
            let nearest =
                free.converted(ProjectionKind::Legacy, plane, brush.face_center(index), DVec2::ONE);
            from_projection(nearest, brush, index)
        }
        Projection::Matrix(rows) => FaceTexture::Matrix(rows.map(DVec3::into)),
    }
}

/// Three points, in the file's order, that give a QuArK face both its plane and its texture:
/// those it was authored with, while they still do.
fn quark_points(face: &Face) -> Option<(QuarkMark, [DVec3; 3])> {
    if !matches!(face.surface.projection, Projection::Quark { .. }) {
        return None;
    }
    let texels = face.uv_map(DVec2::ONE);
    if let Some(points) = face.points()
        && let Some(mark) =
            QuarkMark::ALL.into_iter().find(|it| texels.has_quark_points(it.reorder(points)))
    {
        return Some((mark, points));
    }
    let points = texels.quark_points(face.plane())?;
    let faces_outward = |points| {
        Plane::from_points(points).is_some_and(|it| it.normal.dot(face.plane().normal) > 0.0)
    };
    let candidates = QuarkMark::ALL.map(|mark| (mark, mark.reorder(points)));
    candidates.into_iter().find(|&(_, points)| faces_outward(points))
}
