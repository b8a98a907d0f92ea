//! Moving, adding and removing a brush's vertices.
//!
//! The result is the hull of the new vertices, so it is convex: a bent face splits, faces that
//! come into line fuse, and a vertex that ends up inside is gone. A face whose plane did not move
//! is kept whole; any other looks like the face that it has most corners of.

use glam::{DMat3, DVec2, DVec3};

use crate::tolerance::{COLLINEAR_SINE, SAME_VERTEX};
use crate::{Brush, BrushError, Face, Plane, Projection, Surface, TextureLock, UvMap, hull};

/// Free texture axes that a face has turned farther from than this cosine would smear the texture.
const LEAST_FACING: f64 = 0.5;

/// A corner's place before and after.
type Journey = (DVec3, DVec3);

impl Brush {
    /// `destination` gives each vertex its new place, or `None` to remove it. With `uv_lock` on,
    /// textures stretch so that corners keep their texels.
    pub fn reshaped(
        &self,
        destination: impl Fn(DVec3) -> Option<DVec3>,
        added: &[DVec3],
        uv_lock: TextureLock,
    ) -> Result<Self, BrushError> {
        let places: Vec<_> = self.vertices().iter().map(|&vertex| destination(vertex)).collect();
        if added.is_empty() && places.iter().zip(self.vertices()).all(|(to, at)| *to == Some(*at)) {
            return Ok(self.clone());
        }
        let journeys_to = |plane: Plane, face: usize| -> Vec<Journey> {
            let corners = self.corner_indices(face).iter().map(|&index| usize::from(index));
            corners
                .filter_map(|index| Some((self.vertices()[index], places[index]?)))
                .filter(|&(_, to)| plane.distance_to(to).abs() < SAME_VERTEX)
                .collect()
        };
        let ancestor = |plane: Plane| {
            // Shared corners decide, and the nearer direction breaks a tie.
            let kinship = |(index, face): (usize, &Face)| {
                let shared = journeys_to(plane, index).len() as f64;
                let facing = face.plane().normal.dot(plane.normal);
                (if face.plane() == plane { f64::MAX } else { shared + facing / 4.0 }, index)
            };
            let best = self.visible_faces().map(kinship).max_by(|a, b| a.0.total_cmp(&b.0));
            best.map_or(0, |(_, index)| index)
        };
        let points: Vec<_> = places.iter().flatten().chain(added).copied().collect();
        let hull = hull::around(&points, self.faces(), |_| self.faces()[0].surface)?;

        let mut faces: Vec<_> =
            hull.faces().iter().map(|face| (ancestor(face.plane()), *face)).collect();
        for (index, face) in &mut faces {
            let (old, plane) = (&self.faces()[*index], face.plane());
            let stretched = (uv_lock == TextureLock::On)
                .then(|| stretched(old, plane, journeys_to(plane, *index)))
                .flatten();
            face.surface = stretched.unwrap_or_else(|| {
                if old.plane() == plane { old.surface } else { old.surface.facing(plane.normal) }
            });
        }
        // In the old order, so that a saved map differs in as few lines as it can.
        faces.sort_by_key(|&(index, _)| index);
        Self::new(faces.into_iter().map(|(_, face)| face).collect())?.checked()
    }
}

impl Surface {
    /// For a face that looks another way: the same, unless that would smear the texture.
    pub fn facing(mut self, normal: DVec3) -> Self {
        if let Projection::Valve { axes, rotation, .. } | Projection::Quark { axes, rotation, .. } =
            &mut self.projection
            && axes[0].cross(axes[1]).normalize_or_zero().dot(normal).abs() < LEAST_FACING
        {
            *axes = crate::projection::legacy_axes(normal).0;
            *rotation = 0.0;
        }
        self
    }
}

/// Three corners fix a texture, and those that stayed have the first say. `None` when they leave
/// it as it was, or are too few.
fn stretched(old: &Face, plane: Plane, mut journeys: Vec<Journey>) -> Option<Surface> {
    journeys.sort_by_key(|(from, to)| from != to);
    let first = *journeys.first()?;
    let second = *journeys.iter().find(|(_, to)| to.distance(first.1) > SAME_VERTEX)?;
    let along = second.1 - first.1;
    let third = *journeys.iter().find(|(_, to)| {
        (*to - first.1).reject_from(along).length() > SAME_VERTEX + COLLINEAR_SINE * along.length()
    })?;
    if [first, second, third].iter().all(|(from, to)| from == to) {
        return None;
    }
    let before = old.uv_map(DVec2::ONE);
    let steps = [second, third].map(|(from, _)| before.uv(from) - before.uv(first.0));
    let solve = DMat3::from_cols(along, third.1 - first.1, plane.normal).transpose().inverse();
    let gradients = [0, 1].map(|row| solve * DVec3::new(steps[0][row], steps[1][row], 0.0));
    let offset = before.uv(first.0) - DVec2::from(gradients.map(|it| it.dot(first.1)));
    let map = UvMap { gradients, offset };
    let projection = old.surface.projection.showing(&map, plane, first.1, DVec2::ONE);
    Some(Surface { projection, ..old.surface })
}
