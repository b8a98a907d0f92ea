//! The window's own look and arrangement.

use jamb_tools::Outcome;
use jamb_tools::command::Arguments;

use super::Feature;
use crate::shell::dock::Dock;
use crate::theme::Theme;
use crate::{App, Command};

pub const FEATURE: Feature = Feature { commands: COMMANDS, ..Feature::NONE };

const COMMANDS: &[Command] = &[
    Command::new("theme light", "Light theme", toggle_theme)
        .help("Switches between the light theme and the dark one.")
        .menu("Window")
        .checked_when(|app| app.settings.theme == "light"),
    Command::new("panels reset", "Reset the panels", reset_panels)
        .help("Puts every panel back where it was at first.")
        .menu("Window"),
];

fn toggle_theme(app: &mut App, _: &mut Arguments) -> Outcome {
    app.settings.theme = if app.settings.theme == "light" { "dark" } else { "light" }.into();
    Theme::choose(&app.ctx, &app.settings.theme);
    app.save_settings();
    Ok(())
}

fn reset_panels(app: &mut App, _: &mut Arguments) -> Outcome {
    app.dock = Dock::default();
    Ok(())
}
