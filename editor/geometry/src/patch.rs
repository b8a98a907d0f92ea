//! Curved surfaces: grids of quadratic Bézier control points, and their triangles.

use glam::{DVec2, DVec3};

use crate::{Aabb, MaterialName, Ray, Transform};

/// How far a drawn patch may stray from the true curve.
const CHORD_ERROR: f64 = 0.5;
const MAX_STEPS_PER_SPAN: usize = 12;
const MAX_FIXED_STEPS: u32 = 32;
/// Bounds the triangles of a patch with very many control points.
const MAX_SAMPLES_PER_SIDE: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ControlPoint {
    pub position: DVec3,
    /// In repeats.
    pub uv: DVec2,
}

/// Its front faces (along the width) × (along the height).
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    pub material: MaterialName,
    /// Fixed steps for each span along the width and the height; otherwise they follow the curve.
    pub subdivisions: Option<[u32; 2]>,
    width: usize,
    points: Box<[ControlPoint]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PatchVertex {
    pub position: DVec3,
    pub normal: DVec3,
    pub uv: DVec2,
}

/// `columns` runs of `rows` vertices.
#[derive(Clone, Debug)]
pub struct PatchMesh {
    pub columns: usize,
    pub rows: usize,
    pub vertices: Vec<PatchVertex>,
}

impl Patch {
    /// `points` holds `width` columns, one after another. `None` unless both sides are odd and
    /// at least 3.
    pub fn new(material: MaterialName, width: usize, points: Vec<ControlPoint>) -> Option<Self> {
        let is_side = |side: usize| side >= 3 && side % 2 == 1;
        let is_grid =
            is_side(width) && points.len().is_multiple_of(width) && is_side(points.len() / width);
        is_grid.then(|| Self { material, subdivisions: None, width, points: points.into() })
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.points.len() / self.width
    }

    pub fn points(&self) -> &[ControlPoint] {
        &self.points
    }

    pub fn points_mut(&mut self) -> &mut [ControlPoint] {
        &mut self.points
    }

    pub fn point(&self, column: usize, row: usize) -> ControlPoint {
        self.points[column * self.height() + row]
    }

    /// Each pair of neighbouring control points, as indices into [`Self::points`].
    pub fn net(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let (count, height) = (self.points.len(), self.height());
        let along = (1..count).filter(move |at| at % height != 0).map(|at| [at - 1, at]);
        along.chain((height..count).map(move |at| [at - height, at]))
    }

    /// The box around the control points, which holds the surface.
    pub fn bounds(&self) -> Aabb {
        Aabb::from_points(self.points.iter().map(|point| point.position))
    }

    /// The same surface with its other side in front.
    pub fn inverted(&self) -> Self {
        let points = self.points.chunks(self.height()).rev().flatten().copied().collect();
        Self { points, ..self.clone() }
    }

    /// A mirror also reverses the grid, so that the same side faces out.
    pub fn transformed(&self, transform: &Transform) -> Self {
        let mut moved = if transform.mirrors() { self.inverted() } else { self.clone() };
        for point in &mut moved.points {
            point.position = transform.point(point.position);
        }
        moved
    }

    pub fn mesh(&self) -> PatchMesh {
        let position = |column, row| self.point(column, row).position;
        let fixed =
            |side: usize| self.subdivisions.map(|steps| steps[side]).filter(|&steps| steps > 0);
        let across = samples(self.width, self.height(), fixed(0), position);
        let along =
            samples(self.height(), self.width, fixed(1), |row, column| position(column, row));
        let vertices = across
            .iter()
            .flat_map(|&column| along.iter().map(move |&row| self.vertex(column, row)));
        PatchMesh { columns: across.len(), rows: along.len(), vertices: vertices.collect() }
    }

    /// The nearest hit, from either side.
    pub fn hit(&self, ray: Ray) -> Option<f64> {
        ray.hit_box(self.bounds().grown(CHORD_ERROR))?;
        let mesh = self.mesh();
        let hits = mesh.triangles().filter_map(|corners| {
            ray.hit_triangle(corners.map(|index| mesh.vertices[index].position))
        });
        hits.min_by(f64::total_cmp)
    }

    fn vertex(&self, column: Sample, row: Sample) -> PatchVertex {
        // The slope vanishes where control points coincide, as at a cone's tip, but not just inside.
        let inside =
            |sample: Sample| Sample { fraction: sample.fraction.clamp(1e-3, 1.0 - 1e-3), ..sample };
        let (near_column, near_row) = (inside(column), inside(row));
        let blend = |column_weights: [f64; 3], row_weights: [f64; 3]| {
            let mut sum = ControlPoint { position: DVec3::ZERO, uv: DVec2::ZERO };
            for (column_step, column_weight) in column_weights.into_iter().enumerate() {
                for (row_step, row_weight) in row_weights.into_iter().enumerate() {
                    let point = self.point(column.first + column_step, row.first + row_step);
                    sum.position += point.position * (column_weight * row_weight);
                    sum.uv += point.uv * (column_weight * row_weight);
                }
            }
            sum
        };
        let across = blend(near_column.slopes(), near_row.weights()).position;
        let along = blend(near_column.weights(), near_row.slopes()).position;
        let ControlPoint { position, uv } = blend(column.weights(), row.weights());
        PatchVertex { position, normal: across.cross(along).normalize_or(DVec3::Z), uv }
    }
}

impl PatchMesh {
    /// Indices into `vertices`, anticlockwise seen from the front.
    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> + use<> {
        let (columns, rows) = (self.columns, self.rows);
        let cells = (0..columns - 1)
            .flat_map(move |column| (0..rows - 1).map(move |row| column * rows + row));
        cells.flat_map(move |at| [[at, at + rows, at + rows + 1], [at, at + rows + 1, at + 1]])
    }
}

/// A place along one side: a span, named by its first control point, and how far through it.
#[derive(Clone, Copy)]
struct Sample {
    first: usize,
    fraction: f64,
}

impl Sample {
    fn weights(self) -> [f64; 3] {
        let t = self.fraction;
        [(1.0 - t) * (1.0 - t), 2.0 * t * (1.0 - t), t * t]
    }

    fn slopes(self) -> [f64; 3] {
        let t = self.fraction;
        [2.0 * t - 2.0, 2.0 - 4.0 * t, 2.0 * t]
    }
}

fn samples(
    side: usize,
    lines: usize,
    fixed_steps: Option<u32>,
    position: impl Fn(usize, usize) -> DVec3,
) -> Vec<Sample> {
    let mut samples = Vec::new();
    for first in (0..side - 2).step_by(2) {
        let bend = |line| {
            position(first, line) - 2.0 * position(first + 1, line) + position(first + 2, line)
        };
        // A parabola cut into n chords strays from them by bend / 4n².
        let sharpest = (0..lines).map(|line| bend(line).length()).fold(0.0, f64::max);
        let adaptive =
            ((sharpest / (4.0 * CHORD_ERROR)).sqrt().ceil() as usize).clamp(2, MAX_STEPS_PER_SPAN);
        let steps = fixed_steps.map_or(adaptive, |steps| steps.min(MAX_FIXED_STEPS) as usize);
        let steps = steps.min(MAX_SAMPLES_PER_SIDE / (side / 2)).max(1);
        samples
            .extend((0..steps).map(|step| Sample { first, fraction: step as f64 / steps as f64 }));
    }
    samples.push(Sample { first: side - 3, fraction: 1.0 });
    samples
}
