//! Picking points on screen: the handle under the pointer, those inside a dragged rectangle, and
//! the place for a new one.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use jamb_document::edit::Outcome;
use jamb_geometry::tolerance::{SAME_VERTEX, UNBOUNDED};
use jamb_geometry::{Aabb, Plane};
use jamb_view::camera::{NEAR_DISTANCE, View};
use jamb_view::overlay::{Ink, Overlay};

use super::selection::selected_brushes;
use super::traits::{Gesture, Hint};
use crate::core::Editor;
use crate::input::{GRAB_RADIUS, Modifiers, Pointer};

/// Handles this many points apart cover each other.
const STACKED: f64 = 0.5;

/// The handle within reach that is nearest the pointer. In 2D those hidden exactly behind it
/// follow, since they cannot be told apart there.
pub(crate) fn under<T>(pointer: &Pointer, handles: impl IntoIterator<Item = (DVec3, T)>) -> Vec<T> {
    let view = pointer.view;
    let ray = pointer.ray();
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
pub(crate) struct Rectangle {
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
pub(crate) struct Lasso<T> {
    start: DVec2,
    rectangle: Rectangle,
    take: fn(&mut T, &mut Editor, &Rectangle),
    hints: &'static [Hint],
}

impl<T> Lasso<T> {
    pub fn new(
        pointer: &Pointer,
        hints: &'static [Hint],
        take: fn(&mut T, &mut Editor, &Rectangle),
    ) -> Self {
        let Pointer { view, position, modifiers, .. } = *pointer;
        let rectangle = Rectangle { view, min: position, max: position, modifiers };
        Self { start: position, rectangle, take, hints }
    }
}

impl<T> Gesture<T> for Lasso<T> {
    fn label(&self) -> &'static str {
        "Select"
    }

    fn update(&mut self, _: &mut T, _: &mut Editor, pointer: &Pointer) -> Outcome {
        let Pointer { view, position, modifiers, .. } = *pointer;
        let min = self.start.min(position);
        let max = self.start.max(position);
        self.rectangle = Rectangle { view, min, max, modifiers };
        Ok(())
    }

    fn finish(&mut self, tool: &mut T, editor: &mut Editor) -> Outcome {
        (self.take)(tool, editor, &self.rectangle);
        Ok(())
    }

    fn draw(&self, _: &Editor, overlay: &mut Overlay) {
        // Just ahead of the eye, where nothing hides it and no other view shows it.
        let view = self.rectangle.view;
        let ahead = match view.camera.flat_axis() {
            Some(_) => UNBOUNDED / 2.0,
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

/// Where a click puts a point: on a corner that is within reach, or else on the grid while staying
/// on the surface. The selection counts first, since it shows through whatever covers it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SurfacePoint {
    pub point: DVec3,
    pub normal: DVec3,
}

impl SurfacePoint {
    const MOST_BRUSHES_SEARCHED: usize = 256;

    pub fn under(editor: &mut Editor, pointer: &Pointer) -> Self {
        let hits = editor.hits(pointer);
        let is_3d = pointer.view.camera.flat_axis().is_none();
        let selected = hits.iter().find(|hit| editor.selection().contains(hit.object));
        let (point, normal) = match selected {
            Some(hit) if is_3d => (hit.point, hit.normal),
            _ => editor.surface_under(pointer),
        };
        let mut corners = Vec::new();
        if let Some(id) = selected.or(hits.first()).and_then(|hit| hit.face) {
            corners.extend(
                editor.document()[id.brush].brush().iter().flat_map(|it| it.corners(id.face)),
            );
        }
        if selected.is_none() {
            let brushes = selected_brushes(editor).take(Self::MOST_BRUSHES_SEARCHED);
            corners.extend(brushes.flat_map(|(_, brush)| brush.vertices()));
        }
        let plane = Plane::through(point, normal);
        let on_grid = editor.grid().snap_on_plane(point, plane);
        let corner = under(pointer, corners.into_iter().map(|it| (it, it))).first().copied();
        // Far away a corner's reach covers grid points, which must stay within reach themselves.
        let corner =
            corner.filter(|&it| pointer.distance_to(it) < pointer.distance_to(on_grid) + 3.0);
        Self {
            point: corner.map_or(on_grid, |it| if is_3d { it } else { plane.project(it) }),
            normal,
        }
    }
}

/// Places, where two that are within a vertex's tolerance are one.
#[derive(Clone, Debug, Default)]
pub(crate) struct PointSet {
    cells: BTreeMap<[i64; 3], DVec3>,
}

impl PointSet {
    fn cell(point: DVec3) -> [i64; 3] {
        (point / (4.0 * SAME_VERTEX)).round().to_array().map(|it| it as i64)
    }

    fn find(&self, point: DVec3) -> Option<[i64; 3]> {
        let mut near = Aabb::around(point, DVec3::splat(SAME_VERTEX)).corners().into_iter();
        near.find_map(|it| Some(Self::cell(it)).filter(|cell| self.cells.contains_key(cell)))
    }

    pub fn contains(&self, point: DVec3) -> bool {
        !self.is_empty() && self.find(point).is_some()
    }

    pub fn remove(&mut self, point: DVec3) {
        self.find(point).and_then(|cell| self.cells.remove(&cell));
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = DVec3> {
        self.cells.values().copied()
    }
}

impl Extend<DVec3> for PointSet {
    fn extend<T: IntoIterator<Item = DVec3>>(&mut self, points: T) {
        for point in points {
            if !self.contains(point) {
                self.cells.insert(Self::cell(point), point);
            }
        }
    }
}

impl FromIterator<DVec3> for PointSet {
    fn from_iter<T: IntoIterator<Item = DVec3>>(points: T) -> Self {
        let mut set = Self::default();
        set.extend(points);
        set
    }
}
