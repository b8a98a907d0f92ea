//! Random fields that repeat exactly once across a texture, so whatever is built of them tiles.

use glam::{Vec2, vec2};

use super::relief::SIDE;

pub(super) fn hash(first: u32, second: u32) -> u32 {
    let mixed = first.wrapping_mul(0x9E37_79B1) ^ second.wrapping_add(1).wrapping_mul(0x85EB_CA77);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D);
    let mixed = (mixed ^ mixed >> 12).wrapping_mul(0x297A_2D39);
    mixed ^ mixed >> 15
}

/// From -1 to 1: the `index`th random number of the thing called `id`.
pub(super) fn random(id: u32, index: u32) -> f32 {
    (hash(id, index) >> 8) as f32 / (1 << 23) as f32 - 1.0
}

/// A random id for a cell of a grid that wraps round.
pub(super) fn cell_id(cell: [i32; 2], counts: [i32; 2], seed: u32) -> u32 {
    let [column, row] = [cell[0].rem_euclid(counts[0]), cell[1].rem_euclid(counts[1])];
    hash((column + (row << 12)) as u32, seed)
}

/// Gradient noise, mostly within ±0.6, with `counts` bumps across and down.
pub(super) fn noise(point: Vec2, counts: [i32; 2], seed: u32) -> f32 {
    let (x, y) = (point.x * counts[0] as f32 / SIDE, point.y * counts[1] as f32 / SIDE);
    let (left, top) = (x.floor(), y.floor());
    let (x, y) = (x - left, y - top);
    let slope = |right: i32, down: i32| {
        let id = cell_id([left as i32 + right, top as i32 + down], counts, seed);
        let [across, along] = [f32::from(id as i16), f32::from((id >> 16) as i16)];
        (across * (x - right as f32) + along * (y - down as f32)) / 24_000.0
    };
    let blend =
        |from: f32, to: f32, t: f32| from + (to - from) * t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    blend(blend(slope(0, 0), slope(1, 0), x), blend(slope(0, 1), slope(1, 1), x), y)
}

/// Octaves of [`noise`], each twice as fine and a little over half as strong as the last.
pub(super) fn clouds(point: Vec2, counts: [i32; 2], octaves: u32, seed: u32) -> f32 {
    let (mut sum, mut strength) = (0.0, 1.0);
    for octave in 0..octaves {
        // Shifted, or every octave would be zero at the first one's grid points.
        let shifted = point + vec2(37.3, 91.7) * octave as f32;
        sum += strength * noise(shifted, counts.map(|count| count << octave), hash(seed, octave));
        strength *= 0.55;
    }
    sum
}

/// `point`, pushed about smoothly by up to about `pixels`.
pub(super) fn warp(point: Vec2, count: i32, pixels: f32, seed: u32) -> Vec2 {
    let push = |axis| clouds(point, [count; 2], 2, hash(seed, axis));
    point + vec2(push(0), push(1)) * pixels
}

/// From -1 to 1, different for every pixel.
pub(super) fn speckle(point: Vec2, seed: u32) -> f32 {
    random(cell_id([point.x as i32, point.y as i32], [SIDE as i32; 2], seed), 0)
}
