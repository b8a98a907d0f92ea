//! Decides which surfaces share a lightmap, and how large each is.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use jamb_geometry::tolerance::PROJECTION_AXIS_LEAD;
use jamb_geometry::{Aabb, PatchMesh, Plane, SpatialIndex};

use super::layout::{Chart, Grid, LightmapId, Mapping};
use super::texel_grid;
use crate::error::{LightError, MAX_LUXELS, MAX_SAMPLES};
use crate::math::fingerprint;
use crate::surfaces::{Form, Surface};

/// The side of the game's lightmap pages.
const MAX_SIDE: f64 = 128.0;
/// Covers the rounding in a face's corners.
const ROUNDING: f64 = 1e-3;

pub(crate) struct Plan {
    pub chart: Chart,
    /// Places among the map's surfaces. Only flat ones share.
    pub surfaces: Vec<usize>,
}

/// For the surfaces that pass `is_wanted`.
pub(crate) fn plan(surfaces: &[Surface], is_wanted: impl Fn(&Surface) -> bool) -> Vec<Plan> {
    let mut plans = Vec::new();
    let mut coplanar = BTreeMap::<_, (Plane, Vec<usize>)>::new();
    for (place, surface) in surfaces.iter().enumerate().filter(|(_, it)| is_wanted(it)) {
        let (size, mapping) = match &surface.form {
            Form::Unlit => continue,
            &Form::Flat(plane) => {
                if let Some(face) = &surface.face {
                    let chart = texel_grid::chart(surface, face, plane);
                    plans.push(Plan { chart, surfaces: vec![place] });
                    continue;
                }
                let equation = (plane.normal * 1000.0).extend(plane.distance * 100.0).round();
                let brightness = surface.shader.lighting.brightness.to_bits();
                let equation = equation.to_array().map(|it| it as i64);
                let key = (surface.entity, equation, surface.step() as u32, brightness);
                coplanar.entry(key).or_insert((plane, Vec::new())).1.push(place);
                continue;
            }
            Form::Curved(mesh, points) => {
                (patch_size(mesh, *points, surface.step()), Mapping::Patch)
            }
            Form::Vertices(vertices) => {
                let count = vertices.len().max(1) as u32;
                let width = count.isqrt();
                ([width, count.div_ceil(width)], Mapping::Vertices)
            }
        };
        let lightmap = LightmapId(fingerprint((surface.key, size, mapping == Mapping::Patch), []));
        plans.push(Plan { chart: Chart { lightmap, size, mapping }, surfaces: vec![place] });
    }
    for (key, (plane, places)) in coplanar {
        let step = surfaces[places[0]].step();
        for (bounds, members) in touching_groups(surfaces, places) {
            let (grid, size) = grid_over(bounds, plane.normal, step);
            let numbers = grid.origin.extend(grid.step).as_vec3().to_array();
            let lightmap = LightmapId(fingerprint((key, size), numbers));
            let chart = Chart { lightmap, size, mapping: Mapping::Planar(grid) };
            plans.push(Plan { chart, surfaces: members });
        }
    }
    plans
}

/// Refuses lightmaps that would take more memory than the limits allow.
pub(crate) fn check_size(plans: &[Plan], supersampling: u32) -> Result<(), LightError> {
    let charts = plans.iter().map(|plan| plan.chart);
    let luxels: usize = charts.clone().map(|chart| chart.luxel_count()).sum();
    let samples = charts.map(|it| it.luxel_count() * it.fineness(supersampling).pow(2)).sum();
    if luxels > MAX_LUXELS {
        return Err(LightError::TooManyLuxels(luxels));
    } else if samples > MAX_SAMPLES {
        return Err(LightError::TooManySamples(samples));
    }
    Ok(())
}

/// A group takes in every surface that touches its bounds, which grow as it does.
fn touching_groups(surfaces: &[Surface], mut places: Vec<usize>) -> Vec<(Aabb, Vec<usize>)> {
    let order = |place: usize| {
        let Surface { shader, bounds, .. } = &surfaces[place];
        (shader.name, bounds.min.round().to_array().map(|it| it as i64))
    };
    places.sort_by_cached_key(|&place| order(place));
    let bounds_of = |member: usize| surfaces[places[member]].bounds;
    let mut unclaimed = SpatialIndex::default();
    for member in 0..places.len() {
        unclaimed.insert(member, bounds_of(member));
    }
    let mut is_claimed = vec![false; places.len()];
    let mut groups = Vec::new();
    for seed in 0..places.len() {
        if is_claimed[seed] {
            continue;
        }
        let mut bounds = Aabb::EMPTY;
        let mut members = Vec::new();
        let mut found = vec![seed];
        while !found.is_empty() {
            for member in found {
                unclaimed.remove(member, bounds_of(member));
                is_claimed[member] = true;
                bounds = bounds.union(bounds_of(member));
                members.push(places[member]);
            }
            found = unclaimed.touching(bounds.grown(ROUNDING));
        }
        members.sort_unstable();
        groups.push((bounds, members));
    }
    groups
}

/// The size counts from multiples of the step, although the grid starts at the bounds' corner.
fn grid_over(bounds: Aabb, normal: DVec3, least_step: f64) -> (Grid, [u32; 2]) {
    let lean = normal.abs();
    let axes = if lean.z > lean.x.max(lean.y) - PROJECTION_AXIS_LEAD {
        [0, 1]
    } else if lean.x > lean.y - PROJECTION_AXIS_LEAD {
        [1, 2]
    } else {
        [0, 2]
    };
    let count = |step: f64| {
        ((bounds.max - ROUNDING) / step).ceil() - ((bounds.min + ROUNDING) / step).floor() + 1.0
    };
    let mut step = least_step.max((bounds.size().max_element() / MAX_SIDE).floor());
    while count(step).max_element() > MAX_SIDE {
        step += 1.0;
    }
    let origin = DVec2::from(axes.map(|axis| (bounds.min[axis] / ROUNDING).round() * ROUNDING));
    let grid = Grid { axes: axes.map(|axis| DVec3::AXES[axis]), origin, step };
    (grid, axes.map(|axis| (count(step)[axis] as u32).max(1)))
}

fn patch_size(mesh: &PatchMesh, control_points: [usize; 2], step: f64) -> [u32; 2] {
    let lines = [mesh.columns, mesh.rows];
    let strides = [mesh.rows, 1];
    [0, 1].map(|side| {
        let at = |line: usize, place: usize| {
            mesh.vertices[line * strides[side] + place * strides[1 - side]].position
        };
        let widest_gap = |line: usize| {
            let gaps =
                (0..lines[1 - side]).map(|place| at(line, place).distance(at(line - 1, place)));
            gaps.fold(0.0, f64::max)
        };
        let length: f64 = (1..lines[side]).map(widest_gap).sum();
        ((length / step).ceil() + 1.0).max(control_points[side] as f64).min(MAX_SIDE) as u32
    })
}
