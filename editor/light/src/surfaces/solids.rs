//! Tells whether a point is buried: in the hull, in the void, or in an opaque detail brush.

use std::cell::Cell;

use glam::DVec3;
use jamb_checks::Interior;
use jamb_geometry::{Aabb, Plane, SpatialIndex};

use crate::Compiler;

/// For q3map2, a point may be this deep in the hull and still be free. For the classic compilers
/// it must be this far outside.
const HULL_SKIN: f64 = 0.1;
/// A point this near to a detail brush is buried.
const DETAIL_SKIN: f64 = 0.125;

pub(crate) struct Solids {
    pub interior: Interior,
    is_classic: bool,
    details: Vec<Detail>,
    index: SpatialIndex<usize>,
}

struct Detail {
    bounds: Aabb,
    planes: Vec<Plane>,
}

/// The solids of one region, for asking about many points in it.
pub(crate) struct LocalSolids<'a> {
    solids: &'a Solids,
    details: Vec<&'a Detail>,
    /// Whether the last point was inside the hull, and a box where the same holds.
    known: Cell<(bool, Aabb)>,
}

impl Solids {
    pub fn new(
        interior: Interior,
        compiler: Compiler,
        details: impl Iterator<Item = (Aabb, Vec<Plane>)>,
    ) -> Self {
        let details = Vec::from_iter(
            details.map(|(bounds, planes)| Detail { bounds: bounds.grown(DETAIL_SKIN), planes }),
        );
        let mut index = SpatialIndex::default();
        for (place, detail) in details.iter().enumerate() {
            index.insert(place, detail.bounds);
        }
        Self { interior, is_classic: compiler.is_classic(), details, index }
    }

    pub fn within(&self, region: Aabb) -> LocalSolids<'_> {
        let details = self.index.touching(region).into_iter().map(|place| &self.details[place]);
        LocalSolids {
            solids: self,
            details: details.collect(),
            known: Cell::new((false, Aabb::EMPTY)),
        }
    }
}

impl LocalSolids<'_> {
    pub fn is_free(&self, point: DVec3) -> bool {
        let buries = |detail: &&Detail| {
            detail.bounds.contains_point(point)
                && detail.planes.iter().all(|plane| plane.distance_to(point) <= DETAIL_SKIN)
        };
        self.is_inside(point) && !self.details.iter().any(buries)
    }

    fn is_inside(&self, point: DVec3) -> bool {
        let Solids { interior, is_classic, .. } = self.solids;
        let (is_inside, bounds) = self.known.get();
        if bounds.contains_point(point) {
            is_inside
        } else if let Some(known) = interior.box_around(point, HULL_SKIN) {
            self.known.set(known);
            known.0
        } else if *is_classic {
            interior.surrounds(point, HULL_SKIN)
        } else {
            interior.contains(point, HULL_SKIN)
        }
    }
}
