//! Exports, prefabs and saved runs.

use std::path::{Path, PathBuf};

use jamb_document::export::Export;
use jamb_tools::action::TimelineAction;
use jamb_tools::{Notice, Outcome};
use jamb_workspace::{Naming, SaveError, prefabs, write_export};

use crate::action::{
    Action, ExportAction, ExportFormat, ExportOptions, PathRequest, Question, Wanted,
};
use crate::app::App;
use crate::dialogs::progress::Progress;
use crate::panel_id::PanelId;
use crate::user_files::read_text;

const RUN_EXTENSION: &str = "events";

pub(super) fn apply(app: &mut App, action: ExportAction) -> Outcome {
    match action {
        ExportAction::ChooseOptions => app.open_dialog(app.export_options),
        ExportAction::Map(options) => {
            app.export_options = options;
            let ending = match options.format {
                ExportFormat::Own | ExportFormat::Map(_) => "-export.map",
                ExportFormat::Obj => ".obj",
                ExportFormat::Glb => ".glb",
            };
            let wanted = Wanted::NewFile(format!("{}{ending}", map_stem(app)));
            let export = move |path| ExportAction::MapTo(path, options);
            app.actions.push(PathRequest::new("Export to", wanted, export));
        }
        ExportAction::MapTo(path, options) => export(app, path, options, false)?,
        ExportAction::MapOver(path, options) => export(app, path, options, true)?,
        ExportAction::Prefab(name) => {
            let path = prefabs::path_for(&app.home, &name).map_err(|error| error.to_string())?;
            if !path.exists() {
                return save_prefab(app, &path, false);
            }
            let text = format!("{} is already there.", path.display());
            let question = Question::new("Replace the prefab?", text);
            app.open_dialog(question.answer("Replace", ExportAction::PrefabTo(path)).or_cancel());
        }
        ExportAction::PrefabTo(path) => save_prefab(app, &path, true)?,
        ExportAction::Run(path) => {
            run_text(app)?;
            let wanted = Wanted::NewFile(format!("{}.{RUN_EXTENSION}", map_stem(app)));
            let request = PathRequest::new("Save the run", wanted, ExportAction::RunTo);
            app.actions.push(request.unless_given(path));
        }
        ExportAction::RunTo(path) => {
            let text = run_text(app)?;
            app.output_guard()
                .write(&path, Naming::ByUser, text.as_bytes())
                .map_err(|error| error.to_string())?;
            app.map_mut().say(format!("Saved {}", path.display()));
        }
        ExportAction::LoadRun(None) => {
            let load = |path| ExportAction::LoadRun(Some(path));
            let wanted = Wanted::File(&[RUN_EXTENSION, "txt"]);
            app.actions.push(PathRequest::new("Load a run", wanted, load));
        }
        ExportAction::LoadRun(Some(path)) => {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into();
            app.map_mut()
                .workbench
                .apply(TimelineAction::Load { name, text: read_text(&path)? })?;
            app.dock.show(PanelId::Timeline);
        }
    }
    Ok(())
}

fn map_stem(app: &App) -> String {
    Path::new(&app.map().name()).file_stem().unwrap_or_default().display().to_string()
}

fn run_text(app: &mut App) -> Outcome<String> {
    let run = app.map_mut().workbench.run();
    Ok(run.ok_or("there is no run yet; swing a door or play the level")?.text())
}

fn save_prefab(app: &mut App, path: &Path, may_replace: bool) -> Outcome {
    let guard = app.output_guard().overwriting(may_replace);
    prefabs::save(path, &app.editor().copy_as_map()?, &guard).map_err(|error| error.to_string())?;
    app.map_mut().say(format!("Saved {}", path.display()));
    for session in app.sessions.all_mut() {
        session.panels.prefabs.list_again();
    }
    app.dock.show(PanelId::Prefabs);
    Ok(())
}

fn export(app: &mut App, path: PathBuf, options: ExportOptions, may_overwrite: bool) -> Outcome {
    let guard = app.output_guard().overwriting(may_overwrite);
    guard.check(&path, Naming::ByUser).map_err(|error| error.to_string())?;
    let (document, part) = options.extent.of(app.editor())?;
    let dialect = match options.format {
        ExportFormat::Map(dialect) => Some(dialect),
        ExportFormat::Own | ExportFormat::Obj | ExportFormat::Glb => None,
    };
    let game = app.map().game().clone();
    let target = path.clone();
    let write = move || {
        let export = Export::new(&document, &game, &part, dialect)?;
        let written = write_export(&export, &game, &target, &guard);
        Ok(written.map(|notes| [export.notes, notes].concat()))
    };
    let finish = move |outcome: Outcome<Result<_, SaveError>>| match outcome {
        Ok(Err(error)) if error.allows_overwriting() => {
            Question::replace(&error, ExportAction::MapOver(path, options)).into()
        }
        Ok(written) => announce(&path, written.map_err(|error| error.to_string().into())),
        Err(reason) => announce(&path, Err(reason)),
    };
    app.open_dialog(Progress::new("Exporting".into(), write, finish));
    Ok(())
}

fn announce(path: &Path, notes: Outcome<Vec<String>>) -> Action {
    match notes {
        Ok(notes) if notes.is_empty() => {
            Action::Notify(Notice::Done(format!("Exported {}", path.display())))
        }
        Ok(notes) => {
            let notes = notes.iter().map(|note| format!("\n• {note}"));
            let text = format!("{} is written.\n{}", path.display(), String::from_iter(notes));
            Question::message("Exported, with losses", text).into()
        }
        Err(reason) => Question::message("Nothing was exported", reason.0).into(),
    }
}
