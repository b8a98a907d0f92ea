//! Keeps the checks running behind the window, and shows their verdict in the status bar.

mod list;
mod panel;

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Button, Color32, RichText, Ui};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
use jamb_assets::Game;
use jamb_checks::{LiveChecker, Seal, Severity};

use self::list::List;
use super::{Feature, Panel, Place, panel_command};
use crate::App;
use crate::shell::keys;

const TITLE: &str = "Problems";

pub(super) const FEATURE: Feature = Feature {
    commands: &[panel_command!("panel problems", TITLE).keys(&["Ctrl+Shift+M"])],
    panels: &[Panel {
        title: TITLE,
        place: Place::Bottom,
        is_open_at_first: false,
        ui: panel::show,
    }],
    status,
    map_opened: |app| app.with_state(|checks: &mut Checks, _| *checks = Checks::default()),
    update: collect,
    frame_done: follow,
    ..Feature::NONE
};

#[derive(Default)]
pub struct Checks {
    /// With the game and the map's path that it was made for.
    live: Option<(LiveChecker, Arc<Game>, Option<PathBuf>)>,
    list: List,
}

impl Checks {
    /// Whether the map has changed since the report that is shown.
    pub fn is_busy(&self) -> bool {
        self.live.as_ref().is_none_or(|(live, ..)| live.is_busy())
    }

    /// Checks again, if checking has begun, with the scripts as they were last saved.
    pub(crate) fn follow_scripts(&mut self, app: &App) {
        if let Some((live, ..)) = &mut self.live {
            live.set_scripts(app.map.scripts.saved().cloned(), app.editor.document());
        }
    }

    /// Making one starts a check, which would hold up a new map's first picture.
    fn checker(&mut self, app: &App) -> Option<&mut LiveChecker> {
        if !super::first_frame::is_shown(app) {
            return None;
        }
        let (game, path) = (app.editor.game(), app.map.path());
        self.live.take_if(|live| !Arc::ptr_eq(&live.1, game) || live.2.as_deref() != path);
        let start = || {
            let (wake, path) = (app.waker(), path.map(PathBuf::from));
            let mut live = LiveChecker::new(game.clone(), path.clone(), wake);
            live.set_scripts(app.map.scripts.saved().cloned(), app.editor.document());
            (live, game.clone(), path)
        };
        Some(&mut self.live.get_or_insert_with(start).0)
    }
}

/// A drag is checked when it is let go.
fn follow(app: &mut App) {
    app.with_state(|checks: &mut Checks, app| {
        if let Some(checker) = checks.checker(app) {
            checker.follow(&app.editor.history().current().document);
        }
    });
}

fn collect(app: &mut App) {
    app.with_state(|checks: &mut Checks, app| {
        if let Some(report) = checks.checker(app).and_then(LiveChecker::take_report) {
            app.editor.findings.set_report(report);
        }
        checks.list.follow(app);
    });
}

fn look(app: &App, severity: Severity) -> (MaterialIcon, Color32) {
    match severity {
        Severity::Error => (ICON_ERROR, app.theme().error),
        Severity::Warning => (ICON_WARNING, app.theme().warning),
    }
}

fn status(app: &mut App, ui: &mut Ui) {
    let Some(checks) = app.state::<Checks>() else { return };
    let (theme, counts, is_busy) = (app.theme(), checks.list.counts, checks.is_busy());
    let Some(report) = app.editor.findings.report.clone() else {
        ui.weak("Checking…");
        return;
    };
    // A verdict that is being worked out again is dimmed, so that nothing jumps about.
    let tint = |colour: Color32| if is_busy { theme.weak_text } else { colour };
    let [errors, warnings] =
        [(Severity::Error, counts.errors), (Severity::Warning, counts.warnings)].map(
            |(severity, count)| {
                let (icon, colour) = look(app, severity);
                let colour = if count == 0 { theme.weak_text } else { tint(colour) };
                (icon.rich_text().color(colour), RichText::new(count.to_string()).color(colour))
            },
        );
    let button = Button::new((errors.0, errors.1, warnings.0, warnings.1));
    let name = format!("Errors: {}, warnings: {}", counts.errors, counts.warnings);
    if ui
        .add(button.frame_when_inactive(false))
        .accessible_name(&name)
        .on_hover_text(name)
        .clicked()
    {
        app.run("panel problems");
    }

    let (icon, text, colour, hint) = match &report.seal {
        Seal::Empty | Seal::Undecided => return,
        Seal::Sealed => {
            (ICON_CHECK_CIRCLE, "Sealed", theme.good, "No entity can reach the void.".into())
        }
        Seal::Unoccupied => {
            let hint = "Place a player start inside the map, and Jamb tells whether it is sealed.";
            (ICON_HELP, "No entity inside", theme.warning, hint.into())
        }
        Seal::Leaking(_) => {
            let hint = format!("Click to go to the hole ({}).", keys::shortcut(app, "leak hole"));
            (ICON_WATER_DROP, "Leaking", theme.error, hint)
        }
    };
    let label = (icon.rich_text().color(tint(colour)), RichText::new(text).color(tint(colour)));
    let button = ui.add(Button::new(label).frame_when_inactive(false)).accessible_name(text);
    if button.on_hover_text(hint).clicked() {
        app.run(if matches!(report.seal, Seal::Leaking(_)) {
            "leak hole"
        } else {
            "panel problems"
        });
    }
}
