//! Directions as the active view sees them, for keys that follow the view.

use glam::DVec3;
use jamb_geometry::Axis;

use crate::core::Editor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewDirection {
    Left,
    Right,
    /// Into a 3D view, level; up the screen in 2D.
    Forward,
    Back,
    /// Up in 3D; towards the viewer in 2D.
    Up,
    Down,
}

impl ViewDirection {
    /// The nearest unit vector along a world axis.
    pub(crate) fn in_world(self, editor: &Editor) -> DVec3 {
        let camera = editor.view().camera;
        let snapped = |direction: DVec3| Axis::nearest(direction).unit() * direction.signum() + 0.0;
        let up = if camera.flat_axis().is_some() { snapped(-camera.forward()) } else { DVec3::Z };
        let right = snapped(camera.right());
        match self {
            Self::Left => -right,
            Self::Right => right,
            Self::Forward => up.cross(right),
            Self::Back => -up.cross(right),
            Self::Up => up,
            Self::Down => -up,
        }
    }
}
