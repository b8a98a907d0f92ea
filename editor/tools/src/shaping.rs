//! What the shaping tools remember between uses.

use glam::DVec3;
use jamb_geometry::shapes::{ShapeKind, ShapeParams};
use jamb_geometry::{Aabb, Axis, TextureLock};

use crate::features::repeating::Run;

/// The ways that stairs and wedges can rise, by name. `None` follows the drag.
pub const HEADINGS: [(&str, Option<DVec3>); 5] = [
    ("drag", None),
    ("+X", Some(DVec3::X)),
    ("-X", Some(DVec3::NEG_X)),
    ("+Y", Some(DVec3::Y)),
    ("-Y", Some(DVec3::NEG_Y)),
];

#[derive(Clone, Debug)]
pub struct Shaping {
    /// What a drag draws.
    pub form: ShapeKind,
    pub options: FormOptions,
    /// Whether textures stretch with a vertex edit.
    pub uv_lock: TextureLock,
    /// The outside and the inside of the room that was drawn last.
    pub(crate) last_room: Option<(Aabb, Aabb)>,
    pub(crate) run: Run,
}

impl Default for Shaping {
    fn default() -> Self {
        let options = FormOptions {
            sides: 8,
            axis: Axis::Z,
            thickness: 16.0,
            step_height: 16.0,
            heading: None,
            height: 128.0,
            room_height: 192.0,
        };
        Self {
            form: ShapeKind::Box,
            options,
            uv_lock: TextureLock::Off,
            last_room: None,
            run: Run::default(),
        }
    }
}

/// See [`ShapeParams`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FormOptions {
    pub sides: usize,
    pub axis: Axis,
    pub thickness: f64,
    pub step_height: f64,
    pub heading: Option<DVec3>,
    height: f64,
    room_height: f64,
}

impl FormOptions {
    /// How high a shape other than a box starts, since a drag on a floor gives it no height.
    pub fn height_mut(&mut self, form: ShapeKind) -> &mut f64 {
        if form == ShapeKind::Room { &mut self.room_height } else { &mut self.height }
    }

    /// Without a heading of its own, a shape runs along the longer of the level sides that were
    /// dragged out, the way of `travel`.
    pub(crate) fn measures(self, travel: DVec3) -> ShapeParams {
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
