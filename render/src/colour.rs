//! Colours as the screen shows them.

/// Red, green, blue and opacity as the screen shows them, not premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const CLEAR: Self = Self([0; 4]);
    pub const WHITE: Self = Self([255; 4]);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, 255])
    }

    /// An opaque colour from components between 0 and 1.
    pub fn from_unit(rgb: [f32; 3]) -> Self {
        let [red, green, blue] = rgb.map(|component| (component * 255.0).round() as u8);
        Self([red, green, blue, 255])
    }

    /// The same colour with its opacity multiplied.
    pub const fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (alpha as f32 * opacity + 0.5) as u8])
    }

    pub(crate) fn to_unit(self) -> [f32; 4] {
        self.0.map(|component| f32::from(component) / 255.0)
    }
}
