//! The Window and Help menus.

use jamb_tools::command::Scope;

use super::command::{Command, command, panel_command};
use crate::action::{FileAction, WindowAction};
use crate::map::Sample;
use crate::panel_id::PanelId;

pub(super) const PANELS: &[Command] = &[
    panel_command!("panel outliner", Outliner).keys(&["Ctrl+1"]),
    panel_command!("panel entity", Entity).keys(&["Ctrl+2"]),
    panel_command!("panel face", Face).keys(&["Ctrl+3"]),
    panel_command!("panel uv", Uv),
    panel_command!("panel materials", Materials),
    panel_command!("panel wads", Wads),
    panel_command!("panel entities", EntityBrowser),
    panel_command!("panel prefabs", Prefabs),
    panel_command!("panel problems", Problems).keys(&["Ctrl+Shift+M"]),
    panel_command!("panel build", Build).enabled_when(super::command::has_compiler),
    panel_command!("panel timeline", Timeline),
    panel_command!("panel history", History),
    panel_command!("panel messages", Messages),
    panel_command!("panel script", Script),
    panel_command!("panel console", ScriptConsole),
];

pub(super) const TABS: &[Command] = &[
    command!("tab next", "Next map", WindowAction::NextMap)
        .help("Goes round the open maps.")
        .menu("Window")
        .keys(&["Ctrl+Tab", "Ctrl+F6"])
        .scope(Scope::Everywhere)
        .enabled_when(|window| window.map_count > 1),
    command!("tab previous", "Previous map", WindowAction::PreviousMap)
        .help("Goes round the open maps the other way.")
        .menu("Window")
        .keys(&["Ctrl+Shift+Tab", "Ctrl+Shift+F6"])
        .scope(Scope::Everywhere)
        .enabled_when(|window| window.map_count > 1),
];

pub(super) const LOOK: &[Command] = &[
    command!("theme light", "Light theme", WindowAction::ToggleTheme)
        .help("Switches between the light theme and the dark one.")
        .menu("Window")
        .checked_when(|window| window.settings.theme == "light"),
    command!("panels reset", "Reset the panels", WindowAction::ResetPanels)
        .help("Puts every panel back where it was at first.")
        .menu("Window"),
    command!("graphics restart", "Restart the graphics", WindowAction::RestartGraphics)
        .help("Opens the window and the graphics device again, for a driver that has stopped drawing. Maps and their histories stay.")
        .menu("Window"),
];

pub(super) const HELP: &[Command] = &[
    command!("palette", "Command palette", WindowAction::Palette(String::new()))
        .help("Finds and runs any command, with its arguments.")
        .menu("Help")
        .keys(&["Ctrl+Shift+P"])
        .scope(Scope::Everywhere),
    command!("shortcuts", "Keys and mouse", WindowAction::Shortcuts)
        .help("Lists and searches every shortcut.")
        .menu("Help")
        .keys(&["F1"])
        .scope(Scope::Everywhere),
];

pub(super) const WELCOME: &[Command] = &[
    command!("welcome", "Welcome", WindowAction::Welcome)
        .help("Shows the ways to begin: new, open, recent maps, samples and game set-up.")
        .menu("Help"),
    command!("sample manor", "Open the manor sample", FileAction::OpenSample(Sample::Manor))
        .help("Opens the Quake III sample, with its double doors, trapdoor and drawbridge.")
        .menu("Help"),
    command!("sample vault", "Open the vault sample", FileAction::OpenSample(Sample::Vault))
        .help("Opens the Doom 3 sample: a scripted vault door with a wheel and bolts bound to it.")
        .menu("Help"),
];
