//! The shaders that a renderer knows, and what a mesh has to know of each.

use std::sync::Arc;

use jamb_formats::material::program::{Deform, Program, Wave};

use crate::TextureSlot;

/// A program with the places of its images.
#[derive(Clone, Debug)]
pub struct Shader {
    pub program: Arc<Program>,
    /// For each pass, a slot for each of its images.
    pub frames: Vec<Vec<TextureSlot>>,
    /// A picture of every direction: see [`sky_box_direction`](crate::sky_box_direction).
    pub sky_box: Option<TextureSlot>,
    pub is_two_sided: bool,
}

impl Shader {
    pub(crate) fn slots(&self) -> impl Iterator<Item = TextureSlot> {
        self.frames.iter().flatten().chain(&self.sky_box).copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ShaderId(u32);

/// Stands for a shader in a [`Paint`](crate::Paint).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Staging {
    pub(crate) id: ShaderId,
    pub(crate) form: Form,
    /// The step of the grid along which polygons are cut, or 0.
    pub(crate) subdivision: u16,
    /// How far its vertices may move.
    pub(crate) reach: u16,
    /// Whole repeats in texture coordinates matter, so they must not be taken off.
    pub keeps_repeats: bool,
}

/// `shaders/passes.wgsl` knows these by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Form {
    Fixed,
    Sprite,
    Beam,
}

#[derive(Default)]
pub struct Shaders(Vec<Shader>);

impl Shaders {
    pub fn add(&mut self, shader: Shader) -> Staging {
        let program = &shader.program;
        let height = |wave: &Wave| wave.base.abs() + wave.amplitude.abs();
        let mut form = Form::Fixed;
        let mut reach = 0.0;
        for deform in &program.deforms {
            match deform {
                Deform::Wave { wave, .. } => reach += height(wave),
                Deform::Move { direction, wave } => reach += direction.length() * height(wave),
                Deform::Bulge { height, .. } => reach += height.abs(),
                Deform::Normal { .. } => continue,
                Deform::Sprite => form = Form::Sprite,
                Deform::Beam => form = Form::Beam,
            }
        }
        let staging = Staging {
            id: ShaderId(self.0.len() as u32),
            form,
            subdivision: program.subdivision.unwrap_or(0.0) as u16,
            reach: f32::ceil(reach) as u16,
            keeps_repeats: program.has_global_texture,
        };
        self.0.push(shader);
        staging
    }

    pub(crate) fn get(&self, id: ShaderId) -> Option<&Shader> {
        self.0.get(id.0 as usize)
    }
}
