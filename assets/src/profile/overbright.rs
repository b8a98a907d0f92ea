//! How bright each engine shows a lightmap, with its default settings and in a window.

/// Quake and Half-Life scale a steady light style by this.
const STEADY_STYLE: f32 = 264.0 / 256.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overbright {
    /// What a luxel of 255 would multiply a texture by, if there were no ceiling.
    scale: f32,
    /// The most that a texture is multiplied by, from 1 to 2.
    pub ceiling: f32,
    /// Whether a luxel that is too bright is scaled down as a whole, and not cut channel by channel.
    keeps_hue: bool,
}

impl Overbright {
    pub(super) const QUAKE: Self =
        Self { scale: 2.0 * STEADY_STYLE, ceiling: 2.0, keeps_hue: false };
    pub(super) const HALF_LIFE: Self =
        Self { scale: 4.0 / 3.0 * STEADY_STYLE, ceiling: 4.0 / 3.0, keeps_hue: false };
    pub(super) const QUAKE2: Self = Self { scale: 2.0, ceiling: 2.0, keeps_hue: true };
    pub(super) const QUAKE3: Self = Self { scale: 4.0, ceiling: 1.0, keeps_hue: true };

    /// What a texture is multiplied by for this luxel, where 255 is the [ceiling](Self::ceiling).
    pub fn apply(self, luxel: [u8; 3]) -> [u8; 3] {
        let scaled = luxel.map(|channel| f32::from(channel) * self.scale / self.ceiling);
        let largest = if self.keeps_hue { scaled.into_iter().fold(255.0, f32::max) } else { 255.0 };
        scaled.map(|channel| (channel * 255.0 / largest) as u8)
    }
}
