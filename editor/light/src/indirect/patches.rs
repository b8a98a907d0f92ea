//! Square blocks of a lightmap's samples, between which light bounces.

use glam::{IVec2, Vec2, Vec3};

use crate::lightmaps::Lightmap;
use crate::lights::Sample;
use crate::rays::{Ray, Tracer};

/// A face of this many luxels or fewer has one patch across.
const NARROW: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Patch {
    /// Where it takes light: the sample nearest to its block's node.
    pub sample: Sample,
    /// That sample's place in the lightmap's cells.
    cell: Vec2,
    /// Where it gives light from: the sample nearest to its middle.
    pub center: Vec3,
    /// The mean over its samples.
    pub direct: Vec3,
    pub area: f32,
}

/// How a lightmap is divided.
#[derive(Clone, Copy)]
pub(super) enum Division {
    /// Into equal blocks of at most this many luxels.
    Equal(usize),
    /// Around nodes at most this many luxels apart. The outer ones lie on the lightmap's rim, so
    /// that the next face has the same light there.
    Nodes(usize),
}

/// The patches of one lightmap.
pub(super) struct Patches {
    pub all: Vec<Patch>,
    /// For each block, row by row, its place in `all`. A buried block has none.
    places: Vec<Option<u32>>,
    /// In blocks.
    size: IVec2,
    /// The first block's node, and the distance between nodes, in cells.
    first: Vec2,
    spacing: Vec2,
}

impl Patches {
    /// `area` is the whole face's.
    pub fn new(lightmap: &Lightmap, division: Division, area: f32) -> Self {
        let fineness = lightmap.fineness as f32;
        let [across, along] = lightmap.chart.size.map(|luxels| {
            let luxels = luxels as usize;
            let count = match division {
                Division::Equal(side) => luxels.div_ceil(side),
                Division::Nodes(_) if luxels <= NARROW => 1,
                Division::Nodes(side) => {
                    let gaps = (luxels - 1).div_ceil(side);
                    let spacing = (luxels - 1) as f32 * fineness / gaps as f32;
                    return (gaps as i32 + 1, (fineness - 1.0) / 2.0, spacing);
                }
            };
            let spacing = luxels as f32 * fineness / count as f32;
            (count as i32, (spacing - 1.0) / 2.0, spacing)
        });
        let mut patches = Self {
            all: Vec::new(),
            places: Vec::new(),
            size: IVec2::new(across.0, along.0),
            first: Vec2::new(across.1, along.1),
            spacing: Vec2::new(across.2, along.2),
        };

        let width = lightmap.size_in_cells()[0] as i32;
        let mut blocks = vec![Vec::new(); patches.size.element_product() as usize];
        for tile in &lightmap.tiles {
            for (index, (&cell, &sample)) in tile.cells.iter().zip(&tile.samples).enumerate() {
                if sample.normal != Vec3::ZERO {
                    let cell = IVec2::new(cell as i32 % width, cell as i32 / width).as_vec2();
                    let direct = tile.direct(index);
                    let patch = Patch { sample, cell, center: sample.position, direct, area: 0.0 };
                    blocks[patches.index(patches.block(cell))].push(patch);
                }
            }
        }
        let area_of_sample = area / blocks.iter().map(Vec::len).sum::<usize>() as f32;
        for members in blocks {
            let patch = patches.joined(&members, area_of_sample);
            patches.places.push(patch.map(|_| patches.all.len() as u32));
            patches.all.extend(patch);
        }
        patches
    }

    /// One patch for those of a block's samples.
    fn joined(&self, members: &[Patch], area_of_sample: f32) -> Option<Patch> {
        let nearest = |to: Vec2| {
            let distance = |it: &Patch| it.cell.distance_squared(to);
            members.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        let node = self.first + self.block(members.first()?.cell).as_vec2() * self.spacing;
        let count = members.len() as f32;
        Some(Patch {
            center: nearest(members.iter().map(|it| it.cell).sum::<Vec2>() / count)?.center,
            direct: (members.iter().map(|it| it.direct).sum::<Vec3>() / count).max(Vec3::ZERO),
            area: area_of_sample * count,
            ..*nearest(node)?
        })
    }

    fn block(&self, cell: Vec2) -> IVec2 {
        ((cell - self.first) / self.spacing + 0.5).as_ivec2().clamp(IVec2::ZERO, self.size - 1)
    }

    fn index(&self, block: IVec2) -> usize {
        (block.y * self.size.x + block.x) as usize
    }

    /// The place of the patch at these coordinates, in which the first cell's centre is at 0, 0.
    pub fn at(&self, cell: Vec2) -> Option<usize> {
        self.places[self.index(self.block(cell))].map(|place| place as usize)
    }

    /// Interpolates `values`, one for each patch, at a sample. A patch beyond a wall has no say.
    pub fn spread(&self, values: &[Vec3], cell: Vec2, sample: Sample, tracer: &mut Tracer) -> Vec3 {
        let own = self.at(cell).map_or(Vec3::ZERO, |place| values[place]);
        if self.all.len() == 1 {
            return own;
        }
        let block = self.block(cell);
        let [low, high] = [(block - 1).max(IVec2::ZERO), (block + 1).min(self.size - 1)];
        let blocks = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y)));
        let mut sum = own.extend(1.0) * 1e-6;
        for place in blocks.filter_map(|block| self.places[self.index(block)]) {
            let patch = &self.all[place as usize];
            let nearness = 1.0 - (patch.cell - cell).abs() / self.spacing;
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
