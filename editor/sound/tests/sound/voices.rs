//! The mixer, and the thread in front of it.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use jamb_assets::Game;
use jamb_sound::device::DeviceError;
use jamb_sound::{Audio, Clip, Mixer, Voice};

use crate::rig::{LEVEL, RATE, steady_wav};

fn voice(id: u64, loops: bool) -> Voice {
    let clip = Arc::new(Clip::decode(&steady_wav(false)).unwrap());
    Voice {
        id,
        clip,
        age_seconds: 0.0,
        loop_start: loops.then_some(0),
        gains: [1.0; 2],
        pitch: 1.0,
    }
}

fn left_ear(mixer: &mut Mixer, count: u32, rate: u32) -> Vec<f32> {
    let mut frames = vec![[0.0; 2]; count as usize];
    mixer.render(&mut frames, rate);
    frames.iter().map(|frame| frame[0]).collect()
}

#[test]
fn a_clip_lasts_as_long_at_any_rate_and_is_not_started_again_while_it_is_wanted() {
    for (rate, pitch) in [(RATE, 1.0), (44_100, 1.0), (48_000, 2.0)] {
        let mut mixer = Mixer::default();
        let voices = vec![Voice { pitch, ..voice(1, false) }];
        mixer.set_voices(voices.clone());
        let heard = left_ear(&mut mixer, rate, rate).iter().filter(|&&sample| sample > 0.0).count();
        assert!(heard.abs_diff((rate as f32 / 5.0 / pitch) as usize) <= 1, "{rate}: {heard}");
        mixer.set_voices(voices);
        assert_eq!(left_ear(&mut mixer, 8, rate), [0.0; 8]);
    }
}

#[test]
fn a_voice_that_is_dropped_fades_without_a_click() {
    let mut mixer = Mixer::default();
    mixer.set_voices(vec![voice(1, true)]);
    assert!(left_ear(&mut mixer, RATE, RATE).iter().all(|&sample| sample == LEVEL));
    mixer.set_voices(Vec::new());
    let fade = Vec::from_iter((0..20).flat_map(|_| left_ear(&mut mixer, 7, RATE)));
    assert!(fade[0] > 0.49 && fade.ends_with(&[0.0]));
    assert!(fade.array_windows().all(|[a, b]| (a - b).abs() < 0.01), "{fade:?}");
}

#[test]
fn when_a_run_stops_its_loops_end_and_its_last_slam_is_heard_out() {
    let mut mixer = Mixer::default();
    mixer.set_gain(0.5);
    mixer.set_voices(vec![voice(1, true), voice(2, false)]);
    assert_eq!(left_ear(&mut mixer, 1, RATE), [LEVEL]);
    mixer.ring_out();
    assert_eq!(left_ear(&mut mixer, RATE / 10, RATE).last(), Some(&(LEVEL / 2.0)));
    assert_eq!(left_ear(&mut mixer, RATE, RATE).last(), Some(&0.0));
}

#[test]
fn with_no_device_only_a_click_on_a_sound_is_answered() {
    let (sender, woken) = mpsc::channel();
    let wake: jamb_job::Wake = Arc::new(move || sender.send(()).unwrap_or_default());
    let audio = Audio::new(Arc::new(|_| Err(DeviceError("unplugged".into()))), &wake);
    audio.play_sample(&Arc::new(Game::built_in("quake").unwrap()), "jamb/stop.wav".into());
    woken.recv_timeout(Duration::from_secs(60)).unwrap();
    assert_eq!(audio.take_warnings(), ["there is no sound output: unplugged"]);
}
