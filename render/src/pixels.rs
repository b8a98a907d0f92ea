//! Fits a picture to its texture slot and makes its mipmaps. This is the slow part of loading one, and needs no GPU.

use glam::{Vec2, Vec3};

use crate::TextureSlot;

type Texel = [u8; 4];

/// A picture ready for [`Textures::fill`](crate::Textures::fill).
pub struct MipChain {
    pub(crate) slot: TextureSlot,
    /// Square, from the slot's side down to one texel.
    pub(crate) levels: Vec<Vec<Texel>>,
}

impl MipChain {
    /// `rgba` holds rows from the top. Returns `None` if it does not hold `size` texels, or holds none.
    pub fn new(slot: TextureSlot, size: [u32; 2], rgba: &[u8]) -> Option<Self> {
        let [width, height] = size.map(|side| side as usize);
        if rgba.is_empty() || rgba.len() != width * height * 4 {
            return None;
        }
        let side = slot.side() as usize;
        let mut picture = Picture { width, height, texels: bytemuck::cast_slice(rgba).to_vec() };
        while picture.width >= 2 * side || picture.height >= 2 * side {
            picture = picture.shrunk(picture.width >= 2 * side, picture.height >= 2 * side);
        }
        if (picture.width, picture.height) != (side, side) {
            picture = picture.stretched(side);
        }
        let mut levels = Vec::new();
        while picture.width > 1 {
            let next = picture.shrunk(true, true);
            levels.push(std::mem::replace(&mut picture, next).texels);
        }
        levels.push(picture.texels);
        Some(Self { slot, levels })
    }

    pub(crate) fn mean(&self) -> Texel {
        self.levels[self.levels.len() - 1][0]
    }
}

/// The direction that a [sky box](crate::Blend::SkyBox) shows at a place in its picture, whose sides run from 0 to 1.
/// The picture is an unfolded octahedron, with straight up in the middle.
pub fn sky_box_direction(uv: Vec2) -> Vec3 {
    let flat = uv * 2.0 - 1.0;
    let height = 1.0 - flat.abs().element_sum();
    (flat + flat.signum() * height.min(0.0)).extend(height)
}

struct Picture {
    width: usize,
    height: usize,
    texels: Vec<Texel>,
}

impl Picture {
    /// Halves one or both sides. Colours are weighted by alpha, so that holes do not darken a cut-out's rim.
    fn shrunk(&self, halve_width: bool, halve_height: bool) -> Self {
        let (right, down) = (usize::from(halve_width), usize::from(halve_height));
        let (width, height) = (self.width >> right, self.height >> down);
        let mut texels = Vec::with_capacity(width * height);
        for y in 0..height {
            let upper = &self.texels[(y << down) * self.width..];
            let lower = &upper[down * self.width..];
            for x in 0..width {
                let x = x << right;
                let (mut red, mut green, mut blue, mut total) = (0, 0, 0, 0);
                for texel in [upper[x], upper[x + right], lower[x], lower[x + right]] {
                    let weight = u32::from(texel[3]) + 1;
                    red += u32::from(texel[0]) * weight;
                    green += u32::from(texel[1]) * weight;
                    blue += u32::from(texel[2]) * weight;
                    total += weight;
                }
                let mean = |sum: u32| ((sum + total / 2) / total) as u8;
                texels.push([mean(red), mean(green), mean(blue), ((total - 2) / 4) as u8]);
            }
        }
        Self { width, height, texels }
    }

    /// Resamples bilinearly to a square, wrapping round as a tiled texture does.
    fn stretched(&self, side: usize) -> Self {
        // For each new row or column: the two old ones, and the second's share of 256.
        let taps = |length: usize| -> Vec<(usize, usize, u32)> {
            let tap = |index: usize| {
                let place = (2 * index + 1) * length * 128 / side + length * 256 - 128;
                (place / 256 % length, (place / 256 + 1) % length, (place % 256) as u32)
            };
            (0..side).map(tap).collect()
        };
        let mix = |a: Texel, b: Texel, share: u32| {
            let channel = |i: usize| {
                ((u32::from(a[i]) * (256 - share) + u32::from(b[i]) * share + 128) >> 8) as u8
            };
            [channel(0), channel(1), channel(2), channel(3)]
        };
        let columns = taps(self.width);
        let mut wide = Vec::with_capacity(side * self.height);
        for row in self.texels.chunks_exact(self.width) {
            wide.extend(
                columns.iter().map(|&(left, right, share)| mix(row[left], row[right], share)),
            );
        }
        let mut texels = Vec::with_capacity(side * side);
        for (upper, lower, share) in taps(self.height) {
            texels.extend(
                (0..side).map(|x| mix(wide[upper * side + x], wide[lower * side + x], share)),
            );
        }
        Self { width: side, height: side, texels }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chain(size: [u32; 2], texel: impl Fn(u32, u32) -> Texel) -> MipChain {
        let rgba: Vec<u8> = (0..size[0] * size[1])
            .flat_map(|index| texel(index % size[0], index / size[0]))
            .collect();
        MipChain::new(TextureSlot::WHITE, size, &rgba).unwrap()
    }

    #[test]
    fn any_size_becomes_a_full_square_chain_of_the_same_colour() {
        for size in [[1, 1], [64, 64], [3, 200], [1000, 1], [129, 257]] {
            let chain = chain(size, |_, _| [10, 200, 77, 255]);
            let lengths: Vec<usize> = chain.levels.iter().map(Vec::len).collect();
            assert_eq!(lengths, [4096, 1024, 256, 64, 16, 4, 1], "{size:?}");
            assert!(
                chain.levels.iter().flatten().all(|&texel| texel == [10, 200, 77, 255]),
                "{size:?}"
            );
        }
    }

    #[test]
    fn stretching_keeps_each_half_where_it_was() {
        let chain = chain([16, 4], |x, _| if x < 8 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
        let row = &chain.levels[0][..64];
        assert_eq!((row[16], row[48]), ([255, 0, 0, 255], [0, 0, 255, 255]));
        assert_eq!(row[31][0], row[32][2], "the seam is in the middle");
    }

    #[test]
    fn holes_do_not_darken_the_mean() {
        let [red, _, _, alpha] =
            chain([64, 64], |x, _| if x % 2 == 0 { [255; 4] } else { [0; 4] }).mean();
        assert!(red > 250 && alpha == 128, "{red} {alpha}");
    }

    #[test]
    fn a_wrong_length_is_refused() {
        assert!(MipChain::new(TextureSlot::WHITE, [2, 2], &[0; 15]).is_none());
        assert!(MipChain::new(TextureSlot::WHITE, [0, 0], &[]).is_none());
    }
}
