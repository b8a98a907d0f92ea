//! Notes when a newly opened map is first on screen with its textures. The benchmark reads that in the log.

use jamb_scene::Scene;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum FirstFrame {
    #[default]
    Opened,
    Drawing,
    Shown,
}

impl FirstFrame {
    /// Returns whether it is shown. A frame is on screen by the time that the next one starts.
    pub fn update(&mut self, ctx: &egui::Context, scene: Option<&Scene>) -> bool {
        let is_decoding = scene.is_some_and(Scene::awaits_textures);
        *self = match self {
            Self::Shown => return true,
            Self::Opened => Self::Drawing,
            Self::Drawing if is_decoding => Self::Drawing,
            Self::Drawing => {
                if let Some(scene) = scene {
                    scene.gpu().flush();
                }
                log::info!("the first textured frame is drawn");
                Self::Shown
            }
        };
        ctx.request_repaint_after_secs(if is_decoding { 0.1 } else { 0.0 });
        *self == Self::Shown
    }
}
