//! The File menu.

use jamb_assets::profile::Profile;
use jamb_tools::Outcome;
use jamb_tools::command::{Arguments, Scope};

use super::command::{Command, command, has_compiler, has_objects, optional_path, optional_word};
use crate::action::{
    Action, AfterSave, BuildAction, EditAction, ExportAction, FileAction, GameAction, GameFor,
};

pub(super) const MAPS: &[Command] = &[
    command!("new", "New map", FileAction::New)
        .help("Starts an empty map in a new tab.")
        .menu("File")
        .keys(&["Ctrl+N"]),
    Command::new("new for game", "New map for a game…", |words| game(words, GameFor::NewMap))
        .help("Starts an empty map for a game of your choice, which New map then uses too.")
        .usage("[GAME]")
        .menu("File")
        .keys(&["Ctrl+Shift+N"]),
    Command::new("open", "Open…", |words| Ok(FileAction::Open(optional_path(words)?).into()))
        .help("Opens a map in a new tab.")
        .usage("[FILE]")
        .menu("File")
        .keys(&["Ctrl+O"])
        .scope(Scope::Everywhere),
    command!("open recent", "Open recent", FileAction::OpenLatest)
        .help("Opens the latest map that is not open.")
        .menu("File"),
    command!("save", "Save", FileAction::Save(AfterSave::Stay))
        .help("Saves the map and its scripts. Text that was not edited stays as it is.")
        .menu("File")
        .keys(&["Ctrl+S"])
        .scope(Scope::Everywhere),
    Command::new("save as", "Save as…", |words| {
        Ok(FileAction::SaveAs(optional_path(words)?, AfterSave::Stay).into())
    })
    .help("Saves the map under another name.")
    .usage("[FILE]")
    .menu("File")
    .keys(&["Ctrl+Shift+S"])
    .scope(Scope::Everywhere),
    command!("close", "Close the map", FileAction::Close)
        .help("Closes this map's tab, after asking about unsaved work.")
        .menu("File")
        .keys(&["Ctrl+W"])
        .scope(Scope::Everywhere),
];

pub(super) const EXPORT: &[Command] = &[
    command!("export", "Export…", ExportAction::ChooseOptions)
        .help("Writes the map, the selection or a sealed region for a compiler, in any dialect, or as glTF or OBJ.")
        .menu("File"),
    Command::new("pack", "Pack…", |words| Ok(BuildAction::Pack(optional_path(words)?).into()))
        .help("Gathers the built map, and what it needs beyond the game's own data, into one archive for players.")
        .usage("[FILE]")
        .menu("File")
        .enabled_when(has_compiler),
    command!("recover", "Recover unsaved work…", FileAction::OfferRecovery)
        .help("Lists the maps that were unsaved when Jamb was killed or failed.")
        .menu("File"),
];

pub(super) const GAME: &[Command] = &[
    Command::new("game", "Game set-up…", |words| game(words, GameFor::ThisMap))
        .help("Chooses this map's game, and says where the game's textures and definitions are.")
        .usage("[GAME]")
        .menu("File"),
    Command::new("definitions", "Load entity definitions…", |words| {
        Ok(GameAction::LoadDefinitions(optional_path(words)?).into())
    })
    .help("Loads a .def, .ent or .fgd file over the built-in classes, and remembers it for this game.")
    .usage("[FILE]")
    .menu("File"),
    command!("install assets", "Install built-in assets…", GameAction::InstallAssets(None))
        .help("Writes the built-in textures, shaders and definitions into a game folder, where a compiler finds them.")
        .menu("File"),
];

pub(super) const DISK: &[Command] = &[
    command!("reload", "Reload textures and definitions", GameAction::Reload)
        .help("Reads the game's textures, shaders, models, definitions and scripts again. Changes on disk do this by themselves.")
        .menu("File")
        .keys(&["F6"])
        .scope(Scope::Everywhere),
    command!("revert", "Revert to the saved map", FileAction::AskToRevert)
        .help("Reads the map's file again, and gives up the changes made since.")
        .menu("File")
        .enabled_when(|window| window.map.file.is_some()),
];

pub(super) const PREFABS: &[Command] = &[
    Command::new("prefab save", "Save the selection as a prefab", |words| {
        Ok(ExportAction::Prefab(words.rest()?).into())
    })
    .help("Writes the selection as a .map in your prefab folder.")
    .usage("NAME")
    .menu("File/Prefab")
    .enabled_when(has_objects),
    command!("prefab import", "Place a prefab from a file…", EditAction::ImportPrefab)
        .help("Adds any .map to this one, as a group in the middle of the view.")
        .menu("File/Prefab"),
];

pub(super) const QUIT: &[Command] = &[command!("quit", "Quit", FileAction::Quit)
    .help("Closes Jamb, after asking about unsaved work.")
    .menu("File")
    .keys(&["Ctrl+Q"])
    .scope(Scope::Everywhere)];

fn game(arguments: &mut Arguments, purpose: GameFor) -> Outcome<Action> {
    let Some(name) = optional_word(arguments)? else {
        return Ok(GameAction::SetUp(purpose).into());
    };
    let profile = Profile::load(name).map_err(|error| error.to_string())?;
    Ok(GameAction::Choose(purpose, Box::new(profile)).into())
}
