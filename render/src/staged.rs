//! The faces of a mesh as their shaders draw them: cut up as the compiler cuts them, or as sprites.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use glam::{DVec3, Vec2, Vec3};

use crate::paint::{LightKind, LightVertex};
use crate::shader::{Form, ShaderId};
use crate::{Corner, Light, Staging};

/// Along each axis of one polygon. A finer grid is made coarser.
const MAX_CUTS: f32 = 64.0;
/// A corner this close to a cut lies on it.
const ON_CUT: f32 = 0.1;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct StagedVertex {
    /// A sprite's centre, or the middle of a beam's end.
    position: Vec3,
    uv: Vec2,
    normal: Vec3,
    /// For a sprite, how far right and up the corner is. For a beam, its axis times how far the
    /// corner is to the side of that.
    spread: Vec3,
    light: LightVertex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct StagedKey {
    pub shader: ShaderId,
    pub form: Form,
    pub light: LightKind,
}

pub(crate) struct StagedBatch {
    pub key: StagedKey,
    pub indices: Range<u32>,
    /// The box that it stays in, however it is deformed.
    pub min: DVec3,
    pub max: DVec3,
}

#[derive(Default)]
pub(crate) struct StagedBuilder {
    batches: BTreeMap<StagedKey, Triangles>,
}

#[derive(Default)]
struct Triangles {
    vertices: Vec<StagedVertex>,
    indices: Vec<u32>,
    reach: f32,
}

impl Triangles {
    fn add_fan(&mut self, corners: &[StagedVertex]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend_from_slice(corners);
        for last in first + 2..self.vertices.len() as u32 {
            self.indices.extend_from_slice(&[first, last - 1, last]);
        }
    }
}

impl StagedBuilder {
    pub fn polygon(&mut self, staging: Staging, light: Light, corners: &[Corner]) {
        let vertices = vertices(staging, light, corners);
        let quad = <[StagedVertex; 4]>::try_from(&vertices[..]);
        match (staging.form, quad) {
            (Form::Sprite, Ok(quad)) => {
                self.batch(staging, Form::Sprite, light).add_fan(&sprite(quad));
            }
            (Form::Beam, Ok(quad)) => {
                self.batch(staging, Form::Beam, light).add_fan(&beam(quad));
            }
            _ => {
                let batch = self.batch(staging, Form::Fixed, light);
                for piece in subdivided(vertices, staging.subdivision.into(), light.kind()) {
                    batch.add_fan(&piece);
                }
            }
        }
    }

    /// The game takes the vertices of sprites and beams four at a time.
    pub fn triangles(
        &mut self,
        staging: Staging,
        light: Light,
        corners: &[Corner],
        indices: &[u32],
    ) {
        let mut vertices = vertices(staging, light, corners);
        let (quads, rest) = vertices.as_chunks_mut::<4>();
        let has_quads = rest.is_empty() && indices.len() == 6 * quads.len();
        let form = if has_quads { staging.form } else { Form::Fixed };
        let batch = self.batch(staging, form, light);
        if form == Form::Sprite {
            for &mut quad in quads {
                batch.add_fan(&sprite(quad));
            }
            return;
        }
        if form == Form::Beam {
            for quad in quads {
                *quad = beam(*quad);
            }
        }
        let first = batch.vertices.len() as u32;
        batch.vertices.extend(vertices);
        batch.indices.extend(indices.iter().map(|index| first + index));
    }

    fn batch(&mut self, staging: Staging, form: Form, light: Light) -> &mut Triangles {
        let key = StagedKey { shader: staging.id, form, light: light.kind() };
        let batch = self.batches.entry(key).or_default();
        batch.reach = staging.reach.into();
        batch
    }

    /// Appends the vertices and indices to a mesh's. Also returns how many vertices there are.
    pub fn finish(self, bytes: &mut Vec<u8>, indices: &mut Vec<u32>) -> (Vec<StagedBatch>, u32) {
        let mut batches = Vec::new();
        let mut count = 0;
        for (key, triangles) in self.batches {
            if triangles.indices.is_empty() {
                continue;
            }
            let mut min = DVec3::INFINITY;
            let mut max = DVec3::NEG_INFINITY;
            for vertex in &triangles.vertices {
                let reach = triangles.reach + vertex.spread.length();
                min = min.min((vertex.position - reach).as_dvec3());
                max = max.max((vertex.position + reach).as_dvec3());
            }
            let start = indices.len() as u32;
            indices.extend(triangles.indices.iter().map(|index| index + count));
            count += triangles.vertices.len() as u32;
            bytes.extend_from_slice(bytemuck::cast_slice(&triangles.vertices));
            batches.push(StagedBatch { key, indices: start..indices.len() as u32, min, max });
        }
        (batches, count)
    }
}

/// The compiler takes whole repeats off a surface, to bring its middle between 0 and 1. Clamped,
/// turning and stretching images depend on that.
fn vertices(staging: Staging, light: Light, corners: &[Corner]) -> Vec<StagedVertex> {
    let uvs = corners.iter().map(|corner| corner.uv);
    let middle = uvs.clone().fold(Vec2::MAX, Vec2::min).midpoint(uvs.fold(Vec2::MIN, Vec2::max));
    let repeats = if staging.keeps_repeats { Vec2::ZERO } else { middle.floor() };
    let vertex = |(index, corner): (usize, &Corner)| StagedVertex {
        position: corner.position,
        uv: corner.uv - repeats,
        normal: corner.normal,
        spread: Vec3::ZERO,
        light: light.at_corner(index),
    };
    corners.iter().enumerate().map(vertex).collect()
}

/// A square with the whole image on it, whatever the quad had.
fn sprite(quad: [StagedVertex; 4]) -> [StagedVertex; 4] {
    let position = quad.iter().map(|vertex| vertex.position).sum::<Vec3>() / 4.0;
    let half_side = quad[0].position.distance(position) * FRAC_1_SQRT_2;
    [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO].map(|uv| {
        let spread = Vec3::new(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0) * half_side;
        StagedVertex { position, uv, spread, ..quad[0] }
    })
}

/// The shortest edge and the one opposite are its ends.
fn beam(mut quad: [StagedVertex; 4]) -> [StagedVertex; 4] {
    let corners = quad.map(|vertex| vertex.position);
    let length = |[from, to]: [usize; 2]| corners[from].distance(corners[to]);
    let shortest = |ends: &[[usize; 2]; 2]| length(ends[0]).min(length(ends[1]));
    let pairings = [[[0, 1], [2, 3]], [[0, 2], [1, 3]], [[0, 3], [1, 2]]];
    let ends = pairings.into_iter().min_by(|a, b| shortest(a).total_cmp(&shortest(b)));
    let ends = ends.unwrap_or(pairings[0]);
    let middles = ends.map(|[from, to]| corners[from].midpoint(corners[to]));
    let axis = (middles[1] - middles[0]).normalize_or_zero();
    for (end, middle) in ends.into_iter().zip(middles) {
        for index in end {
            let vertex = &mut quad[index];
            let side = (vertex.position - middle).dot(axis.cross(-vertex.normal)).signum();
            vertex.spread = axis * side * length(end) / 2.0;
            vertex.position = middle;
        }
    }
    quad
}

/// Cuts a convex polygon along the world's grid of that step. 0 leaves it whole.
fn subdivided(whole: Vec<StagedVertex>, step: f32, light: LightKind) -> Vec<Vec<StagedVertex>> {
    let mut pieces = vec![whole];
    if step == 0.0 {
        return pieces;
    }
    for axis in 0..3 {
        let places = pieces.iter().flatten().map(|vertex| vertex.position[axis]);
        let low = places.clone().fold(f32::MAX, f32::min);
        let high = places.fold(f32::MIN, f32::max);
        let step = step * ((high - low) / step / MAX_CUTS).ceil().max(1.0);
        let first = (low / step).floor() + 1.0;
        let cuts = (0..MAX_CUTS as u16).map(|index| (first + f32::from(index)) * step);
        let cuts = Vec::from_iter(cuts.take_while(|&cut| cut < high));
        for mut rest in std::mem::take(&mut pieces) {
            for &cut in &cuts {
                if let Some([below, above]) = split(&rest, axis, cut, light) {
                    pieces.push(below);
                    rest = above;
                }
            }
            pieces.push(rest);
        }
    }
    pieces
}

/// `None` if the polygon does not reach across the cut.
fn split(
    corners: &[StagedVertex],
    axis: usize,
    cut: f32,
    light: LightKind,
) -> Option<[Vec<StagedVertex>; 2]> {
    let mut below = Vec::new();
    let mut above = Vec::new();
    let height = |vertex: &StagedVertex| vertex.position[axis] - cut;
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        below.extend((height(from) <= ON_CUT).then_some(*from));
        above.extend((height(from) >= -ON_CUT).then_some(*from));
        if height(from).min(height(to)) < -ON_CUT && height(from).max(height(to)) > ON_CUT {
            let share = height(from) / (height(from) - height(to));
            let mut between = if share < 0.5 { *from } else { *to };
            between.position = from.position.lerp(to.position, share);
            between.uv = from.uv.lerp(to.uv, share);
            // Vertex light has a luxel for each corner, with nothing between them.
            if light == LightKind::Lightmap {
                between.light.luxel = from.light.luxel.lerp(to.light.luxel, share);
            }
            below.push(between);
            above.push(between);
        }
    }
    (below.len() >= 3 && above.len() >= 3).then_some([below, above])
}
