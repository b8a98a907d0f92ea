//! The map's fog brushes, as the compiler hands them to the game.

use std::collections::BTreeSet;

use glam::DVec3;
use jamb_document::{Document, FaceId, PrimitiveId};
use jamb_geometry::{Brush, Face};
use jamb_light::SurfaceKey;
use jamb_render::FogVolume;

use crate::baked_light::BakedLight;
use crate::chunks::Chunks;
use crate::materials::MaterialCache;

/// The order in which q3map2 tries a brush's sides for the one that the fog is seen through.
const SIDES: [DVec3; 6] = [DVec3::Z, DVec3::NEG_Z, DVec3::Y, DVec3::NEG_Y, DVec3::X, DVec3::NEG_X];

pub(crate) struct Fogs {
    document: Document,
    brushes: BTreeSet<PrimitiveId>,
}

impl Fogs {
    pub fn new(document: &Document, materials: &MaterialCache) -> Self {
        let mut fogs = Self { document: document.clone(), brushes: BTreeSet::new() };
        fogs.reconsider(document.primitives().map(|(id, _)| id), materials);
        fogs
    }

    pub fn follow(&mut self, document: &Document, materials: &MaterialCache) {
        if !document.is_same_revision(&self.document) {
            let changed = document.changes_since(&self.document).primitives;
            self.document = document.clone();
            self.reconsider(changed, materials);
        }
    }

    fn reconsider(
        &mut self,
        ids: impl IntoIterator<Item = PrimitiveId>,
        materials: &MaterialCache,
    ) {
        let is_fog = |face: &Face| materials.fog(face.surface.material).is_some();
        for id in ids {
            if self.brush(id).is_some_and(|brush| brush.faces().iter().any(is_fog)) {
                self.brushes.insert(id);
            } else {
                self.brushes.remove(&id);
            }
        }
    }

    fn brush(&self, id: PrimitiveId) -> Option<&Brush> {
        self.document.primitive(id)?.brush()
    }

    /// A hidden brush gives none. Without a bake, no side is known to lie against a wall.
    pub fn volumes(
        &self,
        materials: &MaterialCache,
        chunks: &Chunks,
        light: Option<&BakedLight>,
    ) -> Vec<FogVolume> {
        let volume = |&id: &PrimitiveId| {
            let brush = self.brush(id)?;
            let fog = brush.faces().iter().find_map(|face| materials.fog(face.surface.material))?;
            let is_drawn = |&(index, face): &(usize, &Face)| {
                let key = SurfaceKey::Face(FaceId { brush: id, face: index });
                !materials.get(face.surface.material).paint.is_aid
                    && light.is_none_or(|light| light.has(key))
            };
            let planes = brush.visible_faces().filter(is_drawn).map(|(_, face)| face.plane());
            let side = planes.min_by_key(|plane| {
                SIDES.iter().position(|&side| side == plane.normal).unwrap_or(SIDES.len())
            });
            let surface = side.map(|plane| (-plane.normal).extend(plane.distance));
            Some(FogVolume { fog, min: brush.bounds().min, max: brush.bounds().max, surface })
        };
        self.brushes.iter().filter(|&&id| chunks.is_shown(id.into())).filter_map(volume).collect()
    }
}
