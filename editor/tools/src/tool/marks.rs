//! Read-outs that several tools draw.

use glam::DVec3;
use jamb_document::format_vector;
use jamb_geometry::{Aabb, Axis};
use jamb_view::camera::View;
use jamb_view::overlay::{Ink, Overlay, format_rounded};

/// A line for each axis of a move, in that axis's colour, and the distance at its end.
pub(crate) fn draw_trace(start: DVec3, offset: DVec3, is_locked: bool, overlay: &mut Overlay) {
    let mut from = start;
    for axis in Axis::ALL.into_iter().filter(|axis| offset[axis.index()] != 0.0) {
        let to = from + offset * axis.unit();
        overlay.line([from, to], Ink::Axis(axis), if is_locked { 4.0 } else { 2.0 });
        from = to;
    }
    if offset != DVec3::ZERO {
        overlay.label(from, format_vector(offset), Ink::Handle);
    }
}

/// A box's size, written on three edges: those that meet nearest the camera, or in 2D
/// the top and the right one.
pub(crate) fn draw_sizes(view: &View, bounds: Aabb, overlay: &mut Overlay) {
    let camera = view.camera;
    let towards = match camera.flat_axis() {
        Some(_) => camera.up() + camera.right(),
        None => camera.position - bounds.center(),
    };
    let nearest = DVec3::select(towards.cmpgt(DVec3::ZERO), bounds.max, bounds.min);
    for axis in Axis::ALL.into_iter().filter(|&axis| Some(axis) != camera.flat_axis()) {
        let index = axis.index();
        let mut middle = nearest;
        middle[index] = bounds.center()[index];
        let size = format_rounded(bounds.size()[index], 3);
        if size != "0" {
            overlay.label(middle, size, Ink::Axis(axis));
        }
    }
}

/// An arrow of travel. Its head has four barbs, so that it reads from any side.
pub(crate) fn draw_arrow(overlay: &mut Overlay, from: DVec3, to: DVec3) {
    let Some(direction) = (to - from).try_normalize() else { return };
    let length = (from.distance(to) / 3.0).min(12.0);
    let (side, other) = direction.any_orthonormal_pair();
    overlay.line([from, to], Ink::Travel, 2.5);
    for barb in [side, -side, other, -other] {
        overlay.line([to, to + (barb * 0.4 - direction) * length], Ink::Travel, 2.5);
    }
}
