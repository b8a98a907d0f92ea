//! WASAPI and Core Audio.

use std::error::Error;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use crate::mixer::SharedMixer;

/// Both systems mix in floats, at the device's own rate.
pub(super) fn start(mixer: SharedMixer) -> Result<cpal::Stream, Box<dyn Error + Send + Sync>> {
    let device = cpal::default_host().default_output_device().ok_or("no device is connected")?;
    let config = device.default_output_config()?.config();
    let channels = usize::from(config.channels);
    let rate = config.sample_rate;
    let mut frames = Vec::new();
    let render = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
        frames.resize(out.len() / channels, [0.0; 2]);
        mixer.lock().render(&mut frames, rate);
        out.fill(0.0);
        for (speakers, &[left, right]) in out.chunks_exact_mut(channels).zip(&frames) {
            match speakers {
                [only] => *only = (left + right) / 2.0,
                _ => speakers[..2].copy_from_slice(&[left, right]),
            }
        }
    };
    // A device that is unplugged falls silent, and the next opening takes the new default.
    let stream = device.build_output_stream(config, render, drop, None)?;
    stream.play()?;
    Ok(stream)
}
