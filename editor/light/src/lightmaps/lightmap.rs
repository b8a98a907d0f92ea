//! One lightmap: its samples, and how they become luxels.

use std::collections::{BTreeSet, HashMap};

use glam::{DVec2, Vec3};
use jamb_geometry::Aabb;

use super::layout::{Chart, LightmapImage, Mapping};
use super::placing::{neighbours, place};
use super::plan::Plan;
use super::tile::Tile;
use crate::keys::LightRange;
use crate::lights::Receiver;
use crate::surfaces::{Form, Solids, Surface};

/// In samples.
const TILE_SIDE: usize = 16;
/// A tile lists its samples in square blocks of this side.
const BLOCK_SIDE: usize = 4;

pub(crate) struct Lightmap {
    pub chart: Chart,
    /// Places among the map's surfaces.
    pub surfaces: Vec<usize>,
    pub receiver: Receiver,
    pub ambient: Vec3,
    pub brightness: f32,
    pub tiles: Vec<Tile>,
    /// Around the samples.
    pub bounds: Aabb,
    /// Whether its luxels may differ from those that were last published.
    pub is_changed: bool,
    /// Samples along each side of a luxel.
    fineness: usize,
    published: Vec<[u8; 3]>,
}

impl Lightmap {
    pub fn new(plan: Plan, supersampling: u32, surfaces: &[Surface], solids: &Solids) -> Self {
        let fineness = plan.chart.fineness(supersampling);
        let placed = place(&plan, fineness, surfaces, solids);
        let [width, height] = plan.chart.size.map(|side| side as usize * fineness);
        let mut tiles = Vec::new();
        for corner in squares([0, 0], [width, height], TILE_SIDE) {
            let end = [(corner[0] + TILE_SIDE).min(width), (corner[1] + TILE_SIDE).min(height)];
            let cells = squares(corner, end, BLOCK_SIDE).flat_map(|block| {
                squares(block, [0, 1].map(|axis| (block[axis] + BLOCK_SIDE).min(end[axis])), 1)
            });
            let cells = cells.map(|[column, row]| row * width + column);
            let (cells, samples): (Vec<_>, _) =
                cells.filter_map(|cell| Some((cell as u32, placed[cell]?))).unzip();
            if !cells.is_empty() {
                tiles.push(Tile::new(cells, samples));
            }
        }
        let first = &surfaces[plan.surfaces[0]];
        Self {
            chart: plan.chart,
            receiver: Receiver {
                group: first.rules.receive_group,
                is_two_sided: plan.surfaces.iter().any(|&it| surfaces[it].shader.is_two_sided),
                normal: match first.form {
                    Form::Flat(plane) => Some(plane.normal.as_vec3()),
                    _ => None,
                },
            },
            surfaces: plan.surfaces,
            ambient: first.rules.ambient,
            brightness: first.shader.lighting.brightness,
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
    fn by_cell<T: Clone>(&self, value: impl Fn(&Tile, usize) -> T) -> Vec<Option<T>> {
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
    pub fn blend(&self, luxel: usize, light: impl Fn(usize) -> Option<Vec3>) -> Option<Vec3> {
        mean(self.cells_of(luxel).filter_map(|cell| {
            light(cell).or_else(|| mean(neighbours(cell, self.size_in_cells()).filter_map(&light)))
        }))
    }

    /// Every cell that [`Self::blend`] may ask about.
    pub fn cells_around(&self, luxel: usize) -> BTreeSet<usize> {
        let mut cells = BTreeSet::from_iter(self.cells_of(luxel));
        for empty in self.cells_of(luxel).filter(|&cell| self.sample_in(cell).is_none()) {
            cells.extend(neighbours(empty, self.size_in_cells()));
        }
        cells
    }

    /// The tile that has a sample in this cell, and the sample's place there.
    pub fn sample_in(&self, cell: usize) -> Option<(&Tile, usize)> {
        let width = self.size_in_cells()[0];
        let square = |cell: usize| [cell % width, cell / width].map(|at| at / TILE_SIDE);
        let tile = self.tiles.iter().find(|tile| square(tile.cells[0] as usize) == square(cell))?;
        Some((tile, tile.cells.iter().position(|&it| it as usize == cell)?))
    }

    fn size_in_cells(&self) -> [usize; 2] {
        self.chart.size.map(|side| side as usize * self.fineness)
    }

    fn cells_of(&self, luxel: usize) -> impl Iterator<Item = usize> + use<> {
        let fineness = self.fineness;
        let width = self.chart.size[0] as usize;
        let corner = [luxel % width, luxel / width].map(|at| at * fineness);
        let cells = squares(corner, corner.map(|at| at + fineness), 1);
        cells.map(move |[column, row]| row * width * fineness + column)
    }

    /// Each luxel's light without the ambient, given each sample's.
    pub fn luxels(&self, light: impl Fn(&Tile, usize) -> Vec3) -> Vec<Vec3> {
        let cells = self.by_cell(light);
        if self.chart.mapping == Mapping::Vertices {
            let usual = mean(cells.iter().flatten().copied()).unwrap_or_default();
            return cells.into_iter().map(|light| light.unwrap_or(usual)).collect();
        }
        let luxel = |luxel| self.blend(luxel, |cell| cells[cell]).unwrap_or_default();
        (0..self.chart.luxel_count()).map(luxel).collect()
    }

    /// Its bytes, if they differ from those that this last returned.
    pub fn take_image(&mut self, range: LightRange) -> Option<LightmapImage> {
        if !std::mem::take(&mut self.is_changed) {
            return None;
        }
        let light = self.luxels(|tile, index| tile.direct(index) + tile.bounced(index));
        let to_bytes = |light| range.to_bytes(light + self.ambient, self.brightness);
        let luxels = Vec::from_iter(light.into_iter().map(to_bytes));
        if luxels == self.published {
            return None;
        }
        self.published.clone_from(&luxels);
        Some(LightmapImage { id: self.chart.lightmap, size: self.chart.size, luxels })
    }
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
