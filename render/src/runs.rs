//! A mesh's indices in runs of close neighbours, so that a frame can leave out those that walls hide.

use std::ops::Range;

use glam::{DVec3, Vec3};

use crate::TextureSlot;

/// In units. A run grows past this only by what it starts with.
const LONGEST_SIDE: f32 = 192.0;

#[derive(Clone)]
pub(crate) struct Run {
    pub indices: Range<u32>,
    pub texture: TextureSlot,
    pub min: Vec3,
    pub max: Vec3,
}

/// Together they cover every index, in order.
#[derive(Default)]
pub(crate) struct Runs(Vec<Run>);

impl Runs {
    /// Takes in the indices up to `end`, which point to these positions.
    pub fn extend_to(
        &mut self,
        end: usize,
        texture: TextureSlot,
        positions: impl Iterator<Item = [f32; 3]>,
    ) {
        let indices = self.0.last().map_or(0, |last| last.indices.end)..end as u32;
        if indices.is_empty() {
            return;
        }
        let (min, max) = bounds(positions);
        if let Some(last) = self.0.last_mut().filter(|last| last.texture == texture) {
            let (min, max) = (min.min(last.min), max.max(last.max));
            if (max - min).cmple((last.max - last.min).max(Vec3::splat(LONGEST_SIDE))).all() {
                *last = Run { indices: last.indices.start..indices.end, texture, min, max };
                return;
            }
        }
        self.0.push(Run { indices, texture, min, max });
    }

    /// For indices that are put after `start` others.
    pub fn shifted(mut self, start: u32) -> Self {
        for Run { indices, .. } in &mut self.0 {
            *indices = indices.start + start..indices.end + start;
        }
        self.0.shrink_to_fit();
        self
    }

    pub fn bounds(&self) -> (DVec3, DVec3) {
        let (min, max) = bounds(self.0.iter().flat_map(|run| [run.min.into(), run.max.into()]));
        (min.as_dvec3(), max.as_dvec3())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Run> {
        self.0.iter()
    }
}

fn bounds(positions: impl Iterator<Item = [f32; 3]>) -> (Vec3, Vec3) {
    positions.map(Vec3::from).fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(min, max), position| {
        (min.min(position), max.max(position))
    })
}
