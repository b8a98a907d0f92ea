//! How loud a sound is in each ear, by each engine's own formula.

use glam::Vec3;
use jamb_formats::sound_shader::SoundShader;

const METRES_PER_UNIT: f32 = 0.0254;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listener {
    pub position: Vec3,
    /// Of unit length.
    pub right: Vec3,
}

impl Listener {
    /// How far away a place is, and how far to the right, from -1 to 1.
    fn bearing(self, place: Vec3) -> (f32, f32) {
        let way = place - self.position;
        (way.length(), way.normalize_or_zero().dot(self.right))
    }
}

/// The straight line of every engine before id Tech 4.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Falloff {
    /// Within this many units nothing is lost.
    full_within: f32,
    loss_per_unit: f32,
    /// The gain of each ear for a sound that is near and straight ahead.
    ahead: f32,
}

impl Falloff {
    pub const NONE: Self = Self { full_within: 0.0, loss_per_unit: 0.0, ahead: 1.0 };
    pub const QUAKE3: Self = Self { full_within: 80.0, loss_per_unit: 0.0008, ahead: 0.5 };
    /// Whatever the entity's attenuation is.
    pub const QUAKE2_LOOP: Self = Self { full_within: 80.0, loss_per_unit: 0.003, ahead: 0.5 };

    /// Half-Life's too.
    pub fn quake(attenuation: f32) -> Self {
        Self { full_within: 0.0, loss_per_unit: attenuation / 1000.0, ahead: 1.0 }
    }

    pub fn quake2(attenuation: f32) -> Self {
        const STATIC: f32 = 3.0;
        let scale = if attenuation == STATIC { 0.001 } else { 0.0005 };
        Self { loss_per_unit: attenuation * scale, ..Self::QUAKE2_LOOP }
    }

    /// Left and right.
    pub fn gains(self, listener: Listener, place: Vec3) -> [f32; 2] {
        if self.loss_per_unit <= 0.0 {
            return [1.0; 2];
        }
        let (distance, side) = listener.bearing(place);
        let kept = 1.0 - (distance - self.full_within).max(0.0) * self.loss_per_unit;
        [1.0 - side, 1.0 + side].map(|share| (kept * self.ahead * share).clamp(0.0, 1.0))
    }
}

/// id Tech 4 with two speakers and its default settings, through open air.
pub(crate) fn shader_gains(shader: &SoundShader, listener: Listener, place: Vec3) -> [f32; 2] {
    const UNPLACED: f32 = 0.8;
    const BIAS: f32 = 1.1;
    const NEAREST_BIAS: f32 = 2.0;
    const FAR_EAR: f32 = 0.25;
    let (distance, side) = listener.bearing(place);
    let metres = distance * METRES_PER_UNIT;
    let SoundShader { min_distance: near, max_distance: far, .. } = *shader;
    let kept = if shader.is_global || metres <= near.min(far) {
        1.0
    } else if metres >= far {
        0.0
    } else {
        ((far - metres) / (far - near)).powi(2)
    };
    let ears = if shader.is_global || shader.is_omnidirectional {
        [UNPLACED; 2]
    } else {
        let closeness = if metres < near { 1.0 - metres / near } else { 0.0 };
        let bias = BIAS + (NEAREST_BIAS - BIAS) * closeness;
        [-side, side].map(|towards| ((BIAS + towards) / (1.0 + bias)).max(FAR_EAR))
    };
    let volume = if shader.decibels <= -60.0 { 0.0 } else { (shader.decibels / 6.0).exp2() };
    ears.map(|ear| (ear * kept * volume).min(1.0))
}
