//! Lets the mapper hear the preview, and single sounds.

use std::sync::Arc;

use jamb_assets::Game;
use jamb_sound::{Audio, Listener, Moment, Soundtrack};
use jamb_tools::Workbench;
use jamb_workspace::Settings;

#[derive(Default)]
pub struct Sound {
    /// Only the program gives the window one that reaches a device, so tests are silent.
    pub audio: Option<Audio>,
    /// While a run plays.
    soundtrack: Option<Soundtrack>,
    is_playing_sample: bool,
}

impl Sound {
    /// For the end of each frame. Returns what the mapper should be told.
    pub fn follow(
        &mut self,
        workbench: &Workbench,
        settings: &Settings,
        has_dialog: bool,
    ) -> Vec<String> {
        let Some(audio) = &self.audio else { return Vec::new() };
        // Loudness follows the slider more evenly when it is squared.
        let gain = if settings.is_muted { 0.0 } else { settings.volume.powi(2) };
        audio.set_gain(gain as f32);
        if self.is_playing_sample && !has_dialog {
            self.is_playing_sample = false;
            audio.stop_sample();
        }
        let Workbench { editor, preview, .. } = workbench;
        match preview.timeline() {
            Some(timeline) if preview.is_playing() && gain > 0.0 => {
                self.soundtrack.take_if(|soundtrack| !soundtrack.can_follow(timeline));
                let soundtrack = self.soundtrack.get_or_insert_with(|| {
                    Soundtrack::new(editor.game(), timeline.level().clone())
                });
                let speed = if preview.is_in_walk() { 1.0 } else { preview.speed };
                let camera = preview.viewpoint().map_or(editor.views[0].camera, |it| it.camera);
                let listener = Listener {
                    position: camera.position.as_vec3(),
                    right: camera.right().as_vec3(),
                };
                audio.hear(
                    editor.game(),
                    Moment { emissions: soundtrack.follow(timeline, speed), listener },
                );
            }
            _ => {
                if self.soundtrack.take().is_some() {
                    audio.ring_out();
                }
            }
        }
        audio.take_warnings()
    }

    /// It stops when the dialog that asked for it closes.
    pub fn play_sample(&mut self, game: &Arc<Game>, name: String) {
        if let Some(audio) = &self.audio {
            audio.play_sample(game, name);
            self.is_playing_sample = true;
        }
    }
}
