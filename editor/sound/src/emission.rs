//! One sound that an entity is making, by name, before any file is read.

use std::sync::Arc;

use glam::Vec3;
use jamb_assets::sounds::BuiltInSound;

use crate::falloff::{Falloff, Listener};

/// Everything that is sounding at one time of a run.
#[derive(Clone, Debug)]
pub struct Moment {
    pub emissions: Vec<Emission>,
    pub listener: Listener,
}

#[derive(Clone, Debug)]
pub struct Emission {
    /// The same from moment to moment for as long as it is one playing of the sound.
    pub(crate) id: u64,
    pub name: Arc<str>,
    /// By the listener's clock, so slow motion does not stretch a sound. It may have ended.
    pub age_seconds: f64,
    pub(crate) place: Vec3,
    pub(crate) stand_in: &'static BuiltInSound,
    pub(crate) repeat: Repeat,
    pub(crate) level: Level,
    /// The share of its own speed at which it plays.
    pub(crate) pitch: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repeat {
    Never,
    Always,
    /// If the file has a cue point, or the shader loops.
    IfMarked,
    /// An id Tech 4 speaker that has been fired off: a sound that would loop is silent.
    SilentIfMarked,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Level {
    Linear {
        volume: f32,
        falloff: Falloff,
    },
    /// By its sound shader, and these keys of its entity.
    Shader(ShaderKeys),
}

/// A number that is 0 leaves the shader's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ShaderKeys {
    pub min_distance: f32,
    pub max_distance: f32,
    pub decibels: f32,
    pub loops: bool,
    pub is_global: bool,
    pub is_omnidirectional: bool,
}
