//! Whatever carries a material: one face of a brush, or a patch.

use std::collections::{BTreeSet, HashMap};

use jamb_assets::Game;
use jamb_geometry::{FaceFlags, FaceUvFrame, MaterialName, Surface, TextureFrame};

use crate::objects::{Extent, origin_brushes, texture_size};
use crate::{Document, FaceId, Hit, ObjectId, PrimitiveId, Selection, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SurfaceId {
    Face(FaceId),
    Patch(PrimitiveId),
}

impl SurfaceId {
    pub fn primitive(self) -> PrimitiveId {
        match self {
            Self::Face(id) => id.brush,
            Self::Patch(id) => id,
        }
    }

    pub fn face(self) -> Option<FaceId> {
        if let Self::Face(id) = self { Some(id) } else { None }
    }

    /// `None` on an entity's box.
    pub fn of_hit(hit: &Hit) -> Option<Self> {
        let ObjectId::Primitive(id) = hit.object else { return None };
        Some(hit.face.map_or(Self::Patch(id), Self::Face))
    }

    pub fn material(self, document: &Document) -> Option<MaterialName> {
        match self {
            Self::Face(id) => Some(surface(document, id)?.material),
            Self::Patch(id) => Some(document.primitive(id)?.patch()?.material),
        }
    }

    pub fn texture_frame(self, document: &Document, game: &Game) -> Option<TextureFrame> {
        match self {
            Self::Face(id) => uv_frame(document, game, id)?.frame(),
            Self::Patch(id) => {
                let patch = document.primitive(id)?.patch()?;
                patch.texture_frame(texture_size(game, patch.material))
            }
        }
    }
}

pub fn surface(document: &Document, id: FaceId) -> Option<Surface> {
    Some(document.primitive(id.brush)?.brush()?.faces().get(id.face)?.surface)
}

pub fn uv_frame(document: &Document, game: &Game, id: FaceId) -> Option<FaceUvFrame> {
    let size = texture_size(game, surface(document, id)?.material);
    Some(FaceUvFrame::new(document[id.brush].brush()?, id.face, size))
}

/// A face's own flags, or else those that the compiler takes from its texture.
pub fn effective_flags(game: &Game, surface: &Surface) -> FaceFlags {
    surface.flags.unwrap_or_else(|| {
        game.materials.get(&surface.material).wal_header.map_or_else(FaceFlags::default, |wal| {
            FaceFlags { contents: wal.contents, flags: wal.flags, value: wal.value as f32 }
        })
    })
}

pub fn of_primitive(document: &Document, id: PrimitiveId) -> impl Iterator<Item = SurfaceId> {
    let (faces, patch) = match document[id].shape() {
        Shape::Brush(brush) => (brush.faces().len(), None),
        Shape::Patch(_) => (0, Some(SurfaceId::Patch(id))),
        Shape::Broken(_) => (0, None),
    };
    (0..faces).map(move |face| SurfaceId::Face(FaceId { brush: id, face })).chain(patch)
}

/// A selected brush counts as all its faces, but the hinge of a whole door is left out.
pub fn selected(document: &Document, game: &Game, selection: &Selection) -> Vec<SurfaceId> {
    let whole_entities = Extent::of(document, game, selection).entities;
    let hinges: BTreeSet<_> =
        whole_entities.iter().flat_map(|&id| origin_brushes(document, game, id)).collect();
    let primitives = selection.primitives().filter(|id| !hinges.contains(id));
    let faces = selection.faces().iter().copied().map(SurfaceId::Face);
    primitives.flat_map(|id| of_primitive(document, id)).chain(faces).collect()
}

/// How many surfaces have each material. It follows edits at the cost of what they touched.
#[derive(Debug, Default)]
pub struct MaterialUse {
    document: Option<Document>,
    counts: HashMap<MaterialName, usize>,
}

impl MaterialUse {
    /// Returns whether the map had changed.
    pub fn follow(&mut self, document: &Document) -> bool {
        let materials = |document: &Document, id| {
            Vec::from_iter(document.primitive(id).into_iter().flat_map(|it| it.shape().materials()))
        };
        let changed = match &self.document {
            Some(old) if old.is_same_revision(document) => return false,
            Some(old) => document.changes_since(old).primitives,
            None => document.primitives().map(|(id, _)| id).collect(),
        };
        for id in changed {
            let (before, after) =
                (self.document.as_ref().map(|old| materials(old, id)), materials(document, id));
            if before.as_ref() == Some(&after) {
                continue;
            }
            for name in before.into_iter().flatten() {
                self.counts.entry(name).and_modify(|count| *count -= 1);
            }
            for name in after {
                *self.counts.entry(name).or_default() += 1;
            }
        }
        self.counts.retain(|_, count| *count > 0);
        self.document = Some(document.clone());
        true
    }

    /// In no order, and once for each spelling.
    pub fn counts(&self) -> impl Iterator<Item = (MaterialName, usize)> {
        self.counts.iter().map(|(&name, &count)| (name, count))
    }
}
