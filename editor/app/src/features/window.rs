//! The window's own look and arrangement.

use jamb_tools::Outcome;
use jamb_tools::command::Arguments;

use super::Feature;
use crate::shell::dock::Dock;
use crate::theme::Theme;
use crate::{App, Command};

pub const FEATURE: Feature = Feature { commands: COMMANDS, update: fit_screen, ..Feature::NONE };

const DESKTOP_BARS_HEIGHT: f32 = 64.0;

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

#[derive(Default)]
struct HasFitted(bool);

/// A window that opens as large as the screen would reach under its title bar and the desktop's panels.
fn fit_screen(app: &mut App) {
    let (screen, is_maximised) =
        app.ctx.input(|it| (it.viewport().monitor_size, it.viewport().maximized));
    if std::mem::replace(&mut app.state_mut::<HasFitted>().0, true) {
        app.settings.is_maximised = is_maximised.unwrap_or(app.settings.is_maximised);
    } else if screen
        .is_some_and(|screen| app.ctx.content_rect().height() + DESKTOP_BARS_HEIGHT > screen.y)
    {
        app.ctx.send_viewport_cmd(egui::ViewportCommand::Maximized(true));
    }
}
