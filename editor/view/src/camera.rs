//! Where a view looks from, and the mapping between its points and the world.

use glam::{DVec2, DVec3};
use jamb_geometry::tolerance::UNBOUNDED;
use jamb_geometry::{Aabb, Axis, Ray};

/// Across the shorter side of a view, in degrees. A 16:9 view then spans about 100°.
const FIELD_OF_VIEW: f64 = 68.0;
/// A perspective view shows nothing nearer than this.
pub const NEAR_DISTANCE: f64 = 1.0;
const UNITS_PER_POINT_RANGE: [f64; 2] = [1.0 / 64.0, 512.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    Perspective,
    /// Sees the whole world in depth, in front of its position and behind it.
    Orthographic {
        units_per_point: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub position: DVec3,
    /// Degrees from +X towards +Y.
    pub yaw: f64,
    /// Degrees, from -90 to 90. Positive looks down.
    pub pitch: f64,
    pub lens: Lens,
}

impl Camera {
    pub fn perspective(position: DVec3, yaw: f64, pitch: f64) -> Self {
        Self { position, yaw, pitch: pitch.clamp(-90.0, 90.0), lens: Lens::Perspective }
    }

    /// The top view for Z, the front view for Y and the side view for X.
    pub fn along(axis: Axis, position: DVec3) -> Self {
        let (yaw, pitch) = [(180.0, 0.0), (90.0, 0.0), (90.0, 90.0)][axis.index()];
        Self { position, yaw, pitch, lens: Lens::Orthographic { units_per_point: 1.0 } }
    }

    /// The axis that a 2D view looks along; `None` for a 3D view.
    pub fn flat_axis(&self) -> Option<Axis> {
        (self.lens != Lens::Perspective).then(|| Axis::nearest(self.forward()))
    }

    /// Where it faces when pitch is left out.
    pub fn level_forward(&self) -> DVec3 {
        let (sine, cosine) = sin_cos(self.yaw);
        DVec3::new(cosine, sine, 0.0)
    }

    pub fn forward(&self) -> DVec3 {
        let (sine, cosine) = sin_cos(self.pitch);
        self.level_forward() * cosine - DVec3::Z * sine
    }

    pub fn right(&self) -> DVec3 {
        self.level_forward().cross(DVec3::Z)
    }

    pub fn up(&self) -> DVec3 {
        self.right().cross(self.forward())
    }

    /// Yaw turns freely; pitch stops at straight up and straight down.
    pub fn turn(&mut self, yaw_change: f64, pitch_change: f64) {
        self.yaw = (self.yaw + yaw_change).rem_euclid(360.0);
        self.pitch = (self.pitch + pitch_change).clamp(-90.0, 90.0);
    }

    /// Turns while `pivot` keeps its place in the view.
    pub fn orbit(&mut self, pivot: DVec3, yaw_change: f64, pitch_change: f64) {
        let offset = self.position - pivot;
        let local = [self.forward(), self.right(), self.up()].map(|axis| axis.dot(offset));
        self.turn(yaw_change, pitch_change);
        self.position =
            pivot + self.forward() * local[0] + self.right() * local[1] + self.up() * local[2];
    }
}

/// A camera and the size of the pane that it fills. Points count from the top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub camera: Camera,
    pub size: DVec2,
}

impl View {
    /// The distance, in points, from the eye to the picture.
    fn focal_length(&self) -> f64 {
        self.size.min_element() / 2.0 / (FIELD_OF_VIEW / 2.0).to_radians().tan()
    }

    pub fn vertical_field_of_view_radians(&self) -> f64 {
        2.0 * (self.size.y / 2.0 / self.focal_length()).atan()
    }

    pub fn ray(&self, point: DVec2) -> Ray {
        let camera = &self.camera;
        let from_center = point - self.size / 2.0;
        let sideways = camera.right() * from_center.x - camera.up() * from_center.y;
        match camera.lens {
            Lens::Perspective => Ray {
                origin: camera.position,
                direction: (camera.forward() * self.focal_length() + sideways).normalize(),
            },
            Lens::Orthographic { units_per_point } => {
                let direction = camera.forward();
                let in_view = (camera.position + sideways * units_per_point)
                    .reject_from_normalized(direction);
                Ray { origin: in_view - direction * UNBOUNDED, direction }
            }
        }
    }

    /// `None` behind the camera.
    pub fn project(&self, world: DVec3) -> Option<DVec2> {
        let offset = world - self.camera.position;
        let is_ahead = self.camera.lens != Lens::Perspective
            || offset.dot(self.camera.forward()) >= NEAR_DISTANCE;
        let sideways = DVec2::new(offset.dot(self.camera.right()), -offset.dot(self.camera.up()));
        is_ahead.then(|| self.size / 2.0 + sideways / self.units_per_point(world))
    }

    /// The ends of the part of a segment that is ahead of the camera.
    pub fn project_segment(&self, [from, to]: [DVec3; 2]) -> Option<[DVec2; 2]> {
        let depth = |point: DVec3| (point - self.camera.position).dot(self.camera.forward());
        let crossing =
            || from.lerp(to, (1.01 * NEAR_DISTANCE - depth(from)) / (depth(to) - depth(from)));
        match (self.project(from), self.project(to)) {
            (None, None) => None,
            (from, to) => Some([
                from.or_else(|| self.project(crossing()))?,
                to.or_else(|| self.project(crossing()))?,
            ]),
        }
    }

    /// How large one point of the view is at a place in the world.
    pub fn units_per_point(&self, world: DVec3) -> f64 {
        match self.camera.lens {
            Lens::Orthographic { units_per_point } => units_per_point,
            Lens::Perspective => {
                (world - self.camera.position).dot(self.camera.forward()).max(NEAR_DISTANCE)
                    / self.focal_length()
            }
        }
    }

    /// Moves so that `bounds` fills most of the view, keeping the angle.
    pub fn frame(&mut self, bounds: Aabb) {
        /// Leaves a margin, and keeps a tiny object from filling the view.
        const MARGIN: f64 = 1.25;
        const SMALLEST_HALF_SIZE: f64 = 32.0;
        let camera = self.camera;
        let half_size = (bounds.size() / 2.0).max(DVec3::splat(SMALLEST_HALF_SIZE));
        let reach =
            DVec2::from([camera.right(), camera.up()].map(|axis| axis.abs().dot(half_size)));
        let fit = (reach * 2.0 * MARGIN / self.size).max_element();
        self.camera.position = bounds.center();
        match &mut self.camera.lens {
            Lens::Orthographic { units_per_point } => *units_per_point = clamp_zoom(fit),
            Lens::Perspective => {
                let distance = fit * self.focal_length() + camera.forward().abs().dot(half_size);
                self.camera.position -= camera.forward() * distance;
            }
        }
    }

    /// Scales a 2D view while what is under `point` stays there.
    pub fn zoom(&mut self, point: DVec2, factor: f64) {
        let before = self.ray(point).origin;
        if let Lens::Orthographic { units_per_point } = &mut self.camera.lens {
            *units_per_point = clamp_zoom(*units_per_point / factor);
            self.camera.position += before - self.ray(point).origin;
        }
    }
}

fn clamp_zoom(units_per_point: f64) -> f64 {
    units_per_point.clamp(UNITS_PER_POINT_RANGE[0], UNITS_PER_POINT_RANGE[1])
}

/// Exact at quarter turns, so that 2D views look exactly along an axis.
fn sin_cos(degrees: f64) -> (f64, f64) {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    if degrees % 90.0 == 0.0 { (sine.round(), cosine.round()) } else { (sine, cosine) }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: DVec2 = DVec2::new(800.0, 500.0);

    #[test]
    fn level_directions_at_the_four_quarter_turns() {
        let turns = [
            (0.0, DVec3::X, DVec3::NEG_Y),
            (90.0, DVec3::Y, DVec3::X),
            (180.0, DVec3::NEG_X, DVec3::Y),
            (270.0, DVec3::NEG_Y, DVec3::NEG_X),
        ];
        for (yaw, forward, right) in turns {
            let camera = Camera::perspective(DVec3::ZERO, yaw, 40.0);
            assert_eq!((camera.level_forward(), camera.right()), (forward, right));
        }
    }

    #[test]
    fn a_point_projects_back_to_where_its_ray_left() {
        let position = DVec3::new(10.0, -20.0, 30.0);
        let flat = Axis::ALL.map(|axis| Camera::along(axis, position));
        for camera in flat.into_iter().chain([Camera::perspective(position, 33.0, -20.0)]) {
            let view = View { camera, size: SIZE };
            let point = DVec2::new(123.0, 456.0);
            assert!(view.project(view.ray(point).at(500.0)).unwrap().abs_diff_eq(point, 1e-6));
        }
    }

    #[test]
    fn framing_shows_every_corner_and_orbiting_keeps_the_pivot() {
        let bounds = Aabb::new(DVec3::new(900.0, 0.0, 0.0), DVec3::new(1400.0, 64.0, 700.0));
        let mut view = View { camera: Camera::perspective(DVec3::ZERO, 200.0, 35.0), size: SIZE };
        view.frame(bounds);
        for corner in bounds.corners() {
            let point = view.project(corner).unwrap();
            assert!(point.cmpge(DVec2::ZERO).all() && point.cmple(SIZE).all());
        }
        let before = view.project(bounds.min).unwrap();
        view.camera.orbit(bounds.min, 70.0, 120.0);
        assert_eq!(view.camera.pitch, 90.0);
        assert!(view.project(bounds.min).unwrap().abs_diff_eq(before, 1e-6));
    }
}
