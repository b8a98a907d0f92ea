//! The built-in sounds. Each is synthesised when it is asked for.

use std::f32::consts::TAU;

use crate::files::split_extension;

pub const SAMPLE_RATE: u32 = 22_050;
const FOLDER: &str = "sound/jamb/";
const PEAK: f32 = 0.7;

#[derive(Debug)]
pub struct BuiltInSound {
    name: &'static str,
    seconds: f32,
    /// A loop lasts a second and has whole frequencies, so its ends meet.
    pub loops: bool,
    wave: fn(f32) -> f32,
}

const fn once(name: &'static str, seconds: f32, wave: fn(f32) -> f32) -> BuiltInSound {
    BuiltInSound { name, seconds, loops: false, wave }
}

const fn looping(name: &'static str, wave: fn(f32) -> f32) -> BuiltInSound {
    BuiltInSound { name, seconds: 1.0, loops: true, wave }
}

pub static START: BuiltInSound = once("start", 0.5, start);
pub static MOVE: BuiltInSound = looping("move", motor);
pub static CREAK: BuiltInSound = once("creak", 0.9, creak);
pub static STOP: BuiltInSound = once("stop", 0.5, thud);
pub static BUTTON: BuiltInSound = once("button", 0.2, button);
pub static LOCKED: BuiltInSound = once("locked", 0.35, rattle);
pub static HUM: BuiltInSound = looping("hum", hum);
pub static CHIME: BuiltInSound = once("chime", 1.2, chime);
pub static ALL: [&BuiltInSound; 8] = [&START, &MOVE, &CREAK, &STOP, &BUTTON, &LOCKED, &HUM, &CHIME];

impl BuiltInSound {
    /// By game path, in any case and with any extension.
    pub fn at_path(path: &str) -> Option<&'static Self> {
        let path = path.to_lowercase().replace('\\', "/");
        let name = split_extension(&path).0.strip_prefix(FOLDER)?;
        ALL.into_iter().find(|sound| sound.name == name)
    }

    pub fn path(&self) -> String {
        format!("{FOLDER}{}.wav", self.name)
    }

    /// One channel at [`SAMPLE_RATE`].
    pub fn samples(&self) -> Vec<i16> {
        let count = (self.seconds * SAMPLE_RATE as f32) as usize;
        let values = Vec::from_iter((0..count).map(|index| {
            let time = index as f32 / SAMPLE_RATE as f32;
            let fade = if self.loops { 1.0 } else { ((self.seconds - time) * 20.0).min(1.0) };
            (self.wave)(time) * fade
        }));
        let loudest = values.iter().fold(f32::EPSILON, |loudest, value| value.abs().max(loudest));
        // A loop is heard for longer, under the sounds that start and stop it.
        let peak = if self.loops { PEAK / 2.0 } else { PEAK };
        values.iter().map(|value| (value / loudest * peak * f32::from(i16::MAX)) as i16).collect()
    }

    /// A WAV file. A loop has the cue point without which Quake and Half-Life play it once.
    pub fn to_wav(&self) -> Vec<u8> {
        let chunk =
            |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
        let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes()));
        const MONO_PCM: u32 = 1 << 16 | 1;
        const SIXTEEN_BITS: u32 = 16 << 16 | 2;
        let mut body = b"WAVE".to_vec();
        body.extend(chunk(
            b"fmt ",
            &words(&[MONO_PCM, SAMPLE_RATE, SAMPLE_RATE * 2, SIXTEEN_BITS]),
        ));
        body.extend(chunk(
            b"data",
            &Vec::from_iter(self.samples().iter().flat_map(|it| it.to_le_bytes())),
        ));
        if self.loops {
            body.extend(chunk(b"cue ", &words(&[1, 1, 0, u32::from_le_bytes(*b"data"), 0, 0, 0])));
        }
        chunk(b"RIFF", &body)
    }
}

fn sine(hertz: f32, time: f32) -> f32 {
    (TAU * (hertz * time).fract()).sin()
}

/// Something struck at time 0, by its modes: frequency, strength and rate of decay.
fn struck(modes: &[[f32; 3]], time: f32) -> f32 {
    if time < 0.0 {
        return 0.0;
    }
    modes
        .iter()
        .map(|&[hertz, strength, decay]| strength * sine(hertz, time) * (-decay * time).exp())
        .sum()
}

fn latch(time: f32) -> f32 {
    struck(
        &[[830.0, 0.6, 60.0], [1370.0, 0.5, 80.0], [2240.0, 0.4, 110.0], [3610.0, 0.2, 160.0]],
        time,
    )
}

fn start(time: f32) -> f32 {
    latch(time)
        + 0.5 * latch(time - 0.06)
        + 0.5 * motor(time) * (time * 12.0).min(1.0) * (-4.0 * time).exp()
}

fn motor(time: f32) -> f32 {
    let partials = [55.0, 83.0, 110.0, 139.0, 165.0, 221.0, 277.0, 331.0, 443.0];
    let tone: f32 = partials.iter().map(|&hertz| sine(hertz, time) * 40.0 / hertz).sum();
    tone * (1.0 + 0.25 * sine(13.0, time))
}

/// A hinge sticks and slips, faster as the door gathers speed.
fn creak(time: f32) -> f32 {
    let slips = 40.0 * time + 35.0 * time * time + 0.4 * sine(5.0, time);
    let since_slip = slips.rem_euclid(1.0) / (40.0 + 70.0 * time);
    let ring =
        struck(&[[520.0, 0.6, 260.0], [910.0, 0.5, 330.0], [1480.0, 0.25, 420.0]], since_slip);
    latch(time) + 0.6 * ring * (time * 8.0).min(1.0) * (1.0 - time)
}

fn thud(time: f32) -> f32 {
    let modes = [[68.0, 1.0, 11.0], [107.0, 0.7, 16.0], [173.0, 0.5, 24.0], [291.0, 0.3, 38.0]];
    struck(&modes, time) + 0.4 * latch(time - 0.015)
}

fn button(time: f32) -> f32 {
    latch(time) + 0.6 * latch((time - 0.07) * 0.8)
}

fn rattle(time: f32) -> f32 {
    [0.0, 0.09, 0.16]
        .iter()
        .map(|at| latch((time - at) * 0.6) + 0.3 * thud((time - at) * 3.0))
        .sum()
}

fn hum(time: f32) -> f32 {
    sine(100.0, time) + 0.4 * sine(200.0, time) + 0.3 * sine(201.0, time) + 0.1 * sine(300.0, time)
}

fn chime(time: f32) -> f32 {
    struck(&[[660.0, 1.0, 4.0], [1320.0, 0.4, 6.0], [1822.0, 0.3, 9.0]], time)
}
