//! Keeps the checks running on a map's latest revision.

use std::sync::Arc;

use jamb_assets::Game;
use jamb_checks::{LiveChecker, Report};
use jamb_job::Wake;
use jamb_light::{Options, dark_door_check};
use jamb_tools::Editor;
use jamb_workspace::MapScripts;

#[derive(Default)]
pub struct Checks {
    running: Option<Running>,
}

/// A checker, with the game that it was made for.
struct Running {
    checker: LiveChecker,
    game: Arc<Game>,
    /// The light that doors are checked in.
    light: Option<Options>,
}

impl Checks {
    /// Whether the map has changed since the report that is shown.
    pub fn is_busy(&self) -> bool {
        self.running.as_ref().is_none_or(|running| running.checker.is_busy())
    }

    /// Starts on the committed map if that has changed, so a drag is checked when it is let go.
    pub fn follow(
        &mut self,
        editor: &Editor,
        scripts: &MapScripts,
        light: Option<Options>,
        wake: &Wake,
    ) {
        let game = editor.game();
        let document = &editor.history().current().document;
        self.running.take_if(|it| !Arc::ptr_eq(&it.game, game));
        let running = self.running.get_or_insert_with(|| {
            let checker = LiveChecker::new(game.clone(), scripts.saved().cloned(), wake.clone());
            Running { checker, game: game.clone(), light: None }
        });
        if running.light != light {
            running.checker.set_extra(light.clone().map(dark_door_check), document);
            running.light = light;
        }
        running.checker.follow(document);
    }

    /// Checks again, if checking has begun, with the scripts as they were last saved.
    pub fn follow_scripts(&mut self, editor: &Editor, scripts: &MapScripts) {
        if let Some(running) = &mut self.running {
            let document = &editor.history().current().document;
            running.checker.set_scripts(scripts.saved().cloned(), document);
        }
    }

    pub fn take_report(&mut self) -> Option<Report> {
        self.running.as_mut()?.checker.take_report()
    }
}
