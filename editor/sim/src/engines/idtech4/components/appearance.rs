//! An entity's colours, and how they fade.

use glam::{Vec3, Vec4};
pub use jamb_assets::materials::expression::PARAMETER_COUNT;

use crate::engines::idtech4::keys::Keys;

/// An even blend of red, green, blue and opacity.
#[derive(Clone, Copy, Debug)]
pub struct Fade {
    pub from: Vec4,
    pub to: Vec4,
    pub start_ms: i32,
    pub duration_ms: i32,
}

impl Fade {
    pub fn at(&self, time_ms: i32) -> Vec4 {
        let elapsed_ms = time_ms - self.start_ms;
        if elapsed_ms >= self.duration_ms {
            self.to
        } else {
            self.from.lerp(self.to, elapsed_ms as f32 / self.duration_ms as f32)
        }
    }
}

#[derive(Clone, Debug)]
pub struct Appearance {
    /// The material's parameters, of which the first four are the colour.
    pub parameters: [f32; PARAMETER_COUNT],
    /// While a light fades, this gives its colour.
    pub fade: Option<Fade>,
    pub is_on: bool,
    /// Whether it is a light that the level works, as far as can be told so far.
    pub is_switched: bool,
}

impl Appearance {
    pub fn new(keys: &Keys) -> Self {
        let mut parameters = [0.0; PARAMETER_COUNT];
        keys.vector_or("_color", Vec3::ONE).extend(1.0).write_to_slice(&mut parameters);
        for (key, value) in keys.with_prefix("shaderParm") {
            if let Some(parameter) = key["shaderParm".len()..]
                .parse()
                .ok()
                .and_then(|index: usize| parameters.get_mut(index))
            {
                *parameter = jamb_script::leading_number(value);
            }
        }
        Self { parameters, fade: None, is_on: !keys.flag("start_off"), is_switched: false }
    }

    pub fn colour(&self, time_ms: i32) -> Vec4 {
        self.fade.map_or(Vec4::from_slice(&self.parameters), |fade| fade.at(time_ms))
    }
}
