//! The 3D camera as the 2D views show it, and placing and aiming it there.

use glam::DVec3;
use jamb_geometry::Axis;
use jamb_view::camera::{Camera, View};
use jamb_view::overlay::{Ink, Overlay};

use crate::core::Editor;
use crate::input::{MouseAction, Pointer};
use crate::tool::Hint;

/// In points, from the eye to the handle that aims it.
const LENGTH: f64 = 40.0;
/// In points. Less than other handles have, since a brush may be wanted right beside the camera.
const REACH: f64 = 7.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MarkerGrip {
    Place,
    Aim,
}

/// The top view shows the camera's yaw, and the others its pitch.
fn direction(eye: &Camera, view: &View) -> DVec3 {
    if view.camera.flat_axis() == Some(Axis::Z) {
        return eye.level_forward();
    }
    let right = view.camera.right();
    let (sine, cosine) = eye.pitch.to_radians().sin_cos();
    let side = if eye.level_forward().dot(right) < 0.0 { -right } else { right };
    side * cosine - DVec3::Z * sine
}

fn grips(editor: &Editor, view: &View) -> [(MarkerGrip, DVec3); 2] {
    let eye = editor.views[0].camera;
    let ahead = direction(&eye, view) * LENGTH * view.units_per_point(eye.position);
    [(MarkerGrip::Place, eye.position), (MarkerGrip::Aim, eye.position + ahead)]
}

/// A wedge as wide as the 3D view, with a dot at each end.
pub(super) fn draw(
    editor: &Editor,
    view: &View,
    hovered: Option<MarkerGrip>,
    overlay: &mut Overlay,
) {
    let grips = grips(editor, view);
    let [eye, tip] = grips.map(|(_, place)| place);
    let seen = editor.views[0];
    let upward = (seen.vertical_field_of_view_radians() / 2.0).tan();
    let is_top = view.camera.flat_axis() == Some(Axis::Z);
    let spread = if is_top { upward * seen.size.x / seen.size.y } else { upward };
    let ahead = tip - eye;
    let sideways = ahead.cross(view.camera.forward()) * spread;
    let [left, right] =
        [sideways, -sideways].map(|it| eye + (ahead + it).normalize() * ahead.length());
    overlay.tinted([eye, left, tip, right], Ink::Travel, 0.15);
    for (grip, place) in grips {
        overlay.handle(place, if hovered == Some(grip) { Ink::Hovered } else { Ink::Travel });
    }
}

impl MarkerGrip {
    /// The dot under the pointer, in a 2D view.
    pub fn under(editor: &Editor, pointer: &Pointer) -> Option<Self> {
        pointer.view.camera.flat_axis()?;
        let mut grips = grips(editor, &pointer.view).into_iter();
        grips.find(|&(_, place)| pointer.distance_to(place) < REACH).map(|(grip, _)| grip)
    }

    /// What a mouse action does anywhere in a 2D view.
    pub fn of_action(action: MouseAction, pointer: &Pointer) -> Option<Self> {
        pointer.view.camera.flat_axis()?;
        match action {
            MouseAction::PlaceCamera => Some(Self::Place),
            MouseAction::AimCamera => Some(Self::Aim),
            _ => None,
        }
    }

    /// The camera keeps its depth on the view's hidden axis.
    pub fn follow(self, editor: &mut Editor, pointer: &Pointer) {
        let Some(hidden) = pointer.view.camera.flat_axis() else { return };
        let eye = &mut editor.views[0].camera;
        let offset = (pointer.ray().origin - eye.position) * (1.0 - hidden.unit());
        match self {
            Self::Place => eye.position += offset,
            Self::Aim if offset == DVec3::ZERO => return,
            Self::Aim if hidden == Axis::Z => eye.yaw = yaw_of(offset),
            Self::Aim => {
                eye.pitch = (-offset.z).atan2(offset.truncate().length()).to_degrees();
                let ahead = eye.level_forward();
                let level = offset.with_z(0.0).normalize_or_zero();
                // Pointing behind it turns it to that side.
                if ahead.dot(level) < 0.0 {
                    eye.yaw = yaw_of(ahead.reflect(level));
                } else if ahead.dot(level) == 0.0 && level != DVec3::ZERO {
                    eye.yaw = yaw_of(level);
                }
            }
        }
        editor.confine_camera();
    }

    pub fn hints(self) -> Vec<Hint> {
        vec![Hint::Fixed(
            "Drag",
            if self == Self::Aim { "aim the camera" } else { "move the camera" },
        )]
    }
}

pub(super) fn yaw_of(direction: DVec3) -> f64 {
    direction.y.atan2(direction.x).to_degrees().rem_euclid(360.0)
}
