//! Panels, tabs, settings, and opening dialogs.

use std::path::PathBuf;

use jamb_tools::Outcome;

use crate::action::WindowAction;
use crate::app::App;
use crate::dialogs::file_browser::FileBrowser;
use crate::dialogs::file_dialog::DesktopDialog;
use crate::dialogs::palette::Palette;
use crate::dialogs::preferences::Preferences;
use crate::dialogs::shortcuts::ShortcutSheet;
use crate::panel_id::PanelId;
use crate::shell::Dock;
use crate::views::Welcome;

pub(super) fn apply(app: &mut App, action: WindowAction) -> Outcome {
    let front = app.sessions.active_index();
    match action {
        WindowAction::ShowPanel(panel) => app.dock.show(panel),
        WindowAction::TogglePanel(panel) => app.dock.toggle(panel),
        WindowAction::ResetPanels => app.dock = Dock::default(),
        WindowAction::RestartGraphics => app.give_up_device(),
        WindowAction::ShowMap(index) => app.sessions.activate(index),
        WindowAction::NextMap => app.sessions.activate(front + 1),
        WindowAction::PreviousMap => app.sessions.activate(front + app.sessions.all().len() - 1),
        WindowAction::Find => {
            app.dock.show(PanelId::Outliner);
            app.sessions.active_mut().panels.outliner.focus_search();
        }
        WindowAction::TypeKey => {
            app.dock.show(PanelId::Entity);
            app.sessions.active_mut().panels.inspector.focus_new_key();
        }
        WindowAction::ToggleTheme => {
            let is_light = app.settings.theme == "light";
            app.settings.theme = if is_light { "dark" } else { "light" }.into();
            return apply(app, WindowAction::ApplySettings);
        }
        WindowAction::ToggleMute => {
            app.settings.is_muted ^= true;
            app.save_settings();
        }
        WindowAction::SetVolume(volume) => {
            app.settings.volume = volume;
            app.settings.is_muted = false;
        }
        WindowAction::PlaySound(_) if app.settings.is_muted || app.settings.volume == 0.0 => {
            return Err("the sound is off; the speaker in the status bar turns it on".into());
        }
        WindowAction::PlaySound(name) => {
            app.sound.play_sample(app.sessions.active().map.game(), name)
        }
        WindowAction::ApplySettings => {
            app.apply_settings();
            app.save_settings();
        }
        WindowAction::Palette(line) => app.open_dialog(Palette::new(line)),
        WindowAction::Preferences { shows_keys } => app.open_dialog(Preferences::new(shows_keys)),
        WindowAction::Shortcuts => {
            let sheet = ShortcutSheet::new(&app.parts().cx);
            app.open_dialog(sheet);
        }
        WindowAction::Welcome => {
            let session = app.sessions.active_mut();
            session.views.welcome = Welcome::card(&session.map.workbench);
        }
        WindowAction::Ask(question) => app.open_dialog(question),
        WindowAction::ChoosePath(request) if !app.settings.use_built_in_file_browser => {
            app.open_dialog(DesktopDialog::new(request, &start_folder(app), &app.wake));
        }
        WindowAction::ChoosePath(request) | WindowAction::Browse(request) => {
            app.open_dialog(FileBrowser::new(request, &start_folder(app)));
        }
        WindowAction::PathChosen(path) => {
            if let Some(dialog) = app.dialogs.last_mut() {
                dialog.path_chosen(path);
            }
        }
    }
    Ok(())
}

/// The map's own, or else that of the latest map.
fn start_folder(app: &App) -> PathBuf {
    let recent = app.settings.recent_files.iter().map(PathBuf::as_path);
    let mut folders = app.map().path().into_iter().chain(recent).filter_map(|it| it.parent());
    let folder = folders.find(|folder| folder.is_dir()).map(PathBuf::from);
    folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default()
}
