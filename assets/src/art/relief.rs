//! Bakes light into a painted height field: a key light from the upper left, cast shadows, shade
//! in the hollows and a sheen. Everything wraps at the edges.

use glam::{Vec2, Vec3, vec2, vec3};
use jamb_formats::image::Image;

pub(crate) const TEXTURE_SIDE: u32 = 256;
pub(super) const SIDE: f32 = TEXTURE_SIDE as f32;
const PIXELS: usize = TEXTURE_SIDE as usize;
const HOLLOW_RADIUS: usize = 5;

/// One point of a surface.
#[derive(Clone, Copy)]
pub(super) struct Texel {
    /// sRGB, from 0 to 1.
    pub colour: Vec3,
    /// In pixels.
    pub height: f32,
    /// From 0 for stone to 1 for polished metal.
    pub gloss: f32,
}

impl Texel {
    pub fn matte(colour: Vec3, height: f32) -> Self {
        Self { colour, height, gloss: 0.0 }
    }

    /// This, laid over `ground` where `cover` is 1.
    pub fn over(self, ground: Self, cover: f32) -> Self {
        Self {
            colour: ground.colour.lerp(self.colour, cover),
            height: ground.height + (self.height - ground.height) * cover,
            gloss: ground.gloss + (self.gloss - ground.gloss) * cover,
        }
    }

    pub fn raised(self, pixels: f32) -> Self {
        Self { height: self.height + pixels, ..self }
    }
}

/// From `0xRRGGBB`.
pub(super) fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes().map(f32::from);
    vec3(red, green, blue) / 255.0
}

pub(super) fn mix(from: u32, to: u32, amount: f32) -> Vec3 {
    rgb(from).lerp(rgb(to), amount.clamp(0.0, 1.0))
}

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the lower.
pub(super) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The height of a half-round moulding at `offset` from its middle.
pub(super) fn bead(offset: f32, radius: f32) -> f32 {
    let t = (offset / radius).clamp(-1.0, 1.0);
    radius * (1.0 - t * t).powf(0.7)
}

/// 1 within `half_width` of a line at `offset`, with a soft edge.
pub(super) fn line(offset: f32, half_width: f32) -> f32 {
    ramp(half_width + 0.7, half_width - 0.7, offset.abs())
}

pub(super) fn bake(paint: fn(Vec2) -> Texel) -> Image {
    let centre = |at: usize| vec2((at % PIXELS) as f32, (at / PIXELS) as f32) + 0.5;
    let texels: Vec<_> = (0..PIXELS * PIXELS).map(|at| paint(centre(at))).collect();
    let heights: Vec<_> = texels.iter().map(|texel| texel.height).collect();
    let surroundings = blur_and_transpose(&blur_and_transpose(&heights));
    let to_light = vec3(-0.38, -0.58, 0.72).normalize();
    let to_highlight = (to_light + Vec3::Z).normalize();
    Image::from_fn(TEXTURE_SIDE, TEXTURE_SIDE, |x, y| {
        let index = |right: i32, down: i32| {
            let wrapped = |at: u32, by| at.wrapping_add_signed(by) as usize % PIXELS;
            wrapped(y, down) * PIXELS + wrapped(x, right)
        };
        let height = |right, down| heights[index(right, down)];
        let texel = texels[index(0, 0)];
        let normal =
            vec3(height(-1, 0) - height(1, 0), height(0, -1) - height(0, 1), 2.0).normalize();
        let overhang = |step: i32| height(-step * 2 / 3, -step) - texel.height - step as f32 * 0.9;
        let shadow = ramp(0.0, 2.5, overhang(2).max(overhang(3)).max(overhang(5)));
        let direct = normal.dot(to_light).max(0.0) / to_light.z * (1.0 - 0.55 * shadow);
        let hollow = 1.0 + 0.1 * (texel.height - surroundings[index(0, 0)]).clamp(-3.5, 0.8);
        // Warm light and cool shade, which sum to white on a flat surface.
        let light = vec3(0.42, 0.44, 0.48) + vec3(0.58, 0.56, 0.52) * direct;
        let sheen = normal.dot(to_highlight).max(0.0).powi(36) * texel.gloss * (1.0 - shadow);
        let colour = texel.colour * light * hollow + (texel.colour * 0.6 + 0.2) * sheen * 0.7;
        let [red, green, blue] = colour.to_array().map(|part| (part * 255.0 + 0.5) as u8);
        [red, green, blue, 255]
    })
}

/// Twice over, this blurs both ways and leaves the field upright.
fn blur_and_transpose(field: &[f32]) -> Vec<f32> {
    let width = 2 * HOLLOW_RADIUS + 1;
    let blurred = |at: usize| {
        let (row, first) = (&field[at % PIXELS * PIXELS..], at / PIXELS + PIXELS - HOLLOW_RADIUS);
        (first..first + width).map(|column| row[column % PIXELS]).sum::<f32>() / width as f32
    };
    (0..field.len()).map(blurred).collect()
}
