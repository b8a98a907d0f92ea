//! Fits a picture to its texture slot and makes its mipmaps. This is the slow part of loading one, and needs no GPU.

use glam::{Vec2, Vec3};

use crate::TextureSlot;

type Texel = [u8; 4];

/// Every other channel of a texel.
const LANES: u32 = 0x00FF_00FF;

/// A picture ready for [`Textures::fill`](crate::Textures::fill).
pub struct MipChain {
    pub slot: TextureSlot,
    /// Square, from the slot's side down to one texel.
    pub(crate) levels: Vec<Vec<Texel>>,
}

impl MipChain {
    /// `rgba` holds rows from the top. Returns `None` if it does not hold `size` texels, or holds none.
    pub fn new(slot: TextureSlot, size: [u32; 2], rgba: Vec<u8>) -> Option<Self> {
        let [width, height] = size.map(|side| side as usize);
        if rgba.is_empty() || rgba.len() != width * height * 4 {
            return None;
        }
        let side = slot.side() as usize;
        let texels = bytemuck::cast_slice_box::<u8, Texel>(rgba.into()).into_vec();
        let mut picture = Picture { width, height, texels };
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
#[inline]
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
            let [upper, lower] = [upper, lower].map(|row| &row[..self.width]);
            if halve_width && is_opaque(upper) && is_opaque(lower) {
                let pairs = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
                texels.extend(pairs.map(|(&[a, b], &[c, d])| plain_mean([a, b, c, d])));
                continue;
            }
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
        let columns = taps(self.width);
        let mut wide = Vec::with_capacity(side * self.height);
        for row in self.texels.chunks_exact(self.width) {
            wide.extend(
                columns.iter().map(|&(left, right, share)| mix(row[left], row[right], share)),
            );
        }
        let mut texels = Vec::with_capacity(side * side);
        for (upper, lower, share) in taps(self.height) {
            let [upper, lower] = [upper, lower].map(|row| &wide[row * side..][..side]);
            texels.extend(upper.iter().zip(lower).map(|(&a, &b)| mix(a, b, share)));
        }
        Self { width: side, height: side, texels }
    }
}

fn is_opaque(row: &[Texel]) -> bool {
    row.iter().fold(u32::MAX, |all, &texel| all & u32::from_le_bytes(texel)) >> 24 == 0xFF
}

/// Two channels at a time, each in half of a word.
fn plain_mean(texels: [Texel; 4]) -> Texel {
    let words = texels.map(u32::from_le_bytes);
    let mean = |shift: u32| {
        let sum: u32 = words.iter().map(|word| (word >> shift) & LANES).sum();
        (((sum + 0x0002_0002) >> 2) & LANES) << shift
    };
    (mean(0) | mean(8)).to_le_bytes()
}

/// `share` of 256 is the second's.
fn mix(a: Texel, b: Texel, share: u32) -> Texel {
    let [a, b] = [a, b].map(u32::from_le_bytes);
    let lanes = |shift: u32| {
        let sum = ((a >> shift) & LANES) * (256 - share) + ((b >> shift) & LANES) * share;
        (((sum + 0x0080_0080) >> 8) & LANES) << shift
    };
    (lanes(0) | lanes(8)).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chain(size: [u32; 2], texel: impl Fn(u32, u32) -> Texel) -> MipChain {
        let rgba: Vec<u8> = (0..size[0] * size[1])
            .flat_map(|index| texel(index % size[0], index / size[0]))
            .collect();
        MipChain::new(TextureSlot::WHITE, size, rgba).unwrap()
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
    fn opaque_rows_shrink_as_any_others_do() {
        let texel = |x: u32, y: u32| [x * 37 + y, x * y, 255 - y, 255].map(|it| it as u8);
        // One hole in each row takes the general way.
        let holed = chain([64, 64], |x, y| if x == 0 { [0; 4] } else { texel(x, y) });
        let [holed, whole] = [holed, chain([64, 64], texel)].map(|it| it.levels[1].clone());
        assert!((0..1024).all(|index| index % 32 == 0 || holed[index] == whole[index]));
    }

    #[test]
    fn a_wrong_length_is_refused() {
        assert!(MipChain::new(TextureSlot::WHITE, [2, 2], vec![0; 15]).is_none());
        assert!(MipChain::new(TextureSlot::WHITE, [0, 0], vec![]).is_none());
    }
}
