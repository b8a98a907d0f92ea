//! Patterned things: tiles, carpet, wallpaper and windows.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use glam::{Vec2, Vec3, vec2};

use super::noise::{cell_id, clouds, hash, noise, random, speckle};
use super::pieces::{bond, from_nearest, rosette};
use super::relief::{Texel, bead, line, mix, ramp, rgb};

fn inside(pixels: f32) -> f32 {
    ramp(-0.7, 0.7, pixels)
}

fn from_lattice(point: Vec2, pitch: f32) -> Vec2 {
    vec2(from_nearest(point.x, pitch), from_nearest(point.y, pitch))
}

/// Cream octagons with terracotta and slate keys.
pub(super) fn tiles(point: Vec2) -> Texel {
    let piece = bond(point, [4, 4], 0.0, 0.0);
    let from_key = from_lattice(point, 64.0);
    let in_key = (17.0 - from_key.abs().element_sum()) * FRAC_1_SQRT_2;
    let key_number = ((point - from_key) / 64.0).round().element_sum() as i32;
    let (glaze, from_joint) = if in_key > 0.0 {
        (rgb(if key_number % 2 == 0 { 0x94452f } else { 0x34485a }), in_key)
    } else {
        (mix(0xd9ccb0, 0xc9b998, 0.5 + 0.5 * piece.random(0)), piece.inset.min(-in_key))
    };
    let wear = clouds(point, [10, 10], 4, 2);
    let colour = glaze * (1.0 + 0.05 * wear + 0.012 * speckle(point, 1));
    let tile = Texel { colour, height: 1.3 * ramp(0.5, 3.5, from_joint) + 0.3 * wear, gloss: 0.3 };
    tile.over(Texel::matte(rgb(0x7d7464), -0.2), ramp(0.3, 1.5, from_joint))
}

/// Crimson pile with a gold trellis and medallions.
pub(super) fn carpet(point: Vec2) -> Texel {
    const GOLD: u32 = 0xbf9850;
    const NAVY: u32 = 0x262c48;
    let (major, minor) = (from_lattice(point - 64.0, 128.0), from_lattice(point, 128.0));
    let from_trellis = (major.abs().element_sum() - 64.0) * FRAC_1_SQRT_2;
    let pearls =
        vec2(from_trellis, from_nearest((major.x.abs() - major.y.abs()) * FRAC_1_SQRT_2, 11.314));
    let layers = [
        (0x5e1a20, inside(from_trellis)),
        (NAVY, line(from_trellis, 5.5)),
        (GOLD, 0.85 * line(from_trellis.abs() - 5.5, 0.7)),
        (GOLD, line(pearls.length(), 1.8)),
        (GOLD, inside(rosette(major, 30.0, 8.0))),
        (NAVY, inside(rosette(major, 27.0, 8.0))),
        (0xa8483a, inside(rosette(major, 17.0, 8.0))),
        (0xdcc79a, inside(rosette(major, 9.0, 4.0))),
        (NAVY, inside(2.5 - major.length())),
        (GOLD, 0.9 * line(rosette(minor, 24.0, 4.0), 0.9)),
        (GOLD, 0.9 * inside(rosette(minor.rotate(Vec2::splat(FRAC_1_SQRT_2)), 10.0, 4.0))),
    ];
    let dyed =
        layers.iter().fold(rgb(0x7f2428), |under, &(dye, cover)| under.lerp(rgb(dye), cover));
    let pile = 0.09 * speckle(point, 6) + 0.09 * clouds(point, [4, 12], 3, 7);
    Texel::matte(dyed * (1.0 + pile), 0.3 * noise(point, [128, 128], 8))
}

/// Sage green, with a sprig in each cell of an ogee lattice.
pub(super) fn wallpaper(point: Vec2) -> Texel {
    let sway = 16.0 * (point.y / 128.0 * TAU).cos();
    let from_stem = |side: f32| from_nearest(point.x + side * (16.0 + sway), 64.0).abs();
    let lattice = line(from_stem(1.0).min(from_stem(-1.0)) - 1.8, 0.6);
    let from_sprig = |shift: Vec2| {
        vec2(from_nearest(point.x - shift.x, 64.0), from_nearest(point.y - shift.y, 128.0))
    };
    let figure =
        lattice.max(sprig(from_sprig(Vec2::ZERO))).max(sprig(from_sprig(vec2(32.0, 64.0))));
    let ground = mix(0x4c6252, 0x566d5a, 0.5 + 0.5 * clouds(point, [3, 3], 3, 1));
    let silk = 1.0 + 0.05 * noise(point, [200, 24], 2) + 0.015 * speckle(point, 3);
    Texel::matte(ground.lerp(rgb(0x9ba278), 0.72 * figure) * silk, 0.15 * figure)
}

/// A round flower with a bud and a pearl above and below it.
fn sprig(from_centre: Vec2) -> f32 {
    let folded = from_centre.abs();
    let petals = rosette(from_centre, 17.0, 8.0).min(folded.length() - 5.0);
    let along = (folded.y - 19.0) / 18.0;
    let bud = (17.0 * along * (1.0 - along) - folded.x).min(9.0 - (folded.y - 28.0).abs());
    let pearls = (3.0 - folded.length()).max(1.8 - folded.distance(vec2(0.0, 41.0)));
    let veins = line(rosette(from_centre, 11.5, 8.0), 0.5);
    inside(petals.max(bud).max(pearls)) * (1.0 - 0.8 * veins)
}

/// Uneven, daylit glass between lead cames.
fn glazed(point: Vec2, tint: Vec3, id: u32, from_lead: f32) -> Texel {
    let ripple = clouds(point, [10, 5], 3, id);
    let glow =
        (1.0 + 0.1 * random(id, 0) + 0.16 * ripple) * (0.8 + 0.2 * ramp(1.0, 9.0, from_lead));
    let lead = Texel { colour: rgb(0x34353a), height: 0.6 * bead(from_lead, 2.6), gloss: 0.5 };
    lead.over(Texel::matte(tint * glow, 0.0), line(from_lead, 1.7))
}

/// A diamond pane's id, and the distance to its edge.
fn quarry(point: Vec2, across: i32, down: i32) -> (u32, f32) {
    let scale = vec2(across as f32, down as f32) / 256.0;
    let scaled = point * scale;
    let turned = vec2(scaled.x + scaled.y, scaled.x - scaled.y);
    let (i, j) = (turned.x.floor() as i32, turned.y.floor() as i32);
    let from_edge = from_lattice(turned, 1.0).abs().min_element() / scale.length();
    (cell_id([i + j, i - j], [2 * across, 2 * down], 9), from_edge)
}

pub(super) fn leaded_window(point: Vec2) -> Texel {
    let (id, from_lead) = quarry(point, 6, 4);
    glazed(point, mix(0xb2cfdd, 0xdde3c8, 0.4 + 0.5 * random(id, 1)), id, from_lead)
}

/// A rose in a field of blue quarries.
pub(super) fn stained_window(point: Vec2) -> Texel {
    const RUBY: u32 = 0xc42f38;
    const AMBER: u32 = 0xf0b63e;
    let from_centre = point - 128.0;
    let radius = from_centre.length();
    let from_corner = from_lattice(point, 256.0);
    // Which of `count` sectors this is, and how far it is to the sector's side.
    let sector = |count: f32| {
        let turns = (from_centre.to_angle() / TAU + 1.0) * count;
        ((turns % count) as u32, from_nearest(turns, 1.0).abs() / count * TAU * radius)
    };
    let (petal, corner) = (rosette(from_centre, 88.0, 8.0), rosette(from_corner, 46.0, 4.0));
    let spoke =
        from_nearest(from_centre.to_angle() / TAU * 8.0 + 0.5, 1.0).abs() / 8.0 * TAU * radius;
    let inner = rosette(from_centre, 44.0, 8.0);
    let (tint, id, from_lead) = if radius < 15.0 {
        (0xfbe9b0, 1, 15.0 - radius)
    } else if inner > 0.0 {
        (AMBER, 2, inner.min(radius - 15.0).min(spoke))
    } else if petal > 0.0 {
        let (index, _) = sector(16.0);
        let colour = if index.div_ceil(2) % 2 == 0 { RUBY } else { 0xe2684a };
        (colour, 3 + index.div_ceil(2) % 8, petal.min(-inner).min(spoke))
    } else if radius < 97.0 {
        let (index, side) = sector(8.0);
        (0x3f9a6c, 20 + index, side.min(-petal).min(97.0 - radius))
    } else if radius < 116.0 {
        let (index, side) = sector(24.0);
        let colour = if index % 2 == 0 { AMBER } else { 0xefe6c8 };
        (colour, 30 + index, side.min(radius - 97.0).min(116.0 - radius))
    } else if corner > 0.0 {
        let from_eye = from_corner.length() - 13.0;
        (if from_eye < 0.0 { AMBER } else { RUBY }, 60, corner.min(from_eye.abs()))
    } else {
        let (id, side) = quarry(point, 8, 8);
        (if id % 3 == 0 { 0x4f86cc } else { 0x3560b4 }, id, side.min(radius - 116.0).min(-corner))
    };
    glazed(point, rgb(tint), hash(id, 4), from_lead)
}
