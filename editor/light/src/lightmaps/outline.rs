//! A convex polygon in a lightmap's plane.

use glam::DVec2;

pub(super) fn edges(outline: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> + Clone {
    (0..outline.len()).map(|index| [outline[index], outline[(index + 1) % outline.len()]])
}

/// The point of a convex polygon, inside included, that is nearest to `point`.
pub(crate) fn nearest_point(outline: &[DVec2], point: DVec2) -> DVec2 {
    let mut sides = edges(outline).map(|[from, to]| (to - from).perp_dot(point - from));
    if sides.clone().all(|side| side > 0.0) || sides.all(|side| side < 0.0) {
        return point;
    }
    let on_edges = edges(outline).map(|[from, to]| {
        let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-12);
        from.lerp(to, share.clamp(0.0, 1.0))
    });
    on_edges.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(point)
}
