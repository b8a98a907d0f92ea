//! A view's depth, drawn on the processor from its large faces, to find the boxes that they hide.

use glam::{DVec2, DVec3};
use jamb_geometry::Aabb;
use jamb_render::{Lens, Projector};

/// In units. What is nearer hides nothing, and is never hidden.
const NEAR: f64 = 4.0;
/// A box must be this much farther than what covers it.
const MARGIN: f32 = 0.999;
/// In units.
const SMALLEST_HALVED: f64 = 128.0;
const MOST_HALVINGS: u32 = 12;

pub(crate) struct DepthBuffer {
    projector: Projector,
    eye: DVec3,
    /// The view's right and down, scaled to pixels at a depth of 1, and its forward.
    axes: [DVec3; 3],
    size: DVec2,
    /// Its size, as a share of the view's.
    scale: f64,
    /// 1 / depth at each pixel's centre, which is linear across a face. 0 is uncovered.
    nearness: Vec<f32>,
}

impl DepthBuffer {
    /// `None` for a view without perspective.
    pub fn new(projector: &Projector, size_pixels: [u32; 2], most_columns: f64) -> Option<Self> {
        let camera = projector.camera();
        let Lens::Perspective { vertical_fov_degrees, .. } = camera.lens else { return None };
        let size = DVec2::from(size_pixels.map(f64::from));
        let scale = (most_columns / size.x).min(1.0);
        let size = (size * scale).round().max(DVec2::ONE);
        let focal = size.y / 2.0 / (vertical_fov_degrees.to_radians() / 2.0).tan();
        let axes = [camera.forward.cross(camera.up) * focal, -camera.up * focal, camera.forward];
        Some(Self {
            projector: projector.clone(),
            eye: camera.eye,
            axes,
            size,
            scale,
            nearness: vec![0.0; size.element_product() as usize],
        })
    }

    /// At most how many of the view's pixels the box spans.
    pub fn pixels_across(&self, bounds: Aabb) -> f64 {
        let depth =
            bounds.corners().map(|it| self.in_view(it).z).into_iter().fold(f64::MAX, f64::min);
        bounds.size().length() * self.axes[0].length() / self.scale / depth.max(NEAR)
    }

    /// Draws a convex polygon, if it is anticlockwise from the eye.
    pub fn cover(&mut self, corners: impl Iterator<Item = DVec3>) {
        let corners = Vec::from_iter(corners.map(|corner| self.in_view(corner)));
        let edges = || corners.iter().zip(corners.iter().cycle().skip(1));
        let normal: DVec3 = edges().map(|(from, to)| from.cross(*to)).sum();
        let Some(offset) = corners.first().map(|corner| normal.dot(*corner)) else { return };
        if offset >= 0.0 {
            return;
        }
        let mut outline = Vec::with_capacity(corners.len() + 1);
        for (from, to) in edges() {
            if from.z >= NEAR {
                outline.push(self.on_screen(*from));
            }
            if (from.z >= NEAR) != (to.z >= NEAR) {
                outline.push(self.on_screen(from.lerp(*to, (NEAR - from.z) / (to.z - from.z))));
            }
        }
        let (top, bottom) = outline.iter().fold((f64::MAX, f64::MIN), |(top, bottom), point| {
            (top.min(point.y), bottom.max(point.y))
        });
        let slope = normal / offset;
        for row in centres(top, bottom, self.size.y) {
            let y = row as f64 + 0.5;
            let (left, right) = span(&outline, y);
            let columns = centres(left, right, self.size.x);
            let start = DVec2::new(columns.start as f64 + 0.5, y) - self.size / 2.0;
            let (first, step) = (slope.dot(start.extend(1.0)) as f32, slope.x as f32);
            let pixels = &mut self.nearness[row * self.size.x as usize..][columns];
            for (column, pixel) in (0..u16::MAX).zip(pixels) {
                *pixel = pixel.max(first + step * f32::from(column));
            }
        }
    }

    /// Whether all of the box that is in the view lies behind what has been drawn.
    pub fn hides(&self, bounds: Aabb) -> bool {
        self.hides_in_parts(bounds, MOST_HALVINGS)
    }

    pub fn is_covered(&self) -> bool {
        self.nearness.iter().all(|&pixel| pixel > 0.0)
    }

    /// A box is tested as if all of it were as near as its nearest corner, so a deep one is halved.
    fn hides_in_parts(&self, bounds: Aabb, halvings: u32) -> bool {
        if !self.projector.sees_box(bounds.center(), bounds.size() / 2.0) || self.covers(bounds) {
            return true;
        }
        let axis = bounds.size().max_position();
        let distance = self.eye.max(bounds.min).min(bounds.max).distance(self.eye);
        if halvings == 0 || bounds.size()[axis] < distance.max(SMALLEST_HALVED) {
            return false;
        }
        let mut halves = [bounds; 2];
        halves[0].max[axis] = bounds.center()[axis];
        halves[1].min[axis] = bounds.center()[axis];
        // The nearer half is the likelier to show.
        if self.eye[axis] > bounds.center()[axis] {
            halves.reverse();
        }
        halves.into_iter().all(|half| self.hides_in_parts(half, halvings - 1))
    }

    fn covers(&self, bounds: Aabb) -> bool {
        let corners = bounds.corners().map(|corner| self.in_view(corner));
        let depth = corners.iter().map(|corner| corner.z).fold(f64::MAX, f64::min);
        if depth < NEAR || !depth.is_finite() {
            return false;
        }
        let points = corners.map(|corner| self.on_screen(corner));
        // A pixel more on each side, for multisampling and the width of lines.
        let low = points.into_iter().fold(DVec2::MAX, DVec2::min) - 1.5;
        let high = points.into_iter().fold(DVec2::MIN, DVec2::max) + 1.5;
        let nearness = 1.0 / depth as f32 / MARGIN;
        let columns = centres(low.x, high.x, self.size.x);
        centres(low.y, high.y, self.size.y).all(|row| {
            let pixels = &self.nearness[row * self.size.x as usize..][columns.clone()];
            // Without an early way out, so that it compiles to vector instructions.
            pixels.iter().fold(true, |is_hidden, &pixel| is_hidden & (pixel > nearness))
        })
    }

    fn in_view(&self, point: DVec3) -> DVec3 {
        self.axes.map(|axis| axis.dot(point - self.eye)).into()
    }

    fn on_screen(&self, in_view: DVec3) -> DVec2 {
        in_view.truncate() / in_view.z + self.size / 2.0
    }
}

/// The pixels whose centres lie from `low` up to `high`.
fn centres(low: f64, high: f64, count: f64) -> std::ops::Range<usize> {
    let [start, end] = [low, high].map(|edge| (edge - 0.5).ceil().clamp(0.0, count) as usize);
    start..end.max(start)
}

/// Where a row enters and leaves a convex outline.
fn span(outline: &[DVec2], y: f64) -> (f64, f64) {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossings = edges.filter(|(from, to)| (from.y <= y) != (to.y <= y));
    let places =
        crossings.map(|(from, to)| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y));
    places.fold((f64::MAX, f64::MIN), |(left, right), x| (left.min(x), right.max(x)))
}

#[cfg(test)]
mod tests {
    use jamb_render::Camera;

    use super::*;

    /// Looking along +X from the origin at walls that stand at X = 100, each from one Y to another.
    fn behind(walls: &[[f64; 2]]) -> DepthBuffer {
        let lens = Lens::Perspective { vertical_fov_degrees: 90.0, far: f64::INFINITY };
        let camera = Camera { eye: DVec3::ZERO, forward: DVec3::X, up: DVec3::Z, lens };
        let mut depth =
            DepthBuffer::new(&Projector::new(camera, [200; 2], 1.0), [200; 2], 200.0).unwrap();
        for &[from, to] in walls {
            let corners = [(to, -500.0), (from, -500.0), (from, 500.0), (to, 500.0)];
            depth.cover(corners.into_iter().map(|(y, z)| DVec3::new(100.0, y, z)));
        }
        depth
    }

    #[test]
    fn walls_that_meet_hide_what_is_behind_them_and_a_crack_or_a_back_does_not() {
        let far = Aabb::around(DVec3::X * 400.0, DVec3::splat(50.0));
        assert!(behind(&[[-500.0, 3.3], [3.3, 500.0]]).hides(far));
        assert!(!behind(&[[-500.0, 2.3], [3.3, 500.0]]).hides(far));
        assert!(!behind(&[[500.0, -500.0]]).hides(far));
        assert!(!behind(&[[-500.0, 500.0]]).hides(far.translated(DVec3::X * -251.0)));
    }

    #[test]
    fn a_sky_that_reaches_over_the_eye_is_hidden_by_a_wall_but_a_floor_is_not() {
        let sheet = |z| Aabb::around(DVec3::Z * z, DVec3::new(4000.0, 4000.0, 0.0));
        let wall = behind(&[[-500.0, 500.0]]);
        assert!(wall.is_covered() && wall.hides(sheet(1000.0)) && !wall.hides(sheet(-30.0)));
        let half = behind(&[[0.0, 500.0]]);
        assert!(!half.is_covered() && !half.hides(sheet(1000.0)));
    }
}
