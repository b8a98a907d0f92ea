//! All the lights of one revision of a map.

use std::sync::Arc;

use glam::Vec3;
use jamb_geometry::{Aabb, SpatialIndex};

use super::light::{Kind, Light};
use super::sample::Receiver;
use crate::math::difference;

#[derive(Default)]
pub(crate) struct LightSet {
    /// In the order of `fingerprints`, which are sorted.
    lights: Vec<Arc<Light>>,
    fingerprints: Vec<u64>,
    index: SpatialIndex<usize>,
}

impl LightSet {
    pub fn new(lights: impl IntoIterator<Item = Arc<Light>>) -> Self {
        let mut marked = Vec::from_iter(lights.into_iter().map(|it| (it.fingerprint(), it)));
        marked.sort_unstable_by_key(|&(fingerprint, _)| fingerprint);
        let (fingerprints, lights): (_, Vec<_>) = marked.into_iter().unzip();
        let mut index = SpatialIndex::default();
        for (place, light) in lights.iter().enumerate() {
            index.insert(place, light.bounds());
        }
        Self { lights, fingerprints, index }
    }

    pub fn len(&self) -> usize {
        self.lights.len()
    }

    /// What a sample gets that sees nothing but the sky, from sdHLRAD's diffuse light.
    pub fn dome(&self) -> Vec3 {
        self.lights.iter().filter(|it| matches!(it.kind, Kind::Dome)).map(|it| it.colour).sum()
    }

    pub fn reaching(&self, region: Aabb, receiver: &Receiver) -> Vec<&Light> {
        let near = self.index.touching(region).into_iter().map(|place| &*self.lights[place]);
        near.filter(|light| light.may_reach(region, receiver)).collect()
    }

    /// The lights that only `earlier` has, and those that only this has.
    pub fn changes_since(&self, earlier: &Self) -> [Self; 2] {
        let [removed, added] = difference(&earlier.fingerprints, &self.fingerprints);
        [(earlier, removed), (self, added)].map(|(set, places)| {
            Self::new(places.into_iter().map(|place| set.lights[place].clone()))
        })
    }
}
