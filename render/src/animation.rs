//! Works out a shader's waves, colours and texture moves for one moment. The layouts match `shaders/passes.wgsl`.

use std::f64::consts::TAU;

use bytemuck::Zeroable;
use glam::{Affine2, Mat2, Vec2, Vec3};
use jamb_formats::material::light::about_centre;
use jamb_formats::material::program::{
    AlphaFunc, AlphaGen, AlphaMod, ColourGen, CoordinateGen, Deform, Factor, Modifier, Pass,
    Program, Source, Wave, WaveShape,
};

use crate::TextureSlot;

/// Its size is a multiple of 256, as a dynamic offset has to be.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct PassUniform {
    pub colour: [f32; 4],
    vectors: [[f32; 4]; 2],
    /// How much of each channel the fog takes away.
    pub fog_response: [f32; 4],
    colour_gen: u32,
    alpha_gen: u32,
    coordinate_gen: u32,
    pub light: u32,
    pub layer: u32,
    modifier_count: u32,
    deform_count: u32,
    pub form: u32,
    /// The alphas that are kept.
    alpha_range: [f32; 2],
    portal_range: f32,
    cloud_height: f32,
    pub is_model: u32,
    pub is_solid: u32,
    alpha_mod_count: u32,
    padding: [u32; 5],
    /// A direction and 1 to square its product with the normal. Then the new alpha is the old one
    /// × (that × x + y) + z.
    alpha_mods: [[[f32; 4]; 2]; Program::MAX_ALPHA_MODS],
    /// For s and for t: a row of the matrix, then the turbulence's amplitude or its phase.
    modifiers: [[[f32; 4]; 2]; Pass::MAX_MODIFIERS],
    deforms: [DeformUniform; Program::MAX_DEFORMS],
}

const _: () = assert!(size_of::<PassUniform>() == 512);

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct DeformUniform {
    /// Along the normal: base, amplitude, phase and shape.
    wave: [f32; 4],
    /// The cycles that x + y + z add to the phase, and those that s adds.
    spread: [f32; 2],
    /// Of the normal: amplitude and time.
    noise: [f32; 2],
    offset: [f32; 4],
}

impl PassUniform {
    /// Plain white, on the deformed surface.
    pub fn of_surface(program: &Program, seconds: f64) -> Self {
        let mut uniform = Self { colour: [1.0; 4], ..Self::zeroed() };
        uniform.cloud_height = program.cloud_height.unwrap_or_default();
        for (place, &change) in uniform.alpha_mods.iter_mut().zip(&program.alpha_mods) {
            *place = match change {
                AlphaMod::Set(alpha) => [[0.0; 4], [0.0, 0.0, alpha, 0.0]],
                AlphaMod::Scale(scale) => [[0.0; 4], [0.0, scale, 0.0, 0.0]],
                AlphaMod::Slope { direction, is_squared, range: [low, high] } => {
                    let scale = (high - low).recip();
                    [direction.extend(is_squared.into()).into(), [scale, -low * scale, 0.0, 0.0]]
                }
            };
            uniform.alpha_mod_count += 1;
        }
        let moving = program.deforms.iter().filter_map(|&deform| deform_at(deform, seconds));
        for (place, deform) in uniform.deforms.iter_mut().zip(moving) {
            *place = deform;
            uniform.deform_count += 1;
        }
        uniform
    }

    pub fn with_pass(mut self, pass: &Pass, seconds: f64) -> Self {
        let (colour_gen, colour) = match pass.colour {
            ColourGen::Identity => (0, Vec3::ONE),
            ColourGen::Constant(colour) => (0, colour),
            ColourGen::Wave(wave) => (0, Vec3::splat(value(wave, seconds))),
            ColourGen::Vertex => (1, Vec3::ONE),
            ColourGen::OneMinusVertex => (2, Vec3::ONE),
            ColourGen::LightingDiffuse => (3, Vec3::ONE),
        };
        let (alpha_gen, alpha) = match pass.alpha {
            AlphaGen::Identity => (0, 1.0),
            AlphaGen::Constant(alpha) => (0, alpha),
            AlphaGen::Wave(wave) => (0, value(wave, seconds)),
            AlphaGen::Vertex => (3, 1.0),
            AlphaGen::OneMinusVertex => (4, 1.0),
            AlphaGen::LightingSpecular => (1, 1.0),
            AlphaGen::Portal(range) => {
                self.portal_range = range.max(1.0);
                (2, 1.0)
            }
        };
        self.colour_gen = colour_gen;
        self.alpha_gen = alpha_gen;
        // The game keeps colours as bytes, rounded down.
        self.colour =
            colour.extend(alpha).to_array().map(|it| f32::from((it * 255.0) as u8) / 255.0);
        self.coordinate_gen = match pass.coordinates {
            CoordinateGen::Texture => 0,
            CoordinateGen::Lightmap => 1,
            CoordinateGen::Environment => 2,
            CoordinateGen::Vector(vectors) => {
                self.vectors = vectors.map(|vector| vector.extend(0.0).into());
                3
            }
        };
        self.alpha_range = match pass.alpha_func {
            None => [-1.0, 2.0],
            Some(AlphaFunc::AboveZero) => [0.5 / 255.0, 2.0],
            Some(AlphaFunc::BelowHalf) => [-1.0, 0.5],
            Some(AlphaFunc::AtLeastHalf) => [0.5, 2.0],
        };
        for (place, &modifier) in self.modifiers.iter_mut().zip(&pass.modifiers) {
            *place = modifier_at(modifier, seconds);
            self.modifier_count += 1;
        }
        self
    }
}

/// A see-through pass fades in fog only where scaling its colour or alpha does that.
pub(crate) fn fog_response(program: &Program, pass: &Pass) -> Option<[f32; 4]> {
    program.passes.first()?.blend?;
    match pass.blend? {
        [Factor::One, Factor::One] | [Factor::Zero, Factor::OneMinusSource] => {
            Some([1.0, 1.0, 1.0, 0.0])
        }
        [Factor::SourceAlpha, Factor::OneMinusSourceAlpha] => Some([0.0, 0.0, 0.0, 1.0]),
        [Factor::One, Factor::OneMinusSourceAlpha] => Some([1.0; 4]),
        _ => None,
    }
}

/// The image that a pass shows at that time.
pub(crate) fn frame_at(pass: &Pass, frames: &[TextureSlot], seconds: f64) -> TextureSlot {
    match pass.source {
        Source::Images { rate, .. } if !frames.is_empty() => {
            frames[(seconds * f64::from(rate)) as usize % frames.len()]
        }
        _ => TextureSlot::WHITE,
    }
}

/// How far through its cycle a wave is, from 0 to 1.
fn phase(wave: Wave, seconds: f64) -> f32 {
    (f64::from(wave.phase) + seconds * f64::from(wave.frequency)).rem_euclid(1.0) as f32
}

fn value(wave: Wave, seconds: f64) -> f32 {
    let phase = phase(wave, seconds);
    let height = match wave.shape {
        WaveShape::Sine => (phase * TAU as f32).sin(),
        WaveShape::Triangle => 1.0 - 4.0 * ((phase + 0.25).fract() - 0.5).abs(),
        WaveShape::Square if phase < 0.5 => 1.0,
        WaveShape::Square => -1.0,
        WaveShape::Sawtooth => phase,
        WaveShape::InverseSawtooth => 1.0 - phase,
        WaveShape::Noise => noise((seconds + f64::from(wave.phase)) * f64::from(wave.frequency)),
    };
    wave.base + wave.amplitude * height
}

/// Runs straight between random heights from -1 to 1. The game draws its own anew at each start.
fn noise(place: f64) -> f32 {
    let height = |step: f64| ((step * 12.9898).sin() * 43_758.545).rem_euclid(1.0) * 2.0 - 1.0;
    let step = place.floor();
    (height(step) + (height(step + 1.0) - height(step)) * (place - step)) as f32
}

fn modifier_at(modifier: Modifier, seconds: f64) -> [[f32; 4]; 2] {
    let mut turbulence = [0.0; 2];
    let matrix = match modifier {
        Modifier::Fixed(matrix) => matrix,
        Modifier::Scroll(speed) => {
            Affine2::from_translation((speed.as_dvec2() * seconds).fract_gl().as_vec2())
        }
        Modifier::Rotate(speed) => {
            let degrees = (-f64::from(speed) * seconds).rem_euclid(360.0);
            about_centre(Mat2::from_angle(degrees.to_radians() as f32))
        }
        Modifier::Stretch(wave) => {
            let scale = value(wave, seconds).recip().clamp(-1e4, 1e4);
            about_centre(Mat2::from_diagonal(Vec2::splat(scale)))
        }
        Modifier::Turbulence(wave) => {
            turbulence = [wave.amplitude, phase(wave, seconds)];
            Affine2::IDENTITY
        }
    };
    [0, 1].map(|row| {
        let [across, down] = matrix.matrix2.row(row).to_array();
        [across, down, matrix.translation[row], turbulence[row]]
    })
}

/// `None` for sprites and beams, which are a matter of the mesh.
fn deform_at(deform: Deform, seconds: f64) -> Option<DeformUniform> {
    let mut uniform = DeformUniform::zeroed();
    match deform {
        // One that stands still moves every vertex alike.
        Deform::Wave { wave, .. } if wave.frequency == 0.0 => {
            uniform.wave[0] = value(wave, seconds);
        }
        Deform::Wave { spread, wave } => {
            let shape = f32::from(wave.shape as u8);
            uniform.wave = [wave.base, wave.amplitude, phase(wave, seconds), shape];
            uniform.spread[0] = spread;
        }
        Deform::Bulge { width, height, speed } => {
            let phase = (seconds * f64::from(speed) / TAU).rem_euclid(1.0);
            uniform.wave = [0.0, height, phase as f32, 0.0];
            uniform.spread[1] = width / TAU as f32;
        }
        Deform::Normal { amplitude, frequency } => {
            uniform.noise = [amplitude, (seconds * f64::from(frequency)).rem_euclid(256.0) as f32];
        }
        Deform::Move { direction, wave } => {
            uniform.offset = (direction * value(wave, seconds)).extend(0.0).into();
        }
        Deform::Sprite | Deform::Beam => return None,
    }
    Some(uniform)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shape_of_wave_has_the_games_heights() {
        for (shape, heights) in [
            (WaveShape::Sine, [0.0, 1.0, 0.0, -1.0]),
            (WaveShape::Triangle, [0.0, 1.0, 0.0, -1.0]),
            (WaveShape::Square, [1.0, 1.0, -1.0, -1.0]),
            (WaveShape::Sawtooth, [0.0, 0.25, 0.5, 0.75]),
            (WaveShape::InverseSawtooth, [1.0, 0.75, 0.5, 0.25]),
        ] {
            let wave = Wave { shape, base: 3.0, amplitude: 2.0, phase: -0.25, frequency: 0.25 };
            for (seconds, height) in [1.0, 2.0, 3.0, 4e6].into_iter().zip(heights) {
                let found = value(wave, seconds);
                assert!(
                    (found - (3.0 + 2.0 * height)).abs() < 1e-5,
                    "{shape:?} {seconds}: {found}"
                );
            }
        }
    }
}
