//! How the light that reaches a sample becomes a lightmap's bytes.

use glam::Vec3;

/// sdHLRAD doubles the light, and raises it to this power.
const HLRAD_GAMMA: f32 = 0.55;

/// When a light is taken into account. Only ericw-tools has more than one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Layer {
    Main,
    /// Raises what it sees to its own value.
    Floor,
    /// Comes on top of any floor: a light that is negative, or has a lightmap of its own.
    Late,
}

/// The light at one sample, by layer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gathered {
    pub main: Vec3,
    pub floor: Vec3,
    pub late: Vec3,
}

impl Gathered {
    pub fn add(&mut self, layer: Layer, light: Vec3) {
        match layer {
            Layer::Main => self.main += light,
            Layer::Floor => self.floor = self.floor.max(light),
            Layer::Late => self.late += light,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Curve {
    Q3map2 { brightness: f32, max: f32 },
    Ericw { scale: f32, gamma: f32 },
    Hlrad,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tone {
    /// Added to every sample.
    pub ambient: Vec3,
    /// `_minlight`, in the units in which the compiler applies it.
    pub floor: Vec3,
    pub curve: Curve,
}

impl Tone {
    /// What is averaged over a luxel's samples.
    #[inline]
    pub fn of_sample(&self, light: Gathered) -> Vec3 {
        let Curve::Ericw { scale, gamma } = self.curve else { return light.main };
        let mut raised = (light.main + self.ambient).max(self.floor);
        if raised.element_sum() / 3.0 < light.floor.max_element() {
            raised = raised.max(light.floor);
        }
        let mut scaled = (raised + light.late).max(Vec3::ZERO) * scale;
        if gamma != 1.0 {
            scaled = (scaled / 255.0).powf(gamma.recip()) * 255.0;
        }
        fit(scaled, 255.0)
    }

    /// `mean` is `None` for a luxel that has no samples.
    #[inline]
    pub fn to_bytes(self, mean: Option<Vec3>) -> [u8; 3] {
        let mean = mean.unwrap_or_else(|| self.of_sample(Gathered::default()));
        let bytes = match self.curve {
            Curve::Q3map2 { brightness, max } => {
                fit((mean + self.ambient).max(self.floor) * brightness, max)
            }
            // The margin keeps a mean of equal samples from rounding down.
            Curve::Ericw { .. } => mean + 1e-3,
            Curve::Hlrad => {
                let doubled = (2.0 * (mean + self.ambient)).max(self.floor);
                fit((doubled / 256.0).powf(HLRAD_GAMMA) * 256.0, 255.0) + 0.5
            }
        };
        bytes.to_array().map(|channel| channel as u8)
    }
}

/// Scales all channels down until the largest is `max`.
fn fit(light: Vec3, max: f32) -> Vec3 {
    let largest = light.max_element();
    if largest > max { light * (max / largest) } else { light }
}
