//! The options of the shapes that a drag draws.

use glam::DVec3;
use jamb_geometry::shapes::{ShapeKind, ShapeParams};
use jamb_geometry::{Aabb, Axis, MaterialName};

/// The ways that stairs and wedges can rise, by name. `None` follows the drag.
pub const HEADINGS: [(&str, Option<DVec3>); 5] = [
    ("drag", None),
    ("+X", Some(DVec3::X)),
    ("-X", Some(DVec3::NEG_X)),
    ("+Y", Some(DVec3::Y)),
    ("-Y", Some(DVec3::NEG_Y)),
];

/// What a shape was made from, so that it can be made again with other options.
#[derive(Clone, Copy, Debug)]
pub struct DrawnShape {
    pub kind: ShapeKind,
    pub bounds: Aabb,
    /// From where the drag began to where it ended.
    pub(crate) travel: DVec3,
    pub(crate) material: MaterialName,
    /// Whether it was drawn on a ceiling, and so grows downwards.
    pub(crate) hangs: bool,
}

/// See [`ShapeParams`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapeOptions {
    pub sides: usize,
    pub axis: Axis,
    pub thickness: f64,
    pub step_height: f64,
    pub heading: Option<DVec3>,
    height: f64,
    room_height: f64,
}

impl Default for ShapeOptions {
    fn default() -> Self {
        Self {
            sides: 8,
            axis: Axis::Z,
            thickness: 16.0,
            step_height: 16.0,
            heading: None,
            height: 128.0,
            room_height: 192.0,
        }
    }
}

impl ShapeOptions {
    /// How high a shape other than a box starts, since a drag on a floor gives it no height.
    pub fn height_mut(&mut self, kind: ShapeKind) -> &mut f64 {
        if kind == ShapeKind::Room { &mut self.room_height } else { &mut self.height }
    }

    /// Without a heading of its own, a shape runs along the longer of the level sides that were
    /// dragged out, the way of `travel`.
    pub(crate) fn params(self, travel: DVec3) -> ShapeParams {
        let longer = Axis::nearest(travel.with_z(0.0)).unit();
        let dragged = if travel.dot(longer) < 0.0 { -longer } else { longer };
        let Self { sides, axis, thickness, step_height, .. } = self;
        ShapeParams {
            sides,
            axis,
            thickness,
            step_height,
            heading: self.heading.unwrap_or(dragged),
        }
    }
}
