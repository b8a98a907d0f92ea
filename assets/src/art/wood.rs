//! Boards, joinery and doors.

use glam::{Vec2, Vec2Swizzles, vec2};

use super::metal::{brass, iron, stud};
use super::noise::{clouds, hash, noise, random};
use super::pieces::{bond, from_nearest, herringbone, inset, rosette};
use super::relief::{Texel, bead, line, mix, ramp, rgb};

/// The late and the early wood of each ring.
const OAK: [u32; 2] = [0x654427, 0x9a7146];
const DARK_OAK: [u32; 2] = [0x3f2a1b, 0x6c4c2f];
const MAHOGANY: [u32; 2] = [0x452217, 0x77412a];
const WEATHERED_OAK: [u32; 2] = [0x4b3a29, 0x82694b];

/// Timber with its grain along Y. Each `seed` is another board.
fn timber(point: Vec2, [dark, light]: [u32; 2], seed: u32) -> Texel {
    let point = point + vec2(random(seed, 1), random(seed, 2)) * 128.0;
    // A flat-sawn board cuts the rings at a shallow angle, so they show as contour lines.
    let depth =
        4.5 * noise(point, [5, 1], seed) + 0.22 * noise(point, [24, 6], seed ^ 1) + point.x / 8.0;
    let phase = depth.rem_euclid(1.0);
    let ring = ramp(0.2, 0.8, phase) * ramp(1.0, 0.8, phase);
    let fibres = noise(point, [160, 7], seed ^ 2);
    let streaks = clouds(point, [14, 1], 3, seed ^ 3);
    let colour = mix(dark, light, 0.68 - 0.27 * ring + 0.3 * fibres + 0.3 * streaks);
    Texel { colour: colour * (1.0 + 0.08 * random(seed, 3)), height: 0.16 * fibres, gloss: 0.25 }
}

fn with_joint(board: Texel, inset: f32) -> Texel {
    board
        .raised(1.2 * ramp(0.0, 3.0, inset))
        .over(Texel::matte(rgb(0x24180f), -0.5), ramp(0.0, 1.4, inset))
}

pub(super) fn planks(point: Vec2) -> Texel {
    let piece = bond(point.yx(), [1, 8], 0.375, 0.0);
    let board = with_joint(timber(point, OAK, piece.id), piece.inset);
    let from_nail = (piece.from_centre.abs() - vec2(121.0, 8.0)).length();
    Texel { colour: rgb(0x35302c), height: 0.8, gloss: 0.3 }.over(board, line(from_nail, 1.3))
}

pub(super) fn beam(point: Vec2) -> Texel {
    let wood = timber(point, DARK_OAK, 5);
    let checks = ramp(0.5, 0.72, clouds(point, [40, 2], 2, 6));
    let adze = clouds(point, [6, 5], 2, 7).abs();
    Texel::matte(wood.colour * (1.0 - 0.45 * checks), 2.5 * wood.height + 2.0 * adze - 1.4 * checks)
}

pub(super) fn parquet(point: Vec2) -> Texel {
    let piece = herringbone(point);
    let block = timber(piece.from_centre, [0x7a5230, 0xae8250], piece.id);
    // The two directions catch the light differently.
    let block =
        Texel { colour: block.colour * if piece.id & 1 == 0 { 0.9 } else { 1.02 }, ..block };
    block.over(Texel::matte(rgb(0x452c19), -0.4), ramp(-0.3, 1.2, piece.inset))
}

/// A raised and fielded panel in its frame. `half_size` is the opening's.
fn framed_panel(point: Vec2, from_centre: Vec2, half_size: Vec2, wood: [u32; 2], id: u32) -> Texel {
    let inside = inset(from_centre, half_size, 0.0);
    if inside < 0.0 {
        let beside = from_centre.x.abs() - half_size.x;
        let frame = if beside > 0.0 { timber(point, wood, 1) } else { timber(point.yx(), wood, 1) };
        return Texel { colour: frame.colour * (1.0 - 0.3 * line(beside, 0.3)), ..frame };
    }
    let moulding = 0.8 * bead(inside - 2.5, 2.5) - 4.5 * ramp(3.0, 8.0, inside);
    let field = 2.6 * ((inside - 9.0) / 8.0).clamp(0.0, 1.0) + 0.9 * ramp(16.5, 18.0, inside);
    let panel = timber(point, wood, id).raised(moulding + field);
    Texel { colour: panel.colour * (0.92 + 0.18 * ramp(6.0, 18.0, inside)), ..panel }
}

pub(super) fn panelling(point: Vec2) -> Texel {
    let piece = bond(point, [4, 2], 0.0, 0.0);
    framed_panel(point, piece.from_centre, vec2(25.0, 55.0), [0x513520, 0x845c37], piece.id)
}

/// Six panels. Fitted to a leaf twice as high as it is wide, they have a door's proportions.
pub(super) fn door_leaf(point: Vec2) -> Texel {
    const SQUEEZE: Vec2 = vec2(0.8, 1.25);
    let (row, middle, half_height) = match point.y {
        ..56.0 => (0, 31.0, 18.0),
        ..160.0 => (1, 105.0, 46.0),
        _ => (2, 203.0, 34.0),
    };
    let from_centre = vec2((point.x - 128.0).abs() - 56.0, point.y - middle) * SQUEEZE;
    let half_size = vec2(44.0, half_height) * SQUEEZE;
    let id = hash(row, u32::from(point.x < 128.0));
    let leaf = framed_panel(point, from_centre, half_size, MAHOGANY, id);
    let inlay = line(inset(from_centre, half_size, 0.0) - 2.5, 0.8);
    Texel { height: leaf.height, ..brass(point) }.over(leaf, 0.6 * inlay)
}

/// Heavy boards under studded straps, for a gate, a trapdoor or a drawbridge.
pub(super) fn door_planks(point: Vec2) -> Texel {
    let piece = bond(point, [6, 1], 0.0, 0.0);
    let wood = timber(point, WEATHERED_OAK, piece.id);
    let from_joint = 256.0 / 12.0 - piece.from_centre.x.abs();
    let board = with_joint(Texel::matte(wood.colour, 3.0 * wood.height), from_joint - 0.3);
    let from_strap = from_nearest(point.y - 64.0, 128.0);
    let stain =
        1.0 - 0.25 * ramp(34.0, 8.0, from_strap.abs()) * ramp(-0.5, 0.5, noise(point, [30, 3], 4));
    let strap = iron(point).raised(4.0 + stud(vec2(piece.from_centre.x, from_strap), 5.0));
    let edge = from_strap.abs() + 0.8 * noise(point, [16, 4], 8);
    strap.over(Texel { colour: board.colour * stain, ..board }, ramp(12.0, 10.0, edge))
}

/// Beams round sunken blue panels, each with a gilt rose.
pub(super) fn ceiling_coffers(point: Vec2) -> Texel {
    let piece = bond(point, [2, 2], 0.0, 0.0);
    let Vec2 { x, y } = piece.from_centre.abs();
    let steps = 3.0 * ramp(10.0, 12.5, piece.inset) + 4.0 * ramp(17.0, 24.0, piece.inset);
    let frame = timber(if x > y { point } else { point.yx() }, DARK_OAK, 2).raised(-steps);
    let paint = Texel::matte(mix(0x2b4058, 0x38526b, 0.5 + clouds(point, [8, 8], 3, 3)), -8.0);
    let coffer = paint.over(frame, ramp(23.5, 25.0, piece.inset));
    let petals = rosette(piece.from_centre, 21.0, 8.0);
    let boss = bead(piece.from_centre.length(), 6.0);
    let rose = brass(point).raised(0.6 * bead(petals - 5.0, 5.0).max(boss + 1.0) - 7.0);
    let fillet = brass(point).raised(bead(piece.inset - 15.0, 2.0) - 3.0);
    fillet.over(rose.over(coffer, ramp(-0.6, 0.6, petals)), line(piece.inset - 15.0, 1.4))
}
