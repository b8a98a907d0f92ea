//! One lightmap: its samples, and how they become luxels.

use std::collections::{BTreeSet, HashMap};

use glam::{DVec2, Vec3, Vec4};
use jamb_geometry::Aabb;

use super::layout::{Chart, LightmapImage, Mapping};
use super::placing::{neighbours, place};
use super::plan::Plan;
use super::tile::Tile;
use crate::lights::{Receiver, Sample};
use crate::surfaces::{Form, Solids, Surface};
use crate::tone::{Gathered, Tone};
use crate::{Compiler, Options};

/// In samples.
const TILE_SIDE: usize = 16;

pub(crate) struct Lightmap {
    pub chart: Chart,
    /// Places among the map's surfaces.
    pub surfaces: Vec<usize>,
    pub receiver: Receiver,
    pub tone: Tone,
    pub tiles: Vec<Tile>,
    /// Around the samples.
    pub bounds: Aabb,
    /// Whether its luxels may differ from those that were last published.
    pub is_changed: bool,
    /// Samples along each side of a luxel.
    pub fineness: usize,
    /// For sdHLRAD, whether each luxel reaches into its neighbours along each side.
    blurs: Vec<[bool; 2]>,
    published: Vec<[u8; 3]>,
}

impl Lightmap {
    pub fn new(plan: Plan, options: &Options, surfaces: &[Surface], solids: &Solids) -> Self {
        let placed = place(&plan, plan.chart.fineness(options.supersampling), surfaces, solids);
        Self::with_samples(plan, options, surfaces, &placed)
    }

    /// `placed` has a sample or none for each cell, row by row.
    pub fn with_samples(
        plan: Plan,
        options: &Options,
        surfaces: &[Surface],
        placed: &[Option<Sample>],
    ) -> Self {
        let fineness = plan.chart.fineness(options.supersampling);
        let [width, height] = plan.chart.size.map(|side| side as usize * fineness);
        let mut tiles = Vec::new();
        for corner in squares([0, 0], [width, height], TILE_SIDE) {
            let cells = (0..TILE_SIDE * TILE_SIDE).filter_map(|index| {
                let [column, row] = [0, 1].map(|side| corner[side] + even_bits(index >> side));
                (column < width && row < height).then_some(row * width + column)
            });
            let (cells, samples): (Vec<_>, _) =
                cells.filter_map(|cell| Some((cell as u32, placed[cell]?))).unzip();
            if !cells.is_empty() {
                tiles.push(Tile::new(cells, samples));
            }
        }
        let first = &surfaces[plan.surfaces[0]];
        let has_one_normal = placed.iter().flatten().all(|sample| sample.normal != Vec3::ZERO);
        let is_blurred = options.compiler == Compiler::Hlrad;
        Self {
            chart: plan.chart,
            receiver: Receiver {
                group: first.rules.receive_group,
                is_two_sided: plan.surfaces.iter().any(|&it| surfaces[it].shader.is_two_sided),
                normal: match first.form {
                    Form::Flat(plane) if has_one_normal => Some(plane.normal.as_vec3()),
                    _ => None,
                },
            },
            surfaces: plan.surfaces,
            tone: first.tone(options.compiler),
            blurs: if is_blurred { blurs(placed, plan.chart, fineness) } else { Vec::new() },
            bounds: tiles.iter().fold(Aabb::EMPTY, |bounds, tile| bounds.union(tile.bounds)),
            tiles,
            is_changed: true,
            fineness,
            published: Vec::new(),
        }
    }

    /// Takes the light of the lightmap that had the same grid before an edit of the geometry.
    pub fn inherit(&mut self, earlier: Self) {
        let mut tiles: HashMap<u32, Tile> =
            earlier.tiles.into_iter().map(|tile| (tile.cells[0], tile)).collect();
        for tile in &mut self.tiles {
            if let Some(earlier_tile) = tiles.remove(&tile.cells[0]) {
                tile.inherit(earlier_tile, self.receiver == earlier.receiver);
            }
        }
        self.published = earlier.published;
    }

    /// A value for each cell of the grid that has a sample, from its tile and its place there.
    pub fn by_cell<T: Clone>(&self, value: impl Fn(&Tile, usize) -> T) -> Vec<Option<T>> {
        let mut values = vec![None; self.chart.luxel_count() * self.fineness * self.fineness];
        for tile in &self.tiles {
            for (index, &cell) in tile.cells.iter().enumerate() {
                values[cell as usize] = Some(value(tile, index));
            }
        }
        values
    }

    /// The place in its image of the luxel nearest to these luxel coordinates.
    pub fn nearest_luxel(&self, at: DVec2) -> usize {
        let [width, height] = self.chart.size.map(|side| side as usize);
        (at.y.round() as usize).min(height - 1) * width + (at.x.round() as usize).min(width - 1)
    }

    /// The mean of `light` over a luxel's cells. A cell with no sample takes the mean of its
    /// neighbours. `None` when there are none: the luxel is buried.
    #[inline]
    pub fn blend(&self, luxel: usize, light: impl Fn(usize) -> Option<Vec3>) -> Option<Vec3> {
        let size = self.size_in_cells();
        let filled = |cell| light(cell).or_else(|| mean(neighbours(cell, size).filter_map(&light)));
        if self.fineness == 1 && self.blurs.is_empty() {
            return filled(luxel);
        }
        let mut sum = Vec4::ZERO;
        self.visit_cells(luxel, |cell, weight| {
            sum += filled(cell).map_or(Vec4::ZERO, |light| light.extend(1.0) * weight);
        });
        (sum.w > 0.0).then(|| sum.truncate() / sum.w)
    }

    /// A luxel's bytes, given the light in those of its [cells](Self::cells_around) that have a sample.
    pub fn bytes(&self, luxel: usize, light: impl Fn(usize) -> Option<Gathered>) -> [u8; 3] {
        self.tone.to_bytes(self.blend(luxel, |cell| Some(self.tone.of_sample(light(cell)?))))
    }

    /// Every cell that [`Self::blend`] may ask about.
    pub fn cells_around(&self, luxel: usize) -> BTreeSet<usize> {
        let mut cells = BTreeSet::new();
        self.visit_cells(luxel, |cell, _| {
            cells.insert(cell);
            if self.sample_in(cell).is_none() {
                cells.extend(neighbours(cell, self.size_in_cells()));
            }
        });
        cells
    }

    /// The tile that has a sample in this cell, and the sample's place there.
    pub fn sample_in(&self, cell: usize) -> Option<(&Tile, usize)> {
        let width = self.size_in_cells()[0];
        let square = |cell: usize| [cell % width, cell / width].map(|at| at / TILE_SIDE);
        let tile = self.tiles.iter().find(|tile| square(tile.cells[0] as usize) == square(cell))?;
        Some((tile, tile.cells.iter().position(|&it| it as usize == cell)?))
    }

    pub fn size_in_cells(&self) -> [usize; 2] {
        self.chart.size.map(|side| side as usize * self.fineness)
    }

    /// A luxel's cells, with their weights. A blurred luxel is one and a half luxels wide.
    #[inline]
    fn visit_cells(&self, luxel: usize, mut visit: impl FnMut(usize, f32)) {
        let fineness = self.fineness;
        let width = self.chart.size[0] as usize;
        let [across, along] = self.blurs.get(luxel).copied().unwrap_or_default().map(usize::from);
        let left = luxel % width * fineness;
        let top = luxel / width * fineness;
        let weight = |at: usize, first: usize| {
            if (first..first + fineness).contains(&at) { 1.0 } else { fineness as f32 / 4.0 }
        };
        for row in top - along..top + fineness + along {
            for column in left - across..left + fineness + across {
                visit(row * width * fineness + column, weight(row, top) * weight(column, left));
            }
        }
    }

    /// Each luxel's mean of `light`, given each sample's. `None` where it is buried.
    pub fn luxels(&self, light: impl Fn(&Tile, usize) -> Vec3) -> Vec<Option<Vec3>> {
        let cells = self.by_cell(light);
        if self.chart.mapping == Mapping::Vertices {
            let usual = mean(cells.iter().flatten().copied());
            return cells.into_iter().map(|light| light.or(usual)).collect();
        }
        (0..self.chart.luxel_count()).map(|luxel| self.blend(luxel, |cell| cells[cell])).collect()
    }

    /// Its bytes, if they differ from those that this last returned.
    pub fn take_image(&mut self) -> Option<LightmapImage> {
        if !std::mem::take(&mut self.is_changed) {
            return None;
        }
        let light = self.luxels(|tile, index| self.tone.of_sample(tile.gathered(index)));
        let luxels = Vec::from_iter(light.into_iter().map(|mean| self.tone.to_bytes(mean)));
        if luxels == self.published {
            return None;
        }
        self.published.clone_from(&luxels);
        Some(LightmapImage { id: self.chart.lightmap, size: self.chart.size, luxels })
    }
}

/// A luxel is blurred only where its samples and the next on each side are evenly spaced. One that
/// was moved may lie beyond a wall.
fn blurs(placed: &[Option<Sample>], chart: Chart, fineness: usize) -> Vec<[bool; 2]> {
    let size = chart.size.map(|side| side as usize);
    let strides = [1, size[0] * fineness];
    let is_even = |at: [usize; 2], side: usize| {
        if at[side] == 0 || at[side] + 1 == size[side] {
            return None;
        }
        let cell = |side: usize| (at[side] * fineness + fineness / 2) * strides[side];
        let middle = cell(0) + cell(1);
        let reach = (fineness / 2 + 1) * strides[side];
        let [before, own, after] = [middle - reach, middle, middle + reach].map(|it| placed[it]);
        Some(before?.position.midpoint(after?.position).abs_diff_eq(own?.position, 0.05))
    };
    squares([0, 0], size, 1).map(|at| [0, 1].map(|side| is_even(at, side) == Some(true))).collect()
}

/// Of a byte, packed together. With it, a tile lists its samples in Z order, in which each run is
/// a compact block.
fn even_bits(byte: usize) -> usize {
    let pairs = (byte & 0x11) | (byte >> 1 & 0x22);
    (pairs & 0x3) | (pairs >> 2 & 0xC)
}

/// The first cell of each square of this side, row by row.
fn squares(start: [usize; 2], end: [usize; 2], side: usize) -> impl Iterator<Item = [usize; 2]> {
    let rows = (start[1]..end[1]).step_by(side);
    rows.flat_map(move |row| (start[0]..end[0]).step_by(side).map(move |column| [column, row]))
}

fn mean(values: impl Iterator<Item = Vec3>) -> Option<Vec3> {
    let (sum, count) = values.fold((Vec3::ZERO, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
