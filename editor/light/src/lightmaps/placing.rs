//! Finds the point at which each luxel is sampled, nudging those that are buried.

use glam::{DVec2, DVec3};
use jamb_geometry::{Aabb, PatchMesh, Plane};

use super::layout::{Grid, Mapping};
use super::outline::{edges, nearest_point};
use super::plan::Plan;
use super::texel_grid;
use crate::lights::Sample;
use crate::surfaces::{Facet, Form, LocalSolids, Solids, Surface};

/// In steps along the grid, in the order in which they are tried.
const NUDGES: [[f64; 2]; 9] = [
    [0.0, 0.0],
    [-0.5, 0.0],
    [0.5, 0.0],
    [0.0, 0.5],
    [0.0, -0.5],
    [-0.5, 0.5],
    [0.5, -0.5],
    [0.5, 0.5],
    [-0.5, -0.5],
];
/// How far a buried vertex is moved.
const VERTEX_NUDGE: f64 = 4.0;

/// Row by row, `fineness` to each side of a luxel. `None` where no free place was found.
pub(crate) fn place(
    plan: &Plan,
    fineness: usize,
    surfaces: &[Surface],
    solids: &Solids,
) -> Vec<Option<Sample>> {
    let size = plan.chart.size.map(|side| side as usize * fineness);
    let first = &surfaces[plan.surfaces[0]];
    match (&first.form, plan.chart.mapping) {
        (&Form::Flat(plane), Mapping::Planar(grid)) => {
            if let Some(face) = &first.face {
                return texel_grid::place(first, face, (plane, grid), (size, fineness), solids);
            }
            let members = plan.surfaces.iter().map(|&place| &surfaces[place]);
            FlatGrid { plane, grid, fineness: fineness as f64, size }.place(members, solids)
        }
        (Form::Curved(mesh, _), _) => on_patch(first, mesh, size, fineness, solids),
        (Form::Vertices(vertices), _) => {
            let solids = solids.within(first.bounds.grown(2.0 * VERTEX_NUDGE));
            let mut samples = Vec::from_iter(vertices.iter().map(|&it| at_vertex(it, &solids)));
            samples.resize(size[0] * size[1], None);
            samples
        }
        _ => vec![None; size[0] * size[1]],
    }
}

/// The samples of coplanar faces. A *cell* is the square that one sample stands for.
struct FlatGrid {
    plane: Plane,
    grid: Grid,
    fineness: f64,
    size: [usize; 2],
}

impl FlatGrid {
    fn place<'a>(
        &self,
        members: impl Iterator<Item = &'a Surface>,
        solids: &Solids,
    ) -> Vec<Option<Sample>> {
        let [width, height] = self.size;
        let mut points = vec![None; width * height];
        let mut is_tried = vec![false; width * height];
        for surface in members {
            let offset = f64::from(surface.shader.lighting.sample_offset);
            let solids = solids.within(surface.bounds.grown(3.0 * self.grid.step + offset.abs()));
            for facet in &surface.facets {
                self.for_cells_on(facet, |cell, outline| {
                    let index = cell[1] * width + cell[0];
                    if points[index].is_none() {
                        let nudged = self.nudged(cell, offset, &solids);
                        points[index] =
                            nudged.or_else(|| self.on_face(cell, outline, offset, &solids));
                        is_tried[index] = true;
                    }
                });
            }
        }

        // Filtering reads past a face's edge, so the cells beside those with a place get one too.
        for _ in 0..(self.fineness as usize / 2).max(1) {
            let is_beside = |index: usize| {
                !is_tried[index] && neighbours(index, self.size).any(|it| points[it].is_some())
            };
            for index in Vec::from_iter((0..points.len()).filter(|&index| is_beside(index))) {
                let cell = [index % width, index / width];
                let reach = DVec3::splat(self.grid.step + 1.0);
                let solids = solids.within(Aabb::around(self.center(cell), reach));
                points[index] = self.nudged(cell, 1.0, &solids);
                is_tried[index] = true;
            }
        }
        let normal = self.plane.normal.as_vec3();
        let sample = |point: DVec3| Sample { position: point.as_vec3(), normal };
        points.into_iter().map(|point| point.map(sample)).collect()
    }

    /// Calls `visit` for each cell that the facet overlaps, with the facet's outline in cells.
    fn for_cells_on(&self, facet: &Facet, mut visit: impl FnMut([usize; 2], &[DVec2])) {
        let in_cells = |point| (self.grid.luxel_at(point) + 0.5) * self.fineness;
        let outline = Vec::from_iter(facet.positions().map(in_cells));
        let turn = (outline[1] - outline[0]).perp_dot(outline[2] - outline[0]).signum();
        let span = |axis: usize| {
            let last = self.size[axis] - 1;
            let cells = outline.iter().map(|corner| ((corner[axis] + 1e-4) as usize).min(last));
            cells.clone().min().unwrap_or(0)..=cells.max().unwrap_or(0)
        };
        for row in span(1) {
            for column in span(0) {
                let center = DVec2::new(column as f64, row as f64) + 0.5;
                let is_within = |[from, to]: [DVec2; 2]| {
                    let inwards = (to - from).perp() * turn;
                    inwards.dot(center - from) >= -0.5001 * inwards.abs().element_sum()
                };
                if edges(&outline).all(is_within) {
                    visit([column, row], &outline);
                }
            }
        }
    }

    fn on_plane(&self, luxel: DVec2) -> DVec3 {
        let flat = self.grid.origin + luxel * self.grid.step;
        let mut point = self.grid.axes[0] * flat.x + self.grid.axes[1] * flat.y;
        let depth = self.grid.depth_axis();
        point[depth] = -self.plane.distance_to(point) / self.plane.normal[depth];
        point
    }

    /// Past `-super 2`, q3map2's samples are not centred in their cells.
    fn center_in_luxels(&self, cell: [usize; 2]) -> DVec2 {
        let cell = DVec2::from(cell.map(|it| it as f64));
        if self.fineness == 1.0 { cell } else { (cell + 1.0 / self.fineness) / self.fineness - 0.5 }
    }

    fn center(&self, cell: [usize; 2]) -> DVec3 {
        self.on_plane(self.center_in_luxels(cell))
    }

    fn nudged(&self, cell: [usize; 2], offset: f64, solids: &LocalSolids) -> Option<DVec3> {
        let depth = self.grid.depth_axis();
        let outwards = DVec3::AXES[depth] * offset * self.plane.normal[depth].signum();
        let center = self.center_in_luxels(cell);
        let place = |nudge| self.on_plane(center + DVec2::from(nudge) / self.fineness) + outwards;
        NUDGES.into_iter().map(place).find(|&point| solids.is_free(point))
    }

    /// The last resort: a corner of the face in the cell, or else the face's nearest point.
    fn on_face(
        &self,
        cell: [usize; 2],
        outline: &[DVec2],
        offset: f64,
        solids: &LocalSolids,
    ) -> Option<DVec3> {
        let center = DVec2::from(cell.map(|it| it as f64)) + 0.5;
        let corner = outline.iter().find(|corner| (*corner + 1e-4).floor() + 0.5 == center);
        let in_cells = corner.copied().unwrap_or_else(|| nearest_point(outline, center));
        let point = self.on_plane(in_cells / self.fineness - 0.5) + self.plane.normal * offset;
        solids.is_free(point).then_some(point)
    }
}

/// The cells around one, in a grid of that size.
pub(super) fn neighbours(index: usize, [width, height]: [usize; 2]) -> impl Iterator<Item = usize> {
    let around = |at: usize, count: usize| at.saturating_sub(1)..(at + 2).min(count);
    let rows = around(index / width, height);
    let cells =
        rows.flat_map(move |row| around(index % width, width).map(move |it| row * width + it));
    cells.filter(move |&other| other != index)
}

/// Samples lie on the mesh that casts the patch's shadow, which they would else be behind.
fn on_patch(
    surface: &Surface,
    mesh: &PatchMesh,
    [width, height]: [usize; 2],
    fineness: usize,
    solids: &Solids,
) -> Vec<Option<Sample>> {
    let offset = f64::from(surface.shader.lighting.sample_offset);
    let solids = solids.within(surface.bounds.grown(offset.abs() + 1.0));
    let locate = |cell: usize, cells: usize, lines: usize| {
        let luxel = (cell as f64 + 0.5) / fineness as f64 - 0.5;
        let line = (luxel / (cells / fineness - 1) as f64).clamp(0.0, 1.0) * (lines - 1) as f64;
        let first = (line as usize).min(lines - 2);
        (first, line - first as f64)
    };
    let sample = |index: usize| {
        let (column, across) = locate(index % width, width, mesh.columns);
        let (row, along) = locate(index / width, height, mesh.rows);
        let first = column * mesh.rows + row;
        let middle = if across > along { first + mesh.rows } else { first + 1 };
        let corners = [first, middle, first + mesh.rows + 1].map(|it| mesh.vertices[it]);
        let weights = [1.0 - across.max(along), (across - along).abs(), across.min(along)];
        let position: DVec3 = (0..3).map(|it| corners[it].position * weights[it]).sum();
        let normal: DVec3 = (0..3).map(|it| corners[it].normal * weights[it]).sum();
        let plane = Plane::through(position, normal.normalize_or(corners[0].normal));
        let [right, up] = plane.tangents();
        let place = |[x, y]: [f64; 2]| position + plane.normal * offset + right * x + up * y;
        let point = NUDGES.into_iter().map(place).find(|&point| solids.is_free(point))?;
        Some(Sample { position: point.as_vec3(), normal: plane.normal.as_vec3() })
    };
    (0..width * height).map(sample).collect()
}

fn at_vertex([position, normal]: [DVec3; 2], solids: &LocalSolids) -> Option<Sample> {
    let nudge = |attempt: usize| {
        DVec3::from(
            [9, 3, 1].map(|period| [0.0, -VERTEX_NUDGE, VERTEX_NUDGE][attempt / period % 3]),
        )
    };
    let point = (0..27).map(|attempt| position + nudge(attempt)).find(|&it| solids.is_free(it))?;
    Some(Sample { position: point.as_vec3(), normal: normal.as_vec3() })
}
