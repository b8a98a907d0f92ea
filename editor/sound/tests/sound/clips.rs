//! Decoding.

use std::sync::Arc;

use jamb_assets::sounds;
use jamb_sound::{Clip, Mixer};

use crate::rig::{RATE, format, riff};

/// A quarter of a second of 440 Hz at half scale, at 8 kHz.
const TONE: &[u8] = include_bytes!("tone.ogg");

fn frames(file: &[u8], count: usize) -> Vec<[f32; 2]> {
    let mut mixer = Mixer::default();
    mixer.play_sample(Some(Arc::new(Clip::decode(file).unwrap())));
    let mut frames = vec![[0.0; 2]; count];
    mixer.render(&mut frames, RATE);
    frames
}

#[test]
fn every_kind_of_wav_gives_the_same_samples() {
    let plain = riff(&[(b"fmt ", format(1, 16)), (b"data", vec![0, 0x40, 0, 0xc0, 0, 0])]);
    let files = [
        riff(&[(b"fmt ", format(1, 8)), (b"data", vec![0xc0, 0x40])]),
        riff(&[(b"fmt ", format(1, 24)), (b"data", vec![0, 0, 0x40, 0, 0, 0xc0])]),
        riff(&[
            (b"LIST", vec![1; 3]),
            (b"fmt ", format(2, 8)),
            (b"data", vec![0xc0, 0xc0, 0x40, 0x40]),
        ]),
        plain[..plain.len() - 1].to_vec(),
        plain,
    ];
    for file in files {
        assert_eq!(frames(&file, 3), [[0.5; 2], [-0.5; 2], [0.0; 2]]);
    }
}

#[test]
fn a_vorbis_tone_keeps_its_pitch_and_level() {
    let tone = &frames(TONE, 1400)[600..];
    let rises = tone.array_windows().filter(|[a, b]| a[0] < 0.0 && b[0] >= 0.0).count();
    let peak = tone.iter().fold(0.0, |peak, frame| frame[0].max(peak));
    assert!(rises.abs_diff(44) <= 1 && (peak - 0.5).abs() < 0.05, "{rises} {peak}");
}

#[test]
fn the_built_in_sounds_read_back_from_their_files() {
    for sound in sounds::ALL {
        assert_eq!(
            Clip::decode(&sound.to_wav()).unwrap().seconds(),
            Clip::built_in(sound).seconds()
        );
        assert!(sound.samples().iter().any(|&sample| sample > 5000), "{}", sound.path());
    }
}

#[test]
fn a_damaged_file_is_refused_or_plays_within_bounds() {
    let wav = riff(&[(b"fmt ", format(2, 16)), (b"data", vec![9; 16]), (b"cue ", vec![0; 28])]);
    let mut random = fastrand::Rng::with_seed(1);
    for whole in [&wav, TONE] {
        for _ in 0..300 {
            let mut file = whole.to_vec();
            let at = random.usize(..file.len());
            file[at] = random.u8(..);
            file.truncate(if random.bool() { random.usize(..file.len()) } else { file.len() });
            if Clip::decode(&file).is_ok() {
                assert!(frames(&file, 64).as_flattened().iter().all(|sample| sample.abs() <= 1.0));
            }
        }
    }
}
