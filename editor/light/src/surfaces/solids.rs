//! Tells whether a point is buried: in the hull, in the void, or in an opaque detail brush.

use glam::DVec3;
use jamb_checks::Interior;
use jamb_geometry::{Aabb, Plane, SpatialIndex};

/// A point may be this deep in the hull and still be free.
const HULL_SKIN: f64 = 0.1;
/// A point this near to a detail brush is buried.
const DETAIL_SKIN: f64 = 0.125;

pub(crate) struct Solids {
    pub interior: Interior,
    details: Vec<Detail>,
    index: SpatialIndex<usize>,
}

struct Detail {
    bounds: Aabb,
    planes: Vec<Plane>,
}

/// The solids of one region, for asking about many points in it.
pub(crate) struct LocalSolids<'a> {
    interior: &'a Interior,
    details: Vec<&'a Detail>,
}

impl Solids {
    pub fn new(interior: Interior, details: impl Iterator<Item = (Aabb, Vec<Plane>)>) -> Self {
        let details = Vec::from_iter(
            details.map(|(bounds, planes)| Detail { bounds: bounds.grown(DETAIL_SKIN), planes }),
        );
        let mut index = SpatialIndex::default();
        for (place, detail) in details.iter().enumerate() {
            index.insert(place, detail.bounds);
        }
        Self { interior, details, index }
    }

    pub fn within(&self, region: Aabb) -> LocalSolids<'_> {
        let details = self.index.touching(region).into_iter().map(|place| &self.details[place]);
        LocalSolids { interior: &self.interior, details: details.collect() }
    }
}

impl LocalSolids<'_> {
    pub fn is_free(&self, point: DVec3) -> bool {
        let buries = |detail: &&Detail| {
            detail.bounds.contains_point(point)
                && detail.planes.iter().all(|plane| plane.distance_to(point) <= DETAIL_SKIN)
        };
        self.interior.contains(point, HULL_SKIN) && !self.details.iter().any(buries)
    }
}
