//! Picking points on screen: the handle under the pointer, and those inside a dragged rectangle.

use glam::{DVec2, DVec3};

use crate::camera::{NEAR_DISTANCE, View};
use crate::input::{GRAB_RADIUS, Modifiers, Pointer};
use crate::overlay::{Ink, Overlay};
use crate::tool::{Gesture, Hint};
use crate::{Editor, Outcome};

/// Handles this many points apart cover each other.
const STACKED: f64 = 0.5;

/// The handle within reach that is nearest the pointer. In 2D those hidden exactly behind it
/// follow, since they cannot be told apart there.
pub fn under<T>(pointer: &Pointer, handles: impl IntoIterator<Item = (DVec3, T)>) -> Vec<T> {
    let (view, ray) = (pointer.view, pointer.ray());
    let mut near: Vec<_> = handles
        .into_iter()
        .filter(|(position, _)| pointer.distance_to(*position) < GRAB_RADIUS)
        .collect();
    let rank = |position: DVec3| {
        ((pointer.distance_to(position) / STACKED).round(), position.dot(ray.direction))
    };
    near.sort_by(|a, b| rank(a.0).partial_cmp(&rank(b.0)).unwrap_or(std::cmp::Ordering::Equal));
    let Some(&(first, _)) = near.first() else { return Vec::new() };
    let is_stacked = |position: DVec3| match view.camera.flat_axis() {
        Some(_) => {
            (position - first).reject_from(ray.direction).length()
                < STACKED * view.units_per_point(first)
        }
        None => position == first,
    };
    near.into_iter().filter(|(position, _)| is_stacked(*position)).map(|(_, it)| it).collect()
}

/// A rectangle on a view.
#[derive(Clone, Copy, Debug)]
pub struct Rectangle {
    pub view: View,
    pub min: DVec2,
    pub max: DVec2,
    /// Those held when the drag last moved.
    pub modifiers: Modifiers,
}

impl Rectangle {
    pub fn contains(&self, world: DVec3) -> bool {
        self.view.project(world).is_some_and(|it| it.clamp(self.min, self.max) == it)
    }

    /// Clockwise on screen.
    pub fn corners(&self) -> [DVec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.min.with_y(self.max.y)]
    }
}

/// Drags out a rectangle, and hands it to `take` when the button comes up.
pub struct Lasso {
    start: DVec2,
    rectangle: Rectangle,
    take: fn(&mut Editor, &Rectangle),
    hints: &'static [Hint],
}

impl Lasso {
    pub fn new(
        pointer: &Pointer,
        hints: &'static [Hint],
        take: fn(&mut Editor, &Rectangle),
    ) -> Self {
        let Pointer { view, position, modifiers, .. } = *pointer;
        let rectangle = Rectangle { view, min: position, max: position, modifiers };
        Self { start: position, rectangle, take, hints }
    }
}

impl Gesture for Lasso {
    fn label(&self) -> &'static str {
        "Select"
    }

    fn update(&mut self, _: &mut Editor, pointer: &Pointer) -> Outcome {
        let Pointer { view, position, modifiers, .. } = *pointer;
        let (min, max) = (self.start.min(position), self.start.max(position));
        self.rectangle = Rectangle { view, min, max, modifiers };
        Ok(())
    }

    fn finish(&mut self, editor: &mut Editor) -> Outcome {
        (self.take)(editor, &self.rectangle);
        Ok(())
    }

    fn draw(&self, _: &Editor, overlay: &mut Overlay) {
        // Just ahead of the eye, where nothing hides it and no other view shows it.
        let view = self.rectangle.view;
        let ahead = match view.camera.flat_axis() {
            Some(_) => jamb_geometry::tolerance::UNBOUNDED / 2.0,
            None => 2.0 * NEAR_DISTANCE,
        };
        let corners = self.rectangle.corners().map(|corner| {
            let ray = view.ray(corner);
            ray.at(ahead / ray.direction.dot(view.camera.forward()))
        });
        overlay.polygon(corners, Ink::Handle);
    }

    fn hints(&self) -> Vec<Hint> {
        self.hints.to_vec()
    }
}
