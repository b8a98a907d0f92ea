//! Following the pointer with a point in the world: on a plane, along a line, or round an axis.

use glam::DVec3;
use jamb_document::FaceId;
use jamb_geometry::{Axis, Plane};
use jamb_view::overlay::{Ink, Overlay, format_rounded};

use crate::core::{Editor, Grid};
use crate::input::Pointer;

/// In degrees: what a dragged angle snaps to.
pub(crate) fn angle_step(pointer: &Pointer, usual: f64) -> f64 {
    if pointer.modifiers.ctrl { 1.0 } else { usual }
}

/// Follows the pointer with a point in the world: in the view's plane in 2D, and in 3D either
/// level or straight up and down, switching between the two without a jump.
pub(crate) struct DragPlane {
    point: DVec3,
    /// The normal of the plane that a 3D drag stays in.
    across: Axis,
    is_vertical: bool,
    /// From where the pointer meets the present plane to the point.
    grip: DVec3,
    last: Pointer,
}

impl DragPlane {
    /// Near the horizon one pixel is a huge distance, so the point stops following there.
    const FARTHEST: f64 = 16_384.0;

    pub fn new(point: DVec3, pointer: &Pointer) -> Self {
        Self::across(Axis::Z, point, pointer)
    }

    pub fn across(across: Axis, point: DVec3, pointer: &Pointer) -> Self {
        let mut plane =
            Self { point, across, is_vertical: false, grip: DVec3::ZERO, last: *pointer };
        plane.take_grip();
        plane
    }

    pub fn follow(&mut self, pointer: &Pointer, is_vertical: bool) -> DVec3 {
        if is_vertical != self.is_vertical {
            self.is_vertical = is_vertical;
            self.take_grip();
        }
        self.last = *pointer;
        self.point = self.meet(pointer).map_or(self.point, |met| met + self.grip);
        self.point
    }

    /// How far the point has come from `start`. Locked, only along the axis that it went farthest.
    pub fn travel(
        &mut self,
        start: DVec3,
        pointer: &Pointer,
        is_vertical: bool,
        is_locked: bool,
    ) -> DVec3 {
        let travel = self.follow(pointer, is_vertical) - start;
        if is_locked { travel * Axis::nearest(travel).unit() } else { travel }
    }

    fn take_grip(&mut self) {
        self.grip = self.meet(&self.last).map_or(DVec3::ZERO, |met| self.point - met);
    }

    fn meet(&self, pointer: &Pointer) -> Option<DVec3> {
        let camera = pointer.view.camera;
        let ray = pointer.ray();
        let (normal, free) = match camera.flat_axis() {
            Some(axis) => (axis.unit(), DVec3::ONE - axis.unit()),
            None if self.is_vertical => (camera.level_forward(), DVec3::Z),
            None => (self.across.unit(), DVec3::ONE - self.across.unit()),
        };
        let is_near = |&distance: &f64| camera.flat_axis().is_some() || distance < Self::FARTHEST;
        let met = ray.at(ray.hit_plane(Plane::through(self.point, normal)).filter(is_near)?);
        Some(self.point + (met - self.point) * free)
    }
}

/// How far a drag has taken a face along its normal.
pub(crate) struct NormalDrag {
    pub grabbed: DVec3,
    pub normal: DVec3,
    corners: Vec<DVec3>,
    start: Pointer,
}

impl NormalDrag {
    /// Within about 15° of the line of sight, the normal is too short on screen to follow.
    const HEAD_ON_COSINE: f64 = 0.965;

    pub fn new(editor: &Editor, face: FaceId, grabbed: DVec3, pointer: &Pointer) -> Option<Self> {
        let brush = editor.document()[face.brush].brush()?;
        let normal = brush.faces()[face.face].plane().normal;
        Some(Self::along(grabbed, normal, brush.corners(face.face).collect(), pointer))
    }

    pub fn along(grabbed: DVec3, normal: DVec3, corners: Vec<DVec3>, pointer: &Pointer) -> Self {
        Self { grabbed, normal, corners, start: *pointer }
    }

    pub fn unsnapped(&self, pointer: &Pointer) -> Option<f64> {
        let along = |pointer: &Pointer| pointer.ray().nearest_on_line(self.grabbed, self.normal);
        if self.start.ray().direction.dot(self.normal).abs() > Self::HEAD_ON_COSINE {
            let points = pointer.position.y - self.start.position.y;
            return Some(points * self.start.view.units_per_point(self.grabbed));
        }
        Some(along(pointer)? - along(&self.start)?)
    }

    /// Snapped to whole steps, and to wherever one of the face's corners meets a grid plane.
    pub fn distance(&self, grid: Grid, pointer: &Pointer) -> Option<f64> {
        let raw = self.unsnapped(pointer)?;
        let axes = (0..3).filter(|&axis| self.normal[axis].abs() > 0.1);
        let meetings = axes.flat_map(|axis| {
            self.corners.iter().map(move |corner| {
                (grid.snap(corner[axis] + raw * self.normal[axis]) - corner[axis])
                    / self.normal[axis]
            })
        });
        meetings.chain([grid.snap(raw)]).min_by(|a, b| (a - raw).abs().total_cmp(&(b - raw).abs()))
    }

    pub fn draw(&self, distance: f64, overlay: &mut Overlay) {
        let end = self.grabbed + self.normal * distance;
        overlay.line([self.grabbed, end], Ink::Handle, 2.0);
        overlay.label(end, format_rounded(distance, 3), Ink::Handle);
    }
}

/// Where the pointer meets the plane that a door turns in, through `point`. When that plane is
/// seen nearly edge on, the pointer moves the point sideways only.
pub(crate) fn on_turning_plane(pointer: &Pointer, point: DVec3, axis: DVec3) -> Option<DVec3> {
    /// The sine of about 6°.
    const EDGE_ON: f64 = 0.1;
    let ray = pointer.ray();
    let plane = Plane::through(point, axis);
    let line_of_sight =
        pointer.view.project(point).map_or(ray.direction, |at| pointer.view.ray(at).direction);
    let surface = if line_of_sight.dot(axis).abs() < EDGE_ON {
        Plane::through(point, line_of_sight.reject_from(axis).normalize())
    } else {
        plane
    };
    Some(plane.project(ray.at(ray.hit_plane(surface)?)))
}

/// The degrees about `axis` from `spoke` to `towards`, counted on past half a turn from `last`.
pub(crate) fn wound_on(last: f64, axis: DVec3, spoke: DVec3, towards: DVec3) -> f64 {
    let angle = spoke.cross(towards).dot(axis).atan2(spoke.dot(towards)).to_degrees();
    last + ((angle - last + 180.0).rem_euclid(360.0) - 180.0)
}
