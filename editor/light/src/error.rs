//! Why a map is not lit, and the limits behind that.

use std::sync::atomic::{AtomicBool, Ordering};

/// The luxels of all lightmaps together.
pub const MAX_LUXELS: usize = 3 << 20;
/// Luxels times the square of the supersampling. A sample takes about 40 bytes.
pub const MAX_SAMPLES: usize = 16 << 20;
/// Lights, suns and pieces of surface lights.
pub const MAX_LIGHTS: usize = 1 << 18;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LightError {
    #[error("the build of {game} bakes no lightmaps")]
    UnsupportedGame { game: String },
    #[error("the build preset `{preset}` has no light stage")]
    NoLightStage { preset: String },
    #[error(
        "the map needs {0} luxels and Jamb lights at most {MAX_LUXELS}: raise `_lightmapscale`, or before Quake III the textures' scale"
    )]
    TooManyLuxels(usize),
    #[error(
        "the map needs {0} samples and Jamb takes at most {MAX_SAMPLES}: build with less supersampling"
    )]
    TooManySamples(usize),
    #[error(
        "the map makes more than {MAX_LIGHTS} lights: look for a small `q3map_lightSubdivide`, or \
         a large `_samples` or `q3map_skylight`"
    )]
    TooManyLights,
    #[error("the bake was cancelled")]
    Cancelled,
}

pub(crate) fn stop_if(cancel: &AtomicBool) -> Result<(), LightError> {
    if cancel.load(Ordering::Relaxed) { Err(LightError::Cancelled) } else { Ok(()) }
}
