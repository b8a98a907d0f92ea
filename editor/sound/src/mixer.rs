//! Adds voices together into a buffer, at any rate.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::clip::Clip;

/// A gain takes this long to go from 0 to 1, so that no change clicks.
const RAMP_SECONDS: f32 = 0.01;
/// A sound that is this young is played from its start: a frame's delay must not cut its attack.
const FRESH_SECONDS: f64 = 0.15;
/// How long a sound may go on after its run has stopped.
const RING_OUT_SECONDS: f32 = 2.0;

#[derive(Clone, Debug)]
pub struct Voice {
    pub id: u64,
    pub clip: Arc<Clip>,
    /// Where a voice that is new to the mixer starts.
    pub age_seconds: f64,
    /// The frame that follows the last.
    pub loop_start: Option<usize>,
    /// Left and right.
    pub gains: [f32; 2],
    pub pitch: f32,
}

#[derive(Debug)]
struct Playing {
    voice: Voice,
    /// In the clip's frames.
    position: f64,
    gains: [f32; 2],
    /// Until it fades, once it is no longer wanted.
    seconds_left: Option<f32>,
}

#[derive(Debug)]
pub struct Mixer {
    playing: Vec<Playing>,
    /// One that belongs to no run.
    sample: Option<Playing>,
    gain: f32,
}

impl Default for Mixer {
    fn default() -> Self {
        Self { playing: Vec::new(), sample: None, gain: 1.0 }
    }
}

impl Mixer {
    pub fn set_gain(&mut self, gain: f32) {
        self.gain = gain;
    }

    /// Starts those that are new, moves those that are known, and fades the rest.
    pub fn set_voices(&mut self, voices: Vec<Voice>) {
        for playing in &mut self.playing {
            playing.seconds_left = Some(0.0);
        }
        for voice in voices {
            match self.playing.iter_mut().find(|playing| playing.voice.id == voice.id) {
                Some(known) => {
                    known.voice = voice;
                    known.seconds_left = None;
                }
                None => self.playing.push(Playing::new(voice)),
            }
        }
    }

    /// Stops the loops, and lets the others end, so that the last slam of a run is heard whole.
    pub fn ring_out(&mut self) {
        for playing in &mut self.playing {
            let seconds = if playing.voice.loop_start.is_some() { 0.0 } else { RING_OUT_SECONDS };
            playing.seconds_left.get_or_insert(seconds);
        }
    }

    /// Plays a clip once beside the voices, in place of the last such clip.
    pub fn play_sample(&mut self, clip: Option<Arc<Clip>>) {
        self.sample = clip.map(|clip| {
            Playing::new(Voice {
                id: 0,
                clip,
                age_seconds: 0.0,
                loop_start: None,
                gains: [1.0; 2],
                pitch: 1.0,
            })
        });
    }

    /// Forgets every sound at once.
    pub fn clear(&mut self) {
        self.playing.clear();
        self.sample = None;
    }

    /// Fills `out` with the next frames, left and right, from -1 to 1.
    pub fn render(&mut self, out: &mut [[f32; 2]], rate: u32) {
        out.fill([0.0; 2]);
        for playing in self.playing.iter_mut().chain(&mut self.sample) {
            playing.add_to(out, rate as f32, self.gain);
        }
        for sample in out.as_flattened_mut() {
            *sample = sample.clamp(-1.0, 1.0);
        }
        // One that has ended stays while it is wanted, or it would be started again.
        self.playing.retain(|it| it.seconds_left.is_none_or(|left| left > -RAMP_SECONDS));
    }
}

impl Playing {
    fn new(voice: Voice) -> Self {
        let is_fresh = voice.age_seconds < FRESH_SECONDS;
        let seconds = if is_fresh { 0.0 } else { voice.age_seconds * f64::from(voice.pitch) };
        let position = seconds * f64::from(voice.clip.rate);
        let gains = if is_fresh { voice.gains } else { [0.0; 2] };
        Self { voice, position, gains, seconds_left: None }
    }

    fn add_to(&mut self, out: &mut [[f32; 2]], rate: f32, master: f32) {
        let Voice { clip, loop_start, gains, pitch, .. } = &self.voice;
        let length = clip.frames.len() as f64;
        let step = f64::from(clip.rate) * f64::from(*pitch) / f64::from(rate);
        let ramp = 1.0 / (RAMP_SECONDS * rate);
        let scale = master / 32768.0;
        let is_fading = self.seconds_left.is_some_and(|left| left <= 0.0);
        let goals = if is_fading { [0.0; 2] } else { *gains };
        if let Some(left) = &mut self.seconds_left {
            let next = *left - out.len() as f32 / rate;
            // The fade starts with the next buffer, and must have all of its time.
            *left = if is_fading { next } else { next.max(0.0) };
        }
        for frame in out {
            if self.position >= length {
                let Some(start) = loop_start.map(|start| start as f64) else { return };
                self.position = start + (self.position - length) % (length - start);
            }
            let index = self.position as usize;
            let share = self.position.fract() as f32;
            let here = clip.frames[index];
            let wrapped = || loop_start.map_or([0; 2], |start| clip.frames[start]);
            let next = clip.frames.get(index + 1).copied().unwrap_or_else(wrapped);
            for ear in 0..2 {
                self.gains[ear] += (goals[ear] - self.gains[ear]).clamp(-ramp, ramp);
                let value = f32::from(here[ear]) * (1.0 - share) + f32::from(next[ear]) * share;
                frame[ear] += value * self.gains[ear] * scale;
            }
            self.position += step;
        }
    }
}

/// A mixer that a device's thread reads while another sets its voices.
#[derive(Clone, Debug, Default)]
pub struct SharedMixer(Arc<Mutex<Mixer>>);

impl SharedMixer {
    pub fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
