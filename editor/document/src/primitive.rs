//! A brush or patch, and the entity that owns it.

use std::sync::Arc;

use glam::DVec3;
use jamb_formats::darkradiant::Membership;
use jamb_formats::map::PrimitiveKind;
use jamb_formats::text::Diagnostic;
use jamb_geometry::{Aabb, Brush, MaterialName, Patch};

use crate::EntityId;
use crate::source::{Flaw, PrimitiveSource};

#[derive(Clone, Debug)]
pub struct Primitive {
    pub(crate) owner: EntityId,
    pub(crate) shape: Shape,
    pub(crate) source: Option<PrimitiveSource>,
    pub(crate) radiant_layer: u32,
    /// Its layers, groups and sets in DarkRadiant.
    pub(crate) membership: Option<Arc<Membership>>,
}

/// Always in world space, also where the file is relative to the entity.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Brush(Brush),
    Patch(Patch),
    /// Could not be read or built. Its text is saved as it came.
    Broken(Box<Broken>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Broken {
    pub kind: PrimitiveKind,
    /// False when the text is sound, but its planes make no solid.
    pub is_syntax_error: bool,
    pub diagnostic: Diagnostic,
}

impl Primitive {
    /// `None` once it has been edited, since the flaw is then printed over.
    pub fn flaw(&self) -> Option<Flaw> {
        self.source.as_ref().filter(|source| source.is_current)?.flaw
    }

    pub fn owner(&self) -> EntityId {
        self.owner
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    pub fn brush(&self) -> Option<&Brush> {
        if let Shape::Brush(brush) = &self.shape { Some(brush) } else { None }
    }

    pub fn patch(&self) -> Option<&Patch> {
        if let Shape::Patch(patch) = &self.shape { Some(patch) } else { None }
    }

    pub fn broken(&self) -> Option<&Broken> {
        if let Shape::Broken(broken) = &self.shape { Some(broken) } else { None }
    }

    /// `None` when it is broken.
    pub fn bounds(&self) -> Option<Aabb> {
        self.shape.bounds()
    }

    /// The line of its opening brace when the file was opened.
    pub fn line(&self) -> Option<usize> {
        self.source.as_ref().map(|source| source.line as usize)
    }
}

impl Shape {
    /// As it is written in the file, broken or not.
    pub fn kind(&self) -> PrimitiveKind {
        match self {
            Self::Brush(_) => PrimitiveKind::Brush,
            Self::Patch(_) => PrimitiveKind::Patch,
            Self::Broken(broken) => broken.kind,
        }
    }

    pub fn bounds(&self) -> Option<Aabb> {
        match self {
            Self::Brush(brush) => Some(brush.bounds()),
            Self::Patch(patch) => Some(patch.bounds()),
            Self::Broken(_) => None,
        }
    }

    /// A brush's vertices or a patch's control points, which hold it between them.
    pub fn corners(&self) -> Vec<DVec3> {
        match self {
            Self::Brush(brush) => brush.vertices().to_vec(),
            Self::Patch(patch) => patch.points().iter().map(|point| point.position).collect(),
            Self::Broken(_) => Vec::new(),
        }
    }

    /// One for each face, so names repeat.
    pub fn materials(&self) -> impl Iterator<Item = MaterialName> {
        let (faces, patch_material) = match self {
            Self::Brush(brush) => (brush.faces(), None),
            Self::Patch(patch) => (&[][..], Some(patch.material)),
            Self::Broken(_) => (&[][..], None),
        };
        faces.iter().map(|face| face.surface.material).chain(patch_material)
    }

    /// Whether a compiler would read every number of it. Planes are finite, or there is no brush.
    pub(crate) fn is_finite(&self) -> bool {
        match self {
            Self::Brush(brush) => brush.faces().iter().all(|face| {
                face.surface.projection.is_finite()
                    && face.surface.flags.is_none_or(|flags| flags.value.is_finite())
            }),
            Self::Patch(patch) => patch.points().iter().all(|point| {
                point.position.as_vec3().is_finite() && point.uv.as_vec2().is_finite()
            }),
            Self::Broken(_) => true,
        }
    }

    /// About how much memory it holds.
    pub(crate) fn heap_bytes(&self) -> usize {
        match self {
            Self::Brush(brush) => size_of_val(brush.faces()) + 2 * size_of_val(brush.vertices()),
            Self::Patch(patch) => size_of_val(patch.points()),
            Self::Broken(_) => size_of::<Broken>(),
        }
    }
}

impl From<Brush> for Shape {
    fn from(brush: Brush) -> Self {
        Self::Brush(brush)
    }
}

impl From<Patch> for Shape {
    fn from(patch: Patch) -> Self {
        Self::Patch(patch)
    }
}
