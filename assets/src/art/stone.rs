//! Masonry, paving, marble and plaster.

use glam::{Vec2, Vec3, vec2};

use super::noise::{clouds, hash, noise, speckle, warp};
use super::pieces::{Piece, bond, crazy_paving, from_nearest, inset, laid_out};
use super::relief::{Texel, bead, line, mix, ramp, rgb};

/// A weathered face of the given colour. `roughness` is about 1 for split stone.
fn weathered(point: Vec2, colour: Vec3, roughness: f32, seed: u32) -> Texel {
    let mottle = clouds(point, [4, 6], 5, seed);
    let pits = ramp(0.42, 0.75, noise(point, [64, 80], seed) + 0.35 * mottle);
    let relief = clouds(point, [8, 12], 4, seed ^ 1);
    let shade = 1.0 + 0.1 * mottle + 0.025 * speckle(point, seed) - 0.09 * pits;
    Texel::matte(colour * shade, roughness * (1.9 * relief - 0.7 * pits))
}

fn limestone(point: Vec2) -> Texel {
    weathered(point, rgb(0xbdb19a), 0.3, 21)
}

/// A stone between two colours, lighter or darker than its neighbours.
fn stone_colour(piece: Piece, [first, second]: [u32; 2], variety: f32) -> Vec3 {
    mix(first, second, 0.5 + 0.5 * piece.random(0)) * (1.0 + variety * piece.random(1))
}

/// Sets `face` in mortar, with chipped edges that round over within `bevel` pixels.
fn set_in_mortar(point: Vec2, piece: Piece, face: Texel, mortar: u32, bevel: f32) -> Texel {
    let chips = clouds(point, [20, 20], 3, piece.id);
    let inset = piece.inset + 0.7 * chips - 1.5 * ramp(0.25, 0.9, -chips);
    let rounding = 1.0 - (1.0 - (inset / bevel).clamp(0.0, 1.0)).powi(2);
    let grime = 0.9 + 0.1 * ramp(0.0, 2.0 * bevel, inset);
    let face = Texel { colour: face.colour * grime, ..face }.raised(0.5 * bevel * rounding);
    let sand = 0.07 * speckle(point, 2) + 0.2 * noise(point, [12, 12], 3);
    face.over(Texel::matte(rgb(mortar) * (1.0 + sand), sand * 2.0 - 0.4), ramp(0.6, 1.9, inset))
}

pub(super) fn blocks(point: Vec2) -> Texel {
    #[rustfmt::skip]
    const BLOCKS: [[u8; 4]; 10] = [
        [0, 0, 144, 64], [144, 0, 112, 64],
        [52, 64, 72, 64], [124, 64, 84, 64], [208, 64, 100, 64],
        [20, 128, 136, 64], [156, 128, 120, 64],
        [228, 192, 96, 64], [68, 192, 64, 64], [132, 192, 96, 64],
    ];
    let piece = laid_out(point, &BLOCKS, 3.0);
    let face = weathered(point, stone_colour(piece, [0xb9ab90, 0xa9a393], 0.06), 0.7, piece.id);
    set_in_mortar(point, piece, face.raised(piece.tilt(0.008)), 0x857c6b, 5.0)
}

pub(super) fn rubble(point: Vec2) -> Texel {
    let piece = crazy_paving(warp(point, 6, 4.0, 1), [4, 6], 0.85, 1.6);
    let face = weathered(point, stone_colour(piece, [0x9c8d76, 0x83847f], 0.13), 1.3, piece.id);
    set_in_mortar(point, piece, face.raised(piece.tilt(0.03)), 0x655e52, 8.0)
}

pub(super) fn flagstones(point: Vec2) -> Texel {
    #[rustfmt::skip]
    const FLAGS: [[u8; 4]; 8] = [
        [0, 224, 128, 128], [128, 224, 64, 96], [192, 224, 64, 64], [192, 32, 64, 64],
        [128, 64, 64, 96], [192, 96, 128, 128], [64, 96, 64, 64], [64, 160, 128, 64],
    ];
    // Shifted, so that no joint runs along the texture's edge.
    let piece = laid_out(warp(point, 8, 0.8, 4) + 16.0, &FLAGS, 4.0);
    let face = weathered(point, stone_colour(piece, [0x968e7e, 0x83857f], 0.08), 0.45, piece.id);
    // Riven stone parts in thin sheets.
    let layer = clouds(point, [3, 4], 5, hash(piece.id, 1));
    let sheets = ramp(-0.27, -0.23, layer) + ramp(0.15, 0.19, layer);
    let face = Texel { colour: face.colour * (0.98 + 0.02 * sheets), ..face }.raised(0.4 * sheets);
    set_in_mortar(point, piece, face, 0x57534a, 4.0)
}

pub(super) fn cobbles(point: Vec2) -> Texel {
    let piece = crazy_paving(warp(point, 8, 2.5, 2), [7, 8], 0.55, 2.0);
    let face = weathered(point, stone_colour(piece, [0x908676, 0x767a7c], 0.15), 0.6, piece.id);
    let face = Texel { gloss: 0.15, ..face };
    let moss = Texel::matte(rgb(0x4d5c30) * (1.0 + 0.25 * speckle(point, 5)), 0.8);
    let mossy = ramp(0.0, 0.4, clouds(point, [4, 4], 3, 9)) * ramp(3.5, 0.5, piece.inset);
    moss.over(set_in_mortar(point, piece, face, 0x4f483d, 11.0), 0.8 * mossy)
}

pub(super) fn brick(point: Vec2) -> Texel {
    let piece = bond(point, [4, 12], 0.5, 2.0);
    let fired = stone_colour(piece, [0x87503f, 0x9c6a50], 0.1);
    let colour = fired.lerp(rgb(0x5c3c38), 0.6 * ramp(0.6, 1.0, piece.random(2)));
    let bloom = 0.16 * ramp(0.1, 0.8, clouds(point, [5, 5], 4, 8));
    let face = weathered(point, colour.lerp(rgb(0xcdbfa8), bloom), 0.6, piece.id);
    set_in_mortar(point, Piece { inset: piece.inset - 0.3, ..piece }, face, 0xaaa08c, 3.5)
}

pub(super) fn roof_slates(point: Vec2) -> Texel {
    let piece = bond(point, [6, 8], 0.5, 0.0);
    let down = piece.from_centre.y / 32.0 + 0.5;
    let chipped = 1.1 * clouds(point, [32, 32], 2, piece.id);
    // Each slate runs on under the row above, so only its lower corners show.
    let inside = inset(piece.from_centre + vec2(0.0, 17.0), vec2(20.7, 32.0), 7.0) + chipped;
    let colour = stone_colour(piece, [0x535c66, 0x5e6063], 0.12) * (0.8 + 0.26 * down.sqrt());
    let slate = weathered(point, colour, 0.4, piece.id).raised(4.5 * down + piece.tilt(0.02));
    Texel { gloss: 0.1, ..slate }.over(Texel::matte(rgb(0x363b45), -0.5), ramp(-0.5, 1.0, inside))
}

fn marble(point: Vec2, [ground, cloud, vein]: [u32; 3], seed: u32) -> Texel {
    let flow = warp(point, 3, 26.0, seed);
    let slanted = vec2(flow.x + flow.y, flow.y);
    let main = clouds(slanted, [2, 1], 6, seed ^ 1).abs();
    let fine = clouds(slanted, [5, 3], 4, seed ^ 2).abs();
    let presence = ramp(-0.45, 0.45, noise(point, [3, 3], seed ^ 3));
    let veins = (0.5 * ramp(0.035, 0.0, main) + 0.3 * ramp(0.2, 0.0, main))
        * (0.3 + 0.7 * presence)
        + 0.26 * ramp(0.04, 0.0, fine) * (1.0 - presence);
    let body = mix(ground, cloud, 0.4 + 0.7 * clouds(flow, [5, 5], 5, seed ^ 4));
    Texel { colour: body.lerp(rgb(vein), veins), height: 0.0, gloss: 0.1 }
}

const WHITE_MARBLE: [u32; 3] = [0xe4ded1, 0xcfc9be, 0x7f7c7a];
const GREEN_MARBLE: [u32; 3] = [0x1f332d, 0x36503f, 0xa9b8a0];

pub(super) fn white_marble(point: Vec2) -> Texel {
    marble(point, WHITE_MARBLE, 40)
}

pub(super) fn green_marble(point: Vec2) -> Texel {
    marble(point, GREEN_MARBLE, 56)
}

pub(super) fn chequered_marble(point: Vec2) -> Texel {
    let piece = bond(point, [2, 2], 0.0, 1.0);
    let is_white = (point.x < 128.0) == (point.y < 128.0);
    let slab = marble(
        point,
        if is_white { WHITE_MARBLE } else { [0x262b2a, 0x39413d, 0x9aa094] },
        piece.id,
    );
    slab.over(Texel::matte(rgb(0x6f6a5f), -0.8), ramp(0.2, 1.8, piece.inset))
}

pub(super) fn plaster(point: Vec2) -> Texel {
    let trowel = clouds(warp(point, 4, 18.0, 6), [5, 5], 3, 7);
    let colour = mix(0xdcd0b5, 0xcdbe9f, 0.45 + 0.5 * clouds(point, [3, 3], 5, 8));
    let height =
        1.2 * trowel + 0.22 * ramp(0.0, 0.08, trowel) + 0.22 * clouds(point, [48, 48], 2, 9);
    Texel::matte(colour * (1.0 + 0.012 * speckle(point, 1)), height)
}

/// Upright flutes, 16 units apart at the usual scale.
pub(super) fn column(point: Vec2) -> Texel {
    let flute = bead(from_nearest(point.x - 16.0, 32.0), 13.0);
    let stone = limestone(point);
    Texel { colour: stone.colour * (1.06 - 0.008 * flute), ..stone }.raised(-0.5 * flute)
}

/// A carved band, 32 units high at the usual scale: fillet, dentils, egg and dart, and beads.
pub(super) fn trim(point: Vec2) -> Texel {
    let y = point.y % 64.0;
    let fillet = 5.0 * line(y - 4.0, 3.4);
    let dentils = 4.0 * line(y - 13.0, 5.6) * line(from_nearest(point.x - 8.0, 16.0), 5.0);
    let rail = bead(y - 23.0, 3.0);
    let from_egg = vec2(from_nearest(point.x - 16.0, 32.0), (y - 34.0) * 0.66);
    let dart = bead(from_nearest(point.x, 32.0), (51.0 - y).clamp(0.1, 10.0) / 4.0);
    let eggs = (0.7 * bead(from_egg.length(), 8.0)).max(1.4 * bead(from_egg.length() - 11.2, 2.0));
    let ovolo = eggs.max(dart) * ramp(25.0, 27.0, y);
    let pearls = bead(vec2(from_nearest(point.x - 4.0, 8.0), y - 56.5).length(), 3.8);
    let height =
        fillet.max(dentils).max(rail).max(ovolo).max(pearls).max(3.0 * line(y - 63.0, 1.6));
    let stone = limestone(point);
    Texel { colour: stone.colour * (0.93 + 0.03 * height), ..stone }.raised(height)
}
