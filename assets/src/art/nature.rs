//! Grass, water and sky.

use glam::{Vec2, vec2};

use super::noise::{cell_id, clouds, random, speckle, warp};
use super::pieces::crazy_paving;
use super::relief::{SIDE, Texel, line, mix, ramp, rgb};

/// Blades scattered over a grid; the highest at each point shows.
pub(super) fn grass(point: Vec2) -> Texel {
    const CELLS: i32 = 32;
    const BLADES_PER_CELL: u32 = 5;
    let pitch = SIDE / CELLS as f32;
    let dryness = 0.4 + 0.6 * clouds(point, [4, 4], 3, 1);
    let mut top = Texel::matte(rgb(0x36461f) * (1.0 + 0.2 * speckle(point, 2)), 0.0);
    for neighbour in 0..9 {
        let cell =
            (point / pitch).floor() + vec2((neighbour % 3) as f32, (neighbour / 3) as f32) - 1.0;
        for blade in 0..BLADES_PER_CELL {
            let id = cell_id([cell.x as i32, cell.y as i32], [CELLS; 2], blade);
            let offset = point - (cell + 0.5 + vec2(random(id, 0), random(id, 1)) / 2.0) * pitch;
            let direction = vec2(random(id, 2), random(id, 3)).normalize_or(Vec2::Y);
            let toward_tip = offset.dot(direction) / (2.0 * pitch) + 0.5;
            let cover = line(offset.perp_dot(direction), 1.0 - 0.9 * toward_tip);
            let height = 0.4 + 0.8 * toward_tip + 0.3 * random(id, 4);
            if cover > 0.0 && (0.0..1.0).contains(&toward_tip) && height > top.height {
                let green = mix(0x4f7531, 0x869447, dryness + 0.3 * random(id, 5));
                top = Texel::matte(green * (0.8 + 0.35 * toward_tip), height).over(top, cover);
            }
        }
    }
    top
}

pub(super) fn water(point: Vec2) -> Texel {
    let flow = warp(point, 5, 16.0, 3);
    let caustic =
        |counts, shift: f32| ramp(9.0, -3.0, crazy_paving(flow + shift, counts, 0.9, 2.5).inset);
    let light = 0.26 * caustic([5, 6], 0.0).powi(2) + 0.12 * caustic([8, 10], 40.0).powi(2);
    let deep = mix(0x22525f, 0x34767c, 0.5 + 0.6 * clouds(flow, [3, 3], 3, 4));
    Texel {
        colour: deep.lerp(rgb(0xa8dcd4), light),
        height: 2.2 * clouds(flow, [6, 9], 2, 5),
        gloss: 0.25,
    }
}

pub(super) fn sky(point: Vec2) -> Texel {
    let density = |point| clouds(warp(point, 4, 9.0, 6), [3, 3], 6, 17);
    let here = density(point);
    let blue = mix(0x6493c8, 0x8db1d8, 0.45 + 0.9 * here);
    // Darker where there is more cloud toward the sun.
    let shade = 0.15 + 1.3 * (density(point - vec2(3.0, 5.0)) - here) + 0.5 * ramp(0.25, 0.8, here);
    Texel::matte(blue.lerp(mix(0xfdf8ee, 0xb4bfd2, shade), 0.92 * ramp(-0.15, 0.6, here)), 0.0)
}
