//! The lightmap of a face whose luxels follow its texture, and where each of them is sampled.

use glam::{DVec2, DVec3};
use jamb_geometry::{Plane, UvMap};

use super::layout::{Chart, Grid, LightmapId, Mapping};
use super::outline::nearest_point;
use crate::lights::Sample;
use crate::math::fingerprint;
use crate::surfaces::{Solids, Surface, TexturedFace};

const TEXELS_PER_LUXEL: f64 = 16.0;
/// A larger face gets a coarser grid. The compilers cut it up instead.
const MAX_SIDE: f64 = 512.0;
/// Covers the rounding in a face's corners, in luxels.
const ROUNDING: f64 = 1e-3;
/// How far a buried sample is moved at first, and then, in steps, where the compiler would have
/// cut the face and so finds its edge.
const NUDGE: f64 = 1.0;
const FAR_NUDGES: [f64; 5] = [0.125, 0.25, 0.5, 0.75, 1.0];
const DIRECTIONS: [[f64; 2]; 8] = [
    [-1.0, 0.0],
    [1.0, 0.0],
    [0.0, -1.0],
    [0.0, 1.0],
    [-1.0, -1.0],
    [1.0, -1.0],
    [-1.0, 1.0],
    [1.0, 1.0],
];

pub(super) fn chart(surface: &Surface, face: &TexturedFace, plane: Plane) -> Chart {
    let mut map = face.texels;
    let is_sane = map.gradients.iter().all(|it| it.length() < 1e6) && map.offset.length() < 1e12;
    if !is_sane || map.steps_on(plane).is_none() {
        map = UvMap { gradients: plane.tangents(), offset: DVec2::ZERO };
    }
    let corners = face.outline.iter().map(|&corner| map.uv(corner));
    let low = corners.clone().fold(DVec2::INFINITY, DVec2::min);
    let high = corners.fold(DVec2::NEG_INFINITY, DVec2::max);
    let first = |step: f64| (low / step + ROUNDING).floor();
    let count = |step: f64| (high / step - ROUNDING).ceil() - first(step) + 1.0;
    let mut step = TEXELS_PER_LUXEL;
    while count(step).max_element() > MAX_SIDE {
        step *= 2.0;
    }
    let size = count(step).to_array().map(|side| (side as u32).max(1));
    let grid = Grid { axes: map.gradients, origin: first(step) * step - map.offset, step };
    let numbers =
        [grid.axes[0], grid.axes[1], grid.origin.extend(step), plane.project(DVec3::ZERO)];
    let numbers = numbers.into_iter().flat_map(|vector| vector.as_vec3().to_array());
    let lightmap = LightmapId(fingerprint((surface.key, size), numbers));
    Chart { lightmap, size, mapping: Mapping::Planar(grid) }
}

/// Row by row, `size` cells of which `fineness` make a luxel's side.
pub(super) fn place(
    surface: &Surface,
    face: &TexturedFace,
    (plane, grid): (Plane, Grid),
    (size, fineness): ([usize; 2], usize),
    solids: &Solids,
) -> Vec<Option<Sample>> {
    let map = UvMap { gradients: grid.axes, offset: DVec2::ZERO };
    let steps = map.steps_on(plane).unwrap_or_else(|| plane.tangents()).map(|it| it * grid.step);
    let lengths = DVec2::from(steps.map(DVec3::length));
    let outline = Vec::from_iter(face.outline.iter().map(|&corner| grid.luxel_at(corner)));
    let lift = f64::from(surface.shader.lighting.sample_offset);
    let above = |at: DVec2, height: f64| {
        let offset = at - outline[0];
        face.outline[0] + steps[0] * offset.x + steps[1] * offset.y + plane.normal * height
    };
    let solids = solids.within(surface.bounds.grown(2.0 * lengths.max_element() + 2.0));
    let is_free = |at: DVec2| solids.is_free(above(at, lift));
    let is_on_face = |at: DVec2| nearest_point(&outline, at).abs_diff_eq(at, ROUNDING);
    let nudged = |at: DVec2, by: DVec2| {
        let mut places = DIRECTIONS.into_iter().map(|way| at + DVec2::from(way) * by);
        places.find(|&place| is_on_face(place) && is_free(place))
    };
    let sample_at =
        |at| Sample { position: above(at, lift).as_vec3(), normal: plane.normal.as_vec3() };

    let sample = |index: usize| {
        let cell = DVec2::new((index % size[0]) as f64, (index / size[0]) as f64);
        let wanted = (cell + 0.5) / fineness as f64 - 0.5;
        let at = nearest_point(&outline, wanted);
        let overhang = at.distance(wanted);
        // Where the next brush goes on in the same plane, the sample lies on that.
        if overhang > ROUNDING
            && face.is_in_world
            && !solids.is_free(above(wanted, -0.5))
            && [at, at.midpoint(wanted), wanted].into_iter().all(is_free)
        {
            return Some(sample_at(wanted));
        } else if overhang > 1.0 + ROUNDING {
            return None;
        } else if is_free(at) {
            return Some(sample_at(at));
        } else if let Some(place) = nudged(at, NUDGE / lengths) {
            return Some(sample_at(place));
        }
        match face.fallback {
            Some(center) => solids.is_free(center).then(|| Sample::facing_all(center.as_vec3())),
            None => {
                let mut distances = FAR_NUDGES.into_iter().map(|share| share + NUDGE / lengths);
                distances.find_map(|by| nudged(at, by)).map(sample_at)
            }
        }
    };
    (0..size[0] * size[1]).map(sample).collect()
}
