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

/// `face` decodes one of `SKY_FACES`. Each is used and freed in turn, which keeps it in the cache.
pub(crate) fn fold<E>(side: u32, face: impl Fn(usize) -> Result<Image, E>) -> Result<Image, E> {
    // For each face: the texels that show it, and where on it they look.
    let mut lookups: [Vec<(u32, [u16; 2])>; 6] = Default::default();
    for y in 0..side {
        for x in 0..side {
            let uv = (Vec2::new(x as f32, y as f32) + 0.5) / side as f32;
            let (index, place) = seen(sky_box_direction(uv));
            lookups[index].push((y * side + x, place.to_array().map(|it| (it * 65536.0) as u16)));
        }
    }
    let mut sky = Image { width: side, height: side, rgba: vec![0; (4 * side * side) as usize] };
    for (index, lookups) in lookups.into_iter().enumerate() {
        let face = face(index)?;
        for (texel, [u, v]) in lookups {
            let along = |share: u16, length: u32| (u32::from(share) * length) >> 16;
            let [red, green, blue, _] = face.pixel(along(u, face.width), along(v, face.height));
            sky.pixels_mut()[texel as usize] = [red, green, blue, u8::MAX];
        }
    }
    Ok(sky)
}

/// The face that lies in a direction, and the place on it from 0 to 1.
fn seen(direction: Vec3) -> (usize, Vec2) {
    let axis = direction.abs().max_position();
    let index = 2 * axis + usize::from(FRAMES[2 * axis][0][axis] * direction[axis] < 0.0);
    let [_, right, down] = FRAMES[index];
    let on_face = direction * (0.5 / direction[axis].abs());
    (index, Vec2::new(right.dot(on_face), down.dot(on_face)) + 0.5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn up_is_in_the_middle_and_the_horizon_rings_it_upright() {
        let face = |index| Image::from_fn(2, 2, |x, y| [index as u8, x as u8, y as u8, 0]);
        let sky = fold(SIDE, |index| Ok::<_, ()>(face(index))).unwrap();
        let at = |u: f32, v: f32| sky.pixel((u * SIDE as f32) as u32, (v * SIDE as f32) as u32);
        assert_eq!([at(0.5, 0.5)[0], at(0.01, 0.01)[0]], [4, 5]);
        assert_eq!(at(0.9, 0.52), [0, 0, 0, 255], "+X, a little to the left and above the horizon");
        assert_eq!([at(0.1, 0.5)[0], at(0.5, 0.1)[0], at(0.5, 0.9)[0]], [1, 2, 3]);
    }
}
