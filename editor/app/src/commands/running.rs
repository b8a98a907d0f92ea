//! Building the map, saved runs, and scripts.

use jamb_tools::Outcome;
use jamb_tools::command::{Arguments, Scope};

use super::command::{Command, WindowState, command, has_compiler, optional_path, optional_word};
use crate::action::{Action, BuildAction, ExportAction, ScriptAction, WindowAction};

pub(super) const BUILD: &[Command] = &[
    Command::new("build", "Build", |words| build(words, false))
        .help("Compiles the map as it is now, with this preset or the last one.")
        .usage("[PRESET]")
        .menu("Build")
        .keys(&["F7"])
        .scope(Scope::Everywhere)
        .enabled_when(|window| has_compiler(window) && !window.map.builds.is_running()),
    Command::new("build and run", "Build and run the game", |words| build(words, true))
        .help("Compiles the map, and starts the game on it.")
        .usage("[PRESET]")
        .menu("Build")
        .keys(&["Shift+F7"])
        .scope(Scope::Everywhere)
        .enabled_when(|window| has_compiler(window) && !window.map.builds.is_running()),
    command!("run game", "Run the game", BuildAction::Launch)
        .help("Starts the game on the map as it was last built.")
        .menu("Build")
        .enabled_when(|window| window.map.builds.has_built()),
    Command::new("bots", "Number of bots", |words| {
        Ok(BuildAction::SetBots(words.count()?.try_into().unwrap_or(u8::MAX)).into())
    })
    .help(
        "Sets how many bots join when the game starts. With any, each build makes their .aas file.",
    )
    .usage("COUNT")
    .menu("Build")
    .enabled_when(|window| !window.map.game().profile.build.bot_steps.is_empty()),
    command!("cancel build", "Cancel the build", BuildAction::Cancel)
        .help("Stops the compiler.")
        .menu("Build")
        .enabled_when(|window| window.map.builds.is_running()),
    command!("build setup", "Presets and programs…", BuildAction::SetUp)
        .help("Edits the build presets, and says where the compilers and the game are.")
        .menu("Build")
        .enabled_when(has_compiler),
    Command::new("load compiled", "Load a leak or portal file…", |words| {
        Ok(BuildAction::LoadCompiled(optional_path(words)?).into())
    })
    .help("Draws a compiler's .lin, .pts or .prt file in the views.")
    .usage("[FILE]")
    .menu("Build"),
    command!("unload compiled", "Unload leak and portal files", BuildAction::UnloadCompiled)
        .help("Stops drawing a compiler's trail and portals.")
        .menu("Build")
        .enabled_when(|window| window.map.workbench.findings.has_compiler_files()),
];

pub(super) const RUNS: &[Command] = &[
    Command::new("run save", "Save the run", |words| {
        Ok(ExportAction::Run(optional_path(words)?).into())
    })
    .help(
        "Writes the run on the timeline as an events file, for `jamb simulate` and `jamb render`.",
    )
    .usage("[FILE]")
    .menu("Play")
    .enabled_when(|window| window.map.workbench.preview.run().is_some()),
    Command::new("run load", "Load a run", |words| {
        Ok(ExportAction::LoadRun(optional_path(words)?).into())
    })
    .help("Puts an events file on the timeline, and plays it against this map.")
    .usage("[FILE]")
    .menu("Play"),
];

pub(super) const SOUND: &[Command] = &[
    command!("mute", "Mute", WindowAction::ToggleMute)
        .help("Silences the sounds of doors, lifts and speakers.")
        .menu("Play")
        .checked_when(|window| window.settings.is_muted),
    Command::new("volume", "Volume", |words| match words.number()? {
        percent @ 0.0..=100.0 => Ok(WindowAction::SetVolume(percent / 100.0).into()),
        _ => Err("the volume is from 0 to 100".into()),
    })
    .help("Sets how loud the preview is, from 0 to 100.")
    .usage("PERCENT")
    .menu("Play"),
];

pub(super) const SCRIPTS: &[Command] = &[
    command!("script edit", "Edit the script", ScriptAction::ShowPanels)
        .help("Shows the map's script and its console. For Doom 3 and The Dark Mod.")
        .menu("Script")
        .enabled_when(has_scripts),
    command!("script create", "Create script for this map", ScriptAction::Create)
        .help("Writes a script beside the map, with a namespace and a function that the worldspawn calls.")
        .menu("Script")
        .enabled_when(|window| has_scripts(window) && window.map.scripts.main().is_none()),
    command!("script save", "Save the script", ScriptAction::Save)
        .help("Saves the script without the map, and replays the preview with it.")
        .menu("Script")
        .enabled_when(has_script_to_save),
    command!("script run", "Save and run the script", ScriptAction::SaveAndRun)
        .help("Saves the script, and runs the level from its start.")
        .menu("Script")
        .enabled_when(has_scripts),
    command!("script find", "Find the entity in the script", ScriptAction::FindSelected)
        .help("Shows the next $name of the selected entity, or the function that it calls.")
        .menu("Script")
        .enabled_when(has_scripts),
];

fn build(arguments: &mut Arguments, then_launches: bool) -> Outcome<Action> {
    Ok(BuildAction::Start { preset: optional_word(arguments)?, then_launches }.into())
}

fn has_scripts(window: &WindowState<'_>) -> bool {
    window.map.has_scripts()
}

fn has_script_to_save(window: &WindowState<'_>) -> bool {
    window.map.scripts.files().any(|file| file.is_modified() || file.is_ahead_of_preview())
}
