//! Creating, saving and running a map's scripts, and going to places in them.

use jamb_tools::Outcome;

use crate::action::ScriptAction;
use crate::app::App;
use crate::panel_id::PanelId;

pub(super) fn apply(app: &mut App, action: ScriptAction) -> Outcome {
    if !app.map().has_scripts() {
        return Err(format!("{} has no map scripts", app.map().game().profile.title).into());
    }
    let session = app.sessions.active_mut();
    let map = &mut session.map;
    match action {
        ScriptAction::ShowPanels => show_panels(app),
        ScriptAction::Create => {
            map.create_script()?;
            session.panels.script.show_file(None);
            show_panels(app);
        }
        ScriptAction::Save => save(app)?,
        ScriptAction::SaveAndRun => {
            write(app)?;
            app.map_mut().run_when_compiled();
        }
        ScriptAction::FindSelected => {
            let message = session.panels.script.go_to_next_mention(map)?;
            map.say(message);
            app.dock.show(PanelId::Script);
        }
        ScriptAction::ShowLine { file, line } => {
            if session.panels.script.go_to_line(&mut map.scripts, &file, line) {
                app.dock.show(PanelId::Script);
            }
        }
        ScriptAction::RenameMentions { old, new } => map.rename_in_scripts(&old, &new)?,
        ScriptAction::ResolveConflict { file, keeps_mine } => {
            map.scripts.resolve(&file, keeps_mine).map_err(|error| error.to_string())?;
        }
    }
    Ok(())
}

fn show_panels(app: &mut App) {
    app.dock.show(PanelId::Script);
    app.dock.show(PanelId::ScriptConsole);
}

/// If one cannot be written, the panel shows it.
pub(super) fn write(app: &mut App) -> Outcome {
    let session = app.sessions.active_mut();
    let Err(error) = session.map.scripts.save() else { return Ok(()) };
    let unsaved = session.map.scripts.files().find(|file| file.is_modified());
    session.panels.script.show_file(unsaved.map(|file| file.name().to_owned()));
    app.dock.show(PanelId::Script);
    Err(error.to_string().into())
}

pub(super) fn save(app: &mut App) -> Outcome {
    write(app)?;
    let map = app.map_mut();
    map.say(match map.path() {
        Some(_) => "Saved the script",
        None => "The preview has the script. It gets a file when the map is saved.",
    });
    Ok(())
}

/// Gives the script's text the keyboard back after the Save key. True when nothing else is to be
/// saved: the key was pressed in a script whose map has no file, and so only tries the script out.
pub(super) fn takes_save_key(app: &App) -> bool {
    app.sessions.active().panels.script.keep_focus(&app.ctx) && app.map().path().is_none()
}
