//! What a view shows about the camera: its marker in 2D, and the walls of its box in 3D.

use glam::{DVec2, DVec3};
use jamb_geometry::{Aabb, Axis};
use jamb_view::camera::View;
use jamb_view::overlay::{Fill, Ink, Overlay};

use super::marker::{self, MarkerGrip};
use crate::core::Editor;

/// A wall starts to show at this distance, and its pattern reaches as far to each side.
const BARRIER_REACH: f64 = 128.0;
const CELL_RADIUS: f64 = 4.5;

pub(crate) fn draw_camera_marks(
    editor: &Editor,
    view: &View,
    hovered: Option<MarkerGrip>,
    overlay: &mut Overlay,
) {
    if view.camera.flat_axis().is_none() {
        return draw_barrier(editor.camera_bounds(), view.camera.position, overlay);
    }
    overlay.outline(editor.camera_bounds(), Ink::Travel, 1.0);
    marker::draw(editor, view, hovered, overlay);
}

/// A honeycomb on each wall that is near, fixed to the wall and brightest nearest the eye.
pub fn draw_barrier(bounds: Aabb, eye: DVec3, overlay: &mut Overlay) {
    let pitch = DVec2::new(3.0_f64.sqrt(), 1.5) * CELL_RADIUS;
    for (axis, wall) in Axis::ALL.into_iter().flat_map(|it| [(it, bounds.min), (it, bounds.max)]) {
        let wall = wall * axis.unit();
        let [u, v] = axis.others().map(Axis::unit);
        if (eye - wall).dot(axis.unit()).abs() > BARRIER_REACH {
            continue;
        }
        let place = |point: DVec2| (wall + u * point.x + v * point.y).clamp(bounds.min, bounds.max);
        let nearest = DVec2::new(eye.dot(u), eye.dot(v));
        let [first, last] = [-1.0, 1.0].map(|it| ((nearest + it * BARRIER_REACH) / pitch).round());
        let rows = first.y as i32..=last.y as i32;
        for (row, column) in
            rows.flat_map(|row| (first.x as i32..=last.x as i32).map(move |it| (row, it)))
        {
            let middle =
                DVec2::new(f64::from(column) + f64::from(row & 1) / 2.0, row.into()) * pitch;
            let nearness = 1.0 - place(middle).distance(eye) / BARRIER_REACH;
            if nearness > 0.0 {
                let corners = (0..6).map(|corner| {
                    let angle = (f64::from(corner) * 60.0 + 30.0).to_radians();
                    place(middle + DVec2::from_angle(angle) * CELL_RADIUS * 0.86)
                });
                let opacity = (0.4 * nearness * nearness) as f32;
                overlay.fills.push(Fill { corners: corners.collect(), ink: Ink::Travel, opacity });
            }
        }
    }
}
