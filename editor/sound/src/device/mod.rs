//! The computer's sound output.

#[cfg(any(windows, target_os = "macos"))]
mod native;
#[cfg(not(any(windows, target_os = "macos")))]
mod pulse;

use std::any::Any;
use std::error::Error;

#[cfg(any(windows, target_os = "macos"))]
use self::native::start;
#[cfg(not(any(windows, target_os = "macos")))]
use self::pulse::start;
use crate::mixer::SharedMixer;

#[derive(Debug, thiserror::Error)]
#[error("there is no sound output: {0}")]
pub struct DeviceError(pub Box<dyn Error + Send + Sync>);

/// Renders the mixer to the default output until the returned value is dropped.
pub fn open(mixer: SharedMixer) -> Result<Box<dyn Any>, DeviceError> {
    Ok(Box::new(start(mixer).map_err(DeviceError)?))
}
