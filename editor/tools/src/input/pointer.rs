//! A place in a view, and its distance on screen from things in the world.

use glam::{DVec2, DVec3};
use jamb_geometry::Ray;
use jamb_view::camera::View;

use super::event::Modifiers;

/// How near, in points, the pointer must be to grab a handle or an edge.
pub const GRAB_RADIUS: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub view: View,
    pub position: DVec2,
    /// Zero unless this update is for a [`PointerEvent::Motion`].
    pub motion: DVec2,
    pub modifiers: Modifiers,
}

impl Pointer {
    pub fn ray(&self) -> Ray {
        self.view.ray(self.position)
    }

    /// Places all along the way here, so that a fast stroke does not jump over a thin brush.
    pub fn stroke_from(self, start: DVec2) -> impl Iterator<Item = Self> {
        const SAMPLE_POINTS: f64 = 4.0;
        let samples = (self.position.distance(start) / SAMPLE_POINTS).ceil().max(1.0);
        let position = move |sample| start.lerp(self.position, f64::from(sample) / samples);
        (0..=samples as u32).map(move |sample| Self { position: position(sample), ..self })
    }

    /// In points; infinite for a place behind the camera.
    pub fn distance_to(&self, world: DVec3) -> f64 {
        self.view.project(world).map_or(f64::INFINITY, |point| point.distance(self.position))
    }

    pub fn distance_to_segment(&self, ends: [DVec3; 2]) -> f64 {
        self.view.project_segment(ends).map_or(f64::INFINITY, |[from, to]| {
            let share =
                (self.position - from).dot(to - from) / from.distance_squared(to).max(f64::EPSILON);
            from.lerp(to, share.clamp(0.0, 1.0)).distance(self.position)
        })
    }
}
