//! Starting the compilers and the game, and packing what they built.

use std::path::PathBuf;

use jamb_document::export::Export;
use jamb_tools::Outcome;
use jamb_workspace::build::pack::{PackError, PackRequest, pack_file_name};
use jamb_workspace::build::{BuildError, BuildPlan, BuildRequest, MAX_BOTS};

use crate::action::{BuildAction, PathRequest, Question, Wanted};
use crate::app::App;
use crate::dialogs::build_setup::BuildSetup;
use crate::dialogs::pack_summary::PackSummary;
use crate::dialogs::progress::Progress;
use crate::dialogs::trust::TrustQuestion;
use crate::map::{chosen_bots, chosen_preset, load_compiled, pack_map};
use crate::panel_id::PanelId;

/// Where a map that has no file yet gets its `.bsp`.
const UNSAVED_FOLDER: &str = "unsaved maps";

pub(super) fn apply(app: &mut App, action: BuildAction) -> Outcome {
    let profile = &app.map().game().profile;
    if !profile.has_compiler && matches!(action, BuildAction::Start { .. } | BuildAction::SetUp) {
        return Err(BuildError::NoCompiler(profile.title.clone()).to_string().into());
    }
    apply_with(app, action, false)
}

fn apply_with(app: &mut App, action: BuildAction, may_overwrite: bool) -> Outcome {
    match action {
        BuildAction::Start { preset, then_launches } => {
            start(app, preset, then_launches, may_overwrite)?
        }
        BuildAction::Trust(request, then) => {
            request.grant(&app.home).map_err(|error| error.to_string())?;
            apply(app, *then)?;
        }
        BuildAction::Overwriting(action) => apply_with(app, *action, true)?,
        BuildAction::Cancel => app.map().builds.cancel()?,
        BuildAction::Launch => launch(app, app.sessions.active_index(), may_overwrite)?,
        BuildAction::ChoosePreset(name) => remember_preset(app, Some(name)),
        BuildAction::SetBots(count) => set_bots(app, count)?,
        BuildAction::Pack(path) => ask_where_to_pack(app, path)?,
        BuildAction::PackTo(path) => pack(app, path)?,
        BuildAction::Packed(path, report) => app.open_dialog(PackSummary::new(path, *report)),
        BuildAction::SetExtent(extent) => app.map_mut().builds.extent = extent,
        BuildAction::SetUp => app.open_dialog(BuildSetup::new(app.editor(), &app.settings)),
        BuildAction::LocateProgram(name) => {
            let title = format!("Where is {name}?");
            let set = |path| BuildAction::SetProgram(name, path);
            app.actions.push(PathRequest::new(title, Wanted::File(&[]), set));
        }
        BuildAction::SetProgram(name, path) => {
            app.settings.programs.insert(name, std::path::absolute(&path).unwrap_or(path));
            app.save_settings();
            app.map_mut().builds.obstacle = None;
        }
        BuildAction::LoadCompiled(None) => {
            let load = |path| BuildAction::LoadCompiled(Some(path));
            let wanted = Wanted::File(&["lin", "pts", "prt"]);
            app.actions.push(PathRequest::new("Load a leak or portal file", wanted, load));
        }
        BuildAction::LoadCompiled(Some(path)) => {
            load_compiled(&mut app.map_mut().workbench, &path)?
        }
        BuildAction::UnloadCompiled => app.map_mut().workbench.findings.forget_compiler_files(),
    }
    Ok(())
}

/// Takes in the compiler's output for the map in this tab, and starts the game when that is due.
pub fn follow_build(app: &mut App, tab: usize) {
    let map = &mut app.sessions.all_mut()[tab].map;
    if map.builds.collect(&mut map.workbench) {
        let launched = launch(app, tab, false);
        app.actions.report(launched);
    }
}

fn launch(app: &mut App, tab: usize, may_overwrite: bool) -> Outcome {
    let builds = &mut app.sessions.all_mut()[tab].map.builds;
    let Err(obstacle) = builds.launch(&app.settings, may_overwrite)? else { return Ok(()) };
    // Its tab must not come to the front: an open dialog is about the map that is there now.
    if tab != app.sessions.active_index() {
        let map = &mut app.sessions.all_mut()[tab].map;
        map.builds.obstacle = Some(obstacle);
        return Err(format!("{} is built, but the game was not started", map.name()).into());
    }
    meet_obstacle(app, obstacle, BuildAction::Launch, "the game could not be started")
}

/// Asks, if the user's consent is all that `action` lacks. Else the panel explains.
fn meet_obstacle(
    app: &mut App,
    obstacle: BuildError,
    action: BuildAction,
    failure: &str,
) -> Outcome {
    match obstacle {
        BuildError::Untrusted(request) => app.open_dialog(TrustQuestion::new(request, action)),
        BuildError::Output(error) if error.allows_overwriting() => {
            app.open_dialog(Question::replace(&error, BuildAction::Overwriting(Box::new(action))));
        }
        obstacle => {
            app.map_mut().builds.obstacle = Some(obstacle);
            app.dock.show(PanelId::Build);
            return Err(failure.into());
        }
    }
    Ok(())
}

fn remember_preset(app: &mut App, preset: Option<String>) {
    let game = &app.sessions.active().map.game().profile.name;
    app.settings.game_mut(game).chosen_preset = preset;
}

fn start(
    app: &mut App,
    preset: Option<String>,
    then_launches: bool,
    may_overwrite: bool,
) -> Outcome {
    if app.map().builds.is_running() {
        return Err("a build is running; wait for it, or cancel it".into());
    }
    app.dock.show(PanelId::Build);
    let preset = preset.or_else(|| chosen_preset(app.editor(), &app.settings));
    let path = app.map().path().map_or_else(|| unsaved_path(app), |path| Ok(path.into()))?;
    let game = app.map().game().clone();
    let (document, part) = app.map().builds.extent.of(app.editor())?;
    let request = BuildRequest {
        game: game.clone(),
        map_path: &path,
        part: &part,
        preset: preset.as_deref(),
        may_overwrite,
        bots: chosen_bots(app.editor(), &app.settings),
    };
    let plan = match BuildPlan::new(request, &app.settings, &app.home) {
        Ok(plan) => plan,
        Err(obstacle) => {
            let action = BuildAction::Start { preset, then_launches };
            return meet_obstacle(app, obstacle, action, "the build could not be started");
        }
    };
    let map = &mut app.sessions.active_mut().map;
    let export = Export::new(&document, &game, &part, None)?;
    // The window's own waker, since a build goes on behind another tab.
    map.builds.start(plan, export, then_launches, app.wake.clone());
    map.workbench.findings.forget_compiler_files();
    remember_preset(app, preset);
    Ok(())
}

fn set_bots(app: &mut App, count: u8) -> Outcome {
    let profile = &app.sessions.active().map.game().profile;
    if profile.build.bot_steps.is_empty() {
        return Err(BuildError::NoBots(profile.title.clone()).to_string().into());
    }
    if count > MAX_BOTS {
        return Err(format!("at most {MAX_BOTS} bots can join").into());
    }
    app.settings.game_mut(&profile.name).bots = count;
    Ok(())
}

/// Says first what would stop the packing, so that no path is asked for in vain.
fn ask_where_to_pack(app: &mut App, path: Option<PathBuf>) -> Outcome {
    let map_name = PathBuf::from(app.map().name()).with_extension("");
    let name = match pack_file_name(&app.map().game().profile, &map_name.to_string_lossy()) {
        Ok(name) => name,
        Err(error) => {
            app.open_dialog(not_packed(&error));
            return Ok(());
        }
    };
    if !map_to_pack(app)?.with_extension("bsp").is_file() {
        let build = BuildAction::Start { preset: None, then_launches: false };
        let question = Question::new(
            "Build the map first?",
            "A pack holds the built map, and there is none yet.",
        );
        app.open_dialog(question.answer("Build", build).or_cancel());
        return Ok(());
    }
    let request = PathRequest::new("Pack the map into", Wanted::NewFile(name), BuildAction::PackTo);
    app.actions.push(request.unless_given(path));
    Ok(())
}

fn map_to_pack(app: &App) -> Outcome<PathBuf> {
    if app.map().builds.is_running() {
        return Err("a build is running; pack the map when it has ended".into());
    }
    Ok(app.map().path().ok_or("save the map first: the game lists it by its file's name")?.into())
}

fn not_packed(error: &PackError) -> Question {
    Question::message("Nothing was packed", error.to_string())
}

fn pack(app: &mut App, path: PathBuf) -> Outcome {
    let map_path = map_to_pack(app)?;
    let game = app.map().game().clone();
    let document = app.editor().document().clone();
    let guard = app.output_guard();
    let home = app.home.clone();
    let gpu = app.scene().map(|scene| scene.gpu().clone());
    let output = path.clone();
    let work = move || {
        let request = PackRequest {
            game,
            map_path: &map_path,
            document: &document,
            output: &output,
            guard,
            home: &home,
        };
        pack_map(request, gpu)
    };
    let finish = |result| match result {
        Ok(report) => BuildAction::Packed(path, Box::new(report)).into(),
        Err(error) => not_packed(&error).into(),
    };
    app.open_dialog(Progress::new("Packing".into(), work, finish));
    Ok(())
}

fn unsaved_path(app: &App) -> Outcome<PathBuf> {
    let folder = app.home.build_folder(UNSAVED_FOLDER);
    std::fs::create_dir_all(&folder).map_err(|cause| format!("{}: {cause}", folder.display()))?;
    Ok(folder.join(app.map().name()))
}
