//! A small block of a lightmap's samples: the unit of work, and of what an edit outdates.
//!
//! A tile's direct light is a sum of whole numbers, and it remembers which lights made it. So a
//! light that has changed is taken out again exactly, and the others need no new rays.

use std::sync::Arc;

use glam::{IVec3, Vec3};
use jamb_geometry::{Aabb, Ray};

use crate::lights::{Light, LightSet, Receiver, Sample};
use crate::rays::Shadows;
use crate::tone::{Gathered, Layer};

/// Sums count in this share of a lightmap byte.
const UNITS_PER_BYTE: f32 = 256.0;
/// No one light adds more than this, far past full brightness, so that sums do not overflow.
const BRIGHTEST: f32 = 32_768.0;
/// A coarse pass lights one sample for this many luxels.
const COARSE_LUXELS: usize = 16;

pub(crate) struct Tile {
    /// Each sample's place in its lightmap's grid. Neighbours in this list are near each other.
    pub cells: Vec<u32>,
    pub samples: Vec<Sample>,
    pub bounds: Aabb,
    /// Empty until it is first lit.
    direct: Vec<IVec3>,
    /// Of the lights in other layers than the main one. Empty where none has reached.
    layers: Vec<Gathered>,
    /// The lights of which `direct` is the exact sum. `None` while it is coarse or outdated.
    pub lit_by: Option<Arc<LightSet>>,
    /// The light of all bounces so far, and of the last. They stay on show after an edit.
    bounced: Vec<[Vec3; 2]>,
    /// How many of those are up to date.
    pub bounces: u32,
}

impl Tile {
    pub fn new(cells: Vec<u32>, samples: Vec<Sample>) -> Self {
        let bounds = Aabb::from_points(samples.iter().map(|sample| sample.position.as_dvec3()));
        Self {
            cells,
            samples,
            bounds,
            direct: Vec::new(),
            layers: Vec::new(),
            lit_by: None,
            bounced: Vec::new(),
            bounces: 0,
        }
    }

    /// Takes the light of the tile that had the same cells before an edit of the geometry.
    pub fn inherit(&mut self, earlier: Self, is_same_receiver: bool) {
        if self.cells != earlier.cells {
            return;
        }
        self.direct = earlier.direct;
        self.layers = earlier.layers;
        self.bounced = earlier.bounced;
        if is_same_receiver && self.samples == earlier.samples {
            self.lit_by = earlier.lit_by;
        }
    }

    /// Outdates the tile if one of its shadow rays may pass through one of the boxes.
    pub fn outdate_behind(&mut self, boxes: &[Aabb], receiver: &Receiver) {
        let Some(lights) = &self.lit_by else { return };
        let origin = self.bounds.center();
        // A two-sided piece's rays end up to 2 units from its origin.
        let margin = self.bounds.size() / 2.0 + 2.5;
        let is_crossed = lights.reaching(self.bounds, receiver).into_iter().any(|light| {
            let (direction, length) = (light.ray_end(origin) - origin).normalize_and_length();
            boxes.iter().any(|bounds| {
                let swept = Aabb { min: bounds.min - margin, max: bounds.max + margin };
                swept.contains_point(origin)
                    || Ray { origin, direction }.hit_box(swept).is_some_and(|at| at <= length)
            })
        });
        if is_crossed {
            self.lit_by = None;
        }
    }

    pub fn has_light(&self) -> bool {
        !self.direct.is_empty()
    }

    /// `fineness` is the samples along each side of a luxel.
    pub fn light_coarsely(
        &mut self,
        fineness: usize,
        lights: &[&Light],
        receiver: &Receiver,
        shadows: &Shadows,
    ) {
        let run_length = COARSE_LUXELS * fineness * fineness;
        let runs = self.samples.chunks(run_length);
        let few = Vec::from_iter(runs.map(|run| run[run.len() * 3 / 8]));
        let mut sums = vec![IVec3::ZERO; few.len()];
        self.shine(&few, lights, receiver, shadows, |index, layer, light| {
            if layer != Layer::Floor {
                add(&mut sums[index], light, 1);
            }
        });
        self.direct = (0..self.samples.len()).map(|index| sums[index / run_length]).collect();
    }

    /// Starts the direct light again from black.
    pub fn clear(&mut self) {
        self.direct = vec![IVec3::ZERO; self.samples.len()];
        self.layers = Vec::new();
    }

    /// Adds lights, or with a `sign` of -1 takes out lights of the main layer.
    pub fn add(&mut self, lights: &[&Light], sign: i32, receiver: &Receiver, shadows: &Shadows) {
        let mut direct = std::mem::take(&mut self.direct);
        let mut layers = std::mem::take(&mut self.layers);
        self.shine(&self.samples, lights, receiver, shadows, |index, layer, light| {
            if layer == Layer::Main {
                add(&mut direct[index], light, sign);
            } else {
                layers.resize(direct.len(), Gathered::default());
                layers[index].add(layer, light);
            }
        });
        self.direct = direct;
        self.layers = layers;
    }

    pub fn add_bounce(&mut self, lights: &[&Light], receiver: &Receiver, shadows: &Shadows) {
        let mut pass = vec![Vec3::ZERO; self.samples.len()];
        self.shine(&self.samples, lights, receiver, shadows, |index, _, light| {
            pass[index] += light
        });
        if self.bounces == 0 {
            self.bounced = vec![[Vec3::ZERO; 2]; pass.len()];
        }
        for (bounced, light) in self.bounced.iter_mut().zip(pass) {
            *bounced = [bounced[0] + light, light];
        }
        self.bounces += 1;
    }

    /// Replaces all bounces. Returns whether it had or has any.
    pub fn set_bounced(&mut self, light: impl IntoIterator<Item = Vec3>) -> bool {
        let had_any = !self.bounced.is_empty();
        self.bounced = light.into_iter().map(|light| [light; 2]).collect();
        had_any || !self.bounced.is_empty()
    }

    /// Light by light, so that each shadow ray is much like the last.
    fn shine(
        &self,
        samples: &[Sample],
        lights: &[&Light],
        receiver: &Receiver,
        shadows: &Shadows,
        mut receive: impl FnMut(usize, Layer, Vec3),
    ) {
        let mut tracer = shadows.tracer(receiver.group);
        for light in lights.iter().filter(|light| light.may_reach(self.bounds, receiver)) {
            for (index, &sample) in samples.iter().enumerate() {
                let arriving = light.shine_on(sample, receiver, &mut tracer);
                if arriving != Vec3::ZERO {
                    receive(index, light.layer, arriving);
                }
            }
        }
    }

    #[inline]
    pub fn gathered(&self, index: usize) -> Gathered {
        let main = self.direct(index) + self.bounced(index);
        Gathered { main, ..self.layers.get(index).copied().unwrap_or_default() }
    }

    pub fn direct(&self, index: usize) -> Vec3 {
        self.direct.get(index).map_or(Vec3::ZERO, |sum| sum.as_vec3() / UNITS_PER_BYTE)
    }

    pub fn bounced(&self, index: usize) -> Vec3 {
        self.bounced.get(index).map_or(Vec3::ZERO, |[all, _]| *all)
    }

    pub fn last_bounce(&self, index: usize) -> Vec3 {
        self.bounced.get(index).map_or(Vec3::ZERO, |[_, last]| *last)
    }
}

fn add(sum: &mut IVec3, light: Vec3, sign: i32) {
    let scale = UNITS_PER_BYTE * (BRIGHTEST / light.abs().max_element()).min(1.0);
    let units = (light * scale + Vec3::splat(0.5).copysign(light)).as_ivec3();
    *sum = sum.wrapping_add(units * sign);
}
