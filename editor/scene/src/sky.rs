//! Folds a sky box's six images into the one that the renderer takes.

use glam::{Vec2, Vec3};
use jamb_assets::materials::Image;
use jamb_render::sky_box_direction;

pub(crate) const SIDE: u32 = 1024;

/// For each of `SKY_FACES`: the way to look at it, and the ways that its image runs right and down.
const FRAMES: [[Vec3; 3]; 6] = [
    [Vec3::X, Vec3::NEG_Y, Vec3::NEG_Z],
    [Vec3::NEG_X, Vec3::Y, Vec3::NEG_Z],
    [Vec3::NEG_Y, Vec3::NEG_X, Vec3::NEG_Z],
    [Vec3::Y, Vec3::X, Vec3::NEG_Z],
    [Vec3::Z, Vec3::NEG_Y, Vec3::X],
    [Vec3::NEG_Z, Vec3::NEG_Y, Vec3::NEG_X],
];

pub(crate) fn fold(faces: &[Image]) -> Image {
    Image::from_fn(SIDE, SIDE, |x, y| {
        let direction = sky_box_direction((Vec2::new(x as f32, y as f32) + 0.5) / SIDE as f32);
        let depth = direction.abs().max_element();
        let seen =
            faces.iter().zip(&FRAMES).find(|(_, [forward, ..])| forward.dot(direction) == depth);
        seen.map_or([0, 0, 0, u8::MAX], |(face, [_, right, down])| {
            let texel = |along: &Vec3, length: u32| {
                (((along.dot(direction) / depth + 1.0) / 2.0 * length as f32) as u32)
                    .min(length - 1)
            };
            let [red, green, blue, _] =
                face.pixel(texel(right, face.width), texel(down, face.height));
            [red, green, blue, u8::MAX]
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn up_is_in_the_middle_and_the_horizon_rings_it_upright() {
        let faces: Vec<Image> =
            (0..6).map(|face| Image::from_fn(2, 2, |x, y| [face, x as u8, y as u8, 0])).collect();
        let sky = fold(&faces);
        let at = |u: f32, v: f32| sky.pixel((u * SIDE as f32) as u32, (v * SIDE as f32) as u32);
        assert_eq!([at(0.5, 0.5)[0], at(0.01, 0.01)[0]], [4, 5]);
        assert_eq!(at(0.9, 0.52), [0, 0, 0, 255], "+X, a little to the left and above the horizon");
        assert_eq!([at(0.1, 0.5)[0], at(0.5, 0.1)[0], at(0.5, 0.9)[0]], [1, 2, 3]);
    }
}
