//! What is known about all the brushes together, kept up to date one brush at a time.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use glam::DVec3;
use jamb_assets::Game;
use jamb_assets::materials::SurfaceFlags;
use jamb_document::{Document, PrimitiveId, Shape};
use jamb_geometry::MaterialName;

use crate::seal::{BspTree, Wall, assumed_materials, brush_flags};

/// Corners that round to the same multiple of this are in the same place.
const SAME_PLACE: f64 = 1.0 / 64.0;

#[derive(Default)]
pub(crate) struct BrushIndex {
    pub users_of_material: BTreeMap<MaterialName, BTreeSet<PrimitiveId>>,
    pub brushes: BTreeSet<PrimitiveId>,
    pub fog_brushes: BTreeSet<PrimitiveId>,
    by_form: HashMap<u64, BTreeSet<PrimitiveId>>,
    shared_forms: BTreeSet<u64>,
    walls: BTreeMap<PrimitiveId, Wall>,
    /// The walls that seal only if these materials, which are missing, are solid.
    assumed: BTreeMap<MaterialName, BTreeSet<PrimitiveId>>,
    /// `None` when a wall has changed since it was made.
    bsp: Option<Arc<BspTree>>,
}

impl BrushIndex {
    /// Notes what has become of one primitive since the revision `before`.
    pub fn update(
        &mut self,
        game: &Game,
        before: Option<&Document>,
        document: &Document,
        id: PrimitiveId,
    ) {
        if let Some(old) = before.and_then(|before| before.primitive(id)) {
            self.forget(id, old.shape());
        }
        if let Some(new) = document.primitive(id) {
            self.learn(game, id, new.shape());
        }
        let wall = if game.profile.has_compiler { Wall::of(document, game, id) } else { None };
        if wall.as_ref().is_some_and(|wall| wall.portal.is_none())
            && let Some(brush) = document[id].brush()
        {
            for material in assumed_materials(game, brush) {
                self.assumed.entry(material).or_default().insert(id);
            }
        }
        if wall.as_ref() != self.walls.get(&id) {
            self.bsp = None;
            match wall {
                Some(wall) => self.walls.insert(id, wall),
                None => self.walls.remove(&id),
            };
        }
    }

    fn learn(&mut self, game: &Game, id: PrimitiveId, shape: &Shape) {
        for material in shape.materials() {
            self.users_of_material.entry(material).or_default().insert(id);
        }
        if let Shape::Brush(brush) = shape {
            self.brushes.insert(id);
            self.fog_brushes
                .extend(brush_flags(game, brush).contains(SurfaceFlags::FOG).then_some(id));
        }
        if let Some(form) = form(shape) {
            let alike = self.by_form.entry(form).or_default();
            alike.insert(id);
            self.shared_forms.extend((alike.len() > 1).then_some(form));
        }
    }

    fn forget(&mut self, id: PrimitiveId, shape: &Shape) {
        for material in shape.materials() {
            for table in [&mut self.users_of_material, &mut self.assumed] {
                let users = table.get_mut(&material);
                if users.is_some_and(|users| users.remove(&id) && users.is_empty()) {
                    table.remove(&material);
                }
            }
        }
        self.brushes.remove(&id);
        self.fog_brushes.remove(&id);
        let Some(form) = form(shape) else { return };
        let Some(alike) = self.by_form.get_mut(&form) else { return };
        alike.remove(&id);
        match alike.len() {
            0 => drop(self.by_form.remove(&form)),
            1 => drop(self.shared_forms.remove(&form)),
            _ => {}
        }
    }

    /// The sets of primitives that have the same shape in the same place.
    pub fn coinciding(&self) -> impl Iterator<Item = &BTreeSet<PrimitiveId>> {
        self.shared_forms.iter().map(|form| &self.by_form[form])
    }

    pub fn assumed_materials(&self) -> Vec<MaterialName> {
        self.assumed.keys().copied().collect()
    }

    pub fn area_portals(&self) -> impl Iterator<Item = PrimitiveId> {
        self.walls.values().filter_map(|wall| wall.portal)
    }

    /// Made again only after a structural edit. `None` when that was cancelled.
    pub fn bsp(&mut self, cancel: &AtomicBool) -> Option<Arc<BspTree>> {
        if self.bsp.is_none() {
            self.bsp = BspTree::new(self.walls.values().collect(), cancel).map(Arc::new);
        }
        self.bsp.clone()
    }
}

/// A hash of where a shape is. The order of a brush's corners is no part of it; that of a patch's
/// is, since it decides which side shows.
fn form(shape: &Shape) -> Option<u64> {
    let hash = |order: usize, point: DVec3| {
        let mut hasher = DefaultHasher::new();
        (order, (point / SAME_PLACE).round().to_array().map(|it| it as i64)).hash(&mut hasher);
        hasher.finish()
    };
    match shape {
        Shape::Brush(brush) => {
            Some(brush.vertices().iter().map(|&it| hash(0, it)).fold(0, u64::wrapping_add))
        }
        Shape::Patch(patch) => {
            let points = patch.points().iter().zip(1..);
            Some(points.map(|(it, order)| hash(order, it.position)).fold(0, u64::wrapping_add))
        }
        Shape::Broken(_) => None,
    }
}
