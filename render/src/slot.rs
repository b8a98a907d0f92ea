//! Where a texture is kept on the device.

pub(crate) const SMALLEST_SIDE: u32 = 64;

/// The place of one picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextureSlot {
    pub(crate) page: u16,
    pub(crate) layer: u8,
    pub(crate) side_log2: u8,
}

impl TextureSlot {
    /// Always there, for faces with no picture.
    pub const WHITE: Self = Self { page: 0, layer: 0, side_log2: SMALLEST_SIDE.ilog2() as u8 };

    pub fn side(self) -> u32 {
        1 << self.side_log2
    }
}
