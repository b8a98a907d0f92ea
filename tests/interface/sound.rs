//! What the window plays, heard through a device that only hands over the mixer.

use std::sync::{Arc, OnceLock};

use jamb_sound::SharedMixer;

use crate::desk::Desk;

#[derive(Clone, Default)]
struct Ears(Arc<OnceLock<SharedMixer>>);

impl Ears {
    fn on(desk: &mut Desk) -> Self {
        let ears = Self::default();
        let device = ears.clone();
        desk.harness.state_mut().play_sound_on(Arc::new(move |mixer| {
            device.0.get_or_init(|| mixer);
            Ok(Box::new(()))
        }));
        ears
    }

    /// The peak in each ear over the next 50 ms.
    fn peaks(&self) -> [f32; 2] {
        let mut frames = [[0.0; 2]; 400];
        if let Some(mixer) = self.0.get() {
            mixer.lock().render(&mut frames, 8000);
        }
        [0, 1].map(|ear| frames.iter().fold(0.0, |peak, frame| frame[ear].abs().max(peak)))
    }
}

#[test]
fn a_swinging_door_is_heard_from_its_side_until_the_sound_is_muted() {
    let mut desk = Desk::after(&["box 0 0 0 64 8 112", "hinge 0 0 56", "preview loop"]);
    let ears = Ears::on(&mut desk);
    let camera = jamb_view::camera::Camera::perspective([-200.0, 0.0, 56.0].into(), 90.0, 0.0);
    desk.harness.state_mut().map_mut().workbench.editor.views[0].camera = camera;
    desk.settle();
    assert!(ears.0.get().is_none(), "the device was opened with nothing to hear");
    desk.press("O");
    desk.wait_until(
        |_| matches!(ears.peaks(), [left, right] if right > 0.02 && left < right / 10.0),
    );

    desk.click("Sound");
    desk.click("Mute");
    for _ in 0..10 {
        desk.pass(0.2);
        assert_eq!(ears.peaks(), [0.0; 2]);
    }
    desk.run("volume 35");
    let settings = desk.restart(None).app().settings.clone();
    assert_eq!((settings.volume, settings.is_muted), (0.35, false));
}

#[test]
fn the_sound_list_plays_an_entry_without_choosing_it() {
    let mut desk = Desk::after(&["place target_speaker 0 0 0"]);
    let ears = Ears::on(&mut desk);
    desk.click("Browse for noise");
    desk.click("Play sound/jamb/chime.wav");
    desk.wait_until(|_| ears.peaks()[0] > 0.1);
    assert!(desk.has("Cancel"));
    assert_ne!(desk.key("noise"), Some("sound/jamb/chime.wav"));
}
