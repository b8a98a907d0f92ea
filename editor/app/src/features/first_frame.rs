//! Notes when a newly opened map is first on screen with its textures. Checks and thumbnails wait
//! for that, and the benchmark reads it in the log.

use super::Feature;
use crate::App;

pub const FEATURE: Feature =
    Feature { map_opened: |app| *app.state_mut() = Stage::Opened, update, ..Feature::NONE };

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Starting,
    Opened,
    Drawing,
    Shown,
}

/// A frame is on screen by the time that the next one starts.
fn update(app: &mut App) {
    let is_decoding = app.scene().is_some_and(|scene| scene.progress().is_some());
    let next = match *app.state_mut() {
        Stage::Opened => Stage::Drawing,
        Stage::Drawing if is_decoding => Stage::Drawing,
        Stage::Drawing => {
            app.scene().iter().for_each(|scene| scene.gpu().flush());
            log::info!("the first textured frame is drawn");
            Stage::Shown
        }
        // The first map was not opened, and the empty one stays.
        Stage::Starting => Stage::Shown,
        Stage::Shown => return,
    };
    *app.state_mut() = next;
    app.ctx.request_repaint_after_secs(if is_decoding { 0.1 } else { 0.0 });
}

/// Whether the first map is still being read, so that there is nothing else to show.
pub fn is_starting(app: &App) -> bool {
    app.state().is_none_or(|stage: &Stage| *stage == Stage::Starting) && app.is_busy()
}

pub fn is_shown(app: &App) -> bool {
    app.state() == Some(&Stage::Shown)
}
