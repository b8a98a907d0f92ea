//! Iron, brass and the fittings made of them.

use glam::{Vec2, vec2};

use super::noise::{clouds, noise, speckle};
use super::pieces::{bond, crazy_paving, from_nearest};
use super::relief::{Texel, bead, line, mix, ramp, rgb};

/// The height of a round rivet head.
pub(super) fn stud(from_centre: Vec2, radius: f32) -> f32 {
    0.8 * bead(from_centre.length(), radius)
}

/// Wrought, with hammer marks and a little rust.
pub(super) fn iron(point: Vec2) -> Texel {
    let dent = crazy_paving(point, [12, 12], 0.9, 1.0).from_centre.length_squared();
    let scale = clouds(point, [5, 5], 5, 31);
    let colour = mix(0x37383a, 0x505153, 0.5 + 0.6 * scale) * (1.0 + 0.04 * speckle(point, 3));
    let bare = Texel { colour, height: 0.0045 * dent, gloss: 0.35 };
    let rust = Texel::matte(rgb(0x62412c), bare.height + 0.2 * speckle(point, 4));
    rust.over(bare, 0.5 * ramp(0.15, 0.8, clouds(point, [6, 6], 5, 32)))
}

/// Brushed, and tarnished in patches.
pub(super) fn brass(point: Vec2) -> Texel {
    let brushing = noise(point, [4, 200], 41) + 0.6 * noise(point, [2, 48], 42);
    let polish = mix(0xa07c38, 0xcfae5e, 0.5 + 0.55 * noise(point, [2, 3], 43) + 0.2 * brushing);
    let tarnish = 0.22 * ramp(0.0, 0.8, clouds(point, [6, 6], 5, 44));
    Texel { colour: polish.lerp(rgb(0x66582f), tarnish), height: 0.0, gloss: 0.9 }
}

pub(super) fn riveted_plate(point: Vec2) -> Texel {
    let piece = bond(point, [2, 2], 0.5, 3.0);
    let Vec2 { x, y } = piece.from_centre.abs();
    let from_rivet = vec2(x.max(y) - 54.0, from_nearest(x.min(y), 27.0));
    let wear = clouds(point, [5, 5], 5, piece.id);
    let steel = mix(
        0x5d6268,
        0x777b7e,
        0.5 + 0.3 * piece.random(0) + 0.4 * wear + 0.2 * noise(point, [6, 150], 1),
    );
    let damp = ramp(16.0, 0.0, piece.inset) + 0.6 * line(from_rivet.length() - 5.0, 1.5);
    let rust = 0.55 * ramp(0.3, 1.2, 0.7 * damp + clouds(point, [14, 5], 4, 2));
    let height = 2.0 * ramp(0.5, 3.5, piece.inset) + stud(from_rivet, 4.4) + 0.4 * wear;
    let plate = Texel { colour: steel.lerp(rgb(0x684630), rust), height, gloss: 0.45 - 0.6 * rust };
    plate.over(Texel::matte(rgb(0x23211f), -0.5), ramp(0.2, 1.4, piece.inset))
}

/// A red push button on a brass plate; fit it to a face.
pub(super) fn button(point: Vec2) -> Texel {
    let piece = bond(point, [1, 1], 0.0, 0.0);
    let radius = piece.from_centre.length();
    let from_screw = piece.from_centre.abs() - 88.0;
    let slot = line(from_screw.x + from_screw.y, 1.6) * line(from_screw.length(), 9.0);
    let border = 7.0 * ramp(0.0, 10.0, piece.inset) - 3.0 * ramp(15.0, 20.0, piece.inset);
    let collar = 0.8 * bead(radius - 68.0, 11.0) + bead(radius - 85.0, 3.0);
    let plate = brass(point).raised(border + collar + 0.6 * stud(from_screw, 11.0) - 2.5 * slot);
    let dome = Texel { colour: rgb(0x9c2420), height: 3.0 + 0.5 * bead(radius, 57.0), gloss: 1.0 };
    dome.over(plate, ramp(57.5, 56.0, radius))
}

/// Frosted glass behind brass glazing bars, with the flame in the middle.
pub(super) fn lamp(point: Vec2) -> Texel {
    let piece = bond(point, [1, 1], 0.0, 0.0);
    let Vec2 { x, y } = piece.from_centre.abs();
    let radius = piece.from_centre.length();
    let flame = ramp(165.0, 10.0, radius) + 0.06 * clouds(point, [24, 24], 2, 5);
    let glass = Texel::matte(
        mix(0xf0a848, 0xffe9b0, 1.5 * flame).lerp(rgb(0xfffdf2), ramp(0.6, 1.0, flame)),
        0.0,
    );
    let to_bar = ((x + y - 114.0).abs() * 0.707).min(if x + y > 114.0 {
        (x - y).abs() * 0.707
    } else {
        9.0
    });
    let metal = brass(point);
    let metal = Texel { colour: metal.colour * 0.62, ..metal };
    let glazed = metal.raised(0.6 * bead(to_bar, 3.6)).over(glass, line(to_bar, 3.0));
    metal.raised(0.5 * bead(piece.inset - 7.0, 8.0)).over(glazed, ramp(15.0, 13.5, piece.inset))
}
