//! How far the 3D view draws, and a word in the status bar when that is not all the way.

use jamb_document::format_number;

use super::Feature;
use crate::App;

pub const FEATURE: Feature = Feature { status, ..Feature::NONE };

/// Several times the size of a large real map.
const MOST_PRIMITIVES_DRAWN_WHOLE: usize = 40_000;
const HUGE_MAP_FAR_CLIP: f64 = 3072.0;
/// Without a graphics card, every vertex in reach is paid for on one core.
const HUGE_MAP_FAR_CLIP_IN_SOFTWARE: f64 = 2048.0;

impl App {
    /// In units: the mapper's own choice, or else no limit unless the map is huge.
    pub fn far_clip(&self) -> f64 {
        let is_huge = self.editor.document().primitive_count() > MOST_PRIMITIVES_DRAWN_WHOLE;
        self.settings.far_clip.unwrap_or(match self.scene() {
            _ if !is_huge => f64::INFINITY,
            Some(scene) if scene.gpu().is_software() => HUGE_MAP_FAR_CLIP_IN_SOFTWARE,
            _ => HUGE_MAP_FAR_CLIP,
        })
    }
}

fn status(app: &mut App, ui: &mut egui::Ui) {
    if app.far_clip().is_finite() {
        let button =
            egui::Button::new(format!("Far clip {}", format_number(app.far_clip().round())));
        let help = "The 3D view draws nothing farther than this. Click to change it.";
        if ui.add(button.frame_when_inactive(false)).on_hover_text(help).clicked() {
            app.run("preferences");
        }
    }
}
