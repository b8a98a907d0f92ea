//! Ways to divide a texture into blocks, boards and stones that carry on across its edges.

use std::f32::consts::SQRT_2;

use glam::{Vec2, vec2};

use super::noise::{cell_id, hash, random};
use super::relief::SIDE;

/// The piece that a point is in.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub id: u32,
    pub from_centre: Vec2,
    /// Pixels from the nearest joint.
    pub inset: f32,
}

impl Piece {
    fn rectangle(id: u32, from_corner: Vec2, size: Vec2, corner_radius: f32) -> Self {
        let from_centre = from_corner - size / 2.0;
        Self { id, from_centre, inset: inset(from_centre, size / 2.0, corner_radius) }
    }

    /// From -1 to 1, the same all over the piece.
    pub fn random(self, index: u32) -> f32 {
        random(self.id, index)
    }

    /// A slope of its own, up to `steepness`, as no two stones lie alike.
    pub fn tilt(self, steepness: f32) -> f32 {
        self.from_centre.dot(vec2(self.random(90), self.random(91))) * steepness
    }
}

/// How far inside a rounded rectangle a point is; negative outside.
pub(super) fn inset(from_centre: Vec2, half_size: Vec2, corner_radius: f32) -> f32 {
    let beyond = from_centre.abs() - half_size + corner_radius;
    corner_radius - beyond.max(Vec2::ZERO).length() - beyond.max_element().min(0.0)
}

/// The offset from the nearest of points `pitch` apart, of which one is at 0.
pub(super) fn from_nearest(value: f32, pitch: f32) -> f32 {
    value - (value / pitch).round() * pitch
}

/// Equal pieces, with each row `stagger` of a piece on from the last.
pub(super) fn bond(point: Vec2, counts: [i32; 2], stagger: f32, corner_radius: f32) -> Piece {
    let size = SIDE / vec2(counts[0] as f32, counts[1] as f32);
    let row = (point.y / size.y).floor();
    let point = point + Vec2::X * row.rem_euclid(counts[1] as f32) * stagger * size.x;
    let column = (point.x / size.x).floor();
    let id = cell_id([column as i32, row as i32], counts, 7);
    Piece::rectangle(id, point - vec2(column, row) * size, size, corner_radius)
}

/// Rectangles as `[left, top, width, height]`, which cover the texture and may run off its edges.
pub(super) fn laid_out(point: Vec2, rectangles: &[[u8; 4]], corner_radius: f32) -> Piece {
    let piece = |(index, rectangle): (u32, &[u8; 4])| {
        let [left, top, width, height] = rectangle.map(f32::from);
        let from_corner = (point - vec2(left, top)).rem_euclid(Vec2::splat(SIDE));
        (from_corner.x <= width && from_corner.y <= height).then(|| {
            Piece::rectangle(hash(index, 3), from_corner, vec2(width, height), corner_radius)
        })
    };
    let in_joint = Piece { id: 0, from_centre: Vec2::ZERO, inset: 0.0 };
    (0..).zip(rectangles).find_map(piece).unwrap_or(in_joint)
}

/// Diagonal herringbone. A piece's Y runs along its length.
pub(super) fn herringbone(point: Vec2) -> Piece {
    const WIDTHS_ACROSS: i32 = 12;
    const WIDTHS_LONG: i32 = 6;
    let step = SIDE / WIDTHS_ACROSS as f32;
    let turned = vec2(point.x + point.y, point.y - point.x) / step;
    let (i, j) = (turned.x.floor() as i32, turned.y.floor() as i32);
    let phase = (i - j).rem_euclid(2 * WIDTHS_LONG);
    let lies_along_i = phase < WIDTHS_LONG;
    let (i, j) = if lies_along_i { (i - phase, j) } else { (i, j + phase + 1 - 2 * WIDTHS_LONG) };
    let from_corner = turned - vec2(i as f32, j as f32);
    let from_corner = if lies_along_i { vec2(from_corner.y, from_corner.x) } else { from_corner };
    let id = cell_id([i - j, i + j], [2 * WIDTHS_ACROSS; 2], 5) & !1 | u32::from(lies_along_i);
    let width = step / SQRT_2;
    Piece::rectangle(id, from_corner * width, vec2(1.0, WIDTHS_LONG as f32) * width, 0.0)
}

/// Voronoi cells on staggered rows, of which there must be an even number.
pub(super) fn crazy_paving(point: Vec2, counts: [i32; 2], jitter: f32, rounding: f32) -> Piece {
    let size = SIDE / vec2(counts[0] as f32, counts[1] as f32);
    let row = (point.y / size.y).floor() as i32;
    let seeds: [(u32, Vec2); 15] = std::array::from_fn(|index| {
        let row = row + index as i32 / 3 - 2;
        let stagger = row.rem_euclid(2) as f32 / 2.0;
        let column = (point.x / size.x - stagger).floor() as i32 + index as i32 % 3 - 1;
        let id = cell_id([column, row], counts, 11);
        let shift = vec2(random(id, 80), random(id, 81)) * jitter / 2.0;
        (id, (vec2(column as f32 + stagger, row as f32) + 0.5 + shift) * size - point)
    });
    let nearer = |best: (u32, Vec2), seed: (u32, Vec2)| {
        if seed.1.length_squared() < best.1.length_squared() { seed } else { best }
    };
    let (id, to_centre) = seeds.into_iter().fold(seeds[0], nearer);
    let others = seeds.iter().filter(|seed| seed.0 != id);
    let to_joints =
        others.map(|&(_, other)| ((to_centre + other) / 2.0).dot((other - to_centre).normalize()));
    // A soft minimum rounds the corners off.
    let inset = -rounding * to_joints.map(|pixels| (-pixels / rounding).exp()).sum::<f32>().ln();
    Piece { id, from_centre: -to_centre, inset }
}

/// How far inside a flower of `petals` petals a point is; negative outside.
pub(super) fn rosette(from_centre: Vec2, radius: f32, petals: f32) -> f32 {
    let petal = (from_centre.to_angle() * petals / 2.0).cos().abs();
    radius * (0.55 + 0.45 * petal.sqrt()) - from_centre.length()
}
