//! Square blocks of a lightmap's samples, between which light bounces.

use glam::{DVec2, Vec2, Vec3};

use crate::lightmaps::Lightmap;
use crate::lights::Sample;
use crate::rays::{Ray, Tracer};

#[derive(Clone, Copy)]
pub(super) struct Patch {
    /// The one nearest to its middle.
    pub sample: Sample,
    /// That sample's place in the lightmap's cells.
    cell: Vec2,
    /// The mean over its samples.
    pub direct: Vec3,
    pub area: f32,
}

/// The patches of one lightmap.
pub(super) struct Patches {
    pub all: Vec<Patch>,
    /// For each block, row by row, its place in `all`. A buried block has none.
    places: Vec<Option<u32>>,
    /// In blocks.
    size: [usize; 2],
    /// Of a block, in cells.
    side: usize,
}

impl Patches {
    /// `side` is in luxels, and `area` is the whole face's.
    pub fn new(lightmap: &Lightmap, side: usize, area: f32) -> Self {
        let cells = lightmap.size_in_cells();
        let side = side * lightmap.fineness;
        let size = cells.map(|count| count.div_ceil(side));
        let mut blocks = vec![Vec::new(); size[0] * size[1]];
        let mut count = 0;
        for tile in &lightmap.tiles {
            for (index, (&cell, &sample)) in tile.cells.iter().zip(&tile.samples).enumerate() {
                if sample.normal != Vec3::ZERO {
                    let [column, row] = [cell as usize % cells[0], cell as usize / cells[0]];
                    let cell = Vec2::new(column as f32, row as f32);
                    let patch = Patch { sample, cell, direct: tile.direct(index), area: 0.0 };
                    blocks[row / side * size[0] + column / side].push(patch);
                    count += 1;
                }
            }
        }
        let mut all = Vec::new();
        let mut join = |members: Vec<Patch>| {
            let number = members.len() as f32;
            let middle = members.iter().map(|it| it.sample.position).sum::<Vec3>() / number;
            let distance = |it: &Patch| it.sample.position.distance_squared(middle);
            let nearest = members.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            let direct = members.iter().map(|it| it.direct).sum::<Vec3>() / number;
            let area = area * number / count as f32;
            all.push(Patch { direct: direct.max(Vec3::ZERO), area, ..*nearest });
            Some(all.len() as u32 - 1)
        };
        let places = blocks.into_iter().map(&mut join).collect();
        Self { all, places, size, side }
    }

    /// The place of the patch at these coordinates, in cells.
    pub fn at(&self, cell: DVec2) -> Option<usize> {
        let block = |side: usize| (cell[side] as usize / self.side).min(self.size[side] - 1);
        self.places[block(1) * self.size[0] + block(0)].map(|place| place as usize)
    }

    /// Interpolates `values`, one for each patch, at a sample. A patch beyond a wall has no say.
    pub fn spread(
        &self,
        values: &[Vec3],
        cell: [usize; 2],
        sample: Sample,
        tracer: &mut Tracer,
    ) -> Vec3 {
        let at = Vec2::from(cell.map(|it| it as f32));
        let own = self.at(at.as_dvec2()).map_or(Vec3::ZERO, |place| values[place]);
        if self.all.len() == 1 {
            return own;
        }
        let around = |side: usize| {
            let block = cell[side] / self.side;
            block.saturating_sub(1)..(block + 2).min(self.size[side])
        };
        let blocks = around(1).flat_map(|row| around(0).map(move |it| row * self.size[0] + it));
        let mut sum = own.extend(1.0) * 1e-6;
        for place in blocks.filter_map(|block| self.places[block]) {
            let patch = &self.all[place as usize];
            let nearness = 1.0 - (patch.cell - at).abs() / self.side as f32;
            let weight = nearness.max(Vec2::ZERO).element_product();
            let offset = patch.sample.position - sample.position;
            let (direction, length) = offset.normalize_and_length();
            let ray = Ray { origin: sample.position, direction, length };
            if weight > 0.0 && (length == 0.0 || tracer.transmission(ray) != Vec3::ZERO) {
                sum += values[place as usize].extend(1.0) * weight;
            }
        }
        sum.truncate() / sum.w
    }
}
